"""The tools of a connected session of MCP's SDK, as a compiler's actions and their handlers."""

import datetime
import importlib
import re
import warnings
from collections.abc import Awaitable, Callable
from typing import Any, NamedTuple

from . import _native
from ._json import to_json
from ._records import ActionTask, DialError, DialWarning, Json

_MAX_PAGES = 1000

_Request = Callable[[str, dict[str, Json]], Awaitable[dict[str, Json]]]
_Handler = Callable[..., Awaitable[dict[str, Json]]]


class McpActions(NamedTuple):
    # For a compiler's `actions`.
    tools: list[dict[str, Json]]
    # For the `actions` of a conversation or a run. They are asynchronous.
    actions: dict[str, _Handler]


async def _list_tools(request: _Request) -> list[Json]:
    tools: list[Json] = []
    params: dict[str, Json] = {}
    for _ in range(_MAX_PAGES):
        page = await request("tools/list", params)
        if not isinstance(page.get("tools"), list):
            raise RuntimeError("the MCP server's answer has no list of tools")
        tools += page["tools"]
        if not page.get("nextCursor"):
            return tools
        params = {"cursor": page["nextCursor"]}
    raise RuntimeError(f"the MCP server's list of tools has more than {_MAX_PAGES} pages")


def _fault_of(namesakes: list[Json]) -> str | None:
    """Why the tools of one name cannot be used, if that is so."""
    match namesakes:
        case [_, _, *_]:
            return "another tool has the same name"
        case [{"execution": {"taskSupport": "required"}}]:
            return "it runs only as an MCP task, which dialc does not support"
    try:
        _native.compiler_new(to_json({"actions": namesakes}))
    except DialError as error:
        return re.sub(r"^\S*:\d+:\d+: ", "", str(error))
    return None


def _handler_of(request: _Request, name: str) -> _Handler:
    async def call(arguments: dict[str, Json], task: ActionTask | None = None) -> dict[str, Json]:
        meta = {"_meta": {"dialc/key": task.key}} if task and task.key else {}
        return {"content": [], **await request("tools/call", {"name": name, "arguments": arguments, **meta})}

    return call


async def mcp_actions(session: Any, *, prefix: str = "", timeout: float = 60) -> McpActions:
    """Lists the tools of an initialized `mcp.ClientSession`, and makes a handler for each.

    `prefix` is put before each name, to tell servers apart. `timeout` is in seconds, for each request.
    """
    types = importlib.import_module("mcp.types")

    async def request(method: str, params: dict[str, Json]) -> dict[str, Json]:
        message = types.ClientRequest.model_validate({"method": method, "params": params})
        # The SDK's own types refuse a whole list for one broken tool. This one takes anything, and the core reads it.
        result = await session.send_request(message, types.Result, datetime.timedelta(seconds=timeout))
        return dict(result.model_extra)

    by_name: dict[str, list[Json]] = {}
    for tool in await _list_tools(request):
        by_name.setdefault(str(tool.get("name", "")) if isinstance(tool, dict) else "", []).append(tool)

    found = McpActions([], {})
    for name, namesakes in by_name.items():
        if fault := _fault_of(namesakes):
            warnings.warn(f"the MCP tool {name!r} cannot be used: {fault}", DialWarning, stacklevel=2)
        else:
            found.tools.append({**namesakes[0], "name": prefix + name})
            found.actions[prefix + name] = _handler_of(request, name)
    return found
