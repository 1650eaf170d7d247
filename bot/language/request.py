"""What somebody asked for."""

from typing import Literal

from pydantic import BaseModel


class Request(BaseModel):
    # Hard constraints, which are never relaxed unless the person says so.
    age: int | None = None  # of the youngest in the audience
    genres: list[list[int]] = []  # one of each inner list
    avoided: list[int] = []
    first_year: int | None = None
    last_year: int | None = None
    shortest: int | None = None
    longest: int | None = None
    people: list[list[str]] = []  # one of each inner list
    without_people: list[str] = []
    thresholds: dict[int, float] = {}  # criterion to the lowest predicted score
    source: Literal["", "watchlist", "rewatch"] = ""
    excluded: list[int] = []

    # Leanings.
    context: str = ""
    children: bool = False  # are watching, whether or not their age is known
    age_assumed: bool = False
    one_child: bool = False
    some_away: bool = False  # so the youngest who is still watching may be older than `age`
    wanted: list[int] = []
    played_down: list[int] = []
    like: list[int] = []
    stress: dict[int, int] = {}  # criterion to 1 (it matters) or -1 (it does not)
    obscure: bool = False
    taken_as: dict[str, int] = {}  # a word for something that is not known, and the nearest feature

    def refined(self, change: Request) -> Request:
        """This request, with whatever `change` says on top. A child's age can only be lowered that way."""
        merged = self.model_copy(
            update={name: getattr(change, name) for name in change.model_dump(exclude_defaults=True)}
        )
        asked = {*change.wanted, *(genre for group in change.genres for genre in group)}
        refused = {*change.avoided, *change.played_down}
        merged.avoided = [feature for feature in self.avoided if feature not in asked] + change.avoided
        merged.wanted = [feature for feature in self.wanted if feature not in refused | asked] + change.wanted
        merged.genres = change.genres or [group for group in self.genres if not refused & set(group)]
        merged.excluded = self.excluded + change.excluded
        merged.age_assumed = self.age_assumed and change.age is None
        merged.some_away = self.some_away and change.age is None
        merged.one_child = merged.one_child and not (self.children and change.children)
        if self.age is not None and change.age is not None and not change.children:
            merged.age = min(self.age, change.age)
        return merged

    def without(self, fields: tuple[str, ...]) -> Request:
        return Request.model_validate(self.model_dump(exclude=set(fields)))
