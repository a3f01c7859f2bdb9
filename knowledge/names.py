"""Finds a known character or question from what a player types."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache, cached_property, lru_cache
from itertools import chain

from rapidfuzz import fuzz, process

from knowledge.deck import Deck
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
TYPOS = 6
SMALL_TYPO = 88
NEAR_REPEAT = 80


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


@lru_cache(maxsize=200_000)
def _pinyin(name: str) -> str:
    from pypinyin.pinyin_dict import pinyin_dict

    readings = [pinyin_dict.get(ord(letter), letter).partition(",")[0] for letter in name]
    return _bare(SURNAMES.get(name[0], readings[0]) + "".join(readings[1:]))


def _bare(name: str) -> str:
    """Without case, accents, spaces or the dots between the parts of a name."""
    return DECORATION.sub("", unicodedata.normalize("NFKD", name.casefold())) or name.strip()


def _simplified(text: str) -> str:
    return _simplifier()(text) if HAN.search(text) else text


class Names:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
        self._last_typos: tuple[str, list[tuple[int, float]]] = "", []
        self.full: dict[str, list[int]] = defaultdict(list)
        self.spellings: dict[str, list[int]] = defaultdict(list)
        for row, character in enumerate(deck.characters):
            names = {name for name in (character.en, character.zh) if name}
            for name in set(map(fold, names)):
                self.full[name].append(row)
            # The deck's own Chinese is simplified; what players taught may not be.
            others = character.aliases if character.about_zh else map(_simplified, names)
            for name in set(map(_bare, {*names, *(TAG.sub("", n) or n for n in names), *others})):
                self.spellings[name].append(row)

    def exactly(self, name: str) -> list[int]:
        """Who goes by this name: several, if they are namesakes."""
        spelt = self.spellings.get(_bare(name)) or self.spellings.get(_bare(_simplified(name)))
        return self.full.get(fold(name)) or spelt or []

    def search(self, query: str, limit: int | None = None) -> list[int]:
        """Whole names first, then beginnings, parts and typos; within each, the better known."""
        if not query.strip():
            return []
        key = _bare(_simplified(query))
        whole = self.exactly(query) + self._searchable.get(key, [])
        found = dict.fromkeys(sorted(whole, key=lambda row: -self.deck.weights[row]))
        for spelling in chain(self._containing(f"\n{key}"), self._containing(key)):
            if limit and len(found) >= limit:
                break
            found.update(dict.fromkeys(self._searchable[spelling]))
        if len(found) < min(limit or 1, TYPOS):
            found.update(dict.fromkeys(row for row, _ in self._typos(key)))
        return list(found)[:limit]

    def likely(self, name: str) -> list[int]:
        """Who goes by this name, its pinyin, or the same but for a slip of the finger."""
        key = _bare(_simplified(name))
        if exact := self.exactly(name) or self._searchable.get(key):
            return exact
        # Many Chinese names sound alike, so for them a typo is only ever a suggestion.
        typos = [] if HAN.search(key) else self._typos(key)
        return [row for row, score in typos[:1] if score >= SMALL_TYPO]

    def warm(self) -> None:
        """Does the slow work of the first search."""
        self.search("預熱", TYPOS)

    def _containing(self, part: str) -> Iterator[str]:
        text, end = self._lines, 0
        while (found := text.find(part, end)) >= 0:
            end = text.find("\n", found + 1)
            yield text[text.rfind("\n", 0, found + 1) + 1 : end]

    def _typos(self, key: str) -> list[tuple[int, float]]:
        if self._last_typos[0] != key:
            # A Chinese typo is usually another character with the same sound.
            sound = _pinyin(key) if HAN.search(key) else key
            close = process.extract(
                sound, self._sounds, scorer=fuzz.ratio, score_cutoff=TYPO, limit=TYPOS
            )
            self._last_typos = key, [(row, n) for s, n, _ in close for row in self._searchable[s]]
        return self._last_typos[1]

    @cached_property
    def _searchable(self) -> dict[str, list[int]]:
        """Every spelling and its pinyin, the best-known character's first."""
        found = dict(self.spellings)
        for spelling, rows in self.spellings.items():
            if HAN.search(spelling):
                found[_pinyin(spelling)] = found.get(_pinyin(spelling), []) + rows
        weights = self.deck.weights.tolist()
        return dict(sorted(found.items(), key=lambda item: -weights[item[1][0]]))

    @cached_property
    def _lines(self) -> str:
        return "\n".join(["", *self._searchable, ""])

    @cached_property
    def _sounds(self) -> list[str]:
        return [spelling for spelling in self._searchable if not HAN.search(spelling)]


class Wordings:
    def __init__(self, deck: Deck) -> None:
        texts = [(c, t) for c, q in enumerate(deck.questions) for t in (q.en, q.zh) if t]
        self.columns = [column for column, _ in texts]
        self.full = {fold(text): column for column, text in texts}
        self.gists = [_gist(text) for _, text in texts]

    def exactly(self, question: str) -> int | None:
        return self.full.get(fold(question), self.full.get(fold(_simplified(question))))

    def nearly(self, question: str, limit: int = 3) -> list[int]:
        gist = _gist(_simplified(question))
        close = process.extract(
            gist, self.gists, scorer=fuzz.token_sort_ratio, score_cutoff=NEAR_REPEAT, limit=limit
        )
        return list(dict.fromkeys(self.columns[index] for _, _, index in close)) if gist else []


def _gist(question: str) -> str:
    return " ".join(BOILERPLATE.sub("", question.casefold()).split())
