"""What `context` sees around a word: a vector, the words of the window, and collocations."""

from functools import cached_property

import numpy as np

from padartha import tags
from padartha.analysis.batch import Batch
from padartha.analysis.pos import pad_sentences
from padartha.arrays import Array
from padartha.arrays.hashing import mix
from padartha.arrays.ragged import windows
from padartha.methods.context.tables import WordVectors
from padartha.methods.window import DISTANCE, REACH, Window

# Whole numbers, so that context vectors are exact and cannot depend on the batch.
VECTOR_WEIGHT = np.rint(16 / np.maximum(DISTANCE, 1) ** 0.75).astype(np.float32)
CUE_WEIGHT = (0.5 / np.maximum(DISTANCE, 1) ** 0.7).astype(np.float32)
# A context shorter than one near word is not scaled up to full length.
_DAMPING = 2 * VECTOR_WEIGHT.max()

# Collocations are the forms at these offsets from the word, and then the tags at these.
_FORM_PLACES, _TAG_PLACES = np.arange(-2, 3)[:, None], np.array([-1, 1])[:, None]
# Mixed twice, or they would cancel the `mix(entry)` of the first entries.
_TAG_KEYS, _PLACE_SALTS = np.split(
    mix(mix(np.arange(len(tags.TAGS) + len(_FORM_PLACES) + len(_TAG_PLACES)))), [len(tags.TAGS)]
)


class Surroundings(Window):
    def __init__(self, batch: Batch, words: WordVectors) -> None:
        super().__init__(batch)
        self._words = words

    @cached_property
    def word_vectors(self) -> Array:
        return self._words.raw(self.batch.word.take(self.tokens))

    @cached_property
    def vectors(self) -> Array:
        """The weighted sum of the neighbours' vectors. Multiply by `scale` for length 1 or less."""
        weights = (self.closeness * VECTOR_WEIGHT)[:, None, :]
        sums: Array = np.matmul(weights, windows(self.word_vectors, REACH))[:, 0]
        return sums

    @cached_property
    def scale(self) -> Array:
        squares = np.einsum("wd,wd->w", self.vectors, self.vectors)
        scale: Array = 1 / np.sqrt(squares + np.float32((_DAMPING * self._words.length) ** 2))
        return scale

    def cues(self, places: Array, entries: Array, reach: int) -> tuple[Array, Array]:
        """The keys of the words within reach of each place, and their weights by distance."""
        near = slice(REACH - reach, REACH + reach + 1)
        keys = self.around(self.batch.word)[places, near]
        keys ^= mix(entries)[:, None]
        return keys, self.closeness[places, near] * CUE_WEIGHT[near]

    def collocation_keys(self, tokens: Array, entries: Array) -> Array:
        batch = self.batch
        forms, positions = pad_sentences(batch.surface, batch.sentence)
        tag_keys = np.zeros_like(forms)
        tag_keys[positions] = _TAG_KEYS.take(batch.tag)
        at = positions.take(tokens)
        keys = np.concatenate([forms.take(at + _FORM_PLACES), tag_keys.take(at + _TAG_PLACES)])
        keys ^= _PLACE_SALTS[:, None]
        keys ^= mix(entries)
        return keys.T
