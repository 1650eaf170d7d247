from email.utils import formatdate

import pytest

from bot.errors import Refusal
from bot.sources.entries import Entry
from bot.sources.movielens import GENRES
from bot.sources.wikidata import BATCH, Wikidata
from bot.sources.wikidata_facts import GENRE_WORDS
from tests.stand_in_wikidata import CUT_SHORT, TIME_OUT, UNKNOWN, Film, Reply, StandInWikidata, too_many_requests

HARBOUR = Film(
    "Q1",
    "The Harbour",
    imdb=["tt0000002", "tt0000001"],
    dates=["2025-02-01", UNKNOWN, "2024-09-05"],
    names={"de": ["Der Hafen"], "fr": ["Le Port"]},
    minutes=[131, 104.2],
    certificates=["PG-13", "R", "PG"],
    genres=["romantic comedy film", "neo-noir", "live-action/animated film", "Warner cartoon"],
    directors=["Ada Quay", "Q99", UNKNOWN],
    cast={"Extra": 1, "Star": 90, "Friend": 30, "Rival": 50},
    sitelinks=45,
    page="The Harbour (2024 film)",
)
FILMS = [
    HARBOUR,
    Film("Q2", "The Harbour", dates=["1951-01-01"], certificates=["X"], sitelinks=3),
    Film("Q3", "The Harbour Master", dates=["2025-06-01"], sitelinks=9),
    Film("Q4", None, names={"mul": ["Zorro 9"]}, dates=["2025-01-01"], sitelinks=70),
    Film("Q5", None, dates=["2025-01-01"]),
    Film("Q6", "Home Video", dates=["2025-01-01"], sitelinks=1),
]


class Clock:
    def __init__(self):
        self.now, self.sleeps = 1_800_000_000, []

    def sleep(self, seconds):
        self.sleeps.append(seconds)
        self.now += seconds


@pytest.fixture
def service():
    with StandInWikidata(FILMS) as service:
        yield service


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def wikidata(service, clock):
    return Wikidata(service.url, clock.sleep, clock=lambda: clock.now)


def test_several_statements_become_one_entry(wikidata):
    assert wikidata.details(["tt0000001", "tt0000404"], ["de"]) == [
        Entry(
            ["wikidata:Q1", "imdb:tt0000001"],
            "The Harbour",
            2024,
            ["Der Hafen"],
            ["animation", "comedy", "film-noir", "romance"],
            minutes=104,
            seen=4,
            facts={
                "certificate": ["R"],
                "directors": ["Ada Quay"],
                "leads": ["Star", "Rival", "Friend"],
                "page": ["The Harbour (2024 film)"],
            },
        )
    ]


def test_an_item_with_two_imdb_ids_answers_for_one_film_only(wikidata):
    assert wikidata.details(["tt0000002"], []) == []


def test_genres_are_those_of_the_catalogue():
    assert GENRE_WORDS.keys() == GENRES


def test_find_takes_whole_titles_best_known_first(wikidata):
    new, old = wikidata.find("the harbour")
    assert (new.year, new.aliases) == (2024, [])
    assert old == Entry(["wikidata:Q2"], "The Harbour", 1951, seen=1, facts={"certificate": ["NC-17"]})
    assert [(film.title, film.aliases) for film in wikidata.find("le port")] == [("The Harbour", ["Le Port"])]


@pytest.mark.parametrize(
    ("typed", "sent"),
    [('Say "Yes" } $title', 'Say "Yes" } $title'), ("two\nlines\\", "two lines"), ("\\u0022 千", "u0022 千")],
)
def test_a_title_stays_a_literal(wikidata, service, typed, sent):
    assert wikidata.find(typed) == []
    assert service.searches == [sent]


def test_nothing_is_sent_without_something_to_ask(wikidata, service):
    assert wikidata.find("?!") == wikidata.details([], []) == []
    with pytest.raises(Refusal, match="at most 250"):
        wikidata.find("a" * 251)
    assert service.queries == []


def test_released_keeps_the_notable_named_films_that_were_new_that_year(wikidata):
    films = wikidata.released(2025, [])
    assert [(film.title, film.seen) for film in films] == [("Zorro 9", 5), ("The Harbour Master", 1)]


def test_facts_are_fetched_in_batches(wikidata, service):
    service.films = [Film(f"Q{n}", f"Part {n}", dates=["2026-01-01"]) for n in range(BATCH + 1)]
    assert len(wikidata.released(2026, [])) == BATCH + 1
    assert len(service.queries) == 3


@pytest.mark.parametrize(("retry_after", "pause"), [(7, 7), (formatdate(Clock().now + 90, usegmt=True), 90), ("", 60)])
def test_an_update_waits_as_long_as_it_is_asked_to(wikidata, service, clock, retry_after, pause):
    service.failures = [too_many_requests(retry_after)]
    assert wikidata.details(["tt0000001"], [])
    assert clock.sleeps == [pause]


def test_a_very_long_pause_ends_an_update(wikidata, service, clock):
    service.failures = [too_many_requests(86400)]
    with pytest.raises(Refusal, match="86400 s"):
        wikidata.released(2025, [])
    assert (len(service.queries), clock.sleeps) == (1, [])


def test_find_keeps_quiet_during_a_pause_without_waiting(wikidata, service, clock):
    service.failures = [too_many_requests(30)]
    for _ in range(2):
        with pytest.raises(Refusal, match="30 s"):
            wikidata.find("Zorro 9")
    assert (len(service.queries), clock.sleeps) == (1, [])
    clock.now += 30
    assert wikidata.find("Zorro 9")


@pytest.mark.parametrize(
    ("failure", "cause", "attempts"),
    [
        (TIME_OUT, "too long", 4),
        (CUT_SHORT, "too long", 4),
        (Reply(502), "502 Bad Gateway", 4),
        (Reply(200, '{"results": []}'), "not a query result", 4),
        (Reply(403), "403 Forbidden", 1),
    ],
)
def test_only_passing_failures_are_retried(wikidata, service, failure, cause, attempts):
    service.failures = [failure] * 9
    with pytest.raises(Refusal, match=cause):
        wikidata.released(2025, [])
    assert len(service.queries) == attempts


def test_a_hung_or_closed_service_is_a_refusal(service):
    service.answering.clear()
    with pytest.raises(Refusal, match="too long"):
        Wikidata(service.url, timeout=0.05).find("Zorro 9")
    with StandInWikidata() as closed:
        wikidata = Wikidata(closed.url)
    with pytest.raises(Refusal, match="Cannot reach"):
        wikidata.find("Zorro 9")
