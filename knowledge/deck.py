"""A deck: characters, questions, and the share of players who would say yes to each pair."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from knowledge.text import fold

Lang = Literal["en", "zh"]
Answer = Literal["yes", "no", "unknown", "probably", "probably-not"]
Floats = NDArray[np.float64]
Cells = NDArray[np.uint8]

BUNDLED = "bundled"
# A cell is one byte, so that 100,000 characters by 500 questions fit in 50 MB.
CERTAIN = 200
# The rates for a question that states none of its own.
ERROR_RATE = 0.02
UNSURE_RATE = 0.05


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
    # A yes here is a no to the rest of the group.
    group: str = ""
    # The question makes sense only for characters who have all of these columns.
    scope: tuple[int, ...] = ()
    # Questions on one scale, such as age, are all unknown to a player who doesn't know one.
    scale: str = ""
    # A player added it, so most characters have no answer to it yet.
    taught: bool = False

    def text(self, lang: str) -> str:
        return in_language(lang, self.en, self.zh)


@dataclass
class Deck:
    key: str
    """What lessons are filed under: BUNDLED, or the full path of a table."""
    characters: list[Character]
    questions: list[Question]
    cells: Cells
    """A row a character and a column a question, from 0 to CERTAIN."""
    weights: Floats
    unknown: NDArray[np.bool_] | None = None
    """Marks the cells that a table left empty. Taught rows and columns lie outside it."""
    stranger_share: float = 0.01
    """How often players think of somebody who is not in the deck."""
    splits: dict[int, list[tuple[int, int]]] = field(default_factory=dict)
    """Learned splits: for a row, each rival's row and the column that tells the two apart."""
    disputed: dict[int, list[int]] = field(default_factory=dict)
    """For a row, the columns on which a game or two has contradicted the deck."""

    @cached_property
    def rows(self) -> dict[str, int]:
        return {character.id: row for row, character in enumerate(self.characters)}

    @cached_property
    def columns(self) -> dict[str, int]:
        return {question.id: column for column, question in enumerate(self.questions)}

    @cached_property
    def rows_by_name(self) -> dict[str, int]:
        """By folded name, or failing that by alias; -1 where several share one."""
        by_alias = _unambiguous(character.aliases for character in self.characters)
        return by_alias | _unambiguous((c.en, c.zh) for c in self.characters)

    @cached_property
    def columns_by_wording(self) -> dict[str, int]:
        return _unambiguous((question.en, question.zh) for question in self.questions)

    def share(self, row: int, column: int) -> float:
        return int(self.cells[row, column]) / CERTAIN


def to_cells(shares: NDArray[np.floating]) -> Cells:
    return (shares * CERTAIN + 0.5).astype(np.uint8)


def _unambiguous(spellings: Iterable[Iterable[str]]) -> dict[str, int]:
    found: dict[str, int] = {}
    for index, texts in enumerate(spellings):
        for text in texts:
            if text and found.setdefault(key := fold(text), index) != index:
                found[key] = -1
    return found
