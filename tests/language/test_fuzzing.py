"""Any text gets a reading that makes sense. TEXTS glues together the words that the rules look for."""

import contextlib

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.language.features import match_feature, read_features
from bot.language.follow_ups import read_follow_up
from bot.language.intents import ratings_in, read_intent
from bot.language.requests import read_request
from bot.language.schedules import find_zone, read_schedule
from bot.language.scores import read_score
from bot.language.verdicts import Verdict, read_company, read_verdict

PIECES = [
    "0",
    "1",
    "2",
    "5",
    "7",
    "10",
    "12",
    "18",
    "45",
    "90",
    "120",
    "1917",
    "1990",
    "2012",
    "99999",
    "-3",
    "8.5",
    "4,7",
    "1/2",
    "9/10",
    "7/0",
    "½",
    "★",
    "⭐⭐",
    "*",
    "%",
    "+",
    "<",
    ",",
    ".",
    "(",
    ")",
    "-",
    ":",
    "'s",
    "²",
    "٣",
    "👶",
    "one",
    "two",
    "twenty",
    "ninety",
    "half",
    "a",
    "an",
    "the",
    "and",
    "or",
    "to",
    "of",
    "out",
    "for",
    "with",
    "no",
    "not",
    "nothing",
    "but",
    "like",
    "than",
    "under",
    "over",
    "before",
    "after",
    "last",
    "past",
    "since",
    "from",
    "until",
    "early",
    "late",
    "80s",
    "00s",
    "1800s",
    "nineties",
    "century",
    "years",
    "year",
    "old",
    "yo",
    "months",
    "grade",
    "3rd",
    "second",
    "hours",
    "h",
    "min",
    "stars",
    "kids",
    "son",
    "toddler",
    "my",
    "is",
    "are",
    "asleep",
    "aged",
    "nearly",
    "turning",
    "im",
    "saw",
    "gave",
    "Alien",
    "Up",
    "It",
    "Her",
    "Heat",
    "Story",
    "comedy",
    "horror",
    "story",
    "acting",
    "PG",
    "rated",
    "vibes",
    "every",
    "daily",
    "weekly",
    "monthly",
    "fri",
    "at",
    "pm",
    "am",
    "18:30",
    "25:61",
    "morning",
    "Europe/Berlin",
    "utc",
]
WORDS = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([" ", " ", " ", ""])).map("".join), max_size=9)
TEXTS = WORDS.map("".join) | st.text(max_size=30)
EXAMPLES = 150


@settings(max_examples=EXAMPLES)
@given(TEXTS)
@example("a 1/2 year old")
@example("nearly ½ year old")
def test_any_message_is_read(lexicon, text):
    intent = read_intent(text, lexicon, 2027)
    for verdict in intent, read_verdict(text, lexicon):
        if isinstance(verdict, Verdict):
            assert verdict.found.items or not verdict.found.sure
    request = read_request(text, lexicon, 2027).request
    assert request.age is None or 3 <= request.age < 18
    assert not any("kid:" in word for word in read_request(text, lexicon, 2027).unknown)
    assert ratings_in(text, lexicon)
    assert len(read_company(text, lexicon)) <= 20
    assert len(lexicon.titles.suggest(text)) <= 10


@settings(max_examples=EXAMPLES)
@given(TEXTS)
def test_nothing_said_before_hides_a_childs_age(lexicon, text):
    request = read_request(f"{text}. It is for my 5 year old", lexicon, 2027).request
    assert request.children
    assert request.age <= 5


@settings(max_examples=EXAMPLES)
@given(TEXTS)
def test_any_short_answer_is_read(text):
    assert read_follow_up(text).place in (None, *range(6))
    assert (score := read_score(text)) is None or isinstance(score.value, float)
    assert all(read_features(text))
    assert match_feature(text, {"slow": 1}).same in (None, 1)


@settings(max_examples=EXAMPLES)
@given(TEXTS)
def test_a_schedule_is_possible_or_refused(text):
    assert find_zone(text) != ""
    with contextlib.suppress(Refusal):
        if schedule := read_schedule(text):
            assert 0 <= schedule.minute < 24 * 60
            assert schedule.day in {"daily": [0], "weekly": range(7), "monthly": range(1, 32)}[schedule.period]
