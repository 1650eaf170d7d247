"""What the bot recommends: its nouns, criteria, contexts and words. docs/domains.md describes the file."""

from functools import cached_property
from typing import Self

from pydantic import BaseModel, ConfigDict, field_validator, model_validator

from bot.wording import say, topic


class Domain(BaseModel):
    model_config = ConfigDict(extra="forbid")

    noun: str
    verb: str
    nouns: str = ""
    done: str = ""  # the verb's past participle
    criteria: list[str] = []
    contexts: dict[str, list[str]] = {}  # name to the words that mean it
    children: str = "kids"  # the context in which ages apply
    company: str = ""  # the context of a group's night, unless its request names one
    example: str = ""  # a title, for help texts
    night: str = ""  # the command for a group's choice
    other_words: list[str] = []  # other nouns and verbs that people use

    items: list[str] = []  # CSV files, relative to this file
    ratings: str = ""
    key_prefix: str = ""  # the source whose ids the `item` column holds
    starter: str = ""  # a folder of public ratings that a setting can switch off

    features: list[str] = []
    synonyms: dict[str, list[str]] = {}
    asks: dict[str, list[str]] = {}  # a feature, and further words with which people ask for it
    related: dict[str, list[str]] = {}  # what else goes when a feature is refused
    warnings: list[str] = []  # features that no member's choice can weaken
    showcases: dict[str, list[str]] = {}  # a criterion, and the features that suggest an item is strong in it
    age_floors: dict[str, int] = {}  # a certificate or genre, and the youngest age that it can suit
    age_caps: dict[str, int] = {}  # words that ask for a certificate, and the age that they come to
    people: list[str] = []  # the facts that hold names
    nicknames: dict[str, str] = {}
    facts: dict[str, str] = {}  # how a card shows each fact
    page: str = ""  # URL templates
    links: dict[str, str] = {}
    wikidata: bool = False
    letterboxd: bool = False  # offer an export for it

    @field_validator("items", mode="before")
    @classmethod
    def _one_file_or_several(cls, items: object) -> object:
        return [items] if isinstance(items, str) else items

    @field_validator("contexts", mode="before")
    @classmethod
    def _names_alone_will_do(cls, contexts: object) -> object:
        return {name: [] for name in contexts} if isinstance(contexts, list) else contexts

    @model_validator(mode="after")
    def _regular_forms(self) -> Self:
        self.nouns = self.nouns or f"{self.noun}s"
        self.done = self.done or topic("common")["participles"].get(self.verb, f"{self.verb.removesuffix('e')}ed")
        self.example = self.example or say("common.some_title")
        self.night = self.night or "together"
        return self

    @cached_property
    def _words(self) -> dict[str, str]:
        words = {name: getattr(self, name) for name in ("noun", "nouns", "verb", "done", "example", "night")}
        return words | {name.capitalize(): word[:1].upper() + word[1:] for name, word in words.items()}

    def say(self, key: str, /, **values: object) -> str:
        """Wording, with this domain's nouns and verbs filled in."""
        return say(key, **self._words | values)
