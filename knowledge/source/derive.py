"""Derives the bundled deck's cells from its records and the rules of its catalogue."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain

import numpy as np

from knowledge.cells import CERTAIN, Floats, Indices, Lists, Sparse
from knowledge.deck import BUNDLED, Deck
from knowledge.source.catalogue import Catalogue
from knowledge.source.estimate import Estimates
from knowledge.source.facts import Facts
from knowledge.source.parse import Source, read_mark

# However large the deck, about a third of real games are about somebody whom it lacks.
STRANGER_SHARE = 1 / 3


class Derivation:
    def __init__(self, source: Source) -> None:
        self.source, self.records = source, source.records
        marks = list(chain.from_iterable(record.marks for record in self.records))
        meanings = {}
        for mark in set(marks):
            with suppress(ValueError):
                meanings[mark] = read_mark(mark)
        self.catalogue = Catalogue(source, sorted({name for name, _ in meanings.values()}))
        self.hard = self._rules(lambda share: share == 1)
        self.stated = self._stated(marks, meanings)
        self.recorded = Facts(self.stated.keys, self._implied(self.stated).keys, in_order=True)
        """What each record states, and all that follows from it for certain."""
        self.certain = self.recorded.where(self.recorded.values == CERTAIN)
        self.ruled_out = self.certain.through(self._rules(lambda share: share == 0))

    def deck(self) -> Deck:
        catalogue, recorded, count = self.catalogue, self.recorded, len(self.records)
        # Soft implications start from what is recorded, so they cannot feed on each other.
        soft = recorded.through(self._rules(lambda share: 0 < share < 1))
        soft = soft.without(self.stated).without(self.ruled_out)
        known = Facts(recorded.keys, soft.keys, self._implied(soft).keys, in_order=True)
        held = known.where(known.values >= CERTAIN // 2)
        holders = np.bincount(held.columns, minlength=len(catalogue.traits))
        crowds = self._foremost("crowd", held, holders)
        circles = self._foremost("circle", held, holders) * (crowds.max(initial=0) + 1) + crowds
        estimates = Estimates(catalogue, held, count)
        dates = estimates.dates(self.records, self._debuts(), self.stated)
        guessed = Facts(*dates, *estimates.silences(crowds))
        guessed = guessed.without(Facts(self.stated.keys, self.ruled_out.keys, in_order=True))
        cells = Facts(known.keys, guessed.keys, in_order=True)
        cells = Facts(cells.keys, *self._reworded(cells, held), in_order=True)
        cells = cells.where((cells.values > 0) & (cells.columns < catalogue.asked))
        stated = recorded.where(recorded.columns < catalogue.asked)
        flags = enumerate(catalogue.traits[catalogue.asked :], catalogue.asked)
        renamed = self.source.renamed.items()
        return Deck(
            BUNDLED,
            [record.character for record in self.records],
            catalogue.questions(holders.tolist()),
            Sparse.of((count, catalogue.asked), cells.rows, cells.columns, cells.values),
            self._weights(held),
            stranger_share=STRANGER_SHARE,
            stated=Lists.of(count, stated.rows, stated.columns, stated.values),
            crowds=np.array([np.unique(circles, return_inverse=True)[1], crowds]),
            flags={trait.id: held.rows_of(column) for column, trait in flags},
            renamed={
                old: catalogue.columns[new] for old, new in renamed if new in catalogue.columns
            },
        )

    def _stated(self, marks: list[str], meanings: dict[str, tuple[str, float]]) -> Facts:
        columns, codes = self.catalogue.columns, dict.fromkeys(marks, -1)
        for mark, (name, share) in meanings.items():
            if name in columns:
                codes[mark] = columns[name] << 8 | round(share * CERTAIN)
        coded = np.fromiter(map(codes.__getitem__, marks), np.int64, len(marks))
        rows = np.repeat(np.arange(len(self.records)), [len(r.marks) for r in self.records])
        for index in np.flatnonzero(coded < 0):
            mark, place = marks[index], self.records[rows[index]].place
            cause = "unknown trait" if mark in meanings else "a share is from 0 to 1, unlike"
            self.source.faults.append(f"{place}: {cause} {mark}")
        keys = Facts.pack(coded >> 8, rows, coded & 255)[coded >= 0][::-1]
        # A character's own mark comes after the shared one, and overrides it.
        return Facts(keys[np.unique(keys >> 8, return_index=True)[1]])

    def _rules(self, wanted: Callable[[float], bool]) -> Lists:
        """A no is passed on at full strength, like a yes."""
        brings = self.catalogue.brings
        rules = [
            (column, other, round((share or 1) * CERTAIN))
            for column, shares in enumerate(brings)
            for other, share in shares.items()
            if wanted(share)
        ]
        return Lists.of(len(brings), *np.array(rules, np.intp).reshape(-1, 3).T)

    def _implied(self, facts: Facts) -> Facts:
        """All that follows from these, wherever the record does not speak for itself."""
        steps = [facts.keys[:0]]
        while facts := facts.where(facts.values > 0).through(self.hard).without(self.stated):
            steps.append(facts.keys)
        return Facts(*steps, in_order=True)

    def _foremost(self, use: str, held: Facts, holders: Indices) -> Indices:
        """Numbers the rows by the surest, and then the rarest, of their traits with this use."""
        facts = held.where(np.array([use in t.uses for t in self.catalogue.traits])[held.columns])
        order = np.lexsort((-holders[facts.columns], facts.values))
        rows, last = np.unique(facts.rows[order][::-1], return_index=True)
        chosen = np.full(len(self.records), -1)
        chosen[rows] = facts.columns[order][::-1][last]
        return np.unique(chosen, return_inverse=True)[1]

    def _weights(self, held: Facts) -> Floats:
        """Fame, times the demand for each of the character's traits."""
        demands = np.array([trait.demand for trait in self.catalogue.traits])
        weights = np.array([record.weight for record in self.records])
        facts = held.where((demands != 1)[held.columns] & (held.values > CERTAIN // 2))
        np.multiply.at(weights, facts.rows, demands[facts.columns])
        return weights.round(2)

    def _debuts(self) -> Floats:
        """A record with no years of its own has that of its latest work."""
        works = (
            t.entity if t.entity and t.id == t.entity.id else None for t in self.catalogue.traits
        )
        years = np.array([work.year if work else None for work in works], float)
        inherited = np.full(len(self.records), np.nan)
        np.fmax.at(inherited, self.certain.rows, years[self.certain.columns])
        own = np.array([record.debut for record in self.records], float)
        return np.where(np.isnan(own), inherited, own)

    def _reworded(self, cells: Facts, held: Facts) -> Iterator[Indices]:
        catalogue = self.catalogue
        for column, originals in enumerate(catalogue.rewords):
            for original in originals:
                copied = cells.of_column(original)
                for need in catalogue.scopes[column]:
                    copied = copied.where(np.isin(copied.rows, held.rows_of(need)))
                yield Facts.pack(column, copied.rows, copied.values)
