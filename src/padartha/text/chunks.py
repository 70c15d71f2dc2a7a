"""Finding the runs of characters between spaces, and numbering them without making strings."""

import os
from collections.abc import Callable
from functools import cache

import numpy as np

from padartha.arrays import Array

_SLOT_BITS = 18
# Polynomial hashes of long strings can be made to collide, so those are never trusted.
_MAX_HASHED = 64


@cache
def _powers(bits: int) -> tuple[Array, Array]:
    """The powers of a random odd number, and of its inverse, modulo 2**64."""
    base = _base()
    up, down = (np.full(1 << bits, n, np.uint64).cumprod() for n in (base, pow(base, -1, 2**64)))
    return up * np.uint64(base), down


@cache
def _base() -> int:
    return int.from_bytes(os.urandom(8)) & ~7 | 5


class ChunkCache:
    """Remembers recent chunks' numbers by hash. A line end is a chunk of its own."""

    def __init__(self) -> None:
        self._hashes = np.zeros(1 << _SLOT_BITS, np.uint64)
        self._numbers = np.zeros(1 << _SLOT_BITS, np.int32)

    def find(self, text: str, number: Callable[[list[str]], Array]) -> tuple[Array, Array]:
        """Each chunk's number and offset. `number` is asked only about those not remembered."""
        codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), np.uint32)
        is_space = codes == ord(" ")
        is_apart = is_space | (codes == ord("\n"))
        is_edge = is_apart[:-1] | is_apart[1:]
        starts = (is_edge & ~is_space[1:]).nonzero()[0]
        ends = (is_edge & ~is_space[:-1]).nonzero()[0]

        up, down = _powers(len(codes).bit_length())
        sums = (codes * up[: len(codes)]).cumsum()
        hashes = (sums.take(ends) - sums.take(starts)) * down.take(starts) + np.uint64(1)
        slots = (hashes >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
        numbers = self._numbers.take(slots).astype(np.intp)
        missing = ((self._hashes.take(slots) != hashes) | (ends - starts > _MAX_HASHED)).nonzero()[0]
        if len(missing):
            spans = map(slice, starts.take(missing).tolist(), ends.take(missing).tolist())
            numbers[missing] = number(list(map(text.__getitem__, spans)))
            missing = missing[ends.take(missing) - starts.take(missing) <= _MAX_HASHED]
            # One chunk is written to each slot, so that its hash and number go together.
            slots, first = np.unique(slots.take(missing), return_index=True)
            self._hashes[slots] = hashes.take(missing.take(first))
            self._numbers[slots] = numbers.take(missing.take(first))
        return numbers, starts
