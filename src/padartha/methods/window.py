"""The context of each content word: its nearest content words in the same paragraph."""

from functools import cached_property

import numpy as np

from padartha.analysis.batch import Batch
from padartha.arrays import Array
from padartha.arrays.ragged import windows

REACH = 10
DISTANCE = np.abs(np.arange(-REACH, REACH + 1))


class Window:
    """Arrays here have a row for each content word, and a column for each place around it."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.tokens = batch.is_content.nonzero()[0]

    def place_of(self, tokens: Array) -> Array:
        """The row of each of these content tokens."""
        places: Array = self._places.take(tokens)
        return places

    def around(self, column: Array) -> Array:
        return windows(column.take(self.tokens), REACH)

    @cached_property
    def _places(self) -> Array:
        places: Array = self.batch.is_content.cumsum() - 1
        return places

    @cached_property
    def closeness(self) -> Array:
        """2 in the same sentence, 1 elsewhere in the paragraph, 0 beyond it."""
        closeness = np.zeros((2 * REACH + 1, len(self.tokens)), np.int8)
        for column in (self.batch.sentence + 1, self.batch.paragraph):
            near = self.around(column.astype(np.int32)).T
            closeness += near == near[REACH]
        closeness[REACH] = 0
        return np.ascontiguousarray(closeness.T)
