"""What the Python tests share. Each test gets a scratch folder as its working folder."""

import json
import os
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(os.environ["ROOT"])
EXAMPLES = ROOT / "docs" / "examples"


def envelope(acts, attributes=""):
    return f'<dial version="0.1" actor="agent"{attributes}>\n{acts}\n</dial>\n'


def block(*steps):
    return envelope('<dial-execute id="op">\n' + "\n".join(steps) + "\n</dial-execute>")


def step(command, env="shell", more=""):
    return f'<step env="{env}" {more}><![CDATA[{command}]]></step>'


def lives(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False


class Case(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name).resolve()
        os.chdir(self.folder)

    def dialc(self, *words, status=0, **options):
        if "input" not in options:
            options.setdefault("stdin", subprocess.DEVNULL)
        done = subprocess.run(
            ["dialc", *map(str, words)], capture_output=True, encoding="utf-8", timeout=120, **options
        )
        self.assertIn(done.returncode, status if isinstance(status, tuple) else (status,), done.stdout + done.stderr)
        return done

    def diagnostics(self, *words):
        return json.loads(self.dialc("check", "--format=json", *words, status=(0, 1)).stdout)["diagnostics"]

    def run_turn(self, text, *words, status=0):
        """Runs the turn, and returns each node's `resolve` record."""
        Path("turn.dial").write_text(text)
        self.dialc("run", "turn.dial", "--trace", "trace", *words, status=status)
        records = map(json.loads, Path("trace").read_bytes().splitlines())
        return {record["node"]: record for record in records if record["type"] == "resolve"}

    def eventually(self, condition):
        for _ in range(3000):
            if condition():
                return
            time.sleep(0.01)
        self.fail("the condition never held")


main = unittest.main
