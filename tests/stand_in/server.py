"""The HTTP side: tokens, forms, injected faults and the log of calls."""

import asyncio
import time
from collections import defaultdict, deque
from dataclasses import dataclass

from aiohttp import web

from tests.stand_in.errors import ApiError
from tests.stand_in.methods import METHODS
from tests.stand_in.parameters import parse
from tests.stand_in.rates import LIMITED
from tests.stand_in.records import Call, File
from tests.stand_in.rules import MIB


@dataclass(frozen=True)
class Fault:
    """Either an error to answer with, or no answer: the connection hangs or drops, perhaps after the call acted."""

    error: ApiError | None = None
    hang: bool = False
    acts: bool = False


class Server:
    def __init__(self, world, delay, rates):
        self.port = 0
        self.delay = delay
        self.faults = defaultdict(deque)
        self._world, self._rates = world, rates
        self._runner = None

    async def listen(self):
        app = web.Application(client_max_size=64 * MIB)
        app.router.add_route("*", "/bot{token}/{method}", self._serve)
        app.router.add_get("/file/bot{token}/d/{file_id}", self._serve)
        self._runner = web.AppRunner(app, access_log=None, handler_cancellation=True, shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", self.port).start()
        self.port = self._runner.addresses[0][1]

    async def stop(self):
        if runner := self._runner:
            self._runner = None
            await runner.cleanup()

    async def _serve(self, request):
        form = {name: _value(value) for name, value in (await request.post()).items()}
        call = Call(request.match_info.get("method", "download"), form, time.monotonic())
        with self._world.changed:
            self._world.calls.append(call)
            self._world.changed.notify_all()
        await self._travel()
        faults = self.faults[call.method]
        fault = faults.popleft() if faults else None
        if fault and not fault.error:
            return await self._go_silent(request, call, fault)
        response = self._refuse(call, fault.error) if fault else await self._respond(request, call)
        with self._world.changed:
            call.status = response.status
            self._world.changed.notify_all()
        await self._travel()
        return response

    async def _travel(self):
        if self.delay:
            await asyncio.sleep(self.delay / 2)

    async def _go_silent(self, request, call, fault):
        if fault.acts:
            await self._respond(request, call)
        if not fault.hang:
            request.transport.abort()
        await asyncio.Future()  # cancelled when the connection closes

    async def _respond(self, request, call):
        try:
            self._authorise(request)
            if file_id := request.match_info.get("file_id"):
                return self._download(file_id)
            call.parameters = parse(call.method, call.parameters)
            if call.method == "getUpdates":
                result = await self._poll(request, call)
            else:
                result = self._act(call)
            return web.json_response({"ok": True, "result": result})
        except ApiError as error:
            return self._refuse(call, error)
        except (AttributeError, KeyError, TypeError, ValueError) as error:  # a nested value of the wrong shape
            return self._refuse(call, ApiError(400, f"can't parse the request: {error!r}", violation=True))

    def _authorise(self, request):
        if request.match_info["token"] != self._world.token:
            raise ApiError(401)

    async def _poll(self, request, call):
        try:
            return await self._world.updates.poll(**call.parameters)
        except ApiError:
            self._authorise(request)  # revoking the token also ends an open poll
            raise

    def _download(self, file_id):
        if file_id not in self._world.files:
            raise ApiError(404, violation=True)
        return web.Response(body=self._world.files[file_id].content)

    def _act(self, call):
        if self._rates and call.method in LIMITED:
            self._rates.admit(call.parameters["chat_id"])
        with self._world.changed:
            self._world.changed.notify_all()  # waiters run once the lock is free
            return METHODS[call.method](self._world, **call.parameters)

    def _refuse(self, call, error):
        call.error = str(error)
        if error.violation:
            self._world.violations.append(f"{call.method}: {error}")
        return web.json_response(error.body, status=error.status)


def _value(field):
    if isinstance(field, web.FileField):
        with field.file as upload:
            return File(field.filename, upload.read())
    return field
