"""How alike two models' sense distributions are."""

from dataclasses import dataclass

import numpy as np
from scipy.stats import spearmanr

from padartha.arrays import Array
from padartha.arrays.ragged import Rows
from padartha.errors import InputError
from padartha.methods.graph.parameters import Parameters, sense_distribution
from padartha.model import Model


@dataclass(frozen=True)
class Comparison:
    """`kl_divergence` is from the first model to the second, in bits, averaged over lemmas."""

    lemmas: int
    kl_divergence: float
    spearman: float


def _distribution(model: Model) -> tuple[Array, Array, Array]:
    """A key for each sense, its probability, and whether its lemma was ever counted."""
    wordnet = model.wordnet
    entry = wordnet.sense_entry
    keys = wordnet.sense_names
    if not model.has("parameters"):
        return keys, np.exp(model.part(np.ndarray, "context.prior")), np.ones(len(keys), bool)
    counts = model.part(Parameters, "parameters").statistics.counts
    return keys, sense_distribution(wordnet, counts), np.bincount(entry, counts)[entry] > 0


def compare_models(first: Model, second: Model) -> Comparison:
    """Over the polysemous lemmas that both models have, and that both have counts for."""
    (keys, own, own_seen), (other_keys, other, other_seen) = (
        _distribution(first),
        _distribution(second),
    )
    _, rows, other_rows = np.intersect1d(keys, other_keys, return_indices=True)
    order = np.argsort(rows)
    rows, other_rows = rows[order], other_rows[order]
    entry = first.wordnet.sense_entry[rows]
    kept = own_seen[rows] & other_seen[other_rows] & (np.bincount(entry)[entry] > 1)
    if not kept.any():
        raise InputError(
            f"{first.name} and {second.name} share no polysemous lemma with counts. "
            "Compare two models of one language, such as a projected and a trained one."
        )
    lemmas = Rows.of(np.unique(entry[kept], return_counts=True)[1])
    p, q = lemmas.normalise(own[rows[kept]]), lemmas.normalise(other[other_rows[kept]])
    divergence = lemmas.sum(p * np.log2(p / q)).mean()
    correlation = spearmanr(p, q).statistic if np.ptp(p) and np.ptp(q) else 0
    return Comparison(len(lemmas.sizes), round(float(divergence), 4), round(float(correlation), 4))
