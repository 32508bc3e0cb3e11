"""Gives the input of each case to the command line and to both packages, and compares what they make of it.

A file has `[[case]]` tables, each with a `name` and one of: `input`; `path`; `acts`, which get an envelope; and
`shell`, `python`, `sql` or `http`, which become step `op/s`. `beside` has more files, and `args` may have --actions
and --external. Each of `runs` that needs no process is a dry run with its `args`. No command of a case is ever run.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any
HERE = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1]).resolve()
TEXTS = {
    "format": ["fmt", "-o", "-"],
    "dot": ["graph"],
    "mermaid": ["graph", "--format=mermaid"],
    "dial": ["convert", "--to=dial"],
    "wuce": ["convert", "--to=wuce"],
    "wuce-xml": ["convert", "--to=wuce-xml"],
}
NEED_NO_PROCESS = {"--answer", "--set", "--action-executor", "--allow-action", "--reply"}
STATUSES = {0: "ok", 1: "failed", 3: "waiting"}


def text_of(spec: Json, base: Path) -> str:
    if "path" in spec:
        return (base / str(spec["path"])).read_text("utf-8")
    steps = "".join(
        f'<step id="s" env="{env}">{spec[env]}</step>' for env in ("shell", "python", "sql", "http") if env in spec
    )
    acts = spec.get("acts", "") + (f'<dial-execute id="op">{steps}</dial-execute>' if steps else "")
    text = str(spec.get("input", f'<dial version="0.1" actor="agent">{acts}</dial>'))
    return text.replace("\n", "\r\n") if spec.get("save") == "crlf" else text


def pairs_of(words: list[str]) -> list[tuple[str, str]]:
    """Each flag with its value."""
    split = [part for word in words for part in (word.split("=", 1) if word.startswith("--") else [word])]
    return [(word, after) for word, after in zip(split, split[1:] + [""]) if word.startswith("--")]


def values_of(pairs: list[tuple[str, str]], flag: str) -> list[str]:
    return [value for name, value in pairs if name == flag]


def walk(scope: Json) -> Iterator[Json]:
    for node in scope.get("nodes", []):
        yield node
        yield from walk(node)


class Case:
    def __init__(self, spec: Json, base: Path, folder: Path) -> None:
        self.folder, self.args, self.text = folder, spec.get("args", []), text_of(spec, base)
        folder.mkdir()
        for name, content in spec.get("beside", {}).items():
            (folder / name).parent.mkdir(exist_ok=True)
            (folder / name).write_text(content if isinstance(content, str) else text_of(content, base))
        flags = pairs_of(self.args)
        options: Json = {"externals": values_of(flags, "--external")}
        options |= {"actions": str(folder / path) for path in values_of(flags, "--actions")}
        options |= {"config": str(path) for path in folder.glob(".dialc.toml")}
        # What a driver does, and what it must then print.
        self.job: Json = {"text": self.text, "options": options, "runs": []}
        self.wanted: Json = self.check()
        for key, words in TEXTS.items():
            self.wanted[key] = self.dialc(*words, "-", "--no-inline", stdin=self.text).stdout or None
        self.wanted["runs"] = []
        for run in spec.get("runs", []) if self.wanted["plan"] else []:
            pairs = [pair for pair in pairs_of(run["args"]) if pair[0] != "--dry-run"]
            if "--dry-run" in run["args"] or all(name in NEED_NO_PROCESS for name, _ in pairs):
                self.add_run(pairs)

    def dialc(self, *words: str, stdin: str = "") -> subprocess.CompletedProcess[str]:
        # A declared encoding is for a file's bytes, and the library gets text.
        data = ("\ufeff" * ("encoding=" in stdin[:80] and stdin.startswith("<?xml")) + stdin).encode()
        command = [BUILD / "bin" / "dialc", *words, *self.args]
        done = subprocess.run(command, cwd=self.folder, input=data, capture_output=True, timeout=60)
        return subprocess.CompletedProcess(command, done.returncode, done.stdout.decode().removeprefix("\ufeff"))

    def check(self) -> Json:
        line = json.dumps({"text": self.text})
        verdict = json.loads(self.dialc("check", "--jsonl", "--plan", stdin=line).stdout)
        return {"ok": verdict["ok"], "diagnostics": verdict["diagnostics"], "plan": verdict.get("plan")}

    def add_run(self, pairs: list[tuple[str, str]]) -> None:
        (self.folder / "turn").write_bytes(self.text.encode())
        trace = self.folder / "trace"
        trace.write_text("")
        flags = [f"{name}={value}" for name, value in pairs if name != "--reply"]
        done = self.dialc("run", "turn", "--dry-run", "--no-inline", "--trace=trace", *flags)
        nodes = list(walk(self.wanted["plan"]["envelopes"][0]))
        tasks = {node["id"] for node in nodes if node["kind"] not in ("declare", "execute")}
        records = map(json.loads, trace.read_bytes().splitlines())
        started = sorted(record["node"] for record in records if record["type"] == "start" and record["node"] in tasks)
        self.wanted["runs"].append([STATUSES[done.returncode], started] if done.returncode in STATUSES else None)

        answers: dict[str, list[str]] = {}
        for node, _, answer in (flag.partition("=") for flag in values_of(pairs, "--answer")):
            answers.setdefault(node, []).append(answer)
        values = dict(flag.partition("=")[::2] for flag in values_of(pairs, "--set"))
        options = {"values": values, "fired": self.job["options"]["externals"]}
        options |= {"allowActions": values_of(pairs, "--allow-action")}
        options |= {} if values_of(pairs, "--action-executor") else {"actions": []}
        self.job["runs"].append({"answers": answers, "options": options})


def drive(command: list[str], cases: list[Case]) -> list[Json]:
    paths = {"PYTHONPATH": str(BUILD / "python"), "NODE_PATH": str(BUILD / "node" / "node_modules")}
    jobs = json.dumps([case.job for case in cases]).encode()
    done = subprocess.run(command, input=jobs, stdout=subprocess.PIPE, env=os.environ | paths, check=True)
    return list(json.loads(done.stdout))


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        specs = [
            (file, spec) for file in map(Path, sys.argv[2:]) for spec in tomllib.loads(file.read_text("utf-8"))["case"]
        ]
        cases = [Case(spec, file.parent, Path(scratch, str(number))) for number, (file, spec) in enumerate(specs)]
        differences = 0
        drivers = {"Node": ["node", f"{HERE}/drive.cjs"], "Python": [sys.executable, "-B", f"{HERE}/drive.py"]}
        for package, command in drivers.items():
            for (_, spec), case, got in zip(specs, cases, drive(command, cases), strict=True):
                for key in [key for key, wanted in case.wanted.items() if got[key] != wanted]:
                    differences += 1
                    print(f"{package}: {spec['name']}: {key} is {got[key]!r:.300}, and not {case.wanted[key]!r:.300}")
    runs = sum(len(case.job["runs"]) for case in cases)
    print(f"parity: {len(cases)} cases, {runs} runs, {differences} differences")
    return 1 if differences or not cases else 0


sys.exit(main())
