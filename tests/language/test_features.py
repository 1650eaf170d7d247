from pathlib import Path

import pytest

from benchmarks.language import measure_vocabulary
from bot.language.features import match_feature, read_features

MISSPELLINGS = Path("/work/shared/data/misspellings.txt")


@pytest.mark.parametrize(
    ("typed", "same", "near"),
    [
        ("Sci Fi", "sci-fi", []),
        ("amusing", "funny", []),
        ("blak comedy", None, ["black comedy"]),
        ("unfunny", None, []),
    ],
)
def test_only_the_same_word_is_merged_unasked(lexicon, catalog, typed, same, near):
    match, name = match_feature(typed, lexicon.features), catalog.vocabulary.name
    assert (match.same and name(match.same), list(map(name, match.near))) == (same, near)


def test_slow_never_becomes_snow():
    assert match_feature("slow", {"snow": 1}).same is None


def test_several_features_in_one_message():
    assert read_features("slow start 3, acting: 8,5; rain") == {"slow start": 3, "acting": 8.5, "rain": None}


@pytest.mark.skipif(not MISSPELLINGS.exists(), reason="no list of misspellings")
def test_real_misspellings_are_offered_and_distinct_words_stay_apart():
    found, merged = measure_vocabulary(MISSPELLINGS, every=8)
    assert found >= 0.95
    assert merged < 0.01
