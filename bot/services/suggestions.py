"""What to suggest for a request, to one person or to several."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from bot.language.request import Request
from bot.services.constraints import HAS_FEATURE, LIMITS, Limit, allowed, strengths
from bot.services.knowledge import Knowledge
from bot.services.person import Person
from bot.services.variety import varied
from recommender import Pairs, Ratings
from recommender.arrays import Floats, Ints, Mask, largest
from recommender.asking import worth_asking
from recommender.default.blend import Outlook
from recommender.default.ranking import log_picks, rank
from recommender.groups import rank_together

LIST_LENGTH = 5
RANKED = 25
NEWCOMER = 3  # With fewer ratings than this, a list is spread over the decades.
WANTED, EVERY_WISH, PLAYED_DOWN, STRESSED, ALIKE = 2.5, 4.0, 3.0, 2.0, 7.0  # in log odds of being picked
CHECKED_FOR_THRESHOLDS = 1000


@dataclass(frozen=True)
class Choice:
    items: list[int]
    without_moods: bool = False  # nothing that meets the constraints has any of the features wanted
    to_drop: list[Limit] = field(default_factory=list)  # if there are no items: each of these alone is in the way


def _leanings(knowledge: Knowledge, request: Request) -> Floats:
    """(items,): what the request adds to each item's log chance of being picked."""
    model, profiles = knowledge.shelf.model, knowledge.blend.criteria.profiles
    leanings = np.zeros(len(profiles), dtype=np.float32)
    for features, weight in (request.wanted, WANTED), (request.played_down, -PLAYED_DOWN):
        if features:
            leanings += weight * strengths(knowledge, features)
    if len(request.wanted) > 1:
        leanings += EVERY_WISH * np.all([strengths(knowledge, [one]) >= HAS_FEATURE for one in request.wanted], axis=0)
    for place, criterion in enumerate(knowledge.blend.criteria.features):
        if request.stress.get(int(criterion), 0) > 0:
            leanings += STRESSED * profiles[:, place]
    if like := [item for item in request.like if item < len(leanings)]:
        leanings += ALIKE * (model.factors.kinship @ model.factors.kinship[like].mean(axis=0))
        traits = knowledge.blend.traits
        theirs = traits[like].mean(axis=0)
        leanings += ALIKE * (traits @ theirs) / (theirs @ theirs + 1)
    if request.obscure:
        leanings += 2 * model.factors.vectors[:, 0] - 0.4 * np.log(knowledge.shelf.fame)
    return leanings


class Advisor:
    """One request, for the people who will be watching."""

    def __init__(
        self, knowledge: Knowledge, request: Request, people: Sequence[Person], losses: Sequence[float] | None = None
    ) -> None:
        """`losses` makes it a group's choice, even if the group is of one or of nobody known."""
        self._knowledge, self._request, self._people, self._losses = knowledge, request, people, losses
        histories = [person.history(request.context) for person in people] or [Ratings.of([], [], [])]
        self.outlooks = [Outlook(knowledge.blend, history) for history in histories]
        self.context = people[0].context(request.context) if people else []

    def choose(self, passed: Sequence[int] = (), kept: Sequence[int] = (), count: int = LIST_LENGTH) -> Choice:
        knowledge, request = self._knowledge, self._request
        kept = [item for item in kept if item < len(knowledge.shelf.catalog) and knowledge.shelf.catalog.listed[item]]
        leanings = _leanings(knowledge, request)
        picks = [log_picks(outlook, knowledge.shelf.model.picker, self.context) + leanings for outlook in self.outlooks]
        candidates = self._candidates(request, [*passed, *kept], picks[0])
        if not candidates.any():
            stated = [limit for limit in LIMITS if request.without(limit) != request]
            return Choice(
                list(kept),
                to_drop=[limit for limit in stated if self._candidates(request.without(limit), passed, picks[0]).any()],
            )
        in_mood = candidates & (strengths(knowledge, request.wanted) >= HAS_FEATURE) if request.wanted else candidates
        ranked = self._ranked(picks, in_mood if in_mood.any() else candidates)
        newcomers = not request.like and all(len(outlook.history) < NEWCOMER for outlook in self.outlooks)
        items = varied(knowledge.shelf, ranked.tolist(), count, kept, across_decades=newcomers)
        return Choice(items, without_moods=not in_mood.any())

    def questions(self, passed: Sequence[int], count: int) -> list[int]:
        """What to ask the first person about."""
        picks = log_picks(self.outlooks[0], self._knowledge.shelf.model.picker)
        return list(
            map(int, worth_asking(self.outlooks[0], picks, self._candidates(self._request, passed, picks), count))
        )

    def scores(self, items: Sequence[int]) -> Floats:
        """The first person's predicted scores: by the host's method where that has an answer."""
        outlook, rival, places = self.outlooks[0], self._knowledge.rival, np.array(items, dtype=int)
        scores = outlook.predict(places, self.context)
        if rival is None or not len(outlook.history):
            return scores
        theirs = rival.predict(Pairs.of(outlook.history.users[0], places), outlook.history)
        return np.where(np.isnan(theirs), scores, theirs)

    def _candidates(self, request: Request, passed: Sequence[int], picks: Floats) -> Mask:
        mask = allowed(self._knowledge, request, self._people, passed)
        if not request.source:
            unseen = mask.copy()
            for person in self._people:
                unseen[person.seen] = False
            # A group that has seen everything between them would rather see something again.
            mask = unseen if self._losses is None or unseen.sum() >= LIST_LENGTH else mask
        criteria = self._knowledge.blend.criteria.features.tolist()
        for outlook in self.outlooks if request.thresholds else ():
            items = np.flatnonzero(mask)
            items = items[largest(picks[items], CHECKED_FOR_THRESHOLDS)]
            scores = outlook.predict_criteria(items, self.context)[
                :, [criteria.index(criterion) for criterion in request.thresholds]
            ]
            mask = np.zeros_like(mask)
            mask[items] = (scores >= list(request.thresholds.values())).all(axis=1)
        return mask

    def _ranked(self, picks: Sequence[Floats], candidates: Mask) -> Ints:
        if len(self.outlooks) > 1 and self._losses:
            return rank_together(self.outlooks, picks, self._losses, candidates, RANKED, self.context).items
        items = rank(self.outlooks[0], picks[0], candidates, RANKED, self.context).items
        return items if self._knowledge.rival is None else items[largest(self.scores(items.tolist()), RANKED)]
