"""Limits of era and of length."""

import re

from bot.language.english import DECADES, NUMBERS
from bot.language.request import Request
from bot.language.tokens import Reading, rule

RECENT_YEARS, OLD_BEFORE, CLASSIC_BEFORE = 8, 1990, 1980
SHORT, NOT_LONG, LONG = 100, 115, 150

_YEAR = r"(?:19|20)\d\d"
_DECADE = rf"(?:(?:19|20)?\d0 ?s|{'|'.join(DECADES)})"
_WHEN = rf"(?:the )?(?:year )?(?:(?:early|mid|late) )?(?:{_DECADE}|{_YEAR})"
_NO = r"(?:nothing|no|not|none|dont|doesnt|wont|cant|never|refuses?|hates?|avoid|without)(?: (?!but\b)[a-z]+){0,5}?"
_SETTING = rule(rf"(?:set|takes? place|taking place|based|happens) (?:in|during|around) {_WHEN}|about {_WHEN}")
_RANGE = rule(rf"(?:between |from )?({_WHEN}) (?:to|and|or|through|until|till|, )? ?({_WHEN})")
_BEFORE = rule(rf"({_NO} )?(?:before|pre|older than|earlier than|prior to|(up to|until)) ({_WHEN})")
_AFTER = rule(rf"({_NO} )?(?:after|post|newer than|later than|more recent than|past|(since)) ({_WHEN})")
_ONWARDS = rule(
    rf"({_WHEN}) (?:(?:or|and) (later|newer|after|up|above|beyond|more recent|earlier|older|before)|(onwards?|"
    r"on(?= ,|$)|plus))",
)
_WITHIN = rule(rf"((?:not|nothing|no)(?: from)? )?({_WHEN})")
_LAST_YEARS = rule(
    rf"(?:last|past|(?:no|not|nothing) (?:older|more) than|less than) (\d+|{'|'.join(NUMBERS)}|few|"
    r"couple(?: of)?) years(?: old)?",
    r"(?:last|past) (decade|year)",
    r"this (year|century|decade|millennium)",
    r"(21st) century",
)
_RECENT = rule(
    r"recent(?:ly)?",
    r"new(?! (?:to|year|york))(?<!something new)",
    r"newish|newer|latest|modern",
    r"(?:not|nothing|no)(?: too| very| super)? (?:old|ancient|dated)",
)
_OLD = rule(r"(?:old|older|oldie|oldies|old school|vintage|retro|(golden age|old hollywood))")

_AMOUNT = rf"(?:\d+(?:\.\d)?|{'|'.join(NUMBERS)}|ninety|an?|a couple(?: of)?)"
_HALF = r"(?: and a half| and half| 1/2)"
_DURATION = re.compile(
    rf"(?<!\S)(?:(?P<hours>{_AMOUNT})(?P<half>{_HALF})? ?(?:hours?|hrs?|h)(?:(?P<half_after>{_HALF})|(?: and)? ?"
    r"(?P<extra>\d\d)(?: ?(?:minutes?|mins?|m))?)?"
    rf"|(?P<minutes>\d+|ninety|eighty|a hundred) ?(?:minutes?|mins?|m)|(?P<ninety>hour and a half))(?!\S)"
)
_AT_LEAST = re.compile(r"(?:over|more than|longer than|at least|above|minimum|min)(?: of)? $")
_REFUSED = re.compile(rf"(?<!\S){_NO} (?:over|more than|longer than|above|past|beyond) $")
_LEAD_IN = re.compile(
    rf"(?:(?<!\S){_NO} )?(?:over|more than|longer than|above|past|beyond|under|less than|shorter than|below|"
    r"within|at most|at least) $"
)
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
    known = NUMBERS | {"a": 1, "an": 1, "ninety": 90, "eighty": 80, "a hundred": 100, "few": 4}
    return 2 if "couple" in text else known[text] if text in known else float(text)


def read_era(reading: Reading, request: Request, this_year: int) -> list[str]:
    """Returns what it saw and cannot use: when a story is set is not known."""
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
    for match in reading.take(_LAST_YEARS):
        if match[1] or match[2]:
            firsts.append(this_year - int(_amount(match[1]) if match[1] else {"decade": 10, "year": 1}[match[2]]))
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
    if not match["hours"]:
        return 90 if match["ninety"] else round(_amount(match["minutes"]))
    return (
        round(60 * _amount(match["hours"])) + 30 * bool(match["half"] or match["half_after"]) + int(match["extra"] or 0)
    )


def read_length(reading: Reading, request: Request) -> None:
    while match := _DURATION.search(reading.text):
        before, after = reading.text[: match.start()], reading.text[match.end() :]
        if (_AT_LEAST.search(before) and not _REFUSED.search(before)) or after.startswith(
            (" plus", " or more", " or longer")
        ):
            request.shortest = _minutes(match)
        else:
            request.longest = _minutes(match)
        after = re.sub(r"^ (?:long|tops|max|or (?:less|under|shorter|more|longer|so)|at most|plus)\b", "", after)
        reading.text = f"{_LEAD_IN.sub('', before)},{after}"
    not_long, short, long = reading.take(_NOT_LONG), reading.take(_SHORT), reading.take(_LONG)
    if request.longest is None and (short or not_long):
        request.longest = SHORT if short else NOT_LONG
    elif request.longest is None and request.shortest is None and long:
        request.shortest = LONG
