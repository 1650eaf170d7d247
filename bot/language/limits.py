"""Limits of era and of length."""

import re

from bot.language.english import DECADES, NUMBERS
from bot.language.request import Request
from bot.language.tokens import NOUN, Reading, rule

RECENT_YEARS, OLD_BEFORE, CLASSIC_BEFORE = 8, 1990, 1980
SHORT, NOT_LONG, LONG = 100, 115, 150
SHORTEST_MEANT, LONGEST_MEANT = 20, 300  # Other durations are about something else.

_YEAR = r"(?:19|20)\d\d"
_DECADE = rf"(?:(?:19|20)?\d0 ?s|{'|'.join(DECADES)})"
_WHEN = rf"(?:the )?(?:year )?(?:(?:early|mid|late) )?(?:{_DECADE}|{_YEAR})"
_BRIDGE = (
    f"anything|something|stuff|{NOUN}|ones?|made|released|filmed|that|thats|is|be|from|do|watch|want|like|go|"
    "goes|going|any|much|run|runs|sit|through|it|really|too|manage|handle|to|of|last|lasts|came|out|stand|for|a|please|"
    "when|are|they"
)
_NO = (
    r"(?:nothing|no|not|none|dont|doesnt|wont|cant|cannot|isnt|never|mustnt|shouldnt|refuses?|hates?|avoid|without)"
    rf"(?: (?:{_BRIDGE})){{0,5}}?"
)
_SETTING = rule(
    rf"(?:set|takes? place|taking place|based|happens|born|grew up) (?:in|during|around) {_WHEN}|in (?:my|our|"
    rf"his|her|their) {_DECADE}|(?<!what )(?<!how )about {_WHEN}"
)
_SHORT_RANGE = rule(r"(19|20)(\d\d) (?:to )?(\d\d)(?= ,|$)")
_ANY_ERA = re.compile(
    r"\d|ties|tens|thousands|year|decade|century|millen|recent|new|latest|modern|old|ancient|dated|vintage|retro|golden"
)
_RANGE = rule(rf"(?:between |from )?({_WHEN}) (?:to|and|or|through|until|till|, )? ?({_WHEN})")
_BEFORE = rule(rf"({_NO} )?(?:before|pre|older than|earlier than|prior to|(up to|until)) ({_WHEN})")
_AFTER = rule(rf"({_NO} )?(?:after|post|newer than|later than|more recent than|past|(since)) ({_WHEN})")
_ONWARDS = rule(
    rf"({_WHEN}) (?:(?:or|and) (later|newer|after|up|above|beyond|more recent|earlier|older|before)|(onwards?|"
    r"on(?= ,|$)|plus))",
)
_WITHIN = rule(rf"((?:not|nothing|no)(?: from)? )?({_WHEN})")
_NOT_LAST_YEARS = rule(rf"{_NO}(?: in)? the (?:last|past) (\d\d?|{'|'.join(NUMBERS)}|few) years")
_LAST_YEARS = rule(
    rf"(?:last|past|(?:no|not|nothing) (?:older|more) than|less than) (\d\d?|{'|'.join(NUMBERS)}|few|"
    r"couple(?: of)?) years(?: old)?",
    r"(?:last|past) (decade|year)",
    r"this (year|century|decade|millennium)",
    r"(21st|20th|last) century",
)
_RECENT = rule(
    r"recent(?:ly)?",
    r"new(?! (?:to|year|york))(?<!something new)(?<!anything new)",
    r"newish|newer|latest|modern",
    r"(?:not|nothing|no)(?: too| very| super)? (?:old|ancient|dated)",
)
_OLD = rule(
    r"(?<!good )(?<!any )(?<!same )(?<!im )(?:old|older|oldie|oldies|old school|vintage|retro|(golden age|"
    r"old hollywood))"
)

_AMOUNT = rf"(?:\d\d?(?:\.\d\d?)?|{'|'.join(NUMBERS)}|ninety|an?|a couple(?: of)?)"
_AMOUNTS = NUMBERS | {
    "a": 1,
    "an": 1,
    "few": 4,
    "thirty": 30,
    "forty": 40,
    "forty five": 45,
    "eighty": 80,
    "ninety": 90,
}
_HALF = r"(?: and a half| and half| 1/2)"
_DURATION = (
    rf"(?:(?P<hours>{_AMOUNT})(?P<half>{_HALF})? ?(?:hours?|hrs?|h)(?:(?P<half_after>{_HALF})|(?: and)? ?"
    r"(?P<extra>\d\d|fifteen|twenty|thirty|forty(?: five)?)(?: ?(?:minutes?|mins?|m))?)?"
    r"|(?P<minutes>\d{1,4}|ninety|eighty|an? hundred)(?: ?(?:minutes?|mins?|m|mn)|(?= max| tops))"
    r"|(?:(?<=under )|(?<=than )|(?<=max )|(?<=over ))(?P<bare>[6-9]\d|1\d\d)(?= ,|$)"
    r"|(?:(?<=max )|(?<=under )|(?<=than ))(?P<clock>[123] [0-5]\d)|(?P<ninety>hour and (?:a )?half))"
)
_LIMITED = rule(
    rf"(?:(?P<refused>{_NO} )?(?:(?P<over>over|more than|longer than|above|past|beyond|exceeding|exceed|"
    r"at least|minimum)"
    rf"|(?P<under>under|less than|shorter than|below|sub))(?: of| like| about)? )?{_DURATION}(?: long)?"
    r"(?:(?P<or_more> plus| or (?:more|longer)| minimum)| tops| max| or (?:less|under|shorter|so)|(?P<idle> ago|"
    r" later))?"
)
_ANY_UNIT = re.compile(r"hour|\bhrs?\b|min|\d ?[hm]|max|tops|\d ?\d\d?\b")
_SHORT = rule(r"short|shortish|quick|quickie|brief")
_NOT_LONG = rule(r"(?:not|nothing|no|isnt|dont want(?: anything)?)(?: thats)?(?: too| very| super| that| overly)? long")
_LONG = rule(r"(?<!as )long(?! (?:as|day|week|flight|drive|journey|time|weekend|train|haul|shift|car))")


def _span(text: str, this_year: int) -> tuple[int, int]:
    """The first and last year of "1994", "the 80s" or "late nineties"."""
    word = text.replace(" s", "s").split()[-1] if text.endswith(" s") else text.split()[-1]
    if word.isdigit():
        return int(word), int(word)
    start = DECADES[word] * 10 if word in DECADES else int(word[:-1])
    if start < 100:
        start += 2000 if 2000 + start <= this_year else 1900
    first, last = next(
        (part for name, part in {"early": (0, 4), "mid": (3, 7), "late": (5, 9)}.items() if name in text), (0, 9)
    )
    return start + first, start + last


def _amount(text: str) -> float:
    return 2 if "couple" in text else 100 if "hundred" in text else _AMOUNTS[text] if text in _AMOUNTS else float(text)


def _in_full(match: re.Match[str]) -> str:
    return f"{match[1]}{match[2]} to {match[1]}{match[3]}" if match[3] > match[2] else match[0]


def read_era(reading: Reading, request: Request, this_year: int) -> list[str]:
    """Returns what it saw and cannot use: when a story is set is not known."""
    if not _ANY_ERA.search(reading.text):
        return []
    reading.text = reading.text.replace("twenty tens", "2010s").replace("two thousands", "2000s")
    reading.text = _SHORT_RANGE.sub(_in_full, reading.text)
    unused = [match[0] for match in reading.take(_SETTING)]
    firsts, lasts = list[int](), list[int]()
    for match in reading.take(_BEFORE):
        first, last = _span(match[3], this_year)
        firsts.append(first) if match[1] else lasts.append(last if match[2] else first - 1)
    for match in reading.take(_AFTER):
        first, last = _span(match[3], this_year)
        lasts.append(last) if match[1] else firsts.append(first if match[2] else last + 1)
    for match in reading.take(_ONWARDS):
        first, last = _span(match[1], this_year)
        lasts.append(last) if match[2] in ("earlier", "older", "before") else firsts.append(first)
    spans = [_span(when, this_year) for match in reading.take(_RANGE) for when in match.groups()]
    for match in reading.take(_WITHIN):
        unused.append(match[0]) if match[1] else spans.append(_span(match[2], this_year))
    if spans:
        firsts.append(min(first for first, _ in spans))
        lasts.append(max(last for _, last in spans))
    lasts += [this_year - int(_amount(match[1])) for match in reading.take(_NOT_LAST_YEARS)]
    for match in reading.take(_LAST_YEARS):
        if match[1] or match[2]:
            firsts.append(this_year - int(_amount(match[1]) if match[1] else {"decade": 10, "year": 1}[match[2]]))
        elif match[4] in ("20th", "last"):
            lasts.append(1999)
        else:
            firsts.append({"year": this_year, "decade": this_year // 10 * 10}.get(match[3], 2001))
    recent, old = reading.take(_RECENT), reading.take(_OLD)
    if not firsts and not lasts and recent:
        firsts.append(2000 if "old" in recent[0][0] else this_year - RECENT_YEARS)
    elif not firsts and not lasts and old:
        lasts.append((CLASSIC_BEFORE if old[0][1] else OLD_BEFORE) - 1)
    request.first_year, request.last_year = max(firsts, default=None), min(lasts, default=None)
    return unused


def _minutes(match: re.Match[str]) -> int:
    if match["clock"]:
        return 60 * int(match["clock"][0]) + int(match["clock"][2:])
    if not match["hours"]:
        return 90 if match["ninety"] else round(_amount(match["minutes"] or match["bare"]))
    half = bool(match["half"] or match["half_after"])
    return round(60 * _amount(match["hours"]) + 30 * half + _amount(match["extra"] or "0"))


def read_length(reading: Reading, request: Request) -> None:
    for match in reading.take(_LIMITED) if _ANY_UNIT.search(reading.text) else ():
        minutes, at_least = _minutes(match), bool(match["over"] or match["or_more"]) and not match["refused"]
        if match["under"] and match["refused"] and len(match["refused"].split()) < 3:
            at_least = True
        if match["idle"] or not SHORTEST_MEANT <= minutes <= LONGEST_MEANT:
            continue
        if at_least:
            request.shortest = minutes
        else:
            request.longest = min(minutes, request.longest or minutes)
    not_long, short, long = reading.take(_NOT_LONG), reading.take(_SHORT), reading.take(_LONG)
    if request.longest is None and (short or not_long):
        request.longest = SHORT if short else NOT_LONG
    elif request.longest is None and request.shortest is None and long:
        request.shortest = LONG
