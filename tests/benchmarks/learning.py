"""How quickly the game learns characters that it does not know.

python tests/benchmarks/learning.py [SEED]
"""

import sys
from dataclasses import replace

import numpy as np

from guesser.game import Game
from guesser.selfplay import PLAYERS, first_guess
from guesser.session import Session
from knowledge.bundled import load_bundled
from knowledge.deck import CERTAIN, Deck
from knowledge.store import Store

TAUGHT = 200
OTHERS = 3000
REPEATS = 5

rng = np.random.default_rng(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
full = load_bundled()


def session_on(deck):
    return Session(deck, Store(deck.key, None), seed=int(rng.integers(10**6)))


def column_in_full(deck, column):
    question = deck.questions[column]
    return full.columns[question.id] if question.id in full.columns else BY_TEXT[question.en]


BY_TEXT = {question.en: column for column, question in enumerate(full.questions)}


def play(game, cells, player, generator=rng):
    sheet = PLAYERS[player].sheet(cells, generator)
    guess = first_guess(game, lambda column: sheet(column_in_full(game.deck, column)))
    return game.deck.characters[guess.row].en


def wins(session, rows, player="careful", cells=full.cells):
    """The same seeds and answers each time, so that only the deck differs."""
    tree, generator = session.mind.tree, np.random.default_rng(1)
    guesses = [play(Game(tree, n), cells[row], player, generator) for n, row in enumerate(rows)]
    return np.mean(
        [name == full.characters[row].en for name, row in zip(guesses, rows, strict=True)]
    )


def play_and_teach(session, row, player="careful", cells=full.cells):
    """After a wrong guess, takes the first offered split that holds, or else types one."""
    name = full.characters[row].en
    session.new()
    deck, won = session.game.deck, play(session.game, cells[row], player) == name
    session.answer("yes" if won else "no")
    if won:
        return
    who = next((r for r, known in enumerate(deck.characters) if known.en == name), name)
    teaching = session.teaching(who)
    for column, answer, _ in teaching.offers():
        if (cells[row, column_in_full(deck, column)] > CERTAIN / 2) == (answer == "yes"):
            session.teach(teaching.lesson(column, answer))
            return
    rival = BY_NAME[deck.characters[teaching.rival].en]
    column = int(np.abs(cells[row].astype(int) - cells[rival]).argmax())
    known = [c for c, q in enumerate(deck.questions) if q.en == full.questions[column].en]
    answer = "yes" if cells[row, column] > cells[rival, column] else "no"
    session.teach(teaching.lesson(known[0] if known else full.questions[column].en, answer))


BY_NAME = {character.en: row for row, character in enumerate(full.characters)}


def from_the_bundled_deck():
    taught = rng.choice(len(full.characters), TAUGHT, replace=False)
    kept = np.setdiff1d(np.arange(len(full.characters)), taught)
    others = rng.choice(kept, OTHERS, p=full.weights[kept] / full.weights[kept].sum())
    characters = [full.characters[row] for row in kept]
    rest = replace(full, characters=characters, cells=full.cells[kept], weights=full.weights[kept])
    session = session_on(rest)
    tests = np.repeat(taught, REPEATS)
    with_records, before = wins(session_on(full), tests), wins(session, others)
    print(f"Full records win {with_records:.1%}; the others, before any lesson, {before:.1%}")
    for games in range(1, 6):
        for row in taught:
            play_and_teach(session, row)
        if games in (1, 5):
            won, after = wins(session, tests), wins(session, others)
            print(
                f"Games each: {games}. Taught: {won:.1%}, {won / with_records:.0%} of the full records.",
                end=" ",
            )
            print(f"Others: {after:.1%} ({100 * (after - before):+.1f} points)")


def from_one_character():
    first, *taught = rng.choice(len(full.characters), TAUGHT + 1, replace=False)
    # A sure player gives one answer to each question, every time.
    cells = (full.cells > CERTAIN / 2).astype(np.uint8) * CERTAIN
    one = Deck("one", [full.characters[first]], [], np.zeros((1, 0), np.uint8), np.ones(1))
    session = session_on(one)
    for row in taught:
        play_and_teach(session, row, "sure", cells)
    found = wins(session, taught, "sure", cells)
    print(f"From one character, {TAUGHT} lessons find {found * TAUGHT:.0f} at the first guess")


if __name__ == "__main__":
    from_one_character()
    from_the_bundled_deck()
