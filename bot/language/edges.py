"""Where a title starts and ends in a typed rating. "Alien Romulus" is not Alien, and "Alien terrified me" is."""

from enum import IntEnum

from bot.language.english import ARTICLES, FILLERS, NUMBERS, word_set
from bot.language.everyday import ADVERBS, VERBS, is_among
from bot.language.lexicon import Lexicon
from bot.language.tokens import BREAK, Token
from bot.language.young import CHILD_WORDS

DONE = word_set(
    "saw seen watched watching rewatched rewatch rewatching finished caught read reread rate rated rating give gave "
    "giving gives log loved hated liked enjoyed adored revisited streamed rented watchd wached whatched"
)
PRAISE = word_set(
    "amazing awesome brilliant fantastic masterpiece perfect superb excellent incredible wonderful lovely awful "
    "terrible rubbish trash garbage boring meh mid overrated underrated bad dull solid easy easily strong weak "
    "generous deserves deserved finally yesterday last first again cinema theater theatre imax tv netflix plane imo "
    "tbh honestly probably score overall say holds slaps sucked sucks ruled rules rocks original remake version "
    "verdict rating went "
    "took no not never only great good decent flawless outstanding phenomenal stunning mediocre poor cinemas"
)
_LINKS = word_set("a an at on in for and from by to of into with w the like about vs")  # These stand in titles too.
_OPENS = DONE | word_set(
    "is was but so ok okay think thought say well honestly finally just see watch score tonight night yesterday today "
    "original did does showed directed wrote made called said reckon found tried love hate enjoy time "
    "weekend morning evening"
)
_CLOSES = (PRAISE - {"last", "no", "good"}) | word_set(
    "was is gets get got i it its im id ive we tonight today still this that has had really very so pretty maybe "
    "what but wasnt isnt didnt doesnt did does will would can could made makes make deserve much though because as "
    "just too such then when which were are be u you he she they my me definitely absolutely totally def actually "
    "now here quite super lol haha please pls if or"
)
_COPULAS = word_set("was is gets got deserves a an")
_PARTICLES = word_set("again back ever away ahead alone far never always")


class Edge(IntEnum):
    OPEN = 0  # the title may go on
    CLEAN = 1  # what stands there reads as a remark
    TIGHT = 2  # nothing could belong to the title


def is_score(word: str) -> bool:
    return word[-1] in "*%" or word.lstrip("-")[:1].isdigit() or word in NUMBERS or word in {"stars", "star"}


def is_plain(word: str, lexicon: Lexicon) -> bool:
    """A word that says nothing about which item is meant."""
    return word == BREAK or word in lexicon.fillers or word in DONE or word in PRAISE or word in ADVERBS


def is_possessive(token: Token) -> bool:
    return token.typed.endswith(("'s", "’s"))


def _is_company(words: list[str], lexicon: Lexicon) -> bool:
    return bool(words) and (words[0] in CHILD_WORDS or lexicon.contexts.at(words, 0)[0] > 0)


def _is_capitalised(tokens: list[Token], place: int) -> bool:
    """Phones capitalise the first word of a sentence, so that tells nothing."""
    if not 0 < place < len(tokens) or tokens[place - 1].typed in {".", "!", "?"}:
        return False
    return tokens[place].typed.istitle() and tokens[place].text not in {"i", "im", "id", "ive"}


def is_named(tokens: list[Token], start: int, end: int) -> bool:
    return any(_is_capitalised(tokens, place) for place in range(start, end))


def end_edge(tokens: list[Token], end: int, lexicon: Lexicon) -> Edge:
    after = [token.text for token in tokens[end : end + 5]]
    if not after or after[0] == BREAK or is_score(after[0]):
        return Edge.TIGHT
    word, following = after[0], [other for other in after[1:] if other not in ARTICLES] or [BREAK]
    if word in {"with", "w"}:
        return Edge.TIGHT if after[1:2] in (["my"], ["our"]) or _is_company(following, lexicon) else Edge.CLEAN
    if word in _COPULAS and is_score(following[0]):
        return Edge.TIGHT
    if _is_capitalised(tokens, end) and word not in PRAISE and word not in lexicon.features:
        return Edge.OPEN
    if word in _LINKS:
        plain = is_plain(following[0], lexicon) and following[0] != "good"
        named = _is_capitalised(tokens, end - 1) and not is_named(tokens, end, end + 3)
        occasion = word in {"at", "on", "in"} and lexicon.is_everyday(following[0])
        dated = following[0] in lexicon.nouns or is_score(following[0])
        return Edge(plain or named or occasion or dated or _is_company(following, lexicon))
    return Edge(
        word in _CLOSES
        or word in DONE
        or (word in lexicon.tagged and not word.endswith("s"))
        or _is_capitalised(tokens, end - 1)
        or (word in {"last", "no", "good"} and (is_plain(following[0], lexicon) or lexicon.is_everyday(following[0])))
        or is_among(word, ADVERBS)
        or (is_among(word, VERBS) and not word.endswith("s") and following[0] != BREAK and not is_score(following[0]))
        or (word.endswith(("ed", "ly")) and is_plain(following[0], lexicon) and following[0] != BREAK)
        or (word in VERBS and following[0] == BREAK)
        or _is_company(after, lexicon)
        or any("".join(after[:length]) in lexicon.features for length in (1, 2, 3))
    )


def start_edge(tokens: list[Token], start: int, lexicon: Lexicon) -> Edge:
    if start == 0 or (word := tokens[start - 1].text) == BREAK or word in DONE or word[-1] in "*%" or "/" in word:
        return Edge.TIGHT
    if word in ARTICLES:
        return min(start_edge(tokens, start - 1, lexicon), Edge.CLEAN)
    if word == "stars" or (word.isdigit() and (start == 1 or len(word) == 4)):
        return Edge.CLEAN
    if is_possessive(tokens[start - 1]):
        set_apart = _is_capitalised(tokens, start) or tokens[start].text.isdigit()
        return Edge(word in FILLERS or set_apart or lexicon.people.has_name(word[:-1]))
    if word in {"with", "w"}:
        return Edge.OPEN  # What follows is company.
    if word in _LINKS:
        earlier = tokens[start - 2].text if start > 1 else BREAK
        named = _is_capitalised(tokens, start) and not _is_capitalised(tokens, start - 2) and start > 2
        known = is_plain(earlier, lexicon) or is_score(earlier) or is_among(earlier, VERBS)
        return Edge(named or known or _is_company([earlier], lexicon) or earlier in {"didnt", "dont", "round", "fan"})
    named = _is_capitalised(tokens, start) and tokens[start - 1].typed.islower() and word != "than"
    return Edge(
        word in _OPENS
        or word in lexicon.tagged
        or word in ADVERBS - _PARTICLES
        or named
        or _is_company([word], lexicon)
    )
