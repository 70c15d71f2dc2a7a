"""Simulate review on Italian, with the gold labels as the answers, and draw the curve.

python tools/active_learning.py

Half of the documents are the pool; a quarter that nothing was tuned on is scored.
"""

import numpy as np
from matplotlib.figure import Figure

from corpora import ROOT
from italian import linked, quarter
from padartha.evaluation.items import read_gold, tagger_answers
from padartha.evaluation.scores import judge
from padartha.labels import Labels
from padartha.learning.active import Pool, choose_words
from padartha.learning.context_training import learn_context
from padartha.learning.linked_models import project_model
from padartha.marked import Examples, find_marks
from padartha.model import Model
from padartha.tagger import Tagger
from padartha.text.passages import GivenSentence, group_sentences

ROUND, LABELS, RANDOM_RUNS = 100, 2000, 5


def simulate(base: Model, scored: list[GivenSentence], seed: int | None) -> list[float]:
    """Accuracy on polysemous words after each round. A seed chooses at random."""
    tagger = Tagger(base)
    batches = list(map(tagger.analyser, group_sentences([*quarter(2), *quarter(3)])))
    right = [np.full(len(batch), -1) for batch in batches]
    for senses, batch in zip(right, batches, strict=True):
        marks = find_marks(batch)
        senses[marks.token] = np.where(marks.entry == batch.entry[marks.token], marks.sense, -1)
    gold, random = read_gold(tagger, scored), np.random.default_rng(seed)
    pool = Pool.of(Labels(tagger.labeller, batch) for batch in batches)
    answer = np.concatenate(
        [senses[pool.token[pool.passage == n]] for n, senses in enumerate(right)]
    )
    answered, curve = np.zeros(len(answer), bool), []
    while True:
        judged = judge(base.wordnet, gold, tagger_answers(tagger, scored, gold, True))["sense"]
        curve.append(100 * float(judged.right[gold.polysemous].mean()))
        if answered.sum() >= LABELS:
            return curve
        if seed is None:
            pool = Pool.of(Labels(tagger.labeller, batch) for batch in batches)
            answered[np.concatenate(choose_words(pool, answered, ROUND))] = True
        else:
            answered[random.choice((~answered).nonzero()[0], ROUND, replace=False)] = True
        # A word whose gold sense is not listed costs a label and teaches nothing.
        taught = [answered & (answer >= 0) & (pool.passage == n) for n in range(len(batches))]
        examples = [
            Examples.of(b, pool.token[t], answer[t])
            for b, t in zip(batches, taught, strict=True)
            if t.any()
        ]
        tagger = Tagger(base.with_parts(context=learn_context(base, examples)))


if __name__ == "__main__":
    projected = project_model(*linked())
    curves = {
        "active learning": simulate(projected, quarter(1), None),
        "random choice": np.mean(
            [simulate(projected, quarter(1), s) for s in range(RANDOM_RUNS)], 0
        ),
    }
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for name, curve in curves.items():
        print(name, np.round(curve, 1).tolist())
        axes.plot(range(0, LABELS + 1, ROUND), curve, marker="o", markersize=3, label=name)
    axes.axhline(curves["random choice"][-1], color="grey", linestyle=":")
    axes.set(
        xlabel="Words labelled",
        ylabel="Polysemous words right (%)",
        title="Italian, from the projected model",
    )
    axes.legend()
    axes.grid(alpha=0.3)
    figure.savefig(ROOT / "docs/images/active-learning.png", dpi=110)
