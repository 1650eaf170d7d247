"""The `tastebud` command. Each command imports what it needs when it runs, which keeps `--help` instant."""

import sys

import typer

from bot.cli import measuring
from bot.errors import Refusal

app = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback()
def tastebud() -> None:
    """Learns why you like a film, and tells you what to watch."""


for command in (measuring.predict, measuring.recommend, measuring.evaluate):
    app.command()(command)


def main() -> None:
    try:
        app()
    except Refusal as refusal:
        sys.exit(str(refusal))
