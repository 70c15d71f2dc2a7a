"""From scores to labels: choosing, backing off up the category tree, and abstaining."""

from functools import cached_property

import numpy as np

from padartha import tags
from padartha.analysis.batch import Candidates
from padartha.arrays import Array
from padartha.methods.scores import Scores
from padartha.wordnet.tables import Wordnet

NO_LIMIT = 127
_MAX_DOUBT_OF_NAME = 0.5


class Decision:
    """The outcome for each word of a set of candidates."""

    def __init__(
        self, wordnet: Wordnet, candidates: Candidates, scores: Scores, min_confidence: float
    ) -> None:
        self.candidates, self.scores = candidates, scores
        self._wordnet, self._min_confidence = wordnet, min_confidence
        self.choice = candidates.rows.argmax(scores.preference)
        self.best = candidates.sense.take(self.choice)
        self.confidence = scores.probability.take(self.choice)
        if calibration := scores.calibration:
            duplicates = scores.preference.take(self.choice) - self.confidence
            self.confidence = calibration.sense(self.confidence + calibration.synonymy * duplicates)

        self.category = wordnet.senses.category.take(self.best)
        self._trust = self._trust_in_names()
        self.confidence = self.confidence * self._trust
        self.has_sense = self.confidence >= min_confidence
        if scores.depth is not None:
            self.has_sense &= scores.depth == NO_LIMIT
        self.basis = np.where(candidates.rows.sizes == 1, tags.ONLY_SENSE, tags.BY_METHOD)
        self._leaf = self.category
        if not self.has_sense.all():
            self._back_off()

    def _trust_in_names(self) -> Array:
        """A name that may be a person's is less surely the god or flower that it is spelt like."""
        trust = np.ones(len(self.best)) if self.scores.trust is None else self.scores.trust.copy()
        if (guesses := self.scores.guesses) and len(names := guesses.namesake.nonzero()[0]):
            words = self.candidates.token.searchsorted(guesses.token.take(names))
            doubt = np.minimum(guesses.namesake.take(names), _MAX_DOUBT_OF_NAME)
            trust[words] *= 1 - doubt * (self.category.take(words) != guesses.person)
        return trust

    def _back_off(self) -> None:
        tree = self._wordnet.tree
        level = deepest_level(self.level_confidence, self._min_confidence)
        if self.scores.depth is not None:
            level = np.minimum(level, self.scores.depth)
        # The part of speech alone is no answer.
        above = np.where(level > 0, tree.paths[self._leaf, level], -1)
        self.category = np.where(self.has_sense, self._leaf, above)
        without = np.where(above >= 0, tags.BACKED_OFF, tags.ABSTAINED)
        self.basis = np.where(self.has_sense, self.basis, without)

    @cached_property
    def level_confidence(self) -> Array:
        """For each word and level, the probability of its best sense's ancestor; -1 past the end.

        The sense's own category comes last, and does not count the categories below it.
        """
        rows, tree = self.candidates.rows, self._wordnet.tree
        depth = tree.paths.shape[1]
        leaves = self._wordnet.senses.category.take(self.candidates.sense)
        chosen = self._leaf.take(rows.owner)
        shared = np.minimum(
            tree.shared_levels(leaves, chosen), tree.levels.take(chosen) + (leaves == chosen)
        )
        cells = np.bincount(
            shared * len(rows.sizes) + rows.owner,
            self.scores.probability,
            (depth + 1) * len(rows.sizes),
        )
        mass = cells.reshape(depth + 1, -1)[1:].astype(float, copy=False)
        for level in range(depth - 2, -1, -1):
            mass[level] += mass[level + 1]
        if calibration := self.scores.calibration:
            own = tree.levels.take(self._leaf), np.arange(len(self._leaf))
            exact = np.maximum(calibration.category(mass[own]) * self._trust, self.confidence)
            mass = np.maximum(calibration.level(mass) * self._trust, exact)
            mass[own] = exact
        return np.where(tree.paths.take(self._leaf, 0) >= 0, np.minimum(mass.T, 1), -1)

    @cached_property
    def candidate_probability(self) -> Array:
        """The chosen sense has its confidence, and its rivals share the rest."""
        rows = self.candidates.rows
        rivals = self.scores.probability.copy()
        rivals[self.choice] = 0
        # What is doubted may be no listed sense at all, so no rival is lifted above the choice.
        rest = np.minimum(1 - self.confidence, self.confidence / rows.max(rows.normalise(rivals)))
        probability: Array = rows.normalise(rivals) * rest.take(rows.owner)
        probability[self.choice] = self.confidence
        return probability


def deepest_level(level_confidence: Array, minimum: float) -> Array:
    """Confidence never rises with depth, so the levels that pass are the first ones."""
    level: Array = (level_confidence >= minimum).sum(1) - 1
    return level
