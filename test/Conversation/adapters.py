# UNSUPPORTED: sanitize
# RUN: %unittest
"""The programs of docs/adapters.md against servers on loopback, and mcp_actions against MCP's Python SDK."""
import json
import os
import re
import shutil
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import ROOT, Case, main

BUILD = Path(os.environ["BUILD"])
INPUTS = Path(__file__).with_name("Inputs")
SDK_PYTHON = ROOT / "build" / "python-sdks" / "bin" / "python"
ANSWER = "High tide is at 14:05."
LOOK_UP = '<dial-suggest action="tide">See?</dial-suggest>'


def program(language):
    return "".join(re.findall(f"(?s)```{language}\n(.*?)```", (ROOT / "docs" / "adapters.md").read_text()))


class Endpoint(BaseHTTPRequestHandler):
    """Streams as OpenAI does: a first chunk with only the role, and a last with no choices."""

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["content-length"])))
        self.server.requests.append((self.path, self.headers["authorization"], request))
        has_result = "14:05" in request["messages"][-1]["content"]
        act = f"<dial-inform>{ANSWER}</dial-inform>" if has_result else LOOK_UP
        deltas = [{"role": "assistant"}, *({"content": each} for each in re.findall(".{1,7}", f"<dial>{act}</dial>"))]
        self.send_response(200)
        self.send_header("content-type", "text/event-stream")
        self.end_headers()
        for choices in [*([{"index": 0, "delta": delta}] for delta in [*deltas, {}]), []]:
            self.wfile.write(f"data: {json.dumps(dict(object='chat.completion.chunk', choices=choices))}\n\n".encode())
        self.wfile.write(b"data: [DONE]\n\n")

    def log_message(self, *words):
        pass


class Adapters(Case):
    def need_sdks(self):
        if not SDK_PYTHON.exists():
            reason = "Python's mcp and openai are not tested: tools/install/python-sdks needs micromamba"
            print(reason, file=sys.stderr)
            self.skipTest(reason)

    def run_program(self, *words, **variables):
        environment = os.environ | variables | {"PYTHONPATH": str(BUILD / "python")}
        return subprocess.run(words, env=environment, check=True, stdout=subprocess.PIPE, text=True, timeout=300).stdout

    def run_with_servers(self, *words):
        endpoint = self.enterContext(ThreadingHTTPServer(("127.0.0.1", 0), Endpoint))
        endpoint.requests = []
        threading.Thread(target=endpoint.serve_forever).start()
        self.addCleanup(endpoint.shutdown)
        tools = self.enterContext(subprocess.Popen(["node", INPUTS / "mcp-server.cjs", "http"], stdout=subprocess.PIPE))
        self.addCleanup(tools.kill)
        printed = self.run_program(
            *words,
            OPENAI_BASE_URL=f"http://127.0.0.1:{endpoint.server_port}/v1",
            OPENAI_API_KEY="key",
            OPENAI_MODEL="small",
            MCP_URL=tools.stdout.readline().decode().strip(),
            PORT="0",
        )
        path, authorization, request = endpoint.requests[-1]
        self.assertEqual((path, authorization, request["model"]), ("/v1/chat/completions", "Bearer key", "small"))
        self.assertEqual([each["role"] for each in request["messages"]], ["system", "user", "assistant", "user"])
        return printed

    def test_the_manual_in_node(self):
        Path("node_modules").symlink_to(ROOT / "node_modules")
        shutil.copytree(BUILD / "node" / "node_modules", "service/node_modules")
        Path("service/main.mjs").write_text(program("js") + (INPUTS / "ag-ui-run.mjs").read_text())
        self.assertEqual(self.run_with_servers("node", "--no-warnings", "service/main.mjs").splitlines(), [ANSWER] * 2)

    def test_the_manual_in_python(self):
        self.need_sdks()
        self.assertEqual(self.run_with_servers(SDK_PYTHON, "-Wignore", "-c", program("python")), ANSWER)

    def test_mcp_actions_in_python(self):
        self.need_sdks()
        self.run_program(SDK_PYTHON, INPUTS / "mcp_client.py")


main()
