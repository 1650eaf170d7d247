"""Reading each format. The files are invented, in the services' layouts."""

import csv
import io
import json
import zipfile
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.errors import Refusal
from bot.sources.exports import (
    MAX_BYTES,
    MAX_ROWS,
    MAX_UNPACKED_BYTES,
    AmbiguousScale,
    read_export,
    write_export,
    write_leftovers,
    write_letterboxd,
)

LISTED = "Date,Name,Year,Letterboxd URI"
SAMPLES = {
    "letterboxd.csv": f"""{LISTED},Rating
2021-03-14,Amélie,2001,https://boxd.it/a,4.5
2022-11-02,"Paris, Texas",1984,https://boxd.it/b,3
""",
    "imdb-2017.csv": """position,const,created,modified,description,Title,Title type,You rated,IMDb Rating,Year
1,tt0211915,Sun Mar 14 00:00:00 2021,,,Amélie,Feature Film,9,8.3,2001
2,tt0087884,Wed Nov  2 00:00:00 2022,,,"Paris, Texas",Feature Film,6,8.1,1984
""",
    "imdb.csv": """Const,Your Rating,Date Rated,Title,URL,Title Type,IMDb Rating,Year
tt0211915,9,2021-03-14,Amélie,,movie,8.3,2001
tt0087884,6,2022-11-02,"Paris, Texas",,tvMovie,8.1,1984
""",
    "imdb-2025.csv": """Const,Your Rating,Date Rated,Title,Original Title,URL,Title Type,IMDb Rating,Year
tt0211915,9,2021-03-14,Amélie,Le fabuleux destin d'Amélie Poulain,,Film,8.3,2001
tt0087884,6,2022-11-02,"Paris, Texas","Paris, Texas",,Película,8.1,1984
""",
    "movielens.csv": """movie_id,imdb_id,tmdb_id,rating,average_rating,title
4973,0211915,194,4.5,4.1,Amélie (2001)
1305,87884,655,3.0,3.9,"Paris, Texas (1984)"
""",
    "criticker.csv": """Score, Film Name, Year, Date Rated, Mini Review, URL, IMDB ID
90,"Am&eacute;lie",2001,"Mar 14 2021, 00:00","",https://www.criticker.com/film/a/,tt0211915
60,"Paris, Texas",1984,2022-11-02 00:00,"",https://www.criticker.com/film/b/,tt0087884
""",
    "goodreads.csv": """Book Id,Title,ISBN,My Rating,Original Publication Year,Date Read,Date Added,Exclusive Shelf
7,"Amélie (Montmartre, #1)","=""012345678X""\",4.5,2001,2021/03/14,2020/01/01,read
8,"Paris, Texas",="",3,1984,,2022/11/02,read
""",
    "tastebud.csv": """title,year,overall,features,context,kind,date,ids
Amélie,2001,9,whimsy=10; acting=8.5,date night,rating,2021-03-14T00:00:00+00:00,imdb:tt0211915
"Paris, Texas",1984,6,,,rating,2022-11-02T00:00:00+00:00,
""",
    "plain.csv": """Movie,Year,My rating,Date watched
Amélie,2001,9,2021-03-14
"Paris, Texas",1984,6,2022-11-02
""",
    "headerless.csv": 'Amélie (2001),9\n"Paris, Texas (1984)",6\n',
}
TRAKT = [
    {"rated_at": "2021-03-14T01:00:00+01:00", "rating": 9, "movie": {"title": "Amélie", "ids": {"imdb": "tt0211915"}}},
    {"listed_at": "2022-11-02T00:00:00.000Z", "movie": {"title": "Heat", "year": 1995, "ids": {"tmdb": 949}}},
    {"last_watched_at": "2022-11-02T00:00:00.000Z", "movie": {"title": "Up", "year": None, "ids": None}},
    {"rating": 8, "type": "episode", "episode": {"title": "Pilot"}, "show": {"title": "Lost"}},
    None,
]
EXPECTED = [("Amélie", 2001, 9), ("Paris, Texas", 1984, 6)]
DAYS = [datetime(2021, 3, 14, tzinfo=UTC), datetime(2022, 11, 2, tzinfo=UTC)]


def read(text, name="mine.csv", top_score=None):
    return read_export(name, text.encode(), top_score)


def ratings(export):
    return [(record.title, record.year, record.score) for record in export.records]


def kinds(export):
    return {record.title: record.kind for record in export.records}


def scored(*scores, heading="Rating"):
    return f"Title;{heading}\n" + "".join(f"Item {place};{score}\n" for place, score in enumerate(scores))


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, text in files.items():
            archive.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, 1)
    return buffer.getvalue()


def workbook(**sheets):
    book, buffer = openpyxl.Workbook(), io.BytesIO()
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def resaved(text, separator):
    buffer = io.StringIO()
    csv.writer(buffer, delimiter=separator).writerows(csv.reader(io.StringIO(text)))
    return buffer.getvalue().replace("4.5", "4,5")


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_same_ratings_however_it_is_saved(name):
    text = SAMPLES[name]
    files = [
        text.encode(),
        text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        resaved(text, ";").encode("cp1252"),
        resaved(text, "\t").encode("utf-16"),
        workbook(Mine=csv.reader(io.StringIO(text))),
        zipped({"export/mine.csv": text}),
    ]
    for data in files:
        export = read_export("upload", data)
        assert ratings(export) == EXPECTED
        assert not export.skipped
        assert name.split(".")[0].split("-")[0] in (export.format.lower(), "plain", "headerless")
        if name not in ("movielens.csv", "headerless.csv"):
            assert [record.date for record in export.records] == DAYS


def test_ids_and_original_titles():
    assert read(SAMPLES["movielens.csv"]).records[1].keys == ("movielens:1305", "imdb:tt0087884", "tmdb:655")
    assert [r.keys for r in read(SAMPLES["goodreads.csv"]).records] == [
        ("goodreads:7", "isbn:012345678X"),
        ("goodreads:8",),
    ]
    assert read(SAMPLES["imdb-2025.csv"]).records[0].original_title == "Le fabuleux destin d'Amélie Poulain"


def test_movielens_titles_are_put_as_people_say_them():
    [record] = read('movie_id,imdb_id,rating,average_rating,title\n1,2,4,4,"Postman, The (Postino, Il) (1994)"').records
    assert (record.title, record.original_title, record.year) == ("The Postman", "Il Postino", 1994)


def test_windows_text_rich_in_accents():
    export = read_export("a.csv", "Title,Rating\nÅmål,8\nÉÉÉ,7\n8½,9\n".encode("cp1252"))
    assert list(kinds(export)) == ["Åmål", "ÉÉÉ", "8½"]


def test_scores_that_are_all_below_zero_are_reported():
    assert "not a score" in read(scored(-6)).skipped[0].reason


def test_a_letterboxd_zip_accounts_for_every_current_row():
    data = zipped(
        {
            "profile.csv": "Date Joined,Username\n2020-01-01,me\n",
            "ratings.csv": f"{LISTED},Rating\n2020-01-01,Heat,1995,u,4\n",
            "diary.csv": f"{LISTED},Rating,Rewatch,Tags,Watched Date\n2023-01-01,Heat,1995,d,2,,,2023-01-01\n"
            "2023-01-01,Up,2009,e,5,,,2022-06-01\n2023-01-01,Up,2009,f,1,,,2021-06-01\n",
            "watched.csv": f"{LISTED}\n2020-01-01,Heat,1995,u\n2020-01-01,Heat,1986,v\n",
            "watchlist.csv": f"{LISTED}\n2020-01-01,Ran,,w\n",
            "likes/films.csv": f"{LISTED}\n2020-01-01,Up,2009,x\n",
            "deleted/diary.csv": f"{LISTED},Rating\n2020-01-01,Gone,2000,y,1\n",
            "lists/watchlist.csv": "Position,Name,Year,URL,Description\n1,Listed,2000,z,\n",
            "shopping.csv": "milk\n",
        }
    )
    export = read_export("letterboxd.zip", data)
    assert ratings(export) == [("Heat", 1995, 8), ("Up", 2009, 10), ("Heat", 1986, None), ("Ran", None, None)]
    assert [record.kind for record in export.records] == ["rating", "rating", "seen", "watchlist"]
    assert (export.format, export.superseded, export.skipped) == ("Letterboxd", 4, [])
    assert ["shopping.csv" in note for note in export.notes] == [True]


@pytest.mark.parametrize(
    ("name", "text", "kind"),
    [
        ("watchlist (1).csv", f"{LISTED}\n,Ran,1985,u", "watchlist"),
        ("films.csv", f"{LISTED}\n,Ran,1985,u", "seen"),
        ("a.csv", f"{LISTED},Rating\n,Ran,1985,u,0", "seen"),
        ("a.csv", "Position,Const,Title,Title Type,Your Rating\n1,tt1,Ran,Movie,", "watchlist"),
        ("a.csv", "movie_id,imdb_id,tmdb_id,average_rating,title\n1,2,3,4.1,Ran (1985)", "watchlist"),
        ("a.csv", "Book Id,Title,My Rating,Exclusive Shelf\n1,Ran,0,to-read", "watchlist"),
        ("a.csv", "Book Id,Title,My Rating,Exclusive Shelf\n1,Ran,0,read", "seen"),
        ("to watch.csv", "Title;Year\nRan;1985", "watchlist"),
    ],
)
def test_rows_without_a_score_go_to_their_place(name, text, kind):
    assert kinds(read(text, name)) == {"Ran": kind}


def test_series_are_told_from_other_titles_in_any_language():
    series = ["tvEpisode", "TV Mini Series", "Episodio TV", "Fernsehserie", "Série télévisée", "Épisode", "टीवी सीरीज़"]
    others = ["Video Game", "Podcast Episode", "Jeu vidéo"]
    kept = ["TV Movie", "Téléfilm", "Cortometraggio", "Video", "TV Special", ""]
    rows = "".join(f"tt{place},7,{kind}.,{kind}\n" for place, kind in enumerate(series + others + kept, 1))
    export = read("Const,Your Rating,Title,Title Type\n" + rows)
    assert [row.series for row in export.skipped] == [True] * len(series) + [False] * len(others)
    assert len(export.records) == len(kept)


def test_criticker_out_of_ten_with_a_zero_and_a_series():
    export = read("Score, Film Name, Date Rated, Mini Review, URL\n0,A,,,\n8,B &amp; C,,,\n9,D,,,https://c.com/tv/D/")
    assert ratings(export) == [("A", None, 1), ("B & C", None, 8)]
    assert export.skipped[0].series


def test_trakt():
    export = read(json.dumps(TRAKT))
    assert kinds(export) == {"Amélie": "rating", "Heat": "watchlist", "Up": "seen"}
    assert (export.records[0].keys, export.records[0].date) == (("imdb:tt0211915",), DAYS[0])
    assert [(row.line, row.title, row.series) for row in export.skipped] == [(4, "Lost", True), (5, "", False)]


def test_a_workbook_with_typed_cells_and_several_sheets():
    rated = [["My list"], [], [None, "Titel", "Jahr", "Bewertung", "Datum"], [None, 1917, 2019.0, 8.5, DAYS[0].date()]]
    export = read_export("a.xlsx", workbook(Rated=rated, Watchlist=[["Title"], ["Ran"]]))
    assert kinds(export) == {"1917": "rating", "Ran": "watchlist"}
    assert (ratings(export)[0], export.records[0].date, export.records[0].line) == (("1917", 2019, 8.5), DAYS[0], 4)


@pytest.mark.parametrize(
    "cell", ["7", "7,0", "7/10", "3.5 / 5", "14 out of 20", "70%", "3.5 stars", "3½ stars", "★★★½", "★★★½☆", "3 1/2*"]
)
def test_ways_to_write_a_score(cell):
    assert read(scored(cell)).records[0].score == 7


@pytest.mark.parametrize("heading", ["Stars", "Rating (1-5)", "Score out of 5", "Rating /5", "My rating [0.5–5]"])
def test_a_heading_can_state_the_scale(heading):
    assert read(scored(4, heading=heading)).records[0].score == 8


@pytest.mark.parametrize(("scores", "choices"), [((4, 5), [5, 10]), ((12, 17), [20, 100]), ((7, 8, 85), [10, 100])])
def test_an_unclear_scale_is_asked_for(scores, choices):
    with pytest.raises(AmbiguousScale) as asked:
        read(scored(*scores))
    assert asked.value.choices == choices
    for top in choices:
        assert read(scored(*scores), top_score=top).records[0].score == max(1, scores[0] * 10 / top)


def test_one_slip_does_not_rescale_the_rest():
    export = read(scored(*[7] * 20, 77))
    assert {record.score for record in export.records} == {7}
    assert "out of 10" in export.skipped[0].reason


def test_bad_rows_are_reported_and_stop_nothing():
    export = read('Title,Score\nA,good\n,7\n"Open quote,7\nB,0\nC,8,5\nTitle,Score\nD,-1\n"E, F",9\nG,\nAverage,7\n')
    assert ratings(export) == [("B", None, 1), ("E, F", None, 9)]
    assert [row.line for row in export.skipped] == [2, 3, 4, 6, 7, 8, 10, 11]


@pytest.mark.parametrize(
    "cell", ["14/03/2021", "3/14/21", "14.3.2021", "14 March 2021", "14-Mar-21", "44269", "3/14/2021 12:00 AM"]
)
def test_ways_to_write_a_date(cell):
    assert read(f"Title,Score,Date\nA,8,{cell}").records[0].date == DAYS[0]


def test_day_or_month_first_is_told_by_the_column_and_never_guessed():
    text = "Title,Score,Date\nA,8,02/11/2022\n"
    assert read(text + "B,8,14/03/2021").records[0].date == DAYS[1]
    assert read(text).records[0].date is None
    assert "02/11/2022" in read(text).notes[0]


def test_only_a_bracketed_year_is_taken_from_a_title():
    export = read("[REC] (2007),8\nBlade Runner 2049,9\n1917,7\n")
    assert ratings(export) == [("[REC]", 2007, 8), ("Blade Runner 2049", None, 9), ("1917", None, 7)]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "no rows"),
        (lambda: b"Title,Rating\n", "no rows"),
        (lambda: b"Title,Minutes\nUp,96\nRan,99\n", "Title and Rating"),
        (lambda: f"{LISTED}\n,Ran,1985,u".encode(), "Rename"),
        (lambda: json.dumps(TRAKT).encode()[:-9], "incomplete"),
        (lambda: zipped(SAMPLES)[:-30], "incomplete"),
        (lambda: zipped({"photo.jpg": "x"}), "no ratings"),
        (lambda: b"\xd0\xcf\x11\xe0", "xlsx"),
        (lambda: bytes(MAX_BYTES + 1), "20 MB"),
        (lambda: zipped({"a.csv": bytes(MAX_UNPACKED_BYTES + 1)}), "100 MB"),
        (lambda: zipped({"a.csv": "Up,8", "b.csv": "Title,Score\n" + "A,8\n" * (MAX_ROWS + 1)}), "100,000 rows"),
    ],
)
def test_refusals_name_the_cause(make, cause):
    with pytest.raises(Refusal, match=cause):
        read_export("upload", make())


def read_and_write_back(data):
    with suppress(Refusal, AmbiguousScale):
        export = read_export("watched", data)
        assert all(record.title and 1 <= (record.score or 1) <= 10 for record in export.records)
        assert write_letterboxd(export.records)
        assert write_leftovers(export.skipped)
        if export.records:
            again = read_export("again", write_export(export.records)).records
            assert [replace(r, source="", line=0) for r in again] == [
                replace(r, source="", line=0) for r in export.records
            ]


SEEDS = [text.encode() for text in (*SAMPLES.values(), json.dumps(TRAKT))] + [zipped(SAMPLES)]
SPLICES = st.binary(max_size=4) | st.text("\"',;\t\r\n\0/:-.½★²٣09eT&#{}[]\\u=%", max_size=8).map(str.encode)
JSON = st.recursive(
    st.none() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.dictionaries(st.sampled_from(["movie", "title", "year", "ids", "imdb", "rating"]), inner),
)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(SEEDS), st.lists(st.tuples(st.integers(0, 5000), st.integers(0, 6), SPLICES), max_size=4))
def test_damaged_files_are_read_or_refused(data, edits):
    for place, length, splice in edits:
        start = place % len(data)
        data = data[:start] + splice + data[start + length :]
    read_and_write_back(data)


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(JSON, max_size=3))
def test_any_json_is_read_or_refused(entries):
    read_and_write_back(json.dumps([TRAKT[0], *entries]).encode())
