"""Tab-separated values, one token to a line, safe to open in a spreadsheet."""

import re

import numpy as np

from padartha.arrays import Array
from padartha.formats.table import explanation
from padartha.formats.writer import (
    NEXT_SENTENCE,
    SENTENCE_NUMBER,
    Writer,
    confidences,
    digits,
    encode,
    fragments,
    join,
)
from padartha.labels import Description, Labels
from padartha.views import Span

COLUMNS = (
    "sentence",
    "start",
    "text",
    "lemma",
    "pos",
    "sense",
    "category",
    "animacy",
    "confidence",
)
_needs_care = re.compile(r'^(?:\s*[=+@]|\s*-+[^-])|["\t\r\n]').search
_is_formula = re.compile(r"\s*(?:[=+@]|-+[^-])").match


def cell(text: str) -> str:
    """An apostrophe keeps a formula as text; quotes and tabs are quoted as CSV readers expect."""
    is_word = text > "\x7f" and text.isprintable() and '"' not in text
    if is_word or not _needs_care(text):
        return text
    text = "'" + text if _is_formula(text) else text
    return '"' + text.replace('"', '""') + '"' if re.search('["\t\r\n]', text) else text


def _label_cells(_: int, label: Description) -> str:
    category = "/".join(label.category or ())
    return f"{cell(label.sense or '')}\t{cell(category)}\t{label.animacy or ''}\t"


class TsvWriter(Writer):
    def header(self) -> bytes:
        extras = self.extras
        explained = extras.explain or extras.candidates
        names = [
            *COLUMNS,
            *["counterpart"] * bool(extras.counterpart),
            *["explanation"] * explained,
        ]
        return encode("\t".join(names) + "\n")

    def render(self, labels: Labels) -> bytes:
        marks = fragments([SENTENCE_NUMBER + b"\t", NEXT_SENTENCE + SENTENCE_NUMBER + b"\t"])
        return self._rows(labels, marks.take(np.diff(labels.batch.sentence, prepend=-1)))

    def render_after(self, labels: Labels, before: int) -> tuple[bytes, int]:
        after = before + len(labels.batch.sentence_bounds) - 1
        numbers = fragments(list(map(b"%d\t".__mod__, range(before + 1, after + 1))))
        return self._rows(labels, numbers.take(labels.batch.sentence)), after

    def _rows(self, labels: Labels, sentences: Array) -> bytes:
        if not len(labels):
            return b""
        more = []
        if self.extras.counterpart:
            more.append(
                self.per_label(
                    "other", labels.label, lambda n, _: f"\t{cell(self.counterpart(n) or '')}"
                )
            )
        if self.extras.explain or self.extras.candidates:
            notes = (
                "; ".join(explanation(token, self.extras)) for token in Span.whole(labels).tokens
            )
            more.append(fragments([encode("\t" + cell(note)) for note in notes]))
        end = b"" if more else b"\n"
        return join(
            sentences,
            *digits(labels.column("start"), b"", b"\t"),
            self.per_lexeme(
                labels, lambda text, lemma, pos: f"{cell(text)}\t{cell(lemma)}\t{pos}\t"
            ),
            self.per_label("label", labels.label, _label_cells),
            confidences(b"", end, end).take(labels.label_confidence),
            *more,
            *[b"\n"] * bool(more),
        )
