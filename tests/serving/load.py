"""People who keep rating while the bot is killed, and the audit of what it stored and answered."""

import random
import re
import time
from collections import Counter
from dataclasses import dataclass
from functools import cache

from bot.sources.packs import DEFAULT, open_pack
from tests.serving.probes import exported, rows
from tests.serving.process import eventually

MOST_UNANSWERED = 60
UNDO_EVERY = 5
_CHANGES = "SELECT count(*) FROM change JOIN member ON member.id = member_id WHERE account = :account"


@cache
def titles():
    """Films that two words and a year name beyond doubt."""
    entries = list(open_pack(DEFAULT).entries())
    uses = Counter(entry.title for entry in entries)
    plain = [entry for entry in entries if uses[entry.title] == 1 and re.fullmatch(r"\w{5,} \w{5,}", entry.title)]
    return [f"{entry.title} ({entry.year})" for entry in plain]


class Rater:
    """Rates a new film each time, and takes every fourth back. So a loss, a repeat or a swap changes the outcome."""

    def __init__(self, person, chance):
        self.person, self._chance = person, chance
        self._unrated, self.scores, self.sent = chance.sample(titles(), len(titles())), {}, []

    def post(self):
        if len(self.sent) % UNDO_EVERY == UNDO_EVERY - 1:
            title, _ = self.scores.popitem()
            self.sent.append(f"Undone. {title}")
            return self.person.post("/undo")
        title, score = self._unrated.pop(), self._chance.randint(1, 10)
        self.scores[title] = score
        self.sent.append(f"{title}: {score}/10")
        return self.person.post(f"/rate {title} {score}")

    def answers(self):
        """Without the repeats."""
        return list(dict.fromkeys(message.text for message in self.person.history if not message.document))


@dataclass
class Audit:
    updates: int
    wrong_ratings: int  # missing, surplus or with another score
    surplus_changes: int  # in the undo log, where a rating that was counted twice would show
    wrong_answers: int  # missing or out of order
    repeated_answers: int

    @property
    def faults(self):
        return self.wrong_ratings, self.surplus_changes, self.wrong_answers


class Load:
    def __init__(self, telegram, people, seed=0):
        self._telegram, self.chance = telegram, random.Random(seed)
        self._raters = [Rater(telegram.user(f"Rater {number}"), self.chance) for number in range(people)]

    @property
    def sent(self):
        return sum(len(rater.sent) for rater in self._raters)

    @property
    def answered(self):
        return sum(len(rater.answers()) for rater in self._raters)

    def run(self, answers):
        """Keeps the bot busy until it has given so many more answers, and then for a random moment."""
        goal = self.answered + answers

        def top_up():
            done = self.answered
            for _ in range(min(self.chance.randint(1, 8), MOST_UNANSWERED - (self.sent - done))):
                self.chance.choice(self._raters).post()
            return done >= goal

        eventually(top_up, "answers under load")
        time.sleep(self.chance.uniform(0, 0.02))

    def audit(self, url):
        """Once the bot has caught up. It answers each person in order, so their export comes last."""
        audit = Audit(self.sent, 0, 0, 0, 0)
        for rater in self._raters:
            stored, answers = exported(rater.person), rater.answers()
            [(changes,)] = rows(url, _CHANGES, account=rater.person.id)
            in_place = sum(wanted in answer for wanted, answer in zip(rater.sent, answers, strict=False))
            audit.wrong_ratings += len(stored.items() ^ rater.scores.items())
            audit.surplus_changes += max(changes - len(rater.scores), 0)
            audit.wrong_answers += max(len(rater.sent), len(answers)) - in_place
            audit.repeated_answers += sum(not message.document for message in rater.person.history) - len(answers)
        return audit
