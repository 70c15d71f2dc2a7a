"""What a method is, and what it returns."""

from dataclasses import dataclass

import numpy as np

from padartha.analysis.batch import Batch, Candidates
from padartha.arrays import Array
from padartha.errors import ModelError
from padartha.model import Model

_MARGIN = 1e-4


@dataclass(frozen=True)
class Curve:
    """Maps a raw probability to the rate at which such answers proved right."""

    slope: float = 1.0
    shift: float = 0.0
    ceiling: float = 1.0

    def __call__(self, probability: Array) -> Array:
        against = (np.maximum(1 - probability, 0) + _MARGIN**2) / (probability + _MARGIN)
        calibrated: Array = self.ceiling / (1 + np.exp(-self.shift) * against**self.slope)
        return calibrated


@dataclass(frozen=True)
class Calibration:
    sense: Curve
    category: Curve  # for exactly the sense's category
    level: Curve  # for its ancestors
    # How often a near-duplicate of the right synset is right too.
    synonymy: float


@dataclass(frozen=True, slots=True)
class Scores:
    """`probability` and `preference` have a row for each candidate, `depth` for each word."""

    probability: Array
    preference: Array  # the largest is chosen; ties go to the first sense
    depth: Array | None = None  # the deepest level that the method stands behind
    calibration: Calibration | None = None
    guesses: Guesses | None = None
    trust: Array | None = None  # for each word, the chance that it is the word it was read as


@dataclass(frozen=True, slots=True)
class Guesses:
    """A category for some words, and the probability at each level above it."""

    token: Array
    node: Array
    levels: Array
    # The chance that a listed word is here the name of a person, spelt like it.
    namesake: Array
    person: int
    is_named_category: Array


class Method:
    def score(self, batch: Batch, candidates: Candidates) -> Scores:
        raise NotImplementedError

    def label(self, batch: Batch) -> tuple[Batch, Candidates, Scores]:
        """Score a batch's words. A method may first revise how some of them are read."""
        candidates = Candidates.in_batch(batch.vocabulary.grammar.wordnet, batch)
        return batch, candidates, self.score(batch, candidates)

    def score_expressions(self, batch: Batch, candidates: Candidates) -> Scores:
        return first_sense_scores(candidates)

    def deciding_words(
        self, batch: Batch, candidates: Candidates, probability: Array, choice: Array
    ) -> list[list[tuple[int, float]]]:
        """For each word, the tokens that spoke most for the choice, and how strongly."""
        return [[] for _ in range(len(candidates))]


def first_sense_scores(candidates: Candidates) -> Scores:
    rows = candidates.rows
    even = (1 / rows.sizes).take(rows.owner)
    return Scores(even, even)


class FirstSense(Method):
    """The wordnet's first sense. Its confidence is one over the number of senses."""

    def score(self, batch: Batch, candidates: Candidates) -> Scores:
        return first_sense_scores(candidates)


def trained_part[T](model: Model, kind: type[T], part: str, method: str) -> T:
    if not model.has(part):
        raise ModelError(
            f"The model {model.name} has no tables for {method}. Learn them with: "
            f"padartha train CORPUS --base {model.name} --method {method} -o NEW-MODEL"
        )
    return model.part(kind, part)
