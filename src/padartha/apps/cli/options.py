"""Options and output that several commands share."""

import json
import os
from collections.abc import Callable, Sequence
from typing import Any

import click

from padartha.formats import INPUT_FORMATS
from padartha.methods import METHODS, TERMS
lazy from padartha.formats.table import aligned


def together[F: Callable[..., Any]](*options: Callable[[F], F]) -> Callable[[F], F]:
    def apply(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return apply


def as_utf8(_: click.Context, __: click.Parameter, value: str | None) -> str | None:
    """Arguments are UTF-8, whatever the locale says."""
    if value is None or os.name == "nt":
        return value
    try:
        return os.fsencode(value).decode()
    except UnicodeError:
        raise click.BadParameter("it is not valid UTF-8.") from None


model = click.option(
    "--model", "-m", metavar="NAME|DIR", help="By default, the text's language chooses."
)
method = click.option("--method", type=click.Choice(METHODS), help="By default, the model's own.")
lexicon = click.option(
    "--lexicon", multiple=True, metavar="FILE", help="Your own entries, laid over the model."
)
wx = click.option("--wx", is_flag=True, help="The text is in WX notation.")
as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
new_model = click.option(
    "--output", "-o", required=True, metavar="DIR", help="A new folder for the model."
)
wrapped = click.option("--wrapped", is_flag=True, help="A single line end does not end a sentence.")
reading = together(
    click.option(
        "--from", "input_format", type=click.Choice(INPUT_FORMATS), help="By default, recognised."
    ),
    lexicon,
    wx,
    click.option("--any-language", is_flag=True, help="Do not check the text's language."),
)
deciding = together(
    click.option(
        "--min-confidence",
        type=float,
        default=0.0,
        metavar="P",
        help="Below this, back off up the category tree, and then abstain.",
    ),
    click.option(
        "--without",
        multiple=True,
        type=click.Choice(TERMS),
        help="A term of iwsd or pagerank to switch off.",
    ),
)
scaling = together(
    click.option("--jobs", "-j", type=int, default=1, metavar="N", help="Processes to use."),
    click.option("--scheduler", metavar="ADDRESS", help="Run on this Dask scheduler."),
)


def echo_json(value: object) -> None:
    click.echo(json.dumps(value, ensure_ascii=False, indent=1))


def echo_table(rows: Sequence[Sequence[str]]) -> None:

    click.echo("\n".join(aligned(rows)))
