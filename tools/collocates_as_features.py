"""Would FSCL's and HSCL's scores help `context`? Measured on the Hindi `fit` half.

python tools/collocates_as_features.py
"""

import tempfile
from pathlib import Path

import numpy as np

from corpora import hindi_model, raw_sources, training_text
from devset import marked_sentences
from padartha.arrays.ragged import Rows
from padartha.learning.training import Training
from padartha.marked import marked_examples
from padartha.tagger import Tagger
from padartha.text.passages import cut_text

if __name__ == "__main__":
    hindi = Tagger(hindi_model())
    examples = list(marked_examples(hindi.analyser, marked_sentences(hindi.analyser, "fit")))
    rows = Rows.of(np.concatenate([e.candidates.rows.sizes for e in examples]))
    right = np.concatenate([e.share for e in examples]) > 0

    def log_probability(tagger: Tagger) -> np.ndarray:
        scores = (tagger.labeller.method.score(e.batch, e.candidates) for e in examples)
        return np.log(np.concatenate([s.probability for s in scores]) + 1e-6)

    context = log_probability(hindi)
    for method in ("fscl", "hscl"):
        passages = (
            p for s in raw_sources("hi") for p in cut_text([training_text(s)], wrapped=False)
        )
        with tempfile.TemporaryDirectory() as scratch:
            feature = log_probability(
                Tagger(Training(method).run(hindi, passages, False, Path(scratch)))
            )
        for weight in (0, 0.1, 0.2, 0.4):
            probability = rows.softmax(context + weight * feature)
            loss = -np.log(rows.sum(probability * right)).mean()
            accuracy = 100 * right[rows.argmax(probability)].mean()
            print(f"{method} × {weight}: {accuracy:.2f}% right, loss {loss:.4f}")
