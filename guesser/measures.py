"""Measures of impurity, in bits where they have a unit. Each works along the last axis."""

from __future__ import annotations

import numpy as np

from knowledge.deck import Floats

TINY = 1e-300


def _shares(counts: Floats) -> Floats:
    shares: Floats = counts / np.maximum(counts.sum(axis=-1, keepdims=True), TINY)
    return shares


def _surprise(shares: Floats) -> Floats:
    return -shares * np.log2(np.maximum(shares, TINY))


def entropy(counts: Floats) -> Floats:
    bits: Floats = _surprise(_shares(counts)).sum(axis=-1)
    return bits


def binary_entropy(share: Floats) -> Floats:
    return _surprise(share) + _surprise(1 - share)


def gini(counts: Floats) -> Floats:
    shares = _shares(counts)
    impurity: Floats = (shares * (1 - shares)).sum(axis=-1)
    return impurity


def variance(moments: Floats) -> Floats:
    """From a count, a sum and a sum of squares."""
    count = np.maximum(moments[..., 0], TINY)
    spread: Floats = np.maximum(moments[..., 2] / count - (moments[..., 1] / count) ** 2, 0)
    return spread
