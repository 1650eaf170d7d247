"""A download that can be interrupted and resumed."""

import json
import re
from collections.abc import Callable
from pathlib import Path

lazy import httpx

from bot.errors import Refusal
from bot.wording import say

Progress = Callable[[int, int | None], None]
"""Told how much is done, and of what total if that is known."""

_CONTENT_RANGE = re.compile(r"bytes (\d+)-\d+/(\d+)")


def download(url: str, target: Path, progress: Progress, timeout: float = 60) -> Path:
    """Fetches what `target` lacks: all of the file, the rest of it, or nothing if the server's copy is unchanged."""
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with httpx.Client(headers={"Accept-Encoding": "identity"}, follow_redirects=True, timeout=timeout) as client:
            _Download(url, target, progress).run(client)
    except (httpx.InvalidURL, httpx.UnsupportedProtocol, UnicodeError) as error:
        raise Refusal(say("sources.bad_url", url=url, cause=cause_of(error))) from error
    except httpx.HTTPStatusError as error:
        raise Refusal(say("sources.download_status", url=url, status=status_of(error.response))) from error
    except httpx.HTTPError as error:
        raise Refusal(say("sources.download_failed", url=url, cause=cause_of(error))) from error
    except OSError as error:
        raise Refusal(say("sources.unwritable", name=target, cause=error.strerror)) from error
    return target


def cause_of(error: Exception) -> str:
    return str(error).rstrip(".") or type(error).__name__


def status_of(response: httpx.Response) -> str:
    return f"{response.status_code} {response.reason_phrase}".strip()


class _Download:
    def __init__(self, url: str, target: Path, progress: Progress) -> None:
        self.url, self.target, self.progress = url, target, progress
        self.part = target.with_name(f"{target.name}.part")
        self.stamp = target.with_name(f"{target.name}.version")  # which file, and which version of it, is on disk

    def run(self, client: httpx.Client) -> None:
        conditions = self._conditions()
        with client.stream("GET", self.url, headers=conditions) as response:
            if conditions and response.status_code == httpx.codes.NOT_MODIFIED:
                return
            if "Range" in conditions and response.status_code == httpx.codes.REQUESTED_RANGE_NOT_SATISFIABLE:
                self.part.unlink()
                self.run(client)
            else:
                self._save(response.raise_for_status())

    def _conditions(self) -> dict[str, str]:
        try:
            version = json.loads(self.stamp.read_bytes())[self.url]
        except FileNotFoundError, ValueError, KeyError:
            return {}
        if version and self.part.exists():
            return {"Range": f"bytes={self.part.stat().st_size}-", "If-Range": version}
        if version and self.target.exists():
            return {"If-None-Match" if version.startswith('"') else "If-Modified-Since": version}
        return {}

    def _save(self, response: httpx.Response) -> None:
        resumed = response.status_code == httpx.codes.PARTIAL_CONTENT
        total = self._resume(response) if resumed else self._begin(response)
        with self.part.open("ab") as file:
            for chunk in response.iter_raw():
                file.write(chunk)
                self.progress(file.tell(), total)
            if total and file.tell() < total:
                raise httpx.ReadError(say("sources.download_short", done=file.tell(), total=total))
        self.part.replace(self.target)

    def _begin(self, response: httpx.Response) -> int | None:
        """Notes the version, and returns the file's size."""
        tag = response.headers.get("ETag", "")
        version = tag if tag.startswith('"') else response.headers.get("Last-Modified")  # If-Range bars a weak tag
        self.target.unlink(missing_ok=True)
        self.part.write_bytes(b"")
        self.stamp.write_text(json.dumps({self.url: version}), encoding="utf-8")
        return int(response.headers.get("Content-Length", 0)) or None

    def _resume(self, response: httpx.Response) -> int:
        """Checks that the answer starts where the part ends, and returns the file's size."""
        span = _CONTENT_RANGE.fullmatch(response.headers.get("Content-Range", ""))
        if span and self.part.exists() and int(span[1]) == self.part.stat().st_size:
            return int(span[2])
        self.part.unlink(missing_ok=True)
        raise httpx.ReadError(say("sources.download_wrong_part"))
