"""A walk down a tree by a person's answers, with no input or output of its own."""

from __future__ import annotations

from typing import NamedTuple

from guesser.trees.model import Tree, Value, winner
from guesser.trees.numbers import is_ambiguous, parse_number, value_text
from knowledge.deck import Lang
from knowledge.errors import Refusal
from knowledge.text import fold, tidy

WORDS: dict[Lang, dict[str, str]] = {
    "en": {
        "unknown": "Don't know",
        "number": "Type a number, or ? if you don't know.",
        "choice": "Type one of the choices, or ? if you don't know.",
        "hint": "Answer ? if you don't know, or < to go back.",
        "vote": "Vote",
        "ended": "The answers ended before the tree reached a result.",
        "back": "Back",
        "again": "Start again",
        "quit": "Quit",
    },
    "zh": {
        "unknown": "不知道",
        "number": "请输入数字；不知道就输入 ?。",
        "choice": "请输入其中一个选项；不知道就输入 ?。",
        "hint": "不知道就输入 ?，输入 < 返回上一题。",
        "vote": "得票",
        "ended": "还没得出结果，输入就结束了。",
        "back": "上一题",
        "again": "重新开始",
        "quit": "退出",
    },
}
UNKNOWN = {"", "?", "？", "don'tknow", "dontknow", "unknown", "不知道"}


class Question(NamedTuple):
    name: str
    choices: tuple[Value, ...]
    """Empty where the answer is any number."""

    @property
    def text(self) -> str:
        return self.name if self.name.endswith(("?", "？")) else f"{self.name}?"

    @property
    def numbered(self) -> bool:
        """Whether choices can be picked by their place, which numbers among them would confuse."""
        return not any(value_text(choice).isdecimal() for choice in self.choices)


class Walk:
    """Asks for each feature once, however many splits use it."""

    def __init__(self, tree: Tree, lang: Lang = "en") -> None:
        self.tree = tree
        self.lang = lang
        self.words = WORDS[lang]
        self.answers: dict[str, Value | None] = {}

    def question(self) -> Question | None:
        """After a "don't know" several branches are open, and the likeliest is asked first."""
        features = self.tree.features
        unasked = [
            (node, share)
            for node, share in self.tree.reach(self.answers, until_absent=True)
            if node.children and features[node.feature].name not in self.answers
        ]
        if not unasked:
            return None
        node = max(unasked, key=lambda reached: round(reached[1], 9))[0]
        feature = features[node.feature]
        listed = feature.numeric and node.test == "each"
        return Question(feature.name, node.values if listed else tuple(feature.values))

    def read(self, question: Question, typed: str) -> Value | None:
        """A number, or a choice by its name, its place or its first letters; None for unknown."""
        text = tidy(typed)
        named = {value_text(choice): choice for choice in question.choices}
        folded = {fold(name): choice for name, choice in named.items()}
        if (choice := named.get(text, folded.get(fold(text)))) is not None:
            return choice
        if fold(text) in UNKNOWN:
            return None
        number = None if is_ambiguous(text) else parse_number(text)
        if number is not None and (not named or number in question.choices):
            return number
        if number is not None and question.numbered and number in range(1, len(named) + 1):
            return question.choices[int(number) - 1]
        if len(begun := [name for name in folded if name.startswith(fold(text))]) == 1:
            return folded[begun[0]]
        raise Refusal(self.words["choice" if named else "number"])

    def back(self) -> None:
        if self.answers:
            self.answers.popitem()

    def result(self) -> str:
        if not self.tree.classes:
            return f"{self.tree.target}: {self.tree.predict(self.answers):.6g}"
        votes = self.tree.vote(self.answers)
        ranked = sorted(filter(votes.__getitem__, votes), key=lambda label: -round(votes[label], 9))
        tally = ", ".join(f"{label} {votes[label]:.0%}" for label in ranked[:5])
        doubt = f"\n{self.words['vote']}: {tally}" if len(ranked) > 1 else ""
        return f"{self.tree.target}: {winner(votes)}{doubt}"
