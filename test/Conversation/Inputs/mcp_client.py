"""mcp_actions against MCP's Python SDK. With the argument `serve`, this is a server of that SDK."""
import asyncio
import contextlib
import os
import sys
import unittest
import warnings
from pathlib import Path

import dialc
from mcp import ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

AWKWARD = ["node", str(Path(__file__).with_name("mcp-server.cjs"))]


def serve():
    from mcp.server.fastmcp import FastMCP

    server = FastMCP("numbers", log_level="ERROR")

    @server.tool()
    def after(number: int) -> dict[str, int]:
        return {"next": number + 2}

    server.run()


@contextlib.asynccontextmanager
async def connect(command, *args):
    server = StdioServerParameters(command=command, args=list(args), env=dict(os.environ))
    async with stdio_client(server) as streams, ClientSession(*streams) as session:
        await session.initialize()
        yield session


async def call(found, action, arguments="{}"):
    """The `result` event of one call in a conversation."""
    replies = [
        f"""<dial><dial-suggest id="p" action="{action}">Go?
        <dial-payload type="application/json">{arguments}</dial-payload></dial-suggest></dial>""",
        "<dial><dial-inform>Done.</dial-inform></dial>",
    ]
    chat = dialc.Compiler(actions=found.tools).conversation(
        model=lambda request: replies.pop(0), actions=found.actions, allow_actions=[action], id="chat"
    )
    (result,) = [event async for event in chat.send_async("Go") if event.type == "result"]
    return result


class Actions(unittest.IsolatedAsyncioTestCase):
    async def test_every_page_is_listed_and_the_tools_that_cannot_be_used_are_left_out(self):
        async with connect(*AWKWARD) as session:
            with warnings.catch_warnings(record=True) as caught:
                warnings.simplefilter("always")
                tools, actions = await dialc.mcp_actions(session)
        names = ["tide", "echo", "large", "rounded", "refuse", "crash", "hang", "cancelled"]
        self.assertEqual(([tool["name"] for tool in tools], list(actions)), (names, names))
        left_out = [str(each.message).split("'")[1] for each in caught if each.category is dialc.DialWarning]
        self.assertEqual(left_out, ["no-object", "lost-reference", "task", "twice", ""])

    async def test_calls_get_their_arguments_and_keys_and_the_core_reads_their_results(self):
        warnings.simplefilter("ignore", dialc.DialWarning)
        async with connect(*AWKWARD) as session:
            found = await dialc.mcp_actions(session, prefix="b.")
            tide, refusal, crash = [await call(found, "b." + name) for name in ["tide", "refuse", "crash"]]
            echo = await call(found, "b.echo", '{"a": null, "b": ["é"]}')
            hang = await call(await dialc.mcp_actions(session, timeout=3), "hang")
            with self.assertRaises(asyncio.TimeoutError):
                await asyncio.wait_for(call(found, "b.hang"), 0.2)
        self.assertEqual(tide.output, {"high": "14:05"})
        self.assertEqual(echo.output, {"arguments": {"a": None, "b": ["é"]}, "key": "chat:" + echo.id})
        for result, reason in [(refusal, "out of stock"), (crash, "the disk is full"), (hang, "Timed out")]:
            self.assertFalse(result.ok)
            self.assertIn(reason, result.error)

    async def test_large_numbers_are_exact_both_ways(self):
        async with connect(sys.executable, __file__, "serve") as session:
            result = await call(await dialc.mcp_actions(session), "after", '{"number": 9007199254740993}')
        self.assertEqual(result.output, {"next": 9007199254740995})


serve() if sys.argv[1:] == ["serve"] else unittest.main()
