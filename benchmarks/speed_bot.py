"""The real `tastebud serve` beside a bot that only echoes, each against its own stand-in for Telegram."""

import random
import shutil
import subprocess
import sys
import time
from collections import defaultdict
from contextlib import closing, contextmanager
from datetime import timedelta
from pathlib import Path

import numpy as np

from benchmarks.sizes import FIRST_ACCOUNT, run
from bot.services.app import App
from bot.services.training import Trainer
from storage import meta
from tests.chat import settings_for
from tests.serving.process import BotProcess
from tests.stand_in import Telegram

PEOPLE, ROUNDS, BURST, ROUND_TRIP = 40, 300, 900, 0.05
REQUESTS = [
    "what should I watch",
    "something funny under two hours",
    "a tense thriller from the 90s, nothing too gory",
    "recommend something like Jurassic Park but funnier",
    "any good sci-fi with a twist ending?",
]
FOR_CHILDREN = "we want a film for the kids, they are 7 and 9"


@contextmanager
def floor(delay=0):
    with Telegram(delay=delay, timeout=120) as telegram:
        process = subprocess.Popen([sys.executable, "-m", "benchmarks.echo_bot", telegram.url, telegram.token])
        try:
            telegram.wait_for_calls("getUpdates")
            yield telegram
        finally:
            process.kill()
            process.wait()


class Bench:
    """A copy of a data folder, in which the bot starts no training of its own accord."""

    def __init__(self, home):
        self.home = Path(f"{home}-in-use")
        shutil.rmtree(self.home, ignore_errors=True)
        shutil.copytree(home, self.home)
        self.app, self.random = App.open(settings_for(self.home)), random.Random(0)
        with self.app.database.write() as db:
            meta.claim(db, "training", time.time(), time.time() + 86_400)
        shelf = self.app.library.current.shelf
        self.titles = [shelf.catalog.name(item) for item in np.argsort(-shelf.fame * shelf.catalog.listed)[:3000]]

    def close(self):
        self.app.database.close()
        shutil.rmtree(self.home)

    def typed_rating(self):
        return f"{self.random.choice(self.titles).rpartition(' (')[0].lower()} {self.random.randint(3, 10)}"

    def request(self, account):
        """Only parents ask for children, since that limit would stay on everybody's later requests."""
        return FOR_CHILDREN if account % 6 == 5 else self.random.choice(REQUESTS)

    @contextmanager
    def serving(self, delay=0):
        with Telegram(delay=delay, timeout=120) as telegram, BotProcess(telegram, self.home) as bot:
            yield telegram, bot, [telegram.user("Member", id=FIRST_ACCOUNT + number) for number in range(PEOPLE)]

    @contextmanager
    def retraining(self):
        """Yields a function that keeps a training going."""
        trainer, later = Trainer(self.app.database, self.app.settings), [self.app.clock()]

        def keep_going():
            later[0] += timedelta(days=2)
            trainer.keep_fresh(self.app.library.current.shelf.model, later[0])

        try:
            yield keep_going
        finally:
            trainer.stop()

    def _rounds(self, people, echoed, rounds, between=lambda: None):
        """Milliseconds from each update's arrival at Telegram to its reply's, by kind."""
        times = defaultdict(list)

        def timed(kind, act, *arguments):
            time.sleep(0.003)  # The next poll is then open, as it would be between two people's messages.
            started = time.monotonic()
            times[kind].append(1000 * (act(*arguments).at - started))

        for _ in range(rounds):
            person = self.random.choice(people)
            timed("floor", echoed.say, "hello")
            timed("typed rating", person.say, self.typed_rating())
            timed("request", person.say, self.request(person.id))
            if "7" in person.say(f"/rate {self.random.choice(self.titles)}").buttons:
                timed("button tap", person.choose, str(self.random.randint(3, 10)))
            between()
        return times

    def replies(self):
        """Times for usual members, for the one with the longest history, and during a training; and peak memory."""
        with floor() as echo, self.serving() as (_, bot, (heavy, *people)):
            echoed = echo.user("Member")
            self._rounds(people, echoed, 30)
            time.sleep(12)  # until the members are loaded and the first backup is made
            times = {"usual": self._rounds(people, echoed, ROUNDS), "heavy": self._rounds([heavy], echoed, 40)}
            with self.retraining() as keep_going:
                times["retraining"] = self._rounds(people, echoed, ROUNDS, keep_going)
            status = dict(line.split(":", 1) for line in Path(f"/proc/{bot.pid}/status").read_text().splitlines())
        return times, {name: int(status[name].split()[0]) / 1024 for name in ("VmRSS", "VmHWM")}

    def throughput(self):
        """Updates a second, ours and the floor's, in a burst of taps, typed ratings and requests in equal parts."""
        with self.serving(ROUND_TRIP) as (telegram, _, (_, *people)):
            keyboards = {person: person.say(f"/rate {self.titles[place]}") for place, person in enumerate(people)}
            acts = [
                lambda person: person.press(str(self.random.randint(1, 10)), keyboards[person]),
                lambda person: person.post(self.typed_rating()),
                lambda person: person.post(self.request(person.id)),
            ]
            ours = self._burst(telegram, people, acts)
        with floor(ROUND_TRIP) as echo:
            return ours, self._burst(echo, [echo.user("Member") for _ in people], [lambda person: person.post("hello")])

    def _burst(self, telegram, people, acts):
        first, started = len(telegram.calls), time.monotonic()
        for number in range(BURST):
            acts[number % len(acts)](self.random.choice(people))
        while (
            len(answers := [c for c in telegram.calls[first:] if c.method in ("sendMessage", "answerCallbackQuery")])
            < BURST
        ):
            time.sleep(0.1)
        return BURST / (answers[-1].at - started)

    def starts(self):
        """Median seconds to the first answer, by front end."""
        served = []
        for _ in range(5):
            with Telegram(timeout=120) as telegram:
                person, bot = telegram.user("Member", id=FIRST_ACCOUNT + 1), BotProcess(telegram, self.home)
                person.post(REQUESTS[0])
                started = time.monotonic()
                try:
                    bot.launch()
                    served.append(person.next().at - started)
                finally:
                    bot.kill()
        chats = [run(self.home, "chat", typed=REQUESTS[0])[0] for _ in range(5)]
        return {"Telegram": np.median(served), "terminal": np.median(chats)}

    def terminal(self, count=300):
        """Milliseconds a piped message, typed ratings and requests by turns, beyond the start."""
        lines = [line for _ in range(count // 2) for line in (self.typed_rating(), self.request(0))]
        return 1000 * (run(self.home, "chat", typed="\n".join(lines))[0] - run(self.home, "chat")[0]) / count

    def title_search(self):
        """Milliseconds to find each of 300 titles with two letters swapped."""
        shelf, times = self.app.library.current.shelf, []
        for title in self.random.sample([title for title in shelf.catalog.titles if len(title) > 5], 300):
            at = self.random.randrange(1, len(title) - 1)
            started = time.perf_counter()
            shelf.titles.find(title[:at] + title[at + 1] + title[at] + title[at + 2 :])
            times.append(1000 * (time.perf_counter() - started))
        return times


def bench(home):
    return closing(Bench(home))
