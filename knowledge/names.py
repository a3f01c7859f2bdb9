"""Finds a known character or question from what a player types."""

from __future__ import annotations

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable
from functools import cache, cached_property, lru_cache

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
    return DECORATION.sub("", unicodedata.normalize("NFKD", name.casefold())) or name


def _simplified(text: str) -> str:
    return _simplifier()(text) if HAN.search(text) else text


class Names:
    def __init__(self, deck: Deck) -> None:
        self.deck = deck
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
        ranks = dict.fromkeys(self.exactly(query), 0.0)
        for spelling in [spelling for spelling in self._keys if key in spelling]:
            rank = 1 if spelling == key else 2 if spelling.startswith(key) else 3
            for row in self._searchable[spelling]:
                ranks[row] = min(rank, ranks.get(row, rank))
        if len(ranks) < (limit or 1):
            # A Chinese typo is usually another character with the same sound.
            sound = _pinyin(key) if HAN.search(key) else key
            close = process.extract(
                sound, self._keys, scorer=fuzz.ratio, score_cutoff=TYPO, limit=8
            )
            for spelling, score, _ in close:
                for row in self._searchable[spelling]:
                    ranks.setdefault(row, 104 - score)
        weights = self._weights
        return sorted(ranks, key=lambda row: (ranks[row], -weights[row], row))[:limit]

    def likely(self, name: str) -> list[int]:
        """Who goes by this name, its pinyin, or the same but for a slip of the finger."""
        key = _bare(_simplified(name))
        if exact := self.exactly(name) or self._searchable.get(key):
            return exact
        close = process.extractOne(key, self._keys, scorer=fuzz.ratio, score_cutoff=SMALL_TYPO)
        return self._searchable[close[0]] if close else []

    def warm(self) -> None:
        """Does the slow work of the first search."""
        self.search("預")

    @cached_property
    def _weights(self) -> list[float]:
        return list(self.deck.weights.tolist())

    @cached_property
    def _searchable(self) -> dict[str, list[int]]:
        found = dict(self.spellings)
        for spelling, rows in self.spellings.items():
            if HAN.search(spelling):
                found[_pinyin(spelling)] = found.get(_pinyin(spelling), []) + rows
        return found

    @cached_property
    def _keys(self) -> list[str]:
        return list(self._searchable)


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
