import pytest
from telegram import InlineKeyboardButton, InlineKeyboardMarkup, InlineQueryResultArticle, InputTextMessageContent
from telegram import MessageEntity as Entity
from telegram.error import BadRequest, ChatMigrated, Forbidden, InvalidToken


def keys(rows=1, columns=1, **button):
    return InlineKeyboardMarkup([[InlineKeyboardButton("8", **button)] * columns] * rows)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ({"text": " \n"}, "text is empty"),
        ({"text": "🎬" * 2048 + "!"}, "too long"),
        ({"parse_mode": "HTML"}, "parse_mode"),
        ({"entities": [Entity("bold", 2, 3)]}, "bounds"),
        ({"entities": [Entity("bold", 1, 2)]}, "bounds"),
        ({"entities": [Entity("bold", 0, 0)]}, "bounds"),
        ({"entities": [Entity("bold", 0, 2)] * 101}, "entities_too_long"),
        ({"entities": [Entity("loud", 0, 2)]}, "unsupported type"),
        ({"entities": [Entity("text_link", 0, 2, url="Fargo")]}, "url"),
        ({"reply_markup": keys(callback_data="я" * 33)}, "button_data_invalid"),
        ({"reply_markup": keys(url="Fargo")}, "button_url_invalid"),
        ({"reply_markup": keys()}, "either"),
        ({"reply_markup": keys(1, 9, callback_data="x")}, "markup is too long"),
        ({"reply_markup": keys(101, 1, callback_data="x")}, "markup is too long"),
        ({"message_thread_id": 1}, "thread not found"),
        ({"reply_to_message_id": 9}, "replied not found"),
        ({"chat_id": 12}, "chat not found"),
        ({"chat_id": "twelve"}, "can't parse chat_id"),
        ({"api_kwargs": {"colour": "red"}}, "unknown parameter colour"),
    ],
)
def test_a_bad_message_is_refused_and_recorded(telegram, bot, ann, options, reason):
    with pytest.raises(BadRequest, match=f"(?i){reason}"):
        bot.send_message(**{"chat_id": ann.id, "text": "🎬 8"} | options)
    assert len(telegram.violations) == 1
    assert ann.history == []


def test_a_message_at_every_limit_passes(bot, ann):
    markup = keys(20, 5, callback_data="я" * 32)
    bot.send_message(ann.id, "🎬" * 2048, entities=[Entity("bold", 4094, 2)] * 100, reply_markup=markup)
    assert len(ann.next().buttons) == 100


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (lambda bot, chat: bot.send_document(chat, b""), "non-empty"),
        (lambda bot, chat: bot.send_document(chat, b"x", caption="x" * 1025), "caption is too long"),
        (lambda bot, chat: bot.send_photo(chat, b"words"), "image_process_failed"),
        (lambda bot, chat: bot.send_photo(chat, "no-such-id"), "wrong file identifier"),
        (lambda bot, chat: bot.edit_message_text("x", chat, 4), "edit not found"),
        (lambda bot, chat: bot.get_file("no-such-id"), "invalid file_id"),
        (lambda bot, chat: bot.leave_chat(chat), "private chats"),
        (lambda bot, chat: bot.answer_callback_query("1"), "too old"),
        (lambda bot, chat: bot.answer_callback_query("1", "x" * 201), "too_long"),
        (lambda bot, chat: bot.set_my_commands([("Rate", "Rate a film")]), "command_invalid"),
        (lambda bot, chat: bot.set_webhook(f"{bot.real.base_url}".replace("http", "ftp")), "loopback"),
        (lambda bot, chat: bot.set_webhook(bot.real.base_url, secret_token="two words"), "secret token"),
    ],
)
def test_other_bad_calls_are_refused_and_recorded(telegram, bot, ann, call, reason):
    with pytest.raises(BadRequest, match=f"(?i){reason}"):
        call(bot, ann.id)
    assert len(telegram.violations) == 1


def test_unchanged_and_deleted_messages_are_not_the_bots_fault(telegram, bot, ann):
    sent = bot.send_message(ann.id, "Fargo")
    with pytest.raises(BadRequest, match="not modified"):
        bot.edit_message_text("Fargo ", ann.id, sent.id)
    ann.delete(ann.last)
    with pytest.raises(BadRequest, match="to edit not found"):
        bot.edit_message_text("Heat", ann.id, sent.id)
    assert telegram.violations == []


def test_a_query_takes_one_answer(telegram, bot, ann):
    bot.send_message(ann.id, "Fargo", reply_markup=keys(callback_data="x"))
    once, repeated, late = ann.press("8"), ann.press("8"), ann.press("8")
    telegram.repeat(repeated.update)
    late.expired = True
    bot.answer_callback_query(once.id)
    bot.answer_callback_query(repeated.id)
    for query, violations in [(late, 0), (repeated, 0), (once, 1)]:
        with pytest.raises(BadRequest, match="too old"):
            bot.answer_callback_query(query.id)
        assert len(telegram.violations) == violations


def test_inline_results_need_distinct_ids(bot, ann):
    query = ann.inline("far", wait=False)
    article = InlineQueryResultArticle("1", "Fargo", InputTextMessageContent("Fargo (1996)"))
    with pytest.raises(BadRequest, match="duplicate"):
        bot.answer_inline_query(query.id, [article, article])
    bot.answer_inline_query(query.id, [article], is_personal=True)
    assert (query.results[0]["title"], query.answer["is_personal"]) == ("Fargo", True)


def test_unreachable_chats(telegram, bot, ann):
    stranger, kicked, left, moved = telegram.user("Bob"), *(telegram.group(name, ann) for name in "abc")
    for group in (kicked, left, moved):
        group.add_bot()
    ann.block()
    kicked.remove_bot()
    bot.leave_chat(left.id)
    for chat, reason in [(ann, "blocked"), (stranger, "initiate"), (kicked, "kicked"), (left, "not a member")]:
        with pytest.raises(Forbidden, match=reason):
            bot.send_message(chat.id, "Hello")
    successor = moved.migrate()
    with pytest.raises(ChatMigrated) as refusal:
        bot.send_message(moved.id, "Hello")
    bot.send_message(refusal.value.new_chat_id, "Hello")
    assert successor.next().text == "Hello"
    assert telegram.violations == []


def test_a_wrong_token_and_an_unknown_method(telegram, connect, bot):
    with pytest.raises(InvalidToken, match="Unauthorized"):
        connect(telegram, "1:wrong").get_me()
    with pytest.raises(InvalidToken, match="Not Found"):
        bot.get_my_name()
    assert telegram.violations == ["getMyName: Not Found"]
