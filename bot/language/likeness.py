"""Titles inside a request: "like Alien", "Jurassic Park vibes", "not Frozen again"."""

from bot.language.audience import CHILD_WORDS
from bot.language.edges import is_named
from bot.language.english import DECADES, NUMBERS
from bot.language.lexicon import Lexicon
from bot.language.request import Request
from bot.language.titles import Found
from bot.language.tokens import BREAK, Token, plain, rule

LONGEST_TITLE, LONGEST_GUESS = 12, 6
MOST_TITLES = 20
_LIKE = rule(
    r"(?:(?<!id )(?<!would )(?<!wed )(?<!feel )(?<!feeling )(?<!theyd )(?:like|liek|lik)|(?:similar|akin|close|"
    r"comparable|similiar|simular) to|(?:lines|vein|style|spirit|fans?|reminds me|vibes?|version|more) of|"
    r"same (?:\w+ )?as|as \w+ as|the way|a la|such as|think|meets|loved?|loves|liked|likes|enjoyed|adored?|adores|"
    r"obsessed with|resembling|(?:favou?rites?|fave?)(?: \w+)? (?:is|are)|another|after|finished|watched|saw|read)$"
)
_NOT = rule(
    r"(?:not|except|besides|no|other than|anything but|apart from|seen|sick of|tired of|hated?|hates|isnt|no more|"
    r"dont (?:say|suggest)|(?:not|nothing|didnt|dont) like)$"
)
_LAST_WORDS = frozenset(
    "like liek lik to of as way la think meets love loved loves liked likes enjoyed adore adored adores with is are "
    "resembling another after finished watched saw read not except besides no than but from seen hate hated hates "
    "isnt more say suggest".split()
)
_TRAILING = frozenset(
    {"vibe", "vibes", "style", "esque", "ish", "type", "energy", "like", "but", "meets", "fan", "fans", "kind", "sort"}
)


def _is_ordinary(span: list[Token], lexicon: Lexicon) -> bool:
    """Words that a request would use anyway, as "war" or "the kids"."""
    key = "".join(token.text for token in span if token.text not in {"a", "the"})
    return (
        key in lexicon.wishes
        or key in lexicon.contexts
        or all(
            token.text in lexicon.fillers
            or token.text in lexicon.wishes
            or token.text in CHILD_WORDS
            or token.text in NUMBERS
            or token.text in DECADES
            or token.text[0].isdigit()
            or (len(span) == 1 and lexicon.is_everyday(token.text) and lexicon.titles.times_used(token.text) > 4)
            for token in span
        )
    )


def _is_pointed_at(tokens: list[Token], start: int, end: int) -> bool:
    """As in "movies like up", and unlike "we like war films"."""
    before, span = [token.text for token in tokens[max(start - 2, 0) : start]], plain(tokens[start:end])
    return (
        before[-1:] in (["like"], ["to"], ["of"])
        and before[0] not in {"i", "we", "they", "dont", "really", "both", "all", "kids", "not"}
        and plain(tokens[end : end + 1]) in {"", BREAK, "but", "please", "pls", "or"}
        and span not in {"that", "this", "it"}
        and not (before[-1] == "of" and span.isdigit())
    )


def _title_at(tokens: list[Token], start: int, lexicon: Lexicon) -> tuple[int, Found]:
    """Where the longest title that starts here ends. Ordinary words count only if they were typed as a name."""
    for end in range(min(len(tokens), start + LONGEST_TITLE), start, -1):
        span = tokens[start:end]
        if BREAK in (span[0].text, span[-1].text):
            continue
        if not (found := lexicon.titles.exact([word for token in span for word in token.words])).items:
            continue
        named = is_named(tokens, start, end)
        meant = named or _is_pointed_at(tokens, start, end) or not _is_ordinary(span, lexicon)
        young = span[-1].text in CHILD_WORDS and len(span) < 3 and _is_ordinary(span, lexicon)
        famous = lexicon.titles.is_famous(found.items[0]) or (len(span) > 1 and not _is_ordinary(span, lexicon))
        if meant and (famous or (named and not _is_ordinary(span, lexicon))) and not (young and span[0].typed.islower()):
            return end, found
    return start, Found([])


def _misspelt_at(tokens: list[Token], start: int, lexicon: Lexicon) -> tuple[int, Found]:
    said = [token.text for token in tokens[start : start + LONGEST_GUESS]]
    said = said[: said.index(BREAK)] if BREAK in said else said
    if lexicon.people.in_full(said, 0)[0]:
        return start, Found([])
    for length in range(len(said), 0, -1):
        span = said[:length]
        if span[-1] in lexicon.fillers or not CHILD_WORDS.isdisjoint(span):
            continue
        if sum(not lexicon.is_everyday(lexicon.corrected(word)) for word in span) and not lexicon.people.has_name("".join(span)):
            found = lexicon.titles.near(span)
            if found.sure or (len("".join(span)) > 7 and (found := lexicon.titles.containing(span)).items):
                return start + length, found
    return start, Found([])


def _dated(tokens: list[Token], start: int, end: int, found: Found, lexicon: Lexicon) -> tuple[int, int]:
    """The end of the title with any year that follows it, and the item."""
    place = end + (plain(tokens[end : end + 1]) == BREAK)
    if len(year := plain(tokens[place : place + 1])) == 4 and year.isdecimal():
        parts = [word for token in tokens[start:end] for word in token.words]
        if dated := lexicon.titles.exact(parts, int(year)).items:
            return place + 1, dated[0]
    return end, found.items[0]


def _announced(left: list[Token], request: Request) -> list[int] | None:
    """The list that a title belongs in, after these words."""
    if not left or left[-1].text not in _LAST_WORDS:
        return None
    before = plain(left[-5:])
    return request.excluded if _NOT.search(before) else request.like if _LIKE.search(before) else None


def read_titles(tokens: list[Token], request: Request, lexicon: Lexicon) -> list[Token]:
    """Returns the tokens that are left."""
    left, start, listing = list[Token](), 0, None
    trails = not _TRAILING.isdisjoint(token.text for token in tokens[1:])
    while start < len(tokens):
        announced = _announced(left, request)
        target, end, found = listing if announced is None else announced, start, Found([])
        if len(request.like) + len(request.excluded) >= MOST_TITLES:
            pass
        elif target is not None:
            end, found = _title_at(tokens, start, lexicon)
            if announced is not None and (longer := _misspelt_at(tokens, start, lexicon) if _may_go_on(tokens, end, lexicon) else None) and longer[0] > end:
                end, found = longer
        elif trails and any(token.text in _TRAILING for token in tokens[start + 1 : start + 7]):
            end, found = _title_at(tokens, start, lexicon)
            follows = plain(tokens[end : end + 1])
            target = request.like if follows in _TRAILING and (follows != "but" or start == 0 or is_named(tokens, start, end)) else None
        if found.items and target is not None:
            start, item = _dated(tokens, start, end, found, lexicon)
            target.append(item)
            request.excluded += found.items
            left.append(Token(BREAK, BREAK, []))
            listing = target
        else:
            joins = tokens[start].text in {"and", "or"} or (tokens[start].text == BREAK and is_named(tokens, start + 1, start + 2))
            listing = listing if joins else None
            left.append(tokens[start])
            start += 1
    return left


def _may_go_on(tokens: list[Token], end: int, lexicon: Lexicon) -> bool:
    return end < len(tokens) and tokens[end].text not in {BREAK, "but", "or", "for", "with", "please"}
