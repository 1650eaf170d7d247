"""`tastebud serve`: starts the parts, and stops them cleanly."""

import asyncio
import logging
import os
import signal
import threading
from contextlib import suppress
from datetime import timedelta
from functools import partial

from bot.conversation import router
from bot.conversation.events import Migrated, Notice
from bot.conversation.steps import respond
from bot.domain import Domain
from bot.errors import Refusal
from bot.frontends.chores import Chores
from bot.frontends.telegram.api import Api, BadToken
from bot.frontends.telegram.courier import TelegramCourier
from bot.frontends.telegram.inbox import Inbox
from bot.frontends.telegram.outbox import Outbox
from bot.frontends.telegram.pacing import Pacer
from bot.frontends.telegram.receiving import listen, persistently, poll
from bot.frontends.telegram.runtime import Runtime
from bot.frontends.telegram.sender import Sender
from bot.services import access
from bot.services.app import App
from bot.services.health import Pulse
from bot.services.home import DEAD_AFTER
from bot.wording import say
from storage import members, meta, queues
from storage.database import Transaction
from storage.errors import StorageError
from storage.tables import Role

HEARTBEAT, OVERLOOKED_AFTER = 1.0, timedelta(seconds=2)
GRACE = 5.0  # seconds for work in hand to finish
log = logging.getLogger(__name__)


async def register_menu(api: Api, domain: Domain) -> None:
    commands = [{"command": name, "description": text} for name, text in router.menu(domain).items()]
    await api.call("setMyCommands", commands=commands)


class Server:
    def __init__(self, app: App, api: Api) -> None:
        self._app, self._api, self._runtime = app, api, Runtime(app)
        self._pacer = Pacer(app.settings.send_rate)
        sender = Sender(api, self._pacer, self._note)
        self._outbox = Outbox(self._runtime, sender, self._pacer)
        self._inbox = Inbox(
            self._runtime, self._outbox, self._pacer, partial(TelegramCourier, self._runtime, api, sender)
        )
        self._chores = Chores(app, self._outbox)

    async def run(self) -> None:
        runtime = self._runtime
        for signal_number in signal.SIGINT, signal.SIGTERM:
            with suppress(NotImplementedError):  # on Windows, where Ctrl-C cancels this task
                runtime.loop.add_signal_handler(signal_number, self._stop)
        serving = runtime.spawn(self._serve())
        serving.add_done_callback(lambda task: runtime.end(None if task.cancelled() else task.exception()))
        try:
            await runtime.ended
        finally:
            serving.cancel()
            await self._wind_down()

    def _stop(self) -> None:
        """Python cannot interrupt a thread that is stuck, but ending abruptly loses nothing."""
        self._runtime.end()
        last_resort = threading.Timer(GRACE + 3, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()

    async def _serve(self) -> None:
        app, api, settings = self._app, self._api, self._app.settings
        app.username = (await persistently(lambda: api.call("getMe")))["username"]
        code = await self._runtime.write(self._introduce)
        print(say("serving.started", bot=app.username), flush=True)
        if code:
            print(say("serving.owner_link", link=access.link(app.username, code)), flush=True)
        await self._share_work(starting=True)
        self._chores.start()
        way_in = api, self._inbox, Pulse(settings), self._yield_to_rival
        receiving = listen(*way_in, settings) if settings.webhook_url else poll(*way_in)
        jobs = [asyncio.ensure_future(job) for job in (receiving, self._keep_sharing(), self._show_menu())]
        try:
            await asyncio.gather(*jobs)
        finally:
            for job in jobs:
                job.cancel()
            await asyncio.wait(jobs)

    def _introduce(self, db: Transaction) -> str | None:
        """Returns a code that makes the owner, while there is none on Telegram."""
        meta.put(db, "username", self._app.username)
        owner = members.owner(db)
        return None if owner and owner.account else access.new_code(db, Role.OWNER, self._app.clock())

    async def _show_menu(self) -> None:
        try:
            await persistently(partial(register_menu, self._api, self._app.library.current.shelf.catalog.domain))
        except BadToken:
            raise
        except Refusal as refusal:
            log.warning(say("serving.no_menu", cause=refusal.__cause__))

    def _yield_to_rival(self, seconds: float) -> None:
        """A copy with a database of its own, such as one left running after a move, would send the same digests."""
        if self._pacer.workers == 1:
            self._pacer.hold_digests(seconds)

    async def _note(self, event: Notice | Migrated) -> None:
        await self._runtime.write(lambda db: respond(self._app, db, event))

    async def _keep_sharing(self) -> None:
        while True:
            await asyncio.sleep(HEARTBEAT if self._app.database.shared else 10 * HEARTBEAT)
            await self._share_work()
            self._pacer.forget_idle()

    async def _share_work(self, *, starting: bool = False) -> None:
        """Shows that this worker lives, and takes over what a dead one has left. With SQLite, any other is dead."""

        def take_over(db: Transaction) -> tuple[int, list[int], list[int]]:
            now, shared = self._app.clock(), self._app.database.shared
            workers = queues.heartbeat(db, self._runtime.worker, now, now - DEAD_AFTER if shared else None)
            return (
                workers,
                queues.adopt(db, self._runtime.worker),
                queues.waiting_lanes(db, None if starting else now - OVERLOOKED_AFTER),
            )

        self._pacer.workers, chats, lanes = await self._runtime.write(take_over)
        for chat in chats:
            self._outbox.wake(chat)
        for lane in lanes:
            self._inbox.wake(lane)

    async def _wind_down(self) -> None:
        """What does not finish in time stays in the inbox or the outbox, for the next start."""
        runtime = self._runtime
        with suppress(TimeoutError):
            async with asyncio.timeout(GRACE):
                await asyncio.to_thread(self._chores.stop)
                while runtime.tasks:
                    await asyncio.wait(runtime.tasks)
        for task in runtime.tasks:
            task.cancel()
        with suppress(StorageError):
            await runtime.once(partial(queues.retire, worker=runtime.worker))
        Pulse(self._app.settings).stop()


async def serve(app: App) -> None:
    async with Api(app.settings) as api:
        await Server(app, api).run()
