"""The CSV layouts of other services, each known by its header."""

import html
import re
from functools import partial
from pathlib import PurePosixPath

from bot.errors import Refusal
from bot.sources.exports.cells import imdb_key, isbn_key, numbered_key, title_and_year
from bot.sources.exports.drafts import Cells, Draft, Layout
from bot.sources.exports.limits import MAX_TITLE
from bot.sources.exports.records import Kind
from bot.sources.exports.scores import Scale
from bot.sources.movielens import parse_title
from bot.text import squashed
from bot.wording import say, topic

FIVE_STARS = Scale((5,), zero_is_unrated=True)
TEN_POINTS = Scale((10,), zero_is_unrated=True)
_PLACE_IN_SERIES = re.compile(r"\s\([^()#]*#[^()]*\)$")
_SUBTITLE = re.compile(r": | \(|[,;] or\b| or, ")  # as editions add them
_LONGEST_PARSED = 2 * MAX_TITLE  # longer titles are skipped anyway, and would be slow to take apart


def kind_in_name(name: str) -> Kind | None:
    """What a list without scores holds, where the name of its file or sheet says."""
    stem = squashed(PurePosixPath(name).name)
    if re.search("watchlist|wishlist|towatch|tosee|toread", stem):
        return "watchlist"
    return "seen" if re.search("(?<!un)(watched|seen)|diary|likes", stem) else None


def _letterboxd(unscored: Kind, cells: Cells) -> Draft:
    title, score = cells["name"] or cells["title"], cells["rating"] or cells["rating10"]
    keys = imdb_key(cells["imdbid"]) + numbered_key("tmdb", cells["tmdbid"])
    return Draft(title, cells["year"], score, cells["watcheddate"] or cells["date"], keys, unscored=unscored)


def _letterboxd_list(name: str) -> Layout:
    kind = kind_in_name(name) or ("seen" if PurePosixPath(name).name.lower().startswith("films") else None)
    if kind is None:
        raise Refusal(say("exports.which_list", name=name))
    return Layout("Letterboxd", partial(_letterboxd, kind), FIVE_STARS)


def _imdb(cells: Cells) -> Draft:
    # The oldest layout heads the score "You rated", or with the name of whoever rated.
    score = next((cells[name] for name in cells if name.endswith("rated") and name != "daterated" and cells[name]), "")
    return Draft(
        cells["title"],
        cells["year"],
        cells["yourrating"] or score,
        cells["daterated"] or cells["created"],
        imdb_key(cells["const"]),
        cells["originaltitle"],
        cells["titletype"],
        unscored="watchlist" if "position" in cells else "seen",
    )


def _movielens(cells: Cells) -> Draft:
    unscored: Kind = "seen" if "rating" in cells else "watchlist"
    keys = numbered_key("movielens", cells["movieid"]) + imdb_key(cells["imdbid"])
    keys += numbered_key("tmdb", cells["tmdbid"])
    listed, year = title_and_year(cells["title"][:_LONGEST_PARSED])
    title, aliases = parse_title(listed)
    return Draft(title, year, cells["rating"], "", keys, aliases[-1] if aliases else "", unscored=unscored)


def _criticker(cells: Cells) -> Draft:
    return Draft(
        html.unescape(cells["filmname"][:_LONGEST_PARSED]),
        cells["year"],
        cells["score"] or cells["rating"],
        cells["daterated"],
        imdb_key(cells["imdbid"]),
        title_type="series" if "/tv/" in cells["url"].lower() else "",
    )


def _goodreads(cells: Cells) -> Draft:
    title, year = _PLACE_IN_SERIES.sub("", cells["title"]), cells["originalpublicationyear"] or cells["yearpublished"]
    main_title = _SUBTITLE.split(title, maxsplit=1)[0]
    return Draft(
        title,
        year,
        cells["myrating"],
        cells["dateread"] or cells["dateadded"],
        numbered_key("goodreads", cells["bookid"]) + isbn_key(cells["isbn13"]) + isbn_key(cells["isbn"]),
        main_title if year and main_title != title else "",
        unscored="watchlist" if cells["exclusiveshelf"].lower() in ("to-read", "currently-reading") else "seen",
    )


_watched = partial(_letterboxd, "seen")
_LAYOUTS = {  # by the columns that give each away; the first to fit is taken
    "name letterboxduri rating watcheddate": Layout("Letterboxd", _watched, FIVE_STARS, is_diary=True),
    "name letterboxduri rating": Layout("Letterboxd", _watched, FIVE_STARS),
    "title rating10 watcheddate": Layout("Letterboxd", _watched, TEN_POINTS),
    "title letterboxduri rating": Layout("Letterboxd", _watched, FIVE_STARS),
    "const title titletype": Layout("IMDb", _imdb, TEN_POINTS),
    "const title yourrating": Layout("IMDb", _imdb, TEN_POINTS),
    "movieid imdbid averagerating title": Layout("MovieLens", _movielens, FIVE_STARS),
    "filmname daterated minireview": Layout("Criticker", _criticker, Scale((10, 100))),
    "bookid title myrating": Layout("Goodreads", _goodreads, FIVE_STARS),
}
_LETTERBOXD_LISTS = ({"name", "year", "letterboxduri"}, {"position", "name", "year", "url", "description"})


def service_layout(name: str, columns: set[str]) -> Layout | None:
    for telling, layout in _LAYOUTS.items():
        if columns.issuperset(telling.split()):
            return layout
    return _letterboxd_list(name) if any(telling <= columns for telling in _LETTERBOXD_LISTS) else None


def services_for(noun: str) -> list[str]:
    """Those that keep ratings of such things."""
    subjects = topic("exports")["subjects"]
    return [service for subject in subjects if noun.lower() in subject["nouns"] for service in subject["services"]]


def is_foreign(file_format: str, noun: str) -> bool:
    """Whether it surely holds other things, which would be taken for their namesakes: a book for its film."""
    ours = services_for(noun)
    every = (service for subject in topic("exports")["subjects"] for service in subject["services"])
    return bool(ours) and any(service in file_format and service not in ours for service in every)
