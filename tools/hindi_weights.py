"""Fit `context` for Hindi.

Its few general weights and its calibration are fitted on the `fit` half of the development set, and
what it knows of each sense on the training set.

python tools/hindi_weights.py
"""

from dataclasses import replace

import numpy as np

from corpora import hindi_draft
from devset import marked_sentences
from fitting import fit_weights, save_weights
from padartha.analysis.analyser import Analyser
from padartha.arrays.packing import write_weights
from padartha.building import meaning_layer
from padartha.catalog.core import (
    LEARNED_FILE,
    SHIPPED_PRIOR_STRENGTH,
    core_lexicon,
    empty_core,
    with_training,
)
from padartha.catalog.hindi import plain_hindi
from padartha.evaluation.calibration import fit_calibration
from padartha.learning.context_training import learn
from padartha.marked import marked_examples
from padartha.methods.context.learned import Learned
from padartha.methods.context.structure import Structure
from padartha.methods.context.tables import ContextTables
from padartha.methods.context.weights import shipped_weights
from padartha.methods.lesk import Descriptions
from padartha.model import Model
from padartha.text.keys import keys_for
from padartha.text.passages import GivenSentence
from padartha.wordnet.additions import listed_meanings
from padartha.wordnet.lexicon import Meaning

TRAINING = {
    "prior_strength": SHIPPED_PRIOR_STRENGTH,
    "centroid": 5,
    "cue_penalty": 3,
    "negligible": 0.08,
}
MEANING_PRIOR = ("share", "mass", "lead", "within", "unlisted", "unlisted_structure")
MEANING_EVIDENCE = ("meaning_vector", "cue_vector", "cue", "cue_rank", "cue_rarity")


def fit_plain(model: Model, sentences: list[GivenSentence]) -> Model:
    words = model.part(ContextTables, "context").words
    structure = Structure(model.wordnet, words, model.part(Descriptions, "lesk"))
    examples = list(marked_examples(Analyser(model.language, model.wordnet), sentences))
    start = shipped_weights()
    fitted = fit_weights(
        model,
        examples,
        start,
        structure.prior,
        list(structure.features),
        structure.tables,
        ["sense_vector", "gloss_cue"],
    )
    model = model.with_parts(context=structure.tables(start | fitted))
    save_weights("plain", fitted | fit_calibration(model, sentences))
    return model


def fit_lexicon(model: Model, meanings: list[Meaning], sentences: list[GivenSentence]) -> Model:
    base = model.part(ContextTables, "context")
    grown, layer = meaning_layer(model, meanings, own_glosses=False)
    start = shipped_weights("hi")
    # With no wordnet under the lexicon, there is no structure to weigh and no unlisted sense.
    is_core = bool(model.manifest.get("partial"))
    fitted = fit_weights(
        grown,
        list(marked_examples(Analyser(grown.language, grown.wordnet), sentences)),
        start | {"mass": 0.0} if is_core else start,
        lambda weights: layer.prior(base.prior, base.structure, weights),
        ("share", "lead") if is_core else MEANING_PRIOR,
        lambda weights: layer.tables(base, weights),
        MEANING_EVIDENCE[is_core:],
    ) | ({"mass": 0.0} if is_core else {})
    # Users' lexicons over other models take the weights of `hi` too.
    save_weights(model.name if is_core else "plain", fitted)
    return grown.with_parts(context=layer.tables(base, start | fitted))


def train(model: Model) -> None:
    analyser = Analyser(model.language, model.wordnet)
    examples = list(marked_examples(analyser, marked_sentences(analyser, "train")))
    print(f"{sum(len(example.candidates) for example in examples):,} training words")
    learned = learn(model, examples, shipped_weights("hi") | TRAINING).named(model.wordnet)
    cues, collocations = (
        replace(part, owner=part.owner.astype(np.uint16), weight=part.weight.astype(np.float16))
        for part in (learned.cues, learned.collocations)
    )
    counts, centroids = (part.astype(np.float16) for part in (learned.counts, learned.centroids))
    write_weights(
        Learned(learned.senses, counts, centroids, cues, collocations),
        model.language.file(LEARNED_FILE),
    )


if __name__ == "__main__":
    plain = plain_hindi(hindi_draft()).with_parts(guesser=None)
    fit_half = list(marked_sentences(Analyser(plain.language, plain.wordnet), "fit"))
    plain = fit_plain(plain, fit_half)
    hindi = fit_lexicon(
        plain, listed_meanings(plain.wordnet, core_lexicon(), keys_for(plain.language)), fit_half
    )
    core = fit_lexicon(empty_core().with_parts(guesser=None), core_lexicon(), fit_half)
    train(hindi)
    for model in (hindi, core):
        save_weights(model.name, fit_calibration(with_training(model), fit_half))
