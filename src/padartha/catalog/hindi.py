"""The `hi` model: the Hindi WordNet from its published pieces, under the core lexicon."""

import csv
from collections.abc import Mapping
from pathlib import Path

from padartha.arrays.packing import read_weights
from padartha.building import build_model, with_lexicon
from padartha.catalog.core import OWN_WORK, core_lexicon, with_training
from padartha.files import read_lines
from padartha.languages import load_language
from padartha.learning.statistics import SELF_LABELLED, PortableStatistics
from padartha.methods.context.weights import shipped_weights
from padartha.methods.graph.parameters import Parameters
from padartha.model import Model
from padartha.text.keys import keys_for
from padartha.wordnet.additions import listed_meanings
from padartha.wordnet.categories import iwn_categories
from padartha.wordnet.draft import IWN, Draft, full_id
from padartha.wordnet.readers import cfilt, iwn_tables, pyiwn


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


def correct_categories(draft: Draft) -> Draft:
    """Mend the wordnet's plain slips, such as "letter" under Person, where this copy has them."""
    lines = read_lines(load_language("hi").file("category-corrections.tsv"))
    for row in csv.DictReader(lines, delimiter="\t"):
        synset = draft.synsets.get(full_id(IWN, row["synset"]))
        if synset and row["listed"] in synset.categories:
            synset.categories = [row["corrected"]]
    return draft


def plain_hindi(draft: Draft) -> Model:
    draft = correct_categories(draft)
    return build_model("hi", "hi", draft, shipped_weights("hi"), sources=[OWN_WORK])


def build_hindi(draft: Draft) -> Model:
    """The lexicon is laid over any copy of the wordnet, as far as that copy has its senses."""
    model = plain_hindi(draft)
    meanings = listed_meanings(model.wordnet, core_lexicon(), keys_for(model.language))
    model = with_training(with_lexicon(model, meanings, own_glosses=False))
    statistics = read_weights(PortableStatistics, model.language.file("statistics.npz"))
    parameters = Parameters.of(model.wordnet, statistics.within(model.wordnet))
    return model.with_parts(parameters=parameters).with_facts(SELF_LABELLED)
