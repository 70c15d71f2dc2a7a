"""What the line-based IndoWordNet readers share."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path

from padartha.files import read_lines
from padartha.wordnet.categories import IWN_ALIASES
from padartha.wordnet.draft import IWN, Draft, Synset

# A bare colon may be a visarga, so it starts the examples only where nothing clearer does.
_EXAMPLES_START = re.compile(r'\s*(?:\|\||:\s*(?=["“])|:(?!\s|.*(?:\|\||:\s*["“])))\s*')
# `csv` would let a quote that is never closed swallow the cells after it.
_CELLS = {s: re.compile(rf'{s}(?:"((?:[^"]|"")*+)"(?={s}|$)|([^{s}]*))') for s in "\t,"}


def each_row[T](rows: Iterable[T], draft: Draft, read_row: Callable[[T], None]) -> None:
    """Read every row that can be read, and count the others."""
    for row in rows:
        try:
            read_row(row)
        except ValueError, IndexError, KeyError:
            draft.skipped["rows that could not be read"] += 1


def each_line(path: Path, draft: Draft, read_line: Callable[[str], None]) -> None:
    each_row(filter(str.strip, read_lines(path)), draft, read_line)


def split_cells(line: str, separator: str = "\t") -> list[str]:
    """A row's cells, without the quotes that a spreadsheet puts round them."""
    cells = _CELLS[separator].findall(separator + line.rstrip())
    return [" ".join((quoted.replace('""', '"') or plain).split()) for quoted, plain in cells]


def iwn_id(number: str) -> str:
    return f"{IWN}:{int(number)}"


def add_categories(synset: Synset, numbers: Iterable[str]) -> None:
    names = (str(int(number)) for number in numbers if number.strip())
    synset.categories = list(
        dict.fromkeys([*synset.categories, *(IWN_ALIASES.get(n, n) for n in names)])
    )


def split_gloss(text: str) -> tuple[str, list[str]]:
    """A gloss and its examples, from `gloss:"example"/"example"` or `gloss|| example`."""
    gloss, *rest = _EXAMPLES_START.split(" ".join(text.split()).lstrip("* "), maxsplit=1)
    examples = [example.strip(' "“”') for example in "".join(rest).split("/")]
    return "" if gloss == "null" else gloss, [e for e in examples if e not in ("", "null")]
