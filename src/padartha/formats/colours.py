"""Which categories get a colour of their own: few enough to tell apart, in any tree."""

import numpy as np

from padartha import tags
from padartha.arrays import Array
from padartha.wordnet.tables import Wordnet

# The style sheet has a colour for each word class, and this many more.
_KINDS_OF_NOUN = 8


def colour_of_category(wordnet: Wordnet) -> Array:
    """Each node's colour, which is that of its nearest coloured ancestor.

    Nouns are divided again and again, wherever that tells the most about a sense.
    """
    tree = wordnet.tree
    senses = np.bincount(wordnet.senses.category, minlength=len(tree)).astype(float)
    head = tree.paths[:, 0].copy()
    is_noun = head == tree.roots[tags.NOUN]
    node, level = (tree.paths >= 0).nonzero()
    ancestor = tree.paths[node, level]
    for _ in range(_KINDS_OF_NOUN):
        would_take = head[node] == head[ancestor]
        taken = np.bincount(ancestor, senses[node] * would_take, len(tree))
        whole = np.bincount(head, senses, len(tree))[head]
        gain = (_spread(whole) - _spread(taken) - _spread(whole - taken)) * is_noun
        # Between near equals the deeper wins: Place says more than Inanimate.
        gain *= tree.levels**0.3
        if gain.max() <= 0:
            break
        head[node[would_take & (ancestor == gain.argmax())]] = gain.argmax()
    roots = tree.roots.tolist()
    kinds = sorted({*head[is_noun].tolist()} - {*roots})
    colours = np.zeros(len(tree), int)
    colours[roots + kinds] = np.arange(len(roots + kinds))
    return colours.take(head)


def _spread(counts: Array) -> Array:
    spread: Array = counts * np.log(np.maximum(counts, 1))
    return spread
