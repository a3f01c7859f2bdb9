"""Options and output that several commands share."""

from __future__ import annotations

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from guesser.session import Session
    from knowledge.deck import Lang

FILE = click.Path(dir_okay=False, path_type=Path)
PATIENCE_SECONDS = 0.5

deck_option = click.option("--deck", type=FILE, help="A deck table, in place of the bundled deck.")
lang_option = click.option(
    "--lang",
    type=click.Choice(["en", "zh"]),
    help="The language; by default, the locale's.",
    callback=lambda context, _, lang: context.meta.setdefault("lang", lang),
)


def locale_lang() -> Lang:
    names = (os.environ.get(variable) for variable in ("LC_ALL", "LC_MESSAGES", "LANG"))
    if not (name := next(filter(None, names), None)):
        import locale

        name = locale.getlocale()[0] or ""
    return "zh" if name.lower().startswith(("zh", "chinese")) else "en"


def open_session(deck: Path | None, lang: Lang | None = None) -> Session:
    from guesser.session import Session

    with progress_bar("Reading") as progress:
        session = Session.open(deck, lang=lang or locale_lang(), progress=progress)
    click.get_current_context().call_on_close(session.close)
    return session


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[[float], None]]:
    """Takes the share done, and draws a bar on a terminal once the work proves slow."""
    started = time.monotonic()
    draw: Callable[[float], None] | None = None

    def report(done: float) -> None:
        nonlocal draw
        if not draw and time.monotonic() - started > PATIENCE_SECONDS and sys.stderr.isatty():
            from rich.console import Console
            from rich.progress import Progress

            bar = stack.enter_context(Progress(console=Console(stderr=True), transient=True))
            task = bar.add_task(label, total=1)
            draw = lambda share: bar.update(task, completed=share)  # noqa: E731
        if draw:
            draw(done)

    with ExitStack() as stack:
        yield report
