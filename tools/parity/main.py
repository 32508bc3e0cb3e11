"""Gives the input of each case to the command line and to each package, and compares what they make of it.

cases.py describes a case. A run with --dry-run starts no command, and neither does any run of a case with a `path`.
All other runs must be harmless, since real.py gives them real executors.
"""

import json
import os
import subprocess
import sys
import tempfile
import tomllib
from pathlib import Path

from cases import BUILD, PACKAGE_PATHS, STATUSES, Flags, Json
from cases import answers_of, make_folder, package_commands, pairs_of, table_of, text_of, values_of, walk
from real import RealRuns

TEXTS = {
    "format": ["fmt", "-o", "-"],
    "dot": ["graph"],
    "mermaid": ["graph", "--format=mermaid"],
    "dial": ["convert", "--to=dial"],
    "wuce": ["convert", "--to=wuce"],
    "wuce-xml": ["convert", "--to=wuce-xml"],
}
NEED_NO_PROCESS = {"--answer", "--set", "--action-executor", "--allow-action", "--reply"}


class Case:
    def __init__(self, spec: Json, base: Path, folder: Path) -> None:
        self.folder, self.args, self.text = folder, spec.get("args", []), text_of(spec, base)
        options = make_folder(spec, base, folder)
        # What a driver does, and what it must then print.
        self.job: Json = {"text": self.text, "options": options, "runs": []}
        self.wanted: Json = self.check()
        for key, words in TEXTS.items():
            self.wanted[key] = self.dialc(*words, "-", "--no-inline", stdin=self.text).stdout or None
        self.wanted["runs"] = []
        for run in spec.get("runs", []) if self.wanted["plan"] else []:
            pairs = [pair for pair in pairs_of(run["args"]) if pair[0] != "--dry-run"]
            if "--dry-run" in run["args"] or ("path" in spec and all(name in NEED_NO_PROCESS for name, _ in pairs)):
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

    def add_run(self, pairs: Flags) -> None:
        (self.folder / "turn").write_bytes(self.text.encode())
        trace = self.folder / "trace"
        trace.write_text("")
        flags = [f"{name}={value}" for name, value in pairs if name != "--reply"]
        if not values_of(pairs, "--action-executor"):
            # With none, only a dry run may pretend that an action succeeds. real.py compares such a host.
            flags.append("--action-executor=true")
        done = self.dialc("run", "turn", "--dry-run", "--no-inline", "--trace=trace", *flags)
        nodes = list(walk(self.wanted["plan"]["envelopes"][0]))
        tasks = {node["id"] for node in nodes if node["kind"] not in ("declare", "execute")}
        records = map(json.loads, trace.read_bytes().splitlines())
        started = sorted(record["node"] for record in records if record["type"] == "start" and record["node"] in tasks)
        self.wanted["runs"].append([STATUSES[done.returncode], started] if done.returncode in STATUSES else None)

        options = {"values": table_of(pairs, "--set"), "fired": self.job["options"]["externals"]}
        options |= {"allowActions": values_of(pairs, "--allow-action")}
        self.job["runs"].append({"answers": answers_of(pairs), "options": options})


def drive(command: list[str], cases: list[Case]) -> list[Json]:
    jobs = json.dumps([case.job for case in cases]).encode()
    done = subprocess.run(command, input=jobs, stdout=subprocess.PIPE, env=os.environ | PACKAGE_PATHS, check=True)
    return list(json.loads(done.stdout))


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        specs = [
            (file, spec) for file in map(Path, sys.argv[2:]) for spec in tomllib.loads(file.read_text("utf-8"))["case"]
        ]
        cases = [Case(spec, file.parent, Path(scratch, str(number))) for number, (file, spec) in enumerate(specs)]
        differences = 0
        for package, command in package_commands("drive").items():
            for (_, spec), case, got in zip(specs, cases, drive(command, cases), strict=True):
                for key in [key for key, wanted in case.wanted.items() if got[key] != wanted]:
                    differences += 1
                    print(f"{package}: {spec['name']}: {key} is {got[key]!r:.300}, and not {case.wanted[key]!r:.300}")
        real = [RealRuns(spec, file.parent, Path(scratch, "real")) for file, spec in specs]
        for difference in (line for runs in real for line in runs.compare()):
            differences += 1
            print(difference)
    counts = {
        "cases": len(cases),
        "dry runs": sum(len(case.job["runs"]) for case in cases),
        "real runs": sum(len(each.runs) for each in real),
        "left out": sum(each.left_out for each in real),
        "differences": differences,
    }
    print("parity: " + ", ".join(f"{count} {name}" for name, count in counts.items()))
    return 1 if differences or not cases else 0


sys.exit(main())
