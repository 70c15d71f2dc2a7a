"""Lexicon files: one line for each meaning of a lemma, with its share of use and its cue words."""

import csv
from collections.abc import Iterable
from dataclasses import dataclass

from padartha import tags
from padartha.errors import InputError
from padartha.files import PathLike, files_under, read_lines

COLUMNS = ("lemma", "pos", "gloss", "category", "share", "synsets", "cues")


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
        for number, line in enumerate(read_lines(file), 1):
            cells = [cell.strip() for cell in _cells(line)]
            is_header = [cell.lower() for cell in cells[:2]] == list(COLUMNS[:2])
            if is_header and tuple(filter(None, map(str.lower, cells))) != COLUMNS:
                raise InputError(f"{file}, line {number}: the columns are {', '.join(COLUMNS)}.")
            if any(cells) and not is_header and not cells[0].startswith("#"):
                meaning = _meaning(cells, f"{file}, line {number}")
                in_file.setdefault((meaning.lemma, meaning.word_class), []).append(meaning)
        by_lemma |= in_file
    return [meaning for meanings in by_lemma.values() for meaning in meanings]


def _cells(line: str) -> list[str]:
    try:
        return next(csv.reader([line], delimiter="\t", strict=True), [])
    except csv.Error:
        # A quotation mark that a person typed, not a spreadsheet.
        return line.split("\t")


def _meaning(cells: list[str], where: str) -> Meaning:
    if len(cells) < 4 or any(cells[len(COLUMNS) :]) or not cells[0].strip("_"):
        raise InputError(
            f"{where}: expected these columns, with tabs between: {', '.join(COLUMNS)}."
        )
    lemma, pos, gloss, category, share, synsets, cues = [*cells, "", "", ""][: len(COLUMNS)]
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
