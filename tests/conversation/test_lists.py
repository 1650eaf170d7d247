import re
from contextlib import closing

import numpy as np
import pytest

from tests.chat import Bot

RECENT = ["Parasite", "Knives Out", "Get Out", "Dune 2021", "Oppenheimer", "Barbie", "Lady Bird", "Past Lives"]
CARTOONS = ["Frozen 2013", "Moana 2016", "Tangled", "Encanto", "Toy Story", "Finding Nemo", "Shrek", "Coco"]


def facts(bot, answer, column):
    catalog = bot.app.library.current.shelf.catalog
    assert len(answer.titles) == 5, answer
    return np.array([getattr(catalog, column, catalog.content.years)[bot.item(title)] for title in answer.titles])


def cartoons(bot, answer):
    knowledge = bot.app.library.current
    [animation] = knowledge.shelf.catalog.vocabulary.ids(["animation"])
    return sum(knowledge.blend.traits[bot.item(title), animation] > 0 for title in answer.titles)


def test_a_newcomer_gets_five_with_scores_reasons_and_buttons(open_bot, ann):
    answer = ann.say("what should I watch")
    assert len(re.findall(r"^\d\. .+ \(\d{4}\) · \d+\.\d/10\n\w.+", answer.text, re.MULTILINE)) == 5
    assert answer.labels.count("Seen it") == answer.labels.count("Not interested") == 5
    assert len(set(facts(open_bot, answer, "years") // 10)) >= 3


def test_the_same_history_gives_the_same_list_and_asking_again_moves_on(open_bot, ann):
    bob = open_bot.person("Bob")
    for person in ann, bob:
        person.say("Alien 9")
    first = ann.say("/recommend").titles
    assert bob.say("/recommend").titles == first
    later = [*ann.say("/recommend").titles, *ann.tap("More").titles]
    assert len({*first, *later}) == 15


def test_the_latest_rating_counts_at_once_and_is_never_suggested(ann):
    before = ann.say("/recommend").titles
    ann.say(f"{before[0]} 2")
    ann.say("Spirited Away 10")
    after = ann.say("/recommend")
    assert before[0] not in after.titles
    assert "Because you gave Spirited Away 10" in after.text


def test_opposite_feature_scores_give_different_lists(open_bot):
    lists = []
    for dark, gentle in (10, 1), (1, 10):
        person = open_bot.person("Ann")
        person.say(f"Fargo 7, dark {dark}, violent {dark}\nAmelie 7, feel-good {gentle}, whimsical {gentle}")
        lists.append(set(person.say("/recommend").titles))
    assert len(lists[0] & lists[1]) <= 2


def test_someone_who_loves_recent_films_gets_mostly_recent_ones(open_bot, ann):
    ann.say("\n".join(f"{title} 9" for title in RECENT))
    assert len(ann.ratings()) == len(RECENT)
    assert (facts(open_bot, ann.say("/recommend"), "years") > 2015).sum() >= 3


def test_cartoons_with_the_kids_do_not_fill_the_evenings_alone(open_bot, ann):
    ann.say("\n".join(f"{title} with the kids 10" for title in CARTOONS))
    assert {row["context"] for row in ann.export()} == {"kids"}
    assert cartoons(open_bot, ann.say("the kids are finally asleep, what should I watch")) <= 1
    assert cartoons(open_bot, ann.say("what should I watch with my kids")) >= 4


@pytest.mark.parametrize("label", ["Seen it", "Not interested"])
def test_turning_one_down_replaces_it_for_good(open_bot, ann, label):
    first = ann.say("/recommend").titles
    assert ann.tap(label, nth=1).titles[:4] == [first[0], *first[2:]]
    open_bot.clock.advance(days=30)
    assert first[1] not in ann.say("/recommend").titles


def test_seen_it_takes_a_score_in_one_more_tap(ann):
    first = ann.say("/recommend").titles[0]
    ann.tap("Seen it")
    ann.tap("7")
    assert [(f"{row['title']} ({row['year']})", row["kind"]) for row in ann.export()] == [(first, "rating")]


def test_a_series_never_takes_three_places(ann):
    ann.say("Harry Potter and the Goblet of Fire 10")
    for answer in ann.say("like Harry Potter and the Goblet of Fire"), ann.tap("More"):
        assert sum("Harry Potter" in title for title in answer.titles) <= 2


def test_the_childs_limit_survives_everything_that_follows(open_bot, ann):
    assert facts(open_bot, ann.say("what should I watch with my kids"), "ages").max() <= 6
    follow_ups = ["more", "shorter", "not that one", "more like the second", "like Pulp Fiction", "with animals"]
    follow_ups.append("could we watch a really good adventure film tonight")
    for answer in [ann.tap("More"), *map(ann.say, follow_ups)]:
        assert facts(open_bot, answer, "ages").max() <= 6
    assert facts(open_bot, ann.say("the kids are finally asleep"), "ages").max() > 12


def test_a_tapped_age_is_remembered_and_a_typed_one_only_if_it_is_lower(open_bot, ann):
    ann.say("something for the kids")
    assert 6 < facts(open_bot, ann.tap("11 yrs"), "ages").max() <= 11
    for typed, remembered in (15, 11), (4, 4):
        ann.say(f"a film for my {typed} year old")
        open_bot.clock.advance(days=1)
        assert f"aged {remembered}" in ann.say("something for the kids").text
    ann.tap("Change the age")
    assert "aged 8" in ann.tap("8 yrs").text


def test_not_for_my_kids_is_for_good_and_only_for_them(open_bot, ann):
    barred = ann.say("something for the kids").titles[0]
    ann.tap("Not for my kids")
    ann.say(f"{barred} 9")
    assert barred not in ann.say("a rewatch with the kids").titles
    assert barred in ann.say("a rewatch, no kids").titles


def test_no_score_lowers_an_age_or_a_warning(bot):
    for name in "Ann", "Bob", "Cy", "Di":
        person = bot.person(name)
        person.say("Jaws with the kids 10, scary 1, gentle 10, feel-good 10")
    bot.app.library.refresh()
    assert "Jaws (1975)" in person.say("a rewatch").titles
    assert person.say("a rewatch, nothing scary").titles == person.say("a rewatch with my 6 year old").titles == []


def test_members_choices_outweigh_the_labels(bot):
    for name in "Ann", "Bob", "Cy":
        bot.person(name).say("Fargo 9, snowbound 9")
    bot.app.library.refresh()
    assert bot.person("Di").say("something snowbound").titles == ["Fargo (1996)"]


def test_when_nothing_fits_it_says_what_to_drop(open_bot, ann):
    answer = ann.say("a horror film for my 5 year old")
    assert answer.titles == []
    assert facts(open_bot, ann.tap("Drop “horror”"), "ages").max() <= 5


def test_what_was_not_understood_is_said(ann):
    assert "didn't understand “glorbish”" in ann.say("recommend a glorbish comedy").text


def test_follow_ups_refine_the_list(open_bot, ann):
    first = ann.say("a comedy")
    without = ann.say("not the second one")
    assert without.titles[:4] == [first.titles[0], *first.titles[2:]]
    shorter = ann.say("shorter")
    assert "comedy" in shorter.text
    assert facts(open_bot, shorter, "minutes").max() < np.median(facts(open_bot, without, "minutes"))


def test_a_threshold_holds_for_the_predicted_criterion(ann):
    ann.say("Memento 10, story 10\nThe Usual Suspects 10, story 10\nFight Club 9, story 10")
    shown = ann.say("story at least 9")
    for place in 1, 2:
        ann.tap(f"{place}. ", on=shown)
        assert float(re.search(r"story (\d+\.\d)", ann.tap("Why?").text)[1]) >= 9
    assert shown.titles


def test_the_watchlist_can_be_asked_for(ann):
    ann.say("/watchlist Heat")
    ann.say("add Alien to my watchlist")
    assert set(ann.say("something from my watchlist").titles) == {"Heat (1995)", "Alien (1979)"}


def test_a_card_links_to_its_page_and_calls_the_age_an_estimate(ann):
    card = ann.say("Who directed Jaws?")
    assert "Steven Spielberg" in card.text
    assert "an estimate" in card.text
    assert card.last.preview == "https://en.wikipedia.org/wiki/Jaws_%28film%29"
    assert card.button("Where to watch").url.endswith("q=Jaws")


def test_inline_search_finds_a_half_typed_title_and_shares_nothing_personal(ann):
    ann.say("The Matrix 3")
    card = ann.search("the matr")[0]
    assert card.text.startswith("The Matrix (1999)")
    assert "/10" not in card.text
    assert all(button.url for row in card.buttons for button in row)


def test_onboarding_adapts_and_can_be_left(open_bot, ann):
    bob, screens = open_bot.person("Bob"), []
    for person, label in (ann, "❤️"), (bob, "👎"):
        person.say("/start")
        person.tap(label)
        screens.append(person.tap("Skip the rest").text)
    assert screens[0] != screens[1]
    assert [*ann.ratings().values(), *bob.ratings().values()] == [9, 3]
    assert len(ann.tap("Done").titles) == 5
    bob.tap("Skip these")
    assert len(bob.tap("Skip these").titles) == 5


@pytest.mark.parametrize("method", ["hybrid", "total-reg"])
def test_a_papers_method_can_be_the_bots(home, method):
    lists = []
    for name in method, "default":
        with closing(Bot(home, method=name, access="open")) as bot:
            person = bot.person("Ann")
            person.say("Alien 9, story 9\nFargo 4, story 3\nHeat 7, story 7")
            bot.app.library.refresh()
            lists.append(person.say("/recommend"))
    assert len(lists[0].titles) == 5
    assert lists[0].text != lists[1].text


def test_films_that_have_both_of_two_moods_come_first(open_bot, ann):
    knowledge = open_bot.app.library.current
    items = [open_bot.item(title) for title in ann.say("a tense heist film").titles]
    moods = knowledge.shelf.catalog.vocabulary.ids(["tense", "heist"])
    assert (knowledge.blend.traits[items][:, moods].toarray() > 0).tolist() == [[True, True]] * 5
