"""A deck: characters, questions, and the share of players who would say yes to each pair."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np

from knowledge.cells import CERTAIN as CERTAIN
from knowledge.cells import Cells, Indices, Lists, Mask
from knowledge.cells import Floats as Floats
from knowledge.text import fold

Lang = Literal["en", "zh"]
Answer = Literal["yes", "no", "unknown", "probably", "probably-not"]

BUNDLED = "bundled"
# The rates for a table's questions and for taught ones, whose players know the subject well.
ERROR_RATE = 0.02
UNSURE_RATE = 0.05
# For each kind of question, how often XiaoIce's players answered wrongly, and didn't know.
KINDS = {
    "basic": (0.025, 0.01),
    "work": (0.03, 0.02),
    "story": (0.05, 0.04),
    "field": (0.06, 0.02),
    "country": (0.09, 0.05),
    "looks": (0.13, 0.04),
    "relationship": (0.13, 0.02),
    "trivia": (0.13, 0.12),
    "age": (0.14, 0.20),
    "hometown": (0.17, 0.16),
}
# The attributes whose entities are a character's works.
WORKS = ("from", "studio", "legend", "member", "starred", "directed", "wrote", "show")


def in_language(lang: str, en: str, zh: str) -> str:
    """Text that has no translation is shown as it was typed."""
    return (zh or en) if lang == "zh" else (en or zh)


class Character(NamedTuple):
    id: str
    en: str
    zh: str = ""
    aliases: tuple[str, ...] = ()
    about_en: str = ""
    about_zh: str = ""
    born: int | None = None
    died: int | None = None

    def name(self, lang: str) -> str:
        return in_language(lang, self.en, self.zh)

    def about(self, lang: str) -> str:
        return in_language(lang, self.about_en, self.about_zh)


class Question(NamedTuple):
    id: str
    en: str
    zh: str = ""
    error_rate: float = ERROR_RATE
    unsure_rate: float = UNSURE_RATE
    # The columns that a yes here makes a yes, directly or through others.
    implies: tuple[int, ...] = ()
    # The columns that a yes here makes a no.
    excludes: tuple[int, ...] = ()
    # The question asks whether any of these columns is true.
    members: tuple[int, ...] = ()
    # A yes here is a no to the rest of the group, save for what it is part of and its own parts.
    group: str = ""
    # The question makes sense only for characters who have all of these columns.
    scope: tuple[int, ...] = ()
    # Questions on one scale, such as age, are all unknown to a player who doesn't know one.
    scale: str = ""
    # A player added it, so most characters have no answer to it yet.
    taught: bool = False
    kind: str = "basic"
    # A no here is as good as a yes to that column.
    opposite: int | None = None
    # It asks what that column asks, in words that suit its own scope.
    rewords: int | None = None
    # Whoever has this, such as a thing, is asked only the questions that have it in their scope.
    apart: bool = False
    # Not for the children's game, whatever its kind.
    grown_up: bool = False
    # How many characters have it, where the deck has counted them.
    holders: int = 0
    # For a question made from a template: the attribute, and the entity's names.
    attribute: str = ""
    entity_en: str = ""
    entity_zh: str = ""
    # How often a true yes is answered no, where that is not the error rate.
    miss_rate: float | None = None
    # The columns that a yes here makes all but certain.
    suggests: tuple[int, ...] = ()
    # For a yes-or-no column of a table: its heading, which the question may put in other words.
    heading: str = ""

    def text(self, lang: str) -> str:
        return in_language(lang, self.en, self.zh)

    @property
    def slips(self) -> tuple[float, float]:
        """How often players say yes wrongly, and how often no."""
        return self.error_rate, self.error_rate if self.miss_rate is None else self.miss_rate

    def entity(self, lang: str) -> str:
        return in_language(lang, self.entity_en, self.entity_zh)


@dataclass
class Deck:
    key: str
    """What lessons are filed under: BUNDLED, or the full path of a table."""
    characters: list[Character]
    questions: list[Question]
    cells: Cells
    """A row a character and a column a question, from 0 to CERTAIN."""
    weights: Floats
    unknown: Mask | None = None
    """Marks the cells that a table left empty. Taught rows and columns lie outside it."""
    stranger_share: float = 0.01
    """How often players think of somebody who is not in the deck."""
    splits: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    """Learned splits: for a row, each rival's row and the column that tells the two apart."""
    disputed: dict[int, list[int]] = field(default_factory=dict)
    """For a row, the columns on which a game or two has contradicted the deck."""
    stated: Lists | None = None
    """For each of the bundled deck's rows, the columns that its record states or implies."""
    crowds: Indices | None = None
    """Two numbers for each of its rows: its circle (a work, a band), and its crowd (anime)."""
    flags: dict[str, Indices] = field(default_factory=dict)
    """The rows that are fit for `kids`, and the `grave` ones, and the `hidden`."""
    learned: Indices | None = None
    """The cells that lessons and games spoke of, as row × width + column, in rising order."""
    renamed: dict[str, int] = field(default_factory=dict)
    """The columns of questions' former ids, which stores may still hold."""
    origin: dict[str, str] = field(default_factory=dict)
    """For a table: its full path as `deck`, and any `sheet` and `encoding` that were asked for."""
    notes: list[tuple[str, str]] = field(default_factory=list)
    """What was guessed or passed over in reading a table, in English and Chinese."""
    readings: list[tuple[str, str]] = field(default_factory=list)
    """How each of a table's columns was read, likewise."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {character.id: row for row, character in enumerate(self.characters)}

    @cached_property
    def columns(self) -> dict[str, int]:
        return self.renamed | {question.id: n for n, question in enumerate(self.questions)}

    @cached_property
    def rows_by_name(self) -> dict[str, int]:
        """By folded name, or failing that by alias; -1 where several share one."""
        by_alias = _unambiguous(character.aliases for character in self.characters)
        return by_alias | _unambiguous((c.en, c.zh) for c in self.characters)

    @cached_property
    def columns_by_wording(self) -> dict[str, int]:
        return _unambiguous((q.en, q.zh, q.heading) for q in self.questions)

    @cached_property
    def name_hashes(self) -> Indices:
        return folded_hashes(name for c in self.characters for name in (c.en, c.zh, *c.aliases))

    @cached_property
    def wording_hashes(self) -> Indices:
        return folded_hashes(text for q in self.questions for text in (q.en, q.zh, q.heading))

    def share(self, row: int, column: int) -> float:
        return int(self.cells.row(row)[column]) / CERTAIN

    def mean_shares(self, rows: Indices) -> Floats:
        return self.cells.weighted(rows, np.full(len(rows), 1 / len(rows))) / CERTAIN

    def works(self, row: int) -> list[int]:
        """The columns of a character's works and bands, the narrowest first."""
        held = self._work_columns[self.cells.row(row)[self._work_columns] >= 0.7 * CERTAIN]
        return sorted(held.tolist(), key=lambda column: self.questions[column].holders)

    @cached_property
    def _work_columns(self) -> Indices:
        return np.flatnonzero([question.attribute in WORKS for question in self.questions])

    def learned_in(self, row: int) -> Mask:
        learned = np.zeros(width := len(self.questions), bool)
        if self.learned is not None:
            start, end = np.searchsorted(self.learned, [row * width, (row + 1) * width])
            learned[self.learned[start:end] - row * width] = True
        return learned

    def stated_in(self, row: int) -> Mask:
        """The columns on which the deck's author spoke for this row. The rest are estimates."""
        stated = np.zeros(len(self.questions), bool)
        if self.stated is not None:
            if row < len(self.stated.starts) - 1:
                stated[self.stated.one(row)[0]] = True
        elif self.unknown is None:
            count, width = getattr(self.cells, "base", self.cells).shape
            stated[:width] = row < count
        elif row < len(self.unknown):
            stated[: self.unknown.shape[1]] = ~self.unknown[row]
        return stated


def folded_hashes(texts: Iterable[str]) -> Indices:
    """One for each text. Folding them all as one is several times as quick."""
    folded = fold("\0".join(texts)).split("\0")
    return np.array([hash(text.strip("? ")) for text in folded])


def _unambiguous(spellings: Iterable[Iterable[str]]) -> dict[str, int]:
    found: dict[str, int] = {}
    for index, texts in enumerate(spellings):
        for text in texts:
            if text and found.setdefault(key := fold(text), index) != index:
                found[key] = -1
    return found
