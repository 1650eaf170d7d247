"""The parts that every front end needs, put together once."""

from collections import OrderedDict
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime
from typing import Self

import numpy as np

from bot.services.catalog import Catalog
from bot.services.home import open_database, system_clock
from bot.services.installing import keep_installed
from bot.services.knowledge import Library
from bot.services.person import Person
from bot.services.vocabulary import Vocabulary
from bot.settings import Settings
from storage import ratings
from storage.database import Database, Transaction
from storage.tables import Member

PEOPLE_IN_MEMORY = 64


@dataclass
class App:
    settings: Settings
    database: Database
    library: Library
    clock: Callable[[], datetime]
    random: np.random.Generator
    username: str = ""  # the bot's, once Telegram has said it
    refused: dict[int, float] = field(default_factory=dict)  # when strangers' chats were last told no
    _people: OrderedDict[tuple[int, int], Person] = field(default_factory=OrderedDict)

    @classmethod
    def open(cls, settings: Settings, clock: Callable[[], datetime] = system_clock, seed: int | None = None) -> Self:
        database = open_database(settings)
        keep_installed(database, settings)
        return cls(settings, database, Library(database, settings), clock, np.random.default_rng(seed))

    def person(self, db: Transaction, member: Member, catalog: Catalog, vocabulary: Vocabulary) -> Person:
        """Read again whenever the member's revision has changed, so the rating given a second ago counts."""
        key = member.id, member.revision
        person = self._people.pop(key, None)
        if person is None or person.catalog is not catalog or person.vocabulary is not vocabulary:
            person = Person(member.id, ratings.opinions(db, member.id), catalog, vocabulary)
        self._people[key] = person
        if len(self._people) > PEOPLE_IN_MEMORY:
            self._people.popitem(last=False)
        return person

    def forget(self, member: Member) -> None:
        for key in [key for key in self._people if key[0] == member.id]:
            self._people.pop(key, None)
