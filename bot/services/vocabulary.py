"""The features that the bot knows."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bot.text import clean, squashed
from storage import features, meta
from storage.database import Transaction
from storage.tables import Feature, FeatureKind

MOST_OWN_FEATURES = 500


class Word(NamedTuple):
    name: str
    kind: FeatureKind
    hidden: bool
    author: int | None  # while nobody else has used it


class Vocabulary:
    def __init__(self, rows: Sequence[Feature]) -> None:
        merges = {row.id: row.merged_into for row in rows}
        self.meaning: dict[int, int] = {}
        for row in rows:
            feature = row.id
            while (target := merges[feature]) is not None:
                feature = target
            self.meaning[row.id] = feature
        self.words = {
            row.id: Word(row.name, row.kind, row.hidden, row.member_id) for row in rows if not row.merged_into
        }
        self.keys = {row.key: self.meaning[row.id] for row in rows}
        self.size = max(self.meaning, default=0) + 1

    def name(self, feature: int) -> str:
        return self.words[self.meaning[feature]].name if feature in self.meaning else ""

    def ids(self, names: Iterable[str]) -> list[int]:
        return [self.keys[key] for key in map(squashed, names) if key in self.keys]

    def of_kind(self, kind: FeatureKind) -> list[int]:
        return [feature for feature, word in self.words.items() if word.kind == kind]

    def scores(self, stored: Mapping[str, float]) -> dict[int, float]:
        """Stored scores or strengths by today's features. Of two that have been merged, the later one counts."""
        return {self.meaning[int(feature)]: score for feature, score in stored.items() if int(feature) in self.meaning}

    def shown_to(self, member_id: int, *, open_bot: bool) -> set[int]:
        """On an open bot, a typed feature reaches others only once a second person has typed it."""
        return {
            feature
            for feature, word in self.words.items()
            if not word.hidden and (not open_bot or word.author in (None, member_id))
        }


def use_features(db: Transaction, names: Iterable[str], member_id: int) -> dict[str, int]:
    """A member has typed these. A new one is theirs until a second person uses it, and past their limit is left out."""
    named, known = {squashed(name): name for name in names}, features.ensure(db, {}, FeatureKind.OWN)
    room = max(MOST_OWN_FEATURES - features.count_by(db, member_id), 0)
    features.confirm_others(db, [key for key in named if key in known], member_id)
    return add_features(
        db, [name for key, name in named.items() if key not in known][:room], FeatureKind.OWN, member_id
    )


def add_features(db: Transaction, names: Iterable[str], kind: FeatureKind, author: int | None = None) -> dict[str, int]:
    """Returns the id of every feature by its key."""
    meta.touch(db, "vocabulary")
    return features.ensure(db, {squashed(name): clean(name).lower() for name in reversed(list(names))}, kind, author)
