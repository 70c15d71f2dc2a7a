"""Showing what FSCL or HSCL has learned."""

from dataclasses import dataclass

import numpy as np

from padartha import tags
from padartha.arrays import Array
from padartha.methods.collocates.features import feature_keys
from padartha.methods.collocates.tables import CERTAIN, CollocateTables
from padartha.wordnet.tables import Wordnet

# Small sets reach extreme shares by chance, so shares are drawn toward the usual one.
_DOUBT = 100


@dataclass(frozen=True)
class Association:
    """`probability` is Pr(category | feature), and `lift` its ratio to that of other features."""

    feature: str
    category: tuple[str, ...]
    category_id: str
    probability: float
    lift: float
    collocates: int


class Inspector:
    def __init__(self, wordnet: Wordnet, tables: CollocateTables) -> None:
        self._wordnet, self._tables = wordnet, tables
        nodes = np.arange(len(wordnet.tree))
        self._class = np.array([wordnet.tree.word_class(node) for node in nodes.tolist()])
        self._nodes = nodes[
            (tables.column[nodes] < tables.probability.shape[1] - 1) & (wordnet.tree.levels > 0)
        ]

    def expected_by(self, feature: str, word: int, tag: int, limit: int) -> list[Association]:
        """The categories that a lemma, given by its hash, expects around it."""
        rows = self._rows(np.array([word], np.uint64), np.array([tag]))[:, 0]
        nodes = self._nodes
        return self._best([feature] * len(nodes), rows[self._class[nodes]], nodes, limit)

    def telling_of(self, node: int, limit: int) -> list[Association]:
        """The wordnet's lemmas that most expect a category."""
        entries = self._wordnet.entries
        rows = self._rows(entries.word, entries.word_class)[self._class[node]]
        rows, first = np.unique(rows, return_index=True)
        return self._best(
            [entries.lemmas[e] for e in first.tolist()], rows, np.full(len(rows), node), limit
        )

    def _rows(self, words: Array, word_tags: Array) -> Array:
        rows = self._tables.features.rows(feature_keys(words, word_tags, self._tables.template))
        return np.broadcast_to(rows, (len(tags.WORD_CLASSES), len(words)))

    def _best(
        self, features: list[str], rows: Array, nodes: Array, limit: int
    ) -> list[Association]:
        tables, tree = self._tables, self._wordnet.tree
        columns = tables.column[nodes]
        sizes = tables.collocates[rows]
        probability = tables.probability[rows, columns] / CERTAIN
        large = np.argsort(-tables.collocates, kind="stable")[:2000]
        table = tables.probability[large]
        # Under template 2 a feature says nothing of other word classes' categories.
        usual = (table.sum(0) / np.maximum((table > 0).sum(0), 1) / CERTAIN)[columns] + 1e-9
        drawn = (probability * sizes + usual * _DOUBT) / (sizes + _DOUBT)
        telling = (drawn - usual) / np.sqrt(usual)
        best = [
            n for n in np.argsort(-telling, kind="stable")[:limit].tolist() if probability[n] > 0
        ]
        return [
            Association(
                features[n],
                tree.named_paths[nodes[n]],
                tree.ids[nodes[n]],
                round(float(probability[n]), 4),
                round(float(probability[n] / usual[n]), 2),
                int(sizes[n]),
            )
            for n in best
        ]
