"""Adapting a model to a domain from raw text alone, in one pass over it."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import batched

import numpy as np

from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable
from padartha.learning.statistics import Observed, SenseCounter
from padartha.learning.vectors import informativeness
from padartha.methods.context.features import Surroundings
from padartha.methods.context.learned import blended_prior
from padartha.methods.context.tables import FULL_SCALE, ContextTables, WordVectors, unit
from padartha.parallel import ordered_map
from padartha.progress import track
from padartha.tagger import Tagger
from padartha.text.passages import Passage

# In marked words: the most that the model's own labels of a lemma count for, and what the prior
# that made them does. With more weight on the labels, they only repeat the prior's mistakes.
LABEL_STRENGTH, PRIOR_STRENGTH = 20, 40
# A lemma keeps its prior unless the domain moves this share of its use to other senses.
MIN_SHIFT, _DOUBT_OF_SHIFT = 0.2, 10
MIN_NEW_WORD_COUNT = 5
MAX_NEW_WORDS = 200_000
_PASSAGES_PER_SHARD = 4


@dataclass(frozen=True)
class _Reading:
    """What `context` made of one passage."""

    confident: Observed
    senses: Array
    expected: Array
    new_words: Array
    contexts: Array  # of each new word's occurrence
    context_sum: Array  # over all content words
    content_words: int


@dataclass(frozen=True)
class _Reader:
    tagger: Tagger

    def __call__(self, shard: tuple[Passage, ...]) -> list[_Reading]:
        return [self._read(passage) for passage in shard]

    def _read(self, passage: Passage) -> _Reading:
        labels = self.tagger.label(passage)
        batch, decision = labels.batch, labels.decision
        words = self.tagger.model.part(WordVectors, "context.words")
        around = Surroundings(batch, words)
        contexts = around.vectors * around.scale[:, None]
        is_new = ~around.word_vectors.any(1)
        return _Reading(
            Observed.confident(labels),
            decision.candidates.sense,
            decision.scores.probability,
            batch.word[around.tokens[is_new]],
            contexts[is_new],
            contexts.sum(0, dtype=float),
            len(contexts),
        )


class Domain:
    """What a raw corpus says: expected and confident senses, and the contexts of new words."""

    def __init__(
        self,
        tagger: Tagger,
        passages: Iterable[Passage],
        jobs: int = 1,
        scheduler: str | None = None,
    ) -> None:
        self._wordnet = tagger.model.wordnet
        self._base = tagger.model.part(ContextTables, "context")
        self.counter = SenseCounter(self._wordnet)
        self.expected = np.zeros(len(self._wordnet.senses))
        dimensions = self._base.words.values.shape[1]
        self._rows: dict[int, int] = {}
        self._sums = np.zeros((MAX_NEW_WORDS + 1, dimensions + 1), np.float32)
        self._context_sum, self._content_words = np.zeros(dimensions), 0
        shards = ordered_map(
            _Reader(tagger), batched(passages, _PASSAGES_PER_SHARD), jobs, scheduler
        )
        for readings in track(shards, "Reading shards"):
            for reading in readings:
                self._add(reading)

    def _add(self, reading: _Reading) -> None:
        self.counter.add(reading.confident)
        np.add.at(self.expected, reading.senses, reading.expected)
        self._context_sum += reading.context_sum
        self._content_words += reading.content_words
        # Words past the limit share a last row, which is never used.
        known = self._rows
        rows = [
            known.setdefault(w, len(known)) if len(known) < MAX_NEW_WORDS else known.get(w, -1)
            for w in reading.new_words.tolist()
        ]
        np.add.at(
            self._sums, np.array(rows, int), np.column_stack([reading.contexts, np.ones(len(rows))])
        )

    def _vectors(self) -> WordVectors:
        """A new word lies where its contexts do, less what all contexts share."""
        old, sums = self._base.words, self._sums[: len(self._rows)]
        counts = sums[:, -1]
        kept = (counts >= MIN_NEW_WORD_COUNT) & sums[:, :-1].any(1)
        vectors = unit(
            sums[kept, :-1] / counts[kept, None] - self._context_sum / max(self._content_words, 1)
        )
        vectors *= (
            old.length * informativeness(counts[kept], max(self._content_words, 100_000))[:, None]
        )
        words = np.array(list(self._rows), np.uint64)[kept]
        table = KeyTable.of(np.append(old.words.keys, words))
        values = np.zeros((len(table) + 1, old.values.shape[1]), np.int8)
        values[table.rows(old.words.keys)] = old.values[:-1]
        values[table.rows(words)] = np.clip(np.rint(vectors), -FULL_SCALE, FULL_SCALE)
        return WordVectors(table, values, old.length)

    def context(self) -> ContextTables:
        wordnet, base, entry = self._wordnet, self._base, self._wordnet.sense_entry
        totals = np.bincount(entry, self.expected)[entry]
        capped = self.expected * LABEL_STRENGTH / (totals + LABEL_STRENGTH)
        prior = blended_prior(wordnet, base, capped, PRIOR_STRENGTH)
        seen = np.exp(blended_prior(wordnet, base, self.expected, _DOUBT_OF_SHIFT))
        shift = np.bincount(entry, np.abs(seen - np.exp(base.prior)))[entry] / 2
        return replace(
            base, words=self._vectors(), prior=np.where(shift > MIN_SHIFT, prior, base.prior)
        )
