"""A page where typing narrows a list, and the arrow keys choose from it."""

from __future__ import annotations

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import Input, OptionList

from guesser.tui.base import Page
from knowledge.text import CONTROL


class Entry(Input):
    """Pasted control characters would otherwise be drawn."""

    def __init__(self, value: str = "", id: str | None = None) -> None:
        super().__init__(value, id=id, select_on_focus=False)
        self.cursor_blink = False

    def replace(self, text: str, start: int, end: int) -> None:
        super().replace(CONTROL.sub("", text.replace("\t", " ")), start, end)


class Picker(Page):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("up", "move(-1)", priority=True),
        Binding("down", "move(1)", priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.entry, self.options = Entry(), OptionList()

    def list_options(self, labels: Iterable[tuple[str, str]]) -> None:
        """Each option is a label and a fainter note."""
        self.options.set_options(
            Content.assemble(label, (f"  {note}" if note else "", "i")) for label, note in labels
        )
        self.options.highlighted = 0 if self.options.option_count else None

    def action_move(self, step: int) -> None:
        if count := self.options.option_count:
            self.options.highlighted = ((self.options.highlighted or 0) + step) % count
