"""Scoring senses by `context`, and saying which words decided."""

from dataclasses import replace

import numpy as np

from padartha.analysis.batch import Batch, Candidates, Homographs
from padartha.arrays import Array
from padartha.arrays.ragged import gather_rows, windows
from padartha.methods.context import guessing
from padartha.methods.context.features import VECTOR_WEIGHT, Surroundings
from padartha.methods.context.tables import PART, Associations, ContextTables
from padartha.methods.scores import Guesses, Method, Scores, trained_part
from padartha.methods.window import REACH
from padartha.model import Model

# Of the tagger's log odds, against the topic's.
TAGGER_WEIGHT = 0.6
_TIE_BREAK = 1e-9
# Vectors are multiplied in pieces that stay in the processor's cache.
_PIECE = 1024
_WORDS_SHOWN = 3
_WORTH_SHOWING = 0.05


class Context(Method):
    def __init__(self, model: Model) -> None:
        self.tables = trained_part(model, ContextTables, PART, "context")
        self._wordnet = model.wordnet
        has_guesser = model.has(guessing.PART)
        has_cues = np.zeros(len(model.wordnet.senses), bool)
        has_cues[self.tables.cues.sense] = True
        self._has_cues = np.logical_or.reduceat(has_cues, model.wordnet.entries.sense_bounds[:-1])
        self._guesser = model.part(guessing.Guesser, guessing.PART) if has_guesser else None

    def score(self, batch: Batch, candidates: Candidates) -> Scores:
        around = Surroundings(batch, self.tables.words)
        return self._scores(candidates, self._logits(around, candidates), None)

    score_expressions = score

    def label(self, batch: Batch) -> tuple[Batch, Candidates, Scores]:
        """The topic can outvote the tagger on a homograph: सोने is of gold, or of sleeping."""
        around = Surroundings(batch, self.tables.words)
        guesses = self._guesser.guess(around) if self._guesser else None
        rivals = self._rival_readings(batch)
        if rivals is None:
            candidates = Candidates.in_batch(self._wordnet, batch)
            logits = self._logits(around, candidates)
            return batch, candidates, self._scores(candidates, logits, guesses)

        # The second readings are scored as further words, after the batch's own.
        tokens = (batch.entry >= 0).nonzero()[0]
        entries = np.append(
            batch.entry.take(tokens), batch.vocabulary.lexeme_entry.take(rivals.lexeme)
        )
        both = Candidates.of(self._wordnet, np.append(tokens, rivals.token), entries)
        logits, bounds = self._logits(around, both), np.append(both.rows.starts, len(both.sense))
        first, second = tokens.searchsorted(rivals.token), np.arange(len(tokens), len(both))
        rows, items = gather_rows(bounds, np.append(first, second))
        mass = np.logaddexp.reduceat(logits.take(items), rows.starts).reshape(2, -1)
        lead = TAGGER_WEIGHT * rivals.odds + mass[0] - mass[1]

        chosen, trust, swapped = np.arange(len(tokens)), np.ones(len(tokens)), lead < 0
        chosen[first[swapped]] = second[swapped]
        trust[first] = 1 / (1 + np.exp(-np.abs(lead)))
        if swapped.any():
            lexemes = batch.lexeme.copy()
            lexemes[rivals.token[swapped]] = rivals.lexeme[swapped]
            batch = replace(batch, lexeme=lexemes)
        rows, items = gather_rows(bounds, chosen)
        candidates = Candidates(tokens, entries.take(chosen), rows, both.sense.take(items))
        scores = self._scores(candidates, logits.take(items), guesses)
        return batch, candidates, replace(scores, trust=trust)

    def _rival_readings(self, batch: Batch) -> Homographs | None:
        """Evidence can be compared only where both readings have cues."""
        if batch.homographs is None:
            return None
        token, lexeme, _ = batch.homographs
        entries = np.array([batch.entry.take(token), batch.vocabulary.lexeme_entry.take(lexeme)])
        comparable = (entries >= 0) & self._has_cues.take(entries)
        rows = (comparable.all(0) & (entries[0] != entries[1])).nonzero()[0]
        return Homographs(*(part.take(rows) for part in batch.homographs)) if len(rows) else None

    def _logits(self, around: Surroundings, candidates: Candidates) -> Array:
        logits: Array = self.tables.prior.take(candidates.sense) + self.evidence(around, candidates)
        return logits

    def _scores(self, candidates: Candidates, logits: Array, guesses: Guesses | None) -> Scores:
        probability = candidates.rows.softmax(logits)
        # The likeliest meaning wins first, and then the likeliest synset within it.
        meaning = self._meanings(candidates)
        preference = np.bincount(meaning, probability).take(meaning) + _TIE_BREAK * probability
        return Scores(probability, preference, None, self.tables.calibration, guesses)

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

        _, candidate, weight = self._cue_hits(around, candidates, places)
        evidence += np.bincount(candidate, weight, len(evidence))
        if len(tables.collocations.sense) and len(words := (rows.sizes > 1).nonzero()[0]):
            keys = around.collocation_keys(
                candidates.token.take(words), candidates.entry.take(words)
            )
            _, candidate, weight = _associated(tables.collocations, keys, candidates, words)
            evidence += np.bincount(candidate, weight, len(evidence))
        return evidence

    def _cue_hits(
        self, around: Surroundings, candidates: Candidates, places: Array
    ) -> tuple[Array, Array, Array]:
        """For each cue that is present: its flat position among the keys, candidate and weight."""
        words = self._has_cues.take(candidates.entry).nonzero()[0]
        keys, nearness = around.cues(
            places.take(words), candidates.entry.take(words), self.tables.cue_reach
        )
        position, candidate, weight = _associated(self.tables.cues, keys, candidates, words)
        return position, candidate, weight * nearness.take(position)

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
        position, candidate, weight = self._cue_hits(around, candidates, places)
        column = position % (2 * tables.cue_reach + 1) + REACH - tables.cue_reach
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


def _associated(
    table: Associations, keys: Array, candidates: Candidates, words: Array
) -> tuple[Array, Array, Array]:
    """`keys` has a row for each of these words. Gives flat positions, candidates and weights."""
    position, sense, weight = table.find(keys)
    # Adding this to a word's sense gives its place among the candidates.
    shift = candidates.find(words, np.zeros(1, int)).repeat(keys.shape[1])
    return position, shift.take(position) + sense, weight
