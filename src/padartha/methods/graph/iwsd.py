"""Iterative WSD: settle the least ambiguous words first, and let them speak for the rest."""

import numpy as np

from padartha.analysis.batch import Batch, Candidates
from padartha.arrays.ragged import Rows, group_by
from padartha.methods.graph.terms import GraphMethod, words_by_sentence
from padartha.methods.scores import Scores

# Ties go to the first sense, even where rounding has parted them.
_TIE_BREAK = 1e-6


class Iwsd(GraphMethod):
    def score(self, batch: Batch, candidates: Candidates) -> Scores:
        """θ·V + Σ W·V·V(j), over the words j of the sentence that are already settled.

        Each step settles the next word of every sentence at once.
        """
        rows, senses = candidates.rows, candidates.sense
        sentences = words_by_sentence(batch, candidates)
        in_turn = np.lexsort((rows.sizes, sentences.owner))
        first_place = sentences.starts.take(sentences.owner)
        turn = np.arange(len(in_turn)) - first_place
        settled = senses.take(rows.starts.take(in_turn))
        share = self.share.take(senses).astype(float)
        scores = self.dominance.take(senses) * share
        lean = 1 - _TIE_BREAK * rows.spread(0 * rows.starts)

        open_places = (rows.sizes.take(in_turn) > 1).nonzero()[0]
        bounds, order = group_by(turn.take(open_places), 0)
        for step in np.diff(bounds).nonzero()[0].tolist():
            places = open_places.take(order[bounds[step] : bounds[step + 1]])
            words = in_turn.take(places)
            rivals = Rows.of(rows.sizes.take(words))
            candidate = rivals.spread(rows.starts.take(words))
            if step:
                earlier = settled.take(first_place.take(places)[:, None] + np.arange(step)).take(
                    rivals.owner, 0
                )
                linked, weight = self.links(senses.take(candidate)[:, None], earlier)
                support = np.bincount(
                    linked // step, weight * self.share.take(earlier.take(linked)), len(candidate)
                )
                scores[candidate] += support * share.take(candidate)
            best = rivals.argmax(scores.take(candidate) * lean.take(candidate))
            settled[places] = senses.take(candidate.take(best))
        return Scores(rows.normalise(scores), scores * lean)
