"""CFILT's IWN-En files, which link an Indian language's synsets to Hindi and English.

Their English offsets are WordNet 2.1's, so only the glosses of direct links are used.
"""

import csv
from pathlib import Path

from padartha import tags
from padartha.errors import InputError
from padartha.files import read_text, split_lines
from padartha.wordnet.draft import Draft
from padartha.wordnet.readers.rows import each_row, iwn_id, split_gloss


def read_linked(path: Path, draft: Draft, hindi: bool = False) -> None:
    """Reads the last language of the file, or with `hindi` the Hindi columns."""
    rows = csv.reader(split_lines(read_text(path), str(path)), delimiter="\t")
    try:
        header, *records = [row for row in rows if any(row)]
    except (csv.Error, ValueError) as error:
        raise InputError(f"{path}, line {rows.line_num}: {error}.") from None
    languages = [n for n, name in enumerate(header) if name.endswith("_synset")]
    if not languages or len(header) < 9:
        raise InputError(f"{path} has no column named <language>_synset.")
    words_at = languages[0 if hindi else -1]

    def read_record(cells: list[str]) -> None:
        word_class, words = tags.CLASS_NAMES[cells[1].lower()], cells[words_at].split(",")
        synset = draft.synset(iwn_id(cells[0]))
        synset.word_class = word_class
        synset.add_members(words)
        synset.gloss, synset.examples = split_gloss(" ".join(cells[words_at + 1 : words_at + 2]))
        english = cells[5].partition('; "')[0] if cells[-1].strip() == "Direct" else ""
        synset.borrowed_gloss = english if english not in ("", "null") else split_gloss(cells[7])[0]

    each_row(_rejoined(records, len(header)), draft, read_record)


def _rejoined(rows: list[list[str]], width: int) -> list[list[str]]:
    """A line break inside an unquoted cell splits a record over several rows."""
    records: list[list[str]] = []
    for row in rows:
        starts_record = len(row) > 1 and row[0].isdecimal() and row[1].lower() in tags.CLASS_NAMES
        if records and len(records[-1]) < width and not starts_record:
            records[-1][-1:] = [f"{records[-1][-1]} {row[0]}", *row[1:]]
        else:
            records.append(row)
    return records
