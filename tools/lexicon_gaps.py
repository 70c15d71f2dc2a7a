"""List the commonest lemmas that the core lexicon lacks.

python tools/lexicon_gaps.py
"""

import numpy as np

import padartha
from corpora import hindi_model, hindi_treebank, training_text
from padartha import tags
from padartha.analysis.expressions import find_expressions
from padartha.arrays import Array
from padartha.catalog.core import core_lexicon
from padartha.tagger import Tagger
from padartha.text.passages import cut_text

# Each source's weight, whatever its length, so that fiction does not drown the rest.
WEIGHTS = {
    "treebank": 0.2, "hi-parallel": 0.2, "hi-hiner": 0.18, "hi-literature": 0.16,
    "hi-news": 0.1, "hi-wikipedia": 0.09, "hi-stories": 0.07,
}  # fmt: skip
POLYSEMOUS, MONOSEMOUS, EXPRESSIONS = 3500, 1500, 300


def frequencies(tagger: Tagger) -> Array:
    """Of each entry: as a word, and as an expression."""
    size = len(tagger.model.wordnet.entries)
    rates = np.zeros((2, size))
    for source, weight in WEIGHTS.items():
        is_raw = source != "treebank"
        text = (
            training_text(source)
            if is_raw
            else "\n".join(s.text for s in hindi_treebank("Training"))
        )
        counts = np.zeros((2, size))
        for batch in map(tagger.analyser, cut_text([text], wrapped=False)):
            np.add.at(counts[0], batch.entry[batch.entry >= 0], 1)
            np.add.at(counts[1], find_expressions(batch)[1], 1)
        rates += weight * counts / counts[0].sum()
    return rates


def gaps(tagger: Tagger) -> list[int]:
    wordnet, exact = tagger.model.wordnet, tagger.analyser.grammar.lemmatiser.keys.exact
    covered = {wordnet.spellings.find(exact(m.lemma), m.word_class) for m in core_lexicon()}
    ambiguous = np.bincount(wordnet.sense_entry, wordnet.synsets.has_id[wordnet.senses.synset]) > 1
    words, expressions = frequencies(tagger)
    wanted = (
        (words * ambiguous, POLYSEMOUS),
        (words * ~ambiguous, MONOSEMOUS),
        (expressions * ambiguous, EXPRESSIONS),
    )
    ranked = (
        e for rates, count in wanted for e in np.argsort(-rates, kind="stable")[:count].tolist()
    )
    return [entry for entry in dict.fromkeys(ranked) if entry not in covered]


if __name__ == "__main__":
    hindi = padartha.load(hindi_model())
    entries = hindi.model.wordnet.entries
    for gap in gaps(hindi):
        print(entries.lemmas[gap], tags.TAGS[entries.word_class[gap]], sep="\t")
