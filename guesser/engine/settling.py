"""Which questions are still fit to ask: not settled, not silly, and not of a kind shrugged off."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import numpy as np

from knowledge.cells import CERTAIN, Floats, Mask
from knowledge.deck import Answer, Deck, Question
from knowledge.rules import Links, Rules

# A question for one crowd waits until this much of the weight is in that crowd.
IN_SCOPE = 0.75
# One that implies its crowd, as "a singer?" implies "real", is a plain no for everybody else.
IN_IMPLIED_SCOPE = 0.1
# Age is an awkward thing to be asked about the dead, so it waits longer.
ALIVE = 0.85
# An answer stops settling other questions when it is this likely to be a slip, plus a multiple of
# its rate of error: a rare yes to a hard question is doubted before anything has gone against it.
# Higher, and a slip on the first question was recovered less often.
SLIPPED = 0.5
PER_ERROR = 4
# While an answer is at most this likely to be a slip, nothing that it makes obvious is asked.
TRUSTED = 0.25
# After a yes, that is also judged on all who have it, if they are few, or else on a sample.
FEW_HOLDERS = 400
SAMPLED_HOLDERS = 50
# A trait of this share of the deck is common.
COMMON = 0.02
# Who doesn't know one date or one province won't know the next.
ALL_OR_NOTHING = ("age", "hometown")
# For the other kinds, each shrug makes an answer this much less likely.
AFTER_A_SHRUG = 0.7
# A character's work answers the questions of these kinds.
KNOWN_BY_WORK = ("work", "country", "age")


class Settling:
    def __init__(self, deck: Deck) -> None:
        self.deck, self.questions = deck, (questions := deck.questions)
        self.rules = Rules(questions)
        self.scopes = Links([question.scope for question in questions])
        self.members = Links([question.members for question in questions])
        self.suggests = Links([question.suggests for question in questions])
        self.entities = np.array([bool(question.attribute) for question in questions], bool)
        self.rewords = Links([() if q.rewords is None else (q.rewords,) for q in questions])
        self.kinds = np.array([question.kind for question in questions], str)
        self.apart = np.array([question.apart for question in questions], bool)
        self.for_persons = ~(self.apart | self.scopes.backward(self.apart))
        self.least_scope = np.array([_least_scope(q, need) for q in questions for need in q.scope])
        self.holders = np.array([question.holders for question in questions])
        self.common = self.holders >= COMMON * len(deck.characters)
        self._obvious: dict[tuple[int, Answer], Mask] = {}
        self._settled: dict[tuple[int, Answer], Mask] = {}

    def unsettled(self, steps: Sequence[tuple[int, Answer]], doubts: Floats) -> Mask:
        """`doubts` has the chance that each answer was a slip."""
        settled = self.rules.only(*(column for column, _ in steps))
        standing = self._standing(steps, doubts)
        denied = {m for column, said in standing if said == "no" for m in self._members(column)}
        for column, said in standing:
            settled |= self._settled_by(column, said)
            # A yes to a list, and a no to all of it but one, is a yes to that one.
            if said == "yes" and len(left := set(self._members(column)) - denied) == 1:
                settled |= self._settled_by(left.pop(), "yes")
        for (column, said), doubt in zip(steps, doubts, strict=True):
            if said in ("yes", "no") and doubt <= TRUSTED:
                settled |= self._obvious_after(column, said)
        settled |= self.rewords.forward(settled) | self.rewords.backward(settled)
        # A list that names something already known would sound forgetful.
        return ~(settled | self.members.backward(settled))

    def suitable(
        self, steps: Sequence[tuple[int, Answer]], doubts: Floats, expected: Floats, unsettled: Mask
    ) -> Floats:
        """The chance that each question suits the character and the player; 0 if it must wait."""
        affirmed = self.rules.only(*self.affirmed(self._standing(steps, doubts)))
        # Once the player has ruled things out, their weight must not silence every other question.
        possible = unsettled | affirmed | self.rules.only(*(c for c, said in steps if said != "no"))
        fit = np.where(self.for_persons, 1 - expected[self.apart & possible].sum().round(2), 1)
        fit *= fit >= 0.5
        inside = expected[self.scopes.targets].round(2)
        # What the player has said makes its questions natural, even if the game has doubts.
        told = affirmed[self.scopes.targets]
        np.minimum.at(fit, self.scopes.sources, inside * (told | (inside >= self.least_scope)))
        for column, said in steps:
            if said == "unknown" and (kind := self.questions[column].kind) != "basic":
                fit[self.kinds == kind] *= 0 if kind in ALL_OR_NOTHING else AFTER_A_SHRUG
        return fit

    def affirmed(self, steps: Sequence[tuple[int, Answer]]) -> Iterator[int]:
        """The columns that these answers make true."""
        for column, said in steps:
            fact = {"yes": column, "no": self.questions[column].opposite}.get(said)
            if fact is not None:
                original = self.questions[fact].rewords
                for true in (fact, *([] if original is None else [original])):
                    yield from (true, *self.questions[true].implies)

    def _standing(
        self, steps: Sequence[tuple[int, Answer]], doubts: Floats
    ) -> list[tuple[int, Answer]]:
        """The answers that the others have not shown to be slips."""
        return [
            (column, said)
            for (column, said), doubt in zip(steps, doubts, strict=True)
            if doubt < SLIPPED + PER_ERROR * self.questions[column].error_rate
            or said not in ("yes", "no")
        ]

    def _members(self, column: int) -> tuple[int, ...]:
        return self.questions[column].members or (column,)

    def _obvious_after(self, column: int, answer: Answer) -> Mask:
        """The questions that this answer all but settles."""
        question, rules = self.questions[column], self.rules
        if self.deck.crowds is None or question.taught:
            return rules.only()
        if (column, answer) not in self._obvious:
            original = column if question.rewords is None else question.rewords
            true, false = rules.consequences(original, answer == "yes")
            # A player who denies a work's genre may still know the work.
            unlikely = self.suggests.backward(false) & ~self.entities
            foregone = self._foregone(column) if answer == "yes" else False
            self._obvious[column, answer] = self.suggests.forward(true) | unlikely | foregone
        return self._obvious[column, answer]

    def _foregone(self, column: int) -> Mask:
        """The questions on which all who have this agree, though no rule says so."""
        rows = np.flatnonzero(self.deck.cells.column(column) > CERTAIN // 2)
        few = len(rows) <= FEW_HOLDERS
        some = rows if few else rows[:: len(rows) // SAMPLED_HOLDERS]
        cells = self.deck.cells.block(some, np.arange(len(self.questions)))
        # A sample cannot show that none has a trait.
        never = (cells.max(axis=0, initial=0) < CERTAIN // 4) & few
        # A rare trait that they all share is still worth asking, to confirm the yes.
        always = (cells.min(axis=0, initial=CERTAIN) >= 0.75 * CERTAIN) & self.common
        foregone: Mask = never | always
        return foregone

    def _settled_by(self, column: int, answer: Answer) -> Mask:
        if (column, answer) not in self._settled:
            self._settled[column, answer] = self._work_out(column, answer)
        return self._settled[column, answer]

    def _work_out(self, column: int, answer: Answer) -> Mask:
        question, rules = self.questions[column], self.rules
        if question.rewords is not None:
            return self._settled_by(question.rewords, answer)
        settled = rules.only(column, *([] if question.opposite is None else [question.opposite]))
        if answer not in ("yes", "no"):
            return settled
        true, false = rules.consequences(column, answer == "yes")
        if answer == "yes" and question.members:
            # What follows from every member follows from a list.
            trues, falses = zip(
                *(rules.consequences(m, True) for m in question.members), strict=True
            )
            true, false = true | np.all(trues, axis=0), false | np.all(falses, axis=0)
        if answer == "yes" and question.attribute == "from":
            own = rules.and_narrower(rules.only(column))
            settled |= np.isin(self.kinds, KNOWN_BY_WORK) & ~own & ~self.scopes.backward(own)
        if answer == "yes" and question.apart:
            settled |= self.for_persons & ~self.rewords.forward(~self.for_persons)
        return settled | true | false | self.scopes.backward(false)


def _least_scope(question: Question, need: int) -> float:
    if need in question.implies and "'s " not in question.en:
        return IN_IMPLIED_SCOPE
    return ALIVE if question.scale == "age" else IN_SCOPE
