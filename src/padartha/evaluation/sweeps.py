"""Precision against recall: as the threshold k rises, or as less confident labels are withheld."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from padartha import tags
from padartha.errors import InputError, needs_extra
from padartha.evaluation.items import Gold, read_gold, tagger_answers
from padartha.evaluation.report import signature
from padartha.evaluation.scores import Judged, judge
from padartha.files import PathLike, whole_file
from padartha.formats.table import aligned
from padartha.tagger import Tagger
from padartha.text.passages import GivenSentence

DEFAULT_KS = (0.0, 2.0, 3.0, 5.0)
_CURVE_KS = (0, 0.5, 1, 1.5, 2, 3, 4, 5, 7, 10, 15, 20, 30, 50)
_THRESHOLD_METHODS = ("fscl", "hscl")
Point = tuple[float, float]


@dataclass(frozen=True)
class Row:
    """(precision, recall) for nouns, by measure: `category`, `level 1` and on."""

    system: str
    signature: str
    figures: dict[str, Point]


@dataclass(frozen=True)
class Sweep:
    rows: list[Row]
    curves: dict[str, list[Point]]  # of the nouns' categories

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)

    def __str__(self) -> str:
        def cells(point: Point | None) -> list[str]:
            return [f"{figure:.1f}" for figure in point] if point else ["-", "-"]

        levels = sorted({measure for row in self.rows for measure in row.figures} - {"category"})
        by_k = [
            ["system", "P", "R"],
            *([row.system, *cells(row.figures["category"])] for row in self.rows),
        ]
        by_level = [["system", *(f"{level} {figure}" for level in levels for figure in "PR")]]
        by_level += [
            [r.system, *(c for level in levels for c in cells(r.figures.get(level)))]
            for r in self.rows
        ]
        signatures = [row.signature for row in self.rows]
        return "\n".join(
            [
                "Noun categories, by k",
                *aligned(by_k),
                "",
                "Noun categories, by level",
                *aligned(by_level),
                "",
                *signatures,
            ]
        )

    def plot(self, path: PathLike) -> None:
        """Draw the curves, as PNG, SVG or PDF by the name's ending."""
        with needs_extra("plot"):
            from matplotlib.figure import Figure

        kind = Path(path).suffix[1:].lower()
        if kind not in ("png", "svg", "pdf"):
            raise InputError(f"Cannot draw {path}: its name must end in .png, .svg or .pdf.")
        figure = Figure(figsize=(7, 4.5), layout="constrained")
        axes = figure.subplots()
        for name, points in self.curves.items():
            precision, recall = zip(*points, strict=True)
            marker = "o" if len(points) <= len(_CURVE_KS) else ""
            axes.plot(
                recall, precision, marker=marker, markersize=4, label=name.replace("$", r"\$")
            )
        axes.set(
            xlabel="Recall (%)", ylabel="Precision (%)", title="Noun categories", xlim=(0, 100)
        )
        axes.grid(alpha=0.3)
        axes.legend(fontsize="small")
        drawn = BytesIO()
        figure.savefig(drawn, format=kind, dpi=110)
        with whole_file(path) as file:
            file.write(drawn.getvalue())


def _point(judged: Judged, gold: Gold, minimum: float = 0) -> Point:
    counted = judged.counts & (gold.word_class == tags.NOUN)
    answered = counted & judged.answered & ~(judged.confidence < minimum)
    right = 100 * int((answered & judged.right).sum())
    return round(right / max(int(answered.sum()), 1), 2), round(
        right / max(int(counted.sum()), 1), 2
    )


def sweep(
    taggers: Sequence[Tagger], sentences: Sequence[GivenSentence], ks: Sequence[float], lemmas: str
) -> Sweep:
    gold = read_gold(taggers[0], sentences)
    several_models = len({tagger.model.name for tagger in taggers}) > 1

    def judged(tagger: Tagger) -> dict[str, Judged]:
        own_gold = gold if tagger.model is taggers[0].model else read_gold(tagger, sentences)
        return judge(
            tagger.model.wordnet,
            own_gold,
            tagger_answers(tagger, sentences, gold, lemmas == "given"),
        )

    def row(name: str, tagger: Tagger) -> Row:
        measures = {
            m: j
            for m, j in judged(tagger).items()
            if m != "sense" and (j.counts & (gold.word_class == tags.NOUN)).any()
        }
        if not measures:
            raise InputError("The corpus has no marked nouns, which these tables are about.")
        return Row(
            name, signature(tagger, lemmas), {m: _point(j, gold) for m, j in measures.items()}
        )

    rows = [
        row(
            "first-sense",
            taggers[0].with_options(method="first-sense", k=0, min_confidence=0, without=()),
        )
    ]
    curves = {"first-sense": [rows[0].figures["category"]]}
    for tagger in taggers:
        method = tagger.options.method
        name = f"{method} ({tagger.model.name})" if several_models else str(method)
        if method == "first-sense":
            continue
        if method in _THRESHOLD_METHODS:
            rows += [row(f"{name}, k={k:g}", tagger.with_options(k=k)) for k in ks]
            curves[f"{name}, by k"] = [
                _point(judged(tagger.with_options(k=k))["category"], gold) for k in _CURVE_KS
            ]
        else:
            rows.append(row(name, tagger))
        whole = judged(tagger.with_options(k=0, min_confidence=0))["category"]
        points = (_point(whole, gold, minimum) for minimum in np.linspace(0, 0.99, 100))
        curves[f"{name}, by confidence"] = [point for point in points if point[1] >= 5] or [
            _point(whole, gold)
        ]
    return Sweep(rows, curves)
