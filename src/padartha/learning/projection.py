"""Carrying a model's parameters into another language, by synset id and cross-linked words."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property
from itertools import batched

import numpy as np
from scipy import sparse

from padartha.analysis.analyser import Analyser
from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable, mix
from padartha.arrays.ragged import Rows
from padartha.errors import InputError
from padartha.methods.context.structure import (
    Structure,
    leaning_to_first,
    log_softmax,
    synset_vectors,
)
from padartha.methods.context.tables import Associations, ContextTables, WordVectors, unit
from padartha.methods.context.weights import Weights
from padartha.methods.graph.parameters import Parameters, Statistics
from padartha.methods.lesk import Descriptions
from padartha.model import Model
from padartha.text.passages import RawText
from padartha.wordnet.crosslinks import CrossLinks, Together, aligned_synsets, shared_synsets

# An inferred link may be wrong, so its count is drawn this far toward the synset's total.
TOWARD_SYNSET = 0.3
_UNSEEN = 0.5
_MAX_CUES = 200_000
_USUAL = 0.25


class Projection:
    """`target` has inherited the source's structure, and `links` lead from it to the source."""

    def __init__(self, source: Model, target: Model, links: CrossLinks) -> None:
        self._source, self._target, self._links = source, target, links
        self._from, self._to = source.wordnet, target.wordnet
        self._tables = source.part(ContextTables, "context")
        self._source_synset = aligned_synsets(self._to, self._from)
        shape = (len(self._to.senses), len(self._from.senses))
        self._linked = sparse.csr_array((links.weight, (links.own, links.other)), shape)

    def _by_synset(self, values: Array) -> Array:
        """For each target sense, the total of a source column over its synset."""
        totals = np.append(
            np.bincount(self._from.senses.synset, values, len(self._from.synsets)), 0
        )
        by_sense: Array = totals[self._source_synset[self._to.senses.synset]]
        return by_sense

    @cached_property
    def _agreement(self) -> Array:
        """How many synsets a sense's word shares with its linked words: many, for a translation."""
        links = self._links
        shared = shared_synsets(
            self._to.sense_entry[links.own], self._from.sense_entry[links.other]
        )
        return np.maximum(np.bincount(links.own, links.weight * shared, len(self._to.senses)), 1)

    def counts(self, source_counts: Array) -> Array:
        """A sense's count is that of its cross-linked words in the same synset."""
        linked = self._linked @ source_counts
        counts: Array = (1 - TOWARD_SYNSET) * linked + TOWARD_SYNSET * self._by_synset(
            source_counts
        )
        counts *= self._agreement
        given = self._links.own[self._links.is_given]
        counts[given] = linked[given]
        return counts

    def parameters(self) -> Parameters | None:
        """Co-occurrence, distances and dominance belong to synsets, and carry over unchanged."""
        if not self._source.has("parameters"):
            return None
        source = self._source.part(Parameters, "parameters")
        statistics, target_synset = source.statistics, aligned_synsets(self._from, self._to)
        first, second = target_synset[statistics.first], target_synset[statistics.second]
        has_words = np.append(np.diff(self._to.membership[0]) > 0, False)
        kept = has_words[first] & has_words[second]
        return Parameters.keyed(
            Statistics(
                self.counts(statistics.counts),
                first[kept],
                second[kept],
                statistics.cooccurrence[kept],
            ),
            source.conceptual_distance[kept],
            source.graph_distance[kept],
            np.append(source.dominant, False)[self._source_synset],
        )

    @cached_property
    def _source_counts(self) -> Array:
        """Each sense gets a little by its prior, so that shares travel where counts are missing."""
        source, counts = self._source, self._tables.counts
        if source.has("parameters"):
            counts = np.maximum(counts, source.part(Parameters, "parameters").statistics.counts)
        counts = counts if counts.any() else self._from.synsets.usage[self._from.senses.synset]
        with_prior: Array = counts + _UNSEEN * np.exp(self._tables.prior)
        return with_prior

    @cached_property
    def _counts(self) -> Array:
        counts: Array = self.counts(self._source_counts) + _UNSEEN / 10
        return counts

    @cached_property
    def _synset_vectors(self) -> Array:
        """The source's, by target synset."""
        vectors = synset_vectors(
            self._from, self._tables.words, self._source.part(Descriptions, "lesk")
        )
        found: Array = unit(vectors)[self._source_synset] * (self._source_synset >= 0)[:, None]
        return found

    @cached_property
    def words(self) -> WordVectors:
        """A word's vector is the prior-weighted mean of its synsets' vectors."""
        to, source_words = self._to, self._tables.words
        words, word = np.unique(to.entries.word[to.sense_entry], return_inverse=True)
        shares = self._counts / np.bincount(word, self._counts)[word]
        means = (
            sparse.csr_array((shares, (word, to.senses.synset)), (len(words), len(to.synsets)))
            @ self._synset_vectors
        )
        # It counts for as much in a context as the words that it is linked to.
        lengths = np.linalg.norm(source_words.weighted(self._from.entries.word), axis=1)[
            self._from.sense_entry
        ]
        weight = np.bincount(word, shares * (self._linked @ np.where(lengths > 0, lengths, 0.5)))
        used = means.any(1)
        return (
            WordVectors.of(words[used], (means * weight[:, None])[used])
            if used.any()
            else WordVectors.none()
        )

    @cached_property
    def _structure(self) -> Structure:
        return Structure(self._to, self.words, self._target.part(Descriptions, "lesk"))

    @cached_property
    def prior_features(self) -> dict[str, Array]:
        structure, to = self._structure, self._to
        own = structure.features
        # Inferred links speak through the share and the agreement; the count is the synset's.
        counts, given = self._by_synset(self._source_counts), self._links.own[self._links.is_given]
        counts[given] = self._counts[given]
        # Elsewhere, senses come in the order of their offsets.
        ordered = to.inventory == "iwn"
        return {
            "projected_count": np.log(counts + _UNSEEN)[structure.senses],
            "projected_share": np.log(self._linked @ np.exp(self._tables.prior) + 0.02)[
                structure.senses
            ],
            "projected_agreement": np.log(self._agreement)[structure.senses],
            "projected_members": own["members"],
            "projected_rank": own["rank"] * ordered,
        }

    def prior(self, weights: Weights) -> Array:
        scores = np.sum(
            [weights[name] * feature for name, feature in self.prior_features.items()], 0
        )
        prior = np.zeros(len(self._to.senses), np.float32)
        prior[self._structure.senses] = log_softmax(self._structure.rows, scores)
        return prior

    @cached_property
    def _cues(self) -> tuple[Array, Array, Array]:
        """A cue is hit by any target word that usually means what the cue usually means."""
        source, to, cues = self._from, self._to, self._tables.cues
        strongest = np.argsort(-cues.weight, kind="stable")[
            : min(_MAX_CUES, (cues.weight > 0).sum())
        ]
        sense, weight = cues.sense[strongest], cues.weight[strongest]
        words = KeyTable.of(source.entries.word)
        word = words.rows(cues.item_keys[strongest] ^ mix(source.sense_entry[sense]))
        known = word >= 0
        by_word = sparse.csr_array(
            (weight[known], (sense[known], word[known])), (len(source.senses), len(words))
        )

        # From source words to target words, through the synsets that are usual for both.
        usual = np.exp(self._tables.prior) >= _USUAL
        rows = words.rows(source.entries.word)[source.sense_entry]
        meant = sparse.csr_array(
            (np.exp(self._tables.prior)[usual], (rows[usual], source.senses.synset[usual])),
            (len(words), len(source.synsets)),
        )
        shares = Rows.of(to.entries.sense_counts).normalise(self._counts)
        synset = self._source_synset[to.senses.synset]
        usual = (shares >= _USUAL) & (synset >= 0)
        target_words, column = np.unique(to.entries.word[to.sense_entry], return_inverse=True)
        said = sparse.csr_array(
            (shares[usual], (synset[usual], column[usual])),
            (len(source.synsets), len(target_words)),
        )
        # A cue of any linked word counts, less so for a weaker link.
        senses = self._structure.senses
        carried = (self._linked[senses].sqrt() @ by_word @ (meant @ said).minimum(1)).tocoo()
        kept = carried.data > 0.1
        target_sense = senses[carried.row[kept]]
        keys = mix(to.sense_entry[target_sense]) ^ target_words[carried.col[kept]]
        return keys, target_sense, np.minimum(carried.data[kept], cues.weight.max(initial=0))

    def tables(self, weights: Weights) -> ContextTables:
        structure = self._structure
        senses = structure.senses
        plain = structure.tables(weights | {"sense_vector": 0})
        vectors = np.zeros((len(senses), self.words.values.shape[1]), np.float32)
        if len(self.words.words):
            source_vectors = self._tables.vectors.of(np.arange(len(self._from.senses)))
            vectors += (
                weights["projected_synset_vector"]
                * self._synset_vectors[self._to.senses.synset[senses]]
            )
            vectors += weights["projected_sense_vector"] * (self._linked[senses] @ source_vectors)
        keys, cue_senses, strength = self._cues
        prior = leaning_to_first(self._to, self.prior(weights), weights)
        return replace(
            plain,
            prior=prior,
            structure=prior,
            vectors=plain.vectors.replacing(senses, vectors),
            cues=Associations.of(keys, cue_senses, weights["projected_cue"] * strength),
        )


def parallel_evidence(own: Analyser, other: Analyser, lines: Iterable[tuple[str, str]]) -> Together:
    """The Dice coefficient of two entries over aligned lines."""

    def incidence(analyser: Analyser, texts: list[str]) -> sparse.csr_array:
        batch = analyser(RawText("\n".join(texts)))
        line = np.cumsum([len(text) + 1 for text in texts]).searchsorted(batch.start, "right")
        found = batch.entry >= 0
        shape = (len(texts), len(analyser.grammar.wordnet.entries))
        return (
            sparse.csr_array((np.ones(found.sum()), (line[found], batch.entry[found])), shape) > 0
        ).astype(np.float32)

    groups = [
        [
            incidence(a, list(side))
            for a, side in zip((own, other), zip(*group, strict=True), strict=True)
        ]
        for group in batched(lines, 256)
    ]
    if not groups:
        raise InputError("The parallel text is empty.")
    mine, theirs = (sparse.vstack(side, "csr") for side in zip(*groups, strict=True))
    both, sizes = (mine.T @ theirs).tocsr(), (mine.sum(0), theirs.sum(0))
    return lambda a, b: 2 * both[a, b] / (sizes[0][a] + sizes[1][b] + 2)
