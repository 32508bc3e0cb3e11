# RUN: %unittest
"""Braces that are text stay text, in every form that a turn can take."""
import json
from pathlib import Path

from harness import Case, envelope, main

DATA = "Dear {{name}}, {{{name}}} owes ${w.output} & {{w.output}}"


class Braces(Case):
    def convert(self, source, to, target):
        Path(target).write_text(self.dialc("convert", f"--to={to}", source).stdout)

    def test_the_data_of_an_action_comes_back(self):
        flow = [
            {"stepName": "w", "actionDomain": "filesystem", "actionType": "write",
             "actionMeta": {"path": "letter", "content": DATA}},
            {"stepName": "u", "actionDomain": "mail", "actionType": "send", "actionMeta": {"body": DATA}},
        ]
        Path("flow.wuce.json").write_text(json.dumps(flow))
        self.convert("flow.wuce.json", "dial", "flow.dial")
        self.dialc("fmt", "flow.dial")
        for file in ("flow.wuce.json", "flow.dial"):
            self.assertEqual(self.diagnostics(file), [])
        self.assertEqual(json.loads(self.dialc("convert", "--to=wuce", "flow.dial").stdout), flow)

    def test_the_data_of_an_action_is_written_as_it_is(self):
        meta = {"path": "letter", "content": DATA}
        flow = [{"stepName": "w", "actionDomain": "filesystem", "actionType": "write", "actionMeta": meta}]
        Path("flow.wuce.json").write_text(json.dumps(flow))
        self.convert("flow.wuce.json", "dial", "flow.dial")
        for file in ("flow.wuce.json", "flow.dial"):
            self.dialc("run", file, "--allow", "shell", "--set", "name=Ann")
            self.assertEqual(Path("letter").read_text(), DATA)
            Path("letter").unlink()

    def test_a_command_with_both_kinds_of_braces_comes_back(self):
        step = '<step env="shell">echo "&#123;{name}}" {{name}}</step>'
        Path("turn.dial").write_text(envelope(f"<dial-execute>{step}</dial-execute>"))
        self.convert("turn.dial", "wuce", "flow.wuce.json")
        self.assertIn(step, self.dialc("convert", "--to=dial", "--no-comments", "flow.wuce.json").stdout)

    def test_fmt_keeps_an_escaped_brace(self):
        turn = envelope("<dial-inform>\n   {&#x7B;a}}\n   {{ b }}\n</dial-inform>")
        self.assertIn("\n{&#123;a}}\n{{ b }}\n", self.dialc("fmt", "-", input=turn).stdout)


main()
