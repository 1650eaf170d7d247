"""The tuning cases, through the whole conversation. benchmarks/language.py runs all of them."""

from collections import Counter

import pytest

from benchmarks.language import CASES, RIGHT, UNSAFE, WRONG, Judge, read_cases

EVERY = 5  # th case, to keep the suite quick


@pytest.mark.parametrize("name", ["requests", "typed-ratings"])
def test_the_tuning_cases_stay_understood(open_bot, name):
    judge, cases = Judge(open_bot), read_cases(CASES / f"{name}.jsonl")[::EVERY]
    outcomes = {case["text"]: judge.outcome(case)[0] for case in cases}
    counts, misses = Counter(outcomes.values()), {text: how for text, how in outcomes.items() if how != RIGHT}
    assert counts[WRONG] == counts[UNSAFE] == 0, misses
    assert len(misses) <= 0.03 * len(cases), misses
