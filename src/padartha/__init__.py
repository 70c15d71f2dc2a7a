"""Label every content word of a text with its wordnet sense and semantic category.

import padartha
doc = padartha.load()("उसने सोने का हार खरीदा।")
[(token.lemma, token.sense, token.category) for token in doc.tokens]
"""

from padartha.errors import InputError, ModelError, PadarthaError
from padartha.version import VERSION
lazy from padartha.api.evaluating import evaluate, evaluate_grid, evaluate_sweep
lazy from padartha.api.importing import import_wordnet
lazy from padartha.api.loading import load
lazy from padartha.api.lookup import categories, category_features, feature_categories, lookup
lazy from padartha.api.projecting import compare, dictionary, project
lazy from padartha.api.tagging import tag
lazy from padartha.api.training import train
lazy from padartha.apps.server.running import serve
lazy from padartha.catalog.download import download
lazy from padartha.catalog.store import list_models
lazy from padartha.document import Document
lazy from padartha.tagger import Tagger
lazy from padartha.text.wx import from_wx, to_wx
lazy from padartha.views import Expression, Sentence, Token

__version__ = VERSION
__all__ = [
    "Document",
    "Expression",
    "InputError",
    "ModelError",
    "PadarthaError",
    "Sentence",
    "Tagger",
    "Token",
    "categories",
    "category_features",
    "compare",
    "dictionary",
    "download",
    "evaluate",
    "evaluate_grid",
    "evaluate_sweep",
    "feature_categories",
    "from_wx",
    "import_wordnet",
    "list_models",
    "load",
    "lookup",
    "project",
    "serve",
    "tag",
    "to_wx",
    "train",
]
