from contextlib import closing
from zipfile import ZipFile

import pytest
from sqlmodel import SQLModel
from typer.testing import CliRunner

from bot.cli import app
from bot.errors import Refusal
from bot.services import updating
from bot.settings import load_settings
from storage.database import Database
from tests.chat import Bot, settings_for
from tests.real_data import REAL_RELEASE, needs_real_release
from tests.sources.test_download import FileHandler
from tests.stand_in_wikidata import Film, Reply, StandInServer, StandInWikidata

RELEASE = {
    # Heat has a new id, and its old one now stands for another film.
    "movies.csv": "movieId,title,genres\n608,Fargo (1996),Crime\n6,Glass Harbour (2026),Drama\n"
    '900001,Heat (1995),Crime\n900002,"Salt Orchard, The (Salzgarten, Der) (2026)",Drama\n',
    "links.csv": "movieId,imdbId\n608,0116282\n6,9000001\n900001,0113277\n900002,9000002\n",
    "tags.csv": "userId,movieId,tag\n1,900002,Twist Ending\n",
    "ratings.csv": "userId,movieId,rating\n1,608,5\n1,6,3\n2,608,4\n2,900001,4.5\n2,900002,2\n",
    "README.txt": "Usage License\n===\n\nNo commercial use.\n",
}
FILMS = [
    Film("Q1", "Glass Harbour", ["tt9000001"], ["2026-01-01"], {"de": ["Der Glashafen"]}, [95], ["R"]),
    Film("Q2", "Winter Kite", ["tt9000003"], ["2026-06-01"], directors=["Ines Maro"]),
]
DOMAIN = 'noun = "restaurant"\nverb = "visit"\nitems = "items.csv"\nratings = "ratings.csv"\n'
ITEMS = "item,title,genres,street\n1,Café Rouge,French,High Street\n2,Wasabi Den,Japanese,\n"


@pytest.fixture
def run(monkeypatch):
    def run(home, *arguments, wikidata=""):
        monkeypatch.setenv("TASTEBUD_HOME", str(home))
        monkeypatch.setenv("TASTEBUD_WIKIDATA_URL", wikidata)
        monkeypatch.setattr("bot.cli.catalog.settings_with_logging", load_settings)  # The tests keep their logging.
        return CliRunner().invoke(app, ["catalog", *map(str, arguments)], catch_exceptions=False).output

    return run


@pytest.fixture
def server():
    with StandInServer(FileHandler, "/ml.zip") as server:
        server.version, server.cut_at, server.slip, server.statuses = {"ETag": '"one"'}, None, 0, []
        yield server


def release(folder, changes=None):
    with ZipFile(folder / "ml.zip", "w") as file:
        for name, text in (RELEASE | (changes or {})).items():
            file.writestr(f"ml/{name}", text)
    return (folder / "ml.zip").read_bytes()


def contents(home):
    with closing(Database(settings_for(home).database)) as database, database.read() as db:
        return [db.connection().execute(table.select()).all() for table in SQLModel.metadata.sorted_tables]


def held(person):
    return [(row["title"], row["year"], row["overall"]) for row in person.export()]


def test_an_update_is_resumed_beside_a_live_bot_and_moves_no_rating(run, bot, home, server, tmp_path, monkeypatch):
    monkeypatch.setattr(updating, "STORED_AT_ONCE", 2)
    ann, server.content, server.cut_at = bot.person("Ann"), release(tmp_path), 300
    ann.upload("a.csv", b"Title,Year,Rating\nFargo,1996,9\nHeat,1995,8\nDer Salzgarten,2026,7")
    ann.upload("b.csv", b"title,year,overall,features,ids\nFargo,1997,2,,typed")  # a namesake, which has to stay apart
    with pytest.raises(Refusal, match="Run the command again"):
        run(home, "update", server.url)
    server.cut_at = None

    with StandInWikidata(FILMS) as service:
        answer, arguments = service.reply, (home, "update", server.url, "--language", "de")

        def refuse_the_last_step(headers, query):
            assert "Toy Story (1995)" in ann.say("Toy Story 6").text
            return Reply(403) if "tt9000002" in query else answer(headers, query)

        monkeypatch.setattr(service, "reply", refuse_the_last_step)
        with pytest.raises(Refusal, match="Wikidata answered 403"):
            run(*arguments, wikidata=service.url)
        monkeypatch.setattr(service, "reply", answer)
        service.queries.clear()
        output = run(*arguments, wikidata=service.url)
    assert server.statuses == [200, 206, 304]
    assert len(service.queries) == 1
    for expected in "No commercial use.", "Downloading…", "Storing…", "Stored 4 films", "Filled in":
        assert expected in output

    bot.app.library.refresh()
    assert held(ann) == [
        *(("Fargo", "1996", "9"), ("Heat", "1995", "8"), ("The Salt Orchard", "2026", "7")),
        *(("Fargo", "1997", "2"), ("Toy Story", "1995", "6")),
    ]
    assert "imdb:tt0113277; movielens:900001" in ann.export()[1]["ids"]
    assert "Rated R" in str(ann.search("Der Glashafen")[0])
    assert "Ines Maro" in str(ann.search("Winter Kite")[0])
    assert "Twist ending" in str(bot.person("Bob").search("The Salt Orchard")[0])


@needs_real_release
def test_the_real_release_leaves_every_rating_on_its_film(run, bot, home, server):
    ann, catalog, server.content = bot.person("Ann"), bot.app.library.current.shelf.catalog, REAL_RELEASE.read_bytes()
    rows = (f'"{catalog.titles[item]}",{catalog.content.years[item]},{1 + item % 10}' for item in range(1, 10_000, 17))
    ann.upload("a.csv", "\n".join(["Title,Year,Rating (1-10)", *rows]).encode())
    before = held(ann)
    output = run(home, "update", server.url)
    assert "may not use this information for any commercial" in output
    assert "Stored 9,742 films, and trained on 100,836 ratings." in output
    assert held(ann) == before
    bot.app.library.refresh()
    ann.upload("b.csv", b"Const,Your Rating,Date Rated,Title\ntt0116282,3,2025-01-01,Nothing Like Its Title")
    assert ann.ratings()["Fargo"] == 3


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"ratings.csv": RELEASE["ratings.csv"] + "3,608,lots\n"}, r"ratings\.csv, line 7: “3,608,lots” is not"),
        ({"movies.csv": RELEASE["movies.csv"] + "6,Again (2020),\n"}, r"movies\.csv, line 6: film 6 is listed twice"),
        (None, r"\.zip is not a sound zip file"),
    ],
)
def test_a_broken_release_names_its_fault_and_changes_nothing(run, home, server, tmp_path, changes, message):
    server.content, before = release(tmp_path, changes) if changes else b"<html>Not here</html>", contents(home)
    with pytest.raises(Refusal, match=message):
        run(home, "update", server.url)
    assert contents(home) == before
    assert not list(home.glob("downloads/*.zip"))


def test_ctrl_c_says_how_to_go_on(run, home, tmp_path, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    release(tmp_path)
    monkeypatch.setattr(updating, "store_release", interrupt)
    assert "Run the same command again" in run(home, "update", tmp_path / "ml.zip")


@pytest.fixture
def pack(tmp_path):
    (folder := tmp_path / "restaurants").mkdir()
    for name, text in {"domain.toml": DOMAIN, "items.csv": ITEMS, "ratings.csv": "user,item,overall\na,1,4\n"}.items():
        (folder / name).write_text(text, encoding="utf-8")
    return folder


def test_loading_a_domain_again_updates_it_and_keeps_ratings(run, pack, tmp_path):
    home = tmp_path / "eating"
    assert "Loaded 2 restaurants." in run(home, "load", pack)
    with closing(Bot(home)) as bot:
        (ann := bot.person("Ann")).say("Wasabi Den 9\nCafé Rouge 4")
        renamed = "item;title;aliases;street\n2;Sushi Corner;Wasabi Den\n1;Toast\n3;Café Rouge;;High Street\n"
        (pack / "items.csv").write_text(renamed, encoding="cp1252")
        run(home, "load", pack / "domain.toml")
        assert "holds 3 restaurants" in run(home)
        bot.app.library.refresh()
        assert ann.ratings() == {"Sushi Corner": 9, "Café Rouge": 4}
        assert "High Street" in str(ann.search("cafe rouge")[0])
    with pytest.raises(Refusal, match="holds people's ratings of restaurants"):
        run(home, "load", "books")
    with pytest.raises(Refusal, match="nothing for a bot of restaurants"):
        run(home, "update", tmp_path / "never-read.zip")


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("items.csv", ITEMS + "1,Again,,\n", r"items\.csv, line 4: the item 1 is already on line 2"),
        ("items.csv", "item,title,year\n1,A,soon\n", r'items\.csv, line 2: year is "soon"'),
        ("ratings.csv", "user,item,overall\na,1,4\na,9,4\n", r"ratings\.csv, line 3: the item 9 is not in"),
        ("domain.toml", "noun = restaurant", r"domain\.toml is not a valid.*line 1"),
        ("domain.toml", DOMAIN + "criterion = []", r"domain\.toml is not a valid.*criterion"),
    ],
)
def test_a_broken_domain_names_its_fault_and_changes_nothing(run, pack, tmp_path, name, text, message):
    run(home := tmp_path / "eating", "load", pack)
    before = contents(home)
    (pack / name).write_text(text, encoding="utf-8")
    with pytest.raises(Refusal, match=message):
        run(home, "load", pack)
    assert contents(home) == before
