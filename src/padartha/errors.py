"""The errors that Padartha raises. Each message says what is wrong, where, and what to do."""

from collections.abc import Iterator
from contextlib import contextmanager


class PadarthaError(Exception):
    """Base of every error that a user can cause and mend."""


class InputError(PadarthaError):
    """A text, corpus, wordnet, lexicon or option that cannot be used."""


class ModelError(PadarthaError):
    """A model that is missing, damaged, or unable to do what was asked."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around the import of an optional dependency."""
    try:
        yield
    except ImportError as error:
        raise PadarthaError(
            f"This needs {error.name}, which comes with Padartha's `{extra}` extra. "
            f'In a clone of Padartha, run: pip install ".[{extra}]"'
        ) from None
