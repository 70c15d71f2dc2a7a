"""A table of Python objects that are each made on first use, then fetched in bulk."""

from collections.abc import Callable

import numpy as np

from padartha.arrays import Array
from padartha.arrays.ragged import distinct


class Memo:
    """Threads may race to fill a row; they make the same value."""

    def __init__(self) -> None:
        self._table = np.empty(0, object), np.zeros(0, bool)

    def take(self, rows: Array, size: int, make: Callable[[int], object]) -> Array:
        """The objects for these rows, which are below `size`."""
        values, ready = self._table
        if size > len(ready):
            # Read the flags first: a row that is flagged is then sure to have its value.
            ready = np.append(ready, np.zeros(size, bool))
            values = np.append(values, np.empty(size, object))
            self._table = values, ready
        known = ready.take(rows)
        if not known.all():
            new = distinct(rows[~known])
            values[new] = np.fromiter(map(make, new.tolist()), object, len(new))
            ready[new] = True
        return values.take(rows)
