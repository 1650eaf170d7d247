"""GroupLens's MovieLens releases: where they are, and what their zips hold."""

import re
import zlib
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from zipfile import BadZipFile, ZipFile, ZipInfo

import numpy as np

from bot.errors import Refusal
from bot.sources.download import Progress, cause_of
from bot.sources.entries import Entry, PublicRatings
from bot.sources.movielens_ratings import RatingsFile
from bot.sources.tables import Table, decode, read_table
from bot.sources.tags import Tagging, labels_from
from bot.text import clean, shortened
from bot.wording import say

RELEASES_URL = "https://files.grouplens.org/datasets/movielens"
MOST_RATINGS = 3_000_000
MOST_MEGABYTES = 250  # of a file that is read whole
GENRES = frozenset(
    {"action", "adventure", "animation", "children", "comedy", "crime", "documentary", "drama", "fantasy"}
    | {"film-noir", "horror", "musical", "mystery", "romance", "sci-fi", "thriller", "war", "western"}
)
_ARTICLES = "The|An?|L[aeo]s?|L'|El|Il|I|Gli|Un[aeo]?|De[nrt]?|Die|Das?|Eine?|Het|Een|En|Ett|Os?|As|Uma?|Az"
_ARTICLE_LAST = re.compile(rf"(.+), ({_ARTICLES})")
_ALIAS_LAST = re.compile(r"(.+?)(?<! [Oo]r) \((?:a\.?k\.?a\.? )?((?:[^()]|\([^()]*\))+)\)")
_YEAR_LAST = re.compile(r"(.+?) ?\((\d{4})(?:[-–]\d*)?\)")
_TERMS = re.compile(r"^Usage License\s+=+\s+(.+?)(?=^Further Information|\Z)", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Release:
    entries: list[Entry]
    ratings: PublicRatings
    terms: str


def locate(name_or_url_or_path: str) -> Path | str:
    """A file that is already here, or else the address to download."""
    if re.match(r"https?://", name_or_url_or_path, re.IGNORECASE):
        return name_or_url_or_path
    if (path := Path(name_or_url_or_path).expanduser()).is_file():
        return path
    if re.fullmatch(r"ml-[a-z0-9-]+", name_or_url_or_path):
        return f"{RELEASES_URL}/{name_or_url_or_path}.zip"
    raise Refusal(say("sources.no_release", name=name_or_url_or_path))


def read_release(
    path: Path, vocabulary: Collection[str], progress: Progress, most_ratings: int = MOST_RATINGS, seed: int = 0
) -> Release:
    """Every film of the zip, with its tags as labels, and the ratings of a sample of its people."""
    try:
        with ZipFile(path) as file:
            archive = _Archive(path.name, file)
            films = _films(archive.table("movies.csv", "movieid", "title", "genres"))
            _add_imdb_keys(films, archive.table("links.csv", "movieid", "imdbid"))
            if "tags.csv" in archive.members:
                _add_labels(films, archive.table("tags.csv", "userid", "movieid", "tag"), vocabulary)
            ratings = archive.ratings(films).sample(most_ratings, seed, progress)
            return Release(list(films.values()), ratings, archive.terms())
    except (BadZipFile, zlib.error, EOFError, RuntimeError) as error:  # the last: a password, or an unknown method
        raise Refusal(say("sources.broken_zip", name=path.name, cause=cause_of(error))) from error
    except OSError as error:
        raise Refusal(say("tables.unreadable", name=path, cause=error.strerror)) from error


class _Archive:
    def __init__(self, name: str, file: ZipFile) -> None:
        self.name, self.file = name, file
        self.members = {PurePosixPath(member.filename).name: member for member in file.infolist()}

    def table(self, name: str, *columns: str) -> Table:
        return read_table(f"{self.name}/{name}", self._read(name), *columns)

    def ratings(self, films: Collection[int]) -> RatingsFile:
        member, ids = self._member("ratings.csv"), np.fromiter(films, int)
        return RatingsFile(f"{self.name}/ratings.csv", lambda: self.file.open(member), member.file_size, ids)

    def terms(self) -> str:
        """The README's licence and citation, or all of it if it is laid out in another way."""
        if "README.txt" not in self.members:
            return say("sources.no_terms")
        readme = decode(f"{self.name}/README.txt", self._read("README.txt"))
        section = _TERMS.search(readme)
        return "\n".join(map(clean, (section[1] if section else readme).strip().splitlines()))

    def _member(self, name: str) -> ZipInfo:
        if name not in self.members:
            raise Refusal(say("sources.missing_file", name=self.name, file=name))
        return self.members[name]

    def _read(self, name: str) -> bytes:
        member = self._member(name)
        if member.file_size > MOST_MEGABYTES * 10**6:
            raise Refusal(say("sources.too_large", name=f"{self.name}/{name}", limit=MOST_MEGABYTES))
        return self.file.read(member)


def _id(table: Table, line: int, record: dict[str, str], column: str) -> int:
    cell = record[column]
    if not (cell.isdecimal() and len(cell) < 10):
        raise table.refusal(line, say("sources.not_an_id", column=column, value=shortened(clean(cell), 30)))
    return int(cell)


def _films(table: Table) -> dict[int, Entry]:
    films = dict[int, Entry]()
    for line, record in table.records():
        film, listed = _id(table, line, record, "movieid"), clean(record["title"])
        if film in films:
            raise table.refusal(line, say("sources.repeated_film", film=film))
        if not listed:
            raise table.refusal(line, say("sources.no_title"))
        dated = _YEAR_LAST.fullmatch(listed)
        title, aliases = parse_title(dated[1] if dated else listed)
        year = int(dated[2]) if dated else None
        films[film] = Entry([f"movielens:{film}"], title, year, aliases, parse_genres(record["genres"]))
    return films


def _about_films(films: Collection[int], table: Table) -> Iterator[tuple[int, int, dict[str, str]]]:
    """Each row's line, film and cells."""
    for line, record in table.records():
        if (film := _id(table, line, record, "movieid")) not in films:
            raise table.refusal(line, say("sources.unknown_film", film=film))
        yield line, film, record


def _add_imdb_keys(films: dict[int, Entry], links: Table) -> None:
    for line, film, record in _about_films(films, links):
        if record["imdbid"]:
            films[film].keys.append(f"imdb:tt{_id(links, line, record, 'imdbid'):07}")


def _add_labels(films: dict[int, Entry], tags: Table, vocabulary: Collection[str]) -> None:
    taggings: Iterator[Tagging] = (
        (_id(tags, line, record, "userid"), film, record["tag"]) for line, film, record in _about_films(films, tags)
    )
    for film, labels in labels_from(taggings, vocabulary, barred=GENRES).items():
        films[film].labels = labels


def _article_first(name: str) -> str:
    match = _ARTICLE_LAST.fullmatch(name)
    if not match or name.startswith(f"{match[2]},"):  # a refrain, as in "Die, Monster, Die"
        return name
    rest, article = match.groups()
    return article + rest if article.endswith("'") else f"{article} {rest}"


def parse_title(listed: str) -> tuple[str, list[str]]:
    """The title as people say it, and its aliases: "Postman, The (Postino, Il)" is "The Postman", or "Il Postino"."""
    rest, aliases = " ".join(listed.split()), list[str]()
    while match := _ALIAS_LAST.fullmatch(rest):
        rest = match[1]
        aliases.insert(0, match[2].strip())
    title, *others = dict.fromkeys(map(_article_first, [rest, *aliases]))
    return title, others


def parse_genres(listed: str) -> list[str]:
    return [genre for genre in listed.lower().split("|") if genre in GENRES]
