"""The statistics, and the recent games to save or watch again."""

from __future__ import annotations

from itertools import count
from pathlib import Path
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.widgets import OptionList

from guesser.insight import statistics
from guesser.recording import moves, save_game
from guesser.session import Session
from guesser.tui.base import Page, Text
from guesser.tui.watch import WatchPage
from knowledge.errors import Refusal
from knowledge.lessons import Played

RECENT = 200


def watch_page(session: Session, game: Played) -> WatchPage:
    return WatchPage([*moves(game, session.mind.deck, session.lang)])


def save_transcript(page: Page, session: Session, game: Played) -> None:
    names = (Path(f"guesser-game-{number}.txt").absolute() for number in count(1))
    path = next(name for name in names if not any(name.parent.glob(f"{name.name}*")))

    def save() -> None:
        try:
            save_game(session, game, path)
        except Refusal as refusal:
            page.warn(refusal)
        else:
            page.notify(page.say("saved", path), markup=False)

    page.run_worker(save, thread=True)


class StatsPage(Page):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("v", "save"), Binding("r", "watch")]

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.games = session.store.recent_games(RECENT)
        self.totals = session.store.stats()
        self.options = OptionList()

    def body(self) -> ComposeResult:
        yield Text("totals")
        yield self.options

    def show(self) -> None:
        keys = ("r", "watch", "screen.watch"), ("v", "save", "screen.save")
        self.frame(self.say("stats"), *(keys if self.games else ()))
        totals = [
            Content.assemble(Content(label).truncate(20, pad=True), (value, "b $accent"))
            for label, value in statistics(self.session, self.totals)
        ]
        recent = [Content(), Content.styled(self.say("recent"), "b $primary")] * bool(self.games)
        self.text("totals").show(Content("\n").join(totals + recent))
        self.options.set_options(map(self._label, self.games))
        self.options.highlighted = 0 if self.games else None

    def _label(self, game: Played) -> Content:
        deck = self.session.mind.deck
        row = deck.rows.get(game.character)
        name = self.say("somebody") if row is None else deck.characters[row].name(self.app.lang)
        asked = self.say("asked", sum(kind == "ask" for kind, _, _ in game.turns))
        return Content.assemble("✓ " if game.won else "✗ ", name, (f"  {asked}", "i"))

    def on_option_list_option_selected(self) -> None:
        self.action_watch()

    def action_watch(self) -> None:
        if (index := self.options.highlighted) is not None:
            self.app.push_screen(watch_page(self.session, self.games[index]))

    def action_save(self) -> None:
        if (index := self.options.highlighted) is not None:
            save_transcript(self, self.session, self.games[index])
