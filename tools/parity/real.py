"""Really runs a case on the command line and with both packages, each in a fresh folder of the same name.

After each run, the hosts must agree on the status, the reply, what was shown, and every file in the folder.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path

from cases import BUILD, PACKAGE_PATHS, STATUSES, Flags, Json
from cases import answers_of, make_folder, package_commands, pairs_of, table_of, text_of, values_of

PACKAGES = package_commands("host")
FLAGS_WITH_COUNTERPART = {
    *("--allow", "--allow-action", "--allow-destructive", "--answer", "--set", "--secret", "--action-executor"),
    *("--literal-braces", "--reply", "--reply-limit", "--state"),
}
ENVS_WITH_COUNTERPART = {"shell", "python", "read-only"}
# Of what the command line tells an action's executor, this keeps what a handler is told in both packages.
CALL_FILTER = """import json, sys
call = json.load(sys.stdin)
print(json.dumps({key: call[key] for key in ("action", "arguments")}, separators=(",", ":"), ensure_ascii=False))"""


def allowed_by(flags: Flags) -> list[str]:
    return [env for envs in values_of(flags, "--allow") for env in envs.split(",")]


def runs_with_counterpart(runs: list[Json]) -> Iterator[Json]:
    answered: set[str] = set()
    has_ended = False
    for run in runs:
        flags = pairs_of(run["args"])
        if {name for name, _ in flags} - FLAGS_WITH_COUNTERPART or set(allowed_by(flags)) - ENVS_WITH_COUNTERPART:
            continue
        if values_of(flags, "--state"):
            # Only the command line can be told to answer a question again, or to run a turn that has ended.
            if has_ended or answered & answers_of(flags).keys():
                continue
            answered |= answers_of(flags).keys()
            has_ended = run.get("exit", 0) in (0, 1)
        yield run


def without_script_names(reply: str) -> str:
    """Bash and Python name the script in a message, and each executor has its own way to hand it over."""
    reply = re.sub(r'(?<=["n])[^":\\]*: (line \d+: )', r"\1", reply)
    # The length of a payload decides whether it has a line of its own.
    return re.sub(r"\s*(</?dial-payload[^>]*>)\s*", r"\1", reply)


def contents_of(folder: Path) -> dict[str, bytes | None]:
    paths = sorted(folder.rglob("*"))
    return {str(path.relative_to(folder)): path.read_bytes() if path.is_file() else None for path in paths}


def action_names(compiler: Json, text: str) -> list[str]:
    """One command carries out every action, but a package needs a handler for each."""
    if "actions" not in compiler:
        return re.findall(r"""\baction=["']([^"']+)""", text)
    listed = json.loads(Path(compiler["actions"]).read_bytes())
    return [tool["name"] for tool in (listed["tools"] if isinstance(listed, dict) else listed)]


class RealRuns:
    def __init__(self, spec: Json, base: Path, scratch: Path) -> None:
        self.spec, self.base, self.scratch, self.folder = spec, base, scratch, scratch / "folder"
        self.text = text_of(spec, base)
        # A `path` is some example, whose commands may do anything.
        real = [run for run in spec.get("runs", []) if "--dry-run" not in run["args"] and "path" not in spec]
        self.runs = list(runs_with_counterpart(real))
        self.left_out = len(real) - len(self.runs)

    def compare(self) -> Iterator[str]:
        """A line for each difference."""
        expected = self.run_all(None)
        for package, command in PACKAGES.items():
            for run, wanted, got in zip(self.runs, expected, self.run_all(command), strict=True):
                where = f"{package}: {self.spec['name']}: {shlex.join(run['args'])}"
                for key in ("status", "reply", "files"):
                    if got.get(key) != wanted.get(key):
                        yield f"{where}: {first_difference(key, got.get(key), wanted.get(key))}"
                for text in got.get("shown", []):
                    if " ".join(text.split()) not in " ".join(wanted["output"].split()):
                        yield f"{where}: only the package shows {text!r:.300}"

    def run_all(self, package: list[str] | None) -> list[Json]:
        if not self.runs:
            return []
        self.scratch.mkdir()
        compiler = make_folder(self.spec, self.base, self.folder)
        results = []
        for run in self.runs:
            flags, variables = pairs_of(run["args"]), run.get("env", {})
            if package:
                result = self.run_package(package, compiler, flags, variables)
            else:
                result = self.run_tool(flags, variables)
            time.sleep(run.get("wait", 0))
            results.append(result | {"files": contents_of(self.folder)})
        shutil.rmtree(self.scratch)
        return results

    def spawn(self, command: list[str], variables: Json, job: Json = None) -> subprocess.CompletedProcess[bytes]:
        environment = {"PATH": os.environ["PATH"], "HOME": str(self.folder), "LC_ALL": "C.UTF-8"}
        environment |= PACKAGE_PATHS | variables
        data = json.dumps(job).encode()
        return subprocess.run(command, cwd=self.folder, env=environment, input=data, capture_output=True, timeout=60)

    def run_tool(self, flags: Flags, variables: dict[str, str]) -> Json:
        turn, reply = self.scratch / "turn", self.scratch / "reply"
        turn.write_bytes(self.text.encode())
        reply.write_text("")
        words = [f"--reply={reply}", "--no-inline", *self.spec.get("args", [])]
        for name, value in flags:
            if name == "--action-executor":
                value = f"{shlex.join([sys.executable, '-c', CALL_FILTER])} > ../call && (\n{value}\n) < ../call"
            if name != "--reply":
                words.append(f"{name}={'../state' if name == '--state' else value}" if value else name)
        done = self.spawn([str(BUILD / "bin" / "dialc"), "run", str(turn), *words], variables)
        output, text = done.stdout.decode(errors="replace"), reply.read_text("utf-8")
        if done.returncode == 2 or '{"status":"refused"' in text:
            return {"status": "refused", "output": output}
        return {"status": STATUSES[done.returncode], "output": output, "reply": without_script_names(text)}

    def run_package(self, command: list[str], compiler: Json, flags: Flags, variables: dict[str, str]) -> Json:
        saved, actions = self.scratch / "saved", action_names(compiler, self.text)
        options = {
            "allow": allowed_by(flags),
            "allowActions": values_of(flags, "--allow-action"),
            "allowDestructive": bool(values_of(flags, "--allow-destructive")),
            "literalBraces": bool(values_of(flags, "--literal-braces")),
            "values": table_of(flags, "--set"),
            "secrets": table_of(flags, "--secret"),
            "fired": compiler["externals"],
            "jobs": 8,
        }
        job = {
            "text": self.text,
            "compiler": compiler,
            "options": options | {"replyLimit": int(limit) for limit in values_of(flags, "--reply-limit")},
            "answers": answers_of(flags),
            "actions": {name: executor for executor in values_of(flags, "--action-executor") for name in actions},
            "saveTo": str(saved) if values_of(flags, "--state") else None,
        }
        done = self.spawn(command, variables, job)
        if done.returncode != 0:
            return {"status": done.stderr.decode()[-300:]}
        result = json.loads(done.stdout)
        return result | {key: without_script_names(result[key]) for key in result.keys() & {"reply"}}


def first_difference(key: str, got: object, wanted: object) -> str:
    texts = repr(got), repr(wanted)
    start = max(0, len(os.path.commonprefix(texts)) - 60)
    return f"{key} has {texts[0][start:]:.300}, and not {texts[1][start:]:.300}"
