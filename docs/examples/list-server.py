#!/usr/bin/env python3
"""A very small MCP server: a shopping list, kept in list.txt."""

import json
import sys
from typing import Any

TOOL = {
    "name": "list.add",
    "description": "Put an item on the shopping list.",
    "inputSchema": {
        "type": "object",
        "properties": {"item": {"type": "string"}, "count": {"type": "integer", "minimum": 1}},
        "required": ["item"],
        "additionalProperties": False,
    },
}


def answer(method: str, params: dict[str, Any]) -> dict[str, Any]:
    if method == "initialize":
        about = {"name": "list", "version": "1"}
        return {"protocolVersion": "2025-11-25", "capabilities": {"tools": {}}, "serverInfo": about}
    if method == "tools/list":
        return {"tools": [TOOL]}
    entry = f"{params['arguments'].get('count', 1)} x {params['arguments']['item']}"
    with open("list.txt", "a") as file:
        print(entry, file=file)
    return {"content": [{"type": "text", "text": f"Added {entry}"}]}


for line in sys.stdin:
    request = json.loads(line)
    if "id" in request:
        result = answer(request["method"], request.get("params", {}))
        print(json.dumps({"jsonrpc": "2.0", "id": request["id"], "result": result}), flush=True)
