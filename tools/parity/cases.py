"""Reads a case: its input, the files beside it, and its flags.

A file has `[[case]]` tables, each with a `name` and one of: `input`; `path`; `acts`, which get an envelope; and
`shell`, `python`, `sql` or `http`, which become step `op/s`. `beside` has more files, and `args` may have --actions
and --external. Each of `runs` has `args`, and may have `env` and a `wait` in seconds for what it left running.
"""

import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any
Flags = list[tuple[str, str]]
HERE = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1]).resolve()
PACKAGE_PATHS = {"PYTHONPATH": str(BUILD / "python"), "NODE_PATH": str(BUILD / "node" / "node_modules")}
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


def pairs_of(words: list[str]) -> Flags:
    """Each flag with its value."""
    split = [part for word in words for part in (word.split("=", 1) if word.startswith("--") else [word])]
    pairs = zip(split, split[1:] + [""])
    return [(word, "" if after.startswith("--") else after) for word, after in pairs if word.startswith("--")]


def values_of(pairs: Flags, flag: str) -> list[str]:
    return [value for name, value in pairs if name == flag]


def walk(scope: Json) -> Iterator[Json]:
    for node in scope.get("nodes", []):
        yield node
        yield from walk(node)


def answers_of(pairs: Flags) -> dict[str, list[str]]:
    answers: dict[str, list[str]] = {}
    for node, _, answer in (flag.partition("=") for flag in values_of(pairs, "--answer")):
        answers.setdefault(node, []).append(answer)
    return answers


def table_of(pairs: Flags, flag: str) -> dict[str, str]:
    return dict(value.partition("=")[::2] for value in values_of(pairs, flag))


def make_folder(spec: Json, base: Path, folder: Path) -> Json:
    """Returns the options of a compiler that knows what the command line does in that folder."""
    folder.mkdir()
    for name, content in spec.get("beside", {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(content if isinstance(content, str) else text_of(content, base))
    flags = pairs_of(spec.get("args", []))
    options: Json = {"externals": values_of(flags, "--external")}
    options |= {"actions": str(folder / path) for path in values_of(flags, "--actions")}
    return options | {"config": str(path) for path in folder.glob(".dialc.toml")}


def package_commands(script: str) -> dict[str, list[str]]:
    """How each package that has been built runs the script of this name."""
    node = ["node", f"{HERE}/{script}.cjs"]
    commands = {"Node": node, "Python": [sys.executable, "-B", f"{HERE}/{script}.py"]}
    has_wasm = (BUILD / "node" / "node_modules" / "dialc" / "dialc.wasm").exists()
    return commands | ({"WebAssembly": ["env", "DIALC_WASM=1", *node]} if has_wasm else {})
