"""`context` tables from a wordnet's own shape and from word vectors, with no marked text."""

from functools import cached_property

import numpy as np

from padartha.arrays import Array
from padartha.arrays.hashing import mix
from padartha.arrays.ragged import Rows, gather_rows
from padartha.methods.context.tables import (
    Associations,
    ContextTables,
    SenseVectors,
    WordVectors,
    unit,
)
from padartha.methods.context.weights import Weights, calibration_from
from padartha.methods.lesk import Descriptions
from padartha.wordnet.draft import IWN
from padartha.wordnet.tables import Wordnet

_GLOSS_WEIGHT = 1.0
_NEIGHBOUR_WEIGHT = 1.0
_PIECE = 4096


def sum_rows(bounds: Array, wanted: Array, items: Array, vectors: Array) -> Array:
    """For each wanted row of a ragged table of items, the sum of those items' vectors."""
    sums = np.zeros((len(wanted), vectors.shape[1]), np.float32)
    for start in range(0, len(wanted), _PIECE):
        rows, positions = gather_rows(bounds, wanted[start : start + _PIECE])
        filled = (rows.sizes > 0).nonzero()[0]
        sums[start + filled] = np.add.reduceat(
            vectors[items[positions]], rows.starts[filled], dtype=np.float32
        )
    return sums


def synset_vectors(wordnet: Wordnet, words: WordVectors, descriptions: Descriptions) -> Array:
    """Members, monosemous ones weighing most; the gloss's words; and the neighbours' likewise."""
    synsets = wordnet.synsets
    every = np.arange(len(synsets))
    bounds, senses = wordnet.membership
    members = sum_rows(bounds, every, wordnet.sense_entry[senses], _member_vectors(wordnet, words))
    described = every[: len(descriptions.bounds) - 1]
    glosses = np.zeros_like(members)
    glosses[described] = sum_rows(
        descriptions.bounds, described, words.words.rows(descriptions.words), words.values
    )
    has_text = (np.diff(synsets.texts.bounds) > 1)[:, None]
    own = members + _GLOSS_WEIGHT * unit(glosses) * has_text
    near = sum_rows(synsets.relation_bounds, every, synsets.relation_targets, _capped(own))
    vectors: Array = own + _NEIGHBOUR_WEIGHT * _capped(near)
    return vectors


def _member_vectors(wordnet: Wordnet, words: WordVectors) -> Array:
    entries = wordnet.entries
    vectors: Array = words.weighted(entries.word) / entries.sense_counts[:, None].astype(np.float32)
    return vectors


def _capped(vectors: Array) -> Array:
    """Of length 1 at most. A short vector rests on little, and stays short."""
    capped: Array = vectors / np.sqrt(np.square(vectors).sum(1, keepdims=True) + 0.1)
    return capped


class Structure:
    """The features of the senses of ambiguous entries."""

    def __init__(self, wordnet: Wordnet, words: WordVectors, descriptions: Descriptions) -> None:
        self._wordnet, self._words, self._descriptions = wordnet, words, descriptions
        ambiguous = (wordnet.entries.sense_counts > 1).nonzero()[0]
        self.rows, self.senses = gather_rows(wordnet.entries.sense_bounds, ambiguous)

    @cached_property
    def vectors(self) -> Array:
        """A sense is its synset without the word itself."""
        wordnet = self._wordnet
        whole = synset_vectors(wordnet, self._words, self._descriptions)
        own = _member_vectors(wordnet, self._words)[wordnet.sense_entry[self.senses]]
        return _capped(whole[wordnet.senses.synset[self.senses]] - own)

    @cached_property
    def features(self) -> dict[str, Array]:
        wordnet, words = self._wordnet, self._words
        synset = wordnet.senses.synset[self.senses]
        rank, place = wordnet.sense_rank[self.senses], wordnet.senses.place[self.senses]
        usage = wordnet.synsets.usage[synset]
        word = wordnet.entries.word[wordnet.sense_entry]
        has_vector = words.words.rows(word) >= 0
        members = np.bincount(wordnet.senses.synset)[synset]
        return {
            "rank": np.log1p(rank),
            "first": rank == 0,
            # Only IndoWordNet numbers its synsets in the order in which they were written.
            "age": np.log1p(synset / 1000) * (wordnet.inventory == IWN),
            "place": np.log1p(place.astype(float)),
            "leads": place == 0,
            "relations": np.log1p(np.diff(wordnet.synsets.relation_bounds)[synset]),
            "members": np.log(members),
            "usage": np.log1p(usage),
            "linked": usage > 0,
            "familiar": np.bincount(wordnet.senses.synset, has_vector)[synset] / members,
            "likeness": np.einsum("sd,sd->s", unit(words.raw(word[self.senses])), self.vectors),
        }

    @cached_property
    def _gloss_cues(self) -> tuple[Array, Array, Array]:
        """The words that describe each sense, the rarer the weightier."""
        wordnet, descriptions = self._wordnet, self._descriptions
        rows, items = gather_rows(descriptions.bounds, wordnet.senses.synset[self.senses])
        senses, words = self.senses[rows.owner], descriptions.words[items]
        entry = wordnet.sense_entry[senses]
        other = words != wordnet.entries.word[entry]
        return (mix(entry) ^ words)[other], senses[other], self._words.weights(words[other])

    def prior(self, weights: Weights) -> Array:
        scores = np.zeros(len(self.senses))
        for name, feature in self.features.items():
            scores += weights[name] * feature
        prior = np.zeros(len(self._wordnet.senses), np.float32)
        prior[self.senses] = log_softmax(self.rows, scores)
        return prior

    def tables(self, weights: Weights) -> ContextTables:
        prior = self.prior(weights)
        keys, senses, strength = self._gloss_cues
        vectors = SenseVectors.none(len(prior), self._words.values.shape[1])
        return ContextTables(
            self._words,
            prior,
            prior,
            np.zeros(len(prior), np.float32),
            self._wordnet.sense_rank.astype(np.int16),
            vectors.replacing(self.senses, weights["sense_vector"] * self.vectors),
            Associations.of(keys, senses, weights["gloss_cue"] * strength),
            int(weights["cue_reach"]),
            Associations.none(),
            calibration_from(weights),
        )


def leaning_to_first(wordnet: Wordnet, prior: Array, weights: Weights) -> Array:
    """People who mark senses choose the first listed more often than our model-made labels do."""
    scores = prior + weights["first_sense_lean"] * (wordnet.sense_rank == 0)
    return log_softmax(Rows.of(wordnet.entries.sense_counts), scores).astype(np.float32)


def log_softmax(rows: Rows, scores: Array) -> Array:
    logs: Array = np.log(rows.softmax(scores) + 1e-30)
    return logs
