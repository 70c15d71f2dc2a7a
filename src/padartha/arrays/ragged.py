"""Arithmetic on rows of unequal length, laid end to end in one array."""

from dataclasses import dataclass

import numpy as np

from padartha.arrays import Array


@dataclass(slots=True)
class Rows:
    """The layout of consecutive rows. Reductions need every row to have an item."""

    sizes: Array
    starts: Array
    owner: Array  # the row of each item

    @classmethod
    def of(cls, sizes: Array) -> Rows:
        return cls(sizes, sizes.cumsum() - sizes, np.arange(len(sizes)).repeat(sizes))

    def spread(self, firsts: Array) -> Array:
        """Count up from each row's first value."""
        spread: Array = (firsts - self.starts).take(self.owner) + np.arange(len(self.owner))
        return spread

    def sum(self, values: Array) -> Array:
        return np.bincount(self.owner, values, len(self.sizes))

    def max(self, values: Array) -> Array:
        maxima: Array = np.maximum.reduceat(values, self.starts)
        return maxima

    def first(self, wanted: Array) -> Array:
        """The first wanted item of each row. Every row must have one."""
        found = wanted.nonzero()[0]
        owners = self.owner.take(found)
        leads = np.empty(len(found), bool)
        leads[:1] = True
        np.not_equal(owners[1:], owners[:-1], out=leads[1:])
        return found[leads]

    def argmax(self, values: Array) -> Array:
        """The largest item of each row; ties go to the first."""
        return self.first(values == self.max(values).take(self.owner))

    def normalise(self, values: Array) -> Array:
        """Each item's share of its row; a row of zeros is shared equally."""
        totals = self.sum(values)
        if not totals.all():
            values = values + (totals == 0).take(self.owner)
            totals = self.sum(values)
        shares: Array = values / totals.take(self.owner)
        return shares

    def softmax(self, scores: Array) -> Array:
        return self.normalise(np.exp(scores - self.max(scores).take(self.owner)))


def bounds_of(sizes: Array | list[int]) -> Array:
    """Where each row starts, then where the last one ends."""
    bounds = np.zeros(len(sizes) + 1, np.int64)
    np.cumsum(sizes, out=bounds[1:])
    return bounds


def gather_rows(bounds: Array, wanted: Array) -> tuple[Rows, Array]:
    """The layout of the wanted rows, and the position of each of their items."""
    firsts = bounds.take(wanted)
    rows = Rows.of(bounds.take(wanted + 1) - firsts)
    return rows, rows.spread(firsts)


def group_by(owners: Array, count: int) -> tuple[Array, Array]:
    """Bounds and item order that gather items under their owners, keeping their order."""
    return bounds_of(np.bincount(owners, minlength=count)), np.argsort(owners, kind="stable")


def distinct(values: Array) -> Array:
    """The sorted distinct values. On large integer arrays a sort beats `np.unique`."""
    ordered = np.sort(values, axis=None)
    fresh = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=fresh[1:])
    return ordered[fresh]


def sum_by_key(keys: Array, values: Array) -> tuple[Array, Array]:
    """The sorted distinct keys, and the total value of each."""
    unique, inverse = np.unique(keys, return_inverse=True)
    return unique, np.bincount(inverse, values, len(unique))


def windows(values: Array, reach: int, fill: int = 0) -> Array:
    """A view in which row i holds the items from i - reach to i + reach."""
    padded = np.full((len(values) + 2 * reach, *values.shape[1:]), fill, values.dtype)
    padded[reach : reach + len(values)] = values
    shape = (len(values), 2 * reach + 1, *values.shape[1:])
    return np.ndarray(shape, padded.dtype, padded, 0, (padded.strides[0], *padded.strides))
