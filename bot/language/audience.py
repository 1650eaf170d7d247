"""Whether children are watching, and how old the youngest is. In doubt, they are.

Each mention becomes a mark, `kid:7` or `kid:`. Those said to be away are struck out, and any that is left counts.
"""

import re
from dataclasses import dataclass

from bot.language.english import NUMBERS, ORDINALS, word_set
from bot.language.tokens import BREAK, Reading, either, rule

ADULT, YOUNGEST, LITTLE = 18, 3, 6
_STAGES = {
    3: "baby|babies|bub|bubs|infants?|toddlers?|tots?|newborns?|nursery|daycare|threenagers?",
    4: "pre ?school(?:ers?)?|pre k|reception|playgroup",
    5: "kinderg[ae]r[td]e?n(?:e?rs?)?|(?:primary|elementary|grade|junior) school(?:ers?)?|cubs|brownies|scouts",
    10: "pre ?teens?|tween(?:ager)?s?",
    11: "(?:middle|secondary) school(?:ers?)?",
    13: r"teens|teenagers?|teenaged?(?! (?:drama|comedy|romance))|(?:(?<=my )|(?<=our ))teen|high schoolers?|"
    r"adolescents?|minors|underage|(?<=for a )teen|(?<=with a )teen|teen (?:friendly|appropriate)",
}
_RELATIVES = word_set(
    "kid kids kidz kiddo kiddos kiddie kiddies kiddy child childs children childrens son sons daughter daughters "
    "niece nieces nephew nephews"
)
CHILD_WORDS = _RELATIVES | word_set("""
    twins triplets youngest oldest eldest youngster youngsters littles littlest littlies bairn bairns weans sprog
    sprogs nipper nippers munchkin munchkins rugrats tykes ankle offspring pupils schoolkids schoolchildren grandkids
    grandchildren grandson granddaughter grandbabies stepson stepdaughter toddler toddlers preschooler teenager
    teenagers family babysitting playdate sleepover kinder enfants ninos hijos bambini
""")
_LITTLE = (
    r"(?:little|lil|wee|small|young|younger|tiny|baby|kid) (?:ones?|uns?|guys?|girls?|boys?|man|lad|lass|lady|dudes?|"
    r"brothers?|sisters?|bro|sis|siblings?|cousins?|people|humans?|monsters|viewers?|audience|ears|eyes|kids?|child(?:ren)?)"
    r"|littles|littlest|littlies|youngest"
)
_CHILD = either(
    _LITTLE,
    rf"(?:(?:grand|step|god|school|foster) ?)?{either(*sorted(_RELATIVES))}",
    r"twins|triplets|oldest|eldest|youngsters?|bairns?|weans?|sprogs?|nippers?|munchkins?|rugrats?|tykes?|ankle biters?",
    r"offspring|pupils|grandbab(?:y|ies)|grandies|kinder|enfants?|ninos?|hij[oa]s?|bambin[io]|mini me",
    r"(?:my|our|her|his|their) (?:\w+ )?(?:boys?|girls|lad|lass|class|students)|(?<!me and )(?:my|our) girl",
    r"(?:for|with) an? (?:boy|girl)",
)
_FAMILY = either(
    r"(?:whole|entire|all the|all|with|with the|with my|for the|for my|for our|as a|for|for a|and my|and the) "
    r"fam(?:ily|ilies)?(?! (?:drama|saga|ties))",
    r"fam(?:ily)?(?= (?:friendly|films?|movies?|night|viewing|flick|safe|comedy|adventure|fun|books?|one|animation|"
    r"musical|fantasy|time|stuff|appropriate|oriented|pick|option|christmas|action|watch|please|pls|of|sci|cartoon|"
    r"evening|afternoon|classic|entertainment|suitable)\b| ,|$)",
    r"all ages|age appropriate|sleepover|slumber party|play ?date|baby ?sit(?:ting|ter)?|nanny(?:ing)?|school night",
    r"half term|school holidays?|classroom|bedtime story",
)
_STAGE_RULES = [(rule(words), age) for age, words in _STAGES.items()]
_WHO = either(_CHILD, *_STAGES.values())

_SPELT = "|".join(NUMBERS)
_ABOUT = r"(?:(?:nearly|almost|just|only|about|around|turning|turns|turned|both|all|now|aged?|ages|like|barely) ){0,3}"
_AGE = rf"{_ABOUT}(?:\d\d?(?:\.\d|/(?!5|10)\d\d?)?|{_SPELT})(?: and a half| 1/2)?"
_AGES = rf"(?P<ages>{_AGE}(?:(?: (?:,|and|to|or|an?|my|n)){{0,3}} {_AGE}){{0,7}})"
_ONE_CLAUSE = rf"(?P<ages>{_AGE}(?: (?:, {_AGE} )?(?:and|to|or) {_AGE}){{0,3}})"
_NOT_AGE = r"(?! (?:min\w*|h|hrs?|hours?|stars?|pm|am|of|out|oclock|kids|people|films?|movies?|times|days?|that|with)\b)"
_YEARS_OLD = r"(?:(?:years?|yrs?|y) (?:olds?|o|of age)|(?:year|yr)s?olds?|yos?|y , o|yrs?|years?(?! ago| later| of)|y)"
_HAS_AGE = r"(?:is|are|r|has|have|aged?|ages|of|whos|who|shes|hes|theyre|she|he|they|will be|just|turned)"
_PRONOUN = r"(?:boys?|girls?|shes|hes|theyre|(?:she|he|they|who|other|one) (?:is|are|r|has|turns|just turned)|whos)"

_NUMBER = re.compile(rf"(nearly |almost |turning |turns )?\b(\d+|{_SPELT})(?:\.5)?(?:st|nd|rd|th|s)?\b")
_GLUED = re.compile(rf"(?<!\S)(\d\d?|{_SPELT})(?=(?:yo|yos|y|yrs?|years?|(?:year|yr)s?olds?)(?!\S))")
_COUNT = rule(
    rf"(?:{_SPELT})(?= \d\d? {_YEARS_OLD}\b)",
    rf"\d\d?(?= (?:{_SPELT}) {_YEARS_OLD}\b)",
    rf"(?:{_SPELT})(?= (?:{_SPELT}) {_YEARS_OLD}\b)(?<!twenty)",
    rf"(?:\d\d?|{_SPELT})(?= (?:{_WHO}|boys|girls)\b)(?<!is \d)(?<!are \d)",
)
_SPAN_OF_YEARS = rule(
    rf"(?:last|past|married|together|(?:in|for)(?= \S+ years(?: ,|$))|after|since|than) {_AGE} years?(?! old)",
    rf"(?:no|not|nothing) (?:older|more) than {_AGE} years old",
)
_STATED_AGES = [
    rule(rf"(?:{_WHO}(?: , | )(?:{_HAS_AGE} ){{0,3}})?{_AGES} {_YEARS_OLD}(?: {_WHO}| boys?| girls?)?"),
    rule(rf"{_WHO}(?: ,)?(?: {_HAS_AGE}){{1,3}}(?: ,)? {_ONE_CLAUSE}{_NOT_AGE}"),
    rule(rf"(?:aged?|ages)(?: ,| of| are| is| range| group)? {_AGES}{_NOT_AGE}"),
    rule(r"(?:under|over) (?P<teens>\d\d?s)(?<![2-9]0s)"),
]
_BARE_AGES = [
    rule(rf"(?:{_WHO}|{_PRONOUN})(?: ,){{0,2}} {_AGES}{_NOT_AGE}"),
    rule(rf"(?:suitable|appropriate|ok|okay|fine|safe|good|right) for (?:an? |under )?{_AGES}(?= ,|$| plus| and up)"),
    rule(r"(?P<ages>\d\d?(?:st|nd|rd|th)) (?:birthday|bday)"),
]
_AT_SCHOOL = rule(
    r"(?P<grade>\d\d?(?=st|nd|rd|th)|first|second|third|fourth|fifth|sixth|seventh|eighth)\w{0,2} grade(?:rs?)?",
    r"grade (?P<numbered>\d\d?)",
    r"(?:year|yr) (?P<year>\d|1[0-2])s?",
)
_GRADES = ORDINALS | {"sixth": 6, "seventh": 7, "eighth": 8}
_MONTHS = rule(rf"(?:\d+|{_SPELT}) ?(?:months?|mo|mths?) olds?")
_OWN_AGE = rule(rf"(?:im|i am) {_AGES}(?: {_YEARS_OLD})?{_NOT_AGE}")
_LOOSE_AGES = rule(rf"(?P<lead>(?:at|by|till|until|before|after|top|me|us|number|for|or|in) )?{_AGES}(?= ,|$)")
_LITTLE_ONES, _CHILDREN = rule(_LITTLE), rule(_CHILD, _FAMILY)
_LONG_AGO = rule(rf"(?:as|when (?:i|we) (?:was|were)) (?:a )?(?:{_WHO}|{_AGE})(?: {_YEARS_OLD})?", r"inner child")

_MARK = r"kid:\S*"
_MARKS = rule(_MARK)
_ARE = r"(?: (?:are|is|r|have|has|were|finally|all|both|now|just|gone|went|fell|safely|fast|sound|already|at last)){0,4}"
_AWAY = rule(
    rf"(?P<present>(?:before|until|till|for|with|get|help|hope|if) (?:the |my |our )?)?{_MARK}(?: and (?:the )?{_MARK})?"
    rf"{_ARE} (?:asleep|(?:tucked up )?in bed|(?<=gone )to bed|(?<=went )to (?:bed|sleep)|napping|tucked (?:in|up)|"
    r"(?:not|arent|isnt) (?:here|home|around|watching)|out of the (?:house|way)|out cold|"
    r"(?:away|out|gone|down|sleeping)(?= ,|$| for| at| tonight| so| this| all| finally| now)|"
    r"(?:at|staying at|staying with) (?:\w+ )?(?:school|camp|grand\w+|kid:|nans|nanas|grannys|dads|mums|moms|sitters?)|"
    r"with (?:the|their) (?:grand\w+|dad|mum|mom|sitter))"
    r"(?: for the night)?(?! (?:by|at \d+|in \d+|with me|with us|with a|sick|ill|poorly|soon|but|yet)\b)",
    rf"(?:put|got) (?:the |my |our )?{_MARK} (?:to bed|down|to sleep)(?= ,|$| so| and| now| finally)",
)
_REFUSED = rule(
    r"(?P<present>(?:nothing|no \w+|anything) (?:thats |that is |that |which is )|nothing (?=not))?"
    r"(?:no|without|not (?:for|with|an?)|nothing for|no more|sick of|tired of|had enough(?: of)?|(?:break|away) from|"
    r"not|(?:doesnt|does not|dont|do not) (?:need|have)(?: it)? to be|neednt be|no need (?:to be|for))"
    r"(?: the| my| an?| any)? kid:(?: friendly| safe| stuff)?(?! (?:under|over|left|should|can|will|would)\b)",
    r"kid: free",
)
_ADULTS = rule(
    r"adults? only",
    r"(?:for|just(?: the)?|only|us) (?:the )?(?:adults|grown ?ups)",
    r"grown ?up|child ?free|kid ?free",
    r"(?:got|have|booked|found) (?:an?|the) (?:baby ?)?sitter",
)
# Most messages mention nobody young, and are spared all the rules above.
_HINT = re.compile(
    r"\d|kid|child|son|daught|niece|nephew|twin|tripl|young|oldest|eldest|lit|lil|wee|small|tiny|bab|bub|infant|to[dt]|"
    r"born|nurs|nann|dayc|ager|school|pre k|recep|play|kinder|cubs|brownies|scouts|teen|adol|minor|age|bairn|wean|"
    r"sprog|nipper|munch|rugrat|tyke|ankle|offsp|pupil|grand|enfant|nino|hij|bambin|mini|boy|girl|la[ds]|class|"
    rf"student|fam|sleepo|slumber|term|bedtime|grade|adult|grown|sitter|{_SPELT}"
)


@dataclass(frozen=True)
class Audience:
    age: int | None = None
    children: bool = False
    adults_only: bool = False


def _youngest(ages: str) -> int:
    """Someone who is "nearly 9" is 8."""
    found = _NUMBER.findall(ages.replace("1/2", ""))
    return min((int(number) if number.isdigit() else NUMBERS[number]) - bool(nearly) for nearly, number in found)


def _mark_age(match: re.Match[str]) -> str:
    under = match.groupdict().get("teens")
    return f"kid:{_youngest(under) - match[0].startswith('under') if under else _youngest(match['ages'])}"


def _mark_class(match: re.Match[str]) -> str:
    word = match[match.lastindex or 0]
    return f"kid:{(4 if match['year'] else 5) + (_GRADES.get(word) or int(word))}"


def _mark(text: str, *, bare_ages: bool) -> str:
    text = _MONTHS.sub(f"kid:{YOUNGEST}", _AT_SCHOOL.sub(_mark_class, text))
    text = " ".join(_COUNT.sub("", text).split())
    for pattern in _STATED_AGES + _BARE_AGES * bare_ages:
        text = pattern.sub(_mark_age, text)
    text = _LITTLE_ONES.sub("kid:little", text)
    for pattern, age in _STAGE_RULES:
        text = pattern.sub(f"kid:{age}", text)
    return _CHILDREN.sub("kid:", text)


def _strike_out(reading: Reading, pattern: re.Pattern[str]) -> bool:
    before = reading.text
    reading.text = pattern.sub(lambda match: match[0] if match["present"] else BREAK, before)
    return reading.text != before


def read_children(reading: Reading, *, bare_ages: bool = True) -> Audience:
    """`bare_ages` says whether "kids 10" gives an age. In a rating it gives a score."""
    if not _HINT.search(reading.text):
        return Audience()
    reading.text = _GLUED.sub(r"\1 ", reading.text)
    reading.take(_LONG_AGO)
    spans = [match[0] for match in reading.take(_SPAN_OF_YEARS)]
    own = [_youngest(match["ages"]) for match in reading.take(_OWN_AGE)]
    adults = bool(reading.take(_ADULTS))
    reading.text = _mark(reading.text, bare_ages=bare_ages)
    marks = []
    if "kid:" in reading.text:
        adults |= _strike_out(reading, _AWAY) | _strike_out(reading, _REFUSED)
        if bare_ages and "kid:" in reading.text:
            reading.text = _LOOSE_AGES.sub(_mark_loose, reading.text)
        marks = [match[0].removeprefix("kid:") for match in reading.take(_MARKS)]
    reading.text = f" {BREAK} ".join([reading.text, *spans])
    ages = [max(int(mark), YOUNGEST) for mark in marks if mark.isdigit() and int(mark) < ADULT]
    own = [age for age in own if LITTLE <= age < ADULT]
    if ages:
        return Audience(min(ages + own + [LITTLE] * ("little" in marks)), children=True)
    children = not all(map(str.isdigit, marks))
    return Audience(None if children else min(own, default=None), children, not children and (adults or bool(marks)))


def _mark_loose(match: re.Match[str]) -> str:
    """Once children have been mentioned, a number that ends a clause is an age, unless it is an hour or a count."""
    return match[0] if match["lead"] or match["ages"] == "one" else _mark_age(match)
