"""The pages that open between games. The slow part of opening each is done before it exists."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from guesser import notebook
from guesser.insight import reasons
from guesser.recording import moves
from guesser.session import Session
from guesser.tui.browser import BrowserPage
from guesser.tui.explorer import ExplorerPage, trunk
from guesser.tui.lessons import LessonsPage
from guesser.tui.page import Page
from guesser.tui.stats import RECENT, StatsPage
from guesser.tui.watch import WatchPage
from guesser.tui.why import WhyPage


def prepare(name: str, session: Session) -> Callable[[], Page]:
    store = session.store
    match name:
        case "why":
            return partial(WhyPage, session.game.deck, reasons(session.game))
        case "watch":
            return partial(WatchPage, [*moves(session.played(), session.game.deck, session.lang)])
        case "tree":
            return partial(ExplorerPage, trunk(session))
        case "characters":
            session.mind.names.warm()
            return partial(BrowserPage, session.mind)
        case "lessons":
            lessons = notebook.lessons(session)
            return partial(LessonsPage, session, session.mind.deck, lessons)
        case _:
            deck = session.mind.deck
            return partial(StatsPage, session, deck, store.stats(), store.recent_games(RECENT))
