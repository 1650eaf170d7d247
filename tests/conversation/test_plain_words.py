"""Messages that are easily taken for something else."""

import pytest

from bot.conversation.views import HALF_WIDTH, brief


def heading(answer):
    return answer.text.partition("\n")[0]


@pytest.mark.parametrize("text", ["the second one", "2nd one please", "number 2", "tell me about the second"])
def test_an_ordinal_opens_that_card(ann, text):
    second = ann.say("a comedy").titles[1]
    assert heading(ann.say(text)) == second


@pytest.mark.parametrize(
    "text",
    [
        "the second one", "the dinosaur one", "Toy Story one", "/rate Thunderbolts* (2025)", "Bluey 10",
        "my son gave Cars 10", "my daughter rated Frozen 10", "my brother gave Heat 8",
    ],
)  # fmt: skip
def test_nothing_doubtful_is_saved_without_a_tap(ann, text):
    answer = ann.say(text)
    assert ann.say("/undo").text == "There is nothing to undo."
    assert "gave" not in text or answer.text.startswith("Which one gets")


def test_two_scores_get_a_question_about_the_score(ann):
    assert "Whiplash (2014): how was it" in ann.say("I'd give Whiplash a 9 but my wife gave it 4").text
    ann.say("Barbie 7 Oppenheimer 9")
    assert "how was it" in ann.tap("Barbie (2023)").text


def test_a_score_is_corrected_and_undone_in_words(open_bot, ann):
    ann.say("Alien with my wife 8")
    for text, score in ("no I meant 9", 9), ("make that a 7", 7):
        assert heading(ann.say(text)) == f"✓ Alien (1979): {score}/10 [partner]"
    assert "with no score" in ann.say("undo").text
    ann.say("Fargo 8")
    assert "Fargo" not in ann.within(open_bot.group(ann)).say("make that a 7").text
    open_bot.clock.advance(hours=1)
    assert "Which film" in ann.say("make that a 7").text


def test_undoing_several_names_them(ann):
    ann.say("Alien 8, Heat 7")
    undone = ann.say("/undo").text
    assert "Alien (1979)" in undone
    assert "Heat (1995)" in undone


def test_digests_say_what_they_did(ann):
    assert "no digest here" in heading(ann.say("/digest resume"))
    for when in "every other friday at 8", "every 3 days", "first friday of the month":
        assert "one day a week" in ann.say(f"/digest {when}").text
    ann.say("/digest daily 18:30")
    assert ann.say(" ").text  # It is no city.
    ann.say("/digest daily 18:30 Berlin")
    assert heading(ann.say("stop the digests")) == "Digests are off."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("can my 6 year old watch Coraline?", "Coraline (2009)"),
        ("remove Fargo", "Fargo (1996)"),
        ("I want to watch Heat", "Heat (1995)"),
        ("I want to watch a love story", "My picks: romance"),
        ("halloween movie for kids 5 and 8", "My picks: suits age 5, ghosts, monsters, supernatural"),
        ("like Halloween", "My picks: like Halloween (1978)"),
        ("no gore horror", "My picks: horror, no gory"),
        ("no gore or horror", "My picks: no gory or horror"),
        ("not scary, not violent thriller", "My picks: thriller, no scary or violent"),
        ("i'm feeling sad, what should I watch", "My picks: feel-good"),
        ("like Heat but shorter", "My picks: like Heat (1995), at most 169 min"),
        ("like Alien but older", "My picks: like Alien (1979), 1978 or earlier"),
        ("something by Kurosawa", "My picks: by or with Akira Kurosawa"),
    ],
)
def test_what_is_understood(ann, text, expected):
    assert heading(ann.say(text)) == expected


def test_by_names_the_director_and_not_the_actress(ann):
    assert "Ingmar Bergman" in heading(ann.say("something by Bergman"))


def test_a_studio_is_said_to_be_taken_for_a_genre(ann):
    assert "“pixar”, so I took it as animation" in ann.say("a Pixar movie").text


def test_a_card_names_its_genre_once(ann):
    assert ann.say("Who directed Persona?").text.lower().count("drama") == 1


def test_taste_infers_no_content_warnings_and_no_criteria(ann):
    ann.say("Basic Instinct 10\nEyes Wide Shut 10\nBoogie Nights 10\nShowgirls 10\nToy Story 2/10\nBabe 3/10")
    taste = ann.say("/taste").last.chart.taste
    assert taste.loves
    assert {leaning.name for leaning in taste.loves}.isdisjoint({"sexual content", "nudity", "strong language"})
    assert taste.criteria == {}


def test_titles_on_buttons_fit_a_phone(ann):
    assert brief("The Lord of the Rings: The Return of the King", HALF_WIDTH) == "Return of the King"
    assert max(map(len, ann.say("/start").labels)) <= 23
    assert max(map(len, ann.say("/recommend").labels)) <= 17
