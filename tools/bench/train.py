"""Gives a counting build of dialc the usual work, from which tools/profile optimises it."""

import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from inputs import Writer, with_errors

ROOT = Path(__file__).resolve().parents[2]
# No benchmark is run with this seed.
SEED = 1000


def written_turns() -> list[str]:
    """The turns of the manual and the tests, which use far more of the language than the generated ones."""
    paths = [*ROOT.glob("docs/**/*.md"), *ROOT.glob("docs/**/*.dial"), *ROOT.glob("test/*/*.test")]
    texts = (path.read_text(errors="replace") for path in sorted(paths))
    return [turn for text in texts for turn in re.findall(r"(?s)<dial[ >].*?</dial>", text)]


def main() -> None:
    clean, raw = Writer(SEED), Writer(SEED, raw=True)
    turns = [clean.turn() for _ in range(1000)] + [raw.turn() for _ in range(1000)]
    turns += [with_errors(turn) for turn in turns[:300]] + written_turns()
    with tempfile.TemporaryDirectory() as folder:
        for index, turn in enumerate(turns):
            Path(folder, f"{index}.dial").write_text(turn)
        Path(folder, "log").write_text("".join(json.dumps({"text": turn}) + "\n" for turn in turns))
        reports = (f"--format={form} ." for form in ("text", "json", "sarif", "github", "gitlab"))
        for flags in (*reports, "--jsonl log", "--jsonl --plan log"):
            # One thread, since the counters are not atomic.
            done = subprocess.run([sys.argv[1], "check", "-j1", *flags.split()], cwd=folder, capture_output=True)
            assert done.returncode == 1, done.stderr
        for flags in ("--update", "", ""):
            command = [sys.argv[1], "test", "-j1", *flags.split(), *(f"{index}.dial" for index in range(200))]
            subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, check=True)


if __name__ == "__main__":
    main()
