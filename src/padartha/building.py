"""Making a model from a wordnet, and laying a lexicon over a model."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np

from padartha.analysis.analyser import Analyser
from padartha.analysis.lemmas import Lemmatiser
from padartha.analysis.pos import shipped_tagger
from padartha.arrays.packing import read_weights
from padartha.errors import InputError
from padartha.languages import Language, load_language
from padartha.methods.context import guessing
from padartha.methods.context.meanings import MeaningLayer
from padartha.methods.context.structure import Structure
from padartha.methods.context.tables import PART, ContextTables, WordVectors
from padartha.methods.context.weights import Weights
from padartha.methods.graph import parameters
from padartha.methods.lesk import describe_synsets
from padartha.model import Model
from padartha.progress import notices
from padartha.text.detection import main_script
from padartha.text.keys import keys_for
from padartha.wordnet.additions import add_meanings
from padartha.wordnet.categories import iwn_categories
from padartha.wordnet.compiling import compile_wordnet
from padartha.wordnet.crosslinks import CrossLinks
from padartha.wordnet.draft import Draft
from padartha.wordnet.lexicon import Meaning


def shipped_vectors(language: Language) -> WordVectors:
    path = language.file("vectors.npz")
    return read_weights(WordVectors, path) if path.exists() else WordVectors.none()


def build_model(name: str, code: str, draft: Draft, weights: Weights, **facts: Any) -> Model:
    """A model with `context`, `first-sense` and `lesk`, from a wordnet and the language's data."""
    language = load_language(code)
    wordnet = compile_wordnet(draft, keys_for(language))
    if not len(wordnet.entries) and not facts.get("partial"):
        raise InputError("The wordnet has no words. Check its format and --language.")
    report_skipped(draft.skipped)
    if not language.script:
        facts["script"] = main_script(wordnet.entries.lemmas)
    descriptions = describe_synsets(Analyser(language, wordnet))
    tables = Structure(wordnet, shipped_vectors(language), descriptions).tables(weights)
    guesser_file = language.file("guesser.npz")
    # The guesser knows the nodes of the usual tree by their rows.
    guesses = guesser_file.exists() and tuple(draft.categories) == iwn_categories()
    model = Model.of(name, code, wordnet, weights=weights, skipped=dict(+draft.skipped), **facts)
    return model.with_parts(
        lesk=descriptions,
        context=tables,
        guesser=read_weights(guessing.Guesser, guesser_file) if guesses else None,
    )


def report_skipped(skipped: Counter[str]) -> None:
    if +skipped:
        notices.info("Left out: %s.", "; ".join(f"{n:,} {what}" for what, n in (+skipped).items()))


def meaning_layer(
    model: Model, meanings: Iterable[Meaning], own_glosses: bool
) -> tuple[Model, MeaningLayer]:
    """The model with the meanings' words added to its wordnet, and the layer that scores them."""
    wordnet, placement = add_meanings(
        model.wordnet,
        list(meanings),
        keys_for(model.language),
        is_partial=bool(model.manifest.get("partial")),
        own_glosses=own_glosses,
    )
    lemmatiser = Lemmatiser(model.language, wordnet, shipped_tagger(model.language))
    return model.with_parts(wordnet=wordnet), MeaningLayer(wordnet, placement, lemmatiser)


def with_user_lexicon(model: Model, meanings: list[Meaning]) -> Model:
    grown = with_lexicon(model, meanings, by_user=True)
    if not meanings or not model.has(guessing.PART):
        return grown
    guesser, exact = model.part(guessing.Guesser, guessing.PART), keys_for(model.language).exact
    entries = [grown.wordnet.spellings.find(exact(m.lemma), m.word_class) for m in meanings]
    return grown.with_parts(guesser=replace(guesser, settled=np.append(guesser.settled, entries)))


def with_lexicon(
    model: Model, meanings: list[Meaning], own_glosses: bool = True, by_user: bool = False
) -> Model:
    if not meanings:
        return model
    grown, layer = meaning_layer(model, meanings, own_glosses)
    grown = grown.with_parts(
        context=layer.tables(model.part(ContextTables, PART), model.manifest["weights"], by_user)
    )
    if model.has("links"):
        links = model.part(CrossLinks, "links")
        new_row = (layer.carried(np.arange(len(model.wordnet.senses)), -1) >= 0).nonzero()[0]
        grown = grown.with_parts(links=replace(links, own=new_row[links.own])).with_facts(
            linked=[grown.wordnet.checksum, model.manifest["linked"][1]]
        )
    if not model.has(parameters.PART):
        return grown
    old = model.part(parameters.Parameters, parameters.PART)
    statistics = replace(old.statistics, counts=layer.carried(old.statistics.counts, 0))
    dominant = np.pad(old.dominant, (0, len(grown.wordnet.synsets) - len(old.dominant)))
    return grown.with_parts(parameters=replace(old, statistics=statistics, dominant=dominant))
