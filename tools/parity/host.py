"""Runs one turn for real.py, as a service would with the Python package. host.cjs does the same with Node's."""

import asyncio
import json
import os
import re
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

import dialc

Json = Any


async def execute(words: list[str], task: dialc.StepTask | None = None, given: str = "") -> dict[str, Json]:
    """The streams are files, since a child in the background would hold a pipe open."""
    variables, directory = (task.variables, task.directory) if task else ({}, None)
    with TemporaryFile() as stdin, TemporaryFile("a+b") as stdout, TemporaryFile("a+b") as stderr:
        stdin.write(given.encode())
        stdin.seek(0)
        child = await asyncio.create_subprocess_exec(
            *words, stdin=stdin, stdout=stdout, stderr=stderr, cwd=directory, env=os.environ | variables
        )
        status = await child.wait()
        stdout.seek(0)
        stderr.seek(0)
        return {"ok": status == 0, "exit": status, "output": stdout.read(), "stderr": stderr.read()}


async def carry_out(action: str, command: str, arguments: Json) -> Json:
    call = json.dumps({"action": action, "arguments": arguments}, separators=(",", ":"), ensure_ascii=False)
    result = await execute(["bash", "-c", command], given=call + "\n")
    if not result["ok"]:
        raise OSError((result["stderr"].strip() or result["output"].strip()).decode() or f"exit {result['exit']}")
    return result["output"]


async def perform(job: Json) -> Json:
    def ask(task: dialc.AskTask) -> str | None:
        script = job["answers"].get(task.node, [None])
        answer: str | None = script.pop(0) if len(script) > 1 else script[0]
        return answer.removeprefix("text:") if answer and task.kind == "ask" else answer

    shown: list[str] = []
    store = Path(job["saveTo"]) if job["saveTo"] else None
    saved = store.read_text("utf-8") if store and store.exists() else None
    given: dict[str, Json] = job["options"]
    options = {re.sub("([A-Z])", r"_\1", key).lower(): value for key, value in given.items()}
    turn = await dialc.Compiler(**job["compiler"]).run_async(
        None if saved else job["text"],
        saved=saved,
        show=lambda task: shown.append(task.text),
        ask=ask,
        executors={
            "shell": lambda task: execute(["bash", *task.flags, "-c", task.command], task),
            "python": lambda task: execute(["python3", "-c", task.command], task),
        },
        actions={action: partial(carry_out, action, command) for action, command in job["actions"].items()},
        save=store.write_text if store else None,
        **options,
    )
    return {"status": turn.status, "reply": turn.reply(), "shown": shown}


try:
    json.dump(asyncio.run(perform(json.load(sys.stdin))), sys.stdout)
except dialc.DialError as error:
    if error.code not in ("refused", "bad-call"):
        raise
    json.dump({"status": "refused"}, sys.stdout)
