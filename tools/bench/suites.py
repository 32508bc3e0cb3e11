"""Turns with five tests each, for `dialc test`."""

import re
import subprocess
from pathlib import Path

TESTS_A_FILE = 5


def write_tests(dialc: str, folder: str) -> None:
    """Gives each turn the first of the tests that `--update` writes for it, over again if it has too few."""
    subprocess.run([dialc, "test", "--update", folder], check=True, stdout=subprocess.DEVNULL)
    for path in Path(folder).glob("*.dial-test.toml"):
        tests = re.split(r"(?m)^(?=\[\[test\]\])", path.read_text())[1:]
        path.write_text("".join((tests * TESTS_A_FILE)[:TESTS_A_FILE]))
