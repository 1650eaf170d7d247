"""Telegram misbehaving costs only time."""

import pytest

from tests.serving.probes import exported, make_due, next_digest, rows, settled, subscribe
from tests.serving.process import eventually

FILMS = b"title,year,score\nHeat,1995,9\n"


def calls_for(person, telegram):
    return [call for call in telegram.calls if str(call.parameters.get("chat_id")) == str(person.chat_id)]


def test_a_bad_day_from_no_network_to_a_revoked_token(telegram, home, process):
    """With pacing on, as it is by default."""
    (home / "model.npz").write_bytes((home / "model.npz").read_bytes()[:1000])
    telegram.stop_listening()
    bot, ann, bob = process(access="open", api_timeout=2, send_rate=30).launch(), *map(telegram.user, ["Ann", "Bob"])
    ann.post("Fargo 8")
    bot.wait_for("will be rebuilt")
    bot.wait_for("Telegram is not answering")
    telegram.fail("getUpdates", 409)
    telegram.fail("getUpdates", 502)
    telegram.drop("getUpdates", acts=True)
    telegram.hang("sendMessage")
    telegram.listen()
    assert "8/10" in ann.next().text
    assert "Another process is using this token" in bot.output
    assert "1. " in ann.say("/recommend").text

    for _ in range(200):
        ann.post("/help")
    assert "7/10" in bob.say("Heat 1995 7").text
    assert len(ann.history) < 100  # Bob did not wait for her flood.

    telegram.revoke_token()
    assert bot.exit_code() == 1
    assert "wrong or has been revoked" in bot.output.splitlines()[-1]
    assert "Traceback" not in bot.output
    assert rows(bot.database, "SELECT count(*) FROM inbox WHERE lane IS NOT NULL") > [(0,)]


def test_replies_outlast_passing_errors_in_order(served, ann):
    served.telegram.fail("sendMessage", 429)
    served.telegram.fail("sendMessage", 500)
    served.telegram.drop("sendMessage")
    ann.post("Fargo 8"), ann.post("Heat 1995 7")
    assert ["Fargo" in ann.next().text, "Heat" in ann.next().text] == [True, True]
    refused, again, *_ = calls_for(ann, served.telegram)
    assert again.at - refused.at >= 1  # as the 429 asked


@pytest.mark.parametrize("status", [400, 403, 413])
def test_a_permanent_error_is_not_retried(served, ann, status):
    served.telegram.fail("sendMessage", status, reason="no")
    ann.post("Fargo 8")
    assert "Heat" in ann.say("Heat 1995 7").text
    assert len(calls_for(ann, served.telegram)) == 2


def test_a_late_tap_on_a_message_that_is_gone_is_saved_and_answered(served, ann):
    scores = ann.say("/rate Fargo")
    ann.delete(scores)
    served.telegram.fail("answerCallbackQuery", 400, reason="query is too old")
    ann.press("8", scores)
    assert "8/10" in ann.next().text


def test_a_file_is_fetched_again_or_its_sender_is_told(served, ann):
    served.telegram.fail("getFile", 502)
    served.telegram.drop("download")
    assert "1 rating saved" in ann.send_file("films.csv", FILMS).text
    served.telegram.fail("download", 404)
    assert "send it again" in ann.send_file("films.csv", FILMS).text


def test_updates_that_cannot_be_read_hold_up_nothing(served, ann):
    message = {"from": ann.user, "chat": {"id": ann.id}, "text": "Heat 1995 7"}
    for broken in 7, {"text": "hi"}, message | {"chat": {"id": 2**70}}, message | {"text": ["Heat"]}:
        served.telegram.push({"message": broken})
    assert "Fargo" in ann.say("Fargo 8").text
    settled(served)


def test_an_update_that_crashes_its_handler_is_set_aside_and_its_words_stay_out_of_the_log(served, ann):
    crash = "CREATE TRIGGER crash BEFORE INSERT ON rating WHEN new.overall = 1 BEGIN SELECT raise(ABORT, 'Jaws'); END"
    rows(served.database, crash)
    try:
        assert "nothing was saved" in ann.say("Jaws 1975 1").text
    finally:
        rows(served.database, "DROP TRIGGER crash")
    ann.say("Fargo 8")
    assert exported(ann) == {"Fargo (1996)": 8}
    served.wait_for("IntegrityError")
    assert "Jaws" not in served.output


def test_one_failing_chat_holds_up_no_other_digest_and_an_unsure_one_is_not_repeated(served, ann):
    bob, cy = map(served.telegram.user, ["Bob", "Cy"])
    for reader in ann, bob, cy:
        subscribe(reader)
    served.telegram.hang("sendMessage", acts=True)
    make_due(served.database, ann)
    ann.next("daily digest")
    served.telegram.drop("sendMessage", acts=True)
    for reader in bob, cy:
        make_due(served.database, reader)
        reader.next("daily digest")
    assert [len(calls_for(reader, served.telegram)) for reader in (ann, bob, cy)] == [2, 2, 2]


def test_a_digest_pauses_when_its_topic_is_deleted(served, ann):
    forum = served.telegram.group("Family", ann, forum=True)
    forum.add_bot()
    forum.next()
    topic = forum.topic("Films")
    subscribe(there := ann.within(forum, topic=topic))
    forum.delete_topic(topic)
    make_due(served.database, there)
    eventually(lambda: next_digest(served.database, there) is None, "the digest to pause")
    assert len(forum.history) == 2


def test_a_wrong_token_gets_one_line_of_advice(process):
    bot = process(token="1:mistyped-token").launch()
    assert bot.exit_code() == 1
    assert (bot.output.count("\n"), "@BotFather" in bot.output, "mistyped" in bot.output) == (1, True, False)
