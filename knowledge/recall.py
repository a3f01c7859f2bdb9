"""A deck with all that the store has learned about it."""

from __future__ import annotations

import os
import zlib
from contextlib import suppress

import msgspec

from knowledge.compiled import load_compiled, save_compiled, stamp_of
from knowledge.deck import Deck
from knowledge.overlay import overlay
from knowledge.store import Store

# From this many lessons and games, the result is kept beside the store for the next start.
WORTH_KEEPING = 1000


def recall(base: Deck, store: Store) -> Deck:
    revision, size = store.revision()
    if not store.path:
        return overlay(base, *store.memory())
    path = store.path.parent / "cache" / f"{zlib.crc32(os.fsencode(base.key)):x}.deck"
    if size < WORTH_KEEPING:
        if store.keep:
            with suppress(OSError):
                path.unlink()
        return overlay(base, *store.memory())
    words = msgspec.json.encode([revision, base.characters, base.questions])
    arrays = (array for array in (base.cells, base.weights, base.unknown) if array is not None)
    stamp = stamp_of([words, *(array.data for array in arrays)])
    if deck := load_compiled(path, stamp):
        deck.unknown = base.unknown
        return deck
    deck = overlay(base, *store.memory())
    if store.keep:
        save_compiled(path, stamp, deck)
    return deck
