"""Project English into Italian, with MultiSemCor's source documents left out, and score it.

python tools/italian.py FOLDER     leaves the models `it-plain` and `it` there
"""

import sys
from pathlib import Path

import numpy as np
from corpora import DATA, multisemcor, semcor

import padartha
from padartha.catalog.english import plain_english, train_english
from padartha.evaluation.folds import Cell, results_grid
from padartha.learning.linked_models import link_wordnet
from padartha.wordnet.linking import as_draft
from padartha.marked import marked_examples
from padartha.methods.graph.parameters import Parameters
from padartha.model import Model
from padartha.text.passages import GivenSentence
from padartha.wordnet.crosslinks import aligned_synsets
from padartha.wordnet.readers.princeton import read_princeton


def build(folder: Path) -> None:
    translated = {sentence.document for sentence in multisemcor()}
    english = plain_english(read_princeton(DATA / "mirror/en/wordnet.zip"))
    train_english(english, [s for s in semcor() if s.document not in translated]).save(folder / "en")
    padartha.import_wordnet(DATA / "wordnets/wn-data-ita.tab.gz", "it", folder / "it-plain")
    padartha.project(folder / "en", folder / "it-plain", folder / "it")


def plain_projected_counts(folder: Path, sentences: list[GivenSentence]) -> float:
    """The baseline: the sense whose synset SemCor marks most often."""
    english, italian = Model.open(folder / "en"), padartha.load(folder / "it")
    counts = english.part(Parameters, "parameters").statistics.counts
    totals = np.append(np.bincount(english.wordnet.senses.synset, counts, len(english.wordnet.synsets)), 0)
    by_sense = totals[aligned_synsets(italian.model.wordnet, english.wordnet)][italian.model.wordnet.senses.synset]
    right = [
        (e.share[e.candidates.rows.argmax(by_sense[e.candidates.sense])] > 0)[e.candidates.rows.sizes > 1]
        for e in marked_examples(italian.analyser, sentences)
    ]
    return 100 * float(np.concatenate(right).mean())


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    if not (folder / "it").exists():
        build(folder)
    gold, projected = multisemcor(), Model.open(folder / "it")
    print(f"Plain projected counts: {plain_projected_counts(folder, gold):.1f}")
    # The own-corpus models start from English's relations, but none of its counts.
    bare, _ = link_wordnet(Model.open(folder / "en"), as_draft(Model.open(folder / "it-plain").wordnet, words=True), "it")
    print(results_grid([Cell("Italian", "MultiSemCor", gold, bare, projected)], ["iwsd", "pagerank", "context"], 4))
