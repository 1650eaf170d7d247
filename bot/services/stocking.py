"""Brings entries from any source into the catalogue. An item keeps its id, so every rating stays on the same item."""

from collections import Counter
from functools import partial, reduce
from typing import Any

from bot.domain import Domain
from bot.language.titles import name_key
from bot.services.linking import Linker
from bot.services.opinions import move_item
from bot.services.vocabulary import add_features
from bot.sources.entries import Entry
from bot.text import squashed
from storage import changes, items, meta
from storage.database import Transaction
from storage.tables import FeatureKind

Fields = dict[str, Any]


def fields_of(entry: Entry, feature_ids: dict[str, int]) -> Fields:
    return {
        "title": entry.title,
        "name_key": name_key(entry.title),
        **{name: getattr(entry, name) for name in ("year", "age", "minutes", "seen", "liked", "aliases", "facts")},
        "genres": [feature_ids[squashed(genre)] for genre in entry.genres],
        "labels": {str(feature_ids[squashed(name)]): strength for name, strength in entry.labels.items()},
        "member_id": None,
    }


def _floor(names: list[str], domain: Domain) -> int:
    return max((domain.age_floors.get(name, 0) for name in names), default=0)


def _combined(first: Fields, second: Fields, domain: Domain) -> Fields:
    """`first` wins wherever it says anything, except that the stricter certificate does."""
    fields = {name: value if first[name] in (None, []) else first[name] for name, value in second.items()}
    fields["aliases"] = [
        name
        for name in dict.fromkeys([*first["aliases"], second["title"], *second["aliases"]])
        if name != first["title"]
    ]
    fields["labels"] = second["labels"] | first["labels"]
    stricter = {
        fact: values
        for fact, values in second["facts"].items()
        if _floor(values, domain) > _floor(first["facts"].get(fact, []), domain)
    }
    return fields | {"facts": second["facts"] | first["facts"] | stricter, "member_id": None}


def stock(
    db: Transaction, domain: Domain, entries: list[Entry], *, overwrite: bool = False, uses: Counter[str] | None = None
) -> list[int]:
    """Returns each entry's item. What the catalogue already says stays, unless `overwrite` is set.

    Where the entries are one part of a source, `uses` are the `name_uses` of the whole.
    """
    meta.touch(db, "catalog")
    add_features(db, dict.fromkeys(genre for entry in entries for genre in entry.genres), FeatureKind.GENRE)
    feature_ids = add_features(db, dict.fromkeys(name for entry in entries for name in entry.labels), FeatureKind.LABEL)
    linker, sole_source = Linker(db, entries, uses), overwrite and not domain.wikidata
    ids, fresh, updates, duplicates = list[int](), list[Fields](), list[Fields](), list[tuple[int, int]]()
    for place, entry in enumerate(entries):
        fields, rows = fields_of(entry, feature_ids), linker.items_of(place, entry)
        held = [{name: getattr(row, name) for name in fields} for row in rows]
        described = [] if sole_source else [old for old in held if old["genres"] or old["labels"] or old["facts"]]
        # A bare title, as somebody typed it, gives way to the source's.
        sides = [fields, *described] if overwrite else [*described, fields]
        bare = [old for old in held[:1] if old not in described and not sole_source]
        fields = reduce(partial(_combined, domain=domain), [*sides, *bare])
        if fields["age"] is not None:
            names = [*entry.genres, *(value for values in fields["facts"].values() for value in values)]
            fields["age"] = max(fields["age"], _floor(names, domain))
        if not rows:
            fresh.append(fields)
        elif fields != held[0]:
            updates.append(fields | {"id": rows[0].id})
        ids.append(rows[0].id if rows else 0)
        duplicates += [(other.id, rows[0].id) for other in rows[1:]]
    new_ids = iter(items.insert_many(db, fresh))
    ids = [item or next(new_ids) for item in ids]
    items.update_many(db, updates)
    for duplicate, item in duplicates:
        merge_items(db, duplicate, item)
    items.put_keys(db, {key: item for entry, item in zip(entries, ids, strict=True) for key in entry.keys})
    return ids


def merge_items(db: Transaction, old: int, new: int) -> None:
    changes.follow_merge(db, old, new)
    move_item(db, old, new)
    items.redirect(db, old, new)
    meta.touch(db, "catalog")
