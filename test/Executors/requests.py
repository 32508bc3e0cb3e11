# RUN: %unittest
import gzip
import json
import os
import threading
import zlib
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from unittest import mock
from urllib.parse import parse_qs, unquote

from awkward import awkward_values, for_each, set_flags
from harness import Case, block, main, step

release = threading.Event()

TEXT = "Grüße " * 20_000
# The header and the bytes of each response under /coded/.
CODED = {
    "latin": ("Content-Type", 'text/plain; Charset="ISO-8859-1"', TEXT.encode("latin-1")),
    "wide": ("Content-Type", "text/plain;charset=utf-16le", TEXT.encode("utf-16le")),
    "gzip": ("Content-Encoding", "gzip", gzip.compress(TEXT.encode())),
    "members": ("content-encoding", "GZIP", gzip.compress(TEXT[:6].encode()) + gzip.compress(TEXT[6:].encode())),
    "deflate": ("Content-Encoding", "deflate", zlib.compress(TEXT.encode())),
    "cut": ("Content-Encoding", "gzip", gzip.compress(TEXT.encode())[:-12]),
    "plain": ("Content-Encoding", "gzip", TEXT.encode()),
    "unknown": ("Content-Encoding", "br", b"x"),
}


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
        self.send_response(int(rest) if kind == "status" else int(kind) if kind.isdigit() else 200)
        self.send_header("Location", rest if kind.isdigit() else "/")
        if kind == "coded":
            *header, reply = CODED[rest]
            self.send_header(*header)
        self.send_header("Content-Length", str(len(reply)))
        self.end_headers()
        self.wfile.write(reply)

    do_GET = do_POST = do_PUT = do_DELETE = answer

    def log_message(self, *_):
        pass


class Http(Case):
    def setUp(self):
        super().setUp()
        self.server, self.url = self.serve()

    def serve(self):
        server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        server.paths = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return server, f"http://127.0.0.1:{server.server_port}"

    def refusal(self, text, *words, status=1):
        Path("turn.dial").write_text(block(step(text.replace("URL", self.url), "http")))
        return self.dialc("run", "turn.dial", "--allow", "http", *words, status=status).stderr

    def request(self, text, *words, status=0):
        turn = block(step(text.replace("URL", self.url), "http", 'id="s"'))
        return self.run_turn(turn, "--allow", "http", *words, status=status)["op/s"]

    def echo(self, text, *words):
        return json.loads(self.request(text, *words)["stdout"])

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

    def test_a_value_arrives_whole_in_each_position(self):
        values = awkward_values(20)

        def echo(text):
            return self.echo(text, *set_flags(values))

        def joined(template, separator=","):
            return separator.join(for_each(values, template))

        segments = {segment: value for segment, value in zip(for_each(values, "xREF"), values) if value.strip()}
        path, _, query = echo(f"GET URL/{'/'.join(segments)}?{joined('q=REF', '&')}")[1].partition("?")
        self.assertEqual([unquote(part)[1:] for part in path.split("/")[1:]], list(segments.values()))
        self.assertEqual(parse_qs(query, True)["q"], values)
        array = "[" + joined('REF, "\\"REF"') + "]"
        descriptor = f'{{"url": "URL", "method": "PUT", "body": {array}}}'
        for text in (f"POST URL/ {array}", descriptor, f"curl URL --json '{array}'"):
            self.assertEqual(json.loads(echo(text)[4]), [each for value in values for each in (value, '"' + value)])
        for text in (f"POST URL/\n\n{joined('q=REF', '&')}", f"curl URL {joined('--data-urlencode q=REF', ' ')}"):
            self.assertEqual(parse_qs(echo(text)[4], True)["q"], values)
        self.assertEqual(echo(f"PUT URL/\nContent-Type: text/plain\n\n({joined('REF')})")[4], f"({','.join(values)})")
        values = [value for value in values if "\n" not in value and "\r" not in value]
        note = echo(f"GET URL/\nX-Note: ({joined('REF')})")[2]
        self.assertEqual(note.encode("latin-1").decode(), f"({','.join(values)})")

    def test_a_value_that_cannot_arrive_fails_the_step_unsent(self):
        cases = {"GET URL/\nX-Note: {{v}}": "a\r\nB: c", "GET URL/a/{{v}}/b": "..", "GET {{v}}": "file:///a"}
        for text, value in cases.items():
            self.assertIsNone(self.request(text, f"--set=v={value}", status=1)["exit"])
        self.assertEqual(self.server.paths, [])
        self.assertEqual(self.echo("GET {{v}}/a", f"--set=v={self.url}")[1], "/a")

    def test_an_empty_value_fails_in_a_path_and_anywhere_in_a_delete(self):
        for text in ("GET URL/users/{{v}}", "PUT URL/a/{{v}}/b", "DELETE URL/users?name={{v}}"):
            self.assertIn("{{v}} is empty", self.request(text, "--set=v=", "--allow-destructive", status=1)["error"])
        self.assertEqual(self.server.paths, [])
        self.assertEqual(self.echo("GET URL/a?q={{v}}", "--set=v=")[1], "/a?q=")

    def test_a_value_is_no_syntax_of_json_in_a_field_or_a_header(self):
        value, document = 'a", "admin": "1', '{"name":"{{v}}"}'
        text = f"POST URL/?q={document}\nX-Note: {document}\n\nq={document}"
        _, path, note, _, body = self.echo(text, f"--set=v={value}")
        for sent in (parse_qs(path[2:])["q"][0], note, parse_qs(body)["q"][0]):
            self.assertEqual(json.loads(sent), {"name": value})

    def test_what_is_not_ascii_in_a_url_is_encoded(self):
        self.assertEqual(self.echo("GET URL/Köln?q=灯%20")[1], "/K%C3%B6ln?q=%E7%81%AF%20")
        self.assertEqual(self.echo("GET {{v}}", f"--set=v={self.url}/é")[1], "/%C3%A9")

    def test_a_response_is_decoded_by_its_charset_and_its_encoding(self):
        for name in ("latin", "wide", "gzip", "members", "deflate"):
            self.assertEqual(self.request(f"GET URL/coded/{name}")["stdout"], TEXT, name)
        for name, why in (("cut", "is cut"), ("plain", "is damaged"), ("unknown", "'br'")):
            self.assertIn(why, self.request(f"GET URL/coded/{name}", status=1)["stderr"])

    def test_a_variable_in_a_header_needs_to_be_allowed(self):
        with mock.patch.dict(os.environ, NOTE="short"):
            for text in ("GET URL/\nX-Note: a $NOTE $5", 'curl URL -H "X-Note: a ${NOTE} \\$5"'):
                self.assertIn("--env NOTE", self.refusal(text, status=2))
                self.assertEqual(self.echo(text, "--env", "NOTE")[2], "a [masked NOTE] $5")
            self.assertIn("outside its headers", self.refusal('POST URL/ {"a": "$NOTE"}', "--env", "NOTE", status=2))
        self.assertEqual(len(self.server.paths), 2)

    def test_a_redirect_keeps_the_method_where_http_says_so(self):
        for method, status, wanted in [
            ("GET", 301, ["GET", ""]),
            ("POST", 303, ["GET", ""]),
            ("POST", 307, ["POST", "[1]"]),
            ("PUT", 302, ["PUT", "[1]"]),
            ("PUT", 308, ["PUT", "[1]"]),
        ]:
            got = self.echo(f"{method} URL/{status}//there" + " [1]" * (method != "GET"))
            self.assertEqual([got[1], got[0], got[4]], ["/there", *wanted])

    def test_a_redirect_that_is_not_followed_is_a_failure(self):
        Path("private").write_text("contents")
        to_file = f"GET URL/302/file://{self.folder}/private"
        for text in ("POST URL/301//there", "POST URL/302//there", "curl URL/302//there", to_file):
            self.assertNotIn("contents", self.request(text, status=1)["stdout"])
        self.assertNotIn("/there", self.server.paths)
        self.assertIn("redirects", self.request("GET URL" + "/302/" * 12 + "/there", status=1)["stderr"])

    def test_no_header_goes_to_another_origin(self):
        self.assertEqual(self.echo("GET URL/302//there\nX-Note: n")[1:3], ["/there", "n"])
        self.assertEqual(self.echo(f"GET URL/302/{self.serve()[1]}/there\nX-Note: n")[1:3], ["/there", None])

    def test_a_body_may_be_large(self):
        self.assertEqual(self.request("POST URL/large\n\n" + "y" * 12_000_000)["outcome"], "success")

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
                self.assertIn("[bad-command]", self.refusal(text, "--set", "name=a"))
        self.assertEqual((self.server.paths, Path("made").exists()), ([], False))
        self.assertEqual(self.echo("POST URL/\n\n@private")[4], "@private")


main()
