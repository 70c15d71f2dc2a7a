"""Teaching `context` from marked text: counts, sense centroids and collocations, over a base model.

Each is shrunk toward the base, so a few examples nudge it and many take over.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse

from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable, mix
from padartha.arrays.ragged import Rows, distinct
from padartha.marked import Examples
from padartha.methods.context.features import Surroundings
from padartha.methods.context.learned import FeatureWeights, Learned, worth_of_prior
from padartha.methods.context.method import Context
from padartha.methods.context.tables import Associations, ContextTables
from padartha.methods.context.weights import Weights
from padartha.model import Model

_STEPS = 30
_DOUBT_OF_MEAN = 200


class _Lessons:
    """The ambiguous words of all examples, with their candidates laid end to end."""

    def __init__(self, model: Model, examples: Sequence[Examples]) -> None:
        method = Context(model)
        parts = []
        for example in examples:
            around, candidates = (
                Surroundings(example.batch, method.tables.words),
                example.candidates,
            )
            words = candidates.rows.sizes > 1
            kept = words[candidates.rows.owner]
            token, entry = candidates.token[words], candidates.entry[words]
            places = around.place_of(token)
            parts.append(
                (
                    candidates.rows.sizes[words],
                    candidates.sense[kept],
                    example.share[kept],
                    np.full(len(token), example.weight),
                    method.evidence(around, candidates)[kept],
                    around.vectors[places] * around.scale[places, None],
                    *around.cues(places, entry, method.tables.cue_reach),
                    around.collocation_keys(token, entry),
                )
            )
        columns = list(map(np.concatenate, zip(*parts, strict=True)))
        self.rows = Rows.of(columns[0])
        self.sense, self.share, self.weight, self.evidence, self.context = columns[1:6]
        self.cue_keys, self.cue_values, self.collocation_keys = columns[6:]


def learn_context(model: Model, examples: Sequence[Examples]) -> ContextTables:
    weights = model.manifest["weights"]
    return learn(model, examples, weights).over(
        model.wordnet, model.part(ContextTables, "context"), weights["prior_strength"]
    )


def learn(model: Model, examples: Sequence[Examples], weights: Weights) -> Learned:
    wordnet, base = model.wordnet, model.part(ContextTables, "context")
    counts = np.zeros(len(wordnet.senses))
    for example in examples:
        np.add.at(counts, example.candidates.sense, example.share * example.weight)
    senses = counts.nonzero()[0]
    centroids = np.zeros((len(senses), base.words.values.shape[1]), np.float32)
    lessons = _Lessons(model, examples)
    if not len(lessons.sense):
        nothing = FeatureWeights(np.zeros(0, np.uint64), senses[:0], np.zeros(0))
        return Learned(senses, counts[senses], centroids, nothing, nothing)

    moved, means, fit = _centroids(lessons, weights)
    centroids[senses.searchsorted(moved)] = means
    # Scores as if each word had been left out, or collocations would find nothing to learn.
    own = lessons.share * lessons.weight[lessons.rows.owner]
    old = worth_of_prior(wordnet, base, weights["prior_strength"])[lessons.sense]
    left_out = np.maximum(counts[lessons.sense] - own, 0) + old * np.exp(base.prior[lessons.sense])
    cues, collocations = (
        FeatureWeights(keys ^ mix(wordnet.sense_entry[sense]), senses.searchsorted(sense), weight)
        for keys, sense, weight in _fit_associations(
            lessons, np.log(left_out + 1e-30) + lessons.evidence + fit, weights
        )
    )
    return Learned(senses, counts[senses], centroids, cues, collocations)


def without_rare_senses(tables: ContextTables, share: float) -> ContextTables:
    """Senses below this share keep only their prior: context seldom lifts them."""
    rare = (np.exp(tables.prior) < share).nonzero()[0]
    kept = np.arange(len(tables.prior))
    kept[rare] = -1
    return replace(
        tables,
        vectors=tables.vectors.replacing(rare, 0 * tables.vectors.of(rare)),
        cues=tables.cues.renumbered(kept),
        collocations=tables.collocations.renumbered(kept),
    )


def _centroids(lessons: _Lessons, weights: Weights) -> tuple[Array, Array, Array]:
    """The marked senses, their shrunken mean contexts, and each candidate's left-out score."""
    # What all contexts share would only favour the marked senses again, as their counts do.
    shared = lessons.context.sum(0) / (len(lessons.context) + _DOUBT_OF_MEAN)
    owner, context = lessons.rows.owner, lessons.context - shared
    senses, sense = np.unique(lessons.sense, return_inverse=True)
    right = lessons.share > 0
    membership = sparse.csr_array(
        (lessons.share[right], (sense[right], owner[right])), (len(senses), len(context))
    )
    sums, sizes = (
        (membership @ context).astype(np.float32),
        membership.sum(1) + weights["centroid_doubt"],
    )
    products = np.concatenate(
        [
            np.einsum("cd,cd->c", sums[sense[piece]], context[owner[piece]])
            for piece in np.array_split(np.arange(len(owner)), len(owner) // 8192 + 1)
        ]
    )
    products -= lessons.share * np.square(context).sum(1)[owner]
    seen = sums.any(1)
    centroids = weights["centroid"] * sums[seen] / sizes[seen, None]
    return senses[seen], centroids, weights["centroid"] * products / (sizes[sense] - lessons.share)


def _fit_associations(
    lessons: _Lessons, offset: Array, weights: Weights
) -> list[tuple[Array, Array, Array]]:
    """Penalised softmax regression, with a weight for each feature and sense seen together."""
    rows = lessons.rows
    kinds = (
        (lessons.cue_keys, lessons.cue_values, weights["cue_penalty"]),
        (
            lessons.collocation_keys,
            np.ones(lessons.collocation_keys.shape, np.float32),
            weights["collocation_penalty"],
        ),
    )
    tables, designs = zip(
        *(_design(lessons, keys, values) for keys, values, _ in kinds), strict=True
    )
    design = sparse.hstack(designs, "csr")
    transposed = design.T.tocsr()
    penalty = np.repeat(
        [penalty for _, _, penalty in kinds], [len(table.sense) for table in tables]
    )
    right = lessons.share > 0
    learned, momentum = np.zeros((2, design.shape[1]), np.float32)
    # A bound on the curvature gives each weight a safe step.
    probability = rows.softmax(offset)
    spread = np.maximum(probability * (1 - probability), 0.05) * design.sum(1)
    step = 1 / (transposed @ spread.astype(np.float32) + penalty)
    for _ in range(_STEPS):
        probability = rows.softmax(offset + design @ (learned + 0.8 * momentum))
        errors = (rows.normalise(probability * right) - probability).astype(np.float32)
        momentum = 0.8 * momentum + (
            step * (transposed @ errors - penalty * (learned + 0.8 * momentum))
        ).astype(np.float32)
        learned += momentum
    parts = np.split(learned, [len(tables[0].sense)])
    return [
        (table.item_keys[kept], table.sense[kept], part[kept])
        for table, part in zip(tables, parts, strict=True)
        for kept in [np.abs(part) > weights["negligible"]]
    ]


def _design(lessons: _Lessons, keys: Array, values: Array) -> tuple[Associations, sparse.csr_array]:
    """The pairs of feature and right sense, and how strongly each candidate has each pair."""
    rows, width = lessons.rows, keys.shape[1]
    right = (lessons.share > 0).nonzero()[0]
    present = values[rows.owner[right]] > 0
    features = KeyTable.of(keys[values > 0])
    senses = int(lessons.sense.max()) + 1
    pairs = distinct(
        (features.rows(keys[rows.owner[right]]) * senses + lessons.sense[right, None])[present]
    )
    table = Associations.of(features.keys[pairs // senses], pairs % senses, np.zeros(len(pairs)))
    position, item = table.items(keys)
    word = position // width
    candidate = (rows.starts - lessons.sense[rows.starts])[word] + table.sense[item]
    shape = (len(lessons.sense), len(pairs))
    return table, sparse.csr_array((values.ravel()[position], (candidate, item)), shape)
