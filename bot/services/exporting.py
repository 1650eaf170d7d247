"""All that is held about a person."""

import json
from typing import Any, cast

from bot.services.importing import UNDATED
from bot.services.own_entries import AS_TYPED, is_bare
from bot.services.vocabulary import Vocabulary
from bot.sources.exports import Kind, Record
from storage import items, members, ratings
from storage.database import Transaction
from storage.tables import Member


def records_of(db: Transaction, member_id: int, vocabulary: Vocabulary) -> list[Record]:
    opinions = ratings.opinions(db, member_id)
    ids = {rating.item_id for rating in opinions.ratings} | {mark.item_id for mark in opinions.marks}
    rows, keys = items.by_ids(db, ids), items.keys_by_id(db, ids)

    def record(item: int, **fields: Any) -> Record:
        row = rows[item]
        return Record(title=row.title, year=row.year, keys=(*keys.get(item, ()), *[AS_TYPED] * is_bare(row)), **fields)

    rated = [
        record(
            item,
            kind="rating",
            score=overall,
            context=context,
            date=None if at == UNDATED else at,
            features={vocabulary.name(feature): score for feature, score in vocabulary.scores(scores).items()},
        )
        for item, context, overall, scores, at in opinions.ratings
    ]
    return rated + [record(item, kind=cast(Kind, str(kind)), date=at) for item, kind, at in opinions.marks]


def everything_else(db: Transaction, member: Member) -> bytes:
    """Every other row that points at the person, table by table."""
    return json.dumps(members.held_about(db, member), indent=1, default=str, ensure_ascii=False).encode()
