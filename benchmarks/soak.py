"""Sends the real `tastebud serve` a long run of updates, and watches its memory and its queues. For Linux.

python -m benchmarks.soak [--updates 200000]
"""

import argparse
import random
import re
import tempfile
import time
from pathlib import Path

from tests.serving.load import titles
from tests.serving.probes import rows
from tests.serving.process import BotProcess, eventually
from tests.stand_in import Telegram

PEOPLE, BATCH, SAMPLES = 100, 200, 10
FILMS = 100  # Each is soon rated by everybody, so that what still grows is not the ratings.
PRUNED_WITHIN = 65  # seconds


def _tap(person, chance):
    keys = [key for row in person.last.keyboard for key in row if key.data] if person.history else []
    return person.press(on=person.last, data=chance.choice(keys).data) if keys else person.post("/help")


MIX = {
    lambda person, chance: person.post(f"/rate {chance.choice(titles()[:FILMS])} {chance.randint(1, 10)}"): 25,
    _tap: 30,
    lambda person, chance: person.post(chance.choice(["what should I watch", "a comedy from the 90s"])): 5,
    lambda person, chance: person.inline(chance.choice(titles())[:8], wait=False): 5,
    lambda person, chance: person.post(chance.choice(["/help", "/undo", "/digest", "/watchlist"])): 35,
}


def _catch_up(telegram, bot, slack):
    waiting = "SELECT (SELECT count(*) FROM inbox WHERE lane IS NOT NULL) + (SELECT count(*) FROM outbox)"
    eventually(lambda: not telegram.pending, "the updates to be fetched")
    while rows(bot.database, waiting)[0][0] > slack:
        assert bot.running, bot.output
        time.sleep(0.25)


def _report(label, bot):
    memory = int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{bot.pid}/status").read_text())[1]) // 1024
    counts = [rows(bot.database, f"SELECT count(*) FROM {table}")[0][0] for table in ("inbox", "outbox", "rating")]
    cells = label, memory, *counts, (bot.home / "tastebud.db").stat().st_size // 2**20
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def soak(telegram, bot, updates):
    chance, people = random.Random(0), [telegram.user(f"Member {number}") for number in range(PEOPLE)]
    print("| Updates | Memory, MB | Inbox rows | Outbox rows | Ratings | Database, MB |\n" + "|---" * 6 + "|")
    for sent, act in enumerate(chance.choices(list(MIX), list(MIX.values()), k=updates), 1):
        act(chance.choice(people), chance)
        if sent % BATCH == 0:
            _catch_up(telegram, bot, slack=BATCH)
        if sent % max(updates // SAMPLES, 1) == 0:
            _catch_up(telegram, bot, slack=0)
            _report(sent, bot)
            time.sleep(1)  # for the answers to taps, which are not queued
            telegram.forget()
    time.sleep(PRUNED_WITHIN)
    _report("A minute later", bot)
    print(f"Refused calls: {len(telegram.violations)}. Errors in the log: {bot.output.count(' ERROR ')}.")


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--updates", type=int, default=200_000)
    updates = parser.parse_args().updates
    with (
        tempfile.TemporaryDirectory() as folder,
        Telegram() as telegram,
        BotProcess(telegram, Path(folder, "home"), access="open") as bot,
    ):
        bot.restart()  # The first start has trained a model in the same process.
        soak(telegram, bot, updates)
        print(*sorted(set(telegram.violations)), *bot.output.splitlines()[2:50], sep="\n")


if __name__ == "__main__":
    main()
