"""`tastebud features`: the vocabulary."""

from typer import Context, Typer
lazy import numpy as np

from bot.cli.running import settings_with_logging
from bot.wording import say
lazy from bot.services import tidying
lazy from bot.services.catalog import Catalog
lazy from bot.services.datasets import members_ratings
lazy from bot.services.installing import installed
lazy from bot.services.tidying import EDITS
lazy from storage import members

app = Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def features(context: Context) -> None:
    """List the features and likely synonyms, or merge, rename, hide and undo."""
    if context.invoked_subcommand is None:
        list_features()


@app.command("list")
def list_features() -> None:
    """Every feature with its uses and synonyms, then the pairs that may be synonyms."""
    with installed(settings_with_logging()) as database, database.read() as db:
        catalog = Catalog.load(db)
        ratings, vocabulary = (
            members_ratings(db, members.revisions(db), catalog, catalog.vocabulary),
            catalog.vocabulary,
        )
    uses = np.bincount(ratings.features.indices, minlength=vocabulary.size)
    for feature, word in sorted(vocabulary.words.items(), key=lambda pair: (-uses[pair[0]], pair[1].name)):
        print(f"{uses[feature]:6}  {word.name} ({say('operating.hidden') if word.hidden else word.kind})")
    pairs = tidying.likely_synonyms(ratings, vocabulary)
    print(tidying.overview(vocabulary), say("admin.likely_synonyms" if pairs else "admin.no_synonyms"), sep="\n")
    for pair in pairs:
        print("  " + " + ".join(map(vocabulary.name, pair)))


def _edit(verb: str, *names: str) -> None:
    with installed(settings_with_logging()) as database, database.write() as db:
        outcome = EDITS[verb](db, *names)
    print(outcome)


@app.command()
def merge(name: str, into: str) -> None:
    """Make NAME a synonym of INTO. No score is lost."""
    _edit("merge", name, into)


@app.command()
def rename(name: str, to: str) -> None:
    """Give a feature another name. The old one can still be typed."""
    _edit("rename", name, to)


@app.command()
def hide(name: str) -> None:
    """Stop offering a feature. Its scores stay."""
    _edit("hide", name)


@app.command()
def undo() -> None:
    """Take back the last merge, rename or hide."""
    _edit("undo")
