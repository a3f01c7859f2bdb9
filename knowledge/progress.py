"""How far slow work has got. The work reports, and whoever shows it looks from another thread."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from operator import length_hint
from typing import Literal, TypeVar

T = TypeVar("T")
Task = Literal[
    "working", "reading", "writing", "indexing", "comparing", "playing", "growing", "classifying"
]

# How often a display should look.
FRAME_SECONDS = 0.12


class Progress:
    state: tuple[Task, float | None] = "working", None
    """What is being done, and the share done where that is known."""


_watched: ContextVar[Progress | None] = ContextVar("progress", default=None)


@contextmanager
def reporting_to(progress: Progress | None) -> Iterator[None]:
    token = _watched.set(progress)
    try:
        yield
    finally:
        _watched.reset(token)


def report(task: Task, done: float | None = None) -> None:
    if progress := _watched.get():
        progress.state = task, done


def tracked(task: Task, items: Iterable[T], total: int = 0) -> Iterator[T]:
    """Reports as the items are taken. `total` may be an estimate, and defaults to their number."""
    total = total or length_hint(items)
    stride = total // 200 + 1
    for index, item in enumerate(items):
        if index % stride == 0:
            report(task, min(index / total, 1) if total else None)
        yield item
    report("working")
