"""A deck's cells, held whole for a table, sparsely for the bundled deck, or under a patch."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Bytes = NDArray[np.uint8]
Indices = NDArray[np.intp]
Mask = NDArray[np.bool_]
Numbers = NDArray[Any]

# A cell is one byte, so that a table of 100,000 characters by 500 questions fits in 50 MB.
CERTAIN = 200
ROWS_AT_ONCE = 256


def to_bytes(shares: NDArray[np.floating]) -> Bytes:
    return (shares * CERTAIN + 0.5).astype(np.uint8)


class Lists(Struct):
    """Many short lists of places, each with a value, end to end."""

    starts: Indices
    places: Numbers
    values: Numbers

    @classmethod
    def of(cls, count: int, owners: Numbers, places: Numbers, values: Numbers) -> Lists:
        """Entries keep their order within each list."""
        order = np.argsort(_narrow(owners), kind="stable")
        starts = np.concatenate([[0], np.bincount(owners, minlength=count).cumsum()])
        return cls(starts, _narrow(places)[order], values[order])

    def one(self, owner: int) -> tuple[Numbers, Numbers]:
        span = slice(self.starts[owner], self.starts[owner + 1])
        return self.places[span], self.values[span]

    def many(self, owners: Indices) -> tuple[Indices, Numbers, Numbers]:
        """The lengths of these lists, and all their places and values."""
        starts = self.starts[owners]
        lengths = self.starts[owners + 1] - starts
        entries = (starts - lengths.cumsum() + lengths).repeat(lengths)
        entries += np.arange(len(entries))
        return lengths, self.places.take(entries), self.values.take(entries)

    def at(self, owners: Indices, places: Indices, absent: int = 0) -> Indices:
        """The value for each pair. Each list's places must be in rising order."""
        distinct = np.flatnonzero(np.bincount(owners))
        lengths, held, values = self.many(distinct)
        keys, wanted = (distinct << 32).repeat(lengths) | held, owners << 32 | places
        found = np.searchsorted(keys, wanted)
        padded = np.append(values.astype(np.intp), 0)
        return np.where(np.append(keys, -1)[found] == wanted, padded[found], absent)


class Dense(Struct, tag=True):
    values: Bytes

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.values), self.values.shape[1]

    def row(self, row: int) -> Bytes:
        cells: Bytes = self.values[row]
        return cells

    def column(self, column: int) -> Bytes:
        return self.values[:, column]

    def block(self, rows: Indices, columns: Indices) -> Bytes:
        return self.values.take(rows, axis=0).take(columns, axis=1)

    def at(self, rows: Indices, columns: Indices) -> Numbers:
        return self.values[rows, columns]

    def weighted(self, rows: Indices, weights: Floats) -> Floats:
        """Each column's sum over these rows."""
        sums = weights.astype(np.float32) @ self.values[rows].astype(np.float32)
        return np.asarray(sums, float)


class Sparse(Struct, tag=True):
    """Only the cells that are not zero, once by row and once by column."""

    by_row: Lists
    by_column: Lists

    @classmethod
    def of(cls, shape: tuple[int, int], rows: Numbers, columns: Numbers, values: Numbers) -> Sparse:
        """Each row's columns must come in rising order."""
        by_row = Lists.of(shape[0], rows, columns, values)
        return cls(by_row, Lists.of(shape[1], columns, rows, values))

    @property
    def shape(self) -> tuple[int, int]:
        return len(self.by_row.starts) - 1, len(self.by_column.starts) - 1

    def row(self, row: int) -> Numbers:
        return _spread(self.shape[1], *self.by_row.one(row))

    def column(self, column: int) -> Numbers:
        return _spread(self.shape[0], *self.by_column.one(column))

    def block(self, rows: Indices, columns: Indices) -> Numbers:
        """No column may be named twice."""
        lengths, places, values = self.by_row.many(rows)
        # The columns that are not wanted all land in one more, which is then cut off.
        width = len(columns) + 1
        slots = np.full(self.shape[1], width - 1)
        slots[columns] = np.arange(width - 1)
        spots = (np.arange(len(rows)) * width).repeat(lengths) + slots.take(places)
        return _spread(len(rows) * width, spots, values).reshape(-1, width)[:, :-1]

    def at(self, rows: Indices, columns: Indices) -> Numbers:
        return self.by_row.at(rows, columns)

    def weighted(self, rows: Indices, weights: Floats) -> Floats:
        lengths, places, values = self.by_row.many(rows)
        return np.bincount(places, weights.repeat(lengths) * values, self.shape[1]).astype(float)


class Patched(Struct, tag=True):
    """Other cells, shared and unchanged, with more rows and columns and with changes added.

    Before the changes, a new column is all at its fill, and the rest of a new row is zero.
    """

    base: Dense | Sparse
    fills: Bytes
    changes: Sparse

    @property
    def shape(self) -> tuple[int, int]:
        return self.changes.shape

    def row(self, row: int) -> Bytes:
        cells, (count, width) = self.changes.row(row), self.base.shape
        cells[width:] += self.fills
        if row < count:
            cells[:width] += self.base.row(row)
        return cells.astype(np.uint8)

    def column(self, column: int) -> Bytes:
        cells, (count, width) = self.changes.column(column), self.base.shape
        if column < width:
            cells[:count] += self.base.column(column)
        else:
            cells += self.fills[column - width]
        return cells.astype(np.uint8)

    def block(self, rows: Indices, columns: Indices) -> Bytes:
        cells = self.changes.block(rows, columns) + unpatched(self.base, self.fills, rows, columns)
        return np.asarray(cells, np.uint8)

    def weighted(self, rows: Indices, weights: Floats) -> Floats:
        sums, (count, width) = self.changes.weighted(rows, weights), self.base.shape
        sums[:width] += self.base.weighted(rows[rows < count], weights[rows < count])
        sums[width:] += weights.sum() * self.fills
        return sums


Cells = Dense | Sparse | Patched


def changes_in(
    base: Dense | Sparse, fills: Bytes, rows: Indices, new: Bytes
) -> Iterator[tuple[Numbers, Numbers, Numbers]]:
    """The rows, columns and amounts by which these rows' new cells differ from the unpatched."""
    for start in range(0, len(rows), ROWS_AT_ONCE):
        some, cells = rows[start:][:ROWS_AT_ONCE], new[start:][:ROWS_AT_ONCE]
        old = unpatched(base, fills, some, np.arange(new.shape[1]))
        slots, columns = np.divmod(np.flatnonzero(cells != old), max(new.shape[1], 1))
        yield some[slots], columns, cells[slots, columns].astype(np.int16) - old[slots, columns]


def unpatched(base: Dense | Sparse, fills: Bytes, rows: Indices, columns: Indices) -> Bytes:
    """A block of patched cells as they are before the changes. Columns may come in any order."""
    count, width = base.shape
    if (old := columns < width).all() and (rows < count).all():
        return np.ascontiguousarray(base.block(rows, columns))
    cells, kept = np.zeros((len(rows), len(columns)), np.uint8), np.flatnonzero(rows < count)
    cells[kept, : old.sum()] = base.block(rows[kept], columns[old])
    cells[:, old.sum() :] = fills[columns[~old] - width]
    order = np.argsort(~old, kind="stable")
    return cells if old[: old.sum()].all() else cells[:, np.argsort(order)]


def _spread(size: int, places: Numbers, values: Numbers) -> Numbers:
    whole = np.zeros(size, values.dtype)
    whole[places] = values
    return whole


def _narrow(indices: Numbers) -> Numbers:
    """In the fewest bytes, which also lets numpy sort them by radix."""
    return indices.astype(np.min_scalar_type(indices.max(initial=0)), copy=False)
