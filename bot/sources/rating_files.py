"""Ratings, items and pairs files as the recommender's values. Ids are any text, and are numbered as they come."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import count, islice
from pathlib import Path
from unicodedata import normalize

import numpy as np
from scipy.sparse import csr_array

from bot.errors import Refusal
from bot.sources.tables import Table, number, read_bytes, read_table
from bot.text import shortened, squashed
from bot.wording import say
from recommender.arrays import Floats, Ints, Mask, groups_of, sparse_rows
from recommender.data import NONE, Dataset, Items, Pairs, Ratings

ID_COLUMNS = ("user", "item")
RATING_COLUMNS = (*ID_COLUMNS, "overall")
IGNORED_COLUMNS = ("timestamp",)  # A number, but never a score.
NOTHING = ("", "NA", "N/A", "n/a", "#N/A", "NaN", "nan", "NULL", "null")  # A blank, as R, pandas and others write it.
NO_GENRE = ("", "nogenreslisted")
SUMMARIES = ("total", "totals", "sum", "average", "mean")
MOST_CONTEXTS = 1000  # values of one column
LARGEST_NUMBER = 1e12
CHUNK = 500  # Rows die young at this size, so the garbage collector never walks a million of them.


@dataclass(frozen=True)
class Names:
    """What the numbers in a data set stand for."""

    users: list[str]
    items: list[str]
    features: list[str]
    contexts: dict[str, dict[str, int]]  # column, then value in lower case


def _key(identifier: str) -> str:
    """The same however an accent is encoded, and if a data frame has written the id 7 as 7.0."""
    whole = identifier.removesuffix(".0")
    return whole if whole.isdecimal() else normalize("NFC", identifier)


def _distinct(ids: list[str]) -> list[str]:
    return list({_key(identifier): identifier for identifier in ids}.values())


@dataclass(frozen=True)
class _Column:
    """Each distinct cell is held, and parsed, once."""

    name: str
    values: list[str]
    codes: Ints  # (rows,): places in `values`
    table: Table
    lines: Ints

    def __iter__(self) -> Iterator[str]:
        return map(self.values.__getitem__, self.codes.tolist())

    def refuse(self, bad_values: Mask, phrase: str) -> None:
        for row in np.flatnonzero(bad_values[self.codes])[:1]:
            cause = say(f"measuring.{phrase}", column=self.name, cell=shortened(self.values[self.codes[row]], 40))
            raise self.table.refusal(int(self.lines[row]), cause)

    def _parsed(self) -> tuple[Floats, Mask]:
        """For each value: its number or NaN, and whether it is a word."""
        numbers = np.array([number(value) for value in self.values], dtype=float)
        return numbers, np.isnan(numbers) & np.array([bool(value) for value in self.values], dtype=bool)

    def is_text(self) -> bool:
        numbers, words = self._parsed()
        return bool(words[self.codes].sum() > (~np.isnan(numbers))[self.codes].sum())

    def is_one_word(self) -> bool:
        """A context that every rating has tells nothing."""
        return len(self.values) == 1 and self.is_text()

    def numbers(self) -> Floats:
        """NaN where blank."""
        numbers, words = self._parsed()
        self.refuse(words, "not_a_number")
        self.refuse(np.abs(numbers) > LARGEST_NUMBER, "too_large")
        return numbers[self.codes]

    def places(self, ids: list[str]) -> Ints:
        """Each row's place in `ids`. One place past their end stands for every other id."""
        self.refuse(np.array([not value for value in self.values], dtype=bool), "blank_id")
        place_of = dict(zip(map(_key, ids), count()))
        places = np.array([place_of.get(_key(value), len(ids)) for value in self.values], dtype=int)
        return np.asarray(places[self.codes])


def _read(path: Path, *required: str) -> dict[str, _Column]:
    table = read_table(str(path), read_bytes(path), *required)
    width = len(table.columns)
    code_of = [defaultdict[str, int](count().__next__) for _ in range(width)]
    lines, codes = list[int](), [list[int]() for _ in range(width)]
    while chunk := list(islice(table.rows, CHUNK)):
        starts, rows = zip(*chunk, strict=True)
        if max(map(len, rows)) > width:
            list(replace(table, rows=iter(chunk)).records())  # Refuses cells beyond the header.
        lines += starts
        for known, column, cells in zip(code_of, codes, zip(*rows, strict=False), strict=False):
            column += map(known.__getitem__, cells)
    columns, line_numbers = dict[str, _Column](), np.array(lines)
    for name, known, column in zip(table.columns, code_of, codes, strict=True):
        if name in columns:
            raise Refusal(say("measuring.repeated_column", name=path, column=name))
        if name and name not in IGNORED_COLUMNS:  # A column without a name is a data frame's row numbers.
            values = ["" if value in NOTHING and name not in ID_COLUMNS else value for value in known]
            columns[name] = _Column(name, values, np.array(column, dtype=int), table, line_numbers)
    return columns


def _number_contexts(columns: Iterable[_Column]) -> dict[str, dict[str, int]]:
    numbers, contexts = count(), {}
    for column in columns:
        values = dict.fromkeys(value.casefold() for value in column.values if value)
        if len(values) > MOST_CONTEXTS:
            raise Refusal(
                say("measuring.many_contexts", name=column.table.name, column=column.name, most=MOST_CONTEXTS)
            )
        contexts[column.name] = dict(zip(values, numbers, strict=False))
    return contexts


def _pairs(columns: dict[str, _Column], names: Names) -> Pairs:
    users, items = columns["user"].places(names.users), columns["item"].places(names.items)
    contexts = np.full((len(users), len(names.contexts)), NONE)
    for kind, (name, numbers) in enumerate(names.contexts.items()):
        if column := columns.get(name):
            contexts[:, kind] = np.array([numbers.get(value.casefold(), NONE) for value in column.values])[column.codes]
    return Pairs(users, items, contexts)


def _ratings(columns: dict[str, _Column], names: Names) -> Ratings:
    """One for each row, with an overall score of NaN where it is blank."""
    pairs = _pairs(columns, names)
    rows, features = [np.empty(0, dtype=int)], [np.empty(0, dtype=int)]
    scores: list[Floats] = [np.empty(0)]
    for feature, name in enumerate(names.features):
        if column := columns.get(name):
            numbers = column.numbers()
            rows.append(np.flatnonzero(~np.isnan(numbers)))
            features.append(np.full(len(rows[-1]), feature))
            scores.append(numbers[rows[-1]])
    cells = np.concatenate(scores), (np.concatenate(rows), np.concatenate(features))
    matrix = csr_array(cells, shape=(len(pairs.users), len(names.features)))
    return Ratings(pairs.users, pairs.items, columns["overall"].numbers(), matrix, pairs.contexts)


def _scored(ratings: Ratings) -> Ratings:
    return ratings.take(~np.isnan(ratings.overall))


def _items(columns: dict[str, _Column], ids: list[str]) -> Items:
    """Where an item has several rows, the last one counts."""
    places, years = columns["item"].places(ids), np.full(len(ids), np.nan)
    if "year" in columns:
        years[places] = columns["year"].numbers()
    genre_numbers, genres = defaultdict[str, int](count().__next__), [dict[int, float]() for _ in ids]
    for place, cell in zip(places, columns.get("genres", ()), strict=False):
        named = map(squashed, cell.split("|"))
        genres[place] = {genre_numbers[genre]: 1.0 for genre in named if genre not in NO_GENRE}
    return replace(Items.blank(len(ids)), years=years, genres=sparse_rows(genres))


def _refuse_a_summary(users: _Column) -> None:
    """A spreadsheet's row of totals would stretch the scale."""
    only_last = np.isin(np.arange(len(users.values)), users.codes[:-1], invert=True)
    users.refuse(only_last & np.array([squashed(user) in SUMMARIES for user in users.values], dtype=bool), "summary")


def read_training(ratings_path: Path, items_path: Path | None = None) -> tuple[Dataset, Names]:
    """Columns of numbers are features, and columns of text are contexts. A row with no overall score is no rating."""
    columns = _read(ratings_path, *RATING_COLUMNS)
    catalogue = _read(items_path, "item") if items_path else None
    _refuse_a_summary(columns["user"])
    others = [column for name, column in columns.items() if name not in RATING_COLUMNS and not column.is_one_word()]
    contexts = _number_contexts(filter(_Column.is_text, others))
    names = Names(
        users=_distinct(columns["user"].values),
        items=_distinct(columns["item"].values + (catalogue["item"].values if catalogue else [])),
        features=[column.name for column in others if column.name not in contexts],
        contexts=contexts,
    )
    ratings = _scored(_ratings(columns, names))
    if not len(ratings):
        raise Refusal(say("measuring.no_ratings", name=ratings_path))
    return Dataset.of(ratings, _items(catalogue, names.items) if catalogue else Items.blank(len(names.items))), names


def read_pairs(path: Path, names: Names) -> tuple[Pairs, list[tuple[str, str]]]:
    """The pairs, and the ids of each. Only context columns are read beside them, so no score can leak in."""
    columns = _read(path, *ID_COLUMNS)
    return _pairs(columns, names), list(zip(columns["user"], columns["item"], strict=True))


def read_newcomers(path: Path, names: Names) -> dict[str, Ratings]:
    """Each person's history, by id. All are new to the model, even one whose id is also in the training file."""
    columns = _read(path, *RATING_COLUMNS)
    ratings, users = _ratings(columns, names), columns["user"]
    ratings = replace(ratings, users=np.full(len(ratings), len(names.users)))
    return {user: _scored(ratings.take(rows)) for user, rows in zip(users.values, groups_of(users.codes), strict=True)}
