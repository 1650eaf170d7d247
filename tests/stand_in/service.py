"""The stand-in as a test holds it."""

import asyncio
import secrets
import threading
import time
from itertools import cycle

from tests.stand_in.errors import ApiError, too_many_requests
from tests.stand_in.parameters import PARAMETERS
from tests.stand_in.people import Group, Person
from tests.stand_in.rates import Rates
from tests.stand_in.server import Fault, Server
from tests.stand_in.world import BOT, TOKEN, World


class Telegram:
    """`timeout` bounds every wait and `delay` is each call's round trip, in seconds. `clock` times the rates."""

    token = TOKEN
    username = BOT["username"]

    def __init__(self, *, timeout=10, delay=0, enforce_rates=False, clock=time.monotonic):
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="telegram", daemon=True)
        # Random, like Telegram's. A bot ignores ids that it has met, also those of an earlier stand-in.
        self._world = World(self._loop, timeout, first_update_id=1 + secrets.randbelow(2**31))
        self._server = Server(self._world, delay, Rates(clock) if enforce_rates else None)
        self.calls, self.violations, self.commands = self._world.calls, self._world.violations, self._world.commands

    def __enter__(self):
        self._thread.start()
        self.listen()
        return self

    def __exit__(self, *_):
        self._run(self._shut_down())
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    @property
    def url(self):
        """Stands for https://api.telegram.org."""
        return f"http://127.0.0.1:{self._server.port}"

    @property
    def webhook(self):
        webhook = self._world.updates.webhook
        return webhook.url if webhook else None

    @property
    def pending(self):
        """How many updates the bot has yet to confirm."""
        return len(self._world.updates)

    def user(self, name, *, started=False, **fields):
        """A new person. Unless `started`, the bot cannot write to them before they have written to it."""
        with self._world.changed:
            user = {"id": next(self._world.ids), "is_bot": False, "first_name": name, "language_code": "en"} | fields
            chat = self._world.open_chat({"id": user["id"], "type": "private", "first_name": name})
            if not started:
                chat.bar(403, "bot can't initiate conversation with a user")
            return Person(self._world, chat, user)

    def group(self, title, creator, *, forum=False, privacy=True):
        """A new group, without the bot until `add_bot`."""
        with self._world.changed:
            raw = {"id": -next(self._world.ids), "type": "group", "title": title}
            if forum:
                raw |= {"id": raw["id"] - 10**12, "type": "supergroup", "is_forum": True}
            chat = self._world.open_chat(raw)
            chat.privacy = privacy
            chat.bar(403, f"bot is not a member of the {raw['type']} chat")
            chat.add(creator.user, {f"{raw['type']}_chat_created": True})  # so that no topic gets General's id, 1
            return Group(self._world, chat, creator)

    def push(self, content):
        """Send any update, well formed or not. Returns it with its update_id."""
        return self._world.updates.push(content)

    def repeat(self, update):
        """Deliver an update again under the same update_id."""
        for kind in ("callback_query", "inline_query"):
            if query := self._world.queries.get(update.get(kind, {}).get("id")):
                query.repeated = True
        self._world.updates.repeat(update)

    def fail(self, method, status, *, times=1, retry_after=1, reason=""):
        error = too_many_requests(retry_after) if status == 429 else ApiError(status, reason)
        self._inject(method, Fault(error), times)

    def hang(self, method, *, times=1, acts=False):
        """Leave calls unanswered until the bot gives up. With `acts`, they take effect first."""
        self._inject(method, Fault(hang=True, acts=acts), times)

    def drop(self, method, *, times=1, acts=False):
        """Close the connection instead of answering. With `acts`, the calls take effect first."""
        self._inject(method, Fault(acts=acts), times)

    def heal(self):
        """Forget the faults that have not struck yet."""
        self._server.faults.clear()

    def balance(self, *addresses):
        """Stand a load balancer behind the webhook's URL: each delivery goes to the next of these."""
        self._world.updates.backends = cycle(addresses)

    def revoke_token(self):
        self._world.token = None
        self._loop.call_soon_threadsafe(self._world.updates.end_poll)

    def stop_listening(self):
        """Cut every connection and refuse new ones. Updates still queue, and still reach a webhook."""
        self._run(self._server.stop())

    def listen(self):
        self._run(self._server.listen())

    def forget(self):
        """Drop the calls, queries and messages so far, which a long run would pile up."""
        with self._world.changed:
            self.calls.clear()
            self._world.queries.clear()
            for chat in self._world.chats.values():
                chat.messages, chat.shown, chat.read = dict.fromkeys(chat.messages), [], 0

    def calls_to(self, method):
        return [call for call in self.calls if call.method == method]

    def wait(self, condition, what="a condition", *, timeout=None):
        """Return the condition's first true value. It is tried again at every call and every confirmed update."""
        __tracebackhide__ = True
        return self._world.wait(condition, what, timeout)

    def wait_for_calls(self, method, count=1, *, status=None, timeout=None):
        """Wait until this many calls have arrived in all, or have been answered with `status`, and return them."""
        __tracebackhide__ = True

        def enough():
            calls = [call for call in self.calls_to(method) if status in (None, call.status)]
            return len(calls) >= count and calls

        return self.wait(enough, f"{count} calls of {method}", timeout=timeout)

    def wait_until_confirmed(self, *, timeout=None):
        __tracebackhide__ = True
        self.wait(lambda: not self.pending, "the bot to confirm every update", timeout=timeout)

    def _inject(self, method, fault, times):
        assert method in {*PARAMETERS, "download"}, f"No such method: {method}"
        self._server.faults[method].extend([fault] * times)

    def _run(self, coroutine):
        return asyncio.run_coroutine_threadsafe(coroutine, self._loop).result()

    async def _shut_down(self):
        await self._server.stop()
        with self._world.changed:
            self._world.updates.route(None, drop_pending=False)
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()}, return_exceptions=True)
        await self._loop.shutdown_default_executor()
