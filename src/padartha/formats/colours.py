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
    is_under = (tree.paths[None] == np.arange(len(tree))[:, None, None]).any(2)
    is_noun = is_under[tree.roots[tags.NOUN]]
    head = tree.paths[:, 0].copy()
    for _ in range(_KINDS_OF_NOUN):
        would_take = is_under & (head == head[:, None])
        taken, whole = would_take @ senses, np.bincount(head, senses, len(tree))[head]
        gain = (_spread(whole) - _spread(taken) - _spread(whole - taken)) * is_noun
        if gain.max() <= 0:
            break
        head[would_take[gain.argmax()]] = gain.argmax()
    roots = tree.roots.tolist()
    kinds = sorted({*head[is_noun].tolist()} - {*roots}, key=lambda n: -senses[head == n].sum())
    colours = np.zeros(len(tree), int)
    colours[roots + kinds] = np.arange(len(roots + kinds))
    return colours.take(head)


def _spread(counts: Array) -> Array:
    spread: Array = counts * np.log(np.maximum(counts, 1))
    return spread
