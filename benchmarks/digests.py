"""Many digests fall due at once in the real `tastebud serve`, while one person chats.

    python -m benchmarks.digests [--digests 10000] [--postgres URL]

With --postgres, the URL of an empty database, three workers share the digests.
The stand-in enforces Telegram's rates, takes 50 ms for a round trip, and now and then answers 429 for no reason.
"""

import argparse
import random
import tempfile
import time
from contextlib import ExitStack, closing
from datetime import UTC, datetime
from itertools import cycle
from pathlib import Path

import numpy as np

from bot.services import access
from bot.services.app import App
from storage import ratings
from storage.ratings import Opinions, Scored
from storage.tables import Digest, Role
from tests.chat import settings_for
from tests.serving.load import titles
from tests.serving.probes import rows
from tests.serving.process import BotProcess, workers
from tests.stand_in import Telegram

ROUND_TRIP, HISTORY, WORKERS = 0.05, 10, 3
RETRY_AFTER = 6  # longer than the rates ever ask for, which tells those 429s apart
CHAT_EVERY, USUAL_TURNS, TURNS_BETWEEN_429S = 1.2, 50, 80
STALLED_AFTER = 60  # seconds


def subscribe(settings, readers):
    """Each gets a history, and a paused daily digest whose time of day has just come."""
    chance, now = random.Random(0), datetime.now(UTC)
    with closing((app := App.open(settings)).database), app.database.write() as db:
        famous = np.argsort(-app.library.current.shelf.fame)[:500].tolist()
        for reader in readers:
            member = access.join(db, reader.id, Role.MEMBER, now)
            member.zone = "UTC"
            scores = [Scored(item, "", chance.randint(3, 10), {}, now) for item in chance.sample(famous, HISTORY)]
            ratings.replace(db, member, Opinions([], []), Opinions(scores, []))
            db.add(Digest(member_id=member.id, period="daily", day=0, minute=60 * now.hour + now.minute))


def chat(person):
    """Yields the milliseconds to each answer."""
    for title in cycle(titles()):
        for text in f"/rate {title} 7", "what should I watch":
            time.sleep(CHAT_EVERY)
            asked = time.monotonic()
            yield 1000 * (person.say(text).at - asked)


def chat_during_digests(telegram, answers, readers):
    times, served, progress_at = [], 0, time.monotonic()
    while served < len(readers) and time.monotonic() - progress_at < STALLED_AFTER:
        times.append(next(answers))
        if len(times) % TURNS_BETWEEN_429S == 0:
            telegram.fail("sendMessage", 429, retry_after=RETRY_AFTER)
        if (now_served := sum(bool(reader.history) for reader in readers)) > served:
            served, progress_at = now_served, time.monotonic()
    return times


def figures(telegram, readers, usual, during):
    arrivals = sorted(message.at for reader in readers for message in reader.history)
    calls, seconds = telegram.calls_to("sendMessage"), arrivals[-1] - arrivals[0]
    refused = [call for call in calls if call.status == 429]
    waits = [
        later.at - call.at - int(call.error.split()[-1])
        for call in refused
        for later in calls
        if later.at > call.at and str(later.parameters["chat_id"]) == str(call.parameters["chat_id"])
    ]
    yield "Delivered", f"{sum(bool(reader.history) for reader in readers)} of {len(readers)}"
    yield "Delivered twice", sum(len(reader.history) > 1 for reader in readers)
    yield "First to last", f"{seconds:.0f} s, {len(arrivals) / seconds:.1f} a second"
    injected = sum(call.error.endswith(f" {RETRY_AFTER}") for call in refused)
    yield "429s: injected, earned", f"{injected}, {len(refused) - injected}"
    yield "Retries before the time was up", sum(wait < 0 for wait in waits)
    for name, times in ("usually", usual), ("during the digests", during):
        median, p95, p99 = np.quantile(times, [0.5, 0.95, 0.99])
        yield f"Chatting {name}: median, p95, p99", f"{median:.0f}, {p95:.0f}, {p99:.0f} ms"


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--digests", type=int, default=10_000)
    parser.add_argument("--postgres", metavar="URL", default="")
    options = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as folder,
        Telegram(timeout=STALLED_AFTER, delay=ROUND_TRIP, enforce_rates=True) as telegram,
        ExitStack() as running,
    ):
        readers = [telegram.user(f"Reader {number}", started=True) for number in range(options.digests)]
        home, settings = Path(folder, "home"), {"access": "open", "send_rate": 30, "database_url": options.postgres}
        subscribe(settings_for(home, **settings), readers)
        shared = options.postgres and workers(telegram, folder, WORKERS, **settings)
        bots = [running.enter_context(bot) for bot in shared or [BotProcess(telegram, home, **settings)]]
        answers = chat(telegram.user("Ann"))
        usual = [next(answers) for _ in range(USUAL_TURNS)]
        rows(bots[0].database, "UPDATE digest SET due_at = CURRENT_TIMESTAMP")
        during = chat_during_digests(telegram, answers, readers)
        for name, figure in figures(telegram, readers, usual, during):
            print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
