"""Labelling with FSCL and HSCL."""

import numpy as np

from padartha.analysis.batch import Batch, Candidates
from padartha.arrays import Array
from padartha.arrays.ragged import gather_rows
from padartha.methods.collocates.features import Neighbours
from padartha.methods.collocates.tables import CERTAIN, CollocateTables
from padartha.methods.scores import Method, Scores, trained_part
from padartha.methods.tree_walk import Contests
from padartha.model import Model

_PIECE = 2048


class Collocates(Method):
    def __init__(self, model: Model, name: str, k: float) -> None:
        self._tables = tables = trained_part(model, CollocateTables, name, name)
        self._threshold = k * tables.mean
        self._word_class = model.wordnet.entries.word_class
        self._contests = Contests(model.wordnet, flat=name == "fscl")
        self._columns = tables.column[self._contests.node]

    def score(self, batch: Batch, candidates: Candidates) -> Scores:
        words, rivals = gather_rows(self._contests.bounds, candidates.entry)
        open_words = words.sizes.nonzero()[0]
        word = ((words.sizes > 0).cumsum() - 1).take(words.owner)
        tokens, entries = candidates.token.take(open_words), candidates.entry.take(open_words)
        confidence = self._confidence(batch, tokens, entries, word, self._columns.take(rivals))
        return self._contests.walk(candidates, words, rivals, confidence, self._threshold)

    def _confidence(
        self, batch: Batch, tokens: Array, entries: Array, word: Array, columns: Array
    ) -> Array:
        """sum(AE(cat|f)) / sum(1/Pr(f)): it ranks as AE does, on the scale of Pr(cat|f)."""
        tables = self._tables
        neighbours = Neighbours(batch, tables.template, tables.window)
        rows = tables.features.rows(neighbours.keys)
        rows[rows < 0] = unseen = len(tables.features)
        near = neighbours.around(rows, tokens, self._word_class.take(entries), unseen)
        rarity = tables.rarity.take(near)
        near *= tables.probability.shape[1]
        expectation = np.empty(len(word), np.float32)
        # In pieces, the temporary arrays stay in the processor's cache.
        for start in range(0, len(word), _PIECE):
            piece = slice(start, start + _PIECE)
            cells = near.take(word[piece], 0)
            cells += columns[piece, None]
            probability = tables.probability.take(cells).astype(np.float32)
            np.einsum("cf,cf->c", probability, rarity.take(word[piece], 0), out=expectation[piece])
        total = np.einsum("wf->w", rarity).astype(float) * CERTAIN
        confidence: Array = expectation / np.maximum(total, 1).take(word)
        return confidence
