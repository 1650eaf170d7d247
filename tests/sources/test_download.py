import pytest

from bot.errors import Refusal
from bot.sources.download import download
from tests.stand_in_wikidata import QuietHandler, StandInServer

CONTENT = bytes(range(256)) * 1000
DATE = "Fri, 13 Oct 2023 10:00:00 GMT"


class FileHandler(QuietHandler):
    def do_GET(self):  # noqa: N802
        server, content = self.server, self.server.content
        if self.path != "/ml.zip":
            return self.answer(*{"/moved": (302, {"Location": "/ml.zip"})}.get(self.path, (404, {})), b"")
        version, status, headers = server.version.values(), 200, dict(server.version)
        if self.headers.get("If-None-Match", self.headers.get("If-Modified-Since")) in version:
            status, content = 304, b""
        elif self.headers.get("If-Range") in version:
            start = int(self.headers["Range"].removeprefix("bytes=").removesuffix("-")) + server.slip
            headers["Content-Range"] = f"bytes {start}-{len(content) - 1}/{len(content)}"
            status, content = 206 if start < len(content) else 416, content[start:]
        server.statuses.append(status)
        return self.answer(status, {**headers, "Content-Length": len(content)}, content[: server.cut_at])


@pytest.fixture
def server():
    with StandInServer(FileHandler, "/ml.zip") as server:
        server.content, server.version = CONTENT, {"ETag": '"one"'}
        server.cut_at, server.slip, server.statuses = None, 0, []
        yield server


@pytest.fixture
def target(tmp_path):
    return tmp_path / "downloads" / "ml.zip"


def fetch(url, target):
    return download(url, target, lambda *_: None).read_bytes()


def break_off(server, target):
    server.cut_at = 100_000
    with pytest.raises(Refusal, match=r"ml\.zip stopped.*resume"):
        fetch(server.url, target)
    server.cut_at = None
    assert not target.exists()


@pytest.mark.parametrize("version", [{"ETag": '"one"'}, {"ETag": 'W/"weak"', "Last-Modified": DATE}])
def test_a_broken_download_resumes_and_is_then_kept(server, target, version):
    server.version, told = version, []
    break_off(server, target)
    download(server.url, target, lambda *step: told.append(step))
    assert told[0][0] > 100_000
    assert told[-1] == (len(CONTENT), len(CONTENT))
    assert fetch(server.url, target) == CONTENT
    assert server.statuses == [200, 206, 304]


def test_a_file_that_changed_is_fetched_from_the_start(server, target):
    break_off(server, target)
    for edition in "two", "three":
        server.content, server.version = edition.encode() * 50_000, {"ETag": f'"{edition}"'}
        assert fetch(server.url, target) == server.content


def test_a_file_without_a_version_is_never_spliced(server, target):
    server.version = {}
    break_off(server, target)
    assert fetch(server.url, target) == CONTENT
    assert server.statuses == [200, 200]


def test_an_interruption_after_the_last_byte_is_recovered(server, target):
    def interrupt(done, total):
        if done == total:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        download(server.url, target, interrupt)
    assert fetch(server.url, target) == CONTENT


def test_the_wrong_range_is_not_spliced_in(server, target):
    break_off(server, target)
    server.slip = 1
    with pytest.raises(Refusal, match="not asked for"):
        fetch(server.url, target)
    assert fetch(server.url, target) == CONTENT


def test_a_redirect_is_followed(server, target):
    assert fetch(server.url.replace("ml.zip", "moved"), target) == CONTENT


def test_failures_name_their_cause(server, target):
    with pytest.raises(Refusal, match=r"ml\.zipper answered 404 Not Found"):
        fetch(server.url + "per", target)
    with pytest.raises(Refusal, match="not an address"):
        fetch("http://127.0.0.1:port/ml.zip", target)
    target.write_text("in the way")
    with pytest.raises(Refusal, match="Cannot write"):
        fetch(server.url, target / "ml.zip")
