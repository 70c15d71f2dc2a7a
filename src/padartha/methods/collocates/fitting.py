"""From second-order collocate sets to the probability of each category."""

import numpy as np
from scipy import sparse

from padartha.arrays import Array
from padartha.methods.tree_walk import Forks, walked_paths
from padartha.wordnet.tables import Wordnet


class CategoryCounter:
    """A collocate is an entry, with all its categories; or if supervised, one marked sense."""

    def __init__(self, wordnet: Wordnet, flat: bool, scoring: str, supervised: bool) -> None:
        owner = np.arange(len(wordnet.senses)) if supervised else wordnet.sense_entry
        forks = Forks(walked_paths(wordnet.tree, flat), owner, wordnet.senses.category)
        nodes, first, columns = np.unique(forks.node, return_index=True, return_inverse=True)
        self.column = np.full(2 * len(wordnet.tree), len(nodes), np.int32)
        self.column[nodes] = np.arange(len(nodes))
        self.width = len(nodes)
        self._by_siblings = not flat and scoring == "siblings"
        scores = 1 / forks.family_size if self._by_siblings else np.ones(len(columns))
        self._scores = sparse.csr_array(
            (scores, (forks.owner, columns)), (owner.max() + 1, len(nodes))
        )
        self._level = forks.level[first]

    def probabilities(self, bounds: Array, collocates: Array) -> Array:
        """Pr(cat|f) for features whose collocates are given as a ragged table."""
        shape = (len(bounds) - 1, self._scores.shape[0])
        sets = sparse.csr_array((np.ones(len(collocates)), collocates, bounds), shape)
        sums: Array = (sets @ self._scores).toarray()
        if self._by_siblings:
            sums /= np.diff(bounds)[:, None]
        else:
            by_level = sums @ (self._level[:, None] == np.arange(self._level.max() + 1))
            sums /= np.maximum(by_level, 1)[:, self._level]
        return sums
