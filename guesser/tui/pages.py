"""The pages that open between games."""

from __future__ import annotations

from collections.abc import Callable

from guesser.session import Session
from guesser.tui.base import Page
from guesser.tui.browser import BrowserPage
from guesser.tui.explorer import ExplorerPage
from guesser.tui.lessons import LessonsPage
from guesser.tui.stats import StatsPage, watch_page
from guesser.tui.why import WhyPage

PAGES: dict[str, Callable[[Session], Page]] = {
    "characters": BrowserPage,
    "tree": ExplorerPage,
    "lessons": LessonsPage,
    "stats": StatsPage,
    "why": WhyPage,
    "watch": lambda session: watch_page(session, session.played()),
}


def page_named(name: str, session: Session) -> Page:
    return PAGES[name](session)
