"""Counting senses and their co-occurrence, in marked text or in what `context` labels."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from padartha.arrays import Array
from padartha.arrays.strings import Strings
from padartha.labels import Labels
from padartha.marked import Examples
from padartha.methods.graph.parameters import Statistics
from padartha.wordnet.tables import Wordnet

CONFIDENT = 0.7
SELF_LABELLED = (
    "The parameters of iwsd and pagerank come from raw text labelled by context, not by people."
)
_MERGE_EVERY = 32


@dataclass(frozen=True)
class Observed:
    """The senses of one passage, and the sentence of each."""

    sense: Array
    weight: Array
    sentence: Array

    @classmethod
    def marked(cls, examples: Examples) -> Observed:
        right, candidates = examples.share > 0, examples.candidates
        tokens = candidates.token[candidates.rows.owner[right]]
        return cls(candidates.sense[right], examples.share[right], examples.batch.sentence[tokens])

    @classmethod
    def confident(cls, labels: Labels) -> Observed:
        decision = labels.decision
        sure = decision.confidence >= CONFIDENT
        sentence = labels.batch.sentence[decision.candidates.token[sure]]
        return cls(decision.best[sure], np.ones(len(sentence)), sentence)


class SenseCounter:
    def __init__(self, wordnet: Wordnet) -> None:
        self._wordnet = wordnet
        size = len(wordnet.synsets)
        self.counts = np.zeros(len(wordnet.senses))
        self._sentences_with = np.zeros(size)
        self._together = sparse.csr_array((size, size), dtype=np.int32)
        self._waiting: list[sparse.csr_array] = []

    def add(self, observed: Observed) -> None:
        np.add.at(self.counts, observed.sense, observed.weight)
        synset = self._wordnet.senses.synset[observed.sense]
        shape = (observed.sentence.max(initial=0) + 1, len(self._wordnet.synsets))
        self._waiting.append(
            sparse.csr_array((np.ones(len(synset), np.int32), (observed.sentence, synset)), shape)
        )
        if len(self._waiting) == _MERGE_EVERY:
            self._merge()

    def _merge(self) -> None:
        if self._waiting:
            times = sparse.vstack(self._waiting)
            present = (times > 0).astype(np.int32)
            self._sentences_with += present.sum(0)
            # A synset co-occurs with itself only where a sentence has it twice.
            once = sparse.diags_array((times == 1).sum(0), dtype=np.int32)
            self._together += present.T @ present - once
            self._waiting = []

    def statistics(self, min_together: int = 1) -> Statistics:
        self._merge()
        pairs = self._together.tocoo()
        has_id = self._wordnet.synsets.has_id
        kept = (pairs.data >= min_together) & has_id[pairs.row] & has_id[pairs.col]
        first, second = pairs.row[kept], pairs.col[kept]
        return Statistics(
            self.counts, first, second, pairs.data[kept] / self._sentences_with[first]
        )


def count_senses(wordnet: Wordnet, observations: Iterable[Observed]) -> SenseCounter:
    counter = SenseCounter(wordnet)
    for observed in observations:
        counter.add(observed)
    return counter


@dataclass(frozen=True)
class PortableStatistics:
    """Statistics by lemma and synset id, which fit any copy of a wordnet."""

    senses: Array
    counts: Array
    synsets: Strings
    first: Array  # into `synsets`
    second: Array
    cooccurrence: Array

    @classmethod
    def of(cls, wordnet: Wordnet, statistics: Statistics) -> PortableStatistics:
        counted = statistics.counts > 0
        used, rows = np.unique([statistics.first, statistics.second], return_inverse=True)
        first, second = rows.reshape(2, -1).astype(np.min_scalar_type(len(used)))
        return cls(
            wordnet.sense_names[counted],
            statistics.counts[counted].astype(np.float32),
            Strings.of(wordnet.synsets.ids[synset] for synset in used.tolist()),
            first,
            second,
            statistics.cooccurrence.astype(np.float16),
        )

    def within(self, wordnet: Wordnet) -> Statistics:
        by_name = dict(zip(self.senses.tolist(), self.counts.tolist(), strict=True))
        counts = np.array([by_name.get(name, 0.0) for name in wordnet.sense_names.tolist()])
        rows = np.array(list(map(wordnet.find_synset, self.synsets)))
        first, second = rows[self.first], rows[self.second]
        kept = (first >= 0) & (second >= 0)
        return Statistics(counts, first[kept], second[kept], self.cooccurrence[kept])
