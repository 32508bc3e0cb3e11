"""Times `dialc lsp` as an editor meets it."""

import json
import statistics
import subprocess
import time
from pathlib import Path
from typing import IO, Any


def send(stream: IO[bytes], **message: object) -> None:
    content = json.dumps({"jsonrpc": "2.0", **message}).encode()
    stream.write(b"Content-Length: %d\r\n\r\n" % len(content) + content)
    stream.flush()


def receive(stream: IO[bytes]) -> Any:
    length = int(stream.readline().split(b":")[1])
    stream.readline()
    return json.loads(stream.read(length))


def change_to_diagnostics(dialc: str, file: str, rounds: int = 100) -> float:
    """The median time from a keystroke, which makes or mends a fault in the last `observe`, to its diagnostics."""
    text, uri = Path(file).read_text(), Path(file).resolve().as_uri()
    lines = text[: text.rindex('observe="') + len('observe="')].split("\n")
    column = len(lines[-1].encode("utf-16-le")) // 2
    start, after = ({"line": len(lines) - 1, "character": column + offset} for offset in (0, 1))
    times = []
    with subprocess.Popen([dialc, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as server:
        assert server.stdin and server.stdout
        send(server.stdin, id=1, method="initialize", params={"capabilities": {}})
        receive(server.stdout)
        document = {"uri": uri, "languageId": "dial", "version": 0, "text": text}
        send(server.stdin, method="textDocument/didOpen", params={"textDocument": document})
        receive(server.stdout)
        for version in range(1, rounds + 1):
            breaks = version % 2 == 1
            change = {"range": {"start": start, "end": start if breaks else after}, "text": "x" * breaks}
            params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]}
            begin = time.perf_counter()
            send(server.stdin, method="textDocument/didChange", params=params)
            published = receive(server.stdout)["params"]
            times.append(time.perf_counter() - begin)
            if published["version"] != version or breaks != any(d["severity"] == 1 for d in published["diagnostics"]):
                raise SystemExit(f"dialc lsp: wrong diagnostics for version {version} of {file}")
    return statistics.median(times)
