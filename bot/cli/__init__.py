"""The `tastebud` command. Lazy imports keep `--help` instant."""

import os
import sys

import typer

from bot.cli import catalog, features, measuring, operating, running
from bot.errors import Refusal
from bot.wording import say
from storage.errors import StorageError

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def tastebud() -> None:
    """Learns why you like a film, and tells you what to watch."""


for command in (
    *(running.start, running.serve, running.chat, running.setup, running.owner_link),
    *(measuring.predict, measuring.recommend, measuring.evaluate),
    *(operating.backup, operating.restore, operating.move, operating.doctor, operating.health),
):
    app.command()(command)
app.add_typer(catalog.app, name="catalog")
app.add_typer(features.app, name="features")


def main() -> None:
    # The matrices are small. More threads only spin, and on a busy machine make training several times slower.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        app()
    except Refusal as refusal:
        sys.exit(str(refusal))
    except StorageError as error:
        sys.exit(say("host.bad_database", cause=error))
