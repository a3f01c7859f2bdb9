import json

import numpy as np

from guesser.engine.selection import Selection
from guesser.engine.selfplay import PLAYERS, first_guess
from guesser.engine.tree import GameTree
from guesser.game import Game
from knowledge.topics import find_topic


def test_guesser_check_passes(run):
    result = run("check", "--games", 5)
    assert result.exit_code == 0, result.output
    assert "No faults" in result.output


def test_it_is_large_enough(bundled):
    things, animals = (
        bundled.questions[bundled.columns[id]].holders for id in ("thing", "creature")
    )
    assert things + animals >= 2000 and len(bundled.characters) - things - animals >= 20_000


def test_settled_questions_are_not_asked(bundled):
    # Stated here on their own, so that a hole in the catalogue's rules fails the test too.
    settles = {
        ("male", "yes"): {"female"},
        ("female", "yes"): {"male"},
        ("real", "yes"): {"fictional", "anime", "made-usa", "villain"},
        ("fictional", "yes"): {"real", "actor", "athlete", "personal"},
        ("alive", "yes"): {"before-1900", "died-young", "killed"},
        ("asia", "yes"): {"europe", "usa", "france"},
        ("asia", "no"): {"japan", "mainland"},
        ("usa", "yes"): {"north-america", "uk", "asia", "canada"},
        ("over-50", "yes"): {"over-30", "over-40"},
        ("over-40", "no"): {"over-50", "over-60"},
        ("anime", "yes"): {"animated", "made-japan", "made-china"},
        ("actor-or-musician", "no"): {"actor", "singer"},
        ("europe", "yes"): {"chinese", "asia"},
        ("entertainer", "no"): {"actor", "singer"},
    }
    tree, rng, met = GameTree(bundled), np.random.default_rng(0), set()
    for seed, row in enumerate(rng.choice(len(bundled.characters), 120)):
        game = Game(tree, seed)
        first_guess(game, PLAYERS["sure"].sheet(bundled.cells.row(row), rng))
        steps = [(bundled.questions[c].id, answer) for c, answer in game.position.belief.steps]
        for index, step in enumerate(steps):
            met.add(step)
            assert not settles.get(step, set()) & {id for id, _ in steps[index + 1 :]}, steps
    assert len(met & set(settles)) >= 9


def test_a_slip_on_the_first_question_can_be_recovered(bundled):
    tree, found = GameTree(bundled), 0
    rows = np.argsort(-bundled.weights, kind="stable")[20:120:2]
    for row in rows:
        game = Game(tree, questions=30)
        game.answer("no" if bundled.share(row, game.prompt.split.column) > 0.5 else "yes")
        answers = PLAYERS["sure"].sheet(bundled.cells.row(row), np.random.default_rng(row))
        found += first_guess(game, answers).row == row
    assert found > len(rows) / 2


def test_characters_as_json(run):
    found = json.loads(run("characters", "居里夫人", "--json").stdout.splitlines()[0])
    assert (found["name"], found["names"]["zh"]) == ("Marie Curie", "居里夫人")
    assert [found[key] for key in ("real", "gender", "born", "died")] == [
        True,
        "female",
        1867,
        1934,
    ]


def test_it_guesses_sooner_than_ask_what_tells_it_nothing(bundled):
    tree = GameTree(bundled, find_topic(bundled, "kids"))
    game, cells = Game(tree), bundled.cells.row(bundled.rows["mohamed-salah"])
    # A child who knows the sport but not the looks leaves several footballers level.
    says = np.where(cells > 100, "yes", "no").tolist()
    first_guess(game, lambda c: "unknown" if bundled.questions[c].kind == "looks" else says[c])
    asked = [bundled.questions[column].id for column, _ in game.position.belief.steps]
    assert not {"writer", "scientist", "royal", "artist"} & {*asked[asked.index("soccer") :]}


def test_questions_go_on_when_the_answers_fit_things_that_were_ruled_out(bundled):
    belief = GameTree(bundled).root.after(bundled.columns["fictional"], "yes")
    silent = "female human from-game animal cartoon-series fighter animated-film live-action speaks"
    for id in silent.split():
        belief = belief.after(bundled.columns[id], "no")
    assert Selection(belief).best(0, 10) is not None
