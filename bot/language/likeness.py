"""Titles inside a request: "like Alien", "Jurassic Park vibes", "not Frozen again"."""

from bot.language.lexicon import Lexicon
from bot.language.request import Request
from bot.language.titles import Found
from bot.language.tokens import BREAK, Token, plain, rule

LONGEST_TITLE = 12
_LIKE = rule(
    r"(?:(?<!id )(?<!would )(?<!wed )(?<!feel )(?<!feeling )(?<!theyd )(?:like|liek|lik)|similar to|(?:lines|"
    r"vein|style|spirit|fans?|reminds me|vibes?) of|"
    r"same (?:\w+ )?as|as \w+ as|the way|akin to|a la|close to|such as|think|meets|loved?|loves|liked|likes|"
    r"enjoyed|adored?|adores|obsessed with|"
    r"after|finished|watched|saw|read)$"
)
_NOT = rule(
    r"(?:not|except|besides|no|other than|but not|anything but|apart from|seen|sick of|tired of|hated?|hates|"
    r"(?:not|nothing|didnt|dont) like)$"
)
_TRAILING = frozenset(
    {"vibe", "vibes", "style", "esque", "ish", "type", "energy", "like", "but", "meets", "fan", "fans"}
)
_JOINING = frozenset({"and", "or", BREAK})


def _title_at(tokens: list[Token], start: int, lexicon: Lexicon, *, announced: bool) -> tuple[int, Found]:
    """Where the longest title that starts here ends. Ordinary words count only if they were typed as a name."""
    ends = range(min(len(tokens), start + LONGEST_TITLE), start, -1)
    for end in ends:
        span = tokens[start:end]
        parts = [word for token in span for word in token.words]
        if BREAK in (span[0].text, span[-1].text) or not (found := lexicon.titles.exact(parts)).items:
            continue
        named = start > 0 and span[0].typed.istitle() and span[0].text != "i"
        ordinary = (
            all(token.text in lexicon.fillers or token.text in lexicon.wishes for token in span)
            or "".join(parts) in lexicon.wishes
            or "".join(parts) in lexicon.contexts
        )
        alone = end == len(tokens) or tokens[end].text in {BREAK, "but"}
        direct = (
            announced
            and alone
            and tokens[start - 1].text in {"like", "to"}
            and plain(tokens[:start]).split()[-2:-1] not in (["i"], ["we"])
        )
        if lexicon.titles.is_famous(found.items[0]) and (
            named or not ordinary or (direct and plain(span) not in {"that", "this", "it"})
        ):
            return end, found
    for end in ends if announced else ():
        said = [token.text for token in tokens[start:end]]
        known = [word in lexicon.fillers or word in lexicon.wishes or word in lexicon.contexts for word in said]
        if BREAK not in said and end - start < 7 and not known[-1] and not lexicon.people.in_full(said, 0)[0]:
            found = lexicon.titles.containing(said)
            if (found.items and len("".join(said)) > 7) or (found := lexicon.titles.misspelt(said)).sure:
                return end, found
    return start, Found([])


def read_titles(tokens: list[Token], request: Request, lexicon: Lexicon) -> list[Token]:
    """Returns the tokens that are left."""
    left, start, listing = list[Token](), 0, None
    while start < len(tokens):
        before = plain(left[-5:])
        refused = bool(_NOT.search(before))
        target = request.excluded if refused else request.like if _LIKE.search(before) else listing
        trailing = any(token.text in _TRAILING for token in tokens[start + 1 : start + 7])
        end, found = (
            _title_at(tokens, start, lexicon, announced=target is not None and target is not listing)
            if target is not None or trailing
            else (start, Found([]))
        )
        if (
            found.items
            and target is None
            and end < len(tokens)
            and tokens[end].text in _TRAILING
            and (start == 0 or tokens[end].text != "but")
            and tokens[start].text not in lexicon.contexts
        ):
            target = request.like
        if found.items and target is not None:
            year = next((token.text for token in tokens[end : end + 2] if token.text != BREAK), "")
            dated = (
                lexicon.titles.exact([word for token in tokens[start:end] for word in token.words], int(year))
                if len(year) == 4 and year.isdecimal()
                else Found([])
            )
            end += [token.text for token in tokens[end:]].index(year) + 1 if dated.items else 0
            target.append((dated.items or found.items)[0])
            request.excluded += found.items
            left.append(Token(BREAK, BREAK))
            start, listing = end, target
        else:
            listing = listing if tokens[start].text in _JOINING - {BREAK} else None
            left.append(tokens[start])
            start += 1
    return left
