"""Which features to put on a rating's buttons."""

from collections.abc import Collection

import numpy as np

from bot.services.knowledge import Knowledge
from bot.services.vocabulary import Vocabulary
from recommender.arrays import cells_in
from recommender.papers.offering import offer
from storage import ratings
from storage.database import Transaction
from storage.tables import FeatureKind

HANDFUL = 6
NEWEST = 10


def features_of(knowledge: Knowledge, item: int) -> list[int]:
    """Strongest first, with genres behind features of the same strength."""
    traits, vocabulary = knowledge.blend.traits, knowledge.shelf.catalog.vocabulary
    _, cells = cells_in(traits, np.array([min(item, traits.shape[0] - 1)]))
    kinds = {
        feature: word.kind for feature in traits.indices[cells].tolist() if (word := vocabulary.words.get(feature))
    }
    strengths = dict(zip(traits.indices[cells].tolist(), traits.data[cells], strict=True))
    ranked = sorted(strengths, key=lambda feature: 0.4 * (kinds.get(feature) == FeatureKind.GENRE) - strengths[feature])
    return [feature for feature in ranked if kinds.get(feature) != FeatureKind.CRITERION]


def offered(
    db: Transaction,
    knowledge: Knowledge,
    vocabulary: Vocabulary,
    item: int,
    shown: Collection[int],
    random: np.random.Generator,
) -> list[int]:
    """A handful of the `shown` features. Criteria are left out, since they are always offered."""
    eligible = set(shown) - set(vocabulary.of_kind(FeatureKind.CRITERION))
    given = [
        pair
        for stored in ratings.feature_scores(db, item)
        if stored
        for pair in vocabulary.scores(stored).items()
        if pair[0] in eligible
    ]
    features, scores = np.array(given).reshape(-1, 2).T
    likely = [feature for feature in features_of(knowledge, item) if feature in eligible]
    if len(likely) < HANDFUL:
        common = np.argsort(-np.diff(knowledge.blend.by_feature.indptr), kind="stable").tolist()
        guessable = eligible - set(knowledge.shelf.catalog.firm_features)
        likely += [feature for feature in common if feature in guessable][:HANDFUL]
    fresh = [feature for feature in vocabulary.of_kind(FeatureKind.OWN) if feature in eligible][-NEWEST:]
    return offer(features.astype(int), scores, np.array(likely, dtype=int), np.array(fresh, dtype=int), HANDFUL, random)
