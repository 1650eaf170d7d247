"""Updates on their way to the bot, by long poll or by webhook."""

import asyncio
import time
from collections import OrderedDict, defaultdict
from contextlib import suppress
from itertools import count, islice

import aiohttp

from tests.stand_in.errors import ApiError

OPT_IN = {"chat_member", "message_reaction", "message_reaction_count"}
WEBHOOK_IS_SET = "can't use getUpdates method while webhook is active; use deleteWebhook to delete the webhook first"
OTHER_POLLER = "terminated by other getUpdates request; make sure that only one bot instance is running"


class Updates:
    """`push` and `repeat` are for any thread; the rest runs on the server's loop."""

    def __init__(self, loop, changed, first_id):
        self._loop, self._changed, self._ids = loop, changed, count(first_id)
        self._wake = asyncio.Event()  # belongs to the newest poll
        self.pending = OrderedDict()  # by id, until the bot confirms them
        self.repeats = []  # handed over once more, whatever the offset
        self.allowed = []
        self.webhook = None
        self.backends = iter(())

    def __len__(self):
        return len(self.pending) + len(self.repeats)

    def push(self, content):
        with self._changed:
            update = content | {"update_id": next(self._ids)}
            if all(kind in self.allowed if self.allowed else kind not in OPT_IN for kind in content):
                self.pending[update["update_id"]] = update
                self._announce(update)
            return update

    def repeat(self, update):
        with self._changed:
            self.repeats.append(update)
            self._announce(update)

    def _announce(self, update):
        if self.webhook:
            self._loop.call_soon_threadsafe(self.webhook.deliver, update)
        else:
            self._loop.call_soon_threadsafe(lambda: self._wake.set())

    async def poll(self, offset=0, limit=100, timeout=0, allowed_updates=None):
        if self.webhook:
            raise ApiError(409, WEBHOOK_IS_SET)
        wake = self.end_poll()
        with self._changed:
            self.allow(allowed_updates)
            while self.pending and (len(self.pending) > -offset if offset < 0 else next(iter(self.pending)) < offset):
                self.pending.popitem(last=False)
            self._changed.notify_all()
        with suppress(TimeoutError):
            async with asyncio.timeout(min(timeout, 50)):
                while not len(self) and wake is self._wake:
                    await wake.wait()
                    wake.clear()
        if wake is not self._wake:
            raise ApiError(409, "terminated by setWebhook request" if self.webhook else OTHER_POLLER)
        return self._batch(min(max(limit, 1), 100))

    def end_poll(self):
        self._wake.set()
        self._wake = asyncio.Event()
        return self._wake

    def _batch(self, limit):
        with self._changed:
            batch, self.repeats = self.repeats[:limit], self.repeats[limit:]
            batch += islice(self.pending.values(), limit - len(batch))
            return sorted(batch, key=lambda update: update["update_id"])

    def allow(self, kinds):
        if kinds is not None:
            self.allowed = kinds

    def route(self, webhook, drop_pending):
        """Deliver to this webhook from now on, or by polling when it is None."""
        if self.webhook:
            self.webhook.close()
        self.webhook = webhook
        if drop_pending:
            self.pending.clear()
            self.repeats.clear()
        if webhook:
            self.end_poll()
            for update in [*self.pending.values(), *self.repeats]:
                webhook.deliver(update)

    def confirm(self, update):
        with self._changed:
            if not self.pending.pop(update["update_id"], None) and update in self.repeats:
                self.repeats.remove(update)
            self._changed.notify_all()


class Webhook:
    """Posts each update until it gets a 2xx: in order within a chat, side by side across chats."""

    def __init__(self, url, secret, connections, updates):
        self.url, self.connections, self.last_error = url, connections, {}
        self._updates = updates
        self._session = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=connections),
            headers={"X-Telegram-Bot-Api-Secret-Token": secret} if secret else None,
            timeout=aiohttp.ClientTimeout(sock_read=60),
        )
        self._lanes = defaultdict(asyncio.Lock)
        self._deliveries = set()
        self._closing = None

    def deliver(self, update):
        if not self._closing:
            delivery = asyncio.create_task(self._insist(update))
            self._deliveries.add(delivery)
            delivery.add_done_callback(self._deliveries.discard)

    def close(self):
        for delivery in self._deliveries:
            delivery.cancel()
        self._closing = asyncio.create_task(self._session.close())

    async def _insist(self, update):
        async with self._lanes[_lane(update)]:
            pause = 0.02
            while error := await self._post(update):
                self.last_error = {"last_error_date": int(time.time()), "last_error_message": error}
                await asyncio.sleep(pause)
                pause = min(2 * pause, 0.25)
            self._updates.confirm(update)

    async def _post(self, update):
        address = next(self._updates.backends, self.url)
        try:
            async with self._session.post(address, json=update, allow_redirects=False) as response:
                await response.read()
        except (aiohttp.ClientError, TimeoutError) as error:
            return f"Connection failed: {error}"
        if response.status // 100 != 2:
            return f"Wrong response from the webhook: {response.status} {response.reason}"
        return None


def _lane(update):
    """A chat's messages and a person's presses queue apart, so their order can differ."""
    match update:
        case {"message": {"chat": {"id": int(chat)}}} | {"edited_message": {"chat": {"id": int(chat)}}}:
            return "messages", chat
        case {"callback_query": {"from": {"id": int(user)}}}:
            return "presses", user
    return "other"
