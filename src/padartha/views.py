"""Tokens, expressions and sentences: light views of a tagged batch, made on demand."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Any, overload

from padartha.labels import Labels, Outcomes


@dataclass(frozen=True, slots=True)
class Candidate:
    """One of a word's possible senses."""

    sense: str | None
    gloss: str | None
    category: tuple[str, ...] | None
    category_id: str | None
    probability: float


class _Field[T]:
    def __set_name__(self, owner: type, name: str) -> None:
        self._name = name

    @overload
    def __get__(self, view: None, owner: type) -> _Field[T]: ...
    @overload
    def __get__(self, view: _Labelled, owner: type) -> T: ...
    def __get__(self, view: _Labelled | None, owner: type) -> Any:
        return self if view is None else view._outcomes.values(self._name)[view._row]


class _Labelled:
    __slots__ = ("_labels", "_outcomes", "_row", "_shift")
    _outcomes: Outcomes

    lemma = _Field[str]()
    pos = _Field[str]()
    sense = _Field[str | None]()
    sense_key = _Field[str | None]()
    gloss = _Field[str | None]()
    confidence = _Field[float | None]()
    category = _Field[tuple[str, ...] | None]()
    category_id = _Field[str | None]()
    category_confidence = _Field[float | None]()
    animacy = _Field[str | None]()
    basis = _Field[str]()

    def __init__(self, labels: Labels, outcomes: Outcomes, row: int, shift: int) -> None:
        self._labels, self._outcomes, self._row, self._shift = labels, outcomes, row, shift

    @property
    def level_confidences(self) -> tuple[float, ...]:
        """The probability of each name in `category`."""
        levels = self._outcomes.level_confidence[self._row, : len(self.category or ())]
        return tuple(levels.round(3).tolist())

    @property
    def candidates(self) -> list[Candidate]:
        """Every sense of the word: the chosen one, then its rivals by falling probability."""
        decision, word = self._outcomes.decision, self._outcomes.word_of_row[self._row]
        if word < 0:
            return []
        probability = decision.candidate_probability
        ranked = sorted(
            decision.candidates.span(word),
            key=lambda c: (c != decision.choice[word], -probability[c]),
        )
        described = map(
            self._outcomes.labeller.describe, decision.candidates.sense[ranked].tolist()
        )
        return [
            Candidate(d.sense, d.gloss, d.category, d.category_id, p)
            for d, p in zip(described, probability[ranked].round(3).tolist(), strict=True)
        ]


class Token(_Labelled):
    """A word or mark. `start` and `end` count code points into the whole input."""

    __slots__ = ()
    text = _Field[str]()

    @property
    def start(self) -> int:
        return int(self._labels.values("start")[self._row] + self._shift)

    @property
    def end(self) -> int:
        return int(self._labels.values("end")[self._row] + self._shift)

    @property
    def deciding_words(self) -> list[tuple[Token, float]]:
        """The context words that spoke most for this sense, with their weight in log odds."""
        labels, word = self._labels, self._labels.word_of_row[self._row]
        found = labels.deciding_words[word] if word >= 0 else []
        return [(Token(labels, labels, row, self._shift), weight) for row, weight in found]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Token) and (self._labels, self._row) == (other._labels, other._row)

    def __hash__(self) -> int:
        return hash((self._labels, self._row))

    def __repr__(self) -> str:
        return f"Token({self.text!r}, lemma={self.lemma!r}, pos={self.pos!r}, sense={self.sense!r})"


class Expression(_Labelled):
    """A multiword expression or conjunct verb. Its tokens keep their own senses."""

    __slots__ = ()

    @property
    def tokens(self) -> list[Token]:
        labels = self._labels
        return [
            Token(labels, labels, row, self._shift) for row in labels.expressions.tokens[self._row]
        ]

    def __repr__(self) -> str:
        return f"Expression({self.lemma!r}, sense={self.sense!r})"


@dataclass(frozen=True, slots=True)
class Span:
    """Consecutive tokens of a batch. `shift` moves their offsets into their own document."""

    labels: Labels
    first: int
    stop: int
    shift: int = 0

    @classmethod
    def whole(cls, labels: Labels) -> Span:
        return cls(labels, 0, len(labels))

    @property
    def tokens(self) -> list[Token]:
        labels, shift = self.labels, self.shift
        return [Token(labels, labels, row, shift) for row in range(self.first, self.stop)]

    @property
    def expressions(self) -> list[Expression]:
        found = self.labels.expressions
        rows = range(*found.first_token.searchsorted([self.first, self.stop]).tolist())
        return [Expression(self.labels, found, row, self.shift) for row in rows]

    @property
    def sentences(self) -> list[Sentence]:
        bounds = self.labels.batch.sentence_bounds
        first, stop = bounds.searchsorted([self.first, self.stop])
        edges = bounds[first : stop + 1].tolist()
        return [Sentence(self.labels, a, b, self.shift) for a, b in pairwise(edges)]


class Sentence(Span):
    __slots__ = ()

    @property
    def start(self) -> int:
        return int(self.labels.values("start")[self.first] + self.shift)

    @property
    def end(self) -> int:
        return int(self.labels.values("end")[self.stop - 1] + self.shift)

    @property
    def text(self) -> str:
        batch = self.labels.batch
        return batch.passage.text[batch.start[self.first] : batch.end[self.stop - 1]]

    def __repr__(self) -> str:
        return f"Sentence({self.text!r})"
