"""The cells on which a record is silent: those that its years answer, and estimates of the rest."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from knowledge.cells import CERTAIN, Floats, Indices, Mask, to_bytes
from knowledge.source.catalogue import Catalogue, Trait
from knowledge.source.facts import Facts
from knowledge.source.parse import Record

AS_OF = 2026
# A silent record gets this part of the trait's rate in its crowd: writers list what stands out.
OVERLOOKED = 0.12
# A crowd that never uses a trait has not considered it, and gets this part of its rate elsewhere.
UNCONSIDERED = 0.4
CONSIDERABLE = ("story", "looks", "trivia")
# Players' rates of error already cover a smaller estimate, and keeping those won no more games.
LEAST_ESTIMATE = 0.08
# A trait that so few have is their mark, which no writer would overlook.
FEWEST_HOLDERS = 4
# Where a record marks one rung of a ladder of dates, its years count this much for stricter ones.
OUTRANKED = 0.25


class Estimates:
    def __init__(self, catalogue: Catalogue, held: Facts, count: int) -> None:
        """`held` has the cells that are more yes than no."""
        self.catalogue, self.held, self.count = catalogue, held, count
        self._masks: dict[int, Mask] = {}

    def dates(self, records: list[Record], debuts: Floats, stated: Facts) -> Iterator[Indices]:
        catalogue = self.catalogue
        scales, traits = _scales(records, debuts), catalogue.traits
        dated = ~np.isnan(scales["born"]) | ~np.isnan(debuts)
        for column, trait in enumerate(traits):
            # A thing has no years, but is not therefore presumed alive.
            if "apart" in trait.uses:
                dated |= self._has(column)
        ladders = [(c, t, t.threshold) for c, t in enumerate(traits) if t.threshold]
        marked: dict[str, Mask] = defaultdict(lambda: np.zeros(self.count, bool))
        for column, _, (scale, _, _) in ladders:
            own = stated.of_column(column)
            marked[scale][own.rows[own.values >= CERTAIN // 2]] = True
        # Being alive decides who is asked about age, and who about death.
        for column, trait, (scale, side, limit) in sorted(
            ladders, key=lambda x: x[2][0] != "living"
        ):
            # Its parents are the looser rungs, which follow from it and are no condition.
            rows = self._in_scope((catalogue.scopes[column], tuple(catalogue.excluded[column])))
            past = (scales[scale][rows] - limit) / trait.edge
            shares = 0.5 + 0.5 * np.tanh(past / 2 if side == ">" else -past / 2)
            shares = np.where(np.isnan(shares), trait.rates.get("base", 0.5) * ~dated[rows], shares)
            shares[(marked[scale] & ~self._has(column))[rows]] *= OUTRANKED
            self._has(column)[rows[shares >= 0.5]] = True
            kept = shares >= LEAST_ESTIMATE
            yield Facts.pack(column, rows[kept], to_bytes(shares[kept]))

    def silences(self, crowds: Indices) -> Iterator[Indices]:
        traits, held, width = self.catalogue.traits, self.held, crowds.max(initial=0) + 1
        spots = held.columns * width + crowds[held.rows]
        counts = np.bincount(spots, minlength=len(traits) * width).reshape(-1, width)
        by_needs, groups = defaultdict(list), defaultdict(list)
        for column, (trait, holders) in enumerate(zip(traits, counts.sum(axis=1), strict=True)):
            groups[trait.group].append(column)
            derived = trait.threshold or "any" in trait.links or "rewords" in trait.links
            if not derived and trait.rates.get("base", holders >= FEWEST_HOLDERS):
                by_needs[self._needs(column)].append(column)
        taken: dict[str, Mask] = {"": np.zeros(self.count, bool)}
        for needs, columns in by_needs.items():
            rows = self._in_scope(needs)
            homes = crowds[rows]
            sizes = np.bincount(homes, minlength=width)
            for column in columns:
                trait = traits[column]
                rates = _silent_rates(trait, counts[column], sizes)
                if rates.max() < LEAST_ESTIMATE:
                    continue
                if trait.group not in taken:
                    taken[trait.group] = np.zeros(self.count, bool)
                    for member in groups[trait.group]:
                        taken[trait.group][held.rows_of(member)] = True
                kept = (rates >= LEAST_ESTIMATE)[homes] & ~taken[trait.group][rows]
                yield Facts.pack(column, rows[kept], to_bytes(rates)[homes[kept]])

    def _needs(self, column: int) -> tuple[tuple[int, ...], tuple[int, ...]]:
        """What a character must have to be likely to have this, and what it must lack."""
        catalogue = self.catalogue
        parents = (up for up in catalogue.parents[column] if not catalogue.members[up])
        return (*catalogue.scopes[column], *parents), tuple(catalogue.excluded[column])

    def _in_scope(self, needs: tuple[tuple[int, ...], tuple[int, ...]]) -> Indices:
        inside = np.ones(self.count, bool)
        for column in needs[0]:
            inside &= self._has(column)
        for column in needs[1]:
            inside &= ~self._has(column)
        return np.flatnonzero(inside)

    def _has(self, column: int) -> Mask:
        if column not in self._masks:
            self._masks[column] = np.zeros(self.count, bool)
            self._masks[column][self.held.rows_of(column)] = True
        return self._masks[column]


def _silent_rates(trait: Trait, holders: Indices, sizes: Indices) -> Floats:
    """For each crowd, the share for a character in the trait's scope whose record is silent."""
    rates = trait.rates.get("fill", OVERLOOKED) * np.minimum(holders / np.maximum(sizes, 1), 1)
    if trait.kind in CONSIDERABLE:
        elsewhere = min(holders.sum() / max(sizes[holders > 0].sum(), 1), 0.5)
        rates[holders == 0] = UNCONSIDERED * elsewhere
    floored: Floats = np.maximum(rates, trait.rates.get("base", 0)) * (sizes > 0)
    return floored


def _scales(records: list[Record], debuts: Floats) -> dict[str, Floats]:
    born = np.array([record.character.born for record in records], float)
    died = np.array([record.character.died for record in records], float)
    living = np.array([record.living for record in records], bool)
    return {
        "living": np.where(np.isnan(born), np.nan, living),
        "age": np.where(living, AS_OF, died) - born,
        "born": born,
        "died": died,
        "lifespan": died - born,
        "debut": debuts,
    }
