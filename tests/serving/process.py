"""The real `tastebud` command as a process, pointed at the stand-in.

with Telegram() as telegram, BotProcess(telegram, home, access="open") as bot:
    ann = telegram.user("Ann")
    ann.say("Fargo 8")
    bot.kill()
    bot.start()
"""

import os
import re
import secrets
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

TASTEBUD = Path(sys.executable).with_name("tastebud")
BALANCER = "http://127.0.0.1:9"  # The stand-in plays it, so nothing is sent here.
PATIENCE = 90  # seconds; only a failing test waits this long


def eventually(condition, what="a condition", timeout=PATIENCE):
    """The condition's first true value."""
    __tracebackhide__ = True
    deadline = time.monotonic() + timeout
    while not (found := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}"
        time.sleep(0.02)
    return found


def free_port():
    """Below the range that outgoing connections draw on, so that it is still free after a restart."""
    while True:
        with socket.socket() as probe, suppress(OSError):
            probe.bind(("127.0.0.1", port := 20_000 + secrets.randbelow(12_000)))
            return port


class BotProcess:
    """Keywords are settings: `send_rate=30` is TASTEBUD_SEND_RATE. Unless they say otherwise, nothing is paced."""

    def __init__(self, telegram, home, *, webhook=False, **settings):
        self.telegram, self.home = telegram, Path(home)
        self.settings = {"home": home, "token": telegram.token, "api_url": telegram.url}
        self.settings |= {"wikidata_url": "", "send_rate": 0}
        if webhook:
            port = free_port()
            self.address = f"http://127.0.0.1:{port}"
            self.settings |= {"webhook_port": port, "webhook_url": self.address}
        self.settings |= settings
        self.output = ""  # stdout and stderr of the latest start
        self._process = self._reader = None

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.kill()
            raise

    def __exit__(self, *_):
        self.kill()

    @property
    def pid(self):
        return self._process.pid

    @property
    def running(self):
        return self._process.poll() is None

    @property
    def database(self):
        return self.settings.get("database_url") or f"sqlite:///{self.home}/tastebud.db"

    @property
    def owner_code(self):
        self.wait_for("?start=")
        return re.search(r"\?start=(\S+)", self.output)[1]

    def launch(self):
        """Starts `tastebud serve` without waiting for it."""
        self.output, self._calls_before = "", len(self.telegram.calls)
        self._process = subprocess.Popen(
            [TASTEBUD, "serve"], stdin=subprocess.DEVNULL, start_new_session=True, **self._options({})
        )
        self._reader = threading.Thread(target=self._read, args=[self._process.stdout], daemon=True)
        self._reader.start()
        return self

    def ready(self):
        """Waits until it asks for updates."""
        self.wait_for("Serving as")
        method = "getWebhookInfo" if self.settings.get("webhook_url") else "getUpdates"
        self._wait(lambda: any(call.method == method for call in self.telegram.calls[self._calls_before :]), method)
        return self

    def start(self):
        return self.launch().ready()

    def kill(self):
        """SIGKILL, also for a training that it has started."""
        if self._process and self._process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.pid, signal.SIGKILL)
            self.exit_code()

    def stop(self):
        """SIGTERM. Returns the exit code."""
        self._process.terminate()
        return self.exit_code()

    def restart(self):
        self.kill()
        return self.start()

    def exit_code(self):
        """Waits for the end."""
        code = self._process.wait(PATIENCE)
        self._reader.join(PATIENCE)
        return code

    def wait_for(self, text):
        """In the output."""
        self._wait(lambda: text in self.output, repr(text))

    def command(self, *arguments, typed="", **settings):
        """Runs another `tastebud` command with this bot's settings. Its stderr is part of its stdout."""
        return subprocess.run([TASTEBUD, *arguments], input=typed, timeout=PATIENCE, **self._options(settings))

    def _options(self, changes):
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("TASTEBUD_")}
        own = {f"TASTEBUD_{name.upper()}": str(value) for name, value in (self.settings | changes).items()}
        return {
            "env": inherited | own | {"no_proxy": "127.0.0.1", "PYTHONUTF8": "1"},
            "cwd": self.home.parent,  # away from the developer's .env
            "stdout": subprocess.PIPE,
            "stderr": subprocess.STDOUT,
            "encoding": "utf-8",
        }

    def _read(self, pipe):
        with pipe:
            for line in pipe:
                self.output += line

    def _wait(self, condition, what):
        __tracebackhide__ = True
        with suppress(AssertionError):
            eventually(lambda: condition() or not self._reader.is_alive())
        assert condition(), f"No {what} from the bot, which said:\n{self.output}"


def workers(telegram, folder, count, **settings):
    """Behind one webhook, each with a data folder of its own. They are not started."""
    bots = [
        BotProcess(telegram, Path(folder, f"worker-{number}"), webhook=True, webhook_url=BALANCER, **settings)
        for number in range(count)
    ]
    telegram.balance(*(bot.address for bot in bots))
    return bots
