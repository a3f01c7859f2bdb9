"""Gives a table's characters and questions ids that outlast edits to their wording.

A table has no ids of its own, so the store keeps an outline of it: each name and question, its id,
and a checksum of its cells. One that has gone passes its id to a new one with the same cells or
nearly the same wording.
"""

from __future__ import annotations

import zlib
from collections.abc import Iterable

import msgspec
import numpy as np

from knowledge.deck import Cells, Deck
from knowledge.text import fold

Lines = dict[str, tuple[str, int]]
SAME_WORDING = 85
# More changes than this are a different table, not a rewording.
MAX_CHANGES = 2000


class Outline(msgspec.Struct):
    characters: Lines
    questions: Lines


def outline_of(deck: Deck) -> str:
    names = {fold(character.en): character.id for character in deck.characters}
    texts = {fold(question.en): question.id for question in deck.questions}
    outline = Outline(_lines(names, deck.cells, texts), _lines(texts, deck.cells.T, names))
    return msgspec.json.encode(outline).decode()


def inherit_ids(deck: Deck, stored: str) -> None:
    old, new = (msgspec.json.decode(text, type=Outline) for text in (stored, outline_of(deck)))
    ids = _inherited(old.characters, new.characters)
    deck.characters = [
        c if ids[c.id] == c.id else c._replace(id=ids[c.id]) for c in deck.characters
    ]
    ids = _inherited(old.questions, new.questions)
    deck.questions = [question._replace(id=ids[question.id]) for question in deck.questions]


def _lines(ids: dict[str, str], cells: Cells, across: Iterable[str]) -> Lines:
    """A cell counts by the name or question across from it, so that order does not matter."""
    keys = np.array([zlib.crc32(text.encode()) for text in across], np.int64)
    checksums = np.einsum("ij,j->i", cells, keys).tolist()
    return dict(zip(ids, zip(ids.values(), checksums, strict=True), strict=True))


def _inherited(old: Lines, new: Lines) -> dict[str, str]:
    ids = {text: old[text][0] for text in new if text in old}
    gone = [text for text in old if text not in new]
    come = [text for text in new if text not in old]
    if gone and come and len(gone) + len(come) <= MAX_CHANGES:
        from rapidfuzz.fuzz import ratio

        scores = [
            (ratio(before, after) + 60 * (old[before][1] == new[after][1]), before, after)
            for before in gone
            for after in come
        ]
        passed_on = set()
        for score, before, after in sorted(scores, reverse=True):
            if score >= SAME_WORDING and after not in ids and before not in passed_on:
                ids[after] = old[before][0]
                passed_on.add(before)
    taken = {id for id, _ in old.values()}
    for text in come:
        id = text
        while id in taken:
            id += "+"
        ids.setdefault(text, id)
    return ids
