"""What the game will not ask, and what it says of a guess, on a small deck with every rule."""

import itertools
import shutil
from dataclasses import replace

import numpy as np
import pytest

from guesser.engine.selection import Selection
from guesser.engine.selfplay import first_guess
from guesser.engine.settling import IN_SCOPE
from guesser.engine.tree import GameTree
from guesser.game import QUESTIONS, Ask, Game
from guesser.portrait import Portrait
from knowledge.source.derive import Derivation
from knowledge.source.parse import DATA, read_source

BITS = [f"bit{n}" for n in range(14)]
TRAITS = {
    "real": "kind=basic group=reality opposite=fictional use=crowd",
    "fictional": "kind=basic group=reality opposite=real use=crowd",
    "male": "kind=basic group=gender opposite=female",
    "female": "kind=basic group=gender opposite=male",
    "left": "kind=story group=side",
    "right": "kind=story group=side",
    "famous": "kind=basic for=real real",
    "alive": "kind=basic for=real when=living>0.5 edge=0.01",
    "over-40": "kind=age for=alive when=age>40",
    "famous-early": "kind=age for=real",
    "before-2010": "kind=age for=fictional when=debut<2010",
    "blond": "kind=looks",
    "glasses": "kind=looks",
    "powers": "kind=story for=fictional",
    "flies": "kind=story for=fictional powers:0.9",
    "first-season": "kind=age for=fictional encanto",
    "thing": "kind=basic use=apart real alive:0.9",
    "edible": "kind=basic for=thing thing",
    **dict.fromkeys(BITS, "kind=basic base=0"),
}


@pytest.fixture(scope="module")
def deck(tmp_path_factory):
    rng, folder = np.random.default_rng(0), tmp_path_factory.mktemp("deck")
    lines = [f"? {id} | {id}? | {id}吗？ | {rules}" for id, rules in TRAITS.items()]
    lines += ["? grave | | | use=flag", "= encanto | from | Encanto | 魔法满屋 | 2021 |"]
    lines += ["= up | from | Up | 飞屋环游记 | 2009 |"]
    crowds = {
        "star": ("famous famous-early", "1960-"),
        "ghost": ("famous", "1900-1950"),
        "madrigal": ("encanto powers flies:0.5 first-season:0.6", ""),
        "flyer": ("up", ""),
        "toaster": ("thing edible:0.5", ""),
    }
    for (crowd, (marks, years)), n in itertools.product(crowds.items(), range(12)):
        own = [id for id in ("blond", "glasses", *BITS) if rng.random() < 0.5]
        own += [["male", "female"][n % 2], ["left", "right", ""][n % 3]]
        own += ["grave"] * (crowd == "ghost" and n == 0)
        name = f"{crowd}{n}"
        lines.append(f"{name} | {name} | 名 | | 3 | {years} | {marks} {' '.join(own)} | A | 甲")
    shutil.copy(DATA / "catalogue" / "attributes.txt", folder)
    (folder / "deck.txt").write_text("\n".join(lines), "utf-8")
    return Derivation(read_source(folder)).deck()


def after(deck, **answers):
    belief = GameTree(deck).root
    for id, answer in answers.items():
        belief = belief.after(deck.columns[id.replace("_", "-")], answer)
    return Selection(belief)


def askable(deck, **answers):
    selection = after(deck, **answers)
    return {
        deck.questions[c].id for c in np.flatnonzero(selection.unsettled * selection.answerable)
    }


def truthfully(deck, id, flipped=()):
    cells = deck.cells.row(deck.rows[id])
    return lambda c: "yes" if (cells[c] > 100) != (deck.questions[c].id in flipped) else "no"


def test_a_question_waits_for_its_crowd(deck):
    assert not {"alive", "powers", "edible"} & askable(deck, thing="no")
    assert "powers" in askable(deck, fictional="yes") and "alive" in askable(deck, famous="yes")


def test_a_doubted_answer_still_opens_its_questions(deck):
    selection = after(deck, real="no", alive="yes")
    assert selection.expected[deck.columns["fictional"]] < IN_SCOPE
    assert "powers" in askable(deck, real="no", alive="yes")


def test_a_trusted_yes_rules_out_what_none_of_its_holders_has(deck):
    assert "powers" in askable(deck, fictional="yes")
    assert "powers" not in askable(deck, fictional="yes", up="yes")


def test_a_rule_that_nearly_always_holds_settles_a_question_too(deck):
    assert "flies" in askable(deck, fictional="yes", powers="yes")
    assert "flies" not in askable(deck, fictional="yes", powers="no")


def test_age_waits_until_the_character_is_surely_alive(deck):
    assert "over-40" not in askable(deck, famous="yes", alive="probably")
    assert "over-40" in askable(deck, famous="yes", alive="yes", famous_early="yes")


def test_a_thing_is_asked_only_the_questions_for_things(deck):
    assert askable(deck, thing="yes") == {"edible"}


def test_a_known_work_settles_its_date_and_its_rivals(deck):
    assert {"before-2010", "up"} <= askable(deck, fictional="yes")
    left = askable(deck, fictional="yes", encanto="yes")
    assert not {"before-2010", "up"} & left and "first-season" in left


def test_only_a_stated_opposite_is_settled_by_a_no(deck):
    left = askable(deck, male="no", left="no")
    assert "right" in left and "female" not in left


def test_a_shrug_speaks_for_its_kind(deck):
    assert "famous-early" in askable(deck, famous="yes")
    assert "famous-early" not in askable(deck, famous="yes", over_40="unknown")
    glasses = deck.columns["glasses"]
    assert after(deck, blond="unknown").answerable[glasses] < after(deck).answerable[glasses]


def test_a_slip_that_comes_to_light_settles_nothing(deck):
    says = truthfully(deck, "madrigal0")
    answers = {id: says(deck.columns[id]) for id in (*BITS, "male", "left", "blond", "glasses")}
    assert "encanto" not in askable(deck, fictional="no")
    assert "encanto" in askable(deck, fictional="no", **answers)


def test_of_two_equal_questions_the_giveaway_waits(deck):
    plain, giveaway = (deck.columns[id] for id in ("real", "fictional"))
    for rare, common in ((plain, giveaway), (giveaway, plain)):
        tree = GameTree(deck)
        tree.root.ground.settling.holders[[rare, common]] = 1, 1000
        assert common in tree.opening.good_columns and rare not in tree.opening.good_columns


def test_a_guess_names_the_answers_that_it_goes_against(deck):
    game = Game(GameTree(deck))
    first = deck.questions[game.prompt.split.column].id
    guess = first_guess(game, truthfully(deck, "flyer3", flipped=[first]))
    assert deck.characters[guess.row].id == "flyer3" and not guess.stranger
    assert [deck.questions[column].id for column in guess.against] == [first]


def test_it_confirms_a_lone_suspect_before_it_is_sure(deck):
    for row, character in enumerate(deck.characters[:24]):
        guess = first_guess(Game(GameTree(deck), questions=40), truthfully(deck, character.id))
        assert guess.row == row and guess.confidence >= 0.9


def test_it_owns_up_to_strangers_early_and_describes_them(deck):
    rng, owned = np.random.default_rng(1), []
    for seed in range(40):
        game = Game(GameTree(deck), seed)
        says = truthfully(deck, "madrigal0", [id for id in BITS if rng.random() < 0.5])
        if first_guess(game, says).stranger:
            owned.append(game)
    assert len(owned) >= 24
    early = next(game for game in owned if len(game.turns) < 15)
    assert isinstance(early.answer("no"), Ask) and early.position.limit == QUESTIONS
    portrait = Portrait.of(after(deck, encanto="yes", female="no", powers="yes").belief)
    assert portrait.text("en") == "a male character from Encanto, with powers"
    assert portrait.text("zh") == "《魔法满屋》里的一个男性角色，有特殊能力"


def test_a_grave_figure_is_named_only_when_sure(deck):
    row, says = deck.rows["ghost0"], truthfully(deck, "ghost0")
    belief, hidden = after(deck, famous="yes", alive="no").belief, 0
    for id in BITS:
        belief = belief.after(deck.columns[id], says(deck.columns[id]))
        if belief.likeliest == row and belief.chance(row) < 0.7:
            assert belief.leader != row and row not in belief.suspects(5)
            hidden += 1
    assert hidden and belief.leader == row


def test_a_hard_question_is_doubted_more_before_it_settles_nothing(deck):
    left, right = deck.columns["left"], deck.columns["right"]
    male, female = deck.columns["male"], deck.columns["female"]
    settling = GameTree(deck).root.ground.settling
    unsettled = settling.unsettled([(left, "yes"), (male, "yes")], np.array([0.65, 0.65]))
    assert unsettled[female] and not unsettled[right]


@pytest.mark.parametrize(("weight", "strangers", "named"), [(0.99, 0.5, True), (0.8, 0.2, False)])
def test_a_grave_figure_is_named_sooner_when_nobody_else_is_left(deck, weight, strangers, named):
    root, row = GameTree(deck).root, deck.rows["ghost0"]
    weights = np.zeros(len(deck.characters))
    weights[[row, deck.rows["ghost1"]]] = weight, 1 - weight
    odds = root.strangers * (strangers / root.strangers.sum())
    belief = replace(root, weights=weights, strangers=odds)
    assert belief.chance(row) == pytest.approx(2 / 3, abs=0.01)
    assert (belief.leader == row) == named
