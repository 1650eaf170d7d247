"""GroupLens's MovieLens releases: where they are, and what their zips hold."""

import re

GENRES = frozenset(
    {"action", "adventure", "animation", "children", "comedy", "crime", "documentary", "drama", "fantasy"}
    | {"film-noir", "horror", "musical", "mystery", "romance", "sci-fi", "thriller", "war", "western"}
)
_ARTICLES = "The|An?|L[aeo]s?|L'|El|Il|I|Gli|Un[aeo]?|De[nrt]?|Die|Das?|Eine?|Het|Een|En|Ett|Os?|As|Uma?|Az"
_ARTICLE_LAST = re.compile(rf"(.+), ({_ARTICLES})")
_ALIAS_LAST = re.compile(r"(.+?)(?<! [Oo]r) \((?:a\.?k\.?a\.? )?((?:[^()]|\([^()]*\))+)\)")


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
