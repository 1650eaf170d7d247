import asyncio

import pytest
from aiohttp import web
from aiohttp.test_utils import RawTestServer
from telegram.error import Conflict, InvalidToken, NetworkError, RetryAfter, TimedOut

from tests.stand_in import Telegram
from tests.stand_in.errors import ApiError
from tests.stand_in.rules import check_webhook

pytestmark = pytest.mark.filterwarnings("ignore:.*retry_after")


def texts(updates):
    return [update.effective_message.text for update in updates]


def test_updates_stay_until_a_higher_offset_confirms_them(telegram, bot, ann):
    first, second, _, _ = (ann.post(text) for text in "abcd")
    assert texts(bot.get_updates(limit=2)) == texts(bot.get_updates(limit=2)) == ["a", "b"]
    assert texts(bot.get_updates(second["update_id"])) == ["b", "c", "d"]
    telegram.repeat(first)
    assert texts(bot.get_updates(second["update_id"] + 1)) == ["a", "c", "d"]
    assert texts(bot.get_updates(-1)) == ["d"]
    assert telegram.pending == 1


def test_allowed_updates_stick(telegram, bot, ann):
    bot.get_updates(allowed_updates=["edited_message"])
    bot.get_updates()
    ann.post("a")
    ann.edit("b")
    assert texts(bot.get_updates()) == ["b"]


def during_a_long_poll(telegram, bot, action):
    async def run():
        poll = asyncio.create_task(bot.real.get_updates(timeout=5))
        await asyncio.to_thread(telegram.wait_for_calls, "getUpdates")
        await action()
        return await poll

    return bot.run(run())


def test_a_raw_update_ends_a_long_poll(telegram, bot):
    (update,) = during_a_long_poll(telegram, bot, lambda: asyncio.to_thread(telegram.push, {"novelty": 1}))
    assert update.api_kwargs == {"novelty": 1}


def test_a_second_poller_ends_the_first(telegram, bot, connect):
    with pytest.raises(Conflict, match="other getUpdates"):
        during_a_long_poll(telegram, bot, connect(telegram).real.get_updates)


def test_revoking_the_token_ends_a_long_poll(telegram, bot):
    with pytest.raises(InvalidToken):
        during_a_long_poll(telegram, bot, lambda: asyncio.to_thread(telegram.revoke_token))


def test_a_webhook_gets_the_secret_and_retries_in_order(telegram, bot, ann):
    received = []

    async def receive(request):
        received.append(((await request.json())["message"]["text"], request.headers["X-Telegram-Bot-Api-Secret-Token"]))
        return web.Response(status=500 if len(received) == 1 else 200)

    async def run():
        async with RawTestServer(receive) as server:
            first = ann.post("a")
            await bot.real.set_webhook(str(server.make_url("/hook")), secret_token="s3")
            ann.post("b")
            telegram.repeat(first)
            await asyncio.to_thread(telegram.wait_until_confirmed)

    bot.run(run())
    assert received == [(text, "s3") for text in "aaba"]
    info = bot.get_webhook_info()
    assert (info.url, info.pending_update_count, "500" in info.last_error_message) == (telegram.webhook, 0, True)
    with pytest.raises(Conflict, match="webhook is active"):
        bot.get_updates()
    bot.delete_webhook()
    ann.post("c")
    assert texts(bot.get_updates()) == ["c"]


def test_a_webhook_must_be_on_loopback():
    with pytest.raises(ApiError, match="loopback"):
        check_webhook("http://bot.invalid/hook", None, 40)


def test_faults_strike_in_turn_and_are_logged(telegram, bot, ann):
    telegram.fail("sendMessage", 429, retry_after=7)
    telegram.fail("sendMessage", 502, times=2)
    telegram.drop("sendMessage")
    telegram.drop("sendMessage", acts=True)
    telegram.hang("sendMessage")
    expected = [(RetryAfter, "7"), *[(NetworkError, "Bad Gateway")] * 2, *[(NetworkError, "httpx")] * 2]
    for number, (error, reason) in enumerate(expected):
        with pytest.raises(error, match=reason):
            bot.send_message(ann.id, str(number))
    with pytest.raises(TimedOut):
        bot.send_message(ann.id, "5", read_timeout=0.05)
    bot.send_message(ann.id, "6")
    assert [message.text for message in ann.history] == ["4", "6"]
    assert [call.status for call in telegram.calls] == [429, 502, 502, None, None, None, 200]
    assert telegram.violations == []


def test_an_outage_keeps_the_port_and_the_updates(telegram, bot, ann):
    with pytest.raises(NetworkError):
        during_a_long_poll(telegram, bot, lambda: asyncio.to_thread(telegram.stop_listening))
    ann.post("a")
    telegram.listen()
    assert texts(bot.get_updates()) == ["a"]


def test_a_delay_outlasts_an_impatient_client(connect):
    with Telegram(delay=60) as telegram, pytest.raises(TimedOut):
        connect(telegram).get_me(read_timeout=0.05)


@pytest.mark.parametrize(("kind", "allowed", "wait"), [("private", 5, 5), ("group", 20, 60), ("everyone", 30, 1)])
def test_rates(connect, kind, allowed, wait):
    now = 0
    with Telegram(enforce_rates=True, clock=lambda: now) as telegram:
        bot, people = connect(telegram), [telegram.user("Ann", started=True) for _ in range(31)]
        club = telegram.group("Club", people[0])
        club.add_bot()
        chats = {"private": people[:1] * 31, "group": [club] * 31, "everyone": people}[kind]
        for chat in chats[:allowed]:
            bot.send_message(chat.id, "Hello")
        with pytest.raises(RetryAfter, match=f"in {wait} seconds"):
            bot.send_message(chats[-1].id, "Hello")
        now = wait
        assert bot.send_message(chats[-1].id, "Again").text == "Again"
