"""Word vectors from raw text: smoothed positive PMI of neighbours, reduced by SVD."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np
from scipy import sparse

from padartha.analysis.batch import Batch
from padartha.arrays import Array
from padartha.methods.context.tables import WordVectors, unit

# More fit the Hindi and English development sets no better, and tag more slowly.
DIMENSIONS = 64
_CONTEXT_SMOOTHING = 0.75
_POWER_STEPS = 3
_OVERSAMPLING = 30
_WEIGHT_AT = {distance: distance**-0.5 for distance in range(1, 9)}
_COMMON = 1e-3
_RARE = 3


class Text(NamedTuple):
    """Word hashes in order. Neighbours count only within one stretch, such as a sentence."""

    words: Array
    stretch: Array
    weight: float = 1

    @classmethod
    def of(cls, batch: Batch, weight: float = 1) -> Text:
        return cls(batch.word[batch.is_content], batch.sentence[batch.is_content], weight)


def learn_vectors(texts: Iterable[Text], min_count: int) -> WordVectors:
    words, stretches, weights = [], [], []
    for number, text in enumerate(texts):
        words.append(text.words)
        stretches.append(text.stretch + (number << 32))
        weights.append(np.full(len(text.words), text.weight, np.float32))
    keys, inverse, counts = np.unique(
        np.concatenate(words), return_inverse=True, return_counts=True
    )
    token_weight = np.concatenate(weights)
    weighted = np.bincount(inverse, token_weight)
    kept = (counts >= 2) & (weighted >= min_count)
    numbers = np.where(kept, kept.cumsum() - 1, -1).astype(np.int32)[inverse]
    following = count_neighbours(
        numbers, np.concatenate(stretches), _WEIGHT_AT, int(kept.sum()), token_weight
    )
    vectors = reduce_counts(following + following.T, DIMENSIONS)
    return WordVectors.of(
        keys[kept], vectors * informativeness(weighted[kept], weighted.sum())[:, None]
    )


def informativeness(counts: Array, total: float) -> Array:
    """How much a word should count in a context: little if common, or too rare to be known."""
    weight: Array = _COMMON / (_COMMON + counts / total) * counts / (counts + _RARE)
    return weight


def count_neighbours(
    words: Array,
    stretch: Array,
    weight_at: Mapping[int, float],
    size: int,
    weight: Array | None = None,
) -> sparse.csr_array:
    """How often each word is followed by each other at these distances, within one stretch.

    Words are numbers below `size`, or -1 to be left out.
    """
    counts = sparse.csr_array((size, size), dtype=np.float32)
    for distance, distance_weight in weight_at.items():
        left, right = words[:-distance], words[distance:]
        near = (stretch[:-distance] == stretch[distance:]) & (left >= 0) & (right >= 0)
        values = np.full(near.sum(), distance_weight, np.float32)
        if weight is not None:
            values *= weight[:-distance][near]
        counts += sparse.csr_array((values, (left[near], right[near])), shape=(size, size))
    return counts


def reduce_counts(counts: sparse.csr_array, dimensions: int) -> Array:
    """A centred unit vector for each row of a table of co-occurrence counts."""
    table = counts.tocoo()
    contexts = np.asarray(counts.sum(0)) ** _CONTEXT_SMOOTHING
    expected = np.asarray(counts.sum(1))[table.row] * (contexts / contexts.sum())[table.col]
    # Weighting by the count keeps one chance meeting of two rare words from dominating.
    pmi = (np.log(table.data / expected) * table.data / (table.data + 0.5)).astype(np.float32)
    positive = pmi > 0
    matrix = sparse.csr_array(
        (pmi[positive], (table.row[positive], table.col[positive])), table.shape
    )
    lengths = np.sqrt(np.asarray(matrix.multiply(matrix).sum(1))) + 1e-6
    matrix = sparse.diags_array((lengths**-0.5).astype(np.float32)) @ matrix

    random = np.random.default_rng(0)
    basis = matrix @ random.standard_normal(
        (matrix.shape[1], dimensions + _OVERSAMPLING), np.float32
    )
    for _ in range(_POWER_STEPS):
        basis = matrix @ (matrix.T @ np.linalg.qr(basis)[0])
    basis = np.linalg.qr(basis)[0]
    projected = matrix.T @ basis
    squares, rotation = np.linalg.eigh(projected.T @ projected)
    top = np.argsort(-squares)[:dimensions]
    vectors = unit(basis @ rotation[:, top] * np.maximum(squares[top], 0) ** 0.25)
    return unit(vectors - vectors.mean(0))
