"""Sends a whole table down a tree a level at a time, as `Tree.predict` sends one row."""

from __future__ import annotations

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from guesser.trees.dataset import Column
from guesser.trees.grouping import Ints, ranges, runs
from guesser.trees.model import TIE, Tree, Value
from knowledge.deck import Floats
from knowledge.progress import tracked

ROWS_AT_ONCE = 2000
# A row with missing values spreads over many nodes, so the parts in hand need a limit too.
CELLS_AT_ONCE = 500_000


class Router:
    """The tree as arrays over its nodes. A word is its place among its feature's values."""

    def __init__(self, tree: Tree) -> None:
        self.tree, nodes = tree, tree.nodes
        self.places = [{word: i for i, word in enumerate(f.values)} for f in tree.features]
        self.feature = np.array([node.feature for node in nodes])
        self.test = np.array([node.test or "" for node in nodes])
        self.fan = np.array([len(node.children) for node in nodes])
        self.first_child = self.fan.cumsum() - self.fan + 1
        sizes, parents = np.array([n.rows for n in nodes]), np.arange(len(nodes)).repeat(self.fan)
        self.portion = np.append(1, sizes[1:] / np.bincount(parents, sizes[1:])[parents])
        if tree.classes:
            self.outcomes = np.array([node.counts for node in nodes]) / sizes[:, None]
        else:
            self.outcomes = np.array([[node.mean] for node in nodes])
        # For each node, the value on the branch to it; both sides of a comparison hold the same.
        operands = (
            self._number(node.feature, node.values[branch * (node.test == "each")])
            for node in nodes
            for branch in range(len(node.children))
        )
        self.operand = np.array([np.nan, *operands])
        # Complex numbers sort as pairs, so one search finds a parent's child for a value.
        self.branches = parents + 1j * self.operand[1:]

    def predict(self, columns: dict[int, Column], count: int) -> list[Value]:
        """`columns` holds each feature that the tree asks about, by its index."""
        table = np.zeros((count, len(columns) or 1))
        place_of = np.zeros(len(self.tree.features) or 1, np.intp)
        for place, (feature, column) in enumerate(columns.items()):
            numbers = [*(self._number(feature, value) for value in column.values), np.nan]
            table[:, place], place_of[feature] = np.array(numbers)[column.codes], place
        whole_rows = table.view(f"V{table.strides[0]}").ravel()
        _, firsts, copies = np.unique(whole_rows, return_index=True, return_inverse=True)
        step = min(ROWS_AT_ONCE, self._room)
        predictions: list[Value] = []
        for start in tracked("classifying", range(0, len(firsts), step)):
            votes = self._votes(table[firsts[start : start + step]], place_of)
            predictions += self._verdicts(votes)
        return [predictions[copy] for copy in copies.tolist()]

    @property
    def _room(self) -> int:
        return CELLS_AT_ONCE // int(self.outcomes.shape[1]) + 1

    def _number(self, feature: int, value: Value) -> float:
        return self.places[feature].get(value, np.nan) if isinstance(value, str) else value

    def _verdicts(self, votes: Floats) -> Iterable[Value]:
        if not self.tree.classes:
            return map(float, votes[:, 0])
        winners = (votes >= votes.max(axis=1, keepdims=True) - TIE).argmax(axis=1)
        return map(self.tree.classes.__getitem__, winners.tolist())

    def _votes(self, table: Floats, place_of: Ints) -> Floats:
        count = len(table)
        votes = np.zeros((count, self.outcomes.shape[1]))
        waiting = [(np.arange(count), np.zeros(count, np.intp), np.ones(count))]
        while waiting:
            rows, nodes, shares = waiting.pop()
            if (ended := self.fan[nodes] == 0).any():
                starts, _ = runs(voters := rows[ended])
                cast = self.outcomes[nodes[ended]] * shares[ended, None]
                votes[voters[starts]] += np.add.reduceat(cast, starts)
                rows, nodes, shares = rows[~ended], nodes[~ended], shares[~ended]
            children, lost = self._children(nodes, table[rows, place_of[self.feature[nodes]]])
            parts = np.where(lost, self.fan[nodes], 1)
            rows, nodes = rows.repeat(parts), ranges(children, parts)
            shares = shares.repeat(parts) * np.where(lost.repeat(parts), self.portion[nodes], 1)
            pieces = (slice(i, i + self._room) for i in range(0, len(rows), self._room))
            waiting += [(rows[piece], nodes[piece], shares[piece]) for piece in pieces]
        return votes

    def _children(self, nodes: Ints, values: Floats) -> tuple[Ints, NDArray[np.bool_]]:
        """The child that each value leads to, or the first; and which values lead to none."""
        first, tests, lost = self.first_child[nodes], self.test[nodes], np.isnan(values)
        operands = self.operand[first]
        children = first + np.where(tests == ">=", values < operands, values != operands)
        if len(each := np.flatnonzero((tests == "each") & ~lost)):
            wanted = nodes[each] + 1j * values[each]
            found = self.branches.searchsorted(wanted).clip(max=len(self.branches) - 1)
            children[each], lost[each] = found + 1, self.branches[found] != wanted
        return np.where(lost, first, children), lost
