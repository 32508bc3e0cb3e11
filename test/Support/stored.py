"""What the tests of the state file share."""

import contextlib
import json
import sqlite3
import subprocess
from pathlib import Path

from harness import Case, envelope


def query(sql, path="state"):
    with contextlib.closing(sqlite3.connect(path, timeout=60)) as database, database:
        return database.execute(sql).fetchall()


def entries():
    return [json.loads(entry) for (entry,) in query("SELECT entry FROM log ORDER BY id")]


def lines(path="log"):
    return Path(path).read_text().splitlines() if Path(path).exists() else []


class StateCase(Case):
    WORDS = ["run", "turn.dial", "--state", "state", "--allow", "shell"]

    def write(self, acts, attributes=""):
        Path("turn.dial").write_text(envelope(acts, attributes))

    def resume(self, *words, **options):
        return self.dialc(*self.WORDS, *words, **options)

    def start(self, *words, **options):
        run = subprocess.Popen(
            ["dialc", *self.WORDS, *words], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, **options
        )
        self.addCleanup(run.wait)
        self.addCleanup(run.kill)
        return run
