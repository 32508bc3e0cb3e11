"""Times `run` in the Node and Python packages, on turns whose context is large beside their steps."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path

from packages import BUILD, ROUNDS


def declare(key: str, text: str) -> str:
    return f'<dial-declare context-key="{key}">{text}</dial-declare>'


def many_declares(count: int) -> str:
    """Each step uses the value of its own declare."""
    declares = "".join(declare(f"key{n}", f"value {n}") for n in range(count))
    steps = "".join("<step>echo {{key%d}}</step>" % n for n in range(count))
    return f"<dial>{declares}<dial-execute>{steps}</dial-execute></dial>"


def nested_declares(factor: int, levels: int, first: str) -> str:
    """Each declare repeats the one before it."""
    keys = "abcdefghijklmnopqrstuvwxyz"[: levels + 1]
    declares = "".join(declare(key, ("{{" + before + "}}") * factor) for before, key in pairwise(keys))
    return f"<dial>{declare('a', first)}{declares}<dial-execute>{'<step>true</step>' * 20}</dial-execute></dial>"


def time_python(reply: str) -> float:
    sys.path.append(str(BUILD / "python"))
    import dialc

    compiler, times = dialc.Compiler(), []
    for _ in range(ROUNDS):
        start = time.process_time()
        turn = compiler.run(reply, allow=["shell"], executors={"shell": lambda task: task.command})
        times.append(time.process_time() - start)
        if turn.status != "ok":
            raise SystemExit(f"the turn is {turn.status}")
    return statistics.median(times)


def time_node(reply: str, rounds: int) -> tuple[float, float]:
    """The median CPU seconds of a run, and the peak megabytes of the process."""
    done = subprocess.run(
        ["node", Path(__file__).with_suffix(".cjs"), str(rounds)],
        input=reply.encode(),
        stdout=subprocess.PIPE,
        env=os.environ | {"NODE_PATH": str(BUILD / "node" / "node_modules")},
        check=True,
    )
    times, peak = json.loads(done.stdout)
    return statistics.median(times), peak


def tables() -> Iterator[list[list[str]]]:
    """Each starts with its headings."""
    rows = [["`run`, with as many declares as steps", "200", "2,000", "ratio"]]
    replies = [many_declares(count) for count in (200, 2000)]
    for name, times in (
        ("Node", [time_node(reply, ROUNDS)[0] for reply in replies]),
        ("Python", [time_python(reply) for reply in replies]),
    ):
        rows.append([name, *(f"{seconds * 1e3:.1f} ms" for seconds in times), f"{times[1] / times[0]:.1f}"])
    yield rows

    rows = [["Node's first `run`, of 20 steps", "reply", "context", "time", "Node's peak"]]
    for name, factor, levels, first in (
        ("one declare", 1, 0, "x"),
        ("declares that double", 2, 13, "x" * 16),
        ("declares that grow eightfold", 8, 7, "x" * 6),
    ):
        reply = nested_declares(factor, levels, first)
        seconds, peak = sorted(time_node(reply, 1) for _ in range(ROUNDS))[ROUNDS // 2]
        context = len(first) * sum(factor**level for level in range(levels + 1))
        rows.append([name, f"{len(reply):,} B", f"{context / 1e6:.1f} MB", f"{seconds * 1e3:.0f} ms", f"{peak:.0f} MB"])
    yield rows
