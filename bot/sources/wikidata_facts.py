"""Wikidata's statements about a film, which may be several, unknown or missing, made into one entry."""

import re
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass

from bot.sources.entries import Entry
from bot.sources.sparql import Binding
from bot.sources.tables import number

LEADS = 3
SEEN_FROM_SITELINKS = (15, 25, 40, 60)  # where tiers 2 to 5 begin

CERTIFICATES = {  # strictest first; X, M, GP and M/PG are the forerunners of NC-17 and PG
    "NC-17": {"Q18665349", "Q47274658"},
    "R": {"Q18665344"},
    "PG-13": {"Q18665339"},
    "PG": {"Q18665334", "Q29841070", "Q29841078", "Q50321114"},
    "G": {"Q18665330"},
}
GENRE_WORDS = {  # Wikidata has hundreds of genres, most of them compounds such as "romantic comedy film"
    "action": "action|martial arts|superhero",
    "adventure": "adventure|swashbuckler",
    "animation": "animat|anime",
    "children": "children|family film",
    "comedy": "comed|parody|satir|slapstick|tragicomed",
    "crime": "crime|gangster|heist",
    "documentary": "documentary",
    "drama": "drama|melodrama|docudrama",
    "fantasy": "fantasy|fairy tale",
    "film-noir": "noir",
    "horror": "horror|slasher|splatter|zombie",
    "musical": "musical",
    "mystery": "mystery|detective|whodunit",
    "romance": "romance|romantic",
    "sci-fi": "science fiction|science fantasy|space opera|cyberpunk",
    "thriller": "thriller|suspense",
    "war": r"war\b",
    "western": "western",
}
_NAMELESS = re.compile(r"Q\d+|t\d+|https?://.*|")  # what the label service gives for no label, or an unknown value


def entity_id(uri: str) -> str:
    return uri.rpartition("/")[2]


@dataclass(frozen=True)
class Facts:
    film: str
    rows: list[Binding]

    def entry(self) -> Entry | None:
        """None if the film has no name."""
        names = [*_named(row.get("filmLabel", "") for row in self.rows), *sorted(self._values("name"))]
        if not names:
            return None
        title, *aliases = dict.fromkeys(names)
        return Entry(
            self._keys(),
            title,
            self._year(),
            aliases,
            self._genres(),
            minutes=self._minutes(),
            seen=1 + bisect_right(SEEN_FROM_SITELINKS, max(self._numbers("sitelinks"), default=0)),
            facts={name: values for name, values in self._for_the_card().items() if values},
        )

    def _keys(self) -> list[str]:
        """One IMDb id at most: a second is often another part's, and would merge two films."""
        imdb_ids = sorted(value for value in self._values("imdb") if re.fullmatch(r"tt\d+", value))
        return [f"wikidata:{self.film}", *(f"imdb:{imdb_id}" for imdb_id in imdb_ids[:1])]

    def _year(self) -> int | None:
        return min((int(date[:4]) for date in self._values("date") if re.match(r"\d{4}-", date)), default=None)

    def _minutes(self) -> int | None:
        """The shortest, which is usually the cinema's cut."""
        return min((round(seconds / 60) for seconds in self._numbers("seconds") if seconds >= 60), default=None)

    def _genres(self) -> list[str]:
        described = " ".join(self._labels("genre")).lower().replace("live-action", "")
        return [genre for genre, pattern in GENRE_WORDS.items() if re.search(rf"\b({pattern})", described)]

    def _for_the_card(self) -> dict[str, list[str]]:
        given = set(map(entity_id, self._values("certificate")))
        return {
            "certificate": [name for name, ids in CERTIFICATES.items() if ids & given][:1],
            "directors": self._labels("director"),
            "leads": self._labels("cast")[:LEADS],
            "page": self._values("page")[:1],
        }

    def _values(self, fact: str) -> list[str]:
        return [row["value"] for row in self.rows if row.get("fact") == fact and row.get("value")]

    def _numbers(self, fact: str) -> list[float]:
        return [value for value in map(number, self._values(fact)) if value is not None]

    def _labels(self, fact: str) -> list[str]:
        """Best known first, since query results do not keep the order of billing."""
        rows = [row for row in self.rows if row.get("fact") == fact]
        ranked = sorted((-(number(row.get("fame", "")) or 0), row.get("valueLabel", "")) for row in rows)
        return _named(label for _, label in ranked)


def _named(labels: Iterable[str]) -> list[str]:
    return [label for label in dict.fromkeys(labels) if not _NAMELESS.fullmatch(label)]
