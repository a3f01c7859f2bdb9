"""What the game believes after some answers: a weight for every character, and for strangers."""

from __future__ import annotations

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from guesser.engine.measures import entropy
from guesser.engine.odds import Rates, likelihood
from guesser.engine.settling import Settling
from guesser.engine.strangers import Strangers
from knowledge.cells import CERTAIN, Floats
from knowledge.deck import Answer, Deck
from knowledge.topics import Part

# An answer against a learned split costs this much more than an ordinary slip, which is enough
# for the lesson to beat a rival with a hundred times the weight.
BINDING = 0.2
# Having no answer yet to a taught question costs little. At an even chance, characters taught
# early, when there were few questions, would be crowded out by those taught later.
BENEFIT_OF_DOUBT = 0.9
# A wrong guess of a prophet or a murderer would offend, so they are named only at this chance.
GRAVE_CHANCE = 0.75
# A little less will do when nobody else whom it knows is left, as any other guess would be absurd.
ALONE, GRAVE_CHANCE_ALONE = 0.95, 0.6


class Step(NamedTuple):
    column: int
    answer: Answer


class Ground:
    """What all beliefs about one deck share."""

    def __init__(self, deck: Deck, part: Part) -> None:
        self.deck, self.part = deck, part
        self.rates, self.settling = Rates(deck.questions), Settling(deck)
        self.strangers = Strangers(deck)
        self.bound: dict[int, set[int]] = defaultdict(set)
        for row, splits in deck.splits.items():
            for _, column in splits:
                self.bound[column].add(row)


@dataclass(frozen=True, eq=False)
class Belief:
    ground: Ground
    weights: Floats
    """Sums to 1, or to 0 once every character has been rejected."""
    strangers: Floats
    """On the same scale."""
    steps: tuple[Step, ...] = ()

    @classmethod
    def prior(cls, deck: Deck, part: Part) -> Belief:
        ground, weights = Ground(deck, part), np.zeros(len(deck.characters))
        weights[part.rows] = deck.weights[part.rows]
        return cls(ground, weights / weights.sum(), ground.strangers.prior(part))

    @property
    def deck(self) -> Deck:
        return self.ground.deck

    def after(self, column: int, answer: Answer) -> Belief:
        steps, ground = (*self.steps, Step(column, answer)), self.ground
        if answer == "unknown":
            return replace(self, steps=steps)
        # A table's column is scattered in memory, and is read twice.
        cells = np.ascontiguousarray(self.deck.cells.column(column))
        question = self.deck.questions[column]
        chances = likelihood(answer, question.slips)
        if question.taught:
            chances[CERTAIN // 2] = BENEFIT_OF_DOUBT * chances.max()
        weights = self.weights * chances.take(cells)
        if answer in ("yes", "no"):
            for row in ground.bound.get(column, ()):
                weights[row] *= 1 if (cells[row] > CERTAIN / 2) == (answer == "yes") else BINDING
        strangers = self.strangers * ground.strangers.likelihood(column, cells, answer)
        return self._scaled(weights, strangers, steps)

    def without(self, row: int) -> Belief:
        weights = self.weights.copy()
        weights[row] = 0
        return self._scaled(weights, self.strangers, self.steps)

    @cached_property
    def likeliest(self) -> int:
        return _heaviest(self.weights)

    @cached_property
    def leader(self) -> int:
        """The likeliest of those who may be named."""
        return _heaviest(self._nameable) if "grave" in self.deck.flags else self.likeliest

    @cached_property
    def stranger_chance(self) -> float:
        odds = float(self.strangers.sum())
        return odds / (1 + odds)

    def chance(self, row: int) -> float:
        """That this character is right, allowing that the deck may not know the answer."""
        return float(self.weights[row]) * (1 - self.stranger_chance)

    @property
    def confidence(self) -> float:
        return self.chance(self.leader)

    @cached_property
    def bits_left(self) -> float:
        return abs(float(entropy(self.weights)))

    def suspects(self, count: int) -> list[int]:
        """The likeliest of those who may be named."""
        weights = self._nameable
        floor = np.partition(weights, -count)[-count] if count < len(weights) else 0
        rows = np.flatnonzero((weights >= floor) & (weights > 0))
        return [int(row) for row in rows[np.argsort(-weights[rows], kind="stable")][:count]]

    @property
    def _nameable(self) -> Floats:
        if (grave := self.deck.flags.get("grave")) is None:
            return self.weights
        weights = self.weights.copy()
        least = np.where(weights[grave] >= ALONE, GRAVE_CHANCE_ALONE, GRAVE_CHANCE)
        weights[grave] *= weights[grave] * (1 - self.stranger_chance) >= least
        return weights

    def _scaled(self, weights: Floats, strangers: Floats, steps: tuple[Step, ...]) -> Belief:
        total = weights.sum() or 1
        return Belief(self.ground, weights / total, strangers / total, steps)


def _heaviest(weights: Floats) -> int:
    """Of those level with the heaviest, the first, so that rounding cannot change a game."""
    return int((weights >= weights.max() * (1 - 1e-9)).argmax())
