"""A word's first-order collocational features: the lemmas around it."""

import numpy as np

from padartha import tags
from padartha.analysis.batch import Batch
from padartha.arrays import Array
from padartha.arrays.hashing import mix
from padartha.arrays.ragged import windows

# A feature's key leaves its low bits free, so that a feature and a word pack into one integer.
MEMBER_BITS = np.uint64(24)
FEATURE_MASK = ~np.uint64(0) << MEMBER_BITS
_BY_CLASS = mix(np.arange(len(tags.WORD_CLASSES)))[:, None]


def feature_keys(words: Array, word_tags: Array, template: int) -> Array:
    """One row of keys; or for template 2, a row for each word class that the target may have."""
    keys = (
        mix(words)[None]
        if template == 1
        else mix(mix(words) ^ word_tags.astype(np.uint64) ^ _BY_CLASS)
    )
    masked: Array = keys & FEATURE_MASK
    return masked


class Neighbours:
    """The words of a batch, punctuation left out, and which lie in each one's window."""

    def __init__(self, batch: Batch, template: int, window: int) -> None:
        is_word = batch.basis != tags.PUNCTUATION
        tokens = is_word.nonzero()[0]
        self.keys = feature_keys(batch.word.take(tokens), batch.tag.take(tokens), template)
        self._place = is_word.cumsum() - 1
        self._paragraph = batch.paragraph.take(tokens).astype(np.int32)
        self._window = window

    def around(self, values: Array, tokens: Array, word_classes: Array, outside: int) -> Array:
        """The values, laid out as `keys` is, in each token's window; `outside` fills the gaps."""
        places, reach = self._place.take(tokens), self._window
        if len(values) > 1:
            places_in_class = places + word_classes.astype(np.intp) * values.shape[1]
        else:
            places_in_class = places
        near: Array = windows(values.ravel(), reach)[places_in_class]
        near[windows(self._paragraph, reach)[places] != self._paragraph.take(places)[:, None]] = (
            outside
        )
        near[:, reach] = outside
        return near
