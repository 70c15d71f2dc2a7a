"""The tree of semantic categories. Its roots are the parts of speech, at level 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from padartha import tags
from padartha.arrays import Array
from padartha.arrays.strings import Strings
from padartha.errors import InputError
from padartha.files import read_lines

CLASS_ROOTS = ("Noun", "Verb", "Adjective", "Adverb")


class Category(NamedTuple):
    """A node as a reader gives it. Animacy 0 means: the same as the parent's."""

    id: str
    parent: str
    name: str
    animacy: int = 0


@dataclass(frozen=True)
class CategoryTree:
    ids: Strings
    names: Strings
    paths: Array  # each node's ancestors by level, itself last, padded with -1
    animacy: Array
    roots: Array  # of each word class

    @classmethod
    def of(cls, nodes: Sequence[Category]) -> CategoryTree:
        index = {node.id: row for row, node in enumerate(nodes)}
        paths = ancestor_paths(np.array([index.get(node.parent, -1) for node in nodes]))
        own = np.array([node.animacy for node in nodes] + [0], np.int8)
        animacy = np.zeros(len(nodes), np.int8)
        for ancestors in paths.T:
            animacy = np.where(own[ancestors] > 0, own[ancestors], animacy)
        roots = {node.name: row for row, node in enumerate(nodes) if not node.parent}
        return cls(
            Strings.of(index),
            Strings.of(node.name for node in nodes),
            paths,
            animacy,
            np.array([roots[name] for name in CLASS_ROOTS]),
        )

    def __len__(self) -> int:
        return len(self.ids)

    @cached_property
    def levels(self) -> Array:
        levels: Array = (self.paths >= 0).sum(1) - 1
        return levels

    @cached_property
    def index(self) -> dict[str, int]:
        return {category_id: node for node, category_id in enumerate(self.ids)}

    @cached_property
    def named_paths(self) -> list[tuple[str, ...]]:
        names = list(self.names)
        return [tuple(names[n] for n in path if n >= 0) for path in self.paths.tolist()]

    @cached_property
    def certain_animacy(self) -> Array:
        """The animacy that a node shares with all below it. Mammal has none: Person is under it."""
        certain = self.animacy.copy()
        for ancestors in self.paths.T:
            differs = (ancestors >= 0) & (self.animacy[ancestors] != self.animacy)
            certain[ancestors[differs]] = 0
        return certain

    @cached_property
    def _shared(self) -> Array:
        shared = np.zeros((len(self), len(self)), np.int8)
        for ancestors in self.paths.T:
            shared += (ancestors[:, None] == ancestors) & (ancestors >= 0)
        return shared

    def shared_levels(self, nodes: Array, others: Array) -> Array:
        """How many ancestors each pair of nodes has in common, themselves included."""
        shared: Array = self._shared.take(nodes * len(self) + others).astype(np.intp)
        return shared

    def find(self, name: str, word_class: int | None = None) -> int:
        """The node with this id, or the one whose path ends in this name or path."""
        if name in self.index and word_class in (None, self.word_class(self.index[name])):
            return self.index[name]
        wanted = "/" + name.lower()
        found = [
            node
            for node, path in enumerate(self.named_paths)
            if f"/{'/'.join(path).lower()}".endswith(wanted)
            and word_class in (None, self.word_class(node))
        ]
        if len(found) != 1:
            choices = "; ".join(f"{self.ids[n]} is {'/'.join(self.named_paths[n])}" for n in found)
            raise InputError(
                f'"{name}" does not name one fitting category of this model. '
                f"Give an id: {choices or '`padartha lookup --categories` lists them'}."
            )
        return found[0]

    def word_class(self, node: int) -> int:
        return int(self.roots.tolist().index(self.paths[node, 0]))


def ancestor_paths(parents: Array) -> Array:
    """Each node's ancestors from its root down to itself, padded with -1. A cycle is cut."""
    parents = np.append(parents, -1)
    nodes = np.arange(len(parents) - 1)
    far = parents
    for _ in range(len(parents).bit_length()):
        far = far[far]
    for node in np.unique(far[far >= 0]).tolist():
        walker = int(parents[node])
        while walker not in (-1, node):
            walker = int(parents[walker])
        if walker == node:
            parents[node] = -1
    upward = [nodes]
    while (above := parents[upward[-1]]).max(initial=-1) >= 0:
        upward.append(above)
    climbed = np.stack(upward, 1)
    steps = (climbed >= 0).sum(1, keepdims=True) - 1 - np.arange(len(upward))
    return np.where(steps >= 0, np.take_along_axis(climbed, steps, 1), -1).astype(np.int32)


def class_roots() -> list[Category]:
    return [Category(name.lower(), "", name) for name in CLASS_ROOTS]


# Node 82 has no parent and repeats 86, Disease.
IWN_ALIASES = {"82": "86"}
_IWN_ANIMACY = {
    "6": tags.NONHUMAN,
    "20": tags.HUMAN,
    **dict.fromkeys(("25", "54", "79", "80", "174"), tags.INANIMATE),
}


@cache
def iwn_categories() -> tuple[Category, ...]:
    """IndoWordNet's ontology by node number, under English names."""
    lines = list(read_lines(Path(__file__).with_name("iwn-categories.tsv")))
    rows = (line.split("\t") for line in lines[1:])
    return tuple(Category(n, parent, name, _IWN_ANIMACY.get(n, 0)) for n, parent, name in rows)


# Princeton's lexicographer files, in the order of their numbers.
LEXICOGRAPHER_FILES = (
    "adj.all adj.pert adv.all noun.Tops noun.act noun.animal noun.artifact noun.attribute "
    "noun.body noun.cognition noun.communication noun.event noun.feeling noun.food noun.group "
    "noun.location noun.motive noun.object noun.person noun.phenomenon noun.plant "
    "noun.possession noun.process noun.quantity noun.relation noun.shape noun.state "
    "noun.substance noun.time verb.body verb.change verb.cognition verb.communication "
    "verb.competition verb.consumption verb.contact verb.creation verb.emotion verb.motion "
    "verb.perception verb.possession verb.social verb.stative verb.weather adj.ppl"
).split()
_PRINCETON_ANIMACY = {
    "noun.person": tags.HUMAN,
    "noun.animal": tags.NONHUMAN,
    "noun.plant": tags.NONHUMAN,
    "noun.Tops": 0,
    "noun.group": 0,
}


def lexicographer_categories(names: Iterable[str] = LEXICOGRAPHER_FILES) -> list[Category]:
    """Part of speech, then lexicographer file."""
    nodes = class_roots()
    for name in names:
        prefix, _, topic = name.partition(".")
        word_class = tags.CLASS_NAMES[prefix]
        animacy = _PRINCETON_ANIMACY.get(name, tags.INANIMATE) if word_class == tags.NOUN else 0
        nodes.append(Category(name, nodes[word_class].id, topic.capitalize(), animacy))
    return nodes
