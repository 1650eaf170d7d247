import csv
import io
from dataclasses import replace
from datetime import UTC, datetime
from typing import get_args

from hypothesis import example, given, settings
from hypothesis import strategies as st

from bot.sources.exports import Kind, Record, Skipped, read_export, write_export, write_leftovers, write_letterboxd

TEXT = st.text(st.characters(exclude_categories=()), max_size=12) | st.text("=+-@'\";,% \t\r\n3Bé\\", max_size=6)
NAME = TEXT.filter(lambda text: text and not any("\ud800" <= letter <= "\udbff" for letter in text))
RECORDS = st.builds(
    Record,
    title=NAME,
    year=st.none() | st.integers(1, 2100),
    original_title=st.just("") | NAME,
    keys=st.lists(NAME, max_size=2).map(tuple),
    kind=st.sampled_from(get_args(Kind)),
    score=st.none() | st.floats(1, 10),
    date=st.none() | st.datetimes(timezones=st.just(UTC)),
    context=st.just("") | NAME,
    features=st.dictionaries(NAME, st.floats(1, 10), max_size=3),
)
FARGO = Record(
    title="Fargo",
    year=1996,
    score=8.5,
    keys=("movielens:608", "imdb:tt0116282"),
    date=datetime(2024, 2, 1, 20, 30, tzinfo=UTC),
    features={"black comedy": 10.0, "acting": 9},
)


def rows(data):
    return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"), newline="")))


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.lists(RECORDS, min_size=1, max_size=3))
@example([FARGO, FARGO, Record(title="=1+1", features={"a;b=c": 2, "%3B": 3}), Record(title="'71")])
def test_an_export_gives_back_every_record_and_holds_no_formula(records):
    data = write_export(records)
    assert [replace(record, source="", line=0) for record in read_export("a.csv", data).records] == records
    assert not any(cell.lstrip().startswith(tuple("=+-@")) for row in rows(data) for cell in row.values())


def test_an_export_is_plain_to_read():
    assert write_export([FARGO]).decode().splitlines() == [
        "title,year,overall,features,context,kind,date,ids,original_title",
        "Fargo,1996,8.5,black comedy=10; acting=9,,rating,2024-02-01T20:30:00+00:00,movielens:608; imdb:tt0116282,",
    ]


def test_excel_is_told_of_utf_8():
    assert write_export([Record(title="Amélie")]).startswith(b"\xef\xbb\xbf")


def test_letterboxd_gets_what_was_watched_once_each():
    older = replace(FARGO, score=2, date=datetime(2020, 1, 1, tzinfo=UTC))
    data = write_letterboxd([FARGO, older, Record(title="+1", kind="seen"), Record(title="Ran", kind="watchlist")])
    assert data.decode().splitlines() == [
        "Title,Year,imdbID,tmdbID,Rating10,WatchedDate",
        "Fargo,1996,tt0116282,,9,2024-02-01",
        "'+1,,,,,",
    ]
    assert [record.score for record in read_export("a.csv", data).records] == [9, None]


def test_leftovers_give_the_place_and_the_reason():
    data = write_leftovers([Skipped("a.csv", 3, "@home", "no score")])
    assert rows(data) == [{"file": "a.csv", "line": "3", "title": "'@home", "reason": "no score"}]
