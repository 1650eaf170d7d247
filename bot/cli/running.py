"""`serve`, `chat` and the commands that get a bot going."""

import io
import os
import sys
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Annotated
lazy import asyncio

from typer import Option, prompt
lazy from dotenv import set_key
lazy from pydantic import SecretStr

from bot.cli.logs import start_logging
from bot.cli.starting import import_lightly, loading, return_freed_memory
from bot.errors import Refusal
from bot.wording import say
lazy from bot.frontends.telegram import server
lazy from bot.frontends.telegram.checking import check
lazy from bot.frontends.terminal import Terminal
lazy from bot.services import access
lazy from bot.services.app import App
lazy from bot.services.home import open_database, sole_server, system_clock
lazy from bot.services.installing import installed, stored_domain
lazy from bot.settings import Settings, load_settings
lazy from storage import members, meta
lazy from storage.tables import Role

SWITCH_THREADS_EVERY = 0.001  # seconds; Python's own 5 ms would be most of a reply's time


def settings_with_logging() -> Settings:
    settings = load_settings()
    os.umask(0o077)
    start_logging(settings.redacted)
    return settings


def start() -> None:
    """Serve Telegram if a token is set, or else chat in the terminal."""
    if settings_with_logging().token.get_secret_value():
        serve()
    else:
        print(say("terminal.no_token"), end="\n\n", file=sys.stdout if sys.stdin.isatty() else sys.stderr)
        chat()


def serve() -> None:
    """Run the Telegram bot: long polling, or a webhook when one is configured."""
    settings = settings_with_logging()
    if not settings.token.get_secret_value():
        if not sys.stdin.isatty():
            raise Refusal(say("terminal.no_token"))
        setup()
        settings = settings_with_logging()

    sys.setswitchinterval(SWITCH_THREADS_EVERY)
    return_freed_memory()
    with ExitStack() as stack:
        with loading():
            import_lightly("httpx", "telegram:Bot")
            stack.enter_context(sole_server(settings))
            app = App.open(settings)
            serving = server.serve(app)
        asyncio.run(serving)


def chat() -> None:
    """Chat in the terminal. With piped input: one message a line, and exit at the end."""
    for stream in sys.stdin, sys.stdout:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    with loading():
        app = App.open(settings_with_logging())
        terminal = Terminal(app, sys.stdout)
    with closing(app.database):
        terminal.converse() if sys.stdin.isatty() else terminal.follow(sys.stdin)


def setup(
    drop_webhook: Annotated[
        bool, Option("--drop-webhook", help="Go back to polling: remove the bot's webhook.")
    ] = False,
) -> None:
    """Ask for the bot's token, check it, register the command menu, and keep the token in .env."""
    settings = settings_with_logging()
    token = settings.token.get_secret_value()
    if asked := not token:
        print(say("serving.how_to_get_a_token"))
        token = prompt(say("serving.token_prompt"), hide_input=sys.stdin.isatty()).strip()
        settings = settings.model_copy(update={"token": SecretStr(token)})
    with installed(settings) as database, database.read() as db:
        domain = stored_domain(db)
    account = check(settings, domain, drop_webhook=drop_webhook)
    if asked:
        try:
            set_key(".env", "TASTEBUD_TOKEN", token, quote_mode="never")
            Path(".env").chmod(0o600)
        except OSError as error:
            raise Refusal(say("host.cannot_write", name=".env", cause=error.strerror)) from error
    print(say("serving.set_up", bot=account.username))


def owner_link() -> None:
    """Print a one-time link that makes whoever opens it the owner, with the owner's ratings."""
    with closing(open_database(settings_with_logging())) as database, database.write() as db:
        if not (username := meta.value(db, "username")):
            raise Refusal(say("admin.not_on_telegram"))
        members.revoke_links(db, Role.OWNER)
        link = access.link(username, access.new_code(db, Role.OWNER, system_clock()))
    print(say("serving.owner_link", link=link))
