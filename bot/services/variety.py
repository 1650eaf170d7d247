"""Keeps one series or one decade from filling a list."""

from collections.abc import Sequence
from functools import cache, partial

from bot.language.english import ARTICLES
from bot.services.knowledge import Shelf
from bot.text import words


def _marks(shelf: Shelf, item: int) -> tuple[str, set[str]]:
    parts = [part.removesuffix("s") for part in words(shelf.catalog.titles[item]) if part not in ARTICLES] or [""]
    return parts[0], set(shelf.people.of(item))


def varied(shelf: Shelf, ranked: Sequence[int], count: int, kept: Sequence[int], *, across_decades: bool) -> list[int]:
    """`kept`, filled up to `count`. Items that share their first word or two of their people count as one series.

    A series gets a second place only if the list would otherwise be short, and never a third.
    """
    chosen, paired, years = list(kept), set[int](), shelf.catalog.content.years
    marks = cache(partial(_marks, shelf))
    for most_kin, most_of_a_decade in (0, 2 if across_decades else count), (0, count), (1, count):
        for item in ranked:
            if len(chosen) >= count:
                return chosen
            if item in chosen or sum(years[other] // 10 == years[item] // 10 for other in chosen) >= most_of_a_decade:
                continue
            word, people = marks(item)
            kin = {other for other in chosen if word == marks(other)[0] or len(people & marks(other)[1]) > 1}
            if len(kin) <= most_kin and not kin & paired:
                chosen.append(item)
                paired |= kin and kin | {item}
    return chosen
