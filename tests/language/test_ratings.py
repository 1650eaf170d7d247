import pytest

from bot.language.intents import ratings_in, read_intent
from bot.language.scores import read_score
from bot.language.verdicts import Verdict, read_verdict


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("8", 8), ("7,5", 7.5), ("eight and a half", 8.5), ("9½", 9.5), ("4/5", 8), ("18/20", 9), ("85%", 8.5),
        ("3.5 stars", 7), ("★★★★½", 9), ("⭐⭐", 4), ("7 stars out of 10", 7), ("3 stars out of 4", 7.5),
    ],
)  # fmt: skip
def test_scores(text, value):
    assert read_score(text).value == value


@pytest.mark.parametrize(
    ("text", "title", "score"),
    [
        ("Toy Story 3 9", "Toy Story 3 (2010)", 9),
        ("Toy Story 3", "Toy Story 3 (2010)", None),
        ("Toy Story, 3", "Toy Story (1995)", 3),
        ("Toy Story 3 stars", "Toy Story (1995)", 6),
        ("elf ⭐⭐⭐⭐", "Elf (2003)", 8),
        ("Kick-Ass 2010 10", "Kick-Ass (2010)", 10),
        ("It (1990) 5", "It (1990)", 5),
        ("7/10 for the birds", "The Birds (1963)", 7),
        ("10/10 for kill bill: vol. 2", "Kill Bill: Vol. 2 (2004)", 10),
        ("thunderbolts* was a 4", "Thunderbolts* (2025)", 4),
        ("i give 8 to the movie Life of Pi", "Life of Pi (2012)", 8),
        ("cried 3 times at Coco, 10/10", "Coco (2017)", 10),
        ("Paddington with my two boys, 9", "Paddington (2014)", 9),
        ("Jaws with the kids 10", "Jaws (1975)", 10),
        ("watched Cars with my son (4)", "Cars (2006)", None),
        ("saw Tron yesterday", "Tron (1982)", None),
        ("The Revenant cinematography 10", "The Revenant (2015)", None),
        ("Heat is not a 10, saw it today", "Heat (1995)", None),
    ],
)
def test_title_and_score(lexicon, catalog, text, title, score):
    verdict = read_intent(text, lexicon, 2027)
    assert (verdict.found.sure, verdict.doubtful) == (True, False)
    assert (catalog.name(verdict.found.items[0]), verdict.score and verdict.score.value) == (title, score)


@pytest.mark.parametrize(
    "text",
    [
        "loved it 9/10",
        "just saw it, 8/10",
        "what can i watch with a girl of 6?",
        "Alien Zorblax 7",
        "Return of the Matrix 7",
        "Breaking Bad 10/10",
        "the pursuit of happiness 7",
        "Frozen 3",
        "Heat 2026 7",
        "Heat 7 or 8",
        "Heat and Fargo 8/10",
        "my wife gave Heat a 9",
        "imdb gives Heat 8.3",
        "I haven't seen Heat but I bet it's a 9",
        "home by 8",
        "my son is 10",
        "Something For Kids 4,7",
    ],
)
def test_what_could_be_wrong_is_not_stored(lexicon, text):
    verdict = read_intent(text, lexicon, 2027)
    assert not (isinstance(verdict, Verdict) and verdict.found.sure and verdict.score and not verdict.doubtful)


def test_features_and_company(lexicon):
    verdict = read_verdict("Fargo with my wife 8, blak comedy 10, 9 for the acting", lexicon)
    assert (verdict.score.value, verdict.context) == (8, "partner")
    assert {name: score.value for name, score in verdict.features.items()} == {"blak comedy": 10, "acting": 9}


def test_a_second_title_is_no_feature(lexicon):
    assert ratings_in("Fargo 8, Heat 7", lexicon) == ["Fargo 8", "Heat 7"]
    assert ratings_in("Prometheus 6, aliens 8", lexicon) == ["Prometheus 6, aliens 8"]


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("godfather 2", "The Godfather Part II (1974)"),
        ("shawshank", "The Shawshank Redemption (1994)"),
        ("hte matrix", "The Matrix (1999)"),
        ("harry potter goblet of fier", "Harry Potter and the Goblet of Fire (2005)"),
        ("the thing 2011", "The Thing (2011)"),
    ],
)
def test_title_search(lexicon, catalog, text, title):
    assert catalog.name(lexicon.titles.find(text).items[0]) == title
