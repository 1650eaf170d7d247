"""Reading Telegram's updates, whatever they hold."""

import copy

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.conversation.events import EVENT
from bot.frontends.telegram.updates import read_update

ANN, BOT = {"id": 5, "first_name": "Ann"}, {"id": 9, "username": "our_bot"}
MESSAGE = {"message_id": 1, "from": ANN, "chat": {"id": -7, "type": "group"}, "reply_to_message": {"from": BOT}}
UPDATES = [
    {"message": MESSAGE | {"text": "Fargo 8"}},
    {"message": MESSAGE | {"document": {"file_id": "f", "file_name": "a.csv", "file_size": 3}}},
    {"message": MESSAGE | {"migrate_to_chat_id": -8}},
    {"message": MESSAGE | {"new_chat_members": [BOT]}},
    {"callback_query": {"id": "1", "from": ANN, "data": "1:rate:0", "message": MESSAGE}},
    {"inline_query": {"id": "1", "from": ANN, "query": "farg"}},
]
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["id", "chat"]), inner),
    max_leaves=3,
)


@given(st.sampled_from(UPDATES), JSON, st.randoms())
def test_any_value_in_any_place_is_skipped_or_can_be_stored(update, value, chance):
    place = update = copy.deepcopy(update)
    while isinstance(place[key := chance.choice(list(place))], dict) and chance.random() < 0.8:
        place = place[key]
    place[key] = value
    if read := read_update(update, "our_bot"):
        lane, event = read
        assert (type(lane), abs(lane) < 2**63, "\x00" in event) == (int, True, False)
        assert EVENT.validate_json(event)


@pytest.mark.parametrize(
    ("content", "added"),
    [
        ({"new_chat_members": [ANN, BOT]}, True),
        ({"group_chat_created": True}, True),
        ({"new_chat_members": [ANN]}, False),
    ],
)
def test_the_bot_knows_when_it_is_added(content, added):
    read = read_update({"message": MESSAGE | content}, "our_bot")
    assert (read and EVENT.validate_json(read[1]).kind) == ("added" if added else None)
