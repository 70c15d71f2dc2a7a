"""The writer that goes with each format's name."""

from padartha.errors import InputError
from padartha.formats import OUTPUT_FORMATS
from padartha.formats.cfilt import CfiltWriter
from padartha.formats.conllu import ConlluWriter
from padartha.formats.html import HtmlWriter
from padartha.formats.jsonl import JsonlWriter
from padartha.formats.keys import KeysWriter
from padartha.formats.table import TableWriter
from padartha.formats.tsv import TsvWriter
from padartha.formats.writer import Extras, Writer
from padartha.labels import Labeller

_WRITERS = dict(
    zip(
        OUTPUT_FORMATS,
        (TableWriter, TsvWriter, JsonlWriter, ConlluWriter, CfiltWriter, KeysWriter, HtmlWriter),
        strict=True,
    )
)


def make_writer(name: str, labeller: Labeller, extras: Extras) -> Writer:
    if name not in _WRITERS:
        raise InputError(f'There is no output format "{name}". Choose from: {", ".join(_WRITERS)}.')
    if (extras.explain or extras.candidates) and name in ("conllu", "cfilt", "keys"):
        raise InputError(
            f"{name} has no place for rival senses. Use --to table, tsv, jsonl or html."
        )
    if extras.counterpart and name in ("cfilt", "keys"):
        raise InputError(f"{name} has no place for counterparts. Choose another output format.")
    return _WRITERS[name](labeller, extras)
