from concurrent.futures import ThreadPoolExecutor

import pytest
from telegram import BotCommandScopeAllGroupChats, ForceReply, InlineKeyboardButton, InlineKeyboardMarkup
from telegram.error import BadRequest

SCORES = InlineKeyboardMarkup([[InlineKeyboardButton(label, callback_data=f"s:{label}") for label in ("1", "10")]])


def test_a_dialog(telegram, bot, ann):
    def play():
        question = ann.say("/rate Fargo")
        return question, ann.tap("1"), ann.next()

    with ThreadPoolExecutor() as pool:
        played = pool.submit(play)
        (command,) = bot.get_updates(timeout=5)
        bot.run(command.message.reply_text("Fargo?", reply_markup=SCORES))
        (press,) = bot.get_updates(command.update_id + 1, timeout=5)
        bot.run(press.callback_query.answer("Saved"))
        bot.run(press.callback_query.edit_message_text(press.callback_query.data))
        question, answer, edit = played.result()
    assert command.effective_user.id == ann.id > 2**31
    assert list(command.message.parse_entities().values()) == ["/rate"]
    assert (question.text, question.buttons, answer.text) == ("Fargo?", ["1", "10"], "Saved")
    assert (edit.id, edit.text, edit.buttons, edit.edited) == (question.id, "s:1", [], True)
    assert (ann.history, ann.messages, telegram.violations) == ([question, edit], [edit], [])


def test_waiting_skips_to_a_text_and_fails_on_silence(bot, ann):
    for text in ("Reading", "Done: 3 films"):
        bot.send_message(ann.id, text)
    assert ann.next("Done").text == "Done: 3 films"
    with pytest.raises(AssertionError, match="Timed out"):
        ann.next(timeout=0)


def test_stale_forged_and_orphaned_presses(bot, ann):
    bot.send_message(ann.id, "Fargo?", reply_markup=SCORES)
    question = ann.next()
    bot.edit_message_text("Saved", ann.id, question.id)
    ann.press("10", question)
    ann.press(data="anything")
    ann.delete(question)
    ann.press("1", question)
    queries = [update.callback_query for update in bot.get_updates()]
    assert [(q.data, q.message.is_accessible) for q in queries] == [("s:10", True), ("anything", True), ("s:1", False)]


def test_files_travel_both_ways(bot, ann):
    ann.post_file("ratings.csv", b"Fargo,8", caption="mine")
    message = bot.get_updates()[0].message
    assert bot.run(bot.get_file(message.document.file_id).download_as_bytearray()) == b"Fargo,8"
    bot.send_document(ann.id, b"Heat,9", filename="Amélie.csv", caption="Yours", reply_markup=SCORES)
    bot.send_photo(ann.id, b"\x89PNG\r\n\x1a\n...")
    export, chart = ann.history
    assert (export.document.name, export.document.content, export.text) == ("Amélie.csv", b"Heat,9", "Yours")
    assert chart.photo.content.startswith(b"\x89PNG")
    with pytest.raises(BadRequest, match="no text"):
        bot.edit_message_text("Other", ann.id, export.id)
    big = ann.post_file("big.zip", bytes(20 * 2**20 + 1))
    with pytest.raises(BadRequest, match="too big"):
        bot.get_file(big["message"]["document"]["file_id"])


def test_stickers_edits_and_blocks(bot, ann):
    with ThreadPoolExecutor() as pool:
        reply = pool.submit(ann.send_sticker)
        (sticker,) = bot.get_updates(timeout=5)
        bot.send_message(ann.id, sticker.message.sticker.type)
        assert reply.result().text == "regular"
    ann.post("Frago")
    ann.edit("Fargo")
    ann.block()
    ann.unblock()
    first, edit, *changes = bot.get_updates(sticker.update_id + 1)
    assert (edit.edited_message.id, edit.edited_message.text) == (first.message.id, "Fargo")
    assert [change.my_chat_member.new_chat_member.status for change in changes] == ["kicked", "member"]


def test_privacy_mode(telegram, bot, ann):
    club = telegram.group("Club", ann)
    there, addressed = ann.within(club), f"/help@{telegram.username}"
    assert not there.post(addressed)
    club.add_bot()
    assert [bool(there.post(text)) for text in ("hello", "/help", "/help@other_bot", addressed)] == [0, 0, 0, 1]
    bot.send_message(club.id, "Which film?", reply_markup=ForceReply(selective=True))
    assert there.post("/help")
    assert there.post("Fargo", reply_to=club.last)
    assert bot.get_updates()[-1].message.reply_to_message.text == "Which film?"


def test_topics_and_anonymous_admins(telegram, bot, ann):
    forum = telegram.group("Forum", ann, forum=True, privacy=False)
    forum.add_bot()
    films = forum.topic("Films")
    ann.within(forum, topic=films, anonymous=True).post("hello")
    message = bot.get_updates()[-1].message
    assert (message.from_user.id, message.sender_chat.id) == (1087968824, forum.id)
    bot.run(message.reply_text("Hello"))
    assert (forum.last.thread, forum.last.reply_to) == (films, message.id)
    forum.delete_topic(films)
    with pytest.raises(BadRequest, match="thread not found"):
        bot.send_message(forum.id, "Hello", message_thread_id=films)
    assert telegram.violations == []


def test_service_messages(telegram, bot, ann):
    club, bob = telegram.group("Club", ann), telegram.user("Bob")
    club.add_bot()
    club.join(bob)
    club.leave(bob)
    successor = club.migrate()
    added, _, joined, left, old, new = bot.get_updates()
    assert added.my_chat_member.from_user.id == ann.id
    assert joined.message.new_chat_members[0].id == left.message.left_chat_member.id == bob.id
    assert (old.message.migrate_to_chat_id, new.message.migrate_from_chat_id) == (successor.id, club.id)


def test_command_menus(telegram, bot):
    bot.set_my_commands([("rate", "Rate a film")])
    bot.set_my_commands([("help", "Hilfe")], BotCommandScopeAllGroupChats(), "de")
    assert telegram.commands == {"default": {"rate": "Rate a film"}, "all_group_chats:de": {"help": "Hilfe"}}
