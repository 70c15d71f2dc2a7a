"""Label every content word of a text with its wordnet sense and semantic category.

import padartha
doc = padartha.load()("उसने सोने का हार खरीदा।")
[(token.lemma, token.sense, token.category) for token in doc.tokens]
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from padartha.errors import InputError, ModelError, PadarthaError
from padartha.version import VERSION

if TYPE_CHECKING:
    from padartha.api.evaluating import evaluate, evaluate_grid, evaluate_sweep
    from padartha.api.importing import import_wordnet
    from padartha.api.loading import load
    from padartha.api.lookup import categories, category_features, feature_categories, lookup
    from padartha.api.projecting import compare, dictionary, project
    from padartha.api.tagging import tag
    from padartha.api.training import train
    from padartha.apps.server.running import serve
    from padartha.catalog.download import download
    from padartha.catalog.store import list_models
    from padartha.document import Document
    from padartha.tagger import Tagger
    from padartha.text.wx import from_wx, to_wx
    from padartha.views import Expression, Sentence, Token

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

# Each is imported on first use, so that a short job loads only what it needs.
_HOMES = {
    "load": "api.loading",
    "tag": "api.tagging",
    "lookup": "api.lookup",
    "categories": "api.lookup",
    "feature_categories": "api.lookup",
    "category_features": "api.lookup",
    "download": "catalog.download",
    "list_models": "catalog.store",
    "import_wordnet": "api.importing",
    "train": "api.training",
    "project": "api.projecting",
    "compare": "api.projecting",
    "dictionary": "api.projecting",
    "evaluate": "api.evaluating",
    "evaluate_sweep": "api.evaluating",
    "evaluate_grid": "api.evaluating",
    "serve": "apps.server.running",
    "Tagger": "tagger",
    "Document": "document",
    "Sentence": "views",
    "Token": "views",
    "Expression": "views",
    "to_wx": "text.wx",
    "from_wx": "text.wx",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'padartha' has no attribute {name!r}")
    return getattr(import_module(f"padartha.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
