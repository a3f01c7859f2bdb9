"""Which questions an answer makes pointless, by the rules of the deck's catalogue."""

from __future__ import annotations

from collections import defaultdict

from knowledge.deck import Answer, Question


class Settling:
    def __init__(self, questions: list[Question]) -> None:
        self.questions = questions
        self.implied_by: dict[int, list[int]] = defaultdict(list)
        self.rivals: dict[int, list[int]] = defaultdict(list)
        self.groups: dict[str, list[int]] = defaultdict(list)
        self.scales: dict[str, list[int]] = defaultdict(list)
        self.lists: dict[int, list[int]] = defaultdict(list)
        for column, question in enumerate(questions):
            for member in question.members:
                self.lists[member].append(column)
            for parent in question.implies:
                self.implied_by[parent].append(column)
            for other in question.excludes:
                self.rivals[column].append(other)
                self.rivals[other].append(column)
            if question.group:
                self.groups[question.group].append(column)
            if question.scale:
                self.scales[question.scale].append(column)

    def repeats(self, column: int, answer: Answer) -> list[int]:
        """Questions that would only ask this one again."""
        question = self.questions[column]
        group = self.groups[question.group]
        opposites = group if len(group) == 2 else []
        unknowable = self.scales[question.scale] if answer == "unknown" else []
        return [column, *opposites, *unknowable]

    def settles(self, column: int, answer: Answer) -> set[int]:
        """Questions whose answer follows from this one."""
        members = self.questions[column].members or (column,)
        if answer == "yes":
            # Only what follows from every member follows from a list.
            trues, falses = zip(*map(self._consequences, members), strict=True)
            true, false = set.intersection(*trues), set.intersection(*falses)
        elif answer == "no":
            true, false = set(), self._and_narrower(set(members))
        else:
            return set()
        settled = true | false
        for listed in {listed for fact in settled for listed in self.lists[fact]}:
            members = self.questions[listed].members
            if false.issuperset(members) or not true.isdisjoint(members):
                settled.add(listed)
        return settled

    def _consequences(self, column: int) -> tuple[set[int], set[int]]:
        """What a yes makes true, and what it makes false."""
        true = {column, *self.questions[column].implies}
        false: set[int] = set()
        for fact in true:
            false.update(self.groups[self.questions[fact].group], self.rivals[fact])
        return true, self._and_narrower(false - true)

    def _and_narrower(self, columns: set[int]) -> set[int]:
        return columns.union(*(self.implied_by[column] for column in columns))
