"""The owner's tools for a clean vocabulary. Each returns a sentence that says what it did."""

import json
from collections.abc import Callable

from bot.errors import Refusal
from bot.language.features import objection
from bot.services.vocabulary import Vocabulary, add_features
from bot.text import clean, squashed
from bot.wording import say
from recommender import Ratings
from recommender.papers.co_use import co_used
from storage import features, meta
from storage.database import Transaction
from storage.tables import Feature, FeatureKind

UNDO_DEPTH = 20
NEWEST_SHOWN, MOST_PAIRS = 40, 8


def _find(db: Transaction, name: str) -> Feature:
    feature = next((row for row in features.every(db) if row.key == squashed(name)), None)
    if feature is None:
        raise Refusal(say("admin.no_such_feature", name=clean(name)))
    return feature


def _edit(db: Transaction, feature: Feature, **values: object) -> None:
    """Scores keep the feature that they were given for, so every edit can be undone."""
    journal = json.loads(meta.values(db).get("feature edits", "[]"))
    journal.append([feature.id, {field: getattr(feature, field) for field in values}])
    meta.put(db, "feature edits", json.dumps(journal[-UNDO_DEPTH:]))
    feature.sqlmodel_update(values)
    meta.touch(db, "vocabulary", "catalog")


def _editable(db: Transaction, name: str) -> Feature:
    feature = _find(db, name)
    while feature.merged_into:
        feature = db.get_one(Feature, feature.merged_into)
    if feature.kind in (FeatureKind.CRITERION, FeatureKind.GENRE):
        raise Refusal(say("admin.fixed_feature", name=feature.name))
    return feature


def merge(db: Transaction, name: str, into: str) -> str:
    source, vocabulary = _editable(db, name), Vocabulary(features.every(db))
    target = vocabulary.meaning[_find(db, into).id]
    if target == vocabulary.meaning[source.id]:
        raise Refusal(say("admin.same_feature", name=source.name, other=clean(into)))
    features.confirm(db, [source.id, target])
    _edit(db, source, merged_into=target)
    return say("admin.merged", name=source.name, other=vocabulary.name(target))


def rename(db: Transaction, name: str, to: str) -> str:
    """The old name stays as a synonym, so that it can still be typed."""
    feature = _editable(db, name)
    if key := objection(to):
        raise Refusal(say(key))
    if squashed(to) == feature.key:
        _edit(db, feature, name=clean(to))
    else:
        add_features(db, [to], feature.kind)
        merge(db, name, to)
    return say("admin.renamed", name=clean(name), other=clean(to))


def hide(db: Transaction, name: str) -> str:
    _edit(db, _editable(db, name), hidden=True)
    return say("admin.hidden", name=clean(name))


def undo_edit(db: Transaction) -> str:
    journal = json.loads(meta.values(db).get("feature edits", "[]"))
    if not journal:
        raise Refusal(say("admin.nothing_to_undo"))
    feature_id, values = journal.pop()
    if feature := db.get(Feature, feature_id):
        feature.sqlmodel_update(values)
    meta.put(db, "feature edits", json.dumps(journal))
    meta.touch(db, "vocabulary", "catalog")
    return say("admin.undone")


EDITS: dict[str, Callable[..., str]] = {"merge": merge, "rename": rename, "hide": hide, "undo": undo_edit}


def overview(vocabulary: Vocabulary) -> str:
    own = [vocabulary.words[feature] for feature in reversed(vocabulary.of_kind(FeatureKind.OWN))]
    newest = [word.name for word in own if not word.hidden][:NEWEST_SHOWN]
    text = say("admin.vocabulary", count=len(vocabulary.words), own=len(own))
    return f"{text} {say('admin.newest', names=', '.join(newest))}" if newest else text


def likely_synonyms(members: Ratings, vocabulary: Vocabulary) -> list[tuple[int, int]]:
    """Features that members choose for the same items: the one to merge away, and the one to keep."""
    free = [
        feature
        for feature, word in vocabulary.words.items()
        if word.kind in (FeatureKind.OWN, FeatureKind.LABEL) and not word.hidden
    ]
    return [(max(pair.features), min(pair.features)) for pair in co_used(members, free, MOST_PAIRS) if pair.shared > 1]
