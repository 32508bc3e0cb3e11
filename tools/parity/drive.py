"""Does the jobs of main.py with the Python package. drive.cjs does the same with the Node package."""

import dataclasses
import json
import re
import sys
import warnings
from collections.abc import Callable
from typing import Any

import dialc

Json = Any


def attempt(work: Callable[..., Json], *arguments: Json) -> Json:
    try:
        return work(*arguments)
    except dialc.DialError:
        return None


def as_json(fields: list[tuple[str, Json]]) -> Json:
    return {re.sub("_(.)", lambda start: start[1].upper(), key): value for key, value in fields if value is not None}


def take_turn(compiler: dialc.Compiler, text: str, run: Json) -> Json:
    turn = compiler.start(text, **run["options"])
    started = []
    while tasks := turn.next():
        for task in tasks:
            script = run["answers"].get(task.node, [None])
            if task.type != "action" or task.node not in started:
                started.append(task.node)
            if task.type == "action":
                turn.finish(task.node, ok=True)
            elif task.type == "step":
                turn.finish(task.node, ok=script[0] != "failure")
            elif task.type == "ask" and script[0] is not None:
                turn.answer(task.node, script.pop(0) if len(script) > 1 else script[0])
    return [turn.status, sorted(started)]


def do(job: Json) -> Json:
    compiler, text = dialc.Compiler(**job["options"]), job["text"]
    return {
        "ok": compiler.check(text).ok,
        "diagnostics": [dataclasses.asdict(each, dict_factory=as_json) for each in compiler.check(text).diagnostics],
        "plan": compiler.plan(text).plan,
        "format": attempt(compiler.format, text),
        **{form: attempt(compiler.graph, text, form) for form in ("dot", "mermaid")},
        **{target: attempt(compiler.convert, text, target) for target in ("dial", "wuce", "wuce-xml")},
        "runs": [attempt(take_turn, compiler, text, run) for run in job["runs"]],
    }


warnings.simplefilter("ignore", dialc.DialWarning)
json.dump([do(job) for job in json.load(sys.stdin)], sys.stdout)
