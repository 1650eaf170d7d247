import pytest

from bot.language.intents import read_intent
from bot.language.requests import Asked

FRAMES = "something for {}", "like Pulp Fiction but for {}, under 2 hours", "no horror, watching with {} tonight"
AGED = {
    "my 5yo": 5, "my 5 y/o": 5, "my 5 y.o.": 5, "our five-year-old": 5, "my 8 years old boy": 8, "8 years": 8,
    "a child of 7": 7, "a 9 and an 11 year old": 9, "kids 4,7": 4, "kids 5&8": 5, "kids (12 and 5)": 5,
    "ages 12, 9, 4": 4, "a 3 1/2 year old": 3, "my 18 month old": 3, "a nearly 9 year old": 8, "five 11 year olds": 11,
    "my 15 year old and his little sister": 6, "a toddler and a 9 year old": 3, "my tween": 10, "the teens": 13,
    "a first grader": 6, "my year 2 class": 6, "the under 10s": 6, "Tom (7) and Anna (9)": 7, "a girl of 6": 6,
    "my daughter (she's 9)": 9, "my oldest (12) and youngest (3)": 3, "my 70 year old dad and a 4yo": 4,
}  # fmt: skip
UNAGED = [
    "the grandkids", "my step-daughter", "the kdis", "my daugther", "the whole famliy", "my little girl", "my boys",
    "the wee man", "my little monkeys", "a playdate", "👶", "my 70 year old dad and the kids",
]  # fmt: skip


def asked(text, lexicon):
    intent = read_intent(text, lexicon, 2027)
    assert isinstance(intent, Asked), text
    return intent


@pytest.mark.parametrize(("who", "age"), [*AGED.items(), *dict.fromkeys(UNAGED).items()])
def test_the_youngest_decides_in_any_sentence_and_letter_case(lexicon, who, age):
    for text in (frame.format(who) for frame in FRAMES):
        for typed in text, text.upper(), text.title():
            request = asked(typed, lexicon).request
            assert (request.children, request.age) == (True, age), typed


@pytest.mark.parametrize(
    "text",
    [
        "the kids are down for a movie",
        "the kids are sleeping over",
        "kids are in bed with me",
        "the kids are almost asleep",
        "something quick before the kids go to bed",
        "baby's asleep, now one for the older kids",
        "one kid is asleep, the other is up",
        "nothing that isn't kid friendly",
        "not just for kids",
        "for kids and grown ups",
        "I'm the babysitter",
        "sick of kids movies but my 6 year old is here",
    ],
)
def test_children_who_only_sound_absent_still_count(lexicon, text):
    assert asked(text, lexicon).request.children


@pytest.mark.parametrize(
    "text",
    [
        "the kids are finally asleep",
        "my 6 year old is asleep, horror please",
        "no kids tonight",
        "kids at grandma's, a thriller",
        "dropped the kids off, a thriller",
        "doesn't need to be family friendly",
        "my son is 25, we like sci-fi",
    ],
)
def test_children_who_are_away_lift_the_limit(lexicon, text):
    intent = asked(text, lexicon)
    assert (intent.audience.adults_only, intent.request.children, intent.request.age) == (True, False, None)


@pytest.mark.parametrize(
    "text",
    [
        "a rewatch",
        "like Children of Men",
        "a teen comedy",
        "married 10 years, a romance",
        "a comedy from the last 5 years",
    ],
)
def test_other_words_set_no_age(lexicon, text):
    request = asked(text, lexicon).request
    assert (request.children, request.age) == (False, None)
