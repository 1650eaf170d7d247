import pytest

from bot.language.follow_ups import read_follow_up
from bot.language.requests import read_request


@pytest.fixture
def read(lexicon):
    return lambda text: read_request(text, lexicon, 2027).request


@pytest.mark.parametrize(
    ("text", "genres", "avoided"),
    [
        ("crime drama", [["crime"], ["drama"]], []),
        ("action or thriller", [["action", "thriller"]], []),
        ("no horror, war or westerns", [], ["horror", "war", "western"]),
        ("no horror, comedy please", [["comedy"]], ["horror"]),
        ("less drama more action", [["action"]], ["drama"]),
        ("I'm not a fan of westerns", [], ["western"]),
        ("thrillers stress me out", [], ["thriller"]),
        ("can't think of a good comedy", [["comedy"]], []),
        ("why don't we do a musical", [["musical"]], []),
        ("a non-violent thriller", [["thriller"]], []),
        ("live action fantasy", [["fantasy"]], ["animation"]),
        ("a scary movie", [["horror"]], []),
        ("scary but fine for my 8 year old", [], []),
        ("THRILER NO HOROR", [["thriller"]], ["horror"]),
    ],
)
def test_genres(read, lexicon, catalog, text, genres, avoided):
    request, name = read(text), catalog.vocabulary.name
    assert [list(map(name, group)) for group in request.genres] == genres
    assert [name(feature) for feature in request.avoided if feature in lexicon.genres] == avoided


@pytest.mark.parametrize(
    ("text", "years"),
    [
        ("the 80's", (1980, 1989)),
        ("late nineties", (1995, 1999)),
        ("60s or 70s", (1960, 1979)),
        ("1975-85", (1975, 1985)),
        ("anything after 2010", (2011, None)),
        ("nothing made before 1970", (1970, None)),
        ("no later than 1965", (None, 1965)),
        ("2010+", (2010, None)),
        ("the last 5 years", (2022, None)),
        ("nothing made in the last 20 years", (None, 2007)),
        ("set in the 1920s", (None, None)),
        ("like 1917", (None, None)),
        ("what about the 70s", (1970, 1979)),
        ("for the older kids", (None, None)),
    ],
)
def test_eras(read, text, years):
    assert (read(text).first_year, read(text).last_year) == years


@pytest.mark.parametrize(
    ("text", "minutes"),
    [
        ("under 110 mins", (None, 110)),
        ("an hour and a half", (None, 90)),
        ("1h45 max", (None, 105)),
        ("keep it under 105", (None, 105)),
        ("nothing over 2.5 hours", (None, 150)),
        ("not too long", (None, 115)),
        ("at least 2 hours", (120, None)),
        ("3 hours+", (180, None)),
        ("give me 5 minutes", (None, None)),
    ],
)
def test_lengths(read, text, minutes):
    assert (read(text).shortest, read(text).longest) == minutes


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        ("movies like up", ["Up (2009)"]),
        ("like the matirx", ["The Matrix (1999)"]),
        ("like Dune 1984 and Alien", ["Dune (1984)", "Alien (1979)"]),
        ("Die Hard-ish", ["Die Hard (1988)"]),
        ("a funnier Blade Runner", ["Blade Runner (1982)"]),
        ("we like war films", []),
        ("horror but not The Shining", []),
    ],
)
def test_likeness(read, catalog, text, titles):
    assert list(map(catalog.name, read(text).like)) == titles


def test_people(read):
    assert read("scorcese with morgan freman").people == [["Martin Scorsese"], ["Morgan Freeman"]]
    assert read("comedy, no Adam Sandler").without_people == ["Adam Sandler"]


def test_criteria(read, lexicon):
    story, visuals = lexicon.ids(["story", "visuals"])
    assert read("great story, don't care about visuals").stress == {story: 1, visuals: -1}
    assert read("story at least 9").thresholds == {story: 9}


@pytest.mark.parametrize(
    ("text", "fields"),
    [
        ("shorter", {"shifts": ("shorter",)}),
        ("too old", {"shifts": ("newer",)}),
        ("not the second one", {"pointing": "not", "place": 2}),
        ("more like the last", {"pointing": "like", "place": 0}),
        ("seen them all", {"more": True}),
        ("what about one with dinosaurs in it", {"refining": True}),
    ],
)
def test_follow_ups(text, fields):
    assert vars(read_follow_up(text)).items() >= fields.items()


@pytest.mark.parametrize("text", ["that's funny", "I need a taxi", "the movie was great", "thanks, the kids loved it"])
def test_remarks_and_errands_are_no_requests(lexicon, text):
    assert not read_request(text, lexicon, 2027).is_request


@pytest.mark.parametrize(
    ("typed", "meant"), [("drame", "drama"), ("ohrror", "horror"), ("kinds", "kinds"), ("mins", "mins")]
)
def test_slips_are_corrected_and_real_words_are_not(lexicon, typed, meant):
    assert lexicon.corrected(typed) == meant
