"""Guessing a category for a content word that the wordnet lacks."""

from dataclasses import dataclass

import numpy as np

from padartha import tags
from padartha.analysis.pos import ENDING, pad_sentences
from padartha.arrays import Array
from padartha.arrays.hashing import mix
from padartha.methods.context.features import Surroundings
from padartha.methods.scores import Guesses
from padartha.wordnet.categories import CategoryTree

PART = "guesser"
HASH_BITS = 14
MIN_PROBABILITY = 0.6
SURELY_A_PERSON = 0.8
CONTEXT_LENGTH = 256
_STEPS = 4096
_SALTS = mix(np.arange(5))[:, None]


def guess_features(around: Surroundings, places: Array) -> tuple[Array, Array]:
    """Whole-number word and context vectors; hashed rows of the tag, ending and neighbours."""
    batch, tokens = around.batch, around.tokens.take(places)
    context = around.vectors.take(places, 0) * (CONTEXT_LENGTH * around.scale.take(places))[:, None]
    dense = np.hstack([around.word_vectors.take(places, 0), np.rint(context)])
    padded, positions = pad_sentences(batch.surface, batch.sentence)
    positions = positions.take(tokens)
    ending = batch.vocabulary.form_paired.take(batch.form.take(tokens))[:, ENDING]
    values = np.array([ending & 0, ending, *(padded.take(positions + step) for step in (-1, 1, 2))])
    keys = mix(values ^ _SALTS ^ batch.tag.take(tokens).astype(np.uint64))
    return dense, (keys >> np.uint64(64 - HASH_BITS)).astype(np.intp)


@dataclass(frozen=True)
class Guesser:
    """A softmax over some category nodes. Whole-number weights keep its sums exact."""

    nodes: Array
    under: Array  # whether each node lies under each of the nodes' ancestors
    ancestors: Array  # each node's path, as columns of `under`
    dense: Array
    dense_scale: float
    hashed: Array
    hashed_scale: float
    person: int
    is_named: Array  # for each category, whether its words may be names
    settled: Array  # entries of a user's lexicon, which are never second-guessed

    def probabilities(self, dense: Array, hashed: Array) -> Array:
        scores = dense @ self.dense.astype(np.float32) * np.float32(self.dense_scale)
        scores += self.hashed.take(hashed, 0).sum(0, np.int16) * np.float32(self.hashed_scale)
        odds = np.exp(scores - scores.max(1, keepdims=True))
        probabilities: Array = odds / odds.sum(1, keepdims=True)
        return probabilities

    def guess(self, around: Surroundings) -> Guesses | None:
        """For unlisted words, and for names, which the wordnet may list only as common words."""
        entry = around.batch.entry.take(around.tokens)
        places = ((entry < 0) | (around.batch.tag.take(around.tokens) == tags.PROPN)).nonzero()[0]
        if not len(places):
            return None
        probabilities = self.probabilities(*guess_features(around, places))
        node, levels = self.best_paths(probabilities)
        namesake = probabilities[:, self.nodes.searchsorted(self.person)] * (
            entry.take(places) >= 0
        )
        if len(self.settled):
            namesake *= ~np.isin(entry.take(places), self.settled)
        return Guesses(
            around.tokens.take(places), node, levels, namesake, self.person, self.is_named
        )

    def best_paths(self, probabilities: Array) -> tuple[Array, Array]:
        """The likeliest node for each word, and the probability of each of its ancestors."""
        mass = np.floor(probabilities * _STEPS) @ self.under / _STEPS
        best = probabilities.argmax(1)
        cells = self.ancestors.take(best, 0) + np.arange(0, mass.size, mass.shape[1])[:, None]
        return self.nodes.take(best), mass.take(cells)


def ancestor_tables(nodes: Array, tree: CategoryTree) -> tuple[Array, Array]:
    """A guesser's `under` and `ancestors`."""
    paths = tree.paths.take(nodes, 0)
    distinct, columns = np.unique(paths, return_inverse=True)
    under = np.zeros((len(paths), len(distinct)), np.float32)
    np.put_along_axis(under, columns.reshape(paths.shape), paths >= 0, 1)
    return under, columns.reshape(paths.shape)
