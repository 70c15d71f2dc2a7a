"""Aligned columns for a terminal."""

import re
from collections.abc import Sequence

lazy from rich.cells import cell_len

from padartha import tags
from padartha.formats.writer import Extras, Writer, encode
from padartha.labels import Labels
from padartha.views import Expression, Sentence, Span, Token

_HEADINGS = ("word", "lemma", "pos", "sense", "confidence", "animacy", "category", "gloss")
_RIVALS_SHOWN = 4
_MAX_PADDED = 60
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f]+")
_SELF_EVIDENT = {tags.BASES[basis] for basis in (tags.PUNCTUATION, tags.FUNCTION_WORD)}


def aligned(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows padded to the width that each column takes on a terminal."""

    rows = [[_CONTROLS.sub(" ", cell) for cell in row] for row in rows]
    widths = [min(max(map(cell_len, column)), _MAX_PADDED) for column in zip(*rows, strict=True)]
    return [
        "  ".join(c + " " * (w - cell_len(c)) for c, w in zip(row, widths, strict=True)).rstrip()
        for row in rows
    ]


def explanation(token: Token | Expression, extras: Extras) -> list[str]:
    """The words that decided, and the rival senses."""
    lines = []
    if extras.explain and isinstance(token, Token) and (words := token.deciding_words):
        lines.append(
            "because of " + ", ".join(f"{word.text} (+{weight})" for word, weight in words)
        )
    elif extras.explain and len(token.candidates) > 1:
        lines.append("no context word stood out")
    rivals = token.candidates[token.confidence is not None :]
    for rival in rivals if extras.candidates else rivals[:_RIVALS_SHOWN]:
        category = (rival.category or ("",))[-1]
        lines.append(
            f"rival {rival.probability:.2f} {rival.sense or '-'} [{category}] {rival.gloss}"
        )
    return lines


class TableWriter(Writer):
    def header(self) -> bytes:
        return encode(f"Model: {_CONTROLS.sub(' ', self.labeller.model.name)}\n\n")

    def render(self, labels: Labels) -> bytes:
        return encode("".join(map(self._sentence, Span.whole(labels).sentences)))

    def _sentence(self, sentence: Sentence) -> str:
        extras, tokens, expressions = self.extras, sentence.tokens, sentence.expressions
        rows = [list(_HEADINGS)]
        rows += [_row(token.text, token) for token in tokens]
        rows += [
            _row("+".join(token.text for token in found.tokens), found) for found in expressions
        ]
        if extras.counterpart:
            labels = [*sentence.labels.label[sentence.first : sentence.stop].tolist()]
            others = [
                "counterpart",
                *(self.counterpart(n) or "" for n in labels),
                *[""] * len(expressions),
            ]
            for row, other in zip(rows, others, strict=True):
                row.insert(2, other)
        heading, *lines = aligned(rows)
        shown = [heading]
        items: list[Token | Expression] = [*tokens, *expressions]
        for item, line in zip(items, lines, strict=True):
            shown.append(line)
            if extras.explain or extras.candidates:
                shown += ["    " + _CONTROLS.sub(" ", note) for note in explanation(item, extras)]
        return "\n".join(shown) + "\n\n"


def _row(text: str, item: Token | Expression) -> list[str]:
    confidence = item.category_confidence if item.confidence is None else item.confidence
    reason = "" if item.basis in _SELF_EVIDENT else f"({item.basis})"
    return [
        text,
        item.lemma,
        item.pos,
        item.sense or "",
        "" if confidence is None else f"{confidence:.2f}",
        item.animacy or "",
        "/".join(item.category or ()),
        item.gloss or reason,
    ]
