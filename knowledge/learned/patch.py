"""Lays lessons and games over a deck, which itself never changes."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import chain
from typing import NamedTuple

import numpy as np

from knowledge.cells import CERTAIN, Indices, Numbers, Patched, Sparse, changes_in, unpatched
from knowledge.deck import Deck
from knowledge.learned.entries import VOTES, Lesson, Named
from knowledge.learned.evidence import edited, indices, stated
from knowledge.learned.roster import Roster
from knowledge.learned.store import Tallies
from knowledge.rules import Rules
from knowledge.topics import HIDDEN, KIDS

# The say that each lookalike has in an estimate, the closest first, and that of an even chance.
LIKENESS = np.array([4, 3, 2, 2, 1, 1, 1, 1], float)
EVEN_SAY = 0.5
# A few lookalikes share much by accident, so in the bundled deck their circle has a say too.
CIRCLE_SAY = 15
CIRCLE_ROWS = 40
LOOKALIKES = len(LIKENESS)
# How many votes a cell's old value is worth, where a game casts 2.
TRUST_IN_DECK = 4.0
TRUST_IN_ESTIMATE = 0.2
VOTES_TO_SETTLE = 10
# In multiples of the deck's mean weight; each game played adds one more.
TAUGHT_WEIGHT = 2.6
# People test what they have just taught, so the latest lesson gets this share of all the weight.
# At 0.03 it was found more often, but took one game in eleven from its nearest neighbours.
LATEST_SHARE = 0.001
LATEST_WEIGHT = 4.0
# A lesson's answers were given with more care than a game's.
LESSON_VOTES = 2


def overlay(
    base: Deck, lessons: list[Lesson], tallies: Tallies, rules: Callable[[], Rules]
) -> Deck:
    """`rules` gives the base deck's, which outlast each overlay."""
    if not lessons and not tallies.characters:
        return base
    return Overlay(base, lessons, tallies, rules).deck()


class Overlay(Roster):
    """Works on a copy of only those rows that a lesson names."""

    def __init__(
        self, base: Deck, lessons: list[Lesson], tallies: Tallies, rules: Callable[[], Rules]
    ) -> None:
        assert not isinstance(base.cells, Patched)
        super().__init__(base, lessons)
        self.under, self.tallies, self.rules = base.cells, tallies, rules
        named = (named.id for lesson in lessons for named in lesson.people)
        touched = indices(self.rows, named)
        self.touched = np.unique(touched[touched >= 0])
        # A taught question's answers are unknown, but a new work is nobody else's.
        new = self.questions[len(base.questions) :]
        self.fills = np.array([CERTAIN // 2 * question.taught for question in new], np.uint8)
        self.circles: dict[int, Numbers] = {}
        self.learned: list[Indices] = []
        self.cells = unpatched(self.under, self.fills, self.touched, np.arange(len(self.questions)))
        self.slots = np.full(len(self.characters), -1)
        self.slots[self.touched] = np.arange(len(self.touched))

    def deck(self) -> Deck:
        base, shape = self.base, (len(self.characters), len(self.questions))
        weights = np.concatenate([base.weights, np.zeros(len(self.lookalikes))])
        deck = replace(base, characters=self.characters, questions=self.questions, weights=weights)
        # Taught ids stay valid when the deck itself has since gained the character or question.
        deck.rows, deck.columns = self.rows, self.columns
        self._estimate_taught_rows(deck)
        self._place_taught_rows()
        voted = self._count_votes(deck, self.tallies)
        self._fix_splits(deck)
        if hidden := [row for row in sorted(self.hidden) if self.hidden[row]]:
            deck.flags = deck.flags | {HIDDEN: np.array(hidden)}
        deck.learned = np.sort(np.concatenate(self.learned))
        changes = zip(
            voted, *changes_in(self.under, self.fills, self.touched, self.cells), strict=True
        )
        deck.cells = Patched(
            self.under, self.fills, Sparse.of(shape, *map(np.concatenate, changes))
        )
        return deck

    def _estimate_taught_rows(self, deck: Deck) -> None:
        """The mean of each one's lookalikes, drawn towards their circle or an even chance."""
        base = self.base
        count, width = base.cells.shape
        closest = np.arange(len(self.characters)) % max(count, 1)
        for row, ids in enumerate(self.lookalikes, count):
            cells = self.cells[self.slots[row], :width]
            cells[:] = CERTAIN // 2
            if alike := [base.rows[id] for id in ids if id in base.rows][:LOOKALIKES]:
                says, closest[row] = LIKENESS[: len(alike)], alike[0]
                total = base.cells.weighted(np.array(alike), says)
                if base.crowds is None:
                    cells[:] = (total + EVEN_SAY * CERTAIN / 2) / (says.sum() + EVEN_SAY)
                else:
                    circle = self._circle_mean(int(base.crowds[0, alike[0]]))
                    cells[:] = (total + CIRCLE_SAY * circle.astype(float)) / (
                        says.sum() + CIRCLE_SAY
                    ) + 0.5
        if base.crowds is not None:
            deck.crowds = base.crowds[:, closest]
            fit = {base.characters[row].id for row in base.flags[KIDS]} if self.lookalikes else ()
            # One taught in the children's game has all its lookalikes there.
            taught = enumerate(self.lookalikes, count)
            kids = [row for row, ids in taught if ids and all(id in fit for id in ids)]
            deck.flags = base.flags | {KIDS: np.append(base.flags[KIDS], np.array(kids, np.intp))}

    def _circle_mean(self, circle: int) -> Numbers:
        if circle not in self.circles and self.base.crowds is not None:
            rows = np.flatnonzero(self.base.crowds[0] == circle)
            rows = rows[:: len(rows) // CIRCLE_ROWS + 1]
            self.circles[circle] = (self.base.mean_shares(rows) * CERTAIN).astype(np.float16)
        return self.circles[circle]

    def _place_taught_rows(self) -> None:
        """A yes to a work brings its studio and its medium, and rules out the lookalikes' works."""
        for lesson in self.lessons:
            if (row := self.rows.get(lesson.character.id, 0)) >= len(self.base.characters):
                work = {lesson.work.id: "yes"} if lesson.work else {}
                for id, answer in (*lesson.answers.items(), *work.items()):
                    column = self.columns.get(id) if answer == "yes" else None
                    if column is not None and self.questions[column].kind == "work":
                        self._fix(row, column, True)

    def _count_votes(self, deck: Deck, tallies: Tallies) -> tuple[Numbers, Numbers, Numbers]:
        """Gives the changes to the rows that have no copy."""
        base, lessons = self.base, self.lessons
        played = indices(self.rows, tallies.characters)
        taught = indices(self.rows, (lesson.character.id for lesson in lessons))
        unit = base.weights.mean()
        np.add.at(deck.weights, played[played >= 0], np.array(tallies.games)[played >= 0] * unit)
        latest = max(LATEST_SHARE * base.weights.sum(), LATEST_WEIGHT * unit)
        boosts = TAUGHT_WEIGHT * unit + latest / np.arange(len(taught), 0, -1) ** 2
        # A character taught twice keeps its later boost.
        boosted = (taught >= 0) & np.array([lesson.edit is None for lesson in lessons], bool)
        deck.weights[taught[boosted]] += boosts[boosted]

        numbered = np.full((2, max(tallies.questions, default=0) + 1), -1)
        ballots = tallies.questions
        numbered[0, list(ballots)] = indices(self.columns, (id for id, _ in ballots.values()))
        numbered[1, list(ballots)] = [cell for _, cell in ballots.values()]
        said = chain.from_iterable(lesson.answers.values() for lesson in lessons)
        codes = indices({answer: code for code, answer in enumerate(VOTES)}, said)
        lesson_rows = taught.repeat([len(lesson.answers) for lesson in lessons])
        lesson_columns = indices(self.columns, chain.from_iterable(x.answers for x in lessons))
        lesson_votes = LESSON_VOTES * np.array(list(VOTES.values()))[codes]
        game_columns, game_seen = numbered.take(tallies.votes[:, 0], axis=1, mode="clip")
        lesson_seen = [x.saw(x.character, id) for x in lessons for id in x.answers]
        seen = np.concatenate([game_seen, np.array(lesson_seen, np.intp)])
        rows = np.concatenate([played.repeat(tallies.lengths), lesson_rows])
        columns = np.concatenate([game_columns, lesson_columns])
        votes = np.concatenate([tallies.votes[:, 1:], lesson_votes])

        present = (rows >= 0) & (columns >= 0) & ~edited(seen, stated(base, rows, columns))
        places, place_of = np.unique((rows * len(deck.questions) + columns)[present], False, True)
        yes, total = (np.bincount(place_of, part[present], len(places)) for part in votes.T)
        self.learned.append(places)
        rows, columns = np.divmod(places, max(len(deck.questions), 1))
        known = (rows < len(base.characters)) & (columns < len(base.questions))
        fills = np.append(self.fills.astype(np.intp), 0)
        before = fills[np.maximum(columns - len(base.questions), -1)]
        before[known] = self.under.at(rows[known], columns[known])
        copied = self.slots[rows] >= 0
        in_copy = self.slots[rows[copied]], columns[copied]
        before[copied] = self.cells[in_copy]
        if base.unknown is not None:
            known[known] = ~base.unknown[rows[known], columns[known]]
        trust = np.where(known, TRUST_IN_DECK, TRUST_IN_ESTIMATE)
        blended = (trust * before + CERTAIN * yes) / (trust + total)
        disputed = known & (total < VOTES_TO_SETTLE) & (abs(blended - before) > CERTAIN / 5)
        doubted, starts = np.unique(rows[disputed], return_index=True)
        doubts = map(np.ndarray.tolist, np.split(columns[disputed], starts)[1:])
        deck.disputed = dict(zip(doubted.tolist(), doubts, strict=True))
        after = (blended + 0.5).clip(0, CERTAIN).astype(np.int16)
        self.cells[in_copy] = after[copied]
        changed = ~copied & (after != before)
        return rows[changed], columns[changed], (after - before)[changed].astype(np.int16)

    def _fix_splits(self, deck: Deck) -> None:
        claims = [claim for lesson in self.lessons for claim in _claims(lesson)]
        rows = indices(self.rows, (claim.who for claim in claims))
        columns = indices(self.columns, (claim.question for claim in claims))
        now = stated(self.base, rows, columns)
        said = np.array([claim.yes for claim in claims], bool)
        overruled = edited(np.array([claim.seen for claim in claims], np.intp), now)
        overruled &= (now > CERTAIN / 2) != said
        holds = (rows >= 0) & (columns >= 0) & ~overruled
        splits = defaultdict(list)
        for n in np.flatnonzero(holds).tolist():
            row, column = int(rows[n]), int(columns[n])
            if claims[n].of_rival:
                # The claim before it is the character's half of the split.
                if (ours := int(rows[n - 1])) in (-1, row):
                    continue
                if holds[n - 1]:
                    splits[ours].append((row, column))
                    splits[row].append((ours, column))
            self._fix(row, column, claims[n].yes)
        deck.splits = dict(splits)

    def _fix(self, row: int, column: int, yes: bool) -> None:
        """Sets a cell, and those that follow from it."""
        cells, question, width = (
            self.cells[self.slots[row]],
            self.questions[column],
            self.under.shape[1],
        )
        changed = np.array([column])
        if question.group == "work" and yes:
            # Taught works lie outside the base deck's rules.
            cells[width:][self.fills == 0] = 0
        if not question.taught:
            rules, old = self.rules(), cells[:width]
            if column < width:
                true, false = rules.consequences(column, yes)
            else:
                true, false = rules.only(), rules.in_group(question.group) & yes
            wrong = np.flatnonzero((true & (old != CERTAIN)) | (false & (old > 0)))
            old[wrong], changed = CERTAIN * true[wrong], np.append(wrong, column)
        cells[column] = CERTAIN * yes
        self.learned.append(row * len(cells) + changed)


class Claim(NamedTuple):
    """A cell that a lesson fixes, and what the deck said of it then."""

    who: str
    question: str
    yes: bool
    seen: int
    of_rival: bool


def _claims(lesson: Lesson) -> Iterator[Claim]:
    def claim(who: Named, question: str, yes: bool) -> Claim:
        return Claim(who.id, question, yes, lesson.saw(who, question), who is not lesson.character)

    for id in lesson.corrections:
        if id in lesson.answers:
            yield claim(lesson.character, id, bool(VOTES[lesson.answers[id]][0]))
    for split in reversed(lesson.splits):
        yield claim(lesson.character, split.question.id, split.answer == "yes")
        yield claim(split.rival, split.question.id, split.answer == "no")
