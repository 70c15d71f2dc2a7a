"""Fitting the curves that turn `context`'s probabilities into rates of being right."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import minimize

from padartha.arrays import Array
from padartha.evaluation.items import read_gold, tagger_answers
from padartha.evaluation.scores import Judged, judge
from padartha.methods.context.tables import PART, ContextTables
from padartha.methods.context.weights import Weights
from padartha.methods.scores import Calibration, Curve
from padartha.model import Model
from padartha.tagger import Options, Tagger
from padartha.text.passages import GivenSentence

_BOUNDS = [(0.2, 3), (-3, 3), (0.5, 0.999)]


def fit_calibration(
    model: Model, sentences: Sequence[GivenSentence], given: bool = False
) -> Weights:
    """From marked text that the model was not trained on."""
    tables = model.part(ContextTables, PART)
    judged = []
    for synonymy in (0.0, 1.0):
        raw = replace(tables, calibration=Calibration(Curve(), Curve(), Curve(), synonymy))
        tagger = Tagger(model.with_parts(context=raw), Options("context"))
        gold = read_gold(tagger, sentences)
        judged.append(judge(model.wordnet, gold, tagger_answers(tagger, sentences, gold, given)))
    alone, together = (by_measure["sense"] for by_measure in judged)
    rows = alone.answered
    low, high = alone.confidence[rows], together.confidence[rows]
    sense = minimize(
        lambda v: _loss(Curve(*v[:3])(low + v[3] * (high - low)), alone.right[rows]),
        [1, 0, 0.95, 0.5],
        bounds=[*_BOUNDS, (0, 1)],
    )
    levels = [j for measure, j in judged[0].items() if measure.startswith("level")]
    curves = {
        "sense": sense.x[:3],
        "category": _fit_curve([judged[0]["category"]]),
        "level": _fit_curve(levels),
    }
    fitted = {
        f"{label}_{part}": value
        for label, values in curves.items()
        for part, value in zip(("slope", "shift", "ceiling"), values, strict=True)
    }
    return {
        name: round(float(value), 3) for name, value in (fitted | {"synonymy": sense.x[3]}).items()
    }


def _fit_curve(measures: Sequence[Judged]) -> Array:
    stated = [j.answered & ~np.isnan(j.confidence) for j in measures]
    mass = np.concatenate([j.confidence[rows] for j, rows in zip(measures, stated, strict=True)])
    right = np.concatenate([j.right[rows] for j, rows in zip(measures, stated, strict=True)])
    fitted: Array = minimize(
        lambda v: _loss(Curve(*v)(mass), right), [1, 0, 0.95], bounds=_BOUNDS
    ).x
    return fitted


def _loss(probability: Array, right: Array) -> float:
    return float(-np.log(np.where(right, probability, 1 - probability) + 1e-9).mean())
