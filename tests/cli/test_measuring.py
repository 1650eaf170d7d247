import csv
import io
import json
import re
import subprocess
import sys
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path

import numpy as np
import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.errors import Refusal
from bot.services.home import open_database
from bot.settings import load_settings
from bot.sources.rating_files import MOST_CONTEXTS, read_training
from recommender import METHODS
from recommender.evaluation.studies import STUDIES
from storage.database import added
from storage.tables import Member, Rating, Role

RATINGS = 'user,item,overall\nann,a,3\nann,"b, the",4\n007,a,4\n007,"b, the",3\n007,c,8\n7,a,6\n7,"b, the",8\n7,c,4\n'
PAIRS = "user,item\nann,c\n"


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a command, with each keyword as a file of that text and the option that names it."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, **files):
        for name, text in files.items():
            Path(f"{name}.csv").write_text(text, encoding="utf-8")
            arguments += (f"--{name}", f"{name}.csv")
        result = CliRunner().invoke(app, arguments, catch_exceptions=False)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return run


def rows(output):
    return list(csv.reader(io.StringIO(output)))


def scores(output):
    return [float(row[2]) if row[2] else None for row in rows(output)[1:]]


def community():
    random, lines = np.random.default_rng(0), ["user,item,overall,story,acting,$dark$,gory,company"]
    for user, item in np.argwhere(random.random((12, 10)) < 0.8):
        story, acting = random.integers(1, 11, 2)
        own = f"{story},{acting}" if item < 3 else ","
        lines.append(f"u{user},i{item},{(story + acting) / 2},{story},{acting},{own},{('alone', 'kids')[user % 2]}")
    return "\n".join(lines)


def test_predictions_keep_the_order_and_ids_of_the_pairs(run):
    pairs = 'item,user\nc,ann\n"b, the",nobody\nnothing,007\nc,ann\n'
    output = run("predict", "--method", "standard-cf", ratings=RATINGS, pairs=pairs)
    assert [row[:2] for row in rows(output)] == [
        ["user", "item"], ["ann", "c"], ["nobody", "b, the"], ["007", "nothing"], ["ann", "c"],
    ]  # fmt: skip
    worked = pytest.approx(3.5 + (0.96 * 3 - 2) / 1.96)
    assert scores(output) == [worked, None, None, worked]
    assert all(3 <= score <= 8 for score in scores(run("predict", ratings=RATINGS, pairs=pairs)))


def test_an_id_matches_however_its_accent_is_encoded(run):
    ratings, pairs = RATINGS.replace("ann", "Zo\u00eb"), PAIRS.replace("ann", "Zoe\u0308")
    assert rows(run("predict", "--method", "chebyshev", ratings=ratings, pairs=pairs))[1][0] == "Zoe\u0308"
    assert scores(run("predict", ratings=ratings, pairs=pairs)) == scores(run("predict", ratings=RATINGS, pairs=PAIRS))


def test_ids_as_a_data_frame_writes_them_and_a_constant_remark_change_nothing(run):
    ratings, pairs = re.sub(r",i(\d)", r",\1", community()), "user,item\nu0,4\n"
    plain = scores(run("predict", ratings=ratings, pairs=pairs))
    assert scores(run("predict", ratings=ratings, pairs=pairs.replace("4", "4.0"))) == plain
    assert scores(run("predict", ratings=ratings.replace("\n", ",checked\n") + ",checked", pairs=pairs)) == plain


def test_a_row_of_totals_is_refused_but_a_person_called_total_is_not(run):
    with pytest.raises(Refusal, match=r"line 10: .Total. looks like a row of totals"):
        run("predict", ratings=RATINGS + "Total,8,40\n", pairs=PAIRS)
    assert scores(run("predict", ratings=RATINGS + "Total,a,4\nTotal,c,5\n", pairs=PAIRS)) != [None]


def test_utf_8_is_not_mistaken_for_an_older_encoding(run):
    pairs = "user,item,company\n举棒井鸽,4,alone\nbob,3,kids\ncé,2,\n"
    assert rows(run("predict", ratings=RATINGS, pairs=pairs))[1][0] == "举棒井鸽"


def test_options_reach_the_method(run):
    options = "--method", "standard-cf", "--neighbours", "1", "--weighted-sum"
    assert scores(run("predict", *options, ratings=RATINGS, pairs=PAIRS)) == [4]


@pytest.mark.parametrize("method", METHODS)
def test_scores_in_the_pairs_file_are_not_read(run, method):
    command = "predict", "--method", method, "--fall-back"
    bare = run(*command, ratings=community(), pairs="user,item\nu0,i4\n")
    assert scores(bare) != [None]
    assert run(*command, ratings=community(), pairs="user,item,overall,story,acting\nu0,i4,1,1,1\n") == bare


def test_a_pairs_context_is_matched_by_column_and_value(run):
    ratings = "user,item,overall,when,company\n" + "".join(
        f"u,{i},90,night,alone\nu,{i},10,night,kids\n" for i in "abc"
    )
    pairs = "user,item,company\nu,a,Alone\nu,a,aliens\nu,a,kids\n"
    alone, unknown, kids = scores(run("predict", ratings=ratings, pairs=pairs))
    assert alone - 20 > unknown > kids + 20


@pytest.mark.parametrize("method", ["default", "hybrid"])
def test_newcomers_get_unrated_items_even_those_only_in_the_items_file(run, method):
    items = "item,title,year,genres,director\nd,Dee,1999,Drama|War,X\na,Ay,,(no genres listed),\n"
    newcomers = "user,item,overall\nzoe,a,8\nann,c,3\nzoe,unheard of,5\nmax,a,\n"
    header, *served = rows(run("recommend", "--method", method, ratings=RATINGS, items=items, newcomers=newcomers))
    assert header == ["user", "rank", "item"]
    assert [row[:2] for row in served[:4]] == [["zoe", "1"], ["zoe", "2"], ["zoe", "3"], ["ann", "1"]]
    assert {user: {row[2] for row in served if row[0] == user} for user in ("zoe", "ann", "max")} == {
        "zoe": {"b, the", "c", "d"},
        "ann": {"a", "b, the", "d"},
        "max": {"a", "b, the", "c", "d"},
    }
    assert len(rows(run("recommend", "-n", "1", ratings=RATINGS, newcomers=newcomers))) == 4


def test_a_file_of_no_pairs_or_newcomers_gives_a_header(run):
    assert run("predict", ratings=community(), pairs="user,item,company") == "user,item,prediction\n"
    assert run("recommend", ratings=community(), newcomers="user,item,overall,company") == "user,rank,item\n"


def test_columns_are_told_apart_and_a_zero_is_a_score(tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_text(";User;Item;Overall;Story;With;timestamp\n0;a;x;0,5;0;Kids;99\n1;a;y;;3;;99\n2;a;x;-2;;;99\n")
    data, names = read_training(path)
    assert (names.features, names.contexts, names.items) == (["story"], {"with": {"kids": 0}}, ["x", "y"])
    assert (data.ratings.overall.tolist(), data.ratings.contexts.tolist()) == ([0.5, -2], [[0], [-1]])
    assert (data.ratings.features.data.tolist(), data.scale.low) == ([0], -2)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"ratings": "user,item,overall,story\na,x,1,2\n\na,y,1,good\na,z,1,3"}, "line 4: “good” in the column story"),
        ({"ratings": "user,item,overall\na,x,inf"}, "line 2: “inf” in the column overall"),
        ({"ratings": "user,item,overall\na,x,1e300"}, "line 2: 1e300 in the column overall is too large"),
        ({"ratings": "user,item,overall\na,x,7,5"}, "line 2: it has 4 cells"),
        ({"ratings": "user,item,overall\n,x,7"}, "line 2: the user is blank"),
        ({"ratings": "user,item,overall\n"}, "ratings.csv holds no ratings"),
        ({"ratings": "user,item,rating\na,x,1"}, "the columns user, item and overall"),
        ({"ratings": "user,item,overall,story,Story\na,x,1,2,3"}, "two columns called story"),
        (
            {"ratings": "user,item,overall,note\n" + "".join(f"a,x,1,n{n}\n" for n in range(MOST_CONTEXTS + 1))},
            "the column note holds text",
        ),
        ({"items": "item,title,year,genres\na,Ay,soon,"}, "items.csv, line 2: “soon” in the column year"),
        ({"pairs": "user,item\nann,"}, "pairs.csv, line 2: the item is blank"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(run, files, cause):
    with pytest.raises(Refusal, match=cause):
        run("predict", **{"ratings": RATINGS, "pairs": PAIRS} | files)


@pytest.mark.parametrize(
    ("command", "files", "cause"),
    [
        ("predict --method svd", {"ratings": RATINGS, "pairs": PAIRS}, "no method “svd”. Choose default"),
        ("predict --method hybrid --item-based", {"ratings": RATINGS, "pairs": PAIRS}, "no item-based form"),
        ("evaluate --study luck", {"ratings": RATINGS}, "no study “luck”"),
        ("evaluate", {"ratings": RATINGS}, "too little to measure"),
        ("evaluate", {"items": "item\na"}, "Give --ratings too"),
        ("evaluate --study alpha", {"ratings": RATINGS + "a,b,1\n" * 20}, "Left out alpha: no rating scores"),
        ("evaluate --plots ratings.csv", {"ratings": RATINGS}, "Cannot draw into ratings.csv"),
    ],
)
def test_a_bad_request_is_refused_with_its_cause(run, command, files, cause):
    with pytest.raises(Refusal, match=cause):
        run(*command.split(), **files)


def test_every_study_prints_a_table(run):
    output = run("evaluate", ratings=community())
    for expected in "Known users", "nDCG@10, 5 shown", "RMSE without context", "item-reg95, 3", "$dark$ + gory", " ±":
        assert expected in output
    assert output.count("─\n") + output.count("─ \n") == len(STUDIES)


def test_json_and_plots(run):
    studies = "--study", "newcomers", "--study", "alpha", "--study", "feature-pairs"
    results = json.loads(
        run("evaluate", *studies, "--method", "popular", "--json", "--plots", "out", ratings=community())
    )
    assert results["newcomers"]["popular"]["ndcg_20_shown"] == {"value": None, "low": None, "high": None}
    error = results["alpha"]["0.3"]["mae"]
    assert 0 < error["low"] < error["value"] < error["high"]
    assert {path.stem: path.read_bytes()[1:4] for path in Path("out").iterdir()} == dict.fromkeys(results, b"PNG")


def test_without_a_file_the_bots_own_ratings_are_measured(run, monkeypatch, tmp_path):
    for name, value in {"HOME": tmp_path / "home", "DATABASE_URL": "", "WIKIDATA_URL": ""}.items():
        monkeypatch.setenv(f"TASTEBUD_{name}", str(value))
    with pytest.raises(Refusal, match="too little to measure"):
        run("evaluate")
    now = datetime(2026, 1, 1, tzinfo=UTC)
    with closing(open_database(load_settings())) as database, database.write() as db:
        for account in 1, 2:
            added(db, member := Member(account=account, role=Role.MEMBER, revision=1, joined_at=now))
            for item in range(1, 11):
                db.add(
                    Rating(
                        member_id=member.id,
                        item_id=item,
                        context="",
                        overall=item,
                        features={"1": 9},
                        rated_at=now,
                    )
                )
    results = json.loads(run("evaluate", "--study", "features", "--json"))
    assert [row["uses"]["value"] for row in results["features"].values()] == [20]


def test_the_real_process_refuses_on_standard_error(tmp_path):
    arguments = "predict", "--ratings", tmp_path / "absent.csv", "--pairs", tmp_path
    command = [sys.executable, "-c", "from bot.cli import main; main()", *arguments]
    process = subprocess.run(command, capture_output=True, text=True, check=False)
    assert (process.returncode, process.stdout) == (1, "")
    assert process.stderr.startswith("Cannot read")


def test_a_data_frames_missing_values_are_blanks_but_may_be_ids(tmp_path):
    path = tmp_path / "ratings.csv"
    path.write_text("user,item,overall,story,company\nNA,a,3,NA,NA\nNA,b,4,NaN,kids\nann,a,5,7,NA\nann,b,NULL,NA,NA\n")
    data, names = read_training(path)
    assert (names.users, names.features, names.contexts) == (["NA", "ann"], ["story"], {"company": {"kids": 0}})
    assert data.ratings.overall.tolist() == [3, 4, 5]
    assert data.ratings.features.data.tolist() == [7]
