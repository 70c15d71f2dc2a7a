"""Loading a tagger."""

import os
from collections.abc import Iterable
from dataclasses import asdict
from typing import Any

from padartha.catalog.store import model_for_text, open_model
from padartha.files import PathLike
from padartha.model import Model
from padartha.tagger import Options, Tagger
lazy from padartha.building import with_user_lexicon
lazy from padartha.wordnet.lexicon import read_lexicon

type Paths = PathLike | Iterable[PathLike]
type ModelLike = Model | PathLike


def as_paths(paths: Paths | None) -> list[PathLike]:
    return [paths] if isinstance(paths, str | os.PathLike) else list(paths or ())


def load(
    model: ModelLike | None = None,
    *,
    method: str | None = None,
    min_confidence: float = 0.0,
    k: float = 0.0,
    without: Iterable[str] = (),
    lexicon: Paths | None = None,
    wx: bool = False,
    wrapped: bool = False,
    any_language: bool = False,
    sample: str = "",
) -> Tagger:
    """A tagger for a model's name or folder.

    With no model, the language of `sample` chooses one; with no sample either, it is Hindi.
    """
    options = Options(method, min_confidence, k, tuple(without), wx, wrapped, any_language)
    opened = model_for_text("" if wx else sample) if model is None else open_model(model)
    if lexicons := as_paths(lexicon):
        opened = with_user_lexicon(opened, read_lexicon(lexicons))
    return Tagger(opened, options)


def reloaded(tagger: Tagger, **changes: Any) -> Tagger:
    """The tagger with some of `load`'s options changed."""
    return load(tagger.model, **asdict(tagger.options) | changes) if changes else tagger
