"""The errors that Padartha raises. Each message says what is wrong, where, and what to do."""


class PadarthaError(Exception):
    """Base of every error that a user can cause and mend."""


class InputError(PadarthaError):
    """A text, corpus, wordnet, lexicon or option that cannot be used."""


class ModelError(PadarthaError):
    """A model that is missing, damaged, or unable to do what was asked."""
