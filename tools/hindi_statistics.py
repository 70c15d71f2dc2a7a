"""Count Hindi senses and their co-occurrence in raw text, as `context` labels it.

python tools/hindi_statistics.py
"""

from dataclasses import replace

import numpy as np

import padartha
from corpora import hindi_model, hindi_treebank, raw_sources, training_text
from padartha.arrays.packing import write_weights
from padartha.learning.statistics import Observed, PortableStatistics, SenseCounter
from padartha.text.passages import cut_text

# Enough fiction to cover everyday words, without drowning the rest.
FICTION_CHARACTERS = 6_000_000
MIN_TOGETHER = 4

if __name__ == "__main__":
    tagger = padartha.load(hindi_model())
    wordnet = tagger.model.wordnet
    texts = [training_text(source)[:FICTION_CHARACTERS] for source in raw_sources("hi")]
    texts.append("\n".join(sentence.text for sentence in hindi_treebank("Training")))
    counter, expected = SenseCounter(wordnet), np.zeros(len(wordnet.senses))
    for labels in (tagger.label(cut) for text in texts for cut in cut_text([text], wrapped=False)):
        counter.add(Observed.confident(labels))
        np.add.at(expected, labels.decision.candidates.sense, labels.decision.scores.probability)
    # Counting only confident labels would starve the words that are hard to tell.
    statistics = replace(counter.statistics(MIN_TOGETHER), counts=expected.round(1))
    write_weights(
        PortableStatistics.of(wordnet, statistics), tagger.model.language.file("statistics.npz")
    )
    print(f"{len(statistics.first):,} pairs")
