import pytest

from bot.conversation.events import Press

TEN = [str(score) for score in range(1, 11)]


def features(person, title):
    return next(row["features"] for row in person.export() if row["title"] == title)


def test_one_tap_saves_and_the_flow_edits_one_message(ann):
    asked = ann.say("/rate Fargo")
    assert asked.labels[:10] == TEN
    steps = [ann.tap("8")]
    assert ann.ratings() == {"Fargo": 8}
    assert {"story", "acting", "direction", "visuals", "Type your own"} <= set(steps[0].labels)
    offered = steps[0].labels[0]  # by chance, and by what others have rated
    steps += [ann.tap(label) for label in (offered, "10", "All features", "Next", "Back", "story", "3")]
    assert all("Done" in step.labels for step in steps)
    steps.append(ann.tap("Done"))
    assert [message.replaces for step in steps for message in step.messages] == [asked.id] * len(steps)
    assert features(ann, "Fargo") in (f"{offered}=10; story=3", f"story=3; {offered}=10")


def test_a_remake_is_asked_about(ann):
    asked = ann.say("/rate True Grit")
    assert {"True Grit (1969)", "True Grit (2010)"} <= set(asked.labels)
    ann.tap("True Grit (1969)")
    ann.tap("7")
    assert [(row["year"], row["overall"]) for row in ann.export()] == [("1969", "7")]


@pytest.mark.parametrize(
    ("typed", "taps", "stored"),
    [
        ("Sci Fi", [], "sci-fi"),
        ("amusing", [], "funny"),
        ("blak comedy", ["black comedy"], "black comedy"),
        ("snow", ["keep"], "snow"),
        ("unfunny", [], "unfunny"),
        ("wood chipper", [], "wood chipper"),
    ],
)
def test_a_typed_feature(ann, typed, taps, stored):
    ann.say("Fargo 8")
    ann.tap("Type your own")
    ann.say(typed)
    for label in [*taps, "9"]:
        ann.tap(label)
    assert features(ann, "Fargo") == f"{stored}=9"


@pytest.mark.parametrize("typed", ["see example.com", "@somebody", "x" * 31, "<b>loud</b>", "!!!"])
def test_a_feature_that_cannot_be_is_explained_and_may_be_typed_again(ann, typed):
    ann.say("Fargo 8")
    ann.tap("Type your own")
    assert ann.say(typed).text.startswith("A feature")
    ann.say("slow 3")
    assert features(ann, "Fargo") == "slow=3"


def test_a_misspelt_feature_in_one_line_keeps_its_score_through_the_question(ann):
    assert "did you mean" in ann.say("Fargo 8, blak comedy 10, acting 9").text
    ann.tap("black comedy")
    assert features(ann, "Fargo") == "acting=9; black comedy=10"


def test_a_feature_may_follow_in_a_message_of_its_own_but_a_title_stays_a_title(ann):
    ann.say("Alien 9")
    ann.say("acting 7")
    ann.say("Aliens 8")
    assert ann.ratings() == {"Alien": 9, "Aliens": 8}
    assert features(ann, "Alien") == "acting=7"


def test_a_new_feature_is_offered_to_others_and_the_most_disputed_always(bot):
    people = [bot.person(name) for name in ("Ann", "Bob", "Cy", "Di", "Ed")]
    people[0].say("Fargo 8, wood chipper 10")
    people[1].say("Fargo 8, wood chipper 1")
    assert all("wood chipper" in person.say("Fargo 7").labels for person in people[2:])


def test_wrong_film_moves_the_rating_and_restores_what_it_replaced(open_bot, ann):
    ann.say("Alien 6")
    open_bot.clock.advance(days=1)
    ann.say("Alien 9, tense 10")
    ann.tap("Wrong film")
    ann.tap("Aliens (1986)")
    assert ann.ratings() == {"Alien": 6, "Aliens": 9}
    assert (features(ann, "Alien"), features(ann, "Aliens")) == ("", "tense=10")


def test_one_film_has_a_score_in_each_context(open_bot, ann):
    ann.say("Frozen 2013 4")
    open_bot.clock.advance(days=1)
    ann.say("Frozen 2013 9")
    ann.tap("Who with?")
    ann.tap("kids")
    ann.say("Frozen 2013 7")
    ann.tap("Who with?")
    ann.say("book club")
    assert {row["context"]: row["overall"] for row in ann.export()} == {"": "4", "kids": "9", "book club": "7"}


def test_editing_the_message_corrects_the_rating(ann):
    ann.say("Fargo 8")
    ann.tap("acting")
    ann.tap("9")
    ann.edit("Fargo 6")
    assert (ann.ratings(), features(ann, "Fargo")) == ({"Fargo": 6}, "acting=9")
    assert ann.edit("Fargo 6").replies == []
    ann.edit("Heat 6")
    assert ann.ratings() == {"Heat": 6}


def test_several_lines_are_one_change(ann):
    answer = ann.say("Fargo 8\nAlien 9.5\nTrue Grit 7")
    assert ann.ratings() == {"Fargo": 8, "Alien": 9.5}
    ann.tap("True Grit (2010)", on=answer)
    ann.tap("Undo", on=answer)
    assert ann.ratings() == {"True Grit": 7}


@pytest.mark.parametrize("typed", ["Fargo 8, Heat 7", "1. Fargo 8\n2. Heat 7", "/rate Fargo 8 and Heat 7"])
def test_a_list_may_be_numbered_or_on_one_line(ann, typed):
    ann.say(typed)
    assert ann.ratings() == {"Fargo": 8, "Heat": 7}


def test_undo_goes_back_one_step_at_a_time(ann):
    ann.say("Fargo 8")
    panel = ann.say("Fargo 3")
    assert "8/10" in ann.tap("Undo").text
    assert "already" in ann.tap("Undo", on=panel).toast
    assert ann.ratings() == {"Fargo": 8}


def test_a_double_tap_changes_nothing(open_bot, ann):
    shown = ann.say("/recommend")
    press = Press(ann.origin(shown.id), shown.button("More").data, "query")
    assert open_bot.handle(press).titles
    open_bot.clock.advance(seconds=-1.7)
    assert open_bot.handle(press).messages == []


def test_an_old_button_still_works_after_other_dialogs(open_bot, ann):
    old = ann.say("/rate Fargo")
    ann.say("Heat 7")
    open_bot.clock.advance(days=400)
    ann.tap("9", on=old)
    assert ann.ratings() == {"Heat": 7, "Fargo": 9}


@pytest.mark.parametrize("data", ["", "junk", "0:score:0:1:0:8", "1:nothing:0", "1:score:0", "1:rate:0:2000000000"])
def test_a_stale_button_says_so(ann, data):
    assert "out of date" in ann.press(data).toast


def test_history_changes_and_deletes(ann):
    ann.say("Fargo 8\nAlien 9\nHeat 7")
    assert ann.say("/history alein").labels[:1] == ["Alien (1979)"]
    entry = ann.tap("Alien")
    ann.tap("Change score")
    ann.tap("4")
    assert ann.ratings()["Alien"] == 4
    ann.tap("Delete", on=entry)
    assert ann.ratings() == {"Fargo": 8, "Heat": 7}
    ann.tap("Undo")
    assert ann.ratings()["Alien"] == 4


def test_a_sticker_gets_a_hint(ann):
    assert "I only read text" in ann.notice("unsupported").text


def test_a_less_known_remake_is_one_tap_away(ann):
    assert "The Lion King (1994)" in ann.say("/rate the lion king").text
    ann.tap("The Lion King (2019)")
    assert "The Lion King (2019): 6/10" in ann.tap("6").text
    assert len(ann.export()) == 1
