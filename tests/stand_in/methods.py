"""What each Bot API method does, apart from getUpdates. Each runs under the world's lock."""

from tests.stand_in import rules
from tests.stand_in.errors import ApiError, require
from tests.stand_in.records import File
from tests.stand_in.updates import Webhook
from tests.stand_in.world import BOT

NOT_MODIFIED = (
    "message is not modified: specified new message content and reply markup are exactly the same "
    "as a current content and reply markup of the message"
)
STALE_QUERY = "query is too old and response timeout expired or query ID is invalid"


def get_me(world):
    return BOT | {"can_join_groups": True, "can_read_all_group_messages": False, "supports_inline_queries": True}


def set_webhook(world, url, secret_token=None, max_connections=40, allowed_updates=None, drop_pending_updates=False):
    if not url:
        return delete_webhook(world, drop_pending_updates)
    rules.check_webhook(url, secret_token, max_connections)
    world.updates.allow(allowed_updates)
    world.updates.route(Webhook(url, secret_token, max_connections, world.updates), drop_pending_updates)
    return True


def delete_webhook(world, drop_pending_updates=False):
    world.updates.route(None, drop_pending_updates)
    return True


def get_webhook_info(world):
    info = {"url": "", "has_custom_certificate": False, "pending_update_count": len(world.updates)}
    if webhook := world.updates.webhook:
        info |= {"url": webhook.url, "max_connections": webhook.connections} | webhook.last_error
    return info | _present(allowed_updates=world.updates.allowed)


def set_my_commands(world, commands, scope=None, language_code=""):
    rules.check_commands(commands)
    parts = [*(scope or {"type": "default"}).items(), ("language", language_code)]
    menu = ":".join(str(value) for _, value in sorted(parts, key=lambda part: part[0] != "type") if value)
    world.commands[menu] = {command["command"]: command["description"] for command in commands}
    return True


def send_message(world, text, entities=(), link_preview_options=None, **envelope):
    rules.check_text(text, entities, link_preview_options)
    return _send(world, _present(text=text, entities=entities), {}, **envelope)


def send_document(world, document, caption="", caption_entities=(), **envelope):
    file = _upload(world, document, megabytes=50)
    content = _caption(caption, caption_entities) | {"document": world.keep(file) | {"file_name": file.name}}
    return _send(world, content, {"document": file}, **envelope)


def send_photo(world, photo, caption="", caption_entities=(), **envelope):
    file = _upload(world, photo, megabytes=10)
    rules.check_image(file)
    content = _caption(caption, caption_entities) | {"photo": [world.keep(file) | {"width": 800, "height": 600}]}
    return _send(world, content, {"photo": file}, **envelope)


def edit_message_text(world, chat_id, message_id, text, entities=(), link_preview_options=None, reply_markup=None):
    rules.check_text(text, entities, link_preview_options)
    content = _present(text=text, entities=entities) | _keyboard(reply_markup)
    chat = world.writable_chat(chat_id)
    old = chat.find(message_id, "edit")
    require(old.raw["from"] == BOT, "message can't be edited")
    require("text" in old.raw, "there is no text in the message to edit")
    if _appearance(old.raw) == _appearance(content):
        raise ApiError(400, NOT_MODIFIED)
    return _show(chat, chat.rewrite(old, content))


def answer_callback_query(world, callback_query_id, **answer):
    require(rules.units(answer.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
    return _answer(world, "callback_query", callback_query_id, answer)


def answer_inline_query(world, inline_query_id, **answer):
    rules.check_inline_answer(**answer)
    return _answer(world, "inline_query", inline_query_id, answer)


def get_file(world, file_id):
    require(file_id in world.files, "invalid file_id")
    size = len(world.files[file_id].content)
    if size > 20 * rules.MIB:
        raise ApiError(400, "file is too big")
    return {"file_id": file_id, "file_unique_id": f"unique-{file_id}", "file_size": size, "file_path": f"d/{file_id}"}


def leave_chat(world, chat_id):
    chat = world.writable_chat(chat_id)
    require(chat.raw["type"] != "private", "chat member status can't be changed in private chats")
    chat.bar(403, f"bot is not a member of the {chat.raw['type']} chat")
    world.change_membership(chat, BOT, "member", "left")
    return True


def _send(world, content, files, chat_id, message_thread_id=None, reply_parameters=None, reply_markup=None, **_):
    if reply_markup and "force_reply" in reply_markup:
        rules.check_object("ForceReply", reply_markup)
    else:
        content |= _keyboard(reply_markup)
    chat = world.writable_chat(chat_id)
    chat.check_thread(message_thread_id)
    return _show(chat, chat.add(BOT, content, message_thread_id, _replied(chat, reply_parameters), **files))


def _show(chat, message):
    chat.shown.append(message)
    return message.raw


def _replied(chat, reply):
    if not reply:
        return None
    rules.check_object("ReplyParameters", reply, "message_id")
    if reply.get("allow_sending_without_reply"):
        return chat.messages.get(reply["message_id"])
    return chat.find(reply["message_id"], "be replied")


def _answer(world, kind, query_id, answer):
    query = world.queries.get(query_id)
    require(query and query.kind == kind, STALE_QUERY)
    if query.expired or query.answer is not None:
        raise ApiError(400, STALE_QUERY, violation=not (query.expired or query.repeated))
    query.answer = answer
    return True


def _upload(world, source, megabytes):
    file = source if isinstance(source, File) else world.files.get(source)
    require(file, "wrong file identifier/HTTP URL specified")
    rules.check_upload(file, megabytes)
    return file


def _caption(caption, entities):
    rules.check_caption(caption, entities)
    return _present(caption=caption, caption_entities=entities)


def _keyboard(markup):
    rules.check_keyboard(markup)
    return {"reply_markup": markup} if markup and any(markup["inline_keyboard"]) else {}


def _appearance(content):
    return content["text"].strip(), content.get("entities"), content.get("reply_markup")


def _present(**fields):
    return {name: value for name, value in fields.items() if value}


METHODS = {
    "getMe": get_me,
    "setWebhook": set_webhook,
    "deleteWebhook": delete_webhook,
    "getWebhookInfo": get_webhook_info,
    "setMyCommands": set_my_commands,
    "sendMessage": send_message,
    "sendDocument": send_document,
    "sendPhoto": send_photo,
    "editMessageText": edit_message_text,
    "answerCallbackQuery": answer_callback_query,
    "answerInlineQuery": answer_inline_query,
    "getFile": get_file,
    "leaveChat": leave_chat,
}
