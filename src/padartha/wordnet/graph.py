"""Distances and hierarchy among synsets."""

from dataclasses import replace

import numpy as np
lazy from scipy import sparse

from padartha import tags
from padartha.arrays import Array
from padartha.wordnet.categories import Category, CategoryTree, ancestor_paths, class_roots
from padartha.wordnet.tables import Synsets, Wordnet

MAX_GRAPH_DISTANCE = 6
MAX_HYPERNYM_CATEGORIES = 400
_SOURCES_AT_ONCE = 512


def hypernym_paths(synsets: Synsets) -> Array:
    """Each synset's chain of first hypernyms, from the top down to itself, padded with -1."""
    return ancestor_paths(synsets.hypernym)


def subtree_totals(paths: Array, values: Array) -> Array:
    """For each synset, the sum of the values at and under it."""
    synset, level = (paths >= 0).nonzero()
    return np.bincount(paths[synset, level], values[synset], len(paths))


def conceptual_distances(synsets: Synsets, first: Array, second: Array) -> Array:
    """Path length over the depth of the lowest common ancestor, for nouns; otherwise 1.

    One artificial root, of depth 1, lies above all nouns. A path counts as 1 at least.
    """
    paths = hypernym_paths(synsets)
    lengths = (paths >= 0).sum(1)
    shared = np.zeros(len(first), np.int32)
    for ancestors in np.ascontiguousarray(paths.T):
        own = ancestors[first]
        shared += (own == ancestors[second]) & (own >= 0)
    distance = np.maximum(lengths[first] + lengths[second] - 2 * shared, 1) / (shared + 1)
    nouns = (synsets.word_class[first] == tags.NOUN) & (synsets.word_class[second] == tags.NOUN)
    return np.where(nouns, distance, 1).astype(np.float32)


def graph_distances(synsets: Synsets, first: Array, second: Array) -> Array:
    """The shortest path over all relations, from 1 to `MAX_GRAPH_DISTANCE`."""

    shape = (len(synsets), len(synsets))
    links = np.ones(len(synsets.relation_targets), bool)
    steps = sparse.csr_array((links, synsets.relation_targets, synsets.relation_bounds), shape)
    steps = (steps + sparse.eye_array(len(synsets), dtype=bool)).tocsr()
    # Distance is symmetric, so searches start only from the lower of each pair.
    sources, source = np.unique(np.minimum(first, second), return_inverse=True)
    target = np.maximum(first, second)
    distance = np.ones(len(first), np.uint8)
    order = np.argsort(source, kind="stable")
    starts = range(0, len(sources), _SOURCES_AT_ONCE)
    for start, pairs in zip(
        starts, np.split(order, source[order].searchsorted(starts[1:])), strict=False
    ):
        # Each source is one bit, so that one pass over the links advances them all.
        own = np.arange(min(_SOURCES_AT_ONCE, len(sources) - start))
        reached = np.zeros((_SOURCES_AT_ONCE // 64, len(synsets)), np.uint64)
        reached[own // 64, sources[start + own]] = np.uint64(1) << (own % 64).astype(np.uint64)
        word, bit = np.divmod(source[pairs] - start, 64)
        for _ in range(1, MAX_GRAPH_DISTANCE):
            reached = np.array(
                [
                    np.bitwise_or.reduceat(row.take(steps.indices), steps.indptr[:-1])
                    for row in reached
                ]
            )
            distance[pairs] += (reached[word, target[pairs]] >> bit.astype(np.uint64)) & np.uint64(
                1
            ) == 0
    return distance


def with_hypernym_categories(wordnet: Wordnet) -> Wordnet:
    """The wordnet with the largest subtrees of its hypernym hierarchy as its categories."""
    synsets = wordnet.synsets
    paths = hypernym_paths(synsets)
    sizes = subtree_totals(paths, np.ones(len(synsets)))
    smallest = (
        np.sort(sizes)[-MAX_HYPERNYM_CATEGORIES:][0] if len(sizes) > MAX_HYPERNYM_CATEGORIES else 1
    )
    kept = (sizes > smallest).nonzero()[0]
    nodes = class_roots()
    roots = [node.id for node in nodes]
    for synset in kept.tolist():
        above = paths[synset][paths[synset] >= 0][:-1]
        parent = synsets.ids[above[-1]] if len(above) else roots[synsets.word_class[synset]]
        name = [*wordnet.members(synset), synsets.ids[synset]][0]
        nodes.append(Category(synsets.ids[synset], parent, name, int(synsets.animacy[synset])))
    node_of = np.full(len(synsets) + 1, -1)
    node_of[kept] = len(roots) + np.arange(len(kept))
    category = synsets.word_class.astype(np.int32)
    for ancestors in paths.T:
        category = np.where(node_of[ancestors] >= 0, node_of[ancestors], category).astype(np.int32)
    return replace(
        wordnet,
        tree=CategoryTree.of(nodes),
        synsets=replace(synsets, category=category),
        senses=replace(wordnet.senses, category=category[wordnet.senses.synset]),
    )
