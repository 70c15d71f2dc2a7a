"""Choosing the words whose labels will teach the most: frequent, uncertain and varied."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from padartha.arrays import Array
from padartha.arrays.ragged import Rows
from padartha.labels import Labels
from padartha.methods.context.features import Surroundings
from padartha.methods.context.tables import WordVectors, unit

# A lemma's next label is worth less with each one it has; this sets how fast.
_PATIENCE = 8.0
# A word that recurs within this many tokens mostly repeats its sense, and counts for less.
_STRETCH = 1000
_MAX_COMPARED = 400


@dataclass(frozen=True)
class Pool:
    """The ambiguous words of a tagged corpus."""

    passage: Array
    token: Array
    entry: Array
    doubt: Array  # the chance that the model is wrong
    context: Array

    @classmethod
    def of(cls, passages: Iterable[Labels]) -> Pool:
        parts = []
        for number, labels in enumerate(passages):
            decision = labels.decision
            ambiguous = decision.candidates.rows.sizes > 1
            token = decision.candidates.token[ambiguous]
            around = Surroundings(
                labels.batch, labels.labeller.model.part(WordVectors, "context.words")
            )
            context = unit(around.vectors[around.place_of(token)]).astype(np.float16)
            doubt = 1 - decision.confidence[ambiguous]
            parts.append(
                (np.full(len(token), number), token, labels.batch.entry[token], doubt, context)
            )
        if not parts:
            none = np.zeros(0, int)
            return cls(none, none, none, none, np.zeros((0, 1)))
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def choose_words(pool: Pool, answered: Array, count: int) -> list[Array]:
    """Up to `count` unanswered rows of the pool, in a group for each lemma, best lemma first."""
    waiting = (~answered).nonzero()[0]
    if not len(waiting):
        return []
    waiting = waiting[np.argsort(pool.entry[waiting], kind="stable")]
    entries, sizes = np.unique(pool.entry[waiting], return_counts=True)
    lemmas = Rows.of(sizes)
    labelled = np.bincount(pool.entry[answered], minlength=entries[-1] + 1)[entries]
    # The errors that a lemma's labels could mend, and the share of them that each next label may.
    turn = lemmas.spread(labelled) + _PATIENCE
    stretch = np.unique(pool.passage * (1 << 32) + pool.token // _STRETCH, return_inverse=True)[1]
    _, burst, repeats = np.unique(
        stretch * (1 << 32) + pool.entry, return_inverse=True, return_counts=True
    )
    worth = lemmas.sum((pool.doubt / np.sqrt(repeats[burst]))[waiting])[lemmas.owner] / (
        turn * (turn + 1)
    )
    best = lemmas.owner[np.argsort(-worth, kind="stable")[:count]]
    chosen, first, quota = np.unique(best, return_index=True, return_counts=True)
    groups = []
    for lemma, wanted in zip(
        chosen[np.argsort(first)].tolist(), quota[np.argsort(first)].tolist(), strict=True
    ):
        rows = waiting[lemmas.starts[lemma] :][: sizes[lemma]]
        done = (answered & (pool.entry == entries[lemma])).nonzero()[0]
        groups.append(
            _varied(pool, rows[:: len(rows) // max(_MAX_COMPARED, wanted) or 1], done, wanted)
        )
    return groups


def _varied(pool: Pool, rows: Array, done: Array, wanted: int) -> Array:
    """Each next word is the one most like the doubtful contexts that no chosen word is like."""
    contexts, doubt = pool.context[rows].astype(np.float32), pool.doubt[rows]
    likeness = (1 + contexts @ contexts.T) / 2
    np.fill_diagonal(likeness, 1)
    covered = ((1 + contexts @ pool.context[done].astype(np.float32).T) / 2).max(1, initial=0)
    picked: list[int] = []
    for _ in range(wanted):
        gain = np.maximum(likeness - covered, 0) @ doubt
        gain[picked] = -1
        picked.append(int(gain.argmax()))
        covered = np.maximum(covered, likeness[picked[-1]])
    return rows[picked]
