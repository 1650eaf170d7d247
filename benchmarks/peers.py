"""Surprise, myFM, implicit and LensKit behind the protocols' interface. Needs the `peers` extra."""

import time
from functools import partial

import myfm
import numpy as np
import pandas as pd
import surprise
from implicit.cpu.als import AlternatingLeastSquares
from lenskit.data import ItemList, RecQuery, from_interactions_df
from lenskit.knn import EASEScorer, UserKNNScorer
from scipy import sparse

from recommender.arrays import largest, with_values
from recommender.data import NONE
from recommender.default.content import describe


class Surprise:
    def __init__(self, data, algorithm, **settings):
        ratings, reader = data.ratings, surprise.Reader(rating_scale=(data.scale.low, data.scale.high))
        frame = pd.DataFrame({"user": ratings.users, "item": ratings.items, "rating": ratings.overall})
        loaded, start = surprise.Dataset.load_from_df(frame, reader).build_full_trainset(), time.process_time()
        self._model = algorithm(**settings).fit(loaded)
        self.fit_seconds = time.process_time() - start

    def predict(self, pairs):
        return np.array([self._model.predict(*pair).est for pair in zip(pairs.users, pairs.items, strict=True)])


class MyFM:
    """A Bayesian factorisation machine on person, item and context.

    `flipped` adds what each person rated and who rated each item (SVD++ flipped), and any genres, year and count.
    """

    def __init__(self, data, flipped):
        ratings, self._scale = data.ratings, data.scale
        self._context_values = ratings.contexts.max(initial=NONE) + 1
        rated = with_values(ratings.table(len(data.items)), 1.0)
        rated.resize((ratings.user_count + 1, len(data.items)))  # The last person stands for any unknown one.
        users, items = [sparse.eye_array(rated.shape[0])], [sparse.eye_array(rated.shape[1])]
        if flipped:
            users.append(self._normalised(rated))
            items.append(self._normalised(rated.T))
            if data.items.genres.nnz:
                items.append(sparse.csr_array(np.c_[describe(data.items), np.log1p(rated.sum(axis=0)) / 3]))
        self._users, self._items = (sparse.csr_matrix(sparse.hstack(side), dtype=float) for side in (users, items))
        groups = [size for size in (self._context_values, *(block.shape[1] for block in users + items)) if size]
        self._model = myfm.MyFMRegressor(rank=16).fit(
            y=ratings.overall, group_shapes=groups, n_iter=200, n_kept_samples=190, **self._inputs(ratings.pairs)
        )

    @staticmethod
    def _normalised(rows):
        return sparse.diags_array(np.maximum(rows.sum(axis=1), 1) ** -0.5) @ rows

    def _inputs(self, pairs):
        contexts = (pairs.contexts[:, :, None] == np.arange(self._context_values)).any(axis=1)
        users = np.minimum(pairs.users, self._users.shape[0] - 1)
        return {
            "X": sparse.csr_matrix(contexts, dtype=float) if self._context_values else None,
            "X_rel": [
                myfm.RelationBlock(users.tolist(), self._users),
                myfm.RelationBlock(pairs.items.tolist(), self._items),
            ],
        }

    def predict(self, pairs):
        return self._scale.clip(self._model.predict(**self._inputs(pairs)))


class _OnLikes:
    """The rankers do best when they are given only the ratings of 7 or more out of 10."""

    def __init__(self, data):
        self._least, self._item_count = data.scale.low + 6 * data.scale.point - 1e-9, len(data.items)
        self.likes = data.ratings.take(data.ratings.overall >= self._least)
        self._popularity = np.bincount(self.likes.items, minlength=self._item_count) / len(self.likes)

    def recommend(self, history, count):
        liked = history.items[history.overall >= self._least]
        liked = liked[self._popularity[liked] > 0]
        scores = np.nan_to_num(self.scores(liked), nan=-np.inf) if len(liked) else self._popularity.copy()
        scores[history.items] = -np.inf
        return largest(scores, count)


class Implicit(_OnLikes):
    def __init__(self, data, **settings):
        super().__init__(data)
        self._model = AlternatingLeastSquares(**settings, num_threads=1, random_state=0)
        self._model.fit(sparse.csr_matrix(with_values(self.likes.table(self._item_count), 1.0)), show_progress=False)

    def scores(self, liked):
        row = sparse.csr_matrix((np.ones(len(liked)), liked, [0, len(liked)]), shape=(1, self._item_count))
        return self._model.item_factors @ self._model.recalculate_user(0, row)


class LensKit(_OnLikes):
    def __init__(self, data, scorer, **settings):
        super().__init__(data)
        self._model, self._known = scorer(**settings), ItemList(item_ids=np.unique(self.likes.items))
        self._model.train(
            from_interactions_df(pd.DataFrame({"user_id": self.likes.users, "item_id": self.likes.items}))
        )

    def scores(self, liked):
        scored = self._model(RecQuery.create(ItemList(item_ids=liked)), self._known)
        scores = np.full(self._item_count, np.nan)
        scores[scored.ids()] = scored.scores()
        return scores


FLIPPED = {"myFM, SVD++ flipped": partial(MyFM, flipped=True)}
KNOWN_USERS = FLIPPED | {
    "Surprise, biases": partial(Surprise, algorithm=surprise.BaselineOnly, verbose=False),
    "Surprise, SVD": partial(Surprise, algorithm=surprise.SVD, n_epochs=60, lr_all=0.005, reg_all=0.2, random_state=0),
    "Surprise, item KNNBaseline": partial(
        Surprise,
        algorithm=surprise.KNNBaseline,
        sim_options={"name": "pearson_baseline", "user_based": False},
        verbose=False,
    ),
}
NEWCOMERS = {
    "implicit, ALS": partial(Implicit, factors=32, regularization=50.0, alpha=5.0),
    "LensKit, EASE": partial(LensKit, scorer=EASEScorer, regularization=300),
    "LensKit, user kNN": partial(LensKit, scorer=UserKNNScorer, max_nbrs=50, feedback="implicit"),
}
CRITERIA = FLIPPED | {
    "Surprise, KNNWithMeans": partial(
        Surprise, algorithm=surprise.KNNWithMeans, k=10**6, sim_options={"name": "cosine"}, verbose=False
    )
}
CONTEXT = FLIPPED | {"myFM": partial(MyFM, flipped=False)}
