"""CFILT's IWN-En files, which link an Indian language's synsets to Hindi and English.

Their English offsets are WordNet 2.1's, so only the glosses of direct links are used.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from padartha import tags
from padartha.errors import InputError
from padartha.files import read_lines
from padartha.wordnet.draft import Draft
from padartha.wordnet.readers.rows import each_row, iwn_id, split_cells, split_gloss

_RECORD_START = re.compile(r'[" ]*\d+[" ]*\t[" ]*[A-Za-z]+[" ]*\t')


def read_linked(path: Path, draft: Draft, hindi: bool = False) -> None:
    """Reads the last language of the file, or with `hindi` the Hindi columns."""
    lines = filter(str.strip, read_lines(path))
    header = split_cells(next(lines, "").lower())
    languages = [name.removesuffix("_synset") for name in header if name.endswith("_synset")]
    own = next((name for name in languages if (name == "hindi") == hindi), None)
    if own is None or not {"iwn_id", "iwn_category"} <= set(header):
        raise InputError(f"{path} needs the columns iwn_id, iwn_category and <language>_synset.")

    def read_record(record: str) -> None:
        row = dict(zip(header, split_cells(record), strict=False))
        word_class, words = tags.CLASS_NAMES[row["iwn_category"].lower()], row[f"{own}_synset"]
        synset = draft.synset(iwn_id(row["iwn_id"]))
        synset.word_class = word_class
        synset.add_members(words.split(","))
        synset.gloss, synset.examples = split_gloss(row.get(f"{own}_gloss", ""))
        english = row.get("english_gloss", "").partition('; "')[0]
        is_usable = row.get("type_link") == "Direct" and english not in ("", "null")
        borrowed = english if is_usable else split_gloss(row.get("hindi_gloss", ""))[0]
        synset.borrowed_gloss = synset.borrowed_gloss or borrowed

    each_row(_records(lines, len(header)), draft, read_record)


def _records(lines: Iterator[str], width: int) -> list[str]:
    """A line break inside a cell splits a record over several lines."""
    records: list[list[str]] = []
    cells = width
    for line in lines:
        if cells >= width or _RECORD_START.match(line):
            records.append([])
            cells = 1
        records[-1].append(line)
        cells += line.count("\t")
    return [" ".join(record) for record in records]
