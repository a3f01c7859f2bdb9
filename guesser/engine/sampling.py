"""A few rows that stand in for a whole deck."""

from __future__ import annotations

import numpy as np

from knowledge.cells import Floats, Indices


def sample(weights: Floats, size: int) -> tuple[Indices, Floats]:
    """Every heavy row, and evenly spaced light ones, each with the chance that it was taken."""
    roots = np.sqrt(weights)
    chances = np.minimum(roots * (size / max(roots.sum(), 1e-9)), 1)
    if len(roots) <= size:
        chances = np.maximum(chances, weights > 1e-6)
    passed = chances.cumsum()
    rows = passed.searchsorted(np.arange(0.5, passed[-1]))
    return rows, chances[rows]
