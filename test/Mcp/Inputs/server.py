"""An MCP server for tests. Its arguments name the ways in which it behaves. It notes all that it is sent."""
import json
import os
import signal
import sys
import time
from pathlib import Path

WAYS = set(sys.argv[1:])
NAMES = ["echo", "reply", "refuse", "die", "hang"]
SCHEMA = {"type": "object", "properties": {"n": {"type": "integer"}}, "additionalProperties": True}
TOOLS = [{"name": name, "inputSchema": SCHEMA} for name in NAMES]
if "broken" in WAYS:
    TOOLS += [{"name": "bent", "inputSchema": {"type": "text"}}, {"description": "Nameless"}, {"name": "hang"}]
if "tasks" in WAYS:
    for tool, support in zip(TOOLS, ["required", "optional", "forbidden"]):
        tool["execution"] = {"taskSupport": support}


def send(**message):
    line = json.dumps({"jsonrpc": "2.0", **message})
    if "noisy" in WAYS:
        print("Listening\n\n[1]\n" + json.dumps({"level": "info", "id": 2}), end="\r\n")
        print('{"jsonrpc": "2.0", "method": "notifications/message", "params": {}}')
        print("x" * 200_000, file=sys.stderr)
    line = line.replace('"DEEP"', "[" * 100_000 + "]" * 100_000).replace('"EXACT"', "[1.10, 1e2, 36893488147419103233]")
    for piece in (line[:9], line[9:] + "\n"):
        print(piece, end="", flush=True)


def answer(method, params):
    if "stateless" in WAYS:
        if params.get("_meta", {}).get("io.modelcontextprotocol/protocolVersion") != "2026-07-28":
            return {"error": {"code": -32022, "message": "Unsupported protocol version"}}
        if method == "server/discover":
            return {"result": {"resultType": "complete", "supportedVersions": ["2026-07-28"]}}
    if method == "initialize":
        if "curious" in WAYS:
            send(id=1, method="ping")
            send(id="s", method="sampling/createMessage")
        version = "2024-11-05" if "old" in WAYS else "1999-01-01" if "ancient" in WAYS else params["protocolVersion"]
        return {"result": {"protocolVersion": version, "capabilities": {"tools": {}}}}
    if method == "tools/list":
        start = int(params.get("cursor") or (2 if "cursor" in params and "blank" in WAYS else 0))
        more = {"nextCursor": "2" if "endless" in WAYS else str(start + 2)} if start + 2 < len(TOOLS) else {}
        if ("blank" in WAYS and start == 0) or ("blank-end" in WAYS and not more):
            more = {"nextCursor": ""}
        return {"result": {"tools": TOOLS[start:][:2], **more}}
    name, arguments = params["name"], params["arguments"]
    if name == "die":
        sys.exit(arguments.get("text", "out of luck"))
    if "raw" in arguments:
        send(method="notifications/message", params={"data": float("nan")})
        return {"result": json.loads(arguments["raw"])}
    return {
        "echo": {"result": {"content": [{"type": "text", "text": json.dumps(arguments)}]}},
        "reply": {"result": arguments},
        "refuse": {"error": {"code": -32602, "message": arguments.get("text", "Not today")}},
        "hang": None,
    }[name]


Path("pid").write_text(str(os.getpid()))
if "stubborn" in WAYS:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
for line in sys.stdin:
    with open("sent", "a") as notes:
        notes.write(line)
    request = json.loads(line)
    if {"id", "method"} <= request.keys() and (response := answer(request["method"], request["params"])):
        send(id=request["id"], **response)
if "stubborn" in WAYS:
    time.sleep(100)
