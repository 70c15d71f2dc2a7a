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
    from padartha.api.loading import load

__version__ = VERSION

# Each is imported on first use, so that a short job loads only what it needs.
_HOMES = {
    "load": "api.loading",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'padartha' has no attribute {name!r}")
    return getattr(import_module(f"padartha.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_HOMES})
