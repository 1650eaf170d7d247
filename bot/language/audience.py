"""Whether children are watching, and how old the youngest is. In doubt, they are.

Each mention becomes a mark, `kid:7` or `kid:`. Those said to be away are struck out, and any that is left counts.
"""

import re
from dataclasses import dataclass, replace

from bot.language.english import NUMBERS, ORDINALS
from bot.language.tokens import BREAK, NOUN, Reading, either, rule
from bot.language.young import CHILD, FAMILY, LITTLE_ONE, STAGES

ADULT, YOUNGEST, LITTLE = 18, 3, 6
_STAGE_RULES = [(rule(words), age) for age, words in STAGES.items()]
_WHO = either(CHILD, *STAGES.values())

_SPELT = "|".join(NUMBERS)
_ABOUT = r"(?:(?:nearly|almost|just|only|about|around|turning|turns|turned|both|all|now|aged?|ages|like|barely) ){0,3}"
_AGE = rf"{_ABOUT}(?:\d\d?(?:\.\d|/(?!5|10)\d\d?)?|{_SPELT})(?: and a half| 1/2)?"
_AGES = rf"(?P<ages>{_AGE}(?:(?: (?:,|and|to|or|an?|my|n)){{0,3}} {_AGE}){{0,7}})"
_ONE_CLAUSE = rf"(?P<ages>{_AGE}(?: (?:, {_AGE} )?(?:and|to|or) {_AGE}){{0,3}})"
_NOT_AGE = rf"(?! (?:min\w*|h|hrs?|hours?|stars?|pm|am|of|out|oclock|kids|people|{NOUN}|times|days?|that|with)\b)"
_YEARS_OLD = r"(?:(?:years?|yrs?|y) (?:olds?|o|of age)|(?:year|yr)s?olds?|yos?|y , o|yrs?|years?(?! ago| later| of)|y)"
_HAS_AGE = r"(?:is|are|r|has|have|aged?|ages|of|whos|who|shes|hes|theyre|she|he|they|will be|just|turned)"
_PRONOUN = (
    r"(?:(?:mine|ours|(?:my|our|her|his|their) (?:two|three|four|lot)) (?:is|are|r)|boys?|girls?|shes|hes|"
    r"theyre|(?:she|he|they|who|other|one) (?:is|are|r|has|turns|just turned)|whos)"
)

_NUMBER = re.compile(rf"(nearly |almost |turning |turns )?\b(\d+|{_SPELT})(?:\.5)?(?:st|nd|rd|th|s)?\b")
_GLUED = re.compile(rf"(?<!\S)(\d\d?|{_SPELT})(?=(?:yo|yos|y|yrs?|years?|(?:year|yr)s?olds?)(?!\S))")
_COUNT = rule(
    rf"(?:{_SPELT})(?= \d\d? {_YEARS_OLD}\b)",
    rf"\d\d?(?= (?:{_SPELT}) {_YEARS_OLD}\b)",
    rf"(?:{_SPELT})(?= (?:{_SPELT}) {_YEARS_OLD}\b)(?<!twenty)",
    rf"(?:\d\d?|{_SPELT})(?= (?:{_WHO}|boys|girls)\b)(?<!is \d)(?<!are \d)",
)
_SPAN_OF_YEARS = rule(
    rf"(?:last|past|(?:married|together|dating)(?: for)?|in|after|since|(?<!younger )than) {_AGE} years?(?! old)",
    rf"(?:no|not|nothing) (?:older|more) than {_AGE} years old",
)
_STATED_AGES = [
    rule(rf"(?:{_WHO}(?: , | )(?:{_HAS_AGE} ){{0,3}})?{_AGES} {_YEARS_OLD}(?: {_WHO}| boys?| girls?)?"),
    rule(rf"{_WHO}(?: ,)?(?: {_HAS_AGE}){{1,3}}(?: ,)? {_ONE_CLAUSE}{_NOT_AGE}"),
    rule(rf"(?:aged?|ages)(?: ,| of| are| is| range| group)? {_AGES}{_NOT_AGE}"),
]
_BARE_AGES = [
    rule(rf"(?:{_WHO}|{_PRONOUN})(?: ,){{0,2}} {_AGES}{_NOT_AGE}"),
    rule(rf"(?:suitable|appropriate|ok|okay|fine|safe|good|right) for (?:an? |under )?{_AGES}(?= ,|$| plus| and up)"),
    rule(rf"(?=turn|just turn){_AGES}{_NOT_AGE}"),
    rule(r"(?:for|with|and) [a-z]+ , (?P<ages>[3-9]|1[0-5])(?= ,|$)"),  # "for Tom (7)"
    rule(r"over (?P<ages>(?:[3-9]|1[0-6])s)"),
    rule(r"(?P<ages>\d\d?(?:st|nd|rd|th)) (?:birthday|bday)"),
]
_AT_SCHOOL = rule(
    r"(?P<grade>\d\d?(?=st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth)\w{0,2} grade(?:rs?)?",
    r"grade (?P<numbered>\d\d?)",
    r"(?:year|yr) (?P<year>\d|1[0-2])s?",
)
_GRADES = ORDINALS | {"sixth": 6, "seventh": 7, "eighth": 8}
_MONTHS = rule(rf"(?:\d+|{_SPELT}) ?(?:(?:months?|mths?) olds?|mo(?: olds?)?)")
_UNDER = rule(rf"(?:under|younger than) ([4-9]|1[0-6]|four|five|six|seven|eight|nine|ten|twelve)s?{_NOT_AGE}")
_OWN_AGE = rule(rf"(?:im|i am) {_AGES}(?: {_YEARS_OLD})?{_NOT_AGE}")
_OF_AGE = rule(r"(?:im|i am) (?:an adult|a grown ?up|over 18|not a (?:kid|child))")
_SEVERAL = re.compile(r"(?:[sz]|children|family|fam|brood|offspring)$")
_SEVERAL_AGES = rule(rf"olds|yos|(?:\d|1[0-7]|{_SPELT})(?:yo)?(?: \S+){{0,5}} (?:\d|1[0-7]|{_SPELT})(?:yo)?")
_ASLEEP = rule(r"(?:(s?hes|s?he is)|theyre|they are)(?=(?: finally| now| all| both)* (?:asleep|in bed))")
_LOOSE_AGES = rule(rf"(?P<lead>(?:at|by|till|until|before|after|top|me|us|number|for|or|in) )?{_AGES}(?= ,|$)")
_LITTLE_ONES, _CHILDREN, _ANYONE = rule(LITTLE_ONE), rule(CHILD, FAMILY), rule(_WHO, FAMILY)
_ANY_NUMBER = re.compile(rf"\d|grade|\b(?:{_SPELT})")
_LONG_AGO = rule(
    r"(?<!such )as an? (?:kid|child|teen|teenager)(?= ,|$| i | and | so )",
    rf"when (?:i|we) (?:was|were) (?:a )?(?:{_WHO}|{_AGE})(?: {_YEARS_OLD})?",
    r"inner child",
)

_MARK = r"kid:\S*"
_MARKS = rule(_MARK)
_ARE = (
    r"(?: (?:are|is|r|have|has|were|finally|all|both|now|just|gone|went|fell|safely|fast|sound|already|at last)){0,4}"
)
_AWAY = rule(
    r"(?P<present>(?:before|until|till|for|with|get|help|hope|if|wish) (?:the |my |our )?)?"
    rf"{_MARK}(?: and (?:the )?{_MARK})?"
    rf"{_ARE} (?:asleep|(?:tucked up )?in bed|(?<=gone )to bed|(?<=went )to (?:bed|sleep)|napping|tucked (?:in|up)|"
    r"(?:not|arent|isnt) (?:here|home|around|watching)|out of the (?:house|way)|out cold|"
    r"(?:away|out|gone|down|sleeping)(?= ,|$| we| i | for the| for a (?:nap|week)| tonight| so| this| all|"
    r" finally| now)|"
    r"(?:away|out) (?=at|with|on)\w+|"
    r"(?:at|staying at|staying with) (?:\w+ )?(?:school|camp|grand\w+|kid:|nans|nanas|grannys|dads|mums|moms|sitters?)|"
    r"with (?:the|their) (?:grand\w+|dad|mum|mom|sitter))"
    r"(?: for the night)?(?! (?:by|at \d+|in \d+|with me|with us|with a|sick|ill|poorly|soon|but|yet|watching|"
    r"(?:and )?(?:needs?|wants?))\b)",
    rf"(?:dropped|packed|sent|shipped|offloaded) (?:off (?:the |my |our )?{_MARK}|(?:the |my |"
    rf"our )?{_MARK} (?:off|away|to bed))",
    rf"(?:put|got) (?:the |my |our )?{_MARK} (?:to bed|down|to sleep)(?= ,|$| so| and| now| finally)",
)
_SOME_ARE_UP = rule(r"the others?|other (?:one|two)|awake|still up|wakes?")
_REFUSED = rule(
    r"(?P<present>(?:nothing|no \w+|anything) (?:thats |that is |that |which is )|nothing (?=not))?"
    r"(?:no|without|not (?:for|with|an?)|nothing for|no more|sick of|tired of|had enough(?: of)?|(?:break|away) from|"
    r"not|(?:doesnt|does not|dont|do not) (?:need|have)(?: it)? to be|neednt be|no need (?:to be|for))"
    r"(?: the| my| an?| any)? kid:(?: friendly| safe| stuff)?(?! (?:\w+ )?(?:under|over|left|should|can|will|"
    r"would|are)\b)",
    r"kid: free",
)
_ADULTS = rule(
    r"adults? only",
    r"(?:for|just(?: the)?|only|us) (?:the )?(?:adults|grown ?ups)",
    r"grown ?up|child ?free|kid ?free",
    r"(?:got|have|booked|found) (?:an?|the) (?:baby ?)?sitter",
)


@dataclass(frozen=True)
class Audience:
    age: int | None = None
    children: bool = False
    adults_only: bool = False
    one_child: bool = False  # no more than one is spoken of, whether watching or away
    away_age: int | None = None
    own_age: int | None = None


def _youngest(ages: str) -> int:
    """Someone who is "nearly 9" is 8."""
    found = _NUMBER.findall(ages.replace(" 1/2", ""))
    years = ((int(number) if number.isdigit() else NUMBERS[number]) - bool(nearly) for nearly, number in found)
    return min(years, default=0)  # "nearly 1/2"


def _mark_age(match: re.Match[str]) -> str:
    return f"kid:{_youngest(match['ages'])}"


def _mark_under(match: re.Match[str]) -> str:
    return f"kid:{min(_youngest(match[1]) - 1, LITTLE)}"


def _mark_class(match: re.Match[str]) -> str:
    word = match[match.lastindex or 0]
    return f"kid:{(4 if match['year'] else 5) + (_GRADES.get(word) or int(word))}"


def _mark_loose(match: re.Match[str]) -> str:
    """Once children have been mentioned, a number that ends a clause is an age, unless it is an hour or a count."""
    return match[0] if match["lead"] or match["ages"] == "one" else _mark_age(match)


def _mark_ages(reading: Reading, *, bare_ages: bool) -> list[int]:
    """Returns the ages that the writer gives as their own."""
    reading.text = _GLUED.sub(r"\1 ", reading.text)
    own = [_youngest(match["ages"]) for match in reading.take(_OWN_AGE)]
    text = _SPAN_OF_YEARS.sub(lambda span: span[0].replace(" ", "+"), reading.text)  # hidden until the end
    text = _MONTHS.sub(f"kid:{YOUNGEST}", _AT_SCHOOL.sub(_mark_class, _UNDER.sub(_mark_under, text)))
    text = " ".join(_COUNT.sub("", text).split())
    for pattern in _STATED_AGES + _BARE_AGES * bare_ages:
        text = pattern.sub(_mark_age, text)
    reading.text = text.replace("+", " ")
    return [age for age in own if age >= LITTLE]


def _mark_words(reading: Reading) -> None:
    if _ANYONE.search(reading.text):
        reading.text = _LITTLE_ONES.sub("kid:little", reading.text)
        for pattern, age in _STAGE_RULES:
            reading.text = pattern.sub(f"kid:{age}", reading.text)
        reading.text = _CHILDREN.sub("kid:", reading.text)


def _strike_out(reading: Reading, pattern: re.Pattern[str]) -> bool:
    before = reading.text
    reading.text = pattern.sub(lambda match: match[0] if match["present"] else BREAK, before)
    return reading.text != before


def _names_several(text: str) -> bool:
    return any(_SEVERAL.search(match[0]) for match in _ANYONE.finditer(text)) or bool(_SEVERAL_AGES.search(text))


def read_children(reading: Reading, *, bare_ages: bool = True) -> Audience:
    """`bare_ages` says whether "kids 10" gives an age. In a rating it gives a score."""
    reading.take(_LONG_AGO)
    own = [ADULT] * bool(reading.take(_OF_AGE))
    adults, marks = bool(reading.take(_ADULTS)), []
    said = reading.text = _ASLEEP.sub(lambda match: "child" if match[1] else "children", reading.text)
    own += _mark_ages(reading, bare_ages=bare_ages) if _ANY_NUMBER.search(reading.text) else []
    _mark_words(reading)
    named = [mark.removeprefix("kid:") for mark in _MARKS.findall(reading.text)]
    one_child = len(named) == 1 and not adults and not _names_several(said)
    if named:
        adults |= not _SOME_ARE_UP.search(reading.text) and _strike_out(reading, _AWAY)
        if _strike_out(reading, _REFUSED):
            adults, one_child = True, False
        if bare_ages and "kid:" in reading.text:
            reading.text = _LOOSE_AGES.sub(_mark_loose, reading.text)
        marks = [match[0].removeprefix("kid:") for match in reading.take(_MARKS)]
    audience, minor = Audience(one_child=one_child, own_age=min(own, default=None)), [age for age in own if age < ADULT]
    if ages := _ages(marks):
        return replace(audience, age=min(ages + minor + [LITTLE] * ("little" in marks)), children=True)
    if not all(map(str.isdigit, marks)):
        return replace(audience, children=True)
    adults_only, away_age = not minor and (adults or bool(marks)), min(_ages(named), default=None)
    return replace(audience, age=min(minor, default=None), adults_only=adults_only, away_age=away_age)


def _ages(marks: list[str]) -> list[int]:
    return [max(int(mark), YOUNGEST) for mark in marks if mark.isdigit() and int(mark) < ADULT]
