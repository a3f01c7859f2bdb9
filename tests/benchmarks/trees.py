"""Times `guesser tree grow` beside pandas and scikit-learn, and as the rows grow tenfold.

python tests/benchmarks/trees.py [MUSHROOM.csv] [--runs N]
"""

from __future__ import annotations

import argparse
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from inputs import write_mixed

GUESSER = [str(Path(sys.executable).with_name("guesser")), "tree", "grow"]
RIVAL = """
import pickle, sys
import pandas
from sklearn.tree import DecisionTreeClassifier
table = pandas.read_csv(sys.argv[1])
features, labels = pandas.get_dummies(table.iloc[:, :-1]), table.iloc[:, -1]
model = DecisionTreeClassifier(criterion="entropy", random_state=0).fit(features, labels)
with open(sys.argv[2], "wb") as file:
    pickle.dump(model, file)
"""


def measure(command: list[str]) -> tuple[float, float]:
    """Seconds from start to exit, and peak memory in MB (on Linux)."""
    started = time.perf_counter()
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"failed: {command}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def best(commands: list[list[str]], runs: int) -> list[tuple[float, float]]:
    """The commands take turns, so that a busy spell falls on all alike."""
    rounds = [[measure(command) for command in commands] for _ in range(runs)]
    return [min(results) for results in zip(*rounds, strict=True)]


def against_rival(mushroom: Path, folder: Path, runs: int) -> None:
    header, *rows = mushroom.read_text().splitlines()
    model = str(folder / "model")
    for copies in (1, 10):
        table = folder / "mushroom.csv"
        table.write_text("\n".join([header, *rows * copies]) + "\n")
        algorithms = ("cart", "id3", "c4.5")
        ours = [[*GUESSER, str(table), "-o", model, "--algorithm", name] for name in algorithms]
        rival, *results = best(
            [[sys.executable, "-c", RIVAL, str(table), f"{model}.pickle"], *ours], runs
        )
        print(f"mushroom x{copies}: pandas and scikit-learn {rival[0]:.2f} s")
        for name, (seconds, _) in zip(algorithms, results, strict=True):
            print(f"  {name}: {seconds:.2f} s, {rival[0] / seconds:.1f}x faster", flush=True)


def scaling(folder: Path, runs: int) -> None:
    tables = {rows: folder / f"mixed-{rows}.csv" for rows in (20_000, 200_000)}
    for missing in (0, 0.05):
        for rows, table in tables.items():
            write_mixed(table, rows, missing)
        for name in ("cart", "c4.5", "id3"):
            options = ["-o", str(folder / "model"), "--algorithm", name]
            small, large = best([[*GUESSER, str(t), *options] for t in tables.values()], runs)
            print(
                f"{name}, {missing:.0%} missing, 20,000 to 200,000 rows: "
                f"{small[0]:.2f} to {large[0]:.2f} s ({large[0] / small[0]:.1f}x), "
                f"{small[1]:.0f} to {large[1]:.0f} MB ({large[1] / small[1]:.1f}x)",
                flush=True,
            )
        script = [sys.executable, "-c", RIVAL, str(tables[200_000]), str(folder / "model.pickle")]
        print(f"pandas and scikit-learn on the 200,000: {best([script], runs)[0][0]:.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mushroom", nargs="?", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        if arguments.mushroom:
            against_rival(arguments.mushroom, Path(scratch), arguments.runs)
        else:
            print("For the first comparison, name a copy of UCI's mushroom table, its class last.")
        scaling(Path(scratch), arguments.runs)
