"""A deck's characters and questions, with those that lessons add or reword."""

from __future__ import annotations

from collections import Counter
from itertools import chain

import msgspec

from knowledge.cells import Indices
from knowledge.deck import KINDS, Character, Deck, Question, folded_hashes
from knowledge.learned.entries import TAUGHT, Lesson, Named
from knowledge.phrases import say
from knowledge.text import fold


class Roster:
    def __init__(self, base: Deck, lessons: list[Lesson]) -> None:
        self.base, self.lessons = base, lessons
        self.hidden: dict[int, bool] = {}
        self.characters, self.questions = list(base.characters), list(base.questions)
        self.rows, self.columns = dict(base.rows), dict(base.columns)
        self.lookalikes: list[list[str]] = []
        self._add_characters()
        self._add_questions()
        self._add_works()
        self._edit()

    def _add_characters(self) -> None:
        named = chain.from_iterable(lesson.people for lesson in self.lessons)
        if all(character.id in self.rows for character in named):
            return
        people = chain.from_iterable(lesson.people for lesson in self.lessons)
        clash = _any_among([x for x in people if x.id not in self.rows], self.base.name_hashes)
        spellings = dict(self.base.rows_by_name) if clash else {}
        for lesson in self.lessons:
            for rival in lesson.people[1:]:
                _follow(rival, self.rows, spellings)
            new = lesson.character
            # A character that its author has removed from the deck stays out.
            is_new = new.id.startswith(TAUGHT) and lesson.edit is None
            if not _follow(new, self.rows, spellings) and is_new:
                self.rows[new.id] = len(self.characters)
                spellings.update(
                    (fold(name), self.rows[new.id]) for name in (new.en, new.zh) if name
                )
                self.characters.append(Character(new.id, new.en, new.zh, (), new.about))
                self.lookalikes.append(lesson.lookalikes)

    def _add_questions(self) -> None:
        missing = [question for lesson in self.lessons for question in lesson.questions]
        if not (missing := [question for question in missing if question.id not in self.columns]):
            return
        clash = _any_among(missing, self.base.wording_hashes)
        spellings = dict(self.base.columns_by_wording) if clash else {}
        for new in missing:
            if not _follow(new, self.columns, spellings):
                self.columns[new.id] = len(self.questions)
                spellings.update((fold(t), self.columns[new.id]) for t in (new.en, new.zh) if t)
                self.questions.append(Question(new.id, new.en, new.zh, taught=True))

    def _add_works(self) -> None:
        works = [lesson.work for lesson in self.lessons if lesson.work]
        sizes = Counter(work.id for work in works)
        for work in works:
            if work.id not in self.columns:
                self.columns[work.id] = len(self.questions)
                en, zh = (say(lang, "from-work?", work.text(lang)) for lang in ("en", "zh"))
                question = Question(work.id, en, zh, *KINDS["work"], group="work", kind="work")
                self.questions.append(
                    question._replace(
                        holders=sizes[work.id],
                        attribute="from",
                        entity_en=work.text("en"),
                        entity_zh=work.text("zh"),
                    )
                )

    def _edit(self) -> None:
        for lesson in self.lessons:
            if lesson.edit and (row := self.rows.get(lesson.character.id)) is not None:
                changes = msgspec.to_builtins(lesson.edit)
                if "hidden" in changes:
                    self.hidden[row] = changes.pop("hidden")
                changes["aliases"] = tuple(changes.get("aliases", self.characters[row].aliases))
                self.characters[row] = self.characters[row]._replace(**changes)


def _any_among(items: list[Named], hashes: Indices) -> bool:
    """A quick test that spares most starts the indexing of every name."""
    texts = {text for item in items for text in (item.en, item.zh) if text}
    return not set(folded_hashes(texts).tolist()).isdisjoint(hashes.data)


def _follow(named: Named, index: dict[str, int], spellings: dict[str, int]) -> bool:
    """Whether the deck has it, by id or else by wording."""
    if named.id not in index:
        for text in (named.en, named.zh):
            if text and (found := spellings.get(fold(text), -1)) >= 0:
                index[named.id] = found
                break
    return named.id in index
