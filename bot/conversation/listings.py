"""The stored lists that buttons refer to."""

from bot.conversation.turn import Turn
from bot.language.request import Request
from bot.language.requests import Asked
from bot.services.constraints import shifted
from storage.tables import Digest, Listing


def own_listing(turn: Turn, listing_id: int) -> Listing:
    """This chat's. Any tap on a digest shows that it is still wanted."""
    listing = turn.db.get(Listing, listing_id, with_for_update=turn.group is not None)
    ours = (None, turn.group.id) if turn.group else (turn.member.id, None)
    if listing is None or (listing.member_id, listing.group_id) != ours:
        raise turn.refusal("lists.expired")
    if listing.digest_id and (digest := turn.db.get(Digest, listing.digest_id)):
        digest.unanswered = 0
    return listing


def request_of(listing: Listing) -> Request:
    return Request.model_validate_json(listing.request)


def wanted(turn: Turn, asked: Asked) -> Request:
    """With "shorter" and the like measured against the titles that it names."""
    return shifted(asked.request, asked.shifts, turn.catalog, asked.request.like)
