"""Fitting the weights of `context`, and its calibration, to marked text."""

import json
from collections.abc import Callable, Sequence

import numpy as np
from scipy.optimize import minimize

from padartha.analysis.analyser import Analyser
from padartha.arrays import Array
from padartha.arrays.ragged import Rows
from padartha.evaluation.calibration import fit_calibration
from padartha.learning.projection import Projection
from padartha.marked import Examples, marked_examples
from padartha.methods.context.features import Surroundings
from padartha.methods.context.method import Context
from padartha.methods.context.tables import ContextTables
from padartha.methods.context.weights import WEIGHTS_FILE, Weights
from padartha.model import Model
from padartha.text.passages import GivenSentence
from padartha.wordnet.crosslinks import CrossLinks


def fit_weights(
    model: Model,
    examples: Sequence[Examples],
    start: Weights,
    prior: Callable[[Weights], Array],
    prior_names: Sequence[str],
    tables: Callable[[Weights], ContextTables],
    evidence_names: Sequence[str],
    penalty: float = 0.1,
) -> Weights:
    """Maximise the probability of each word's right senses together.

    The evidence is linear in its weights, so one set of tables for each gives its feature.
    """
    columns = []
    for name in evidence_names:
        only = start | dict.fromkeys(evidence_names, 0.0) | {name: 1.0}
        method = Context(model.with_parts(context=tables(only)))
        arounds = ((Surroundings(e.batch, method.tables.words), e.candidates) for e in examples)
        columns.append(np.concatenate([method.evidence(*pair) for pair in arounds]))
    evidence = np.stack(columns, 1)
    rows = Rows.of(np.concatenate([e.candidates.rows.sizes for e in examples]))
    senses = np.concatenate([e.candidates.sense for e in examples])
    right = np.concatenate([e.share for e in examples]) > 0
    names = [*prior_names, *evidence_names]
    priors: dict[bytes, Array] = {}

    def loss(values: Array) -> float:
        key = values[: len(prior_names)].tobytes()
        if key not in priors:
            priors[key] = prior(start | dict(zip(names, values, strict=True)))[senses]
        probability = rows.softmax(priors[key] + evidence @ values[len(prior_names) :])
        return float(
            -np.log(rows.sum(probability * right) + 1e-9).sum() + penalty * values @ values / 2
        )

    result = minimize(
        loss, [start[n] for n in names], method="L-BFGS-B", options={"eps": 1e-3, "ftol": 1e-6}
    )
    print(f"{len(rows.sizes):,} words, loss {result.fun / len(rows.sizes):.4f}")
    return dict(zip(names, result.x.round(3).tolist(), strict=True))


def fit_projection(
    source: Model, target: Model, links: CrossLinks, sentences: list[GivenSentence]
) -> Weights:
    projection, start = Projection(source, target, links), target.manifest["weights"]
    fitted = fit_weights(
        target,
        list(marked_examples(Analyser(target.language, target.wordnet), sentences)),
        start,
        projection.prior,
        [name for name, feature in projection.prior_features.items() if feature.any()],
        projection.tables,
        ("projected_synset_vector", "projected_sense_vector", "projected_cue"),
    )
    projected = target.with_parts(context=projection.tables(start | fitted))
    return fitted | fit_calibration(projected, sentences, given=True)


def save_weights(name: str, weights: Weights) -> None:
    sets = json.loads(WEIGHTS_FILE.read_bytes())
    sets[name] = sets.get(name, {}) | weights
    WEIGHTS_FILE.write_text(json.dumps(sets, indent=1) + "\n")
    print(name, weights)
