"""Drives the installed command, for the benchmarks."""

import json
import os
import subprocess
import sys
from pathlib import Path

GUESSER = str(Path(sys.executable).with_name("guesser"))


class Client:
    def __init__(self, home, *options):
        self.process = subprocess.Popen(
            [GUESSER, "--json", "--lang", "en", *map(str, options)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"GUESSER_HOME": str(home)},
            bufsize=0,
        )
        self.replies = open(self.process.stdout.fileno(), "rb", closefd=False)  # noqa: SIM115

    def send(self, do, **fields):
        self.process.stdin.write(json.dumps({"do": do, **fields}).encode() + b"\n")
        if not (line := self.replies.readline()):
            raise EOFError
        return json.loads(line)

    def close(self):
        self.process.stdin.close()
        self.process.wait()
