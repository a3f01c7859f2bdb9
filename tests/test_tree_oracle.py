"""CART against scikit-learn, on public tables."""

import csv
from pathlib import Path

import numpy as np
import pytest
from sklearn.feature_extraction import DictVectorizer
from sklearn.model_selection import KFold
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from guesser import trees

TABLES = Path(__file__).parents[2] / "shared" / "data" / "tables"
pytestmark = pytest.mark.skipif(not TABLES.is_dir(), reason="the public tables are absent")


def read(name):
    with (TABLES / f"{name}.csv").open(newline="") as file:
        return list(csv.DictReader(file))


def dataset(rows, path):
    with path.open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0])
        writer.writeheader()
        writer.writerows(rows)
    return trees.read_dataset(path)


def one_hot(rows, numbers=(), words=()):
    records = [{n: float(row[n]) for n in numbers} | {w: row[w] for w in words} for row in rows]
    return DictVectorizer(sparse=False).fit_transform(records)


def root_gain(oracle):
    tree = oracle.tree_
    cost = tree.impurity * tree.n_node_samples / tree.n_node_samples[0]
    return cost[0] - cost[tree.children_left[0]] - cost[tree.children_right[0]]


@pytest.mark.parametrize("depth", [2, None])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_iris(criterion, depth):
    rows, table = read("iris"), trees.read_dataset(TABLES / "iris.csv")
    features, labels = one_hot(rows, list(rows[0])[:-1]), [row["class"] for row in rows]
    oracle = DecisionTreeClassifier(criterion=criterion, max_depth=depth, random_state=0)
    oracle.fit(features, labels)
    tree = trees.grow(table, criterion=criterion, max_depth=depth)
    assert tree.nodes[0].gain == pytest.approx(root_gain(oracle))
    score = trees.score(tree, table, trees.classify(tree, table))
    assert score.value == pytest.approx(oracle.score(features, labels))


@pytest.mark.parametrize("depth", [2, 5, None])
def test_auto_mpg(tmp_path, depth):
    rows = [row for row in read("auto-mpg") if all(row.values())]
    features = one_hot(rows, list(rows[0])[1:-2], ["origin"])
    mpg = np.array([float(row["mpg"]) for row in rows])
    oracle = DecisionTreeRegressor(max_depth=depth, random_state=0).fit(features, mpg)
    table = dataset(rows, tmp_path / "complete.csv")
    tree = trees.grow(table, target="mpg", ignore=["name"], max_depth=depth)
    assert tree.nodes[0].gain == pytest.approx(root_gain(oracle))
    error = np.sqrt(np.mean((oracle.predict(features) - mpg) ** 2))
    score = trees.score(tree, table, trees.classify(tree, table))
    assert score.value == pytest.approx(error, abs=1e-9)


@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("name", ["mushroom", "car", "vote"])
def test_accuracy_on_five_folds(tmp_path, name, criterion):
    rows = read(name)
    *words, target = rows[0]
    features, labels = one_hot(rows, words=words), np.array([row[target] for row in rows])
    ours, theirs = [], []
    for train, test in KFold(5, shuffle=True, random_state=0).split(rows):
        oracle = DecisionTreeClassifier(criterion=criterion, random_state=0)
        theirs.append(
            oracle.fit(features[train], labels[train]).score(features[test], labels[test])
        )
        seen, unseen = (
            dataset([rows[i] for i in part], tmp_path / "t.csv") for part in (train, test)
        )
        tree = trees.grow(seen, criterion=criterion)
        ours.append(trees.score(tree, unseen, trees.classify(tree, unseen)).value)
    print(f"{name} by {criterion}: {np.mean(ours):.2%}, scikit-learn {np.mean(theirs):.2%}")
    assert np.mean(ours) == pytest.approx(np.mean(theirs), abs=0.02)
