"""Laying a lexicon's meanings over `context` tables.

Senses of one meaning share its vector and cues, so context picks the meaning and cannot disturb
the prior's pick of a synset within it.
"""

from dataclasses import replace
from functools import cached_property
from itertools import chain

import numpy as np

from padartha.analysis.lemmas import Lemmatiser
from padartha.arrays import Array
from padartha.arrays.hashing import hash_texts, mix
from padartha.arrays.ragged import Rows, bounds_of, distinct, gather_rows
from padartha.methods.context.structure import log_softmax, sum_rows
from padartha.methods.context.tables import ContextTables, unit
from padartha.methods.context.weights import Weights
from padartha.wordnet.additions import Placement
from padartha.wordnet.tables import Wordnet

_CUES_EXPECTED = 10


class MeaningLayer:
    """`wordnet` and `placement` come from `add_meanings`; `base` is from before it."""

    def __init__(self, wordnet: Wordnet, placement: Placement, lemmatiser: Lemmatiser) -> None:
        self._wordnet, self._placement, self._lemmatiser = wordnet, placement, lemmatiser
        self._members = Rows.of(np.array(list(map(len, placement.senses)), int))
        self._listed = np.fromiter(chain.from_iterable(placement.senses), int)
        self._rows, self._senses = gather_rows(
            wordnet.entries.sense_bounds, distinct(placement.entry)
        )
        shares = np.array([meaning.share for meaning in placement.meanings])
        self._share = shares / np.bincount(placement.entry, shares)[placement.entry]
        # A lone meaning has cues only if its rival is a word of another class.
        has_cues = np.array([bool(meaning.cues) for meaning in placement.meanings])
        self._has_rival = has_cues | (np.bincount(placement.entry)[placement.entry] > 1)

    def carried(self, values: Array, fill: float) -> Array:
        """A column over the old senses, as one over the new."""
        padded: Array = np.append(values, np.array(fill, values.dtype))
        return padded[self._placement.origin]

    def prior(self, old_prior: Array, old_structure: Array, weights: Weights) -> Array:
        members, listed = self._members, self._listed
        structure = self.carried(old_structure, 0)
        # The wordnet says nothing of a sense that it did not have.
        is_new = self._placement.origin[listed] < 0
        structure[listed[is_new]] = np.log(self._share / members.sizes)[members.owner[is_new]]
        of_meaning = weights["share"] * np.log(self._share)
        of_meaning += weights["mass"] * np.log(members.sum(np.exp(structure[listed])) + 1e-9)
        within = weights["within"] * structure[listed].astype(float)
        within[members.starts] += weights["lead"]
        scores = weights["unlisted"] + weights["unlisted_structure"] * structure.astype(float)
        scores[listed] = of_meaning[members.owner] + log_softmax(members, within)
        prior = self.carried(old_prior, 0)
        prior[self._senses] = log_softmax(self._rows, scores[self._senses])
        return prior

    @cached_property
    def _cues(self) -> tuple[Rows, Array]:
        """The cue words of each meaning. One written in an inflected form is taken as its lemma."""
        lemmatiser, known = self._lemmatiser, self._wordnet.entries.word
        cues = [meaning.cues for meaning in self._placement.meanings]
        written = list(dict.fromkeys(chain.from_iterable(cues)))
        hashes = hash_texts(map(lemmatiser.keys.loosest, written))
        for row in (~np.isin(hashes, known)).nonzero()[0].tolist():
            if readings := lemmatiser.readings(lemmatiser.keys.exact(written[row])):
                hashes[row] = known[readings[0].entry]
        by_text = dict(zip(written, hashes.tolist(), strict=True))
        words = np.fromiter(map(by_text.__getitem__, chain.from_iterable(cues)), np.uint64)
        return Rows.of(np.array(list(map(len, cues)), int)), words

    def tables(self, base: ContextTables, weights: Weights, by_user: bool = False) -> ContextTables:
        wordnet, members, listed = self._wordnet, self._members, self._listed
        origin = self._placement.origin
        meaning = np.where(origin >= 0, self.carried(base.meaning, 0), wordnet.sense_rank)
        meaning[self._senses] = wordnet.sense_rank[self._senses]
        meaning[listed] = wordnet.sense_rank[listed[members.starts]][members.owner]

        cue_rows, cue_words = self._cues
        cue_vectors = base.words.weighted(cue_words)
        every = np.arange(len(members.sizes))
        vectors = replace(base.vectors, row=self.carried(base.vectors.row, -1))
        of_synsets = sum_rows(
            bounds_of(members.sizes), every, np.arange(len(listed)), vectors.of(listed)
        )
        of_cues = sum_rows(bounds_of(cue_rows.sizes), every, np.arange(len(cue_words)), cue_vectors)
        of_meaning = weights["meaning_vector"] * unit(of_synsets) + weights["cue_vector"] * unit(
            of_cues
        )
        of_senses = np.zeros((len(self._senses), of_meaning.shape[1]), np.float32)
        of_senses[self._senses.searchsorted(listed)] = (of_meaning * self._has_rival[:, None])[
            members.owner
        ]

        rank = np.minimum(cue_rows.spread(0 * cue_rows.starts) / _CUES_EXPECTED, 1)
        strength = weights["cue"] + weights["cue_rank"] * rank
        strength += weights["cue_rarity"] * base.words.weights(cue_words)
        pairs, cue = gather_rows(bounds_of(cue_rows.sizes), members.owner)
        senses = listed[pairs.owner]
        # What was known of these entries' senses gives way to the lexicon.
        new_sense = np.full(len(base.prior), -1)
        untouched = origin >= 0
        untouched[self._senses] = False
        # But a user's lone meaning with no cues keeps its evidence against other word classes.
        kept = listed[by_user & ~self._has_rival[members.owner] & (origin[listed] >= 0)]
        of_senses[self._senses.searchsorted(kept)] = vectors.of(kept)
        carried = np.append(untouched.nonzero()[0], kept)
        new_sense[origin[carried]] = carried
        return ContextTables(
            base.words,
            self.prior(base.prior, base.structure, weights),
            self.carried(base.structure, 0),
            self.carried(base.counts, 0) * untouched,
            meaning.astype(np.int16),
            vectors.replacing(self._senses, of_senses),
            base.cues.renumbered(new_sense).plus(
                mix(wordnet.sense_entry[senses]) ^ cue_words[cue], senses, strength[cue]
            ),
            base.cue_reach,
            base.collocations.renumbered(new_sense),
            base.calibration,
        )
