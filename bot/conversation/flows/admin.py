"""The owner's commands."""

import re
from datetime import timedelta

from bot.conversation.replies import in_rows
from bot.conversation.turn import Turn
from bot.conversation.views import paged
from bot.services import access, tidying
from storage import digests, groups, items, members, meta, queues, ratings
from storage.tables import Member, Role

PAGE = 10
_EDIT = re.compile(r"(merge|rename)\s+(.+?)\s*(?:,|->|→|\sinto\s|\sto\s)\s*(.+)|(hide)\s+(.+)|(undo)", re.IGNORECASE)


def invite(turn: Turn, text: str) -> None:
    if text.lower() == "revoke":
        return revoke(turn)
    if not (username := turn.app.username or meta.value(turn.db, "username")):
        raise turn.refusal("admin.not_on_telegram")
    link = access.link(username, access.new_code(turn.db, Role.MEMBER, turn.now))
    return turn.show(
        turn.say("admin.invitation", link=link, days=access.INVITE_LASTS.days), [[turn.key("revoke", "revoke")]]
    )


def revoke(turn: Turn) -> None:
    turn.show(turn.say("admin.revoked", count=members.revoke_links(turn.db, Role.MEMBER)))


def list_members(turn: Turn, _: str) -> None:
    members_page(turn, 0)


def members_page(turn: Turn, number: int) -> None:
    everybody = [member for member in members.everybody(turn.db) if member.role != Role.REMOVED]
    shown, neighbours = paged(turn, everybody, number, PAGE, "members")
    lines = [turn.say(f"admin.{member.role}", name=member.name or turn.say("admin.nameless")) for member in shown]
    keys = [
        turn.button(turn.say("buttons.remove", name=member.name), "remove", member.id, 0)
        for member in shown
        if member.role != Role.OWNER
    ]
    turn.show("\n".join([turn.say("admin.people", count=len(everybody)), *lines]), [*in_rows(keys, 2), neighbours])


def remove(turn: Turn, member_id: int, confirmed: int) -> None:
    member = turn.db.get(Member, member_id)
    if member is None or member.role == Role.OWNER:
        raise turn.refusal("chat.stale")
    if not confirmed:
        keys = [
            turn.button(turn.say("buttons.remove", name=member.name), "remove", member.id, 1),
            turn.key("cancel", "members", 0),
        ]
        return turn.show(turn.say("admin.remove", name=member.name), [keys])
    members.shut_out(turn.db, member)
    if turn.app.settings.access != "open":
        groups.close_those_without_members(turn.db)
    return turn.show(turn.say("admin.removed", name=member.name))


def features(turn: Turn, text: str) -> None:
    if match := _EDIT.fullmatch(text):
        verb, *names = filter(None, match.groups())
        return turn.show(tidying.EDITS[verb.lower()](turn.db, *names))
    vocabulary = turn.words.vocabulary
    pairs = tidying.likely_synonyms(turn.knowledge.members, vocabulary)
    keys = [
        [
            turn.button(
                turn.say("buttons.merge", name=vocabulary.name(name), other=vocabulary.name(other)),
                "merge",
                name,
                other,
            )
        ]
        for name, other in pairs
    ]
    return turn.show(
        "\n\n".join(
            [
                tidying.overview(vocabulary),
                turn.say("admin.likely_synonyms" if pairs else "admin.no_synonyms"),
                turn.say("admin.feature_commands"),
            ]
        ),
        keys,
    )


def merge(turn: Turn, feature: int, into: int) -> None:
    vocabulary = turn.words.vocabulary
    turn.show(tidying.merge(turn.db, vocabulary.name(feature), vocabulary.name(into)))


def stats(turn: Turn, _: str) -> None:
    db, (inbox, outbox) = turn.db, queues.backlog(turn.db)
    week = ratings.count(db, since=turn.now - timedelta(days=7))
    counts = {
        "people": members.count(db),
        "ratings": ratings.count(db),
        "items": items.count(db),
        "digests": digests.count(db),
    }
    turn.show(
        turn.say(
            "admin.stats",
            **counts,
            week=week,
            features=len(turn.words.vocabulary.words),
            inbox=inbox,
            outbox=outbox,
            method=turn.app.settings.method,
        )
    )
