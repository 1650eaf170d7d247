"""Telegram's published rates, as sliding windows over the messages sent and edited."""

import math
from collections import defaultdict, deque

from tests.stand_in.errors import too_many_requests

LIMITED = {"sendMessage", "sendDocument", "sendPhoto", "editMessageText"}
# (messages, seconds). Telegram allows a private chat one a second with "short bursts"; five is our reading of that.
OVERALL, PRIVATE, GROUP = (30, 1), (5, 5), (20, 60)


class Rates:
    def __init__(self, clock):
        self._clock = clock
        self._sent = defaultdict(deque)

    def admit(self, chat_id):
        now = self._clock()
        windows = [(self._sent[None], *OVERALL), (self._sent[chat_id], *(GROUP if chat_id < 0 else PRIVATE))]
        wait = max((sent[0] + seconds - now for sent, most, seconds in windows if len(sent) == most), default=0)
        if wait > 0:
            raise too_many_requests(math.ceil(wait))
        for sent, most, _ in windows:
            sent.append(now)
            if len(sent) > most:
                sent.popleft()
