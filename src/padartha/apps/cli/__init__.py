"""The `padartha` command."""

import io
import logging
import os
import signal
import sys
from contextlib import suppress

import click

from padartha.apps.cli import inspecting, making, tagging
from padartha.errors import PadarthaError
from padartha.parallel import collect_garbage_seldom
from padartha.progress import notices, show_bars
from padartha.version import VERSION


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(VERSION, prog_name="padartha")
def cli() -> None:
    """Label every content word of a text with its wordnet sense and semantic category.

    \b
    Try: padartha tag --text "किसान ने बैल को खेत में बाँधा।"
    """


for _command in (*tagging.COMMANDS, *making.COMMANDS, *inspecting.COMMANDS):
    cli.add_command(_command)


def main() -> None:
    # Our matrices are small, and threads for them only slow the start and crowd `--jobs`.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    notices.addHandler(logging.StreamHandler())
    notices.setLevel(logging.INFO)
    notices.propagate = False
    show_bars.set(True)
    collect_garbage_seldom()
    # Leaving by an exception lets half-written files be removed.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        cli(prog_name="padartha")
    except (PadarthaError, OSError, MemoryError) as error:
        reason = "Out of memory." if isinstance(error, MemoryError) else error
        click.echo(f"Error: {reason}", err=True)
        with suppress(OSError):
            sys.stdout.close()
        sys.exit(1)
