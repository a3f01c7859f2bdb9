"""How much of some public lists the bundled deck covers, and where it disagrees with Pantheon.

    python tests/benchmarks/coverage.py LIST.csv... [--missing]

A list has a `name` column, with the most wanted first. Pantheon 1.0's also has `born` and `gender`.
"""

import argparse
import csv
import re
from pathlib import Path
from statistics import mean

from knowledge.library import load_bundled
from knowledge.names import Names

FIRST = 500


def is_known(names, name):
    """Lists tag namesakes in brackets, and part a character's several names with slashes."""
    spellings = [name, *re.sub(r"\s*\(.*\)", "", name).split("/")]
    return any(names.exactly(spelling.strip()) for spelling in spellings)


def compare(deck, names, people):
    compared = differing = 0
    for person in people:
        rows = names.exactly(person["name"])
        if len(rows) == 1 and (born := deck.characters[rows[0]].born) is not None:
            gender = "Female" if deck.share(rows[0], deck.columns["female"]) > 0.5 else "Male"
            compared += 1
            differing += (str(born), gender) != (person["born"], person["gender"])
    print(f"  gender or birth year differs for {differing:,} of {compared:,}")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", type=Path, nargs="+")
    parser.add_argument("--missing", action="store_true", help="list the names not found")
    options = parser.parse_args()
    deck = load_bundled()
    names = Names(deck)
    for path in options.lists:
        with path.open(encoding="utf-8-sig", newline="") as file:
            people = list(csv.DictReader(file))
        known = [is_known(names, person["name"]) for person in people]
        parts = [
            f"{mean(part):.0%} of {len(part):,}" for part in (known[:FIRST], known[FIRST:]) if part
        ]
        print(f"{path.name}: {', then '.join(parts)}")
        if {"born", "gender"} <= people[0].keys():
            compare(deck, names, people)
        for person, found in zip(people, known, strict=True) if options.missing else ():
            if not found:
                print("  missing", person["name"])


if __name__ == "__main__":
    main()
