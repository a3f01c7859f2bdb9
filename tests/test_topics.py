import csv
import json

import numpy as np
import pytest

from guesser import settings
from guesser.engine.selfplay import PLAYERS, first_guess
from guesser.engine.tree import GameTree
from guesser.game import Ask, Game, Guess, Over
from guesser.requests import Teach, teach
from guesser.session import Session
from guesser.transcripts.replay import replay
from guesser.transcripts.writer import Recorder, save_game
from knowledge.errors import Refusal
from knowledge.topics import BROAD, find_topic, members


def played(deck, topic, row):
    game = Game(GameTree(deck, find_topic(deck, topic)))
    first_guess(game, PLAYERS["sure"].sheet(deck.cells.row(row), np.random.default_rng(row)))
    return game


def to_guess(session, answer="no"):
    prompt = session.new()
    while isinstance(prompt, Ask):
        prompt = session.answer(answer)
    return prompt


@pytest.mark.parametrize("name", ["encanto", "ENCANTO", "魔法满屋", "Encantoo"])
def test_a_work_is_found_by_its_name(bundled, name):
    assert find_topic(bundled, name).id == "encanto"


def test_a_topic_that_is_not_there_is_refused(run, animals):
    assert "No topic is called zzz" in run("characters", "--topic", "zzz").stderr
    assert "could be any of" in run("characters", "--topic", "the").stderr
    assert "Only the bundled deck" in run("characters", "--topic", "kids", "--deck", animals).stderr


def test_every_broad_topic_is_listed_with_its_size(run, bundled):
    sizes = {line.split()[1]: int(line.split()[0]) for line in run("topics").stdout.splitlines()}
    assert all(sizes[topic.id] == len(members(bundled, topic)) > 100 for topic in BROAD)
    assert 10 < sizes["encanto"] < 40


def test_a_topic_wins_sooner_and_asks_nothing_that_it_settles(bundled):
    rows = members(bundled, find_topic(bundled, "naruto")).tolist()
    whole, within = ([played(bundled, t, row) for row in rows] for t in ("anything", "naruto"))
    assert sum(len(game.turns) for game in within) < 0.9 * sum(len(game.turns) for game in whole)
    asked = {bundled.questions[column].id for game in within for column in game.answers}
    assert not asked & {"fictional", "real", "anime", "naruto", "made-japan", "one-piece"}


def test_the_childrens_game_shows_and_asks_only_what_is_fit():
    session, rng = Session.open(topic="kids", learn=False, seed=0), np.random.default_rng(0)
    deck = session.known.deck
    fit = set(deck.flags["kids"].tolist())
    for _ in range(12):
        prompt = session.new()
        while not isinstance(prompt, Over):
            assert fit >= set(session.game.position.belief.suspects(10))
            if isinstance(prompt, Guess):
                assert prompt.row in fit
                prompt = session.answer("no")
            else:
                question = deck.questions[prompt.split.column]
                assert question.kind not in ("age", "country") and question.id not in (
                    "dies",
                    "romance",
                )
                prompt = session.answer(rng.choice(["yes", "no"]))
    names = session.known.names_for(session.topic)
    assert names.search("Elsa") and not names.exactly("Pennywise")
    assert fit >= {*names.search("penny"), *names.search("Pennywyse"), *names.search("It")}


@pytest.mark.parametrize("topic", ["kids", "encanto", "animals"])
def test_a_lesson_holds_in_its_topic_and_in_the_whole_game(topic):
    session = Session.open(topic=topic, seed=0)
    to_guess(session)
    session.answer("no")
    teach(session, Teach("Captain Paperboat", question="Is it folded?", answer="yes"))
    row = session.known.names.exactly("Captain Paperboat")[0]
    assert row in session.tree.part.rows and row in Session.open().tree.part.rows


def test_a_topic_exports_as_a_small_table_that_plays(run, tmp_path):
    run("export", "--topic", "encanto", table := tmp_path / "encanto.csv")
    header, *rows = csv.reader(table.read_text("utf-8-sig").splitlines())
    listed = run("questions", "--topic", "encanto", "--json").stdout.splitlines()
    assert header[2:] == [json.loads(line)["text"] for line in listed]
    assert len(header) < 150 and len(rows) == len(
        run("characters", "--topic", "encanto").stdout.splitlines()
    )
    assert "No faults" in run("check", "--deck", table, "--games", 0).stdout


def test_a_transcript_keeps_its_topics(tmp_path):
    session = Session.open(seed=0, learn=False)
    session.recorder = Recorder(session, tmp_path / "games.txt")
    for topic in ("animals", "anything", "sport"):
        session.choose_topic(topic)
        to_guess(session)
        session.answer("yes")
    save_game(session, session.played(), tmp_path / "last.txt")
    for name in ("games.txt", "last.txt"):
        assert replay(tmp_path / name).game.winner == session.game.winner


def test_plain_play_remembers_its_topic_and_the_protocol_does_not(run):
    assert "Topic: Animals" in run("--plain", input="topic animals\n").stdout
    assert (
        settings.recall("topic") == "animals"
        and "Topic: Animals" in run("--plain", input="").stdout
    )
    replies = run("--json", input='{"do": "new"}\n{"do": "new", "topic": "animals"}\n').stdout
    assert ["your character" in json.loads(r)["text"] for r in replies.splitlines()] == [
        True,
        False,
    ]


def test_a_refused_topic_changes_nothing():
    session = Session.open(topic="sport")
    with pytest.raises(Refusal):
        session.choose_topic("zzz")
    assert session.topic.id == "sport"
