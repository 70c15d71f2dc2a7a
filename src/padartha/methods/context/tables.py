"""The tables that `context` reads. Its weights are already multiplied into them."""

from dataclasses import dataclass

import numpy as np

from padartha.arrays import Array
from padartha.arrays.hashing import KeyTable
from padartha.arrays.ragged import gather_rows, group_by
from padartha.methods.scores import Calibration

PART = "context"
FULL_SCALE = 127


def unit(vectors: Array) -> Array:
    scaled: Array = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


@dataclass(frozen=True)
class WordVectors:
    """Vectors by lemma, then a row of zeros. A frequent word's vector is shorter."""

    words: KeyTable
    values: Array
    length: float  # of a vector at full weight

    @classmethod
    def of(cls, words: Array, vectors: Array) -> WordVectors:
        """From distinct word hashes and vectors of length 1 or less."""
        table = KeyTable.of(words)
        length = (
            FULL_SCALE / float(np.quantile(np.abs(vectors), 0.9999) or 1) if len(words) else 1.0
        )
        values = np.zeros((len(table) + 1, vectors.shape[1]), np.int8)
        values[table.rows(words)] = np.clip(np.rint(vectors * length), -FULL_SCALE, FULL_SCALE)
        return cls(table, values, length)

    @classmethod
    def none(cls) -> WordVectors:
        return cls.of(np.zeros(0, np.uint64), np.zeros((0, 1)))

    def raw(self, words: Array) -> Array:
        """Whole numbers as floats: sums of them are exact, whatever their order."""
        return self.values.take(self.words.rows(words), 0).astype(np.float32)

    def weights(self, words: Array) -> Array:
        """How much each word counts in a context. One with no vector is rare, and counts fully."""
        lengths = np.linalg.norm(self.values.astype(np.float32), axis=1) / self.length
        weights: Array = np.where(lengths > 0, lengths, 1)[self.words.rows(words)]
        return weights

    def weighted(self, words: Array) -> Array:
        return self.raw(words) / np.float32(self.length)


@dataclass(frozen=True)
class SenseVectors:
    """A vector for some senses. `row` is -1 for the others."""

    row: Array
    values: Array
    scale: Array

    @classmethod
    def none(cls, senses: int, dimensions: int) -> SenseVectors:
        empty = np.zeros((0, dimensions), np.int8)
        return cls(np.full(senses, -1, np.int32), empty, np.zeros(0, np.float32))

    def of(self, senses: Array) -> Array:
        rows = self.row[senses]
        vectors = np.zeros((len(senses), self.values.shape[1]), np.float32)
        vectors[rows >= 0] = self.values[rows[rows >= 0]] * self.scale[rows[rows >= 0], None]
        return vectors

    def replacing(self, senses: Array, vectors: Array) -> SenseVectors:
        """A copy in which these senses have these vectors; a zero vector takes no row."""
        scale = (np.abs(vectors).max(1, initial=0) / FULL_SCALE).astype(np.float32)
        used = scale > 0
        row = self.row.copy()
        row[senses] = -1
        row[senses[used]] = len(self.values) + np.arange(used.sum())
        values = np.vstack(
            [self.values, np.rint(vectors[used] / scale[used, None]).astype(np.int8)]
        )
        # Renumbering puts an entry's senses side by side, and drops unused rows.
        kept = row[row >= 0]
        row[row >= 0] = np.arange(len(kept))
        return SenseVectors(row, values[kept], np.append(self.scale, scale[used])[kept])


@dataclass(frozen=True)
class Associations:
    """What a feature says for the senses of one entry. A key is `mix(entry) ^ feature`."""

    keys: KeyTable
    bounds: Array
    sense: Array
    weight: Array

    @classmethod
    def of(cls, keys: Array, senses: Array, weights: Array) -> Associations:
        table = KeyTable.of(keys)
        bounds, order = group_by(table.rows(keys), len(table))
        return cls(
            table,
            bounds.astype(np.int32),
            senses[order].astype(np.int32),
            weights[order].astype(np.float32),
        )

    @classmethod
    def none(cls) -> Associations:
        return cls.of(np.zeros(0, np.uint64), np.zeros(0), np.zeros(0))

    @property
    def item_keys(self) -> Array:
        return self.keys.keys.repeat(np.diff(self.bounds))

    def items(self, keys: Array) -> tuple[Array, Array]:
        """For every association of these keys: the key's flat position, and its own row."""
        positions, found = self.keys.rare_hits(keys)
        rows, items = gather_rows(self.bounds, found)
        return positions.take(rows.owner), items

    def find(self, keys: Array) -> tuple[Array, Array, Array]:
        """As `items`, but with each association's sense and weight."""
        positions, items = self.items(keys)
        return positions, self.sense.take(items), self.weight.take(items)

    def plus(self, keys: Array, senses: Array, weights: Array) -> Associations:
        return Associations.of(
            np.append(self.item_keys, keys),
            np.append(self.sense, senses),
            np.append(self.weight, weights),
        )

    def renumbered(self, new_sense: Array) -> Associations:
        """With each sense under its new number; -1 drops it."""
        senses = new_sense[self.sense]
        kept = senses >= 0
        return Associations.of(self.item_keys[kept], senses[kept], self.weight[kept])


@dataclass(frozen=True)
class ContextTables:
    words: WordVectors
    prior: Array  # log probability of each sense
    structure: Array  # the same before any lexicon or marked text
    counts: Array  # of each sense in marked text
    meaning: Array  # the rank, in its entry, of the sense that leads this sense's meaning
    vectors: SenseVectors
    cues: Associations  # words anywhere in the window
    cue_reach: int  # in content words on each side
    collocations: Associations  # forms at fixed places
    calibration: Calibration
