"""Lexicon files: one line for each meaning of a lemma, with its share of use and its cue words."""

import csv
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from padartha import tags
from padartha.errors import InputError
from padartha.files import PathLike, files_under, read_lines

COLUMNS = ("lemma", "pos", "gloss", "category", "share", "synsets", "cues")
# pandas writes the ids of a column that has gaps as 11.0.
_POINT_ZERO = re.compile(r"(?<=\d)\.0$")


@dataclass(frozen=True, slots=True)
class Meaning:
    lemma: str
    word_class: int
    gloss: str
    category: str
    share: float
    synsets: tuple[str, ...]
    cues: tuple[str, ...]
    where: str


def read_lexicon(paths: Iterable[PathLike]) -> list[Meaning]:
    """A lemma in a later file replaces the same lemma in earlier ones."""
    by_lemma: dict[tuple[str, int], list[Meaning]] = {}
    for file in (file for path in paths for file in files_under(path)):
        in_file: dict[tuple[str, int], list[Meaning]] = {}
        columns: Sequence[str] = COLUMNS
        for number, line in enumerate(read_lines(file), 1):
            cells, where = [cell.strip() for cell in _cells(line)], f"{file}, line {number}"
            if not any(cells) or cells[0].startswith("#"):
                continue
            if {"lemma", "pos"} <= set(names := [cell.lower() for cell in cells]):
                columns = _header(names, where)
            else:
                meaning = _meaning(cells, columns, where)
                in_file.setdefault((meaning.lemma, meaning.word_class), []).append(meaning)
        by_lemma |= in_file
    return [meaning for meanings in by_lemma.values() for meaning in meanings]


def _cells(line: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter="\t", strict=True), [])
    except csv.Error:
        # A quotation mark that a person typed, not a spreadsheet.
        return line.split("\t")


def _header(names: list[str], where: str) -> list[str]:
    """Columns may come in any order. One of the user's own is allowed once none can be misspelt."""
    ours = [name for name in names if name in COLUMNS]
    if len(set(ours)) < len(ours) or len(ours) < min(len(COLUMNS), sum(map(bool, names))):
        raise InputError(f"{where}: the columns are {', '.join(COLUMNS)}.")
    return names


def _meaning(cells: list[str], columns: Sequence[str], where: str) -> Meaning:
    row = dict(zip(columns, cells, strict=False))
    lemma, pos, gloss, category, share, synsets, cues = (row.get(name, "") for name in COLUMNS)
    if not pos or any(cells[len(columns) :]) or not lemma.strip("_"):
        raise InputError(
            f"{where}: expected these columns, with tabs between: {', '.join(columns)}."
        )
    category, synsets = _POINT_ZERO.sub("", category), _POINT_ZERO.sub("", synsets)
    word_class = tags.CLASS_NAMES.get("noun" if pos.upper() == "PROPN" else pos.lower())
    if word_class is None:
        raise InputError(f'{where}: the part of speech "{pos}" is not NOUN, VERB, ADJ or ADV.')
    try:
        weight = float(share.rstrip("% ") or 100)
    except ValueError:
        weight = 0
    if not 0 < weight <= 100:
        raise InputError(f'{where}: the share "{share}" is not a percentage above 0, such as 12.5.')
    if not category and not synsets:
        raise InputError(f"{where}: give a category, a synset or both.")
    ids, words = (tuple(dict.fromkeys(c.replace(",", " ").split())) for c in (synsets, cues))
    return Meaning(lemma.replace("_", " "), word_class, gloss, category, weight, ids, words, where)
