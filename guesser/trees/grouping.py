"""Groups of rows as flat arrays, so that no Python loop runs over the groups."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.intp]


def runs(owners: Ints) -> tuple[Ints, Ints]:
    """Where each run of equal owners starts, and the run that each item is in."""
    opens = np.diff(owners, prepend=-1) > 0
    return np.flatnonzero(opens), opens.cumsum() - 1


def distinct(keys: Ints, limit: int) -> tuple[Ints, Ints]:
    """The sorted distinct keys, and each key's place among them. Every key is below `limit`."""
    if limit <= 4 * len(keys):
        present = np.bincount(keys, minlength=limit) > 0
        return np.flatnonzero(present), (present.cumsum() - 1)[keys]
    if limit >> (62 - (bits := len(keys).bit_length())):
        return np.unique(keys, return_inverse=True)
    # Sorting keys that carry their own positions is three times as quick as an argsort.
    packed = np.sort(keys << bits | np.arange(len(keys)))
    starts, run = runs(packed >> bits)
    places = np.empty_like(keys)
    places[packed & (1 << bits) - 1] = run
    return packed[starts] >> bits, places


def ranges(firsts: Ints, lengths: Ints) -> Ints:
    """The ranges with these first items and lengths, end to end."""
    offsets: Ints = np.repeat(firsts - (lengths.cumsum() - lengths), lengths)
    return offsets + np.arange(len(offsets))
