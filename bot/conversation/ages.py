"""Whose age limits a list, and when a limit passes from one list to the next."""

from collections.abc import Sequence
from datetime import timedelta

from bot.conversation.turn import Turn
from bot.language.audience import ADULT, Audience
from bot.language.follow_ups import read_follow_up
from bot.language.request import Request
from bot.language.requests import Asked
from bot.language.tokens import rule
from bot.services.constraints import AGE_LIMIT, USUAL_CHILD_AGE, is_on_offer
from bot.services.person import Person
from bot.text import words

SAME_BREATH = timedelta(minutes=30)
_OF_THE_CHILDREN = rule("s?he|s?hes|her|him|they|theyre|them")
_ABSENT = rule("asleep|sleeping|in bed|is (?:away|out)|at work")
_OF_SEVERAL = rule("we|us|our|me and|and me|and i")


def note_own_age(turn: Turn, audience: Audience) -> None:
    if audience.own_age:
        turn.dialog.own_age = audience.own_age if audience.own_age < ADULT else None


def within_own_age(turn: Turn, request: Request) -> Request:
    own = turn.dialog.own_age
    return request.model_copy(update={"age": min(own, request.age or own)}) if own else request


def with_age(turn: Turn, request: Request) -> Request:
    """Children of no stated age are as old as they were last time. A typed age is remembered only if it is safer."""
    usual = turn.member.child_age or USUAL_CHILD_AGE
    if request.children and request.age is None:
        request = request.model_copy(update={"age": usual, "age_assumed": True})
    elif request.children and request.age and request.age < usual and not request.age_assumed:
        turn.member.child_age = request.age
    return within_own_age(turn, request)


def after_leaving(before: Request, audience: Audience) -> Request:
    """What is left of a request once children are said to be away. One child is all of them only if there was one."""
    if not audience.adults_only:
        return before
    was_the_only_one = before.one_child and audience.away_age in (None, before.age)
    if before.children and audience.one_child and not was_the_only_one:
        return before.model_copy(update={"some_away": True, "age_assumed": True})
    return before.without(AGE_LIMIT)


def _is_for_oneself(said: str, verb: str) -> bool:
    alone = rule(rf"i (?:want to |wanna |can |could |should )?{verb}|for me|myself|my turn")
    return bool(alone.search(said)) and not _OF_SEVERAL.search(said)


def carried(
    turn: Turn, before: Request, request: Request, asked: Asked, text: str, people: Sequence[Person]
) -> Request:
    """A new request, under the children's limit of the list just before it unless it is plainly not for them."""
    before, said = after_leaving(before, asked.audience), " ".join(words(text))
    if before.children and not request.children and _ABSENT.search(said):
        request = request.without(("context",))  # "Dad is asleep" names no company.
    limited = Request.model_validate(before.model_dump(include=set(AGE_LIMIT))).refined(request)
    if not before.children or request.context not in ("", before.context):
        return request
    if request.children:
        return limited if request.age is None and (before.age or ADULT) < USUAL_CHILD_AGE else request
    if request.like or read_follow_up(text) or _OF_THE_CHILDREN.search(said):
        return limited
    aged = limited.model_copy(update={"age": limited.age or USUAL_CHILD_AGE})
    only_for_adults = not is_on_offer(turn.knowledge, aged, people) and is_on_offer(turn.knowledge, request, people)
    return request if only_for_adults or _is_for_oneself(said, turn.domain.verb) else limited
