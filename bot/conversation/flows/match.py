"""`/match`: two people who both agree see how alike their tastes are."""

from bot.conversation.turn import Turn
from recommender.groups import match
from storage.database import added
from storage.tables import MatchOffer, Member


def offer(turn: Turn, _: str) -> None:
    row = MatchOffer(member_id=turn.member.id, group_id=turn.party.id)
    added(turn.db, row)
    turn.show(
        turn.say("groups.match_offer", name=turn.member.name), [[turn.key("compare", "match", row.id, anybody=True)]]
    )


def accept(turn: Turn, offer_id: int) -> None:
    row = turn.db.get(MatchOffer, offer_id)
    if row is None or row.group_id != turn.party.id:
        raise turn.refusal("groups.match_taken")
    if row.member_id == turn.member.id:
        raise turn.refusal("groups.match_yourself")
    other = turn.db.get_one(Member, row.member_id)
    turn.db.delete(row)
    found = match(
        *(
            person.ratings.take(person.ratings.items != turn.catalog.blank)
            for person in (turn.person(other), turn.person())
        )
    )
    lines = [turn.say("groups.match_of", first=other.name, second=turn.member.name)]
    for by, correlation, shared in (
        ("scores", found.overall, found.shared_items),
        ("features", found.features, found.shared_features),
    ):
        verdict = (
            turn.say("groups.match_unknown")
            if correlation is None
            else turn.say("groups.match_share", percent=50 + 50 * correlation, count=shared)
        )
        lines.append(turn.say(f"groups.match_by_{by}", verdict=verdict))
    turn.show("\n".join(lines))
