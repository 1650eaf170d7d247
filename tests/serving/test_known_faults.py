"""Faults that other Telegram bots have had. The stand-in refuses what Telegram would, which fails any of these."""

import random

import pytest

from tests.chat import SUGGESTION
from tests.conversation.test_anything import PHRASES
from tests.serving.load import titles
from tests.serving.probes import exported, make_due, next_digest, rows, settled, subscribe
from tests.serving.process import eventually


@pytest.fixture
def group(served, ann):
    group = served.telegram.group("Friends", ann)
    group.add_bot()
    group.next()
    return group


@pytest.mark.parametrize("title", ["Thunderbolts*", "Monsters, Inc.", "Se7en", "M*A*S*H"])
def test_markup_in_a_title_stays_text(ann, title):
    cards = ann.inline(title).results
    assert title.lower() in cards[0]["title"].lower()
    ann.say(f"/rate {cards[0]['title'].replace('* ', ' ')}")
    assert f"{cards[0]['title']}: 8/10" in ann.choose("8").text


def test_markup_in_a_name_stays_text(served, group):
    name = "<b>_Dr. *[A](b)` &amp;"
    assert name in served.telegram.user(name).within(group).say("/rate Fargo 8").text


def test_a_refused_poster_costs_only_the_poster(served, ann):
    rows(served.database, """UPDATE item SET facts = '{"page": ["Jumanji"]}' WHERE title = 'Jumanji'""")
    ann.say("/watchlist Jumanji 1995")
    ann.say("/watchlist")
    served.telegram.fail("sendMessage", 400, reason="WEBPAGE_CURL_FAILED")
    assert "Jumanji" in ann.choose("Jumanji").text
    assert not served.telegram.calls_to("sendMessage")[-1].parameters["link_preview_options"].get("url")


def test_long_lists_and_captions_fit(ann):
    features = ", ".join(f"{word * 7} 9" for word in ("abcd", "efgh", "ijkl", "mnop", "qrst"))
    assert ann.say("\n".join(f"{title} 9, {features}" for title in titles()[:20])).text.startswith("✓")
    assert ann.say("\n".join(f"{title} 2" for title in titles()[20:70])).text.count("✓") == 50
    assert ann.say("/history").buttons
    assert ann.say("/export").document


def test_cyrillic_fits_in_a_buttons_data(ann):
    title = "Ирония судьбы, или С лёгким паром, и ещё много длинных слов"
    assert title in ann.say(f"/rate {title}").text


@pytest.mark.parametrize("notify", [True, False], ids=["announced", "found out by sending"])
def test_a_digest_follows_its_group_to_a_supergroup(served, ann, group, notify):
    subscribe(ann.within(group))
    supergroup = group.migrate(notify=notify)
    settled(served)
    make_due(served.database, supergroup if notify else group)
    assert SUGGESTION.findall(supergroup.next("daily digest").text)
    assert next_digest(served.database, supergroup)


@pytest.mark.parametrize("notify", [True, False], ids=["announced", "found out by sending"])
def test_blocking_the_bot_stops_its_digests(served, ann, notify):
    subscribe(ann)
    ann.block(notify=notify)
    if not notify:
        make_due(served.database, ann)
    eventually(lambda: next_digest(served.database, ann) is None, "the digest to pause")


def test_a_digest_is_sent_however_late_the_tick_and_never_twice_for_a_day(served, ann):
    subscribe(ann)
    for _ in range(2):
        make_due(served.database, ann)
        eventually(lambda: not next_digest(served.database, ann).startswith("2000"), "the digest's turn")
    ann.next("daily digest")
    ann.say("/help")
    assert len(ann.history) == 3


def test_answers_and_digests_stay_in_their_topic(served, ann):
    forum = served.telegram.group("Family", ann, forum=True)
    forum.add_bot()
    forum.next()
    topic = forum.topic("Films")
    subscribe(ann.within(forum, topic=topic))
    make_due(served.database, forum)
    forum.next("daily digest")
    assert [message.thread for message in forum.history[1:]] == [topic, topic]


def test_a_file_sent_in_a_group_is_not_imported_elsewhere(ann, group):
    ann.say("/help")
    assert "in private" in ann.within(group).send_file("a.csv", b"title,score\nFargo,8\n", reply_to=group.last).text
    assert exported(ann) == {}


def test_a_second_server_is_refused(served):
    second = served.command("serve")
    assert (second.returncode, second.stdout) == (1, "This data folder is in use by a running bot. Stop that first.\n")


def test_a_copy_that_is_left_running_elsewhere_holds_back_digests(served, ann):
    subscribe(ann)
    served.telegram.fail("getUpdates", 409)
    ann.say("/help")
    *_, conflict = served.telegram.wait_for_calls("getUpdates", status=409)
    served.wait_for("digests wait")
    make_due(served.database, ann)
    assert ann.next("daily digest").at - conflict.at > 1.5


def test_inline_results_are_not_cached_for_others(ann):
    assert ann.inline("farg").answer["is_personal"]


def test_an_edit_corrects_the_rating_of_an_id_beyond_32_bits(ann):
    ann.say("Fargo 3")
    ann.edit("Fargo 8")
    ann.next("8/10")
    assert (ann.id > 2**32, exported(ann)) == (True, {"Fargo (1996)": 8})


def test_an_anonymous_admin_is_answered_and_nothing_is_stored_under_the_placeholder(served, ann, group):
    assert "anonymous" in ann.within(group, anonymous=True).say("/rate Fargo 8").text
    assert rows(served.database, "SELECT id FROM member WHERE account = 1087968824") == []


def test_chatter_is_not_answered_or_stored(served, ann):
    group = served.telegram.group("Chatty", ann, privacy=False)
    group.add_bot()
    group.next()
    chatter = ann.within(group).post("Fargo 8")
    assert "Heat" in ann.within(group).say(f"@{served.telegram.username} /rate Heat 1995 7").text
    assert rows(served.database, "SELECT id FROM inbox WHERE update_id = :id", id=chatter["update_id"]) == []


def test_any_order_of_events_is_answered_within_telegrams_limits(served, ann, group):
    chance, said = random.Random(0), len(served.output)
    words = [*filter(None, PHRASES), "/movienight", "/history", "/start", "/digest", "😀" * 2000, "\ud800\x00\u202e"]
    assert "only read text" in ann.send_sticker().text
    for _ in range(80):
        person, dice = chance.choice([ann, ann.within(group)]), chance.random()
        on = chance.choice(person.history[-3:])
        keys = [key.data for row in on.keyboard for key in row if key.data]
        if dice < 0.5:
            person.tap(on=on, data=chance.choice(keys) if keys and dice < 0.45 else f"1:rate:0:{dice}")
        elif person is ann:
            person.say(chance.choice(words))
        else:  # There, a reply to the bot may be chatter.
            person.post(chance.choice(words), reply_to=on)
        settled(served)
    assert " ERROR " not in served.output[said:]
