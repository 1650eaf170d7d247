import pytest

from bot.domain import Domain
from bot.errors import Refusal
from bot.sources.packs import read_items, read_ratings

DOMAIN = Domain(noun="book", verb="read")


def ratings(tmp_path, rows):
    (path := tmp_path / "ratings.csv").write_text(f"user,item,overall\n{rows}", encoding="utf-8")
    return read_ratings(path, DOMAIN, {"pack:1", "pack:2"})


def test_numbers_as_spreadsheets_save_them(tmp_path):
    (path := tmp_path / "items.csv").write_text("Item;Title;Year;Runtime\n1.0;Emma;2.000;1 200\n2;Dune;1965,0;95")
    assert [(entry.keys, entry.year, entry.minutes) for entry in read_items(path, DOMAIN)] == [
        (["pack:1"], 2000, 1200),
        (["pack:2"], 1965, 95),
    ]


def test_a_user_is_one_however_typed_and_a_blank_score_is_no_rating(tmp_path):
    public = ratings(tmp_path, "Ann,1.0,4.5\nann,2,3\nBob,1,\nBob,2,1")
    assert (public.users.tolist(), public.items.tolist()) == ([0, 0, 1], [0, 1, 1])
    assert public.scores.tolist() == [9, 6, 2]
    with pytest.raises(Refusal, match="line 3: it needs a user"):
        ratings(tmp_path, "Ann,1,4\n,2,3")


@pytest.mark.parametrize(("scores", "expected"), [((3, 10), [3, 10]), ((0, 100), [1, 10]), ((-1, 1), [1, 10])])
def test_other_scales(tmp_path, scores, expected):
    assert ratings(tmp_path, "a,1,{}\na,2,{}".format(*scores)).scores.tolist() == pytest.approx(expected)
