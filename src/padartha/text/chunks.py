"""Finding the runs of characters between spaces, and hashing them without making strings."""

import os
from functools import cache

import numpy as np

from padartha.arrays import Array
from padartha.arrays.recent import NEVER_CACHED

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


def find_chunks(text: str) -> tuple[Array, Array, Array]:
    """The start, end and hash of each chunk. A line end is a chunk of its own."""
    codes = np.frombuffer(f" {text} ".encode("utf-32-le", "surrogatepass"), np.uint32)
    is_space = codes == ord(" ")
    is_apart = is_space | (codes == ord("\n"))
    is_edge = is_apart[:-1] | is_apart[1:]
    starts = (is_edge & ~is_space[1:]).nonzero()[0]
    ends = (is_edge & ~is_space[:-1]).nonzero()[0]

    up, down = _powers(len(codes).bit_length())
    # One is added so that a NUL counts too.
    sums = ((codes + np.uint32(1)) * up[: len(codes)]).cumsum()
    hashes = (sums.take(ends) - sums.take(starts)) * down.take(starts)
    hashes[ends - starts > _MAX_HASHED] = NEVER_CACHED
    return starts, ends, hashes
