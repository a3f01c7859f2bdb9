"""The learn prompt: who it was, whose slips those were, and what tells the two apart."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

from guesser.session import Session
from guesser.teaching.lesson import OPPOSITE, Slip, Teaching, described, identify, namesake
from guesser.teaching.stages import Conversation, Option, Stage, nothing
from knowledge.learned.entries import Lesson, Split, YesNo
from knowledge.phrases import say
from knowledge.text import MAX_NAME, MAX_QUESTION, tidy

COMPLETIONS = 6
FOUND = 12
YES_NO: tuple[YesNo, ...] = ("yes", "no")
# The splits given so far, each with its column or its typed question.
Told = tuple[tuple[int | str, Split], ...]


class Dialogue(Conversation):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.known = session.known_at_start
        self.names = self.known.names_for(session.game.tree.topic)
        if session.game.winner is None:
            self.names.warm()
            # The game after a lesson needs these, and should start at once.
            _ = session.base.name_hashes, session.base.wording_hashes
            who = partial(self._say, "who")
            self.stages.append(Stage(who, self._candidates, "who-hint", self._by_name))
        else:
            self._chosen(session.game.winner)

    def _text(self, question: int | str) -> str:
        known = self.known.deck.questions
        return known[question].text(self.session.lang) if isinstance(question, int) else question

    def _pair(self, teaching: Teaching) -> tuple[str, str]:
        lang = self.session.lang
        return teaching.character.text(lang), self.known.deck.characters[teaching.rival].name(lang)

    def _candidates(self, text: str) -> list[Option]:
        names, lang, name = self.names, self.session.lang, tidy(text)
        if not name or len(text) > MAX_NAME:
            return []
        name, about = described(names, name)
        likely = names.likely(name)
        known = []
        for row in dict.fromkeys(likely + names.search(name, COMPLETIONS)):
            character = self.known.deck.characters[row]
            take = partial(self._chosen, row)
            known.append(Option(character.name(lang), take, character.about(lang)))
        if names.exactly(name):
            new = Option(self._say("namesake", name), partial(self._describe, name))
        else:
            new = Option(self._say("someone-new", name), partial(self._chosen, name, about), about)
        return [*known[: len(likely)], new, *known[len(likely) :]]

    def _by_name(self, text: str) -> None:
        name, about = described(self.names, text)
        self._chosen(identify(self.names, name, self.session.lang), about)

    def _describe(self, name: str) -> None:
        def submit(about: str) -> None:
            self._chosen(namesake(self.names, name, about), about)

        self.stages.append(Stage(partial(self._say, "about", name), nothing, "about-hint", submit))

    def _chosen(self, who: int | str, about: str = "") -> None:
        teaching = self.session.teaching(who, about)
        self._review(teaching, teaching.differences(), {})

    def _review(self, teaching: Teaching, left: list[int], slips: dict[int, Slip]) -> None:
        if not left:
            teaching.review(slips)
            self._ask_for_split(teaching, ())
            return
        column, *rest = left

        def prompt() -> str:
            said, name = self._say(self.session.game.answers[column]), self._pair(teaching)[0]
            return self._say("slip", question=self._text(column), said=said, name=name)

        def choices(_: str) -> list[Option]:
            verdicts: dict[str, dict[int, Slip]] = {
                "slip-unsure": {},
                "slip-mine": {column: "mine"},
                "slip-deck": {column: "deck"},
            }
            return [
                Option(self._say(phrase), partial(self._review, teaching, rest, slips | verdict))
                for phrase, verdict in verdicts.items()
            ]

        self.stages.append(Stage(prompt, choices))

    def _ask_for_split(self, teaching: Teaching, told: Told) -> None:
        offers, wordings = teaching.offers(), self.known.wordings
        ask_answers = partial(self._ask_answers, teaching, told)

        def submit(text: str) -> None:
            ask_answers(teaching.question(wordings, text))

        def choices(text: str) -> list[Option]:
            name = self._pair(teaching)[0]
            if not text.strip():
                # The question just given may serve for an earlier wrong guess too.
                listed = (
                    [Option(self._text(told[0][0]), partial(ask_answers, told[0][0]))]
                    if told
                    else []
                )
                for column, answer, established in offers:
                    label = self._text(column)
                    if established:
                        label = self._say("offer", label, name, self._say(answer))
                    listed.append(
                        Option(label, partial(self._confirm, teaching, told, column, answer))
                    )
                return listed
            if len(text) > MAX_QUESTION or wordings.exactly(text) is not None:
                return []
            near = [
                Option(self._say("near-repeat", self._text(c)), partial(ask_answers, c))
                for c in dict.fromkeys(wordings.nearly(text) + self._holding(text))
            ]
            return [*near, Option(self._say("as-typed", tidy(text)), partial(submit, text))]

        def prompt() -> str:
            return self._say("split", *self._pair(teaching))

        self.stages.append(Stage(prompt, choices, "split-hint", submit))

    def _holding(self, words: str) -> list[int]:
        """The questions with these words that the game's topic may ask."""
        askable = self.session.game.tree.part.askable
        return [column for column in self.known.wordings.search(words) if askable[column]][:FOUND]

    def _confirm(self, teaching: Teaching, told: Told, column: int, likely: YesNo) -> None:
        """Shows both answers of an offered split, which the player may flip."""

        def choices(_: str) -> list[Option]:
            name, rival = self._pair(teaching)
            return [
                Option(
                    self._say("both-answers", name, self._say(ours), rival, self._say(theirs)),
                    partial(self._take_split, teaching, told, column, ours, theirs),
                )
                for ours, theirs in ((likely, OPPOSITE[likely]), (OPPOSITE[likely], likely))
            ]

        self.stages.append(Stage(partial(self._text, column), choices))

    def _ask_answers(self, teaching: Teaching, told: Told, question: int | str) -> None:
        def ask(whose: int, then: Callable[[YesNo], None], likely: int = 0) -> None:
            def prompt() -> str:
                return self._say("answer-for", self._text(question), self._pair(teaching)[whose])

            def choices(_: str) -> list[Option]:
                return [Option(self._say(answer), partial(then, answer)) for answer in YES_NO]

            self.stages.append(Stage(prompt, choices, yes_no=True, likely=likely))

        def ask_of_rival(ours: YesNo) -> None:
            take = partial(self._take_split, teaching, told, question, ours)
            ask(1, take, YES_NO.index(OPPOSITE[ours]))

        if given := [split.answer for asked, split in told if asked == question]:
            ask_of_rival(given[0])
        else:
            ask(0, ask_of_rival)

    def _take_split(
        self, teaching: Teaching, told: Told, question: int | str, ours: YesNo, theirs: YesNo
    ) -> None:
        told = (*told, (question, teaching.split(question, ours, theirs)))
        splits = [split for _, split in told]
        lesson = teaching.lesson_of(splits)
        if untold := teaching.untold(splits):
            self._ask_for_split(untold[0], told)
        else:
            self.session.teach(lesson)
            self.done = True


def split_lines(lesson: Lesson, lang: str) -> list[str]:
    """A lesson drawn as the little tree that it adds."""
    split = lesson.splits[0]
    yes, no = lesson.character, split.rival
    if split.answer == "no":
        yes, no = no, yes
    return [
        split.question.text(lang),
        f"├─ {say(lang, 'yes')} → {yes.text(lang)}",
        f"└─ {say(lang, 'no')} → {no.text(lang)}",
    ]
