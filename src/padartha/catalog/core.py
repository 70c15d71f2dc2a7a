"""The built-in model, `hi-core`. It is built with the package, so it needs few imports."""

from dataclasses import replace

from padartha.analysis.analyser import Analyser
from padartha.arrays.packing import read_weights
from padartha.building import build_model, with_lexicon
from padartha.catalog.store import CORE
from padartha.languages import load_language
from padartha.methods.context.learned import Learned
from padartha.methods.context.structure import leaning_to_first
from padartha.methods.context.tables import PART, ContextTables
from padartha.methods.context.weights import shipped_weights
from padartha.methods.lesk import describe_synsets
from padartha.model import Model
from padartha.wordnet.categories import iwn_categories
from padartha.wordnet.draft import IWN, Draft
from padartha.wordnet.lexicon import Meaning, read_lexicon

LEARNED_FILE = "context.npz"
# What the lexicon's shares are worth against the training set, in marked words.
SHIPPED_PRIOR_STRENGTH = 20
OWN_WORK = {
    "name": "Padartha's model-written core lexicon and learned weights",
    "licence": "Lexicon: MIT. Weights: learned from data "
    "under CC BY-NC-SA 4.0 and other terms (see the model card)",
}


def core_lexicon() -> list[Meaning]:
    return read_lexicon([load_language("hi").file("lexicon")])


def with_training(model: Model) -> Model:
    """A Hindi model with what the project's training set taught, as far as it has those senses."""
    learned = read_weights(Learned, model.language.file(LEARNED_FILE)).within(model.wordnet)
    base = model.part(ContextTables, PART)
    tables = learned.over(model.wordnet, base, SHIPPED_PRIOR_STRENGTH)
    prior = leaning_to_first(model.wordnet, tables.prior, model.manifest["weights"])
    # These labels are a model's, so they must not outweigh the first few of a user's.
    return model.with_parts(context=replace(tables, prior=prior, counts=base.counts))


def empty_core() -> Model:
    draft = Draft(IWN, list(iwn_categories()))
    return build_model(
        CORE, "hi", draft, shipped_weights("hi", CORE), partial=True, sources=[OWN_WORK]
    )


def build_core() -> Model:
    """The built-in model: the core lexicon, with no wordnet under it."""
    model = with_training(with_lexicon(empty_core(), core_lexicon()))
    return model.with_parts(lesk=describe_synsets(Analyser(model.language, model.wordnet)))
