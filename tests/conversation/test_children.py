"""When a children's limit passes to the next list, in private and in a group."""

import pytest

NOT_FOR_KIDS = "not for the kids"


def oldest(bot, answer):
    assert answer.titles, answer
    return max(bot.app.library.current.shelf.catalog.ages[bot.item(title)] for title in answer.titles)


@pytest.fixture(params=["private", "group"])
def ask(request, open_bot, ann):
    """In the group, two people take turns."""
    if request.param == "private":
        return ann.say
    chat = open_bot.group(ann)
    people = [person.within(chat) for person in (ann, open_bot.person("Bob"))]

    def in_turn(text):
        people.reverse()
        return people[0].say(f"/movienight {text}")

    return in_turn


def test_the_limit_holds_for_half_an_hour(open_bot, ask):
    ask("movie for my 5 year old")
    texts = "what else can she watch?", "can you suggest a cartoon", "we want a comedy", "something funnier"
    for text in (
        *texts,
        "what should she watch",
        "like Pulp Fiction",
        "dad is asleep, a comedy",
        "a comedy for the kids",
    ):
        assert oldest(open_bot, ask(text)) <= 5, text
    open_bot.clock.advance(minutes=31)
    later = ask("we want a comedy")
    assert oldest(open_bot, later) > 5
    assert NOT_FOR_KIDS not in later.text


@pytest.mark.parametrize(
    "text",
    ["a thriller with my wife", "the kids are asleep", "my daughter is asleep", "what should I watch", "a slasher"],
)
def test_a_list_without_the_limit_says_so(open_bot, ask, text):
    ask("movie for my 5 year old")
    answer = ask(text)
    assert oldest(open_bot, answer) > 5
    assert NOT_FOR_KIDS in answer.text


@pytest.mark.parametrize("children", ["my 2 year old and my 7 year old", "kids 2 and 7", "my 7 year old"])
def test_one_child_asleep_is_not_all_of_them(open_bot, ask, children):
    ask(f"film for {children}")
    answer = ask("the baby is asleep")
    assert oldest(open_bot, answer) <= 7
    assert "7 yrs" in answer.labels


def test_the_age_of_whoever_is_still_up_is_not_remembered(open_bot, ann):
    ann.say("film for my 2 year old and my 7 year old")
    ann.say("the baby is asleep")
    assert 3 < oldest(open_bot, ann.tap("7 yrs")) <= 7
    open_bot.clock.advance(days=1)
    assert "aged 3" in ann.say("something for the kids").text


@pytest.mark.parametrize("lift", [lambda ann: ann.tap("I'm 18 or over"), lambda ann: ann.say("I'm 31")])
def test_an_own_age_is_kept_until_it_is_lifted(open_bot, ann, lift):
    ann.say("I'm 13")
    open_bot.clock.advance(days=2)
    for text in "recommend a horror movie", "no kids tonight, a thriller":
        assert oldest(open_bot, ann.say(text)) <= 13
    lift(ann)
    assert oldest(open_bot, ann.say("recommend a horror movie")) > 13


def test_the_age_is_the_last_thing_to_drop(ask):
    assert ask("horror for my 9 year old").labels == ["Drop “horror”"]


def test_juniors_are_children(open_bot, ann):
    assert oldest(open_bot, ann.say("a movie for juniors")) <= 6
