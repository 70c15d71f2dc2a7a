"""What the writers share: output is joined from fragments made once per lexeme and per label."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from itertools import count, repeat

import numpy as np

from padartha.arrays import Array
from padartha.labels import NO_CONFIDENCE, PRECISION, Description, Labeller, Labels

# A passage does not know how many sentences came before it, so writers leave marks to be
# numbered afterwards. Neither byte occurs in UTF-8.
NEXT_SENTENCE = b"\xfe"
SENTENCE_NUMBER = b"\xff"
# `bytes.join` takes 80 bytes of scratch for each item, which should stay in the processor's cache.
_JOINED_AT_ONCE = 2048


@dataclass(frozen=True)
class Extras:
    """What to show beyond a format's usual fields."""

    candidates: bool = False
    explain: bool = False
    counterpart: Callable[[int], str | None] | None = None  # of a sense, in another language


class Writer:
    def __init__(self, labeller: Labeller, extras: Extras) -> None:
        self.labeller, self.extras = labeller, extras
        self._memos = labeller.fresh_memos()

    def header(self) -> bytes:
        return b""

    def render(self, labels: Labels) -> bytes:
        raise NotImplementedError

    def render_after(self, labels: Labels, before: int) -> tuple[bytes, int]:
        """With sentences numbered, given how many came before. Also returns the new count."""
        return number_sentences(self.render(labels), before)

    def footer(self) -> bytes:
        return b""

    def counterpart(self, label: int) -> str | None:
        find = self.extras.counterpart
        return find(label) if find and label < self.labeller.first_category else None

    def per_label(
        self, name: str, labels: Array, write: Callable[[int, Description], str]
    ) -> Array:
        describe = self.labeller.describe
        return self._memos(name, labels, lambda label: encode(write(label, describe(label))))

    def per_lexeme(self, labels: Labels, write: Callable[[str, str, str], str]) -> Array:
        """`write` takes a text, a lemma and a part of speech."""
        describe = labels.batch.vocabulary.describe
        return labels.per_lexeme(
            type(self).__name__, lambda lexeme: encode(write(*describe(lexeme)))
        )


def encode(text: str) -> bytes:
    return text.encode("utf-8", "replace")


def fragments(texts: list[bytes]) -> Array:
    return np.array(texts, object)


def join(*columns: Array | bytes) -> bytes:
    """Row after row of fragments."""
    table = np.empty(
        (max(len(c) for c in columns if not isinstance(c, bytes)), len(columns)), object
    )
    for place, column in enumerate(columns):
        table[:, place] = column
    cells = table.ravel()
    starts = range(0, len(cells), _JOINED_AT_ONCE)
    return b"".join([b"".join(cells[at : at + _JOINED_AT_ONCE].tolist()) for at in starts])


@cache
def _last_digits(after: bytes) -> Array:
    return fragments([pattern % n + after for pattern in (b"%d", b"%03d") for n in range(1000)])


def digits(numbers: Array, before: bytes, after: bytes) -> tuple[Array, Array]:
    """Numbers that lie close together, as two columns: their thousands, and the rest."""
    thousands = numbers // 1000
    first, last = int(thousands.min()), int(thousands.max())
    leading = fragments([before + (b"%d" % n if n else b"") for n in range(first, last + 1)])
    return leading.take(thousands - first), _last_digits(after).take(
        numbers - 1000 * (thousands - (thousands > 0))
    )


@cache
def confidences(before: bytes, after: bytes, missing: bytes) -> Array:
    """The fragment for each confidence in thousandths."""
    known = [before + b"%.3f" % (step / PRECISION) + after for step in range(NO_CONFIDENCE)]
    return fragments([*known, missing])


def sentence_texts(labels: Labels) -> list[str]:
    batch = labels.batch
    starts, ends = (
        batch.start.take(batch.sentence_bounds[:-1]),
        batch.end.take(batch.sentence_bounds[1:] - 1),
    )
    text = batch.passage.text
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def number_sentences(block: bytes, before: int) -> tuple[bytes, int]:
    """Fill in a block's marks, given the sentences before it. Also returns the new count."""
    # `bytes.split` takes three times as long.
    marks = (np.frombuffer(block, np.uint8) == NEXT_SENTENCE[0]).nonzero()[0]
    spans = map(slice, [0, *(marks + 1).tolist()], [*marks.tolist(), None], strict=True)
    opening, *sentences = map(block.__getitem__, spans)
    numbers = map(b"%d".__mod__, count(before + 1))
    numbered = map(bytes.replace, sentences, repeat(SENTENCE_NUMBER), numbers)
    return b"".join([opening, *numbered]), before + len(sentences)
