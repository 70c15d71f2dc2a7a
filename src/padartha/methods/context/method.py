"""Scoring senses by `context`, and saying which words decided."""

import numpy as np

from padartha.analysis.batch import Batch, Candidates
from padartha.arrays import Array
from padartha.arrays.ragged import windows
from padartha.methods.context import guessing
from padartha.methods.context.features import VECTOR_WEIGHT, Surroundings
from padartha.methods.context.tables import PART, ContextTables
from padartha.methods.scores import Guesses, Method, Scores, trained_part
from padartha.methods.window import REACH
from padartha.model import Model

_WIDTH = 2 * REACH + 1
_TIE_BREAK = 1e-9
# Vectors are multiplied in pieces that stay in the processor's cache.
_PIECE = 1024
_WORDS_SHOWN = 3
_WORTH_SHOWING = 0.05


class Context(Method):
    def __init__(self, model: Model) -> None:
        self.tables = trained_part(model, ContextTables, PART, "context")
        has_guesser = model.has(guessing.PART)
        self._guesser = model.part(guessing.Guesser, guessing.PART) if has_guesser else None

    def score(self, batch: Batch, candidates: Candidates) -> Scores:
        around = Surroundings(batch, self.tables.words)
        return self._score(around, candidates, self._guesser and self._guesser.guess(around))

    def score_expressions(self, batch: Batch, candidates: Candidates) -> Scores:
        return self._score(Surroundings(batch, self.tables.words), candidates, None)

    def _score(
        self, around: Surroundings, candidates: Candidates, guesses: Guesses | None
    ) -> Scores:
        tables, rows = self.tables, candidates.rows
        probability = rows.softmax(
            tables.prior.take(candidates.sense) + self.evidence(around, candidates)
        )
        # The likeliest meaning wins first, and then the likeliest synset within it.
        meaning = self._meanings(candidates)
        preference = np.bincount(meaning, probability).take(meaning) + _TIE_BREAK * probability
        return Scores(probability, preference, None, tables.calibration, guesses)

    def _meanings(self, candidates: Candidates) -> Array:
        rows = candidates.rows
        meaning: Array = rows.starts.take(rows.owner) + self.tables.meaning.take(candidates.sense)
        return meaning

    def evidence(self, around: Surroundings, candidates: Candidates) -> Array:
        """What the context adds to each candidate's prior."""
        tables, rows = self.tables, candidates.rows
        places = around.place_of(candidates.token)
        evidence = np.zeros(len(candidates.sense))

        vector_rows = tables.vectors.row.take(candidates.sense)
        scored = (vector_rows >= 0).nonzero()[0]
        for start in range(0, len(scored), _PIECE):
            piece = scored[start : start + _PIECE]
            at, row = places.take(rows.owner.take(piece)), vector_rows.take(piece)
            senses = tables.vectors.values.take(row, 0).astype(np.float32)
            products = np.einsum("cd,cd->c", around.vectors.take(at, 0), senses)
            evidence[piece] = products * around.scale.take(at) * tables.vectors.scale.take(row)

        if len(tables.cues.sense):
            _, candidate, weight = self._cue_hits(around, candidates, places)
            evidence += np.bincount(candidate, weight, len(evidence))
        if len(tables.collocations.sense) and len(words := (rows.sizes > 1).nonzero()[0]):
            keys = around.collocation_keys(
                candidates.token.take(words), candidates.entry.take(words)
            )
            position, sense, weight = tables.collocations.find(keys)
            candidate = candidates.find(words.take(position // keys.shape[1]), sense)
            evidence += np.bincount(candidate, weight, len(evidence))
        return evidence

    def _cue_hits(
        self, around: Surroundings, candidates: Candidates, places: Array
    ) -> tuple[Array, Array, Array]:
        """The window column, candidate and weight of each cue that is present."""
        words = (candidates.rows.sizes > 1).nonzero()[0]
        at = places.take(words)
        position, sense, weight = self.tables.cues.find(
            around.cue_keys(at, candidates.entry.take(words))
        )
        row = position // _WIDTH
        column = position - row * _WIDTH
        weight = weight * around.cue_weights(at.take(row), column)
        return column, candidates.find(words.take(row), sense), weight

    def deciding_words(
        self, batch: Batch, candidates: Candidates, probability: Array, choice: Array
    ) -> list[list[tuple[int, float]]]:
        """Each neighbour's share of the lead over the best sense of another meaning."""
        tables, rows = self.tables, candidates.rows
        around = Surroundings(batch, tables.words)
        places = around.place_of(candidates.token)
        meaning = self._meanings(candidates)
        is_rival = meaning != meaning.take(choice).take(rows.owner)
        rival = rows.argmax(probability * is_rival)

        lead = np.zeros((len(around.tokens), tables.words.values.shape[1]), np.float32)
        lead[places] = tables.vectors.of(candidates.sense[choice]) - tables.vectors.of(
            candidates.sense[rival]
        )
        support = np.einsum("wpd,wd->wp", windows(around.word_vectors, REACH), lead)
        support = (support * around.closeness * VECTOR_WEIGHT * around.scale[:, None])[places]
        column, candidate, weight = self._cue_hits(around, candidates, places)
        side = np.zeros(len(probability))
        side[rival], side[choice] = -1, 1
        np.add.at(support, (rows.owner[candidate], column), weight * side[candidate])
        support[~is_rival[rival]] = 0

        best = np.argsort(-support, axis=1, kind="stable")[:, :_WORDS_SHOWN]
        tokens = np.take_along_axis(windows(around.tokens, REACH)[places], best, 1).tolist()
        strengths = np.take_along_axis(support, best, 1).tolist()
        return [
            [(t, round(s, 2)) for t, s in zip(*pair, strict=True) if s >= _WORTH_SHOWING]
            for pair in zip(tokens, strengths, strict=True)
        ]
