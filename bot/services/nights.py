"""A group's night: who takes part, what is on the list, and whose turn it is."""

from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, time, timedelta
from zoneinfo import ZoneInfo

import numpy as np

from bot.language.request import Request
from bot.services.constraints import USUAL_CHILD_AGE, allowed
from bot.services.knowledge import Knowledge
from bot.services.person import Person
from bot.services.suggestions import Advisor, Choice
from recommender.groups import updated_losses
from storage import groups
from storage.database import Transaction
from storage.tables import Attendance, Group, Listing, Member

MOST_HEARD = 20  # people whose tastes are weighed


def nights_before(db: Transaction, group: Group, time: datetime, within: timedelta) -> list[Request]:
    """What the group asked for, oldest first."""
    return list(map(Request.model_validate_json, groups.requests_between(db, group, time - within, time)))


class Night:
    def __init__(
        self, db: Transaction, knowledge: Knowledge, group: Group, listing: Listing, person: Callable[[Member], Person]
    ) -> None:
        self._db, self._knowledge, self._group, self.listing, self._person = db, knowledge, group, listing, person
        self._present = {member.id: (member, presence) for member, presence in groups.present(db, group)}
        self._rows = {row.member_id: row for row in groups.attendance(db, listing) if row.member_id in self._present}

    @property
    def attending(self) -> list[Member]:
        return [self._present[member][0] for member in self._rows]

    @property
    def _audience(self) -> list[Member]:
        """Until somebody says that they are in, everybody whom the bot has met in the group."""
        known = sorted((member for member, _ in self._present.values()), key=lambda member: not member.revision)
        return (self.attending or known)[:MOST_HEARD]

    @property
    def request(self) -> Request:
        request = Request.model_validate_json(self.listing.request)
        if request.children and request.age is None:
            request.age = min([USUAL_CHILD_AGE, *filter(None, (member.child_age for member in self._audience))])
        return request

    @property
    def votes(self) -> Counter[int]:
        return Counter(row.vote for row in self._rows.values() if row.vote in self.listing.items and row.vote)

    def _advisor(self) -> Advisor:
        losses = [self._present[member.id][1].losses for member in self._audience]
        return Advisor(self._knowledge, self.request, list(map(self._person, self._audience)), losses)

    def choose(self) -> Choice:
        choice = self._advisor().choose(self.listing.passed, self.listing.items)
        self.listing.items = choice.items
        return choice

    def attend(self, member: Member) -> bool:
        """Whether that is news."""
        if news := member.id not in self._rows:
            self._rows[member.id] = Attendance(listing_id=self.listing.id, member_id=member.id)
            self._db.add(self._rows[member.id])
        return news

    def leave(self, member: Member) -> bool:
        if row := self._rows.pop(member.id, None):
            self._db.delete(row)
        return row is not None

    def keep_only_voted(self) -> None:
        """Even those go if they no longer suit who is there."""
        suits = allowed(self._knowledge, self.request, list(map(self._person, self._audience)), [])
        self.listing.items = [item for item in self.listing.items if self.votes[item] and suits[item]]

    def vote(self, member: Member, item: int) -> bool:
        """Whether it is the last one that was waited for."""
        awaited = not self.attend(member) and self._rows[member.id].vote not in self.listing.items
        self._rows[member.id].vote = item
        return awaited and self.votes.total() == len(self._rows) > 1

    def pass_over(self, items: Sequence[int]) -> None:
        self.listing.passed = [*self.listing.passed, *items]
        self.listing.items = [item for item in self.listing.items if item not in items]

    def close(self, now: datetime) -> int:
        """The most votes win, and of equals the one higher on the list."""
        shown, losses = self.listing.items, [self._present[member.id][1] for member in self._audience]
        winner = self.listing.winner = max(shown, key=self.votes.__getitem__)
        after = updated_losses(
            self._advisor().outlooks, [presence.losses for presence in losses], np.array(shown), winner
        )
        for presence, loss in zip(losses, after, strict=True):
            presence.losses = loss
        self.listing.follow_up_at = self._next_day(now)
        return winner

    def _next_day(self, now: datetime) -> datetime:
        if not self._group.zone:
            return now + timedelta(hours=18)
        zone = ZoneInfo(self._group.zone)
        return datetime.combine(now.astimezone(zone).date() + timedelta(days=1), time(12), zone).astimezone(UTC)
