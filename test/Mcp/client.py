# RUN: %unittest
"""The MCP client, against a scripted server and against the reference server for files."""
import json
import signal
import subprocess
import sys
from pathlib import Path

from harness import ROOT, Case, block, envelope, lives, main

ALLOW = ("--allow=mcp", "--allow-destructive")
FILES = f"files={ROOT}/node_modules/.bin/mcp-server-filesystem box"


def server(ways="", name="mock"):
    return ["--mcp", f"{name}={sys.executable} {ROOT}/test/Mcp/Inputs/server.py {ways}"]


def proposal(action, arguments):
    return envelope(
        f'<dial-suggest id="p" action="{action}" yield="p:done p:failed">Go?</dial-suggest>'
        f'<dial-declare context-key="pSuggestion">{json.dumps(arguments)}</dial-declare>'
    )


def call(action, arguments, more='id="a"', env="mcp"):
    return f'<step env="{env}" action="{action}" {more}>{json.dumps(arguments)}</step>'


def sent(method=None):
    messages = [json.loads(line) for line in Path("sent").read_text().splitlines(True) if line.endswith("\n")]
    return [message for message in messages if method in (None, message.get("method"))]


class Client(Case):
    def names(self, *words):
        return [tool["name"] for tool in json.loads(self.dialc("actions", *words).stdout)["tools"]]

    def outcome(self, action, arguments, *words, status=0):
        """Accepts the proposal, and returns its outcome from the reply."""
        self.run_turn(proposal(action, arguments), "--answer", "p=selected", "--reply", "reply", *words, status=status)
        nodes = json.loads(self.dialc("plan", "--no-config", "reply").stdout)["envelopes"][0]["nodes"]
        return next(node for node in nodes if node["attributes"].get("context-key") == "outcome:p")["payloads"][0][
            "value"
        ]

    def test_each_kind_of_server_is_listed_whole_and_called(self):
        for ways in ("", "old", "stateless", "noisy", "blank", "blank-end"):
            with self.subTest(ways=ways):
                self.assertEqual(self.names(*server(ways)), ["echo", "reply", "refuse", "die", "hang"])
                self.assertEqual(self.outcome("echo", {"n": 1}, *server(ways))["result"], {"n": 1})
        self.assertEqual(
            [message["method"] for message in sent()[:3]], ["initialize", "notifications/initialized", "tools/list"]
        )

    def test_the_servers_own_requests_are_answered(self):
        self.names(*server("curious"))
        answers = {each["id"]: each for each in sent() if "method" not in each}
        self.assertEqual((answers[1]["result"], answers["s"]["error"]["code"]), ({}, -32601))

    def test_a_server_that_cannot_be_listed_is_exit_2(self):
        for words, message in (
            (server("ancient"), "speaks version '1999-01-01'"),
            (server("endless"), "has no end"),
            (["--mcp", "a=echo no >&2; echo key >&2; exit 7"], "'a' ended with exit status 7; it wrote: no key"),
            (["--mcp", "a=cat >/dev/null", "--mcp-timeout", "0.2"], "did not answer 'initialize' in time"),
            (["--mcp", "a=exec >&-; cat >/dev/null"], "closed its output"),
            (["--mcp", "no command"], "NAME=COMMAND"),
            (["--mcp", "a=http://127.0.0.1:1/mcp"], "'NAME=npx mcp-remote URL'"),
            (["--mcp", "https://127.0.0.1:1/mcp?key=1"], "mcp-remote"),
            (server() + server(), "two MCP servers are called 'mock'"),
        ):
            self.assertIn(message, self.dialc("actions", *words, status=2).stderr)

    def test_a_broken_tool_leaves_the_others_usable(self):
        self.assertEqual(self.names(*server("broken")), ["echo", "reply", "refuse", "die"])
        warnings = self.dialc("actions", *server("broken")).stderr
        for words in ("'bent' cannot be used: in the schema", "Nameless", "'hang' cannot be used"):
            self.assertIn(words, warnings)
        self.assertEqual(self.outcome("echo", {"n": 1}, *server("broken"))["result"], {"n": 1})
        Path("saved.json").write_text('[{"name": "bent"}]')
        outcome = self.outcome("bent", {}, *server("broken"), "--actions=saved.json", status=1)
        self.assertIn("the tool 'bent' cannot be used", outcome["hint"])
        self.assertEqual([call["params"]["name"] for call in sent("tools/call")], ["echo"])

    def test_a_tool_that_needs_tasks_is_left_out(self):
        self.assertEqual(self.names(*server("tasks")), ["reply", "refuse", "die", "hang"])
        warning = self.dialc("actions", *server("tasks")).stderr
        self.assertIn("'echo' cannot be used: it runs only as an MCP task", warning)
        Path("saved.json").write_text('[{"name": "echo"}]')
        Path("turn.dial").write_text(proposal("echo", {}))
        words = ["turn.dial", *server("tasks"), "--actions=saved.json", "--answer", "p=selected", "--reply", "reply"]
        self.dialc("run", *words, status=1)
        self.assertIn("MCP task", Path("reply").read_text())
        self.assertEqual(sent("tools/call"), [])

    def test_a_server_that_will_not_end_is_killed(self):
        self.names(*server("stubborn; true"))
        self.eventually(lambda: not lives(Path("pid").read_text()))

    def test_results(self):
        def text(words):
            return {"type": "text", "text": words}

        image = {"type": "image", "mimeType": "image/png", "data": "AA=="}
        for result, expected in (
            ({"content": [text("a"), image]}, "a\n[image: image/png]"),
            ({"content": [text("two")], "structuredContent": {"count": 2}}, {"count": 2}),
            ({"content": [text("two")], "structuredContent": {"result": "two"}}, "two"),
        ):
            self.assertEqual(self.outcome("reply", result, *server())["result"], expected)
        for action, arguments, words, message in (
            ("reply", {"content": [text("No room")], "isError": True}, [], "No room"),
            ("reply", {"resultType": "input_required"}, [], "did not finish"),
            ("reply", {"content": [], "isError": True}, [], "gave no reason"),
            ("refuse", {}, [], "Not today"),
            ("die", {}, [], "out of luck"),
            ("hang", {}, ["--step-timeout", "0.2"], "timed out"),
        ):
            outcome = self.outcome(action, arguments, *server(), *words, status=1)
            self.assertEqual(outcome["status"], "failed")
            self.assertIn(message, outcome["error"])
        self.assertEqual(sent("notifications/cancelled")[0]["params"]["requestId"], sent("tools/call")[-1]["id"])

    def test_a_cut_character_is_mended_and_a_broken_message_fails_only_its_own_call(self):
        cut = json.dumps({"content": [{"type": "text", "text": "\ude00 \U0001f600 \\ud83d \ud83d"}]})
        self.assertEqual(self.outcome("echo", {"raw": cut}, *server())["result"], "\ufffd \U0001f600 \\ud83d \ufffd")
        steps = block(call("echo", {"raw": '{"n": NaN}'}), call("echo", {"n": 41}, 'id="b"'))
        Path("turn.dial").write_text(steps)
        shown = self.dialc("run", "turn.dial", *server(), *ALLOW, status=1).stdout
        self.assertIn("may have done what it was asked", shown)
        self.assertIn('{"n": 41}', shown)

    def test_numbers_pass_as_written_in_both_directions(self):
        step = call("reply", {"structuredContent": {"back": "EXACT"}, "sent": 0})
        Path("turn.dial").write_text(block(step.replace("0", "[2.50, 36893488147419103235]")))
        shown = self.dialc("run", "turn.dial", *server(), *ALLOW).stdout
        self.assertIn('"sent":[2.50,36893488147419103235]', Path("sent").read_text())
        self.assertIn('{"back":[1.10,1e2,36893488147419103233]}', shown)

    def test_a_result_that_nests_too_deeply_fails_its_call(self):
        self.assertIn("256 levels", self.outcome("reply", {"structuredContent": "DEEP"}, *server(), status=1)["error"])

    def test_a_servers_text_is_unchanged_but_for_an_ellipsis_where_it_is_cut(self):
        for action, text, expected in (
            ("die", "a  b\tc\nd", "it wrote: a  b\tc\nd"),
            ("die", "é" * 600, "it wrote: …" + "é" * 499),
            ("refuse", "a  b\tc\nd", "an error: a  b\tc\nd"),
            ("refuse", "é" * 1200, "an error: " + "é" * 1000 + "…"),
        ):
            with self.subTest(action=action, text=text[:9]):
                error = self.outcome(action, {"text": text}, *server(), status=1)["error"]
                self.assertEqual(error[-len(expected):], expected)

    def test_a_steps_payload_of_another_type_is_not_dropped(self):
        step = '<step env="mcp" action="echo"><dial-payload type="text/plain">{"n": 1}</dial-payload></step>'
        self.run_turn(block(step), *server(), *ALLOW)
        self.assertEqual(sent("tools/call")[0]["params"]["arguments"], {"n": 1})

    def test_nothing_is_called_without_a_yes_or_with_wrong_arguments(self):
        self.run_turn(proposal("echo", {}), *server(), status=3)
        self.run_turn(proposal("echo", {}), *server(), "--answer", "p=dismissed")
        self.run_turn(proposal("echo", {}), *server(), "--answer", "p=selected", "--dry-run")
        self.run_turn(block(call("echo", {})), *server(), status=3)
        for arguments in ({"n": "one"}, {"n": {"$ref": "0.n"}}, {"n": "{{word}}"}):
            outcome = self.outcome("echo", arguments, *server(), "--set", "word=x", status=1)
            self.assertEqual(outcome["status"], "invalid")
            self.run_turn(block(call("echo", arguments)), *server(), *ALLOW, "--set", "word=x", status=1)
        self.assertEqual(sent("tools/call"), [])

    def test_an_action_that_no_server_has_fails(self):
        Path("old.json").write_text('[{"name": "gone"}, {"name": "echo", "inputSchema": false}]')
        self.assertEqual(self.outcome("gone", {}, *server(), "--actions", "old.json", status=1)["status"], "failed")
        self.assertEqual(self.outcome("echo", {}, *server(), "--actions", "old.json")["status"], "done")

    def test_steps_pass_values_and_name_their_server(self):
        both = server(name="one") + server("old", name="two")
        self.assertEqual(self.names(*both)[4:6], ["one.hang", "two.echo"])
        steps = block(
            call("echo", {"n": "{{count}}", "s": 'a "{{count}}"'}, 'id="a" yield="a"', "mcp:one"),
            call("two.echo", {"n": "{{a.output.n}}"}, 'id="b" observe="a"'),
        )
        self.run_turn(steps, *both, *ALLOW, "--set", "count=7")
        self.assertEqual(
            [each["params"] for each in sent("tools/call")],
            [{"name": "echo", "arguments": {"n": 7, "s": 'a "7"'}}, {"name": "echo", "arguments": {"n": 7}}],
        )
        Path("turn.dial").write_text(block(call("echo", {}, env="mcp:other")))
        self.assertIn("--mcp", self.dialc("run", "turn.dial", *server(), *ALLOW, status=2).stderr)

    def test_an_interrupted_call_is_cancelled_and_not_made_again(self):
        Path("turn.dial").write_text(proposal("hang", {}))
        Path("sent").touch()
        words = ["run", "turn.dial", *server(), "--state", "state"]
        with subprocess.Popen(
            ["dialc", *words, "--answer", "p=selected"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL
        ) as run:
            self.eventually(lambda: sent("tools/call"))
            run.terminate()
        self.assertEqual(run.returncode, -signal.SIGTERM)
        self.assertEqual(len(sent("notifications/cancelled")), 1)
        self.assertIn("--retry", self.dialc(*words, status=3).stdout)
        self.assertEqual(len(sent("tools/call")), 1)

    def test_the_reference_server_for_files(self):
        Path("box").mkdir()
        self.assertEqual(self.dialc("actions", "--mcp", FILES, "-o", "actions.json").stderr, "")
        Path("wrong.dial").write_text(proposal("write_file", {"path": "a", "contents": "b"}))
        (fault,) = self.diagnostics("--actions", "actions.json", "wrong.dial")
        self.assertEqual(fault["help"], 'did you mean "content"?')

        first, second = (str(self.folder / "box" / name) for name in ("first", "second"))
        self.outcome("write_file", {"path": first, "content": 'é "1"\n2'}, "--mcp", FILES)
        steps = block(
            call("read_text_file", {"path": first}, 'id="a" yield="a"'),
            call("write_file", {"path": second, "content": "{{a.output}}"}, 'id="b" observe="a"', "mcp:files"),
        )
        self.run_turn(steps, "--mcp", FILES, *ALLOW)
        self.assertEqual(Path(second).read_text(), 'é "1"\n2')
        Path("box/dot.png").write_bytes(b"\x89PNG\r\n\x1a\n")
        image = self.outcome("read_media_file", {"path": str(self.folder / "box/dot.png")}, "--mcp", FILES)
        self.assertIn("image/png", json.dumps(image))
        self.assertNotIn("iVBOR", json.dumps(image))
        missing = self.outcome("read_text_file", {"path": first + "x"}, "--mcp", FILES, status=1)
        self.assertIn("ENOENT", missing["error"])


main()
