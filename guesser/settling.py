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
        for column, question in enumerate(questions):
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
        true = {column, *self.questions[column].implies} if answer == "yes" else set()
        false = {column} if answer == "no" else set()
        for fact in true:
            false.update(self.groups[self.questions[fact].group], self.rivals[fact])
        false -= true
        return true.union(false, *(self.implied_by[fact] for fact in false))
