"""Who is watching: children and their ages, or words that ask for a certificate."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from bot.language.english import NUMBERS
from bot.language.tokens import Reading, rule

ADULT = 18
_N = rf"(?:\d\d?(?:\.5)?|{'|'.join(NUMBERS)})(?: and a half| 1/2)?"
_ABOUT = (
    r"(?:(?:nearly|almost|just|only|about|around|turning|turned|just turned|both|all|now|aged?|ages|like|barely) )*"
)
_AGES = rf"{_ABOUT}{_N}(?:(?: (?:,|and|to|or|an?))* {_ABOUT}{_N})*"
_NOT_AGE = r"(?! (?:min\w*|h|hrs?|hours?|stars?|pm|am|of|oclock|kids|people|films?|movies?)\b)"
_YEARS_OLD = r"(?:(?:years?|yrs?|y) (?:olds?|o)|(?:year|yr)olds?|yos?|y , o|yrs?|years(?! ago| of| later))"
_STAGES = {
    "baby": 3,
    "babies": 3,
    "toddlers?": 3,
    "pre ?school\\w*": 4,
    "kindergart\\w+": 5,
    "reception": 4,
    "nursery": 3,
    "(?:pre ?teens?|tweens?)": 10,
    "middle school(?:ers?)?": 11,
    "(?:teens|teenagers?|teenaged?|(?<=my )teen|(?<=our )teen|high schoolers?)": 13,
}
_CHILD = (
    r"(?:grand ?)?(?:kids?|kidz|kiddos?|kiddies|child|childs|childrens?|sons?|daughters?|nieces?|nephews?)|twins|"
    r"youngest|"
    r"oldest|eldest|youngsters?|little (?:ones?|guy|girl|boy|man|brother|sister|bro|sis|cousins?)|littles|littlest|"
    r"(?:my|our) (?:boys?|girls?)|bairns?|munchkins?|godson|goddaughter|pupils"
)
_FAMILY = (
    r"(?:whole|entire|all the|with the|with my|for the|for my|for our|as a|for) fam(?:ily)?(?! (?:drama|saga|"
    r"ties))|all ages|"
    r"family(?= (?:friendly|films?|movies?|night|viewing|flick|safe|comedy|adventure|fun|book|one|animation|"
    r"musical|fantasy)\b| ,|$)|sleepover"
)
_ARE = r"(?: (?:are|is|r|have|has|will be|were|finally|all|both|now|just|gone|went|fell|safely|fast|already|at last))*"
_AWAY = rule(
    rf"(?:{_CHILD}|baby|toddler){_ARE} (?:asleep|sleeping|in bed|to bed|down|away|out|gone|napping|"
    r"not (?:here|home|around|watching)|"
    r"at (?:\w+ )?(?:school|camp|grandmas|grandparents|sleepover|nans|grannys|dads|mums|moms)|"
    r"(?:staying )?with (?:the|their) \w+)(?: for the night)?",
    r"(?:no|without(?: the| my)?|not (?:for|with|an?)(?: the| my)?|nothing for|no more|sick of|tired of|"
    rf"enough|break from|away from the) (?:{_CHILD})(?: stuff)?",
    r"(?:kids?|child) free",
    r"adults? only",
    r"(?:for|just(?: the)?|only) (?:the )?(?:adults|grown ?ups)",
    r"grown ?up|baby ?sitter",
    r"(?:not|doesnt (?:need|have) to be|dont need|neednt be|no need (?:to be|for)|nothing|no)"
    r"(?: an?| it| something)? (?:family|kids?|child)(?: friendly| safe)?",
)
_OWN_AGE = rule(rf"(?:im|i am) ({_ABOUT}{_N})(?: {_YEARS_OLD})?{_NOT_AGE}")
_AGE_RULES = [
    rule(rf"({_AGES}) {_YEARS_OLD}"),
    rule(r"(\d\d?)(?:yos?|yrs?|y|yearolds?|yrolds?)(?: olds?| o)?"),
    rule(rf"(?:aged?|ages|under) ({_AGES})s?(?<=\ds){_NOT_AGE}|(?:aged?|ages) ({_AGES}){_NOT_AGE}"),
    rule(
        rf"(?:{_CHILD}|boys|girls|shes|hes|theyre|she is|he is|they are|whos|who is|who are)(?: (?:,|is|are|r|"
        rf"whos|who|of|just|will be))* ({_AGES}){_NOT_AGE}",
    ),
]
_GRADE = rule(r"(\d)(?:st|nd|rd|th) graders?|(first|second|third|fourth|fifth) graders?")
_MONTHS = rule(r"\d+ (?:months?|mo) olds?")
_STAGE_RULES = [(rule(stage), age) for stage, age in _STAGES.items()]
_CHILDREN = rule(rf"(?:{_CHILD}|{_FAMILY})(?: friendly| safe)?")
_NO_ADULT_CONTENT = rule(
    r"(?:no|not|nothing|non|dont (?:do|watch|like|allow|want)|doesnt (?:do|watch|like|allow)|cant (?:do|"
    r"watch)|wont watch|without|avoid|below|under)"
    r"(?: an?| any| anything| thats)? (?:rated r|r rated|r rating|r|18s?|18 rated|15s|x rated)",
)


@dataclass(frozen=True)
class Audience:
    age: int | None = None
    children: bool = False
    adults_only: bool = False


def _numbers(text: str) -> list[int]:
    """Someone who is "nearly 9" is 8."""
    found = re.findall(rf"(nearly |almost |turning )?\b(\d+|{'|'.join(NUMBERS)})(?:\.5)?s?\b", text.replace("1/2", ""))
    return [(int(number) if number.isdigit() else NUMBERS[number]) - bool(nearly) for nearly, number in found]


def read_children(reading: Reading) -> Audience:
    away = bool(reading.take(_AWAY))
    own = [age for match in reading.take(_OWN_AGE) for age in _numbers(match[1]) if 5 < age < ADULT]
    ages = [2 for _ in reading.take(_MONTHS, "kid")]
    grades = ["first", "second", "third", "fourth", "fifth"]
    ages += [5 + (int(match[1]) if match[1] else grades.index(match[2]) + 1) for match in reading.take(_GRADE, "kid")]
    reading.text = re.sub(
        rf"\b(?:{'|'.join(NUMBERS)}) (?=\d\d? ?(?:yo|y|year|yr))|\b\d (?=(?:{'|'.join(NUMBERS)}) (?:year|yr))",
        "",
        reading.text,
    )
    for pattern in _AGE_RULES:
        ages += [age for match in reading.take(pattern, "kid") for age in _numbers(match[match.lastindex or 0])]
    stages = [age for pattern, age in _STAGE_RULES if reading.take(pattern, "kid")]
    mentioned = bool(reading.take(_CHILDREN))
    youngest = min(ages or stages, default=None)
    if youngest is None:
        return Audience(min(own, default=None), mentioned and not away, away)
    return Audience(max(youngest, 3), children=True) if youngest < ADULT else Audience(adults_only=True)


def read_certificate(reading: Reading, caps: Mapping[str, int]) -> int | None:
    """The age that comes to the certificate asked for."""
    if not caps:
        return None
    reading.text = reading.text.replace("pg 13", "pg13")
    ages = [16 for _ in reading.take(_NO_ADULT_CONTENT)]
    # One letter alone is a certificate only beside a word that says so: "u" is mostly "you".
    long = "|".join(re.escape(name) for name in caps if len(name) > 1) or "$^"
    named = rule(
        r"(?:(?:nothing|no|not) (?:above|over|higher than|stronger than|more than|past|beyond) )?(?:(?:rated|"
        rf"cert|certificate) ({'|'.join(map(re.escape, caps))})|({'|'.join(map(re.escape, caps))}) (?:rated|"
        rf"rating|cert|certificate|only)|({long}))(?: or (?:lower|under|below|less))?",
    )
    asked = [caps[match[match.lastindex or 0]] for match in reading.take(named)]
    return min([*ages, *([max(asked)] if asked else [])], default=None)
