"""`tastebud catalog`: what the bot recommends from."""

from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated

from typer import Argument, Context, Option, Typer
lazy from rich.console import Console
lazy from rich.progress import Progress

from bot.cli.running import settings_with_logging
from bot.errors import Refusal
from bot.wording import say
lazy from bot.services import updating
lazy from bot.services.home import open_database, system_clock
lazy from bot.services.installing import install, installed, stored_domain
lazy from bot.services.training import train
lazy from bot.settings import Settings
lazy from bot.sources.download import download
lazy from bot.sources.movielens import Release, locate, read_release
lazy from bot.sources.packs import open_pack
lazy from bot.sources.wikidata import Wikidata
lazy from storage import items
lazy from storage.database import Database

app = Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def catalog(context: Context) -> None:
    """Show the catalogue, load a domain, or update the films."""
    if context.invoked_subcommand is None:
        with installed(settings_with_logging()) as database, database.read() as db:
            print(stored_domain(db).say("catalog.holds", count=items.count(db)))


@app.command()
def load(
    domain: Annotated[str, Argument(help="A domain's TOML file or folder, or a bundled one: films, books.")],
) -> None:
    """Load a domain with its items and ratings. Loading it again updates them."""
    settings, pack = settings_with_logging(), open_pack(domain)
    with closing(open_database(settings)) as database:
        count = install(database, pack, settings)
        _train(database, settings)
    print(pack.domain.say("catalog.loaded", count=count))


@app.command()
def update(
    release: Annotated[str, Argument(help="A MovieLens release: its name, its URL or a zip file.")] = "ml-32m",
    language: Annotated[
        list[str] | None, Option(help="Also fetch titles in this language, such as de. May be repeated.")
    ] = None,
) -> None:
    """Bring in a MovieLens release, and fill in facts and new films from Wikidata. Run it again to resume."""
    settings = settings_with_logging()
    with installed(settings) as database:
        with database.read() as db:
            domain = stored_domain(db)
        if domain.key_prefix != "movielens":
            raise Refusal(domain.say("catalog.not_movielens"))
        found = _read(release, updating.feature_names(database), settings)
        print(say("catalog.terms", terms=found.terms), flush=True)
        with _progress("storing") as progress:
            updating.store_release(database, domain, found, progress)
        _train(database, settings)
        print(domain.say("catalog.updated", count=len(found.entries), ratings=len(found.ratings.scores)), flush=True)
        if settings.wikidata_url:
            wikidata, year = Wikidata(settings.wikidata_url), system_clock().year
            with _progress("wikidata") as progress:
                updating.fill_from_wikidata(database, domain, found, wikidata, language or [], year, progress)
            _train(database, settings)
        print(say("catalog.filled" if settings.wikidata_url else "catalog.not_filled"))


def _read(release: str, features: list[str], settings: Settings) -> Release:
    if isinstance(source := locate(release), Path):
        with _progress("reading") as progress:
            return read_release(source, features, progress)
    with _progress("downloading") as progress:
        path = download(source, settings.home / "downloads" / "movielens.zip", progress)
    try:
        return _read(str(path), features, settings)
    except Refusal:
        path.unlink()  # Or the server would call this copy current, and it would never be fetched again.
        raise


def _train(database: Database, settings: Settings) -> None:
    with _progress("training") as progress:
        train(database, settings, tune=False)
        progress(1, 1)


@contextmanager
def _progress(step: str) -> Iterator[Callable[[int, int | None], None]]:
    console, label = Console(stderr=True), say(f"catalog.{step}")
    if not console.is_terminal:  # There a bar is drawn only once it is full.
        console.print(f"{label}…")
    with Progress(console=console) as bars:
        task = bars.add_task(label, total=None)
        try:
            yield lambda done, total: bars.update(task, completed=done, total=total)
        except KeyboardInterrupt:
            console.print(say("catalog.interrupted"))
            raise
