"""Project English into Italian, with MultiSemCor's source documents left out of SemCor.

python tools/italian.py          prints the results table
python tools/italian.py --fit    fits the weights of projection on a quarter of the documents
"""

import sys

import numpy as np

from corpora import DATA, multisemcor, semcor
from fitting import fit_projection, save_weights
from padartha.catalog.english import plain_english, train_english
from padartha.evaluation.folds import Cell, results_grid
from padartha.learning.linked_models import link_wordnet, project_model
from padartha.marked import marked_examples
from padartha.methods.graph.parameters import Parameters
from padartha.model import Model
from padartha.tagger import Tagger
from padartha.text.passages import GivenSentence
from padartha.wordnet.crosslinks import CrossLinks, aligned_synsets
from padartha.wordnet.readers.princeton import read_princeton
from padartha.wordnet.readers.recognise import read_wordnet


def quarter(number: int) -> list[GivenSentence]:
    """Every fourth document. Quarter 0 is the one that is tuned on."""
    sentences = multisemcor()
    chosen = sorted({sentence.document for sentence in sentences})[number::4]
    return [sentence for sentence in sentences if sentence.document in chosen]


def linked() -> tuple[Model, Model, CrossLinks]:
    """English; Italian with English's relations but none of its counts; and their links."""
    translated = {sentence.document for sentence in multisemcor()}
    plain = plain_english(read_princeton(DATA / "mirror/en/wordnet.zip"))
    english = train_english(plain, [s for s in semcor() if s.document not in translated])
    return english, *link_wordnet(
        english, read_wordnet(DATA / "wordnets/wn-data-ita.tab.gz", "it"), "it"
    )


def plain_projected_counts(
    english: Model, italian: Tagger, sentences: list[GivenSentence]
) -> float:
    """The baseline: the sense whose synset SemCor marks most often."""
    counts = english.part(Parameters, "parameters").statistics.counts
    totals = np.append(
        np.bincount(english.wordnet.senses.synset, counts, len(english.wordnet.synsets)), 0
    )
    by_sense = totals[aligned_synsets(italian.model.wordnet, english.wordnet)][
        italian.model.wordnet.senses.synset
    ]
    right = [
        (e.share[e.candidates.rows.argmax(by_sense[e.candidates.sense])] > 0)[
            e.candidates.rows.sizes > 1
        ]
        for e in marked_examples(italian.analyser, sentences)
    ]
    return 100 * float(np.concatenate(right).mean())


if __name__ == "__main__":
    english, bare, links = linked()
    if sys.argv[1:] == ["--fit"]:
        save_weights("projected-pwn30", fit_projection(english, bare, links, quarter(0)))
        sys.exit()
    projected = project_model(english, bare, links)
    corpora = {"untuned": [s for n in (1, 2, 3) for s in quarter(n)], "all": multisemcor()}
    for name, gold in corpora.items():
        baseline = plain_projected_counts(english, Tagger(bare), gold)
        print(f"Plain projected counts, {name}: {baseline:.1f}")
    cells = [Cell("Italian", name, gold, bare, projected) for name, gold in corpora.items()]
    print(results_grid(cells, ["iwsd", "pagerank", "context"], 4))
