"""Times `dialc lsp` as an editor meets it."""

import json
import random
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

Change = dict[str, object]


def framed(**message: object) -> bytes:
    content = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n" % len(content) + content


def receive(stream: IO[bytes]) -> Any:
    length = int(stream.readline().split(b":")[1])
    stream.readline()
    return json.loads(stream.read(length))


@contextmanager
def opened(dialc: str, uri: str, text: str) -> Iterator[Callable[[int, list[Change], bool], float]]:
    """Gives a function that times one `didChange`, after which the document must be faulty or not, as it is told."""
    with subprocess.Popen([dialc, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:

        def exchange(message: bytes) -> Any:
            assert server.stdin and server.stdout
            server.stdin.write(message)
            server.stdin.flush()
            return receive(server.stdout)

        def change(version: int, changes: list[Change], is_faulty: bool) -> float:
            params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": changes}
            message = framed(method="textDocument/didChange", params=params)
            begin = time.perf_counter()
            published = exchange(message)["params"]
            seconds = time.perf_counter() - begin
            has_error = any(each["severity"] == 1 for each in published["diagnostics"])
            if published["version"] != version or has_error != is_faulty:
                raise SystemExit(f"dialc lsp: wrong diagnostics for version {version} of {uri}")
            return seconds

        exchange(framed(id=1, method="initialize", params={"capabilities": {}}))
        document = {"uri": uri, "languageId": "dial", "version": 0, "text": text}
        exchange(framed(method="textDocument/didOpen", params={"textDocument": document}))
        yield change


def edit(line: int, column: int, length: int, text: str) -> Change:
    start, end = ({"line": line, "character": column + offset} for offset in (0, length))
    return {"range": {"start": start, "end": end}, "text": text}


def change_to_diagnostics(dialc: str, file: str, rounds: int = 100) -> float:
    """The median time from a keystroke, which makes or mends a fault in the last `observe`, to its diagnostics."""
    text = Path(file).read_text()
    lines = text[: text.rindex('observe="') + len('observe="')].split("\n")
    line, column = len(lines) - 1, len(lines[-1].encode("utf-16-le")) // 2
    keys = [edit(line, column, 1, ""), edit(line, column, 0, "x")]
    with opened(dialc, Path(file).resolve().as_uri(), text) as change:
        return statistics.median(change(n, [keys[n % 2]], n % 2 == 1) for n in range(1, rounds + 1))


def many_edits(dialc: str, count: int, on_one_line: bool, seed: int, rounds: int = 15) -> float:
    """The median time for one `didChange` that renames the event of each of `count` acts, in a random order."""
    head, act = "<dial>", '<dial-inform observe="{}">Café.</dial-inform>'
    acts = [head, *[act.format("a")] * count, '<dial-phatic signal="typing" yield="b"/></dial>']
    column, width = act.index("{"), len(act.format("a"))
    places = [(0, len(head) + n * width + column) if on_one_line else (n + 1, column) for n in range(count)]
    random.Random(seed).shuffle(places)
    # One edit that goes astray leaves an act that never starts, or broken markup.
    edits = [[edit(*place, 1, name) for place in places] for name in "ab"]
    times = []
    with opened(dialc, "untitled:edits", ("" if on_one_line else "\n").join(acts)) as change:
        for n in range(rounds):
            times.append(change(2 * n + 1, edits[1], False))
            change(2 * n + 2, edits[0], True)
    return statistics.median(times)
