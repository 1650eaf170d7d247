"""Arbitrary text, payloads and orders of events get a sensible answer, within Telegram's limits."""

import random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from bot.conversation import router
from bot.conversation.replies import Toast
from bot.frontends.telegram.rendering import call_for
from storage.tables import Role
from tests.stand_in import rules

COMMANDS = ["", *(f"/{name} " for name in router.COMMANDS if name != "night"), "/movienight "]
PHRASES = [
    *("Fargo 8", "Alien", "True Grit 7", "a comedy", "with my kids", "shorter", "why", "slow 3", "blak comedy", "7"),
    *("Nowhere Much 2031", "daily 18:30 Berlin", "Fargo 8\nHeat 9", "horror for my 4 year old", "<b>*_", "off", ""),
]
FILES = [b"title,score\nFargo,4\nTrue Grit,3\n", b"\x00\xff", b""]


def check(answer):
    for message in answer.messages:
        _, call = call_for(message)
        if "text" in call:
            rules.check_text(call["text"], call["entities"], call["link_preview_options"])
        rules.check_keyboard(call.get("reply_markup"))
    assert rules.units(answer.toast) <= 200
    return answer


@settings(max_examples=100, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.sampled_from(COMMANDS), st.text(max_size=40), st.sampled_from([1, 1, 3, 100]))
def test_any_text_is_answered(ann, command, text, times):
    assert check(ann.say(command + text * times)).messages


def test_any_payload_is_answered(bot):
    owner, chance = bot.person("Olga", Role.OWNER), random.Random(0)
    in_group = owner.within(bot.group(owner))
    numbers = [0, 0, 1, 1, 2, 3, 5, 8, 11, 10_078, 2**31 - 1]
    for action in sorted(router.ACTIONS.keys() - {"forget"}):
        for person in owner, in_group:
            person.say("/recommend")
            numbers.append(int(person.say("/rate Toy Story 8").button("Done").data.split(":")[3]))
            for length in range(6):
                data = ":".join(map(str, [1, action, 0, *chance.choices(numbers, k=length)]))
                assert sum(isinstance(reply, Toast) for reply in check(person.press(data)).replies) == 1, data


@pytest.mark.parametrize("seed", range(2))
def test_any_order_of_messages_and_old_buttons_is_answered(bot, seed):
    chance, owner = random.Random(seed), bot.person("Olga", Role.OWNER)
    chat, ann = bot.group(owner), bot.person("<i>Ann_*")
    people, shown = [owner, ann, owner.within(chat), ann.within(chat)], {}
    for _ in range(300):
        person, dice = chance.choice(people), chance.random()
        earlier = shown.setdefault(person.chat, [])
        if earlier and dice < 0.6:
            on = chance.choice(earlier[-2:] if dice < 0.45 else earlier)
            button = chance.choice(on.buttons)
            answer = person.press("" if "erase" in button.label or "Remove" in button.label else button.data, on.id)
        elif dice < 0.63:
            answer = person.upload("films.csv", chance.choice(FILES))
        elif dice < 0.66 and person.typed:
            answer = person.edit(chance.choice(PHRASES))
        else:
            answer = person.say(chance.choice(["", chance.choice(COMMANDS)]) + chance.choice(PHRASES))
        assert check(answer).replies or person.chat == chat or 0.63 <= dice < 0.66
        earlier += [answer] * bool(answer.buttons)
        if dice > 0.99:
            bot.clock.advance(days=1)
            bot.app.library.refresh()
            earlier += [sent for sent in map(check, bot.unasked()) if sent.buttons]
