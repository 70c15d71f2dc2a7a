"""The commands that take text: `tag`, `serve` and `transliterate`."""

import os
import sys
from pathlib import Path
from typing import Any

import click

import padartha
from padartha.apps.cli import options
from padartha.errors import InputError
from padartha.formats import OUTPUT_FORMATS
lazy from padartha.files import STANDARD_INPUT, display_name, read_text, split_lines


@click.command()
@click.argument("files", nargs=-1)
@click.option("--text", "-t", callback=options.as_utf8, help="Tag this text instead of files.")
@options.model
@options.method
@click.option(
    "--to",
    type=click.Choice(OUTPUT_FORMATS),
    help="By default: a table on a terminal, else by -o's ending, else tsv.",
)
@click.option(
    "--output", "-o", metavar="FILE|DIR", help="A file; or a folder, when the input is one."
)
@options.deciding
@click.option("--k", type=float, default=0.0, help="The threshold of fscl and hscl.")
@click.option(
    "--explain", is_flag=True, help="Show rival senses and the context words that decided."
)
@click.option("--candidates", is_flag=True, help="Add every sense with its probability.")
@click.option(
    "--translate", metavar="MODEL", help="Add each word's counterpart in this model's language."
)
@options.reading
@options.wrapped
@options.scaling
def tag(files: tuple[str, ...], output: str | None, to: str | None, **settings: Any) -> None:
    """Label the words of FILES, folders, --text or standard input."""
    if not files and settings["text"] is None and sys.stdin.isatty():
        click.echo("Type or paste text, then press Ctrl-D.", err=True)
    for name in files:
        if " " in name and not os.path.lexists(name):
            raise InputError(f"There is no file {name}. To tag a text itself, use --text.")
    output = None if output == "-" else output
    if to is None and output is None and sys.stdout.isatty():
        to = "table"
    padartha.tag(files, output, to=to, **settings)


@click.command()
@click.argument("files", nargs=-1)
@options.model
@click.option(
    "--database",
    "--db",
    default="padartha-review.sqlite",
    show_default=True,
    type=Path,
    help="Where texts and answers are kept.",
)
@click.option("--host", default="127.0.0.1", show_default=True)
@click.option("--port", default=8765, show_default=True, type=click.IntRange(0, 65535))
@click.option(
    "--token",
    envvar="PADARTHA_TOKEN",
    help="Needed for any host but loopback. Also read from PADARTHA_TOKEN.",
)
@options.lexicon
def serve(files: tuple[str, ...], **settings: Any) -> None:
    """Open the reading and review page and the HTTP API. FILES are added for review."""
    padartha.serve(files, **settings)


@click.command()
@click.argument("files", nargs=-1)
@click.option("--to", required=True, type=click.Choice(["wx", "devanagari"]))
def transliterate(files: tuple[str, ...], to: str) -> None:
    """Convert FILES or standard input between Devanagari and WX."""

    convert = padartha.to_wx if to == "wx" else padartha.from_wx
    for file in files or [STANDARD_INPUT]:
        sys.stdout.writelines(map(convert, split_lines(read_text(file), display_name(file))))


COMMANDS = (tag, serve, transliterate)
