"""A strict stand-in for Telegram's Bot API, served over HTTP on loopback and driven from synchronous tests.

with Telegram() as telegram:
    ...  # start the bot with telegram.url and telegram.token
    ann = telegram.user("Ann")
    assert "Fargo" in ann.say("/rate Fargo").text
    ann.tap("8")
    assert telegram.violations == []
"""

from tests.stand_in.people import Group, Person
from tests.stand_in.records import Button, Call, File, Message, Query
from tests.stand_in.service import Telegram

__all__ = ["Button", "Call", "File", "Group", "Message", "Person", "Query", "Telegram"]
