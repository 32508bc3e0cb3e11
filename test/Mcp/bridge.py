# RUN: %unittest
"""The manual's recipe for a server at a URL, against a Streamable HTTP server on loopback."""
import json
import os
import re
import runpy
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from io import StringIO
from pathlib import Path
from unittest import mock

from harness import EXAMPLES, ROOT, Case, main

TOKEN = "token-of-the-shop"
with mock.patch("sys.stdin", StringIO()):
    answer = runpy.run_path(str(EXAMPLES / "list-server.py"))["answer"]


class Handler(BaseHTTPRequestHandler):
    def respond(self, status, body=""):
        self.send_response(status)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        self.wfile.write(body.encode())

    def do_GET(self):
        self.respond(405)

    def do_POST(self):
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if self.headers["Authorization"] != f"Bearer {TOKEN}":
            return self.respond(401)
        if "id" not in request:
            return self.respond(202)
        result = answer(request["method"], request.get("params", {}))
        self.respond(200, f"data: {json.dumps({'jsonrpc': '2.0', 'id': request['id'], 'result': result})}\n\n")


class Bridge(Case):
    def test_a_proposal_is_carried_out_through_the_bridge(self):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        threading.Thread(target=server.serve_forever).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        manual = (ROOT / "docs" / "mcp.md").read_text()
        name, flags = re.search(r"--mcp '(\w+)=npx mcp-remote https\S+ (.*)'", manual).groups()
        bridge = f"{name}={ROOT}/node_modules/.bin/mcp-remote http://127.0.0.1:{server.server_port}/mcp {flags}"
        environment = {**os.environ, "SHOP_TOKEN": TOKEN, "MCP_REMOTE_CONFIG_DIR": str(self.folder)}
        done = self.dialc("run", EXAMPLES / "lemons.dial", "--mcp", bridge, "--answer", "add=selected", env=environment)
        self.assertIn("Added 3 x lemons", done.stdout)
        self.assertEqual(Path("list.txt").read_text(), "3 x lemons\n")


main()
