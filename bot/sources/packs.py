"""Domain packs: a TOML file, the CSV files of its items and, if it has them, public ratings."""

import hashlib
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from pydantic import ValidationError

from bot.domain import Domain
from bot.errors import Refusal
from bot.sources.entries import Entry, PublicRatings
from bot.sources.tables import Table, decode, number, read_bytes, read_table
from bot.text import clean, squashed, words
from bot.wording import say
from recommender import Scale

BUNDLED = Path(__file__).parents[1] / "packs"
DEFAULT = "films"
FULL_STRENGTH = 3
RANGES = {"year": (-3000, 3000), "age": (0, 21), "runtime": (1, 100_000), "seen": (1, 5), "liked": (1, 5)}
OWN_COLUMNS = {"item", "title", "genres", "aliases", "features", "isbn", "imdb", *RANGES}
_NEEDLESS_POINT = re.compile(r"^(\d+)[.,]0+$")  # as a data frame writes ids
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}([.,'’\s])\d{3}")


@dataclass(frozen=True)
class Pack:
    path: Path
    domain: Domain

    def fingerprint(self) -> str:
        """Changes with any file of the pack."""
        files = sorted(path for path in self.path.parent.rglob("*") if path.is_file())
        return hashlib.sha256(b"".join(map(Path.read_bytes, files))).hexdigest()[:16]

    def entries(self) -> list[Entry]:
        folder = self.path.parent
        files = [path for pattern in self.domain.items for path in sorted(folder.glob(pattern)) or [folder / pattern]]
        return [entry for path in files for entry in read_items(path, self.domain)]

    def starter_entries(self) -> list[Entry]:
        return (
            read_items(self.path.parent / self.domain.starter / "items.csv", self.domain) if self.domain.starter else []
        )

    def starter_ratings(self) -> PublicRatings:
        return PublicRatings.from_bytes((self.path.parent / self.domain.starter / "ratings.npz").read_bytes())


def open_pack(name: str) -> Pack:
    """A bundled pack by its name, or a host's own by its file or folder."""
    path = BUNDLED / name if name.isalpha() and (BUNDLED / name).is_dir() else Path(name).expanduser()
    path = path / "domain.toml" if path.is_dir() else path
    try:
        return Pack(path, Domain.model_validate(tomllib.loads(decode(str(path), read_bytes(path)))))
    except tomllib.TOMLDecodeError as error:
        raise Refusal(say("catalog.bad_domain", name=path, cause=error)) from error
    except ValidationError as error:
        fault = error.errors()[0]
        raise Refusal(say("catalog.bad_domain", name=path, cause=f"{fault['loc'][0]}: {fault['msg']}")) from error


def item_key(domain: Domain, item: str) -> str:
    item = _NEEDLESS_POINT.sub(r"\1", clean(item))
    return f"{domain.key_prefix}:{item}" if domain.key_prefix and item.isdigit() else f"pack:{item}"


def _several(cell: str) -> list[str]:
    return list(filter(None, map(clean, cell.split("|")))) if cell else []


def _whole(table: Table, line: int, row: dict[str, str], column: str) -> int | None:
    if not row.get(column):
        return None
    grouped = _IN_THOUSANDS.fullmatch(row[column])
    value, (low, high) = number(row[column].replace(grouped[1], "") if grouped else row[column]), RANGES[column]
    if value is None or not low <= value <= high or value % 1:
        raise table.refusal(line, say("catalog.out_of_range", column=column, value=row[column], low=low, high=high))
    return int(value)


def _labels(table: Table, line: int, cell: str) -> dict[str, float]:
    labels = {}
    for label in _several(cell):
        name, _, strength = label.partition("=")
        value = number(strength) if strength else FULL_STRENGTH
        if value is None or not 0 < value <= FULL_STRENGTH or not squashed(name):
            raise table.refusal(line, say("catalog.bad_label", label=label))
        labels[name.strip().lower()] = round(value / FULL_STRENGTH, 2)
    return labels


def read_items(path: Path, domain: Domain) -> list[Entry]:
    """Any column that is not one of ours is a fact, shown on the item's card."""
    table, entries, lines = read_table(str(path), read_bytes(path), "item", "title"), [], dict[str, int]()
    facts = [column for column in table.columns if column and column not in OWN_COLUMNS]
    for line, row in table.records():
        if not row["item"] or not clean(row["title"]):
            raise table.refusal(line, say("catalog.no_item_or_title"))
        if lines.setdefault(key := item_key(domain, row["item"]), line) != line:
            raise table.refusal(line, say("catalog.repeated_item", item=row["item"], line=lines[key]))
        year, age, minutes, seen, liked = (_whole(table, line, row, column) for column in RANGES)
        ids = [f"{column}:{re.sub(r'[ -]', '', row[column])}" for column in ("isbn", "imdb") if row.get(column)]
        entries.append(
            Entry(
                [key, *ids],
                clean(row["title"]),
                year,
                aliases=_several(row.get("aliases", "")),
                genres=[genre for genre in _several(row.get("genres", "").lower()) if squashed(genre)],
                labels=_labels(table, line, row.get("features", "")),
                age=age,
                minutes=minutes,
                seen=seen,
                liked=liked,
                facts={column: _several(row[column]) for column in facts if row[column]},
            )
        )
    return entries


def read_ratings(path: Path, domain: Domain, known_keys: set[str]) -> PublicRatings:
    """On any scale. Scores that stop at 5 are doubled, and others are stretched to 1 to 10."""
    table = read_table(str(path), read_bytes(path), "user", "item", "overall")
    users, keys, rows = dict[str, int](), dict[str, int](), []
    for line, row in table.records():
        key, score = item_key(domain, row["item"]), number(row["overall"])
        if key not in known_keys:
            raise table.refusal(line, say("catalog.unknown_item", item=row["item"]))
        if not row["user"]:
            raise table.refusal(line, say("catalog.no_user"))
        if not row["overall"]:
            continue
        if score is None:
            raise table.refusal(line, say("catalog.not_a_score", value=row["overall"]))
        user = " ".join(words(row["user"])) or row["user"]
        rows.append((users.setdefault(user, len(users)), keys.setdefault(key, len(keys)), score))
    people, items, scores = np.array(rows).reshape(-1, 3).T
    scale = Scale.of(scores)
    if scale.low < 0.5 or scale.high > 10:
        scores = 1 + (scores - scale.low) / scale.point
    elif scale.high <= 5:
        scores = 2 * scores
    return PublicRatings(list(keys), people.astype(int), items.astype(int), np.maximum(scores, 1))
