"""The `guesser` command."""

import click

from guesser.cli.check import check

main = click.Group(commands=[check])
