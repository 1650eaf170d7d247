"""Titles inside a request: "like Alien", "Jurassic Park vibes", "not Frozen again"."""

from operator import itemgetter

from bot.language.audience import read_children
from bot.language.edges import DONE, is_named
from bot.language.english import ARTICLES, DECADES, NUMBERS, word_set
from bot.language.lexicon import Lexicon
from bot.language.request import Request
from bot.language.titles import Found
from bot.language.tokens import BREAK, Reading, Token, plain, rule
from bot.language.young import CHILD_WORDS

LONGEST_TITLE, LONGEST_GUESS = 12, 6
MOST_TITLES = 40
_LIKE = rule(
    r"(?:(?<!id )(?<!would )(?<!wed )(?<!feel )(?<!feeling )(?<!theyd )(?:like|liek|lik)|(?:similar|akin|close|"
    r"comparable|similiar|simular) to|(?:lines|vein|style|spirit|fans?|reminds me|vibes?|version|more) of|"
    r"same (?:\w+ ){0,3}as|as \w+ as|the way|a la|such as|think|meets|loved?|loves|liked|likes|enjoyed|adored?|adores|"
    r"obsessed with|resembling|(?:favou?rites?|fave?)(?: \w+)? (?:is|are)|another|after|finished|watched|saw|read)$"
)
_NOT = rule(
    r"(?:not|except|besides|no|other than|anything but|apart from|seen|sick of|tired of|hated?|hates|isnt|no more|"
    r"dont (?:say|suggest)|(?:not|nothing|didnt|dont) like)$"
)
_LAST_WORDS = word_set(
    "like liek lik to of as way la think meets love loved loves liked likes enjoyed adore adored adores with is are "
    "resembling another after finished watched saw read not except besides no than but from seen hate hated hates "
    "isnt more say suggest"
)
_PAUSE, _IT = Token(BREAK, BREAK, []), Token("it", "it", [])
_AFTER_A_TITLE = {"", BREAK, "but", "or", "for", "with", "please"}
_SUFFIXES = word_set("vibe vibes style esque ish energy meets")
_TRAILING = _SUFFIXES | word_set("type like but fan fans kind sort")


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
    if span.isdigit() and len(span) > 2 and not DONE.isdisjoint(before[-1:]):
        return True
    return (
        before[-1:] in (["like"], ["to"], ["of"])
        and before[0] not in {"i", "we", "they", "dont", "really", "both", "all", "kids", "not"}
        and plain(tokens[end : end + 1]) in {"", BREAK, "but", "please", "pls", "or"}
        and span not in {"that", "this", "it"}
        and not (before[-1] == "of" and span.isdigit())
    )


def _is_strange(word: str, lexicon: Lexicon) -> bool:
    return word.isalpha() and not lexicon.is_everyday(word)


def _hides_children(tokens: list[Token], start: int, end: int, lexicon: Lexicon) -> bool:
    """Whether taking this for a title could lose a mention of children, as Girl would in "For My Little Girl"."""
    span = tokens[start:end]
    telling = any(token.text in lexicon.wishes or _is_strange(token.text, lexicon) for token in span)
    if (telling and len(span) > 1) or (_is_pointed_at(tokens, start, end) and is_named(tokens, start, end)):
        return False
    before, after = plain(tokens[max(start - 3, 0) : start]), plain(tokens[end : end + 3])
    with_it, without = (read_children(Reading(f"{before} {middle} {after}".strip())) for middle in (plain(span), BREAK))
    return with_it != without and with_it.children


def _is_meant(tokens: list[Token], start: int, end: int, item: int, lexicon: Lexicon) -> bool:
    """Ordinary words count as a title only if it is well known, and typed as a name or pointed at."""
    span, famous, named = tokens[start:end], lexicon.titles.is_famous(item), is_named(tokens, start, end)
    if _hides_children(tokens, start, end, lexicon) or (span[0].typed == "a" and len(span) < 3 and not named):
        return False
    if not _is_ordinary(span, lexicon):
        return famous or named or len(span) > 1
    hailed = len(span) > 1 and plain(tokens[end : end + 1]) in _SUFFIXES and span[0].text not in ARTICLES
    return famous and (named or hailed or _is_pointed_at(tokens, start, end))


def _title_at(tokens: list[Token], start: int, lexicon: Lexicon) -> tuple[int, Found]:
    """Where the longest title that starts here ends."""
    for end in range(min(len(tokens), start + LONGEST_TITLE), start, -1) if tokens[start].words else ():
        found = lexicon.titles.exact([word for token in tokens[start:end] for word in token.words])
        if found.items and tokens[end - 1].words and _is_meant(tokens, start, end, found.items[0], lexicon):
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
        ordinary = all(lexicon.is_everyday(lexicon.corrected(word)) for word in span)
        if (
            not ordinary
            and not _hides_children(tokens, start, start + length, lexicon)
            and not lexicon.people.has_name("".join(span))
        ):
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


def _announced_at(tokens: list[Token], start: int, lexicon: Lexicon) -> tuple[int, Found]:
    end, found = _title_at(tokens, start, lexicon)
    if lexicon.people.in_full([token.text for token in tokens[start : start + 4]], 0)[0] > end - start:
        return start, Found([])  # Julia Roberts, and not Julia.
    if plain(tokens[end : end + 1]) in _AFTER_A_TITLE:
        return end, found
    return max((end, found), _misspelt_at(tokens, start, lexicon), key=itemgetter(0))


def _trailed_at(tokens: list[Token], start: int, lexicon: Lexicon) -> tuple[int, Found]:
    """A title that only the next word marks, as in "Die Hard-ish" or "Alien but funnier"."""
    if any(token.text in _TRAILING for token in tokens[start + 1 : start + LONGEST_TITLE]):
        end, found = _title_at(tokens, start, lexicon)
        if not found.items and start == 0 and not _SUFFIXES.isdisjoint(token.text for token in tokens[1:LONGEST_GUESS]):
            end, found = _misspelt_at(tokens, start, lexicon)
        follows = plain(tokens[end : end + 1])
        if follows in _TRAILING and (follows != "but" or start == 0 or is_named(tokens, start, end)):
            return end, found
    return start, Found([])


def read_mentions(tokens: list[Token], request: Request, lexicon: Lexicon) -> list[Token]:
    """A title that nothing announces is still a hint, if it can be nothing else. Returns the tokens that are left."""
    left, start = list[Token](), 0
    while start < len(tokens) and len(request.excluded) < MOST_TITLES:
        word, name_length = (
            tokens[start].text,
            lexicon.people.in_full([t.text for t in tokens[start : start + 4]], 0)[0],
        )
        tells = is_named(tokens, start, start + 1) or _is_strange(word, lexicon)
        end, found = _title_at(tokens, start, lexicon) if tells and not name_length else (start, Found([]))
        span = tokens[start:end]
        if found.items and not _is_ordinary(span, lexicon) and not (len(span) == 1 and lexicon.people.has_name(word)):
            request.like.append(found.items[0])
            request.excluded += found.items
            left.append(_PAUSE)
            start = end
        else:
            left += tokens[start : start + (name_length or 1)]
            start += name_length or 1
    return left + tokens[start:]


def read_titles(tokens: list[Token], request: Request, lexicon: Lexicon) -> list[Token]:
    """Returns the tokens that are left."""
    left, start, listing = list[Token](), 0, None
    while start < len(tokens) and len(request.excluded) < MOST_TITLES:
        if (target := _announced(left, request)) is not None:
            end, found = _announced_at(tokens, start, lexicon)
        elif listing is not None:
            target, (end, found) = listing, _title_at(tokens, start, lexicon)
        else:
            target, (end, found) = request.like, _trailed_at(tokens, start, lexicon)
        if found.items:
            start, item = _dated(tokens, start, end, found, lexicon)
            target.append(item)
            request.excluded += found.items
            left.append(_IT if target is request.excluded else _PAUSE)  # A refusal reaches past the title.
            listing = target
        else:
            word = tokens[start].text
            joins = word in {"and", "or"} or (word == BREAK and is_named(tokens, start + 1, start + 2))
            listing = listing if joins else None
            left.append(tokens[start])
            start += 1
    return left + tokens[start:]
