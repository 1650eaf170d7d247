"""Where a title starts and ends in a typed rating."""

import re

from bot.language.english import ARTICLES, FILLERS, NUMBERS, word_set
from bot.language.lexicon import Lexicon
from bot.language.tokens import BREAK, Token

DONE = word_set(
    "saw seen watched watching rewatched rewatch rewatching finished caught read reread rate rated rating give gave "
    "giving gives log loved hated liked enjoyed"
)
PRAISE = word_set(
    "amazing awesome brilliant fantastic masterpiece perfect superb excellent incredible wonderful lovely awful "
    "terrible rubbish trash garbage boring meh mid overrated underrated bad dull solid easy easily strong weak "
    "generous deserves deserved finally yesterday last first again cinema theater theatre imax tv netflix plane imo "
    "tbh honestly probably score overall say holds slaps sucked sucks ruled rules rocks original remake version went "
    "took no not never only"
)
_OPENS = DONE | word_set(
    "for to of on is but so ok okay think thought say well honestly finally just see score tonight night yesterday "
    "today original did showed directed wrote made about in was"
)
CLOSES = PRAISE - {"last", "first", "no", "not", "never"} | word_set(
    "was is gets get got a an with w at on in for and i it its im id ive we tonight today still this last earlier "
    "from has had by really very so pretty maybe about like alone twice yet what"
)
_WEAK_CLOSERS = frozenset({"a", "an", "at", "on", "in", "for", "and", "from", "by", "with", "last", "this"})


def ends_cleanly(after: list[str], lexicon: Lexicon) -> bool:
    """Whether what follows cannot be more of a longer title, as "for good" is after "Wicked"."""
    if (
        not after
        or after[0] == BREAK
        or after[0][-1] in "*%"
        or after[0].lstrip("-")[:1].isdigit()
        or after[0] in NUMBERS
    ):
        return True
    if after[0] in _WEAK_CLOSERS:
        following = next((word for word in after[1:] if word not in ARTICLES), BREAK)
        known = following in lexicon.contexts or following in PRAISE or following in NUMBERS or following[0].isdigit()
        return (
            known
            or following == BREAK
            or (following in FILLERS and following != "good")
            or after[0] == "with"
            or after[1] in DONE
        )
    return (
        after[0] in CLOSES
        or lexicon.contexts.at(after, 0)[0] > 0
        or any("".join(after[:n]) in lexicon.features for n in (1, 2, 3))
    )


def starts_cleanly(before: list[Token]) -> bool:
    if before and before[-1].text in ARTICLES:
        return starts_cleanly(before[:-1])
    last = before[-1].text if before else BREAK
    return (
        last == BREAK
        or last in _OPENS
        or last[-1] in "*%"
        or "/" in last
        or last == "stars"
        or bool(re.search("['’]s$", before[-1].typed))
        or (len(before) == 1 and last[0].isdigit())
    )
