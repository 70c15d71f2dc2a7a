"""The Hindi models: `hi` from the wordnet's published pieces, and `hi-core` from the lexicon."""

from collections.abc import Mapping
from pathlib import Path

from padartha.analysis.analyser import Analyser
from padartha.building import build_model, with_lexicon
from padartha.catalog.store import CORE
from padartha.languages import load_language
from padartha.methods.context.weights import shipped_weights
from padartha.methods.lesk import describe_synsets
from padartha.model import Model
from padartha.text.keys import keys_for
from padartha.wordnet.additions import listed_meanings
from padartha.wordnet.lexicon import Meaning, read_lexicon
from padartha.wordnet.categories import iwn_categories
from padartha.wordnet.draft import IWN, Draft
from padartha.wordnet.readers import cfilt, iwn_tables, pyiwn

_OWN_WORK = {
    "name": "Padartha's model-written core lexicon and learned weights",
    "licence": "Lexicon: MIT. Weights: learned from data under CC BY-NC-SA 4.0 and other terms (see the model card)",
}


def read_hindi(files: Mapping[str, Path], english: Draft) -> Draft:
    """`files` are by name. The noun files are used if they are among them."""
    draft = Draft(IWN, list(iwn_categories()))
    cfilt.read_ontology(files["onto_txt"], draft)
    pyiwn.read_category_map(files["map"], draft)
    parts = [part for part in ("noun", "verb", "adj", "adv") if f"data.{part}" in files]
    for part in parts:
        cfilt.read_data(files[f"data.{part}"], draft)
    iwn_tables.read_synset_words(files["hin_syn_to_wrd.csv"], draft)
    for part in parts:
        cfilt.read_index(files[f"index.{part}"], draft)
    for name in ("train.csv", "valid.csv", "test.csv"):
        iwn_tables.read_relation_table(files[name], draft)
    iwn_tables.read_english_links(files["links.csv"], draft, english)
    return draft


def core_lexicon() -> list[Meaning]:
    return read_lexicon([load_language("hi").file("lexicon")])


def plain_hindi(draft: Draft) -> Model:
    return build_model("hi", "hi", draft, shipped_weights("hi"), sources=[_OWN_WORK])


def build_hindi(draft: Draft) -> Model:
    """The lexicon is laid over any copy of the Hindi WordNet, as far as that copy has its senses."""
    model = plain_hindi(draft)
    meanings = listed_meanings(model.wordnet, core_lexicon(), keys_for(model.language))
    return with_lexicon(model, meanings, own_glosses=False)


def empty_core() -> Model:
    draft = Draft(IWN, list(iwn_categories()))
    return build_model(CORE, "hi", draft, shipped_weights("hi", CORE), partial=True, sources=[_OWN_WORK])


def build_core() -> Model:
    """The built-in model: the core lexicon, with no wordnet under it."""
    model = with_lexicon(empty_core(), core_lexicon())
    return model.with_parts(lesk=describe_synsets(Analyser(model.language, model.wordnet)))
