"""The genres, features, people and company that a request names, each wanted or refused."""

import re
from collections.abc import Iterator
from enum import Enum, auto

from bot.language.english import CONTRASTS, NEGATIONS, SOFTENERS, word_set
from bot.language.everyday import ADVERBS
from bot.language.lexicon import Lexicon
from bot.language.request import Request
from bot.language.tokens import BREAK, Reading, rule

NEGATION_REACH = 6  # words
# "I can't think of a comedy" refuses nothing.
_ENDS_NEGATION = CONTRASTS | word_set("think know remember find decide believe had because cos since tonight today")
_SAYS_NOTHING = CONTRASTS | SOFTENERS | ADVERBS | {BREAK, "brothers"}
_NOT_NEGATIONS = rule(
    r"why (?:not|dont|do not)|(?:isnt|arent) there|dont (?:you|u) (?:have|know)|(?:cant|shouldnt|couldnt) (?:we|you)",
    r"(?:dont|do not|wouldnt|doesnt|wont) mind",
    r"(?:dont|do not) (?:know|care)(?: what| which)?",
    r"not (?:sure|fussy|picky|bothered)(?: what)?",
    r"no idea",
    r"cant (?:decide|sleep|choose|wait|get enough of|go wrong with|beat)",
    r"(?:havent|never|not) (?:seen|watched|read|tried)",
    r"nothing (?:beats|better than|like an?)",
    r"(?:wouldnt|never|wont|cant) (?:say no to|turn down|object to|refuse)|not only|who (?:doesnt|"
    r"does not) (?:love|like)",
    r"(?:old|good|long) enough",
    r"dont have (?:much time|long)",
    r"(?:dont|do not|not|never) (?:usually|normally|often|scare)(?: easy| easily)?",
    r"(?:cant|never) get (?:enough|tired|sick|bored) of",
    r"(?:doesnt|dont|does not) (?:matter|have to be|need to be)",
    r"no (?:matter|preference|limits?|rush|worries|problem(?: with)?|objections? to)",
    r"(?:not|never) (?:afraid|scared) of|not against|if not|nothing (?:but|except)",
)
_NEGATIONS = rule(
    r"(?:anything|everything|whatever|all|any genre)(?: \w+)? but",
    r"instead of|rather than|other than|apart from|aside from",
    r"(?:sick|tired|bored)(?: to death| and tired| stiff)? (?:of|with)",
    r"fed up (?:with|of)",
    r"done with",
    r"(?:im|were|so) over",
    r"steer clear of",
    r"(?:stay|keep) away from",
    r"break from",
    r"leave out|hold the|free (?:of|from)|out of the question|go easy on|cut out|spare (?:me|us)|as opposed to",
    r"(?:seen|watched|had) (?:too many|too much|enough|my fill)(?: of)?",
    r"(?:burnt|burned) out on|gone off|(?:scared|afraid|terrified|frightened) (?:of|by)|^less",
    r"cant (?:stand|do|handle|deal with|face|bear|stomach|take)",
    r"too (?:many|much)(?= \w+ (?:lately|recently))",
    r"(?:dont|doesnt|do not|does not|didnt|wont|cant|not|never)(?: really)? (?:want|wants|like|need|love|"
    r"give me|just)",
)
_REFUSED_AFTER = rule(
    r"(?<!not )(\w+(?: fi)?)(?: \w+s)?? (?:, )?(?:no thanks|no thank you|no way(?= ,|$)|excluded|(?:is|"
    r"are) (?:out|banned|a no|off limits|off the table|not (?:my|our|her|his) thing|"
    r"not for (?:me|us))|(?:isnt|arent|not)(?: really| exactly)? (?:(?:my|our|her|his) (?:thing|cup|jam|bag|"
    r"vibe)\w*|for (?:me|us))|"
    r"(?:bores?|scares?|annoys?|terrif(?:y|ies)) (?:me|us|her|him)|gives? (?:me|us|her|him) nightmares|"
    r"(?:is|are)(?: just| a bit| way)? (?:too \w+|boring|awful|rubbish|the worst|not (?:allowed|an option|"
    r"happening|it))|"
    r"\w+ (?:me|us|her|him) (?:out|off|to sleep|to tears)|(?:no|nope|nah)(?= ,|$)|sucks?|free)",
)
_EASILY_SCARED = rule(
    r"(?:gets? |easily |is |are ){1,3}(?:scared|frightened|spooked)(?! of)",
    r"(?:scares|frightens) easily",
    r"(?:gets?|has|have|having) nightmares",
    r"scaredy cat",
)
_LOW_SPIRITS = rule(
    r"(?:im|i am|i feel|we are|we feel|feeling)(?: (?:feeling|so|very|really|pretty|kinda|quite|a bit|a little))*"
    r" (?:sad|blue|low|depressed|miserable|lonely|unhappy|upset|glum)"
)
_DOES_NOT_MATTER = (
    r"(?:dont care|do not care|not bothered|not fussed|never mind|forget|who cares|regardless)(?: much)?"
    r"(?: about| of| for)?(?: the)?"
)
_STRESS = rule(
    rf"{_DOES_NOT_MATTER} (?P<unimportant>\w+)",
    r"(?P<irrelevant>\w+) (?:doesnt|dont|does not|do not) matter",
    r"(?P<criterion>\w+)(?: (?:,|of|must be|has to be|should be|at least|above|over|minimum|min|an?)){0,4}"
    r" (?P<least>\d\d?(?:\.\d)?)(?:/10)?(?: or (?:more|better|higher|above)| plus)?"
    r"(?! (?:years?|yo|yrs?|hours?|hrs?)\b)",
)


class Stance(Enum):
    FOR = auto()
    AGAINST = auto()
    LESS = auto()


def read_criteria(reading: Reading, request: Request, lexicon: Lexicon) -> None:
    def note(match: re.Match[str]) -> str:
        criterion = lexicon.features.get(match["unimportant"] or match["irrelevant"] or match["criterion"])
        if criterion is None or criterion not in lexicon.criteria or float(match["least"] or 0) > 10:
            return match[0]
        if match["least"]:
            request.thresholds[criterion] = float(match["least"])
        else:
            request.stress[criterion] = -1
        return BREAK

    reading.text = _STRESS.sub(note, reading.text)


def _stances(tokens: list[str], lexicon: Lexicon) -> Iterator[tuple[int, int, Stance]]:
    """Each token's place and the stance taken there, or a whole known phrase's. A negation reaches along a list."""
    stance, reach, place = Stance.FOR, 0, 0
    while place < len(tokens):
        token, length = tokens[place], lexicon.wishes.at(tokens, place)[0]
        if length:
            yield place, length, stance
            stance, reach = Stance.FOR if place and tokens[place - 1] == "non" else stance, 2
        elif token in NEGATIONS:
            stance, reach = Stance.AGAINST, NEGATION_REACH
        elif token in SOFTENERS and (token != "too" or stance is Stance.AGAINST):
            stance, reach = Stance.LESS, 3
        elif token == BREAK and reach == 2 and _list_goes_on(tokens[place + 1 : place + 20], 0, lexicon):
            pass
        elif (
            token == BREAK
            or token in _ENDS_NEGATION
            or reach <= 0
            or (reach == 2 and token in {"something", "i", "we", "with", "more"})
        ):
            stance = Stance.FOR
            yield place, 0, stance
        else:
            yield place, 0, stance
            reach -= token not in {"or", "and", "a", "an", "any", "the"}
        place += length or 1


def _list_goes_on(tokens: list[str], place: int, lexicon: Lexicon) -> bool:
    """As after the comma in "no horror, war or westerns", but not in "no horror, comedy please"."""
    length = lexicon.wishes.at(tokens, place)[0]
    following = tokens[place + length : place + length + 1]
    if length and following == [BREAK]:
        return _list_goes_on(tokens, place + length + 1, lexicon)
    return (
        bool(length)
        and following in (["or"], ["nor"])
        and not {"please", "maybe", "instead", "fine", "ok"} & set(tokens[place:])
    )


def _genre_set_apart(tokens: list[str], lexicon: Lexicon) -> list[str]:
    """The one genre in "no gore horror" or "not violent thriller" is wanted, unlike that in "no gory horror"."""
    meanings = [lexicon.wishes.at(tokens, place)[1] for place in range(len(tokens))]
    genres = [place for place, found in enumerate(meanings) if found and all(map(lexicon.genres.__contains__, found))]
    if len(genres) != 1 or (place := genres[0]) < 2 or tokens[place].endswith("s"):
        return tokens
    negation, word = tokens[place - 2 : place]
    describes = negation == "not" or (negation == "no" and not word.endswith(("y", "ent", "ing", "sad")))
    warned = not set(meanings[place - 1]).isdisjoint(lexicon.warnings)
    return [*tokens[:place], BREAK, *tokens[place:]] if describes and warned else tokens


def _person_at(tokens: list[str], place: int, lexicon: Lexicon) -> tuple[int, list[str]]:
    """By a part of a name. A maker's surname needs no fame after "by", or as in "a Fellini"."""
    word, before = tokens[place], tokens[place - 1] if place else ""
    length, names = lexicon.people.loosely(tokens, place)
    stray = before in {"a", "an"} and not (names or lexicon.is_everyday(word) or lexicon.titles.times_used(word))
    makers = lexicon.people.makers(word) if stray or (before == "by" and length < 2) else []
    return (1, makers) if makers else (length, names)


def _note_features(
    request: Request, features: list[int], stance: Stance, lexicon: Lexicon, *, alternative: bool
) -> None:
    genres = [feature for feature in features if feature in lexicon.genres]
    others = [feature for feature in features if feature not in lexicon.genres]
    if others and others[0] in lexicon.criteria:
        request.stress.setdefault(others[0], 1 if stance is Stance.FOR else -1)
    elif stance is Stance.FOR:
        request.wanted += others
        if others and request.children:  # Scary for a child is no request for horror.
            genres = [genre for genre in genres if genre not in lexicon.for_older]
        if alternative and request.genres and not (others and not genres):
            request.genres[-1] += genres
        else:
            request.genres += [[genre] for genre in genres if [genre] not in request.genres]
    else:
        # "No rom-coms" refuses the narrow thing, and not every comedy.
        named = others or genres
        related = [other for feature in named for other in lexicon.related.get(feature, [])]
        if stance is Stance.AGAINST:
            request.avoided += named + related
        else:
            request.played_down += named + related
            request.avoided += [feature for feature in named + related if feature in lexicon.genres]


def read_wishes(reading: Reading, request: Request, lexicon: Lexicon) -> list[str]:
    """Returns the words that meant nothing."""
    for pattern, refusal in lexicon.refusals:
        reading.take(pattern, f"{BREAK} {refusal} {BREAK}")
    reading.take(_NOT_NEGATIONS)
    reading.take(_NEGATIONS, "no")
    reading.take(_EASILY_SCARED, ", not scary ,")
    reading.take(_LOW_SPIRITS, ", feeling down ,")
    reading.text = _REFUSED_AFTER.sub(r", no \1 ,", reading.text)
    tokens, unknown, explained, last_wish = _genre_set_apart(reading.text.split(), lexicon), [], 0, -9
    for place, length, stance in _stances(tokens, lexicon):
        if place < explained:
            continue
        name_length, names = lexicon.people.in_full(tokens, place)
        context_length, contexts = lexicon.contexts.at(tokens, place)
        if not (length or names or contexts or tokens[place] in lexicon.fillers or tokens[place] == BREAK):
            name_length, names = _person_at(tokens, place, lexicon)
        if name_length > length:
            request.people.append(names) if stance is Stance.FOR else request.without_people.extend(names)
        elif context_length and context_length >= length:
            request.context = request.context or contexts[0]
        elif length:
            alternative = (
                bool({"or", BREAK} & set(tokens[max(last_wish, place - 5) : place]))
                and "or" in tokens[last_wish : place + 8]
                and place - last_wish < 5
            )
            _note_features(request, lexicon.wishes.at(tokens, place)[1], stance, lexicon, alternative=alternative)
            last_wish = place
        elif tokens[place] not in lexicon.fillers and tokens[place] not in _SAYS_NOTHING:
            unknown.append(tokens[place])
        explained = place + max(length, name_length, context_length)
    # What is asked for by name outweighs what a refusal merely implied, as in "horror without jump scares".
    asked = {*request.wanted, *(genre for group in request.genres for genre in group)}
    request.avoided = [feature for feature in dict.fromkeys(request.avoided) if feature not in asked]
    request.wanted = list(dict.fromkeys(request.wanted))
    return unknown
