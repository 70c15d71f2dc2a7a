"""Strings kept in arrays, so that a model maps them from disk without parsing."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import marisa_trie
import numpy as np

from padartha.arrays import Array
from padartha.arrays.ragged import bounds_of


@dataclass(frozen=True)
class Strings:
    """A list of strings."""

    data: Array
    bounds: Array

    @classmethod
    def of(cls, texts: Iterable[str]) -> Strings:
        encoded = [text.encode() for text in texts]
        bounds = bounds_of([len(item) for item in encoded]).astype(np.int32)
        return cls(np.frombuffer(b"".join(encoded), np.uint8), bounds)

    @cached_property
    def _views(self) -> tuple[memoryview, memoryview]:
        return self.data.data, self.bounds.data

    def __len__(self) -> int:
        return len(self.bounds) - 1

    def __getitem__(self, index: int) -> str:
        data, bounds = self._views
        return str(data[bounds[index] : bounds[index + 1]], "utf-8")

    def __iter__(self) -> Iterator[str]:
        data = self.data.tobytes()
        return (data[start:end].decode() for start, end in pairwise(self.bounds.tolist()))

    def extended(self, texts: Iterable[str]) -> Strings:
        more = Strings.of(texts)
        return Strings(
            np.append(self.data, more.data),
            np.append(self.bounds, more.bounds[1:] + len(self.data)),
        )


@dataclass(frozen=True)
class Index:
    """A mapping from strings to integers."""

    trie: Array
    values: Array

    @classmethod
    def of(cls, mapping: Mapping[str, int]) -> Index:
        # One level of trie is a little larger and twice as quick to search.
        trie = marisa_trie.Trie(mapping, num_tries=1)
        values = np.array([mapping[trie.restore_key(row)] for row in range(len(trie))], np.int32)
        return cls(np.frombuffer(trie.tobytes(), np.uint8), values)

    @cached_property
    def _opened(self) -> tuple[marisa_trie.Trie, memoryview]:
        return marisa_trie.Trie().map(self.trie), self.values.data

    def get(self, key: str) -> int:
        """The key's value, or -1."""
        trie, values = self._opened
        try:
            row = trie.get(key)
        except UnicodeEncodeError:  # a lone surrogate, which no key has
            return -1
        return -1 if row is None else values[row]

    def to_dict(self) -> dict[str, int]:
        trie, values = self._opened
        return {key: values[row] for key, row in trie.iteritems()}
