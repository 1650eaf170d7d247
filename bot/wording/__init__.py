"""Everything that the bot says: one TOML file a topic, one folder a language.

Messages go out as plain text, with emphasis carried beside it, so no user's text can ever be read as markup.
"""

import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGE = Path(__file__).parent / "en"


@cache
def topic(name: str) -> dict[str, Any]:
    return tomllib.loads((LANGUAGE / f"{name}.toml").read_text(encoding="utf-8"))


def say(key: str, /, **values: object) -> str:
    """`say("files.empty", name=...)` fills in `empty` of files.toml. `{one = ..., many = ...}` goes by `count`."""
    name, _, phrase = key.partition(".")
    template = topic(name)[phrase]
    if isinstance(template, dict):
        template = template["one" if values["count"] == 1 else "many"]
    return str(template).format(**values)


def listed(words: Iterable[str], joiner: str = "and") -> str:
    *most, last = words
    return f"{', '.join(most)} {topic('common')[joiner]} {last}" if most else last
