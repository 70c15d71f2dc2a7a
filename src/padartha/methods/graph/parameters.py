"""Sense distribution, co-occurrence, dominant concepts, conceptual distance and graph distance."""

from dataclasses import dataclass

import numpy as np

from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable, mix
from padartha.arrays.ragged import Rows
from padartha.wordnet import graph
from padartha.wordnet.tables import Wordnet

PART = "parameters"
DOMINANT_SHARE = 0.02
# As many imagined occurrences of each lemma, shared out with a leaning to its first senses.
SMOOTHING = 0.5


def pair_halves(synsets: Array) -> tuple[Array, Array]:
    """`left[i] ^ right[j]` is the key of the ordered pair."""
    left = mix(synsets)
    return left, mix(left)


@dataclass(frozen=True)
class Statistics:
    """What a corpus says. Pairs are ordered, and only those that co-occur are listed."""

    counts: Array  # of each sense
    first: Array
    second: Array
    cooccurrence: Array  # P(second in the sentence | first in it)


@dataclass(frozen=True)
class Parameters:
    statistics: Statistics  # its pairs in the order of `pairs`
    pairs: KeyTable
    conceptual_distance: Array
    graph_distance: Array
    dominant: Array  # whether each synset lies at or under a dominant concept

    @classmethod
    def of(cls, wordnet: Wordnet, statistics: Statistics) -> Parameters:
        """Adds what the wordnet says of the senses and pairs that a corpus has."""
        first, second = statistics.first, statistics.second
        totals = np.bincount(wordnet.senses.synset, statistics.counts, len(wordnet.synsets))
        return cls.keyed(
            statistics,
            graph.conceptual_distances(wordnet.synsets, first, second),
            graph.graph_distances(wordnet.synsets, first, second),
            under_dominant_concepts(wordnet, totals),
        )

    @classmethod
    def keyed(
        cls, statistics: Statistics, conceptual: Array, distance: Array, dominant: Array
    ) -> Parameters:
        keys = pair_halves(statistics.first)[0] ^ pair_halves(statistics.second)[1]
        order = np.argsort(keys)
        ordered = Statistics(
            statistics.counts.astype(np.float32),
            statistics.first[order].astype(np.int32),
            statistics.second[order].astype(np.int32),
            statistics.cooccurrence[order].astype(np.float32),
        )
        return cls(ordered, KeyTable.of(keys), conceptual[order], distance[order], dominant)


def dominant_concepts(wordnet: Wordnet, totals: Array) -> Array:
    """Whether each synset's subtree holds a large share of its word class, and no child's does."""
    word_class = wordnet.synsets.word_class
    paths = graph.hypernym_paths(wordnet.synsets)
    held = graph.subtree_totals(paths, totals)
    large: Array = (held > 0) & (
        held >= DOMINANT_SHARE * np.bincount(word_class, totals)[word_class]
    )
    chains = paths[large]
    large[chains[:, :-1][chains[:, 1:] >= 0]] = False
    return large


def under_dominant_concepts(wordnet: Wordnet, totals: Array) -> Array:
    dominant = np.append(dominant_concepts(wordnet, totals), False)
    return np.asarray(dominant[graph.hypernym_paths(wordnet.synsets)].any(1))


def sense_distribution(wordnet: Wordnet, counts: Array) -> Array:
    """P(sense | word), smoothed toward the first sense."""
    entries = Rows.of(wordnet.entries.sense_counts)
    return entries.normalise(counts + SMOOTHING * entries.normalise(1 / (wordnet.sense_rank + 1)))
