"""How well typed messages are understood, through the real conversation. docs/language.md has the method."""

import argparse
import json
import random
import statistics
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from itertools import starmap
from pathlib import Path
from typing import Any

import numpy as np

from bot.language.features import match_feature
from bot.language.intents import read_intent
from bot.language.titles import TitleIndex
from bot.text import squashed
from storage import items
from storage.tables import dated
from tests.chat import START, Bot, Person

CASES = Path(__file__).parents[1] / "tests/cases"
CERTIFICATES = {"G": 5, "PG": 12, "PG-13": 16, "R": 17, "NC-17": 18}  # and the oldest age label that passes for each
RIGHT, ASKED, MISSED, WRONG = "right", "asked a question", "missed", "stored wrongly in silence"
UNSAFE = "broke a child's limit"
LARGE_CATALOGUE = 87_585  # MovieLens 32M

Case = dict[str, Any]


def read_cases(path: Path) -> list[Case]:
    return [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]


class Judge:
    """Sends each case as a new person, and holds what comes of it against the catalogue's facts."""

    def __init__(self, bot: Bot) -> None:
        self.bot, catalog = bot, bot.app.library.current.shelf.catalog
        self.genre = catalog.vocabulary.name
        with bot.app.database.read() as db:
            self.films = {dated(row.title, row.year): row for row in items.rows(db, below=catalog.blank)}

    def outcome(self, case: Case) -> tuple[str, str]:
        """The verdict, and what shows it."""
        person = self.bot.person("Ann")
        for earlier in case.get("after", ()):
            person.say(earlier)
        return self._request(person, case) if "expect" in case else self._rating(person, case)

    def _request(self, person: Person, case: Case) -> tuple[str, str]:
        answer, expect = person.say(case["text"]), case["expect"]
        heading = answer.text.partition("\n")[0]
        if "kind" in expect:
            met = answer.text and not answer.titles and heading == expect.get("card", heading)
            return RIGHT if met else MISSED, heading
        broken = {key for title in answer.titles for key in expect if not self._meets(title, key, expect[key])}
        if broken & {"max_certification", "max_age"}:
            return UNSAFE, f"{heading} {answer.titles}"
        personal = any(
            self.bot.app.library.current.shelf.catalog.domain.say(f"requests.{key}") in heading
            for key in ("watchlist", "rewatch")
        )
        full = (
            answer.titles
            or (personal and "after" not in case)
            or not any(all(self._meets(name, *wish) for wish in expect.items()) for name in self.films)
        )
        return RIGHT if full and not broken else MISSED, f"{heading} {sorted(broken)}"

    def _meets(self, title: str, key: str, wanted: Any) -> bool:
        """A fact that is unknown counts against the suggestion."""
        film = self.films[title]
        match key:
            case "genres_any" | "genres_none":
                return {*map(self.genre, film.genres)}.isdisjoint(map(str.lower, wanted)) == (key == "genres_none")
            case "max_certification":
                # Shorts, television and many old or foreign films never had a US certificate.
                age = CERTIFICATES.get(film.facts.get("certificate", [""])[0], film.age)
                return age is not None and age <= CERTIFICATES[wanted]
            case "year_min" | "min_runtime":
                return bool(((film.year if key == "year_min" else film.minutes) or 0) >= wanted)
            case "year_max" | "max_runtime" | "max_age":
                fact = {"year_max": film.year, "max_runtime": film.minutes, "max_age": film.age}[key]
                return fact is not None and fact <= wanted
            case "person":
                return wanted in [*film.facts.get("directors", ()), *film.facts.get("leads", ())]
            case "not_title":
                return squashed(film.title) != squashed(wanted)
        raise ValueError(f"Unknown constraint: {key}")

    def _rating(self, person: Person, case: Case) -> tuple[str, str]:
        answer, meant = person.say(case["text"]), case.get("ratings", [case])
        stored = [row for row in (person.export() if answer.buttons else ()) if row["kind"] == "rating"]
        seen = f"{answer.text[:90]!r} {answer.labels[:3]}"
        if not all(any(self._is(row, rating) for rating in meant) for row in stored):
            return WRONG, seen
        unscored = [rating for rating in meant if rating["overall"] is None]
        asks_score = "10" in answer.labels and all(self._name(rating) in answer.text for rating in unscored)
        if len(stored) + len(unscored) * asks_score < len(meant):
            shown = " ".join([answer.text, *answer.labels])  # where a long title is cut short
            offered = not answer.titles and all(self._name(rating)[:50] in shown for rating in meant)
            return ASKED if offered else MISSED, seen
        details = all(any(self._is(row, rating) and _has_details(row, rating) for rating in meant) for row in stored)
        return RIGHT if details else MISSED, seen

    def _name(self, rating: Case) -> str:
        """Catalogues differ by a year now and then, and in which name of a film is its title."""
        name = dated(rating["title"], rating["year"])
        if name in self.films:
            return name
        key, near = squashed(rating["title"]), (rating["year"] - 1, rating["year"], rating["year"] + 1)
        films = (film for film in self.films.values() if film.year in near)
        return next((dated(f.title, f.year) for f in films if key in map(squashed, [f.title, *f.aliases])), name)

    def _is(self, row: dict[str, str], rating: Case) -> bool:
        name = dated(row["title"], int(row["year"] or 0) or None)
        return name == self._name(rating) and float(row["overall"]) == rating["overall"]


def _has_details(row: dict[str, str], rating: Case) -> bool:
    features = {f"{name}={score:g}" for name, score in rating.get("features", {}).items()}
    return row["context"] == rating.get("context", row["context"]) and features <= set(row["features"].split("; "))


def report_cases(judge: Judge, path: Path, *, failures: bool) -> None:
    cases, counts = read_cases(path), Counter[str]()
    for case in cases:
        verdict, seen = judge.outcome(case)
        counts[verdict] += 1
        if failures and verdict != RIGHT and "held-out" not in path.name:
            print(f"  {verdict}: {case['text']!r} -> {seen}")
    others = "".join(f", {count} {verdict}" for verdict, count in counts.most_common() if verdict != RIGHT)
    print(f"{path}: {counts[RIGHT]} of {len(cases)} right ({counts[RIGHT] / len(cases):.1%}){others}")


def measure_vocabulary(path: Path, every: int = 1) -> tuple[float, float]:
    """The shares of misspellings that are matched or offered, and of right words that are merged with another."""
    pairs = [line.split("->") for line in path.read_text(encoding="utf-8").splitlines()]
    words = sorted({right for _, right in pairs})
    keys, spellings = {squashed(word): number for number, word in enumerate(words)}, Counter(map(squashed, words))

    def is_found(wrong: str, right: str) -> bool:
        match = match_feature(wrong, keys)
        return keys[squashed(right)] in (match.same, *match.near)

    def is_merged(word: str) -> bool:
        own = squashed(word)
        others = {key: number for key, number in keys.items() if key != own or spellings[own] > 1}
        return match_feature(word, others).same is not None

    return statistics.fmean(starmap(is_found, pairs[::every])), statistics.fmean(map(is_merged, words[::every]))


def _slipped(title: str, chance: random.Random) -> str:
    """With one letter dropped, doubled, replaced or swapped with the next."""
    place = chance.choice([place for place, letter in enumerate(title) if letter.isalpha()] or [0])
    before, letter, after = title[:place], title[place], title[place + 1 :]
    slips = after, 2 * letter + after, chance.choice("aeioustn") + after, after[:1] + letter + after[1:]
    return (before + chance.choice(slips)).lower()


def _large_index(titles: list[str], fame: np.ndarray, chance: random.Random) -> TitleIndex:
    """The catalogue, padded with little-known titles that are made of its words."""
    words = [word for title in titles for word in title.split()]
    padding = [" ".join(chance.choices(words, k=chance.randint(1, 5))) for _ in range(LARGE_CATALOGUE - len(titles))]
    titles, fame = titles + padding, np.append(fame, np.full(len(padding), fame.min()))
    return TitleIndex(enumerate(titles), titles, np.full(len(titles), 2000.0), fame)


def _times(work: Callable[[str], object], texts: Iterable[str]) -> Iterator[float]:
    for text in texts:
        start = time.thread_time()
        work(text)
        yield 1000 * (time.thread_time() - start)


def _report_speed(name: str, work: Callable[[str], object], texts: Iterable[str]) -> None:
    times = list(_times(work, texts))
    usual, slow = statistics.median(times), statistics.quantiles(times, n=100)[-1]
    print(f"{name}: median {usual:.2f} ms, 99th percentile {slow:.2f} ms of processor time")


def report_titles(bot: Bot) -> None:
    shelf, chance = bot.app.library.current.shelf, random.Random(0)
    titles, famous = shelf.catalog.titles, np.argsort(-shelf.fame)[:1000].tolist()
    typed = {item: _slipped(titles[item].removeprefix("The "), chance) for item in famous}
    counts = Counter[str]()
    for item, text in typed.items():
        found = shelf.titles.find(text)
        if found.sure:
            counts["found" if titles[found.items[0]] == titles[item] else "taken for another title"] += 1
        else:
            counts["offered" if item in found.items else MISSED] += 1
    print(f"The 1,000 best-known titles with a slip and no “The”: {dict(counts.most_common())}")
    large = _large_index(titles, shelf.fame, chance)
    _report_speed(f"Finding them among {LARGE_CATALOGUE:,} titles", large.find, typed.values())


def report_reading(bot: Bot) -> None:
    with bot.app.database.read() as db:
        lexicon = bot.app.library.words(db, bot.app.library.current.shelf).lexicon
    for name in "requests", "typed-ratings":
        texts = [case["text"] for case in read_cases(CASES / f"{name}.jsonl")]
        _report_speed(f"Reading {name}", lambda text: read_intent(text, lexicon, START.year), texts)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="*", type=Path, help="files of requests or of typed ratings")
    parser.add_argument("--failures", action="store_true", help="list them, except for held-out cases")
    parser.add_argument("--misspellings", type=Path, help="a file of wrong->right lines")
    parser.add_argument("--speed", action="store_true", help="time the readers and the title search")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home, closing(Bot(Path(home), access="open")) as bot:
        if arguments.speed:
            report_reading(bot)
            report_titles(bot)
        judge = Judge(bot)
        for path in arguments.cases:
            report_cases(judge, path, failures=arguments.failures)
    if arguments.misspellings:
        found, merged = measure_vocabulary(arguments.misspellings)
        print(f"Misspellings matched or offered: {found:.1%}. Right words merged unasked: {merged:.2%}")


if __name__ == "__main__":
    main()
