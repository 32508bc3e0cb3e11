"""Times the Node and Python packages beside their peers, each inside one process and on one thread."""

import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import running
from inputs import OPEN, Writer
from packages import BUILD, ROOT, ROUNDS


def time_in_turn(calls: dict[str, Callable[[str], object]], turns: list[str]) -> dict[str, float]:
    """The median CPU seconds for one turn."""
    times: dict[str, list[float]] = {name: [] for name in calls}
    for _ in range(ROUNDS):
        for name, call in calls.items():
            # New strings, since Python keeps the UTF-8 of one that it has encoded before.
            fresh = [turn.encode().decode() for turn in turns]
            start = time.process_time()
            if not all(map(call, fresh)):
                raise SystemExit(f"{name} refused a turn")
            times[name].append((time.process_time() - start) / len(turns))
    return {name: statistics.median(each) for name, each in times.items()}


def time_python(turns: list[str]) -> dict[str, float]:
    sys.path.append(str(BUILD / "python"))
    import dialc
    from lxml import etree  # type: ignore[import]

    compiler = dialc.Compiler()
    parser = etree.XMLParser(schema=etree.XMLSchema(file=str(ROOT / "schema" / "dial.xsd")))
    calls: dict[str, Callable[[str], object]] = {
        "Python `check`": lambda turn: compiler.check(turn).ok,
        "lxml with the XSD": lambda turn: etree.fromstring(turn, parser) is not None,
    }
    return time_in_turn(calls, turns)


def time_node(turns: list[str], replies: dict[str, str], **variables: str) -> dict[str, float]:
    done = subprocess.run(
        ["node", Path(__file__).with_suffix(".cjs")],
        input=json.dumps({"turns": turns, "replies": replies, "rounds": ROUNDS}).encode(),
        stdout=subprocess.PIPE,
        env=os.environ | variables | {"NODE_PATH": str(BUILD / "node" / "node_modules")},
        check=True,
    )
    return dict(json.loads(done.stdout))


def tables(seed: int) -> Iterator[list[list[str]]]:
    """Each starts with its headings."""
    writer = Writer(seed)
    turns = [writer.turn() for _ in range(2000)]
    words = " ".join(writer.sentence() for _ in range(20_000))
    shapes: dict[str, Callable[[int], str]] = {
        "acts": Writer(seed).envelope,
        "one long inform": lambda size: f"{OPEN}<dial-inform>{words[:size]}</dial-inform></dial>",
    }
    replies = {f"{name} {size}": make(size) for name, make in shapes.items() for size in (100_000, 1_000_000)}
    times = time_node(turns, replies) | time_python(turns)

    rows = [["call, for each turn", "dialc", "peer", "peer's time", "times as fast"]]
    for call, peer in (
        ("Node `check`", "fast-xml-parser"),
        ("Node `check`", "htmlparser2"),
        ("Node `plan`", "fast-xml-parser"),
        ("Python `check`", "lxml with the XSD"),
    ):
        own, other = times[call], times[peer]
        rows.append([call, f"{own * 1e6:.1f} µs", peer, f"{other * 1e6:.1f} µs", f"{other / own:.1f}"])
    yield rows

    rows = [["Node stream of 4-byte chunks", "100 KB", "1 MB", "ratio", "each chunk"]]
    for name in shapes:
        small, large = times[f"{name} 100000"], times[f"{name} 1000000"]
        each = large / (len(replies[f"{name} 1000000"].encode()) / 4)
        sizes = [f"{seconds * 1e3:.1f} ms" for seconds in (small, large)]
        rows.append([name, *sizes, f"{large / small:.1f}", f"{each * 1e6:.2f} µs"])
    yield rows
    yield from running.tables()
