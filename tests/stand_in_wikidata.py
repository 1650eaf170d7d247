"""A stand-in for the Wikidata Query Service on loopback. It knows the client's queries by shape and runs no SPARQL.

with StandInWikidata([Film("Q1", "Fargo", dates=["1996-03-08"])]) as service:
    Wikidata(service.url).find("fargo")
"""

import json
import re
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

RESULTS = "application/sparql-results+json"
ENTITY = "http://www.wikidata.org/entity/"
UNKNOWN = "http://www.wikidata.org/.well-known/genid/0f3a"
CERTIFICATES = {"G": 18665330, "PG": 18665334, "PG-13": 18665339, "R": 18665344, "NC-17": 18665349, "X": 47274658}
STRING = r'"(?:[^"\\\n\r]|\\["\\])*"'


@dataclass
class Film:
    id: str
    label: str | None  # in English
    imdb: list[str] = field(default_factory=list)
    dates: list[str] = field(default_factory=list)  # "1996-03-08", or UNKNOWN
    names: dict[str, list[str]] = field(default_factory=dict)  # other labels and aliases, by language
    minutes: list[float] = field(default_factory=list)
    certificates: list[str] = field(default_factory=list)
    genres: list[str] = field(default_factory=list)  # as Wikidata words them: "crime film"
    directors: list[str] = field(default_factory=list)
    cast: dict[str, int] = field(default_factory=dict)  # name to sitelinks
    sitelinks: int = 20
    page: str | None = None

    def all_names(self):
        english = [("en", self.label)] if self.label else []
        return english + [(language, name) for language, names in self.names.items() for name in names]


@dataclass
class Reply:
    status: int
    body: str = ""
    headers: dict[str, str] = field(default_factory=dict)


TIME_OUT = Reply(500, "SPARQL-QUERY: queryStr=SELECT\njava.util.concurrent.TimeoutException\n")
CUT_SHORT = Reply(200, '{"head": {"vars": ["film"]}, "results": {"bindings": [{"film": ' + TIME_OUT.body)


def too_many_requests(retry_after):
    return Reply(429, "Too Many Requests", {"Retry-After": str(retry_after)})


class StandInServer(ThreadingHTTPServer):
    """Serves from a thread for the length of a `with` block."""

    def __init__(self, handler, path):
        super().__init__(("127.0.0.1", 0), handler)
        self.url = f"http://127.0.0.1:{self.server_port}{path}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()


class QuietHandler(BaseHTTPRequestHandler):
    def answer(self, status, headers, body):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class StandInWikidata(StandInServer):
    def __init__(self, films=()):
        super().__init__(_Handler, "/sparql")
        self.films = list(films)
        self.queries = []  # every one received
        self.searches = []  # the titles among them
        self.failures = []  # replies to give, in order, before any real one
        self.answering = threading.Event()  # clear it to make requests hang, and set it to let them go
        self.answering.set()

    def __exit__(self, *_):
        self.answering.set()
        super().__exit__()

    def reply(self, headers, query):
        self.queries.append(query)
        self.answering.wait()
        if self.failures:
            return self.failures.pop(0)
        if not re.match(r"(?!python)\S+/\S+ \(.+\)", headers.get("User-Agent", "")):
            return Reply(403, "Please set a user-agent and respect our robot policy")
        if headers.get("Accept") != RESULTS:
            return Reply(200, "<?xml version='1.0'?><sparql/>", {"Content-Type": "application/sparql-results+xml"})
        rows = self._rows(query)
        if rows is None:
            return Reply(400, "MalformedQueryException")
        head = {"vars": sorted({name for row in rows for name in row})}
        return Reply(200, json.dumps({"head": head, "results": {"bindings": rows}}), {"Content-Type": RESULTS})

    def _rows(self, query):
        if search := re.search(rf"mwapi:search ({STRING}); mwapi:language", query):
            title = json.loads(search[1])
            self.searches.append(title)
            return self._pick(lambda film: any(n.lower().startswith(title.lower()) for _, n in film.all_names()))
        if ids := re.search(r"VALUES \?imdb \{(.*?)\}", query):
            return self._pick(lambda film: any(f'"{imdb}"' in ids[1] for imdb in film.imdb))
        if year := re.search(r'"(\d{4})-01-01T.*\?sitelinks >= (\d+)', query, re.DOTALL):
            return self._pick(lambda film: film.sitelinks >= int(year[2]) and year[1] in [d[:4] for d in film.dates])
        if ids := re.search(r"VALUES \?film \{(.*?)\}", query):
            languages = re.search(r"LANG\(\?value\) IN \((.*?)\)", query)
            films = [film for film in self.films if f"wd:{film.id}" in ids[1].split()]
            return [row for film in films for row in _facts(film, languages and json.loads(f"[{languages[1]}]"))]
        return None

    def _pick(self, wanted):
        films = sorted(filter(wanted, self.films), key=lambda film: -film.sitelinks)
        return [{"film": _term(ENTITY + film.id)} for film in films]


class _Handler(QuietHandler):
    def do_POST(self):
        form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
        reply = self.server.reply(self.headers, form["query"][0])
        with suppress(ConnectionError):  # the client may have stopped waiting
            self.answer(reply.status, reply.headers, reply.body.encode())


def _term(value):
    return {"type": "uri" if str(value).startswith("http://") else "literal", "value": str(value)}


def _facts(film, languages):
    label = film.label or film.names.get("mul", [film.id])[0]

    def row(fact, value, value_label=None, **more):
        cells = {"film": ENTITY + film.id, "filmLabel": label, "fact": fact, "value": value}
        return {name: _term(cell) for name, cell in {**cells, "valueLabel": value_label or value, **more}.items()}

    someone = f"{ENTITY}Q5"
    yield from (row("name", name) for language, name in film.all_names() if not languages or language in languages)
    yield from (row("imdb", imdb) for imdb in film.imdb)
    yield from (row("date", date if date == UNKNOWN else f"{date}T00:00:00Z") for date in film.dates)
    yield from (row("seconds", 60 * minutes) for minutes in film.minutes)
    yield from (row("certificate", f"{ENTITY}Q{CERTIFICATES[name]}", name) for name in film.certificates)
    yield from (row("genre", f"{ENTITY}Q201658", genre) for genre in ["film", *film.genres])
    yield from (row("director", someone, name) for name in film.directors)
    yield from (row("cast", someone, name, fame=fame) for name, fame in film.cast.items())
    yield row("sitelinks", film.sitelinks)
    if film.page:
        yield row("page", film.page)
