"""PageRank over the candidate senses of a sentence."""

from itertools import pairwise

import numpy as np

from padartha.analysis.batch import Batch, Candidates
from padartha.arrays import Array
from padartha.arrays.ragged import Rows
from padartha.methods.graph.terms import GraphMethod, words_by_sentence
from padartha.methods.scores import Scores

DAMPING = 0.85
# A fixed count, so that a sentence's result cannot depend on the others in its batch.
ITERATIONS = 30
_TIE_BREAK = 1e-9
_PAIRS_AT_ONCE = 1 << 17


class PageRank(GraphMethod):
    def score(self, batch: Batch, candidates: Candidates) -> Scores:
        rows, count = candidates.rows, len(candidates.sense)
        share = self.share.take(candidates.sense).astype(float)
        source, target, link = self._edges(batch, candidates)
        weight = link * share.take(source) * share.take(target)
        passed = DAMPING * weight / np.bincount(source, weight, count).take(source)
        scores: Array = np.ones(count)
        for _ in range(ITERATIONS):
            scores = 1 - DAMPING + np.bincount(target, passed * scores.take(source), count)
        return Scores(rows.normalise(scores), scores + _TIE_BREAK * share)

    def _edges(self, batch: Batch, candidates: Candidates) -> tuple[Array, Array, Array]:
        """Links between senses of different words of one sentence."""
        nodes = self.is_paired.take(candidates.sense).nonzero()[0]
        senses, word = candidates.sense.take(nodes), candidates.rows.owner.take(nodes)
        sentence = words_by_sentence(batch, candidates).owner.take(word)
        sentences = Rows.of(np.bincount(sentence))
        fellows = sentences.sizes.take(sentence)
        cuts = np.flatnonzero(np.diff(fellows.cumsum() // _PAIRS_AT_ONCE)) + 1
        edges = []
        for start, stop in pairwise([0, *cuts.tolist(), len(nodes)]):
            pairs = Rows.of(fellows[start:stop])
            source, target = (
                pairs.owner + start,
                pairs.spread(sentences.starts.take(sentence[start:stop])),
            )
            linked, weight = self.links(senses.take(source), senses.take(target))
            source, target = source.take(linked), target.take(linked)
            apart = word.take(source) != word.take(target)
            edges.append((nodes.take(source[apart]), nodes.take(target[apart]), weight[apart]))
        sources, targets, weights = map(np.concatenate, zip(*edges, strict=True))
        return sources, targets, weights
