"""A cache in front of a dictionary, which answers for many keys at once by their hashes."""

from collections.abc import Callable

import numpy as np

from padartha.arrays import Array

_SLOT_BITS = 18
NEVER_CACHED = 0


class RecentNumbers:
    """Equal 64-bit hashes are taken for equal keys, so they must come from a randomised hash."""

    def __init__(self) -> None:
        self._hashes = np.zeros(1 << _SLOT_BITS, np.uint64)
        self._numbers = np.zeros(1 << _SLOT_BITS, np.int32)

    def find(self, hashes: Array, number: Callable[[Array], Array]) -> Array:
        """The number for each hash. `number` is asked about the positions not remembered."""
        slots = (hashes >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        numbers = self._numbers.take(slots).astype(np.intp)
        missing = ((self._hashes.take(slots) != hashes) | (hashes == NEVER_CACHED)).nonzero()[0]
        if len(missing):
            numbers[missing] = number(missing)
            slots = slots.take(missing)
            self._hashes[slots] = hashes.take(missing)
            # Of several keys for one slot, the one whose hash stayed gives the number.
            stayed = self._hashes.take(slots) == hashes.take(missing)
            self._numbers[slots[stayed]] = numbers.take(missing[stayed])
        return numbers
