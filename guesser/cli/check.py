"""`guesser check`: a deck's faults, its most confusable pairs and its score in self-play."""

from __future__ import annotations

import click

from knowledge.bundled import Derivation
from knowledge.faults import closest_pairs, source_faults
from knowledge.records import read_source


@click.command()
@click.option("--field", help="Report only on this folder of the bundled deck.")
@click.option("--pairs", default=15, help="How many confusable pairs to list.")
@click.option("--games", default=0)
def check(field: str | None, pairs: int, games: int) -> None:
    """Find a deck's faults."""
    derivation = Derivation(read_source())
    deck = derivation.deck()
    records = derivation.records
    faults = [f for f in source_faults(derivation) if not field or f"{field}/" in f]
    close = [
        pair
        for pair in closest_pairs(deck)
        if not field or field in (records[pair.first].home, records[pair.second].home)
    ]
    names = [character.id for character in deck.characters]
    faults += [f"no question separates {names[a]} and {names[b]}" for a, b, n in close if not n]
    click.echo(f"{sum(not field or r.home == field for r in records)} characters")
    for first, second, count in close[:pairs]:
        click.echo(f"  {count} questions separate {names[first]} and {names[second]}")
    click.echo("\n".join(faults) or "No faults.")
    raise SystemExit(bool(faults))
