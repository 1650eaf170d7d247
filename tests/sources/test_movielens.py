from zipfile import ZipFile

import numpy as np
import pytest

from bot.errors import Refusal
from bot.sources import movielens, movielens_ratings
from bot.sources.download import download
from bot.sources.entries import Entry
from bot.sources.movielens import locate, parse_title, read_release
from tests.real_data import REAL_RELEASE, needs_real_release
from tests.stand_in_wikidata import QuietHandler, StandInServer

FILES = {
    "movies.csv": 'movieId,title,genres\r\n1,"Harbour, The (Hafen, Der) (1999) ",Sci-Fi|IMAX\r\n'
    "5,Undated,(no genres listed)\r\n",
    "links.csv": "movieId,imdbId,tmdbId\n1,0000042,\n5,,7\n",
    "tags.csv": "userId,movieId,tag,timestamp\n3,1,Twist Ending,0\n",
    "ratings.csv": "userId,movieId,rating,timestamp\r\n3,1,0.5,0\r\n\r\n9,5,5.0,0\r\n",
    "README.txt": "Summary\n===\nFilms.\n\nUsage License\n===\n\nBe kind.\n\nFurther Information\n===\nMore.",
}


def zipped(folder, changes=None):
    with ZipFile(folder / "ml.zip", "w") as file:
        for name, text in (FILES | (changes or {})).items():
            if text is not None:
                file.writestr(f"ml/{name}", text)
    return folder / "ml.zip"


def read(path, **options):
    return read_release(path, ["twist ending"], lambda *_: None, **options)


@pytest.mark.parametrize(
    ("listed", "title", "aliases"),
    [
        ("Good, the Bad and the Ugly, The", "The Good, the Bad and the Ugly", []),
        ("Lover, The (Amant, L')", "The Lover", ["L'Amant"]),
        ("Hidden (a.k.a. Cache) (Caché)", "Hidden", ["Cache", "Caché"]),
        ("Babies (Bébé(s))", "Babies", ["Bébé(s)"]),
        ("Human Centipede II (Full Sequence), The", "The Human Centipede II (Full Sequence)", []),
    ],
)
def test_titles_are_as_people_say_them(listed, title, aliases):
    assert parse_title(listed) == (title, aliases)


@pytest.mark.parametrize("title", ["(500) Days of Summer", "I, Robot", "Paris, Texas", "Die, Mommie, Die"])
def test_other_commas_and_brackets_stay(title):
    assert parse_title(title) == (title, [])


def test_a_release_is_a_name_an_address_or_a_file(tmp_path):
    assert locate("ml-32m") == "https://files.grouplens.org/datasets/movielens/ml-32m.zip"
    assert locate("http://127.0.0.1/a.zip") == "http://127.0.0.1/a.zip"
    assert locate(str(zipped(tmp_path))) == tmp_path / "ml.zip"
    with pytest.raises(Refusal, match=r"ml-32m\.zip is not a file"):
        locate("ml-32m.zip")


def test_a_release_gives_films_ratings_and_terms(tmp_path):
    release = read(zipped(tmp_path))
    assert release.entries == [
        Entry(
            ["movielens:1", "imdb:tt0000042"], "The Harbour", 1999, ["Der Hafen"], ["sci-fi"], {"twist ending": 1 / 3}
        ),
        Entry(["movielens:5"], "Undated"),
    ]
    ratings = release.ratings
    assert [ratings.keys[item] for item in ratings.items] == ["movielens:1", "movielens:5"]
    assert (ratings.users.tolist(), ratings.scores.tolist()) == ([0, 1], [1, 10])
    assert release.terms == "Be kind."


def test_tags_and_the_readme_are_optional(tmp_path):
    release = read(zipped(tmp_path, {"tags.csv": None, "README.txt": None}))
    assert release.entries[0].labels == {}
    assert "grouplens.org" in release.terms


def test_the_sample_is_of_whole_people_and_follows_the_seed(tmp_path, monkeypatch):
    monkeypatch.setattr(movielens_ratings, "CHUNK_BYTES", 100)
    rows = "".join(f"{person},{film},{1 + person % 5},0\n" for film in (1, 5) for person in range(100))
    path = zipped(tmp_path, {"ratings.csv": "userId,movieId,rating,timestamp\n" + rows})
    first, again, other = (read(path, most_ratings=40, seed=seed).ratings for seed in (1, 1, 2))
    assert np.bincount(first.users).tolist() == [2] * 20
    assert first.scores.tolist() == again.scores.tolist() != other.scores.tolist()


@pytest.mark.parametrize("chunk_bytes", [1, 1000])
@pytest.mark.parametrize(
    ("name", "added", "message"),
    [
        ("ratings.csv", "9,1,good,0\n9,5,bad,0", "line 5: “9,1,good,0” is not"),
        ("ratings.csv", "9,1", "line 5: “9,1” is not"),
        ("ratings.csv", "9,1,nan,0", "line 5: the rating nan"),
        ("ratings.csv", "9,1,3,0\n9,1,7,0\n9,1,x,0", "line 6: the rating 7"),
        ("ratings.csv", "9,2,3,0", "line 5: film 2 is not in movies.csv"),
        ("movies.csv", "x,Title,Drama", "line 4: movieid is “x”"),
        ("movies.csv", "5,Again,Drama", "line 4: film 5 is listed twice"),
        ("movies.csv", "6,,Drama", "line 4: the film has no title"),
        ("movies.csv", "6,Matrix, The,Drama", "line 4: it has 4 cells"),
        ("links.csv", "5,none,", "line 4: imdbid is “none”"),
        ("tags.csv", "3,2,dark,0", "line 3: film 2 is not in movies.csv"),
    ],
)
def test_a_broken_row_is_named(tmp_path, monkeypatch, chunk_bytes, name, added, message):
    monkeypatch.setattr(movielens_ratings, "CHUNK_BYTES", chunk_bytes)
    with pytest.raises(Refusal, match=f"ml.zip/{name}, {message}"):
        read(zipped(tmp_path, {name: FILES[name] + added}))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"movies.csv": None}, "holds no movies.csv"),
        ({"ratings.csv": "userId,movieId,rating\n"}, "holds no ratings"),
        ({"ratings.csv": "movieId,userId,rating\n1,1,1"}, "line 1: the header"),
    ],
)
def test_a_missing_part_is_named(tmp_path, changes, message):
    with pytest.raises(Refusal, match=message):
        read(zipped(tmp_path, changes))


def test_a_damaged_or_oversized_zip_is_refused(tmp_path, monkeypatch):
    path = zipped(tmp_path)
    sound = path.read_bytes()
    for damaged, cause in (sound[:200], "not a zip file"), (sound.replace(b"9,5,5.0", b"9,5,4.0"), "ratings.csv"):
        path.write_bytes(damaged)
        with pytest.raises(Refusal, match=f"ml.zip is not a sound zip file.*{cause}"):
            read(path)
    monkeypatch.setattr(movielens, "MOST_MEGABYTES", 0)
    with pytest.raises(Refusal, match=r"movies\.csv unpacks to more than"):
        read(zipped(tmp_path))


@needs_real_release
def test_a_real_release_is_downloaded_and_read(tmp_path):
    class Handler(QuietHandler):
        def do_GET(self):  # noqa: N802
            self.answer(200, {}, REAL_RELEASE.read_bytes())

    with StandInServer(Handler, "/ml.zip") as server:
        path = download(locate(server.url), tmp_path / "ml.zip", lambda *_: None)
    told = []
    release = read_release(path, ["twist ending"], lambda done, total: told.append(done / total))
    assert (len(release.entries), len(release.ratings.scores), told) == (9742, 100_836, [0.5, 1])
    assert all(len(entry.keys) == 2 for entry in release.entries)
    assert "twist ending" in next(entry for entry in release.entries if entry.title == "Memento").labels
    assert "commercial" in release.terms
