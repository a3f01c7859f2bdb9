"""Chooses the question that tells the game the most, of those that a player can answer."""

from __future__ import annotations

import random
from functools import cached_property
from typing import NamedTuple

import numpy as np

from guesser.engine.belief import Belief
from guesser.engine.measures import binary_entropy
from guesser.engine.odds import SHARES, says_yes
from guesser.engine.sampling import sample
from knowledge.cells import CERTAIN, Bytes, Floats, Indices, Mask

# Gains are measured on a weighted sample of about this many cells, which is all of a small deck.
# Larger samples won no more games.
SAMPLE_CELLS = 700_000
SAMPLE_ROWS = 512
SHORTLIST = 48
USELESS_GAIN = 1e-4
# In the bundled deck a question that gains less is from another field, and wins no more games.
STRAY_GAIN = 0.005
# The first questions are drawn from those nearly as good as the best, so that games differ.
OPENING_DEPTH = 3
NEAR_EQUAL = 0.93
# After the opening, questions are chosen with the weights raised to this power. That keeps an eye
# on the characters who are one slip behind.
FLATTENING = 0.8
# The last questions are chosen for the chance of winning, among this many suspects.
CLOSING_QUESTIONS = 3
CLOSING_SUSPECTS = 24
# A question that is true of one character alone spoils the trick, and needs this much more gain.
GIVEAWAY = 0.15
# Until one character has this much of the weight, no question tells the known from strangers.
FRONT_RUNNER = 0.25


class Choice(NamedTuple):
    column: int
    gain: float


class Selection:
    """The questions as they stand for one belief."""

    def __init__(self, belief: Belief) -> None:
        self.belief, self.deck, self.rates = belief, belief.deck, belief.ground.rates
        self.in_opening = len(belief.steps) < OPENING_DEPTH
        size = max(SAMPLE_ROWS, SAMPLE_CELLS // max(len(self.deck.questions), 1))
        self.rows, chances = sample(belief.weights, size)
        weights = belief.weights[self.rows]
        flattened = weights ** (1 if self.in_opening else FLATTENING) / chances
        self.weights = weights / chances / (weights / chances).sum()
        self.flattened = flattened / flattened.sum()
        self.expected = (self.deck.cells.weighted(self.rows, self.flattened) / CERTAIN).clip(0, 1)
        """The share of yes to each question, over the characters by their flattened weights."""
        settling = belief.ground.settling
        # An answer that fits nobody whom it knows may be no slip, but true of a stranger.
        against = [abs(self.expected[column] - (said == "yes")) for column, said in belief.steps]
        doubts = np.array(against) * (1 - belief.stranger_chance)
        unsettled = settling.unsettled(belief.steps, doubts)
        self.unsettled: Mask = unsettled & belief.ground.part.askable
        self.answerable = self.rates.answered * settling.suitable(
            belief.steps, doubts, self.expected, unsettled
        )

    def best(self, seed: int, questions_left: int) -> Choice | None:
        if self.in_opening:
            good, draw = self.good_columns, random.Random(f"{seed} {len(self.belief.steps)}")
            column = draw.choice(good) if good else None
        elif questions_left > CLOSING_QUESTIONS or (column := self._closer(questions_left)) is None:
            column = next(iter(self.good_columns), None)
        return None if column is None else self.choice(column)

    def choice(self, column: int) -> Choice:
        cells = self.deck.cells.column(column)[self.rows, None]
        gain = self._gains(np.array([column]), cells, self.weights)[0]
        return Choice(column, float(gain * self.answerable[column]))

    @cached_property
    def good_columns(self) -> list[int]:
        """The question with the highest score, then any that are nearly as good."""
        columns = np.flatnonzero(self.unsettled & (self.answerable > 0))
        holders = self.belief.ground.settling.holders[columns]
        worth = self.answerable[columns] * (
            1 - GIVEAWAY * (holders > 0) / np.maximum(holders, 1) ** 0.5
        )
        on_strangers = self._gains_on_strangers(columns)
        # A gain is at most what it would be if no cell were arguable, which is quick to find.
        shares, noise = (
            self.expected[columns],
            self.rates.noise[:, [0, -1]][self.rates.level[columns]],
        )
        least_noise = noise[:, 0] * (1 - shares) + noise[:, 1] * shares
        ceilings = (self._entropy(columns, shares) - least_noise + on_strangers) * worth
        order, nearly = np.argsort(-ceilings), NEAR_EQUAL if self.in_opening else 1
        least = USELESS_GAIN if self.deck.crowds is None else STRAY_GAIN
        scores, floor = np.zeros(len(columns)), least
        for batch in (order[:SHORTLIST], order[SHORTLIST:]):
            if len(batch := batch[ceilings[batch] > floor - 1e-5]):
                cells = self.deck.cells.block(self.rows, columns[batch])
                gains = self._gains(columns[batch], cells, self.flattened) + on_strangers[batch]
                scores[batch] = (gains * worth[batch]).round(9)
                floor = max(scores.max() * nearly, least)
        good = np.flatnonzero(scores >= floor)
        return [int(columns[i]) for i in sorted(good, key=lambda i: (-scores[i], i))]

    def _gains_on_strangers(self, columns: Indices) -> Floats:
        """What each answer would say on whether the deck knows the character at all."""
        belief = self.belief
        ahead = belief.weights[belief.likeliest] >= FRONT_RUNNER
        if not ahead or (theirs := belief.ground.strangers.expected(belief.strangers)) is None:
            return np.zeros(len(columns))
        chance, theirs, ours = belief.stranger_chance, theirs[columns], self.expected[columns]
        apart = chance * self._entropy(columns, theirs) + (1 - chance) * self._entropy(
            columns, ours
        )
        gains: Floats = self._entropy(columns, ours + chance * (theirs - ours)) - apart
        return gains / max(1 - chance, 0.1)

    def _closer(self, questions_left: int) -> int | None:
        """The question that leaves the most weight on as many suspects as the rest could split."""
        suspects = self.rows[np.argsort(-self.weights, kind="stable")[:CLOSING_SUSPECTS]]
        suspects = suspects[np.argsort(-self.belief.weights[suspects], kind="stable")]
        columns = np.flatnonzero(self.unsettled & (self.answerable > 0))
        cells, weights = (
            self.deck.cells.block(suspects, columns),
            self.belief.weights[suspects, None],
        )
        differ = np.ptp(cells, axis=0) > CERTAIN / 4
        cells, columns = cells[:, differ], columns[differ]
        yes = weights * says_yes(SHARES[cells], self.rates.slips[:, columns])
        reach = 2 ** (questions_left - 1)
        kept = sum(np.sort(side, axis=0)[-reach:].sum(axis=0) for side in (yes, weights - yes))
        scores = ((kept - weights[:reach].sum()) * self.answerable[columns]).round(9)
        return int(columns[scores.argmax()]) if scores.max(initial=0) > USELESS_GAIN else None

    def _entropy(self, columns: Indices, shares: Floats) -> Floats:
        return binary_entropy(says_yes(shares, self.rates.slips[:, columns]))

    def _gains(self, columns: Indices, cells: Bytes, weights: Floats) -> Floats:
        """The entropy of each answer, less what it would keep if the character were known."""
        noise = weights @ self.rates.noise.take(self.rates.level[columns] * len(SHARES) + cells)
        gains: Floats = np.maximum(self._entropy(columns, weights @ cells / CERTAIN) - noise, 0)
        return gains
