"""Keeps one series from filling a list."""

from collections.abc import Sequence

from bot.language.english import ARTICLES
from bot.services.knowledge import Shelf
from bot.text import words


def _marks(shelf: Shelf, item: int) -> tuple[str, set[str]]:
    parts = [part.removesuffix("s") for part in words(shelf.catalog.titles[item]) if part not in ARTICLES] or [""]
    return parts[0], set(shelf.people.of(item))


def varied(shelf: Shelf, ranked: Sequence[int], count: int, kept: Sequence[int] = ()) -> list[int]:
    """`kept`, filled up to `count`. Items that share their first word or two of their people count as one series.

    A series gets a second place only if the list would otherwise be short, and never a third.
    """
    chosen, paired = list(kept), set[int]()
    marks = {item: _marks(shelf, min(item, shelf.catalog.blank)) for item in kept}
    for most_kin in (0, 1):
        for item in ranked:
            if len(chosen) >= count:
                return chosen
            word, people = marks.setdefault(item, _marks(shelf, item))
            kin = {other for other in chosen if word == marks[other][0] or len(people & marks[other][1]) > 1}
            if item not in chosen and len(kin) <= most_kin and not kin & paired:
                chosen.append(item)
                paired |= kin and kin | {item}
    return chosen
