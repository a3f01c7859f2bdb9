"""Turns traits, attributes and entities into the deck's columns, with the rules between them."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from graphlib import CycleError, TopologicalSorter
from itertools import pairwise

from knowledge.deck import KINDS, Question
from knowledge.errors import Refusal
from knowledge.source.parse import Entity, Source, read_mark, read_share

THRESHOLD = re.compile(r"(living|age|born|died|lifespan|debut)([<>])(-?[\d.]+)")
RATES = ("base", "fill", "err", "unsure")
LINKS = ("for", "any", "opposite", "rewords")
USES = {"crowd", "circle", "apart", "flag", "grown-up"}
# XiaoIce's players denied a true fact about half as often as they erred overall.
MISSED = 0.5
# A rule this strong makes the other question sound settled.
NEARLY_ALWAYS = 0.85


@dataclass
class Trait:
    id: str
    en: str
    zh: str
    place: str
    entity: Entity | None = None
    attribute: str = ""
    kind: str = ""
    group: str = ""
    edge: float = 1
    demand: float = 1
    threshold: tuple[str, str, float] | None = None
    marks: dict[str, float] = field(default_factory=dict)
    """What a yes to it brings with it."""
    links: dict[str, list[str]] = field(default_factory=dict)
    rates: dict[str, float] = field(default_factory=dict)
    uses: set[str] = field(default_factory=set)

    def follow(self, rule: str) -> None:
        name, _, value = rule.partition("=")
        if name in LINKS:
            self.links[name] = value.split("+") if value else []
        elif name in RATES:
            self.rates[name] = read_share(value, rule)
        elif name == "kind" and value in KINDS:
            self.kind = value
        elif name == "group":
            self.group = value
        elif name in ("edge", "demand") and float(value) > 0:
            setattr(self, name, float(value))
        elif name == "use" and value in USES:
            self.uses.add(value)
        elif name == "when" and (match := THRESHOLD.fullmatch(value)):
            self.threshold = match[1], match[2], float(match[3])
        elif name in ("kind", "use", "when", "edge", "demand"):
            raise ValueError(f"unknown rule {rule}")
        else:
            trait, share = read_mark(rule)
            self.marks[trait] = share


class Catalogue:
    """Has a column for each trait, and for each pair of attribute and entity that is in use.

    Flags are never asked, so they come after the last question.
    """

    def __init__(self, source: Source, used: Iterable[str]) -> None:
        self.source, self.faults = source, source.faults
        self._attributes = {attribute.id: attribute for attribute in source.attributes}
        self._entities = {entity.id: entity for entity in source.entities}
        self._written = {trait.id: trait for trait in source.traits}
        found = self._reach([*self._written, *used])
        distinct = {trait.id: trait for trait in found.values()}
        self.traits = sorted(distinct.values(), key=lambda t: ("flag" in t.uses, t.id))
        self.asked = sum("flag" not in trait.uses for trait in self.traits)
        by_id = {trait.id: column for column, trait in enumerate(self.traits)}
        self.columns = {name: by_id[trait.id] for name, trait in found.items()}
        self.brings = [
            {self.columns[name]: share for name, share in trait.marks.items() if name in found}
            for trait in self.traits
        ]
        self.scopes, self.members = self._linked("for"), self._linked("any")
        for column, members in enumerate(self.members):
            for member in members:
                self.brings[member][column] = 1
        for looser, stricter in self._rungs():
            self.brings[stricter][looser] = 1
        self.parents = [[up for up, share in ups.items() if share == 1] for ups in self.brings]
        self.excluded = [[up for up, share in ups.items() if share == 0] for ups in self.brings]
        self.rewords = self._linked("rewords")
        self.implied = self._implied()

    def questions(self, holders: list[int]) -> list[Question]:
        opposites = self._linked("opposite")
        return [
            Question(
                trait.id,
                trait.en,
                trait.zh,
                trait.rates.get("err", KINDS[kind := trait.kind or "trivia"][0]),
                trait.rates.get("unsure", KINDS[kind][1]),
                tuple(up for up in sorted(self.implied[column]) if up < self.asked),
                tuple(other for other in self.excluded[column] if other < self.asked),
                self.members[column],
                trait.group,
                self.scopes[column],
                trait.threshold[0] if trait.threshold else "",
                False,
                kind,
                next(iter(opposites[column]), None),
                next(iter(self.rewords[column]), None),
                "apart" in trait.uses,
                "grown-up" in trait.uses,
                holders[column],
                trait.attribute,
                trait.entity.en if trait.entity else "",
                trait.entity.zh if trait.entity else "",
                trait.rates.get("err", KINDS[kind][0]) * MISSED,
                tuple(
                    up
                    for up, share in self.brings[column].items()
                    if NEARLY_ALWAYS <= share < 1 and up < self.asked
                ),
            )
            for column, trait in enumerate(self.traits[: self.asked])
        ]

    def _reach(self, names: list[str]) -> dict[str, Trait]:
        """The traits by every name that leads to them, and all that their rules name in turn."""
        found: dict[str, Trait] = {}
        waiting = [(name, "") for name in names]
        while waiting:
            name, place = waiting.pop()
            if name in found:
                continue
            attribute, _, id = name.rpartition("=")
            if (entity := self._entities.get(id)) and attribute == entity.attribute:
                attribute = ""
            id = name if attribute else id
            if trait := found.get(id) or self._trait(id, attribute, entity):
                found[name] = found[id] = trait
                named = (*trait.marks, *(n for names in trait.links.values() for n in names))
                waiting += [(other, trait.place) for other in named if other not in found]
            elif place:
                self.faults.append(f"{place}: unknown trait {name}")
        return found

    def _trait(self, id: str, attribute: str, entity: Entity | None) -> Trait | None:
        written = self._written.get(id)
        if entity and (template := self._attributes.get(attribute or entity.attribute)):
            en, zh = template.en.replace("{}", entity.en), template.zh.replace("{}", entity.zh)
            trait = Trait(id, en, zh, (written or entity).place, entity, template.id)
            # An actor in a work inherits nothing that its characters do.
            rules = template.rules + ([] if attribute else entity.rules)
        elif written and not attribute:
            trait, rules = Trait(id, written.en, written.zh, written.place), []
        else:
            return None
        for rule in rules + (written.rules if written else []):
            try:
                trait.follow(rule)
            except ValueError as error:
                self.faults.append(f"{trait.place}: {error}")
        return trait

    def _linked(self, rule: str) -> list[tuple[int, ...]]:
        columns = self.columns
        named = (trait.links.get(rule) for trait in self.traits)
        return [
            tuple(columns[n] for n in names if n in columns) if names else () for names in named
        ]

    def _rungs(self) -> Iterator[tuple[int, int]]:
        """Each pair of neighbours on a ladder of ages or dates, the looser first."""
        ladders = defaultdict(list)
        for column, trait in enumerate(self.traits):
            if trait.threshold:
                scale, side, limit = trait.threshold
                rung = limit if side == ">" else -limit
                ladders[scale, side, self.scopes[column]].append((rung, column))
        for ladder in ladders.values():
            yield from pairwise(column for _, column in sorted(ladder))

    def _implied(self) -> list[set[int]]:
        """For each column, all that a yes to it makes true."""
        above = dict(enumerate(self.parents))
        implied: list[set[int]] = [set() for _ in self.traits]
        try:
            for column in TopologicalSorter(above).static_order():
                implied[column].update(above[column], *(implied[up] for up in above[column]))
        except CycleError as error:
            circle = " > ".join(self.traits[column].id for column in error.args[1])
            raise Refusal("circular-traits", circle) from None
        return implied
