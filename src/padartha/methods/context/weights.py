"""The fitted weights from which a model's `context` tables are built."""

import json
from pathlib import Path

from padartha.methods.scores import Calibration, Curve

type Weights = dict[str, float]
WEIGHTS_FILE = Path(__file__).with_name("weights.json")


def shipped_weights(*names: str) -> Weights:
    """The `plain` set, overlaid with the named ones."""
    sets = json.loads(WEIGHTS_FILE.read_bytes())
    return {name: value for key in ("plain", *names) for name, value in sets.get(key, {}).items()}


def calibration_from(weights: Weights) -> Calibration:
    sense, category, level = (
        Curve(*(float(weights[f"{label}_{part}"]) for part in ("slope", "shift", "ceiling")))
        for label in ("sense", "category", "level")
    )
    return Calibration(sense, category, level, float(weights["synonymy"]))
