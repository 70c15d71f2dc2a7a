"""64-bit keys for words and their combinations, and a table that finds many at once.

Models store these keys, so changing either hash changes the model format.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat
from zlib import adler32, crc32

import numpy as np

from padartha.arrays import Array
from padartha.arrays.ragged import distinct

_ODD = np.uint64(0x9E3779B97F4A7C15)
_HALF = np.uint64(32)
_LARGEST = np.uint64(2**64 - 1)
_FEW = 512


def hash_text(text: str) -> int:
    data = text.encode("utf-8", "surrogatepass")
    return crc32(data) << 32 | adler32(data)


def hash_texts(texts: Iterable[str]) -> Array:
    """`hash_text` of each, with no Python call for any."""
    data = list(map(str.encode, texts, repeat("utf-8"), repeat("surrogatepass")))
    high, low = (np.fromiter(map(half, data), np.uint64, len(data)) for half in (crc32, adler32))
    return high << _HALF | low


def mix(values: Array) -> Array:
    """Scatter integers over all 64 bits. `mix(a) ^ b` is the key of the ordered pair."""
    mixed = values.astype(np.uint64)
    mixed += _ODD
    mixed *= _ODD
    mixed ^= mixed >> _HALF
    mixed *= _ODD
    return mixed


@dataclass(frozen=True)
class KeyTable:
    """A sorted set of well-scattered keys. A key's row is its rank."""

    padded: Array  # the keys, then a sentinel
    buckets: Array  # where the keys that share their top bits begin

    @classmethod
    def of(cls, keys: Array) -> KeyTable:
        ordered = distinct(keys.astype(np.uint64, copy=False))
        bits = len(ordered).bit_length() + 1
        sizes = np.bincount((ordered >> np.uint64(64 - bits)).astype(np.intp), minlength=1 << bits)
        return cls(np.append(ordered, _LARGEST), (sizes.cumsum() - sizes).astype(np.int32))

    def __len__(self) -> int:
        return len(self.padded) - 1

    @property
    def keys(self) -> Array:
        return self.padded[:-1]

    def hits(self, keys: Array) -> tuple[Array, Array]:
        """The flat positions of the keys that are present, and their rows."""
        keys = keys.ravel()
        if len(keys) < _FEW:
            rows = self.padded.searchsorted(keys)
            found = self.padded.take(rows)
        else:
            shift = np.uint64(65 - len(self.buckets).bit_length())
            rows = self.buckets.take((keys >> shift).view(np.int64))
            found = self.padded.take(rows)
            behind = (found < keys).nonzero()[0]
            while len(behind):
                rows[behind] = further = rows.take(behind) + 1
                found[behind] = next_keys = self.padded.take(further)
                behind = behind[next_keys < keys.take(behind)]
        present = (found == keys).nonzero()[0]
        return present, rows.take(present)

    def rare_hits(self, keys: Array) -> tuple[Array, Array]:
        """`hits`, quicker where most keys are absent: a filter that fits the cache drops those."""
        keys = keys.ravel()
        if len(keys) < 8 * _FEW:
            return self.hits(keys)
        byte, bit = self._filter_places(keys)
        passed = (self._filter.take(byte) >> bit & 1).view(bool).nonzero()[0]
        present, rows = self.hits(keys.take(passed))
        return passed.take(present), rows

    def _filter_places(self, keys: Array) -> tuple[Array, Array]:
        shift = np.uint64(64 - max(len(self).bit_length(), 1))
        return (keys >> shift).view(np.int64), keys.astype(np.uint8) & 7

    @cached_property
    def _filter(self) -> Array:
        byte, bit = self._filter_places(self.keys)
        bits = np.zeros(2 << len(self).bit_length(), np.uint8)
        np.bitwise_or.at(bits, byte, np.uint8(1) << bit)
        return bits

    def rows(self, keys: Array) -> Array:
        """The row of each key, or -1."""
        rows = np.full(keys.size, -1)
        present, found = self.hits(keys)
        rows[present] = found
        return rows.reshape(keys.shape)
