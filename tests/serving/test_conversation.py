"""One private bot from its first link on, by polling on SQLite and by webhook on PostgreSQL."""

from contextlib import closing

import httpx
import pytest

from tests.chat import SUGGESTION, Bot
from tests.serving.probes import exported, make_due, rows, settled, subscribe
from tests.stand_in import Telegram

US = f"@{Telegram.username}"


@pytest.mark.parametrize("way", ["polling on SQLite", "webhook on PostgreSQL"])
def test_a_private_bots_life(way, request, telegram, home, process):
    with closing(Bot(home)) as offline:
        offline.terminal().say("Toy Story 9")
    shared = "PostgreSQL" in way
    bot = process(webhook=shared, database_url=request.getfixturevalue("moved_to_postgres") if shared else "").start()
    olga, ann = telegram.user("Olga"), telegram.user("Ann")

    the_link_makes_one_owner(bot, olga)
    strangers_are_kept_out(bot, olga)
    a_dialog_and_a_digest_outlive_the_process(bot, olga)
    she_asks_imports_and_searches(olga)
    ann.say(f"/start {olga.say('/invite').text.partition('?start=')[2]}")
    a_member_brings_it_into_a_forum(telegram, ann)
    a_guest_upgrades_the_group(bot, ann)
    if shared:
        the_webhook_demands_its_secret(bot, olga)
    assert "People: 4" in olga.say("/stats").text
    assert {"rate", "recommend", "help"} < telegram.commands["default"].keys()

    olga.post("/rate Alien 1979 6")
    telegram.wait_until_confirmed()
    [worker, *_] = rows(bot.database, "SELECT name FROM worker ORDER BY seen_at DESC")
    assert bot.stop() == 0
    assert bot.output == f"Serving as {US}. Ctrl-C stops it.\n"
    assert worker not in rows(bot.database, "SELECT name FROM worker")
    stored_or_waiting = "SELECT id FROM rating UNION ALL SELECT id FROM inbox WHERE lane IS NOT NULL"
    assert len(rows(bot.database, stored_or_waiting)) == 5


def the_link_makes_one_owner(bot, olga):
    olga.say(f"/start {bot.owner_code}")
    assert exported(olga) == {"Toy Story (1995)": 9}
    assert "has been used" in bot.telegram.user("Late").say(f"/start {bot.owner_code}").text


def strangers_are_kept_out(bot, olga):
    eve, finn, gus = map(bot.telegram.user, ["Eve", "Finn", "Gus"])
    refusal = eve.say("Fargo 8")
    assert "private bot" in refusal.text
    assert "private bot" in eve.tap(on=refusal, data=olga.say("/rate Fargo").button("8").data).text
    assert "private bot" in finn.send_file("films.csv", b"title,score\nFargo,8\n").text
    assert eve.inline("farg").results == []
    gus.post_raw({"poll": {"id": "1", "question": "Fargo?", "options": []}})
    assert "private bot" in gus.next().text
    for forum in False, True:
        group = bot.telegram.group("Strangers", eve, forum=forum)
        group.add_bot()
        bot.telegram.wait(lambda group=group: not group.has_bot, "the bot to leave")
    settled(bot)
    assert not bot.telegram.calls_to("getFile")
    assert rows(bot.database, "SELECT name FROM member") == [("Olga",)]
    assert rows(bot.database, "SELECT id FROM group_chat UNION SELECT id FROM inbox WHERE event IS NOT NULL") == []


def a_dialog_and_a_digest_outlive_the_process(bot, olga):
    subscribe(olga)
    olga.say("/rate Fargo")
    assert "8/10" in olga.choose("8").text
    olga.choose("Type your own")
    settled(bot)
    bot.kill()
    make_due(bot.database, olga)
    bot.start()
    assert len(SUGGESTION.findall(olga.next("daily digest").text)) == 5
    assert "“woodchipper”" in olga.say("woodchipper").text
    olga.choose("10")
    assert b"woodchipper=10" in olga.say("/export").document.content


def she_asks_imports_and_searches(olga):
    suggested = SUGGESTION.findall(olga.say("what should I watch").text)
    assert len(set(suggested) - {"Fargo (1996)", "Toy Story (1995)"}) == 5
    assert "2 ratings saved" in olga.send_file("films.csv", b"title,year,score\nHeat,1995,9\nJaws,1975,6\n").text
    assert exported(olga) == {"Toy Story (1995)": 9, "Fargo (1996)": 8, "Heat (1995)": 9, "Jaws (1975)": 6}
    assert olga.say("/taste").photo.content.startswith(b"\x89PNG")
    assert olga.inline("farg").results[0]["title"] == "Fargo (1996)"


def a_member_brings_it_into_a_forum(telegram, ann):
    forum = telegram.group("Family", ann, forum=True)
    forum.add_bot()
    forum.next("/movienight")
    topic = forum.topic("Films")
    night = ann.within(forum, topic=topic, anonymous=True).say(f"/movienight{US} a comedy")
    assert (night.thread, len(SUGGESTION.findall(night.text))) == (topic, 5)
    assert "In: Grace" in telegram.user("Grace").within(forum, topic=topic).choose("I'm in").text


def a_guest_upgrades_the_group(bot, ann):
    group, hugo = bot.telegram.group("Friends", ann), bot.telegram.user("Hugo")
    group.add_bot()
    group.next("/movienight")
    supergroup = group.migrate(by=hugo)
    settled(bot)
    assert supergroup.history == []
    assert len(SUGGESTION.findall(hugo.within(supergroup).say(f"/movienight{US}").text)) == 5
    assert "private bot" in hugo.say("/recommend").text


def the_webhook_demands_its_secret(bot, olga):
    secret = bot.telegram.calls_to("setWebhook")[-1].parameters["secret_token"]
    message = {"message_id": 999, "from": olga.user, "chat": {"id": olga.id}, "text": "/rate Se7en 1"}
    update, header = {"update_id": 2**40, "message": message}, "X-Telegram-Bot-Api-Secret-Token"
    with httpx.Client(base_url=bot.address, trust_env=False) as client:
        for headers in {}, {header: ""}, {header: secret[:-1]}:
            assert client.post("/", json=update, headers=headers).status_code == 403
        assert client.post("/", content=b"{", headers={header: secret}).status_code == 400
        assert client.get("/health").status_code == 200
    assert len(exported(olga)) == 4
