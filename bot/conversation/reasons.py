"""Why an item is on a list, in words."""

from collections.abc import Collection

from bot.conversation.turn import Turn
from bot.language.request import Request
from bot.services.offers import features_of
from bot.wording import listed
from recommender.default.reasons import LikedFeature, RatedItem, Reason

WELL_LIKED = 0.35  # standard deviations above the usual score


def personal(turn: Turn, reason: Reason) -> str:
    if isinstance(reason, RatedItem):
        title = turn.catalog.titles[reason.item] or turn.say("lists.newest_entry")
        return turn.say("lists.rated_item", title=title, score=reason.score)
    if isinstance(reason, LikedFeature):
        return turn.say("lists.liked_feature", name=turn.words.vocabulary.name(reason.feature))
    return turn.say("lists.like_minded", count=reason.members)


def traits(turn: Turn, item: int, first: list[int], count: int, omit: Collection[int] = ()) -> list[str]:
    vocabulary, shared = turn.words.vocabulary, turn.words.shared
    features = sorted(features_of(turn.knowledge, item), key=lambda feature: feature not in first)
    return [vocabulary.name(feature) for feature in features if feature in shared and feature not in omit][:count]


def impersonal(turn: Turn, item: int, request: Request) -> str:
    """True of the item whoever asks, so it can be said in a group."""
    liked = turn.knowledge.shelf.model.factors.vectors[min(item, turn.catalog.blank), 0] > WELL_LIKED
    warnings = set(turn.words.vocabulary.ids(turn.domain.warnings)) - set(request.wanted)  # They are no praise.
    if names := traits(turn, item, request.wanted, 3, omit=warnings):
        return turn.say("lists.well_liked_for" if liked else "lists.known_for", features=listed(names))
    return turn.say("lists.well_liked" if liked else "lists.little_known")
