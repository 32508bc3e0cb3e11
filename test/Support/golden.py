"""Runs a golden test: golden.py FILE.

split-file cuts the test into files in a scratch folder. Each line of its `commands` part then runs in bash, and
FileCheck holds the whole transcript, line by line, to its `expected` part. `tools/test --update` rewrites that part.
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

MARK = "#--- expected\n"


def transcript(folder):
    text = ""
    for command in (folder / "commands").read_text().splitlines():
        if not command or command.startswith("#"):
            continue
        done = subprocess.run(
            ["bash", "-o", "pipefail", "-c", command],
            cwd=folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            timeout=120,
        )
        output = done.stdout.decode(errors="backslashreplace").replace(str(folder), "DIR").replace("\r", "<CR>")
        text += f"$ {command}\n{output}" + ("\n" if output and not output.endswith("\n") else "")
        text += f"[exit {done.returncode}]\n" if done.returncode else ""
    return "".join(f"| {line}".rstrip() + "\n" for line in text.split("\n")[:-1]) + "end\n"


def directives(text):
    lines = text.split("\n")[:-1]
    return "".join(
        ("CHECK-NEXT" if index else "CHECK") + ("{LITERAL}" if "[[" in line or "{{" in line else "") + f":{line}\n"
        for index, line in enumerate(lines)
    )


def main(test):
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve() / "test"
        subprocess.run(["split-file", test, folder], check=True)
        (folder / "expected").unlink(missing_ok=True)
        text = transcript(folder)
    if os.environ["UPDATE"]:
        test.write_text(test.read_text().partition(MARK)[0] + MARK + directives(text))
    return subprocess.run(
        ["FileCheck", "--strict-whitespace", "--match-full-lines", test], input=text.encode()
    ).returncode


sys.exit(main(Path(sys.argv[1])))
