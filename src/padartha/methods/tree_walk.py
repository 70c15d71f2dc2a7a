"""Choosing a sense by scores of category nodes: down the tree, one contest at each fork."""

import numpy as np

from padartha.analysis.batch import Candidates
from padartha.arrays import Array
from padartha.arrays.ragged import Rows, bounds_of, gather_rows
from padartha.methods.decision import NO_LIMIT
from padartha.methods.scores import Scores
from padartha.wordnet.categories import CategoryTree
from padartha.wordnet.tables import Wordnet


def walked_paths(tree: CategoryTree, flat: bool) -> Array:
    """For each category, the nodes that a walk to it passes, padded with -1.

    A flat walk has one step. In the tree, a sense attached to an inner node competes there as a
    child of that node, numbered `len(tree) + node`.
    """
    nodes = np.arange(len(tree))
    if flat:
        return nodes[:, None]
    paths = np.column_stack([tree.paths, np.full(len(tree), -1)])
    inner = nodes[np.bincount(tree.paths[tree.paths >= 0]) > 1]
    paths[inner, tree.levels[inner] + 1] = len(tree) + inner
    return paths


class Forks:
    """Each owner's own tree: the distinct nodes on the paths to its senses' categories.

    Nodes come by owner, siblings together, in the order of the senses that first reach them.
    """

    def __init__(self, paths: Array, owner: Array, category: Array) -> None:
        size = int(paths.max()) + 2
        sense, level = (paths[category] >= 0).nonzero()
        node = paths[category[sense], level]
        parent = np.where(level > 0, paths[category[sense], level - 1], -1)
        _, first, step_node = np.unique(
            owner[sense] * size + node, return_index=True, return_inverse=True
        )
        family = owner[sense[first]] * size + parent[first] + 1
        order = np.lexsort((first, family))
        sizes = np.unique(family, return_counts=True)[1]
        self.owner, self.node, self.level = (c[first[order]] for c in (owner[sense], node, level))
        self.families = Rows.of(sizes)
        self.family_size = sizes[self.families.owner]
        # Each step of each sense's path, as the sense and the row of its node.
        self.step_sense, self.step_row = sense, np.argsort(order)[step_node]


class Contests:
    """The forks of every entry at which there is a choice."""

    def __init__(self, wordnet: Wordnet, flat: bool) -> None:
        category, entry = wordnet.senses.category, wordnet.sense_entry
        differs = category != category[wordnet.entries.sense_bounds[entry]]
        senses = (np.bincount(entry, differs)[entry] > 0).nonzero()[0]
        forks = Forks(walked_paths(wordnet.tree, flat), entry[senses], category[senses])
        contested = forks.family_size > 1
        self.bounds = bounds_of(np.bincount(forks.owner[contested], minlength=len(wordnet.entries)))
        self.node = forks.node[contested]
        self._level = forks.level[contested] + flat
        opens = np.zeros(len(contested), bool)
        opens[forks.families.starts] = True
        self._family_size = (forks.family_size * opens)[contested]
        steps = contested[forks.step_row]
        step_sense = senses[forks.step_sense[steps]]
        self._step_bounds = bounds_of(np.bincount(step_sense, minlength=len(entry)))
        self._step_place = (contested.cumsum() - 1)[forks.step_row[steps]] - self.bounds[
            entry[step_sense]
        ]
        _, same, twins = np.unique(
            entry * len(wordnet.tree) + category, return_inverse=True, return_counts=True
        )
        self._twin_share = 1 / twins[same]

    def walk(
        self,
        candidates: Candidates,
        words: Rows,
        rivals: Array,
        confidence: Array,
        threshold: float,
    ) -> Scores:
        """`words` and `rivals` are the gathered rows of `bounds`; `confidence` scores the rivals.

        Of the senses in the winning category, the first is chosen. The walk stops above the first
        winner whose confidence is under the threshold.
        """
        sizes = self._family_size.take(rivals)
        families = Rows.of(sizes[sizes > 0])
        winners = families.argmax(confidence)
        lost = np.ones(len(rivals))
        lost[winners] = 0
        steps, items = gather_rows(self._step_bounds, candidates.sense)
        word = candidates.rows.owner.take(steps.owner)
        contest = words.starts.take(word) + self._step_place.take(items)
        losses = steps.sum(lost.take(contest))
        log_share = np.log(families.normalise(confidence) + 1e-12)
        probability = np.exp(steps.sum(log_share.take(contest))) * self._twin_share.take(
            candidates.sense
        )
        depth = None
        if threshold:
            unsure = (losses.take(steps.owner) == 0) & (confidence.take(contest) < threshold)
            depth = np.full(len(candidates), NO_LIMIT)
            np.minimum.at(depth, word[unsure], self._level.take(rivals.take(contest[unsure])) - 1)
        return Scores(probability, -losses, depth)
