"""A tagged text, as the Python interface returns it."""

from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from padartha.arrays import Array
from padartha.errors import needs_extra
from padartha.formats.html import render_document
from padartha.views import Expression, Sentence, Span, Token

if TYPE_CHECKING:
    import pandas

FIELDS = (
    "start", "end", "text", "lemma", "pos", "sense", "sense_key", "gloss", "confidence",
    "category", "category_id", "category_confidence", "animacy", "basis",
)  # fmt: skip
_TYPES = {"start": int, "end": int, "confidence": float, "category_confidence": float}


class Document:
    def __init__(self, text: str, model: str, spans: list[Span]) -> None:
        self.text = text
        self.model = model
        self._spans = spans

    @cached_property
    def tokens(self) -> list[Token]:
        return [token for span in self._spans for token in span.tokens]

    @cached_property
    def sentences(self) -> list[Sentence]:
        return [sentence for span in self._spans for sentence in span.sentences]

    @cached_property
    def expressions(self) -> list[Expression]:
        return [expression for span in self._spans for expression in span.expressions]

    def __iter__(self) -> Iterator[Token]:
        return iter(self.tokens)

    def __len__(self) -> int:
        return sum(span.stop - span.first for span in self._spans)

    def column(self, field: str) -> Array:
        """One field of every token, as an array: far quicker than a loop over `tokens`."""
        if field not in FIELDS:
            raise KeyError(f"{field!r} is not one of {', '.join(FIELDS)}")
        is_offset = _TYPES.get(field) is int
        parts = [np.empty(0, int if is_offset else object)]
        for span in self._spans:
            part = span.labels.column(field)[span.first : span.stop]
            parts.append(part + span.shift if is_offset else part)
        return np.concatenate(parts)

    # Quoted, so that `inspect.signature` does not need pandas.
    def to_frame(self) -> "pandas.DataFrame":  # noqa: UP037
        """A row for each token, with its sentence numbered from 1. Needs pandas."""
        with needs_extra("frame"):
            import pandas

        starts = [
            np.diff(s.labels.batch.sentence[s.first : s.stop], prepend=-1) > 0 for s in self._spans
        ]
        columns: dict[str, Array] = {
            field: self.column(field).astype(_TYPES.get(field, object)) for field in FIELDS
        }
        return pandas.DataFrame(
            {"sentence": np.concatenate([np.zeros(0, int), *starts]).cumsum(), **columns}
        )

    def _repr_html_(self) -> str:
        return render_document(self._spans)

    def __repr__(self) -> str:
        return f"<Document of {len(self)} tokens, tagged by {self.model}>"
