"""The characters whom the deck lacks.

Each known character has two strangers beside it: somebody else from its circle (a work, a band),
and somebody else from its crowd (anime, footballers). A stranger is partly like that character,
and otherwise like the rest of the circle or the crowd.
"""

from __future__ import annotations

import numpy as np

from guesser.engine.odds import likelihood
from guesser.engine.sampling import sample
from knowledge.cells import CERTAIN, Bytes, Floats
from knowledge.deck import Answer, Deck
from knowledge.topics import Part

# The part of a stranger's answers that follows the character beside it. This told
# strangers from the known better than 0.5 or 0.25 did, in the benchmark.
RESEMBLANCE = 0.7
# A table has no crowds, so there a stranger is a character who differs on this share of answers.
STRANGENESS = 0.15, 0.15
SAMPLE_ROWS = 128


class Strangers:
    def __init__(self, deck: Deck) -> None:
        self.deck, self.crowds = deck, deck.crowds
        if deck.crowds is not None:
            self.sizes = [np.bincount(homes)[homes].astype(float) for homes in deck.crowds]
            self.one_of_each_circle = np.unique(deck.crowds[0], return_index=True)[1]
            # What only one character has, such as a famous song, no stranger shares.
            holders = np.array([max(question.holders, 1) for question in deck.questions])
            self.resemblance = RESEMBLANCE * (holders - 1) / (holders + 1)

    def prior(self, part: Part) -> Floats:
        """The strangers' weights, where the known characters' sum to 1."""
        weights = np.zeros((1 if self.crowds is None else 2, len(self.deck.characters)))
        weights[: 1 if part.one_work else 2, part.rows] = 1
        share = self.deck.stranger_share
        scaled: Floats = weights * (share / (1 - share) / weights.sum())
        return scaled

    def likelihood(self, column: int, cells: Bytes, answer: Answer) -> Floats:
        """The chance of this answer for each stranger, given the column's cells."""
        if self.crowds is None:
            return likelihood(answer, STRANGENESS).take(cells)
        # Within a circle, all whose cell is zero come out the same, so one stands for them.
        circles, held = len(self.one_of_each_circle), np.flatnonzero(cells > 0)
        rows, slots = np.append(self.one_of_each_circle, held), self.crowds[0].copy()
        slots[held] = np.arange(circles, len(rows))
        question = self.deck.questions[column]
        own: Floats = np.append(np.zeros(circles), cells[held] / CERTAIN)
        shares, wider = np.empty((2, len(rows))), own.sum() / len(cells)
        for level in (1, 0):
            # The others there, and one more who is like the wider world.
            homes, sizes = self.crowds[level].take(rows), self.sizes[level].take(rows)
            wider = (np.bincount(homes, own).take(homes) - own + wider) / sizes
            shares[level] = wider + self.resemblance[column] * (own - wider)
        if question.attribute == "from":
            shares[0], shares[1] = own, 0
        chances: Floats = likelihood(answer, question.slips, shares).take(slots, axis=1)
        return chances

    def expected(self, weights: Floats) -> Floats | None:
        """The share of yes to each question, over the strangers by these weights."""
        if self.crowds is None:
            return None
        others = np.zeros(weights.shape[1])
        for homes, sizes, own in zip(self.crowds, self.sizes, weights, strict=True):
            others += (np.bincount(homes, own).take(homes) - own).clip(0) / np.maximum(sizes - 1, 1)
        beside, around = self._mean(weights.sum(axis=0)), self._mean(others)
        shares: Floats = around + self.resemblance * (beside - around)
        return shares

    def _mean(self, weights: Floats) -> Floats:
        rows, chances = sample(weights / (weights.sum() or 1), SAMPLE_ROWS)
        parts = weights[rows] / chances
        return (self.deck.cells.weighted(rows, parts / (parts.sum() or 1)) / CERTAIN).clip(0, 1)
