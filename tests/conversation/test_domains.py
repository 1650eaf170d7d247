import re
from contextlib import closing, contextmanager

import pytest

from bot.conversation import router
from bot.services.home import open_database
from bot.services.installing import install
from bot.sources.packs import open_pack
from storage.tables import Role
from tests.chat import Bot, settings_for

GOODREADS = """Book Id,Title,Author,ISBN,My Rating,Year Published,Original Publication Year,Exclusive Shelf
1,"The Hobbit, or There and Back Again (Middle Earth, #0)",J.R.R. Tolkien,"=""0618260307""\",5,2002,1937,read
2,1984,George Orwell,"=""\""\",4,2013,1949,read
3,Frankenstein: The 1818 Text,Mary Shelley,,0,2018,1818,to-read
4,"Dune Messiah (Dune, #2)",Frank Herbert,,3,2019,1969,read
"""


@contextmanager
def bot_of(pack, home, **settings):
    with closing(open_database(settings_for(home))) as database:
        install(database, open_pack(pack), settings_for(home))
    with closing(Bot(home, **settings)) as bot:
        yield bot


@pytest.fixture
def books(tmp_path):
    with bot_of("books", tmp_path) as bot:
        yield bot


def years(answer):
    return [int(title[-5:-1]) for title in answer.titles]


def test_every_command_and_its_buttons_speak_of_books_and_never_of_films(books):
    owner, friend, answers = books.person("Ann", Role.OWNER), books.person("Bob"), []
    menu = router.menu(books.app.library.current.shelf.catalog.domain, owner=True)
    typed = [
        *("hello", "Emma 9, plot 8, witty 10", "Dracula 3", "Rebecca 9", "Jane Eyre", "Matilda 8 with the kids"),
        *("/rate Dune", "/rate Zzyzx Road 2020", "something witty for the holiday", "by Jane Austen", "for my kids"),
        *("like Emma but darker", "under 90 minutes", "/digest daily 18:30 Europe/Berlin", "/export letterboxd", "?"),
        *(f"/{name}" for name in menu),
    ]
    chat = books.group(owner)
    friend.within(chat).say("/help")
    for person in owner, owner.within(chat):
        for text in typed:
            answers.append(answer := person.say(text))
            harmless = [key for key in answer.buttons if key.data and not re.search("erase|Remove|Stop", key.label)]
            answers += [person.press(key.data, answer.id) for key in harmless[:2] + harmless[2:][-4:]]
    books.clock.advance(days=2)
    answers += [*books.unasked(), owner.upload("a.csv", GOODREADS.encode()), owner.upload("b.csv", b"nothing")]
    answers.append(owner.upload("c.csv", b"Date,Name,Year,Letterboxd URI,Rating\n2024-01-01,Emma,2020,x,4"))
    said = "\n".join(f"{answer.replies}" for answer in answers) + str(menu)
    assert re.findall(r".{,40}(?:film|movie|cinema).{,40}", said, re.IGNORECASE) == []
    for expected in "Five books for you", "Read it", "prose", "Goodreads", "not about books":
        assert expected in said


def test_a_goodreads_library(books):
    ann = books.person("Ann")
    ann.upload("goodreads_library_export.csv", GOODREADS.encode())
    assert [(row["title"], row["overall"], row["kind"]) for row in ann.export()] == [
        *(("The Hobbit", "10", "rating"), ("Nineteen Eighty-Four", "8", "rating")),
        *(("Dune Messiah", "6", "rating"), ("Frankenstein", "", "watchlist")),
    ]


@pytest.mark.parametrize("method", ["default", "standard-cf"])
def test_an_empty_catalogue_learns_from_its_members_alone(tmp_path, method):
    (tmp_path / "domain.toml").write_text('noun = "restaurant"\nverb = "visit"\ncriteria = ["food", "service"]')
    spicy, mild = ["Chilli House", "Vindaloo Palace", "Wasabi Den"], ["Porridge Bar", "Toast Corner", "Milk Parlour"]
    with bot_of(str(tmp_path), tmp_path / "home", method=method) as bot:
        ann = bot.person("Ann")
        for command in "/start", "/recommend", "/taste", "/history", "/watchlist":
            assert (answer := ann.say(command)).text
            assert answer.titles == []

        def rate(person, scores):
            for title, score in scores.items():
                person.say(f"/rate {title}")
                person.tap(str(score))

        for loved, disliked in [(spicy, mild), (mild, spicy)] * 3:
            rate(bot.person("Regular"), dict.fromkeys(loved, 9) | dict.fromkeys(disliked, 2))
        bob = bot.person("Bob")
        rate(ann, dict.fromkeys(spicy[:2], 10) | dict.fromkeys(mild[:2], 2))
        rate(bob, dict.fromkeys(spicy[:2], 2) | dict.fromkeys(mild[:2], 10))
        bot.app.library.refresh()
        assert [person.say("/recommend").titles[0] for person in (ann, bob)] == ["Wasabi Den", "Milk Parlour"]


@pytest.mark.parametrize(
    "loved",
    [
        "Parasite, Get Out, Knives Out, Lady Bird, Oppenheimer, Past Lives, Jojo Rabbit, The Holdovers",
        "Avengers: Endgame, Top Gun: Maverick, Black Panther, Dune: Part Two, Coco, Encanto, Barbie, Thor: Ragnarok",
    ],
)
def test_somebody_who_loves_recent_films_gets_mostly_recent_ones(ann, loved):
    ann.say("\n".join(f"{title} 10" for title in loved.split(", ")))
    assert len(ann.ratings()) == 8
    suggested = years(ann.say("/recommend")) + years(ann.tap("More"))
    assert sum(year > 2016 for year in suggested) > len(suggested) / 2


def test_a_newcomers_first_list_is_not_all_from_the_nineties(ann):
    assert {year // 10 for year in years(ann.say("/recommend"))} - {199}
