"""Kills the real `tastebud serve` at random moments under load, and audits what it stored and answered.

    python -m benchmarks.kills [--kills 100] [--postgres URL] [polling] [webhook] [workers]

`workers` kills one of three that share a webhook. It needs --postgres, the URL of an empty database.
"""

import argparse
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.serving.load import Load
from tests.serving.process import BotProcess, workers
from tests.stand_in import Telegram

PEOPLE, WORKERS, ROUND_TRIP = 30, 3, 0.02
WHILE_STARTING = 0.1  # the share of kills that come before the bot is ready


def _bots(telegram, folder, way, postgres):
    if way == "workers":
        return workers(telegram, folder, WORKERS, database_url=postgres, access="open")
    return [BotProcess(telegram, Path(folder, "home"), webhook=way == "webhook", access="open")]


def measure(way, kills, postgres):
    """Returns how many kills left a message unanswered, and the audit."""
    with tempfile.TemporaryDirectory() as folder, Telegram(delay=ROUND_TRIP) as telegram, ExitStack() as running:
        bots = [running.enter_context(bot) for bot in _bots(telegram, folder, way, postgres)]
        load, busy, bot = Load(telegram, PEOPLE), 0, bots[0]
        for number in range(kills):
            if number and load.chance.random() < WHILE_STARTING:
                time.sleep(load.chance.uniform(0, 3))
            else:
                bot.ready()
                load.run(load.chance.randint(1, 50))
                bot = load.chance.choice(bots)
            bot.kill()
            busy += load.answered < load.sent
            bot.launch()
        bot.ready()
        audit = load.audit(bot.database)
        assert not telegram.violations, telegram.violations
        return busy, audit


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("ways", nargs="*", choices=["polling", "webhook", "workers"])
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--postgres", metavar="URL")
    options = parser.parse_args()
    if "workers" in options.ways and not options.postgres:
        parser.error("workers needs --postgres")
    print("| Way | Kills | With work in hand | Updates | Wrong ratings | Counted twice | Wrong answers | Repeated |")
    print("|---" * 8 + "|")
    for way in options.ways or ["polling", "webhook", *["workers"] * bool(options.postgres)]:
        busy, audit = measure(way, options.kills, options.postgres)
        cells = way, options.kills, busy, audit.updates, *audit.faults, audit.repeated_answers
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
