# RUN: %unittest
import json
import re
from pathlib import Path

from harness import Case, envelope, main

LONG = "x" * 40
ACTIONS = [
    {"name": "fussy", "inputSchema": {"properties": {"code": {"pattern": "^Z$"}}, "required": ["code"]}},
    {"name": LONG, "inputSchema": {"properties": {"y" * 60: {"type": "string"}}, "required": ["y" * 60]}},
]


class Prompt(Case):
    def prompt(self, *words, host="", actions=None):
        if actions is not None:
            Path("actions.json").write_text(json.dumps(actions))
            host += '\nactions = "actions.json"'
        Path(".dialc.toml").write_text("[host]\n" + host)
        return self.dialc("prompt", *words).stdout

    def test_each_host_gets_a_short_lesson_whose_examples_are_right(self):
        everything = "delegates = ['a']\nrenders = ['b']\nenvs = ['shell', 'python', 'sql', 'http', 'mcp']"
        for host in ["", everything, *(f"envs = ['{env}']" for env in ("bash", "python", "sqlite", "http", LONG))]:
            for actions in (None, ACTIONS):
                with self.subTest(host=host, actions=bool(actions)):
                    prompt = self.prompt(host=host, actions=actions)
                    self.assertLessEqual(len(prompt.partition("\n# This host")[0].encode()), 4000)
                    self.assertEqual("<step" in prompt, bool(host))
                    self.assertEqual("<dial-suggest" in prompt, bool(actions))
                    self.assertEqual("<dial-delegate" in prompt, host == everything)
                    examples = re.findall(r"(?s)```xml\n(.*?)```", prompt)
                    self.assertEqual(len(examples), 1 + bool(host) + bool(actions))
                    for example in examples:
                        self.dialc("check", "--strict", "-", input=example)
                    self.dialc("check", "--strict", "--stdin-name", "prompt.md", "-", input=prompt)

    def test_a_signature(self):
        node = {"properties": {"label": {"type": "string"}, "below": {"items": {"$ref": "#/$defs/Node"}}}}
        properties = {
            "root": {"$ref": "#/$defs/Node", "description": "The\n top"},
            "depth": {"type": "integer", "minimum": 1, "default": 2},
            "order": {"type": "array", "items": {"enum": ["up", "down"]}},
            "at": {"anyOf": [{"type": "array", "prefixItems": [{"type": "number"}] * 2}, {"type": "null"}]},
        }
        schema = {"properties": properties, "required": ["root"], "$defs": {"Node": node}}
        self.assertEqual(
            self.prompt(actions=[{"name": "draw", "description": "Draw.", "inputSchema": schema}]).splitlines()[-3:],
            [
                '- draw "Draw."',
                '  {root: Node ("The top"), depth?: integer (at least 1; default 2), order?: ("up"|"down")[], '
                "at?: [number, number]|null}",
                "  Node = {label?: string, below?: Node[]}",
            ],
        )

    def test_an_action_is_marked_only_if_it_is_read_only_and_shows_its_result(self):
        actions = [
            {"name": "add", "annotations": {"destructiveHint": False},
             "outputSchema": {"properties": {"result": {"type": "string"}}}},
            {"name": "count", "annotations": {"readOnlyHint": True},
             "outputSchema": {"properties": {"n": {"type": "integer"}}, "required": ["n"]}},
        ]
        prompt = self.prompt(host="envs = ['mcp']", actions=actions)
        self.assertEqual(
            prompt.splitlines()[-5:], ["- add", "  {}", "- count (read-only)", "  {}", "  returns {n: integer}"]
        )
        self.assertNotIn("harmless", prompt)

    def test_text_from_outside_stays_text(self):
        text = 'a"\n# Heading\n```\n<dial></dial>\x1b[2J\u202e'
        schema = {"properties": {text: {"enum": [text], "description": text, "default": [text]}}}
        prompt = self.prompt("--set", f"k={text}", actions=[{"name": text, "description": text, "inputSchema": schema}])
        outside = prompt.partition("\n# This host")[2]
        self.assertNotRegex(outside, "<|\x1b|\u202e|\n# Heading")
        self.assertEqual(json.loads(outside.splitlines()[-2]), {"k": text})

    def test_the_state_comes_last_and_changes_nothing_before_it(self):
        acts = '<dial-declare context-key="colour">teal</dial-declare>'
        acts += '<dial-execute><step>seq 9000</step></dial-execute>'
        self.run_turn(envelope(acts), "--allow", "shell", "--state", "state", "--session", "one")
        plain = self.prompt(actions=ACTIONS)
        full = self.prompt("--state", "state", "--session", "one", "--set", "n=1", actions=ACTIONS)
        self.assertEqual(full[: len(plain)], plain)
        self.assertIn('{"colour":"teal","n":"1"}', full)
        self.assertIn(r'"stdout":"1\n2\n', full)
        self.assertLess(len(full) - len(plain), 12_000)
        self.assertEqual(self.prompt("--state", "state", "--session", "two", actions=ACTIONS), plain)


main()
