"""Finds a known character or question from what a player types."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Iterator
from copy import copy
from functools import cache, cached_property
from heapq import merge
from itertools import chain, filterfalse

import numpy as np
from rapidfuzz import fuzz, process
from rapidfuzz.distance import OSA

from knowledge.cache import collector_paused
from knowledge.cells import CERTAIN, Indices
from knowledge.deck import WORKS, Deck
from knowledge.progress import tracked
from knowledge.text import HAN, fold

TAG = re.compile(r"\s*[(（].*[)）]$")
DECORATION = re.compile(r"[\u0300-\u036f\s·•・.,'’\-_()]")
# The pinyin library gives these characters their everyday reading, not the one in surnames.
SURNAMES = {
    "曾": "zeng",
    "单": "shan",
    "解": "xie",
    "仇": "qiu",
    "朴": "piao",
    "查": "zha",
    "区": "ou",
}
BOILERPLATE = re.compile(
    r"\b(is|are|does|do|did|has|have|was|can|your|the|this|character|person|it|he|she|they|an?)\b"
    r"|你想的(人物?|角色)|这个(人|角色)|\bta|[他她它是吗？?]",
    re.ASCII,
)
TYPO = 72
# Past one wrong letter in this many, a near spelling is more often another name than a typo.
LETTERS_PER_TYPO = 5
TYPOS = 6
SMALL_TYPO = 88
NEAR_REPEAT = 80
# In bytes: five letters, or two Chinese characters.
SHORTEST_TITLE_PART = 5


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


class Readings(dict[int, str]):
    """A table for `str.translate`, from a Chinese character to its pinyin."""

    def __missing__(self, code: int) -> str:
        from pypinyin.pinyin_dict import pinyin_dict

        self[code] = _bare(pinyin_dict.get(code, chr(code)).partition(",")[0])
        return self[code]


READINGS = Readings()


def _pinyin(name: str) -> str:
    return (SURNAMES.get(name[0], name[0]) + name[1:]).translate(READINGS)


def _bare(name: str) -> str:
    """Without case, accents, spaces or the dots between the parts of a name."""
    return DECORATION.sub("", unicodedata.normalize("NFKD", name.casefold())) or name.strip()


def _untitled(bare: str) -> str:
    return bare.strip("《》").removeprefix("the")


def _simplified(text: str) -> str:
    return _simplifier()(text) if HAN.search(text) else text


class Spellings:
    """The ways to spell some of a deck's characters."""

    @collector_paused()
    def __init__(self, deck: Deck, rows: Iterable[int]) -> None:
        self.obscurity: list[float] = (-deck.weights).tolist()
        self.full: dict[str, tuple[int, ...]] = {}
        self.bare: dict[str, tuple[int, ...]] = {}
        for row in tracked("indexing", sorted(rows, key=self.obscurity.__getitem__)):
            # Most spellings are one character's alone, and share its tuple.
            character, own = deck.characters[row], (row,)
            names = [name for name in (character.en, character.zh) if name]
            for name in set(map(fold, names)):
                self.full[name] = self.full.get(name, ()) + own
            # The deck's own Chinese is simplified; what players taught may not be.
            others = character.aliases + (() if character.about_zh else (*map(_simplified, names),))
            untagged = (TAG.sub("", name) or name for name in names if name[-1] in ")）")
            for name in sorted(set(map(_bare, {*names, *untagged, *others}))):
                self.bare[name] = self.bare.get(name, ()) + own

    @cached_property
    @collector_paused()
    def searchable(self) -> dict[str, tuple[int, ...]]:
        """Every spelling and its pinyin, the best known first, so that a search can stop early."""
        found = dict(self.bare)
        for spelling, rows in tracked("indexing", self.bare.items()):
            if HAN.search(spelling):
                sound = _pinyin(spelling)
                found[sound] = found.get(sound, ()) + rows
        # A name as it is written comes before another's pinyin.
        order = sorted(found, key=lambda key: (key not in self.bare, self.obscurity[found[key][0]]))
        return {key: found[key] for key in order}

    def containing(self, part: str) -> Iterator[int]:
        text, end = self._lines, 0
        while (found := text.find(part, end)) >= 0:
            end = text.find("\n", found + 1)
            yield from self.searchable[text[text.rfind("\n", 0, found + 1) + 1 : end]]

    def sounding_like(self, sound: str) -> list[tuple[int, float]]:
        close = process.extract(
            sound, self._sounds, scorer=fuzz.ratio, score_cutoff=TYPO, limit=TYPOS
        )
        return [
            (row, score)
            for spelling, score, _ in close
            if OSA.distance(sound, spelling) <= max(len(sound), len(spelling)) // LETTERS_PER_TYPO
            for row in self.searchable[spelling]
        ]

    @cached_property
    def _lines(self) -> str:
        return "\n".join(["", *self.searchable, ""])

    @cached_property
    def _sounds(self) -> list[str]:
        return list(filterfalse(HAN.search, self.searchable))


class Names:
    def __init__(self, deck: Deck, base: Names | None = None) -> None:
        """`base` is the deck before it learned. Only the rows that differ are indexed again."""
        self.deck = deck
        before = base.deck.weights if base else np.empty(0)
        played = np.flatnonzero(deck.weights[: len(before)] != before).tolist()
        # A character that a player has renamed is still found by the name it had.
        pairs = enumerate(zip(base.deck.characters if base else (), deck.characters, strict=False))
        changed = {*played, *(row for row, (old, new) in pairs if old is not new)}
        own = Spellings(deck, [*changed, *range(len(before), len(deck.characters))])
        self.parts: list[Spellings] = [*base.parts, own] if base else [own]
        self.allowed: Container[int] = range(len(deck.characters))
        self._last_typos: tuple[str, list[tuple[int, float]]] = "", []

    def among(self, rows: Indices) -> Names:
        """The same index, finding only these."""
        names = copy(self)
        names.allowed = set(rows.tolist())
        return names

    def exactly(self, name: str) -> list[int]:
        """Who goes by this name: several, if they are namesakes."""
        return (
            sorted(self._listed(part.full.get(fold(name), ()) for part in self.parts))
            or self._spelt(_bare(name))
            or self._spelt(_bare(_simplified(name)))
        )

    def search(self, query: str, limit: int | None = None) -> list[int]:
        """Whole names, a work's cast, beginnings, parts, then typos; in each, the better known."""
        if not query.strip():
            return []
        key = _bare(_simplified(query))
        found = dict.fromkeys(sorted(self.exactly(query) + self._sounded(key), key=self._obscurity))
        cast = self._cast(self._works.get(_untitled(key), []))
        beginnings, parts = self._containing(f"\n{key}"), self._containing(key)
        for row in chain(cast, beginnings, parts, self._cast_of_works_with(key)):
            if limit and len(found) >= limit:
                break
            if row in self.allowed:
                found[row] = None
        if len(found) < min(limit or 1, TYPOS):
            found.update(dict.fromkeys(row for row, _ in self._typos(key)))
        return list(found)[:limit]

    def likely(self, name: str) -> list[int]:
        """Who goes by this name, its pinyin, or the same but for a slip of the finger."""
        key = _bare(_simplified(name))
        if exact := self.exactly(name) or self._sounded(key):
            return exact
        # Many Chinese names sound alike, so for them a typo is only ever a suggestion.
        typos = [] if HAN.search(key) else self._typos(key)
        return [row for row, score in typos[:1] if score >= SMALL_TYPO]

    def warm(self) -> None:
        """Does the slow work of the first search."""
        self.search("預熱一下", TYPOS)

    def _obscurity(self, row: int) -> float:
        return -float(self.deck.weights[row])

    @cached_property
    def _works(self) -> dict[str, list[int]]:
        """The columns that ask about each work, by the work's names."""
        columns = defaultdict(list)
        for column, question in enumerate(self.deck.questions):
            if question.attribute in WORKS:
                for name in {question.entity_en, question.entity_zh}:
                    columns[_untitled(_bare(name))].append(column)
        return columns

    def _cast(self, columns: Iterable[int]) -> Iterator[int]:
        """A work's characters come before its actors."""
        for column in sorted(columns, key=lambda c: WORKS.index(self.deck.questions[c].attribute)):
            rows = np.flatnonzero(self.deck.cells.column(column) > CERTAIN // 2).tolist()
            yield from sorted(rows, key=self._obscurity)

    def _cast_of_works_with(self, key: str) -> Iterator[int]:
        if len(key.encode()) >= SHORTEST_TITLE_PART:
            yield from self._cast(
                c for name, own in self._works.items() if key in name for c in own
            )

    def _spelt(self, key: str) -> list[int]:
        return sorted(self._listed(part.bare.get(key, ()) for part in self.parts))

    def _sounded(self, key: str) -> list[int]:
        return self._listed(part.searchable.get(key, ()) for part in self.parts)

    def _containing(self, text: str) -> Iterator[int]:
        return merge(*(part.containing(text) for part in self.parts), key=self._obscurity)

    def _typos(self, key: str) -> list[tuple[int, float]]:
        if self._last_typos[0] != key:
            # A Chinese typo is usually another character with the same sound.
            sound = _pinyin(key) if HAN.search(key) else key
            close = chain.from_iterable(part.sounding_like(sound) for part in self.parts)
            self._last_typos = key, sorted(close, key=lambda typo: -typo[1])
        return [typo for typo in self._last_typos[1] if typo[0] in self.allowed]

    def _listed(self, lists: Iterable[Iterable[int]]) -> list[int]:
        return [row for row in dict.fromkeys(chain.from_iterable(lists)) if row in self.allowed]


class Wordings:
    def __init__(self, deck: Deck) -> None:
        texts = [(c, t) for c, q in enumerate(deck.questions) for t in (q.en, q.zh) if t]
        self.columns = [column for column, _ in texts]
        self.obscurity = [-question.holders for question in deck.questions]
        self.full = {fold(text): column for column, text in texts}
        self.gists = [_gist(text) for _, text in texts]

    def exactly(self, question: str) -> int | None:
        return self.full.get(fold(question), self.full.get(fold(_simplified(question))))

    def search(self, query: str) -> list[int]:
        """The questions that hold every word of the query, the most widely true first."""
        found = list(self.full)
        for word in fold(_simplified(query)).split():
            start = "(?<![a-z])" if word.isascii() else ""
            found = list(filter(re.compile(start + re.escape(word)).search, found))
        return sorted({self.full[text] for text in found}, key=lambda c: (self.obscurity[c], c))

    def nearly(self, question: str, limit: int = 3) -> list[int]:
        gist = _gist(_simplified(question))
        close = process.extract(
            gist, self.gists, scorer=fuzz.token_sort_ratio, score_cutoff=NEAR_REPEAT, limit=limit
        )
        return list(dict.fromkeys(self.columns[index] for _, _, index in close)) if gist else []


def _gist(question: str) -> str:
    return " ".join(BOILERPLATE.sub("", question.casefold()).split())
