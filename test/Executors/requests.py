# RUN: %unittest
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from harness import Case, block, main, step

release = threading.Event()


class Handler(BaseHTTPRequestHandler):
    def answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        kind, _, rest = self.path[1:].partition("/")
        self.server.paths.append(self.path)
        if kind == "slow":
            release.wait(60)
            return
        reply = (
            b"x" * 5_000_000
            if kind == "large"
            else json.dumps(
                [self.command, self.path, self.headers["X-Note"], self.headers["Content-Type"], body]
            ).encode()
        )
        self.send_response(int(rest) if kind == "status" else 302 if kind == "redirect" else 200)
        self.send_header("Location", rest if kind == "redirect" else "/")
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST = do_PUT = answer

    def log_message(self, *_):
        pass


class Http(Case):
    def setUp(self):
        super().setUp()
        self.server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.server.paths = []
        threading.Thread(target=self.server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(self.server.shutdown)
        self.url = f"http://127.0.0.1:{self.server.server_port}"

    def request(self, text, *words, status=0):
        turn = block(step(text.replace("URL", self.url), "http", 'id="s"'))
        return self.run_turn(turn, "--allow", "http", *words, status=status)["op/s"]

    def echo(self, text):
        return json.loads(self.request(text)["stdout"])

    def test_the_three_forms(self):
        self.assertEqual(self.echo("GET URL/a?b=[1]&c={2}"), ["GET", "/a?b=[1]&c={2}", None, None, ""])
        self.assertEqual(
            self.echo('PUT URL/a\nX-Note: "q" \\\n\n{"n": 1}'), ["PUT", "/a", '"q" \\', "application/json", '{"n": 1}']
        )
        self.assertEqual(
            self.echo('{"method": "post", "url": "URL/", "headers": {"X-Note": "n"}, "body": {"a": 1.50}}'),
            ["POST", "/", "n", "application/json", '{"a":1.50}'],
        )
        self.assertEqual(
            self.echo("curl -sSfXPUT 'URL/a?b&c' \\\n -H 'X-Note: n' --json '{\"a\":\n\"$b\"}'"),
            ["PUT", "/a?b&c", "n", "application/json", '{"a":\n"$b"}'],
        )

    def test_each_catalog_entry(self):
        headers, body = {"headers": {"X-Note": "a 'b'"}}, {"body": "@x\n]]>"}
        for meta in (
            {},
            {"method": "GET"},
            {"method": "PUT", **headers},
            {"method": "PUT", **body},
            {"method": "POST", **headers, **body},
        ):
            flow = [
                {"actionDomain": "http", "actionType": "request", "actionMeta": {"url": self.url + "/$(a)&b", **meta}}
            ]
            dial = self.dialc("convert", "--strict", "--to=dial", "-", input=json.dumps(flow)).stdout
            method, path, note, _, sent = json.loads(
                self.run_turn(dial, "--allow", "http")["execute#1/step#1"]["stdout"]
            )
            self.assertEqual(
                [method, path, note, sent],
                [meta.get("method", "GET"), "/$(a)&b", meta.get("headers", {}).get("X-Note"), meta.get("body", "")],
            )

    def test_a_status_from_400_fails_and_keeps_its_body(self):
        self.assertEqual(self.request("GET URL/status/299")["outcome"], "success")
        for status in (400, 401, 404, 503):
            self.assertIn(f"/status/{status}", self.request(f"GET URL/status/{status}", status=1)["stdout"])

    def test_redirects_are_followed_but_never_to_a_file(self):
        self.assertEqual(self.echo("POST URL/redirect//there")[:2], ["GET", "/there"])
        self.assertEqual(self.echo("PUT URL/redirect//there")[:2], ["PUT", "/redirect//there"])
        Path("private").write_text("contents")
        self.assertNotIn("contents", self.request(f"GET URL/redirect/file://{self.folder}/private", status=1)["stdout"])

    def test_a_slow_reply_times_out_and_a_large_one_is_cut(self):
        self.addCleanup(release.set)
        self.assertIn("timed out", self.request("GET URL/slow", "--step-timeout", "0.3", status=1)["error"])
        kept = self.request("GET URL/large")["stdout"]
        self.assertEqual(kept.count("x"), 1 << 20)
        self.assertIn(f"{5_000_000 - (1 << 20)} bytes cut", kept)

    def test_no_shell_and_no_local_file(self):
        Path("private").write_text("a=contents")
        for text in (
            "curl URL -o made",
            "curl -sO URL/made",
            "curl URL -d @private",
            "curl URL --data-urlencode a@private",
            "curl URL -H @private",
            "curl URL -b private",
            "curl URL -K private",
            "curl URL -T private",
            "GET URL/$DIAL_NAME",
            "curl URL -F a=@private",
            "curl URL > made",
            "curl URL; touch made",
            "curl URL/$(touch made)",
            f"curl file://{self.folder}/private",
            f"GET file://{self.folder}/private",
            '{"url": "URL", "headers": {"@private": "x"}}',
            '{"url": "URL", "output": "made"}',
            '{"url": "URL", "headers": {"A": "b\\noutput = made"}}',
        ):
            with self.subTest(text=text):
                self.assertIsNone(self.request(text, "--set", "name=a", status=1)["exit"])
        self.assertEqual((self.server.paths, Path("made").exists()), ([], False))
        self.assertEqual(self.echo("POST URL/\n\n@private")[4], "@private")


main()
