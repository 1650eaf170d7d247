"""Reads a request back to whoever made it."""

from collections.abc import Iterator, Sequence

from bot.conversation.replies import Button, Keyboard, in_rows
from bot.conversation.turn import Turn
from bot.language.request import Request
from bot.services.constraints import AGE_LIMIT, LIMITS, Limit
from bot.services.suggestions import Choice
from bot.text import shortened
from bot.wording import listed

AGES = 3, 4, 5, 6, 7, 8, 9, 11, 13, 15


def _parts(turn: Turn, request: Request) -> Iterator[str]:
    def say(key: str, **values: object) -> str:
        return turn.say(f"requests.{key}", **values)

    name, related = turn.words.vocabulary.name, turn.words.lexicon.related
    if request.age is not None:
        yield say("age_assumed" if request.age_assumed else "age", age=request.age)
    elif request.context:
        yield say("context", context=request.context)
    yield from (listed(map(name, genres), "or") for genres in request.genres)
    yield from map(name, request.wanted)
    implied: set[int] = set()  # by something that has been named already
    for key, features in ("played_down", request.played_down), ("avoided", request.avoided):
        named = []
        for feature in features:
            named += [name(feature)] * (feature not in implied)
            implied |= {feature, *related.get(feature, ())}
        if named:
            yield say(key, names=listed(named, "or"))
    if request.like:
        yield say("like", titles=listed(map(turn.title, request.like)))
    if request.first_year and request.first_year == request.last_year:
        yield say("year", year=request.first_year)
    elif request.first_year and request.last_year:
        yield say("years", first=request.first_year, last=request.last_year)
    elif request.first_year or request.last_year:
        yield say("first_year" if request.first_year else "last_year", year=request.first_year or request.last_year)
    for key, minutes in ("shortest", request.shortest), ("longest", request.longest):
        if minutes is not None:
            yield say(key, minutes=minutes)
    yield from (say("people", names=listed(names, "or")) for names in request.people)
    if request.without_people:
        yield say("without_people", names=listed(request.without_people, "or"))
    yield from (say("threshold", name=name(criterion), score=score) for criterion, score in request.thresholds.items())
    yield from (
        say("matters" if sign > 0 else "no_matter", name=name(criterion)) for criterion, sign in request.stress.items()
    )
    yield from (say(key) for key in ("obscure" * request.obscure, request.source) if key)


def summary(turn: Turn, request: Request) -> str:
    return shortened(", ".join(_parts(turn, request)), 600)


def caveats(turn: Turn, request: Request, choice: Choice, unknown: Sequence[str]) -> list[str]:
    lines = [turn.say("requests.not_understood", words=shortened(" ".join(unknown), 100))] if unknown else []
    asked = {*request.wanted, *(genre for genres in request.genres for genre in genres)}
    lines += [
        turn.say("requests.taken_as", word=word, name=turn.words.vocabulary.name(feature))
        for word, feature in request.taken_as.items()
        if feature in asked
    ]
    return lines + [turn.say("requests.without_moods")] * choice.without_moods


def way_out(
    turn: Turn, request: Request, limits: Sequence[Limit], action: str, listing: int
) -> tuple[str, list[Button]]:
    """Where nothing fits: which constraint to drop, and a button for each. A child's age is the last resort."""
    limits = [limit for limit in limits if limit != AGE_LIMIT] or limits
    named = {
        LIMITS.index(limit): summary(turn, Request.model_validate(request.model_dump(include=set(limit))))
        for limit in limits
    }
    buttons = [
        turn.button(turn.say("buttons.drop", limit=name), action, listing, place, anybody=bool(turn.group))
        for place, name in named.items()
    ]
    if not named:
        return turn.say("requests.nothing_fits"), []
    return turn.say("requests.drop_one", limits=listed((f"“{name}”" for name in named.values()), "or")), buttons


def age_keys(turn: Turn, action: str, listing: int) -> Keyboard:
    keys = [
        turn.button(turn.say("buttons.age", age=age), action, listing, age, anybody=bool(turn.group)) for age in AGES
    ]
    return in_rows(keys, 5)
