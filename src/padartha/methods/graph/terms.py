"""The terms of IWSD's and PageRank's formulas, any of which can be switched off."""

from collections.abc import Collection

import numpy as np

from padartha.analysis.batch import Batch, Candidates
from padartha.arrays import Array
from padartha.arrays.ragged import Rows
from padartha.errors import InputError
from padartha.methods import TERMS
from padartha.methods.graph.parameters import PART, Parameters, pair_halves, sense_distribution
from padartha.methods.scores import Method, trained_part
from padartha.model import Model
from padartha.text.sentences import cut_long

NOT_DOMINANT = 0.95


class GraphMethod(Method):
    """A term that is off is 1. W is always 0 for a pair that never co-occurred."""

    def __init__(self, model: Model, name: str, without: Collection[str]) -> None:
        if unknown := set(without) - set(TERMS):
            raise InputError(
                f'There is no term "{unknown.pop()}". Choose from: {", ".join(TERMS)}.'
            )
        parameters = trained_part(model, Parameters, PART, name)
        wordnet = model.wordnet

        def term(name: str, values: Array) -> Array:
            return np.ones(len(values), np.float32) if name in without else values

        self._pairs = parameters.pairs
        self._link = (
            term("cooccurrence", parameters.statistics.cooccurrence)
            / term("conceptual-distance", parameters.conceptual_distance)
            / term("graph-distance", parameters.graph_distance)
        )
        synset = wordnet.senses.synset
        self.share = term("distribution", sense_distribution(wordnet, parameters.statistics.counts))
        self.dominance = term("dominance", np.where(parameters.dominant, 1, NOT_DOMINANT))[synset]
        self.is_paired = (
            np.bincount(parameters.statistics.first, minlength=len(wordnet.synsets)) > 0
        )[synset]
        self._left, self._right = pair_halves(synset)

    def links(self, first: Array, second: Array) -> tuple[Array, Array]:
        """Which of these pairs of senses are linked, and W for each that is."""
        present, rows = self._pairs.rare_hits(self._left.take(first) ^ self._right.take(second))
        return present, self._link.take(rows)


def words_by_sentence(batch: Batch, candidates: Candidates) -> Rows:
    """A very long given sentence is taken in pieces, as the work grows with its square."""
    opens = cut_long(np.diff(batch.sentence.take(candidates.token), prepend=-1) > 0)
    return Rows.of(np.diff(np.append(opens.nonzero()[0], len(opens))))
