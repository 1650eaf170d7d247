import csv
import io
import json
import re
from zipfile import ZipFile

import pytest
from openpyxl import Workbook

from bot.conversation.events import File, Upload
from bot.frontends.terminal import Terminal
from bot.services import importing

LETTERBOXD = "Date,Name,Year,Letterboxd URI,Rating\n"
IMDB = "Const,Your Rating,Date Rated,Title,Original Title,Title Type,Year\n"
SHEET = "Title,Year,Rating (1-10),Date\n"


def send(person, text, name="ratings.csv"):
    return person.upload(name, text.encode())


def held(person, *columns):
    return [tuple(row[column] for column in columns or ("title", "year", "overall")) for row in person.export()]


def leftovers(answer):
    [file] = [message.file for message in answer.messages if message.file]
    return {row["title"]: row["reason"] for row in csv.DictReader(io.StringIO(file.content.decode("utf-8-sig")))}


def zipped(files):
    with ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, text in files.items():
            archive.writestr(name, text)
    return buffer.getvalue()


def workbook(*rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


TRAKT = [{"rated_at": "2024-02-01T10:00:00.000Z", "rating": 9, "movie": {"title": "The Matrix", "year": 1999}}]
FORMATS = {
    "Letterboxd": f"{LETTERBOXD}2024-02-01,The Matrix,1999,x,4.5",
    "IMDb": f"{IMDB}tt0133093,9,2024-02-01,Матрица,The Matrix,Film,1999",
    "IMDb 2017": "position,const,created,Title,Title type,You rated,Year\n"
    "1,tt0133093,Thu Feb  1 00:00:00 2024,The Matrix,Feature Film,9,1999",
    "IMDb signed out": "position,const,Title,Title type,ann-77 rated,Year\n1,tt0133093,The Matrix,Feature Film,9,1999",
    "MovieLens": 'movie_id,imdb_id,tmdb_id,rating,average_rating,title\n2571,0133093,603,4.5,4.1,"Matrix, The (1999)"',
    "Trakt": json.dumps(TRAKT),
    "Criticker": 'Score, Film Name, Year, Date Rated, Mini Review, URL, IMDB ID\n90,"The Matrix",1999,,"",,tt0133093',
    "spreadsheet": 'My films\n\nFILM;SCORE\n"Matrix, The";9,0\n',
    "spreadsheet xlsx": workbook(["Title", "Year", "Rating"], ["matrix", 1999, 9]),
}


@pytest.mark.parametrize("form", FORMATS)
def test_each_format_arrives_and_ends_in_suggestions(ann, form):
    content = FORMATS[form]
    answer = ann.upload("download", content if isinstance(content, bytes) else content.encode())
    assert answer.text.startswith(f"I read 1 row ({form.split()[0]}):\n• 1 rating saved")
    assert held(ann) == [("The Matrix", "1999", "9")]
    assert len(answer.titles) == 5
    assert "The Matrix (1999)" not in answer.titles


def test_a_zip_puts_everything_in_its_place_with_its_date(ann):
    lists = "Date,Name,Year,Letterboxd URI\n"
    files = {
        "ratings.csv": f"{LETTERBOXD}2021-03-04,Fargo,1996,x,4.5",
        "watched.csv": f"{lists}2021-03-04,Fargo,1996,x\n2022-05-06,Heat,1995,x",
        "watchlist.csv": f"{lists}2023-07-08,Alien,1979,x",
        "deleted/ratings.csv": f"{LETTERBOXD}2020-01-01,Jaws,1975,x,1",
    }
    assert "I read 4 rows" in ann.upload("letterboxd.zip", zipped(files)).text
    assert [(title, kind, date[:10]) for title, kind, date in held(ann, "title", "kind", "date")] == [
        ("Fargo", "rating", "2021-03-04"),
        ("Heat", "seen", "2022-05-06"),
        ("Alien", "watchlist", "2023-07-08"),
    ]
    assert "Alien (1979)" in ann.say("/watchlist").text


def test_every_row_is_accounted_for_and_a_second_import_changes_nothing(ann):
    rows = [
        "tt0116282,9,2024-02-01,Fargo,,Movie,1996",
        "tt0116282,7,2020-02-01,Fargo,,Movie,1996",
        "tt2802850,8,2024-02-01,Fargo,,TV Series,2014",
        "tt0113277,great,2024-02-01,Heat,,Movie,1995",
        "tt9000001,6,2024-02-01,Our Holiday in Skegness,,Movie,2019",
        "tt0078748,8,2024-02-01,Alien,,Movie,1976",
        "tt0073195,0,2024-02-01,Jaws,,Movie,1975",
    ]
    answer = send(ann, IMDB + "\n".join(rows))
    assert sum(map(int, re.findall(r"^• (\d+)", answer.text, re.MULTILINE))) == len(rows)
    for line in "2 ratings saved", "1 marked as seen", "1 TV series", "1 doubtful", "1 repeated", "own entries: 1":
        assert line in answer.text
    assert list(leftovers(answer)) == ["Fargo", "Heat", "Alien"]
    assert "“great” is not a score" in leftovers(answer)["Heat"]
    before, again = ann.export(), send(ann, IMDB + "\n".join(rows))
    assert "3 that I had already" in again.text
    assert "Undo the import" not in again.labels
    assert "(1 left)" in ann.tap("Check the doubtful").text
    assert ann.export() == before


def test_an_ambiguous_scale_is_asked_about(open_bot, ann):
    bob, sheet = open_bot.person("Bob"), "Title,Rating\nFargo,4\nToy Story,2.5"
    assert send(ann, sheet).labels == ["Out of 5", "Out of 10"]
    assert ann.ratings() == {}
    ann.tap("Out of 5")
    assert ann.ratings() == {"Fargo": 8, "Toy Story": 5}
    send(bob, sheet)
    bob.say("10")
    assert bob.ratings() == {"Fargo": 4, "Toy Story": 2.5}


def test_the_year_and_the_other_rows_tell_namesakes_apart(ann):
    send(ann, f"{SHEET}Dune,1984,4\nDune,2021,9\nWhiplash,2014,8\nWhiplash,2013,8\nHeat,2026,3\nSe7en,1996,7")
    assert held(ann) == [
        *(("Dune", "1984", "4"), ("Dune", "2021", "9"), ("Whiplash", "2014", "8"), ("Whiplash", "2013", "8")),
        *(("Heat", "2026", "3"), ("Se7en", "1995", "7")),
    ]


def test_titles_as_other_services_write_them(ann):
    rows = "Star Wars,1977,9", "Mission: Impossible – Rogue Nation,2015,8", "Druk,2020,7", "Toy Story in 3D,1995,6"
    assert "1 doubtful" in send(ann, SHEET + "\n".join(rows)).text
    assert [title.rpartition(" - ")[2] for title in ann.ratings()] == ["A New Hope", "Rogue Nation", "Another Round"]
    assert ann.tap("Check the doubtful").labels[0] == "Toy Story (1995)"


def test_unknown_namesakes_with_different_ids_stay_apart(ann):
    send(ann, f"{IMDB}tt9000011,3,,Low Tide Club,,Movie,2020\ntt9000012,9,,Low Tide Club,,Short,2020")
    assert held(ann, "overall", "ids") == [("3", "imdb:tt9000011; typed"), ("9", "imdb:tt9000012; typed")]


def test_doubts_are_settled_by_a_tap_once_and_undone_with_the_import(ann):
    sheet = f"{SHEET}Alien,1976,8,2024-02-01\nJaws,1972,6,2024-02-02"
    summary = send(ann, sheet)
    assert "“Alien (1976)”" in ann.tap("Check the doubtful").text
    ann.tap("Alien (1979)")
    assert "no doubtful rows left" in ann.tap("None of these").text
    assert held(ann) == [("Alien", "1979", "8"), ("Jaws", "1972", "6")]
    assert "2 that I had already" in send(ann, sheet).text
    ann.tap("Undo the import", on=summary)
    assert ann.export() == []


def test_an_older_file_never_overwrites_a_newer_rating(ann):
    for score, year in (8, 2020), (8, 2024), (5, 2022):
        answer = send(ann, f"{SHEET}Fargo,1996,{score},{year}-01-01")
    assert leftovers(answer) == {"Fargo": "you have a newer rating"}
    send(ann, f"{SHEET}Fargo,1996,3,")
    assert ann.ratings() == {"Fargo": 8}
    send(ann, f"{SHEET}Fargo,1996,9,2025-01-01")
    assert ann.ratings() == {"Fargo": 9}


def test_a_date_in_the_future_does_not_beat_what_is_typed_later(ann):
    send(ann, sheet := f"{SHEET}Fargo,1996,3,2042-01-01")
    ann.say("Fargo 9")
    send(ann, sheet)
    assert ann.ratings() == {"Fargo": 9}


def test_undo_takes_back_the_whole_import_and_leaves_later_ratings(ann):
    ann.say("Fargo 4")
    ann.bot.clock.advance(days=9)
    summary = send(ann, f"{SHEET}Fargo,1996,9,2027-01-09\nHeat,1995,8\nAlien,1979,7\nJaws,1972,6")
    ann.say("Alien 10")
    ann.tap("Undo the import", on=summary)
    assert ann.ratings() == {"Fargo": 4, "Alien": 10}
    assert "no doubtful rows" in ann.tap("Check the doubtful", on=summary).text


def test_a_long_file_lets_others_in_and_is_one_change_even_after_a_crash(open_bot, ann, monkeypatch):
    monkeypatch.setattr(importing, "ROWS_AT_ONCE", 2)
    newcomer, told = open_bot.stranger("Cy"), []
    open_bot.files["long"] = content = (SHEET + "".join(f"Home Video {n},2001,7\n" for n in range(5))).encode()
    event = File(newcomer.origin(77), Upload("long.csv", len(content), "long"))

    def answer_ann_and_crash_once(text):
        told.append((text, ann.say("Fargo 8").text))
        if len(told) == 1:
            raise SystemExit

    monkeypatch.setattr(open_bot, "progress", answer_ann_and_crash_once)
    with pytest.raises(SystemExit):
        newcomer.send(event)
    assert "I read 5 rows" in newcomer.send(event).text
    assert told[-1][0] == "Saving: 4 of 5 rows…"
    assert all("Fargo (1996)" in reply for _, reply in told)
    assert (len(newcomer.ratings()), ann.ratings()) == (5, {"Fargo": 8})
    newcomer.say("/undo")
    assert newcomer.export() == []


def test_an_entry_that_two_people_import_is_one_entry(open_bot, ann):
    bob, sheet = open_bot.person("Bob"), f"{SHEET}The Allotment Tapes,2018,7"
    for person in ann, bob, bob, ann:
        send(person, sheet)
    assert held(ann) == held(bob) == [("The Allotment Tapes", "2018", "7")]


def test_the_summary_says_what_was_learned(ann):
    loved = "Alien", "The Shining", "The Exorcist", "Poltergeist", "Rosemary's Baby", "The Blair Witch Project"
    disliked = "Toy Story", "Shrek", "Finding Nemo", "Aladdin", "The Lion King", "Monsters Inc"
    rows = [*(f"{title},10" for title in loved), *(f"{title},2" for title in disliked)]
    summary = send(ann, "\n".join(["Title,Rating", *rows])).text
    assert ann.say("/taste").text in summary


def test_refusals_name_their_cause_and_store_nothing(open_bot, ann):
    assert "not about films" in send(ann, "Book Id,Title,My Rating\n1,Dune,5").text
    assert "can't find ratings" in send(ann, "Dear diary").text
    assert "over 20 MB" in ann.send(File(ann.origin(1), Upload("huge.csv", 10**8, "never fetched"))).text
    assert "in private" in send(ann.within(open_bot.group(ann)), FORMATS["Letterboxd"]).text
    assert ann.export() == []


def test_a_path_in_the_terminal(open_bot, tmp_path):
    (path := tmp_path / "my films.csv").write_text("Title;Rating\nAmélie;4,5\n;3", encoding="cp1252")
    terminal = Terminal(open_bot.app, out := io.StringIO())
    for line in f"'{path}'", "Out of 5", "/history", "/forget", "Yes, erase everything":
        terminal.hear(line)
    assert re.search(r"leftovers\.csv.*1 rating saved.*Am[eé]lie \(2001\)\W+9", out.getvalue(), re.DOTALL)
