"""The English model: Princeton WordNet, with `context` trained on SemCor and the glosses."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from padartha.analysis.analyser import Analyser
from padartha.arrays.ragged import Rows, bounds_of
from padartha.building import build_model
from padartha.learning.context_training import learn_context, without_rare_senses
from padartha.learning.training import marked_parameters
from padartha.learning.vectors import Text, learn_vectors
from padartha.marked import Examples, marked_examples
from padartha.methods.context.structure import Structure
from padartha.methods.context.weights import shipped_weights
from padartha.methods.lesk import Descriptions
from padartha.model import Model
from padartha.text.passages import GivenSentence, cut_text
from padartha.wordnet.draft import Draft

# Every sense gets about one example, however rare it is, so examples say little of shares.
_EXAMPLE_WEIGHT = 0.1
_MIN_WORD_COUNT = 3
_RARE_SHARE = 0.015


def plain_english(draft: Draft) -> Model:
    return build_model("en", "en", draft, shipped_weights("en"))


def gloss_examples(analyser: Analyser) -> Iterator[Examples]:
    """The wordnet's example sentences, each marked where a member of its synset stands."""
    wordnet = analyser.grammar.wordnet
    found = [
        (s, line + "\n\n")
        for s, text in enumerate(wordnet.synsets.texts)
        for line in text.split("\n")[1:]
    ]
    synsets, bounds = (
        np.array([s for s, _ in found], int),
        bounds_of([len(line) for _, line in found]),
    )
    size = len(wordnet.synsets)
    keys = wordnet.sense_entry * size + wordnet.senses.synset
    order = np.argsort(keys)
    for batch in map(analyser, cut_text(["".join(line for _, line in found)], wrapped=False)):
        synset = synsets[bounds.searchsorted(batch.start + batch.passage.offset, "right") - 1]
        wanted = batch.entry.astype(int) * size + synset
        sense = order[np.minimum(keys.searchsorted(wanted, sorter=order), len(keys) - 1)]
        tokens = (keys[sense] == wanted).nonzero()[0]
        if len(tokens):
            yield replace(Examples.of(batch, tokens, sense[tokens]), weight=_EXAMPLE_WEIGHT)


def train_english(plain: Model, semcor: Sequence[GivenSentence]) -> Model:
    wordnet, descriptions = plain.wordnet, plain.part(Descriptions, "lesk")
    analyser = Analyser(plain.language, wordnet)
    examples = list(marked_examples(analyser, semcor))
    glosses = Text(descriptions.words, Rows.of(np.diff(descriptions.bounds)).owner)
    words = learn_vectors([glosses, *(Text.of(e.batch) for e in examples)], _MIN_WORD_COUNT)
    structure = Structure(wordnet, words, descriptions)
    base = plain.with_parts(context=structure.tables(plain.manifest["weights"]))
    context = learn_context(base, [*examples, *gloss_examples(analyser)])
    return base.with_parts(
        context=without_rare_senses(context, _RARE_SHARE),
        parameters=marked_parameters(base, examples),
    ).with_facts("Trained on SemCor and on WordNet's glosses and examples.")
