"""Years, ids and title types, from the text of a cell."""

import re
from functools import lru_cache

from bot.text import squashed

_YEAR = re.compile(r"^-?[1-9]\d{0,3}(?=(?:[.,]0+)?$)|(?<!\d)[12]\d{3}(?!\d)")
_GROUPED_YEAR = re.compile(r"^([12])[,.'’\s](\d{3})")
_TITLE_AND_YEAR = re.compile(r"(.*\S)\s?[(\[]((?:1[5-9]|20)\d\d)[)\]]")
_IMDB = re.compile(r"tt([0-9]{1,10})|^([0-9]{1,10})(?:\.0)?$", re.IGNORECASE)
_ID = re.compile(r"([0-9]{1,12})(?:\.0)?")
_ISBN = re.compile(r"\b(?:[0-9]{13}|[0-9]{6,9}[0-9X])\b")


def _any_of(stems: str) -> re.Pattern[str]:
    return re.compile("|".join(map(squashed, stems.split())))


# Stems of IMDb's title types in the languages that it is shown in, and of Trakt's.
_SERIES = _any_of(
    "serie serial episod season show folge staffel saison temporada aflevering odcinek dizi bölüm avsnitt "
    "сериал эпизод सीरीज़ एपिसोड シリーズ エピソード"
)
_OTHER_MEDIA = _any_of("game videospiel jeu juego gioco jogo podcast music musik clip")


def read_year(cell: str) -> int | None:
    found = _YEAR.search(cell if len(cell) <= 4 else _GROUPED_YEAR.sub(r"\1\2", cell))
    return int(found[0]) if found else None


def title_and_year(title: str, year: str = "") -> tuple[str, str]:
    """Only a year in brackets counts: Fargo (1996), but not Blade Runner 2049."""
    found = _TITLE_AND_YEAR.fullmatch(title)
    return (found[1], year or found[2]) if found else (title, year)


def imdb_key(cell: str) -> tuple[str, ...]:
    """From an id with or without its "tt" and leading zeros, or from a link."""
    found = _IMDB.search(cell)
    digits = int(found[1] or found[2]) if found else 0
    return (f"imdb:tt{digits:07}",) if digits else ()


def numbered_key(source: str, cell: str) -> tuple[str, ...]:
    found = _ID.fullmatch(cell)
    return (f"{source}:{int(found[1])}",) if found and int(found[1]) else ()


def isbn_key(cell: str) -> tuple[str, ...]:
    found = _ISBN.search(cell.upper().replace("-", ""))
    return (f"isbn:{found[0]:0>10}",) if found else ()


@lru_cache(maxsize=256)
def is_series(title_type: str) -> bool:
    name = squashed(title_type)
    return name == "tv" or bool(_SERIES.search(name) and not is_other_medium(title_type))


@lru_cache(maxsize=256)
def is_other_medium(title_type: str) -> bool:
    """A game, a podcast or a music video."""
    return bool(_OTHER_MEDIA.search(squashed(title_type).replace("musical", "").replace("jeunesse", "")))
