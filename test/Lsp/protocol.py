# RUN: %unittest
import json
import random
from pathlib import Path

from harness import EXAMPLES, Case, envelope, main
from lsp import Client, edited, framed, position_of, text_in

FAULTY = envelope('<dial-inform observe="later">Hello</dial-inform>')


class Protocol(Case):
    def start(self, *flags, capabilities=None):
        self.client = Client(*flags)
        self.addCleanup(self.client.process.communicate)
        self.uri = (self.folder / "a folder" / "é.dial").as_uri()
        if capabilities is not None:
            return self.client.initialize(capabilities)

    def open(self, text, *flags):
        self.start(*flags, capabilities={})
        return self.codes(self.client.open(self.uri, text))

    def codes(self, diagnostics):
        return [each.get("code") for each in diagnostics if each["severity"] < 3]

    def change(self, version, *changes):
        document = {"uri": self.uri, "version": version}
        return framed(
            {"method": "textDocument/didChange", "params": {"textDocument": document, "contentChanges": changes}}
        )

    def test_the_life_of_a_server(self):
        self.start("--stdio")
        self.assertEqual(self.client.ask("hover", self.uri)["error"]["code"], -32002)
        self.assertEqual(self.client.initialize()["positionEncoding"], "utf-16")
        self.assertEqual(self.client.request("initialize")["error"]["code"], -32600)
        self.assertEqual(self.client.request("$/unknown")["error"]["code"], -32601)
        self.assertIsNone(self.client.request("shutdown")["result"])
        self.assertEqual(self.client.ask("hover", self.uri)["error"]["code"], -32600)
        self.client.notify("exit")
        self.assertEqual(self.client.process.wait(), 0)

    def test_a_schema_takes_the_place_of_the_vocabulary(self):
        text = (EXAMPLES / "urgent.dial").read_text()
        self.assertEqual(self.open(text, "--schema", EXAMPLES / "team.xsd"), ["schema-violation"])
        self.assertEqual(self.open(text.replace("panic", "high"), "--schema", EXAMPLES / "team.xsd"), [])
        self.dialc("lsp", "--schema", "missing.xsd", input="", status=2)

    def test_an_end_without_shutdown_is_exit_1(self):
        self.start(capabilities={})
        self.client.notify("exit")
        self.assertEqual(self.client.process.wait(), 1)
        self.dialc("lsp", input="Content-Length: 50\r\n\r\n{", status=1)

    def test_a_malformed_message_gets_its_error_and_the_server_goes_on(self):
        self.open(FAULTY)
        hover = {"id": "h", "method": "textDocument/hover"}
        here = {"textDocument": {"uri": self.uri}}
        outline = framed({"id": "next", "method": "textDocument/documentSymbol", "params": here})
        for data, request, code in [
            (framed(b"{nope"), None, -32700),
            (framed(b""), None, -32700),
            (framed(b"[" * 100_000), None, -32700),
            (b"Content-Length: many\r\n\r\n{}", None, -32700),
            (b"Content-Length: 99999999999999\r\n\r\n{}", None, -32700),
            (b'Content-Type: text/plain\r\n\r\n{"id": 1}', None, -32700),
            (b"Content-Type: a; charset=latin1\r\n" + framed(hover), None, -32700),
            (b"hello\nthere\n", None, -32700),
            (framed(b"[" * 100_000 + b"]" * 100_000), None, -32700),
            (framed(b"[]"), None, -32600),
            (framed(b'{"id": 7, "method": "shutdown"}'), 7, -32600),
            (framed({"id": 7}), 7, -32600),
            (framed({"id": [], "method": "shutdown"}), None, -32600),
            (framed(hover), "h", -32602),
            (framed({**hover, "params": here}), "h", -32602),
            (framed({**hover, "params": {**here, "position": {"line": -1, "character": 0}}}), "h", -32602),
            (framed({**hover, "params": {"textDocument": {"uri": "file:///closed.dial"}}}), "h", -32602),
        ]:
            with self.subTest(data=data[:60]):
                self.client.write(data + outline)
                response = self.client.receive()
                self.assertEqual((response["id"], response["error"]["code"]), (request, code))
                self.assertEqual(len(self.client.receive()["result"]), 1)

    def test_a_message_may_come_in_pieces_and_with_other_headers(self):
        self.start()
        data = framed({"id": 1, "method": "initialize"}).replace(b"Content-Length", b"content-length")
        for byte in b"Content-Type: application/vscode-jsonrpc; charset=utf8\r\n" + data:
            self.client.write(bytes([byte]))
        self.assertEqual(self.client.receive()["result"]["serverInfo"]["name"], "dialc")

    def test_random_edits_keep_the_texts_in_step_in_each_encoding(self):
        pieces = ["a", "é", "東", "😀", "\r\n", "\n", "\r", " ", ""]
        for encoding in ("utf-8", "utf-16", "utf-32"):
            chosen = self.start(capabilities={"general": {"positionEncodings": ["utf-7", encoding, "utf-16"]}})
            self.assertEqual(chosen["positionEncoding"], encoding)
            rng = random.Random(1)
            prose, turn = "\ufeff", '😀<dial><dial-inform id="😀" observe="later">Hi</dial-inform></dial>'
            self.client.open(self.uri, prose + turn)
            for version in range(2, 100):
                changes = []
                for _ in range(rng.randint(1, 3)):
                    places = [at for at in range(1, len(prose) + 1) if prose[at - 1:at + 1] != "\r\n"]
                    start = rng.choice(places)
                    end = rng.choice([at for at in places if start <= at <= start + 3])
                    new = "".join(rng.choices(pieces, k=3))
                    span = {"start": position_of(prose, start, encoding), "end": position_of(prose, end, encoding)}
                    changes.append({"range": span, "text": new})
                    prose = prose[:start] + new + prose[end:]
                self.client.write(self.change(version, *changes))
                published = self.client.published()
                [fault] = [each for each in published["diagnostics"] if each.get("code") == "unreachable"]
                self.assertEqual(published["version"], version)
                self.assertEqual(text_in(prose + turn, fault["range"], encoding), "later")

    def test_a_position_past_the_end_is_the_end(self):
        self.open("<dial>\r\n</dial>")
        past = {"line": 0, "character": 99}
        self.client.write(self.change(2, {"range": {"start": past, "end": past}, "text": "<dial-inform/>"}))
        [symbol] = self.client.ask("documentSymbol", self.uri)["result"]
        self.assertEqual(symbol["location"]["range"]["start"], {"line": 0, "character": 6})
        self.assertIsNone(self.client.ask("hover", self.uri, position={"line": 99, "character": 99})["result"])

    def test_half_a_surrogate_pair_counts_as_one_character(self):
        text = "\ud83d \\ud83d 😀" + FAULTY.replace("\n", "")
        self.start(capabilities={})
        self.assertEqual(text_in(text, self.client.open(self.uri, text)[0]["range"]), "later")

    def test_a_byte_that_is_no_utf_8_counts_as_one_character(self):
        self.open(FAULTY)
        text = "# " + FAULTY.replace("\n", "")
        self.client.write(self.change(2, {"text": text}).replace(b"#", b"\xe9"))
        self.assertEqual(text_in(text, self.client.published()["diagnostics"][0]["range"]), "later")

    def test_a_run_of_changes_is_checked_once_and_an_older_version_is_dropped(self):
        self.open(FAULTY)
        clean = envelope("<dial-inform>Hello</dial-inform>")
        self.client.write(
            self.change(2, {"text": "x"}) + self.change(4, {"text": clean}) + self.change(3, {"text": FAULTY})
        )
        self.assertEqual(self.client.published(), {"uri": self.uri, "version": 4, "diagnostics": []})

    def test_a_request_that_is_cancelled_while_it_waits_is_not_carried_out(self):
        self.open(FAULTY)
        request = {"method": "textDocument/documentSymbol", "params": {"textDocument": {"uri": self.uri}}}
        cancel = framed({"method": "$/cancelRequest", "params": {"id": 8}})
        self.client.write(framed({"id": 8, **request}) + framed({"id": "8", **request}) + cancel)
        self.assertEqual(self.client.receive()["error"]["code"], -32800)
        self.assertEqual(len(self.client.receive()["result"]), 1)

    def test_closing_clears_the_diagnostics(self):
        self.assertEqual(self.open(FAULTY), ["unreachable"])
        self.client.notify("textDocument/didClose", textDocument={"uri": self.uri})
        self.assertEqual(self.client.published()["diagnostics"], [])

    def test_an_edit_names_its_version_if_the_client_takes_that(self):
        self.start(capabilities={"workspace": {"workspaceEdit": {"documentChanges": True}}})
        self.client.open(self.uri, FAULTY)
        position = position_of(FAULTY, FAULTY.index("later"))
        [change] = self.client.ask("rename", self.uri, position=position, newName="soon")["result"]["documentChanges"]
        self.assertEqual(change["textDocument"], {"uri": self.uri, "version": 1})
        self.assertEqual(edited(FAULTY, change["edits"]), FAULTY.replace("later", "soon"))

    def test_a_buffer_that_is_no_file_goes_by_its_language(self):
        self.start(capabilities={})
        self.assertEqual(self.client.open("untitled:1", "Just prose.", "markdown"), [])
        self.assertEqual(self.codes(self.client.open("untitled:2", "Just prose.")), ["no-dial"])

    def test_changes_to_the_configuration_and_the_actions_are_noticed_unasked(self):
        def after_writing(name, text):
            Path("draft").write_text(text)
            Path("draft").replace(Path("a folder") / name)
            return self.client.published()["diagnostics"]

        Path("a folder").mkdir()
        text = envelope('<dial-suggest observe="later" action="wave">Wave?</dial-suggest>')
        self.assertEqual(self.open(text), ["unreachable"])
        config = '[externals]\n"é.dial" = ["later"]\n[host]\nactions = ["actions.json"]\n'
        self.assertIn("actions.json", after_writing(".dialc.toml", config)[0]["message"])
        self.assertEqual(self.codes(after_writing("actions.json", "[]")), ["unknown-action"])
        self.assertEqual(after_writing("actions.json", json.dumps([{"name": "wave", "inputSchema": {}}])), [])
        Path("a folder/.dialc.toml").unlink()
        self.assertEqual(self.codes(self.client.published()["diagnostics"]), ["unreachable"])

    def test_flags_choose_the_configuration(self):
        Path(".dialc.toml").write_text('[severity]\nunreachable = "off"\n')
        Path("other.toml").write_text("")
        Path("actions.json").write_text("[]")
        self.assertEqual(self.open(FAULTY), [])
        self.assertEqual(self.open(FAULTY, "--no-config"), ["unreachable"])
        self.assertEqual(self.open(FAULTY, "--config", "other.toml"), ["unreachable"])
        proposal = envelope('<dial-suggest action="wave">Wave?</dial-suggest>')
        self.assertEqual(self.open(proposal, "--actions", "actions.json"), ["unknown-action"])
        self.dialc("lsp", "--actions", "-", status=2)


main()
