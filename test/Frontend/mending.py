# RUN: %unittest
"""Which faults have a safe fix, and what each becomes."""
import json
from pathlib import Path

from harness import Case, envelope, main

PROPERTIES = {
    "text": {"type": "string"},
    "tone": {"type": "string", "default": "plain"},
    "size": {"anyOf": [{"type": "integer"}, {"type": "null"}]},
    "id": {"type": ["integer", "string"], "pattern": "^x"},
    "on": {"type": "boolean"},
    "tags": {"type": "array"},
}
ACTIONS = [
    {"name": "write", "inputSchema": {"properties": PROPERTIES}},
    {"name": "read", "inputSchema": {"properties": PROPERTIES}, "annotations": {"readOnlyHint": True}},
    {"name": "twin"},
    {"name": "TWIN"},
]
ASK = '<dial-ask id="x" yield="x:done">What?</dial-ask>'


def proposal(text, action="write", key="aSuggestion"):
    return f'<dial-suggest action="{action}">Go?</dial-suggest><dial-declare context-key="{key}">{text}</dial-declare>'


def block(step):
    return f'{ASK}<dial-execute observe="x:done">{step}</dial-execute>'


def choice(name):
    return f'<dial-ask><dial-option value="a" yield="{name}"/></dial-ask><dial-inform observe="{name}">A</dial-inform>'


class Mending(Case):
    def mended(self, acts):
        """The nodes of the mended turn, or None. The turn must be refused as it stands."""
        Path("actions.json").write_text(json.dumps(ACTIONS))
        line = json.dumps({"text": envelope(acts)}) + "\n"
        verdict = json.loads(self.dialc("check", "--jsonl", "--actions", "actions.json", input=line, status=1).stdout)
        if "mended" not in verdict:
            return None
        fixed = self.dialc("check", "--fix", "--actions", "actions.json", "-", input=envelope(acts)).stdout
        self.assertEqual(fixed, verdict["mended"])
        return json.loads(self.dialc("plan", "-", input=fixed).stdout)["envelopes"][0]["nodes"]

    def test_arguments_with_one_meaning(self):
        for acts, arguments in (
            (proposal("""{text: 'it\\'s "a", b', on: False, tags: [None, 1,],}"""),
             {"text": 'it\'s "a", b', "on": False, "tags": [None, 1]}),
            (proposal('\n  {"text": "a\r\n    b\n  c\td"}\n'), {"text": "a\n  b\nc\td"}),
            (proposal("{&apos;text&apos;: 'a &amp; b &lt; c'}"), {"text": "a & b < c"}),
            (proposal("<![CDATA[{text: 'a & <b>'}]]>"), {"text": "a & <b>"}),
            (proposal("{text: '&#123;{a}}', size: {{n}},}"), {"text": "{{a}}", "size": "{{n}}"}),
            (proposal('```json\n{"on": true}\n```', key="data"), {"on": True}),
            (proposal(json.dumps('{"text": "a &amp; b"}'), key="data"), {"text": "a & b"}),
            ("<dial-suggest action='write'>{'on': 'true'}</dial-suggest>", {"on": True}),
            (proposal('{"size": "3", "tags": "[\\"a\\"]"}', "WRITE"), {"size": 3, "tags": ["a"]}),
            (proposal('{"on": true, "tone": null}'), {"on": True}),
            (proposal('{"text": null, "on": null, "tags": null}', "read"), {}),
        ):
            with self.subTest(acts=acts):
                self.assertEqual(self.mended(acts)[0]["arguments"], arguments)

    def test_commands_with_one_meaning(self):
        for step, text in (
            ("<step>```bash\necho a\n```</step>", "echo a"),
            ('<step env="python">\n  ```\n  if 1:\n    print(1)\n  ```\n</step>', "if 1:\n  print(1)"),
            ('<step env="sql">\n<![CDATA[```sql\nSELECT 1 < 2\n```]]>\n</step>', "SELECT 1 < 2"),
            ('<step env="http" url="https://a.example/?a=1&b=2"/>', "GET https://a.example/?a=1&b=2"),
            ('<step env="http" method="get">https://a.example</step>', "GET https://a.example"),
            ('<step env="http" url="https://a.example" method="POST">\n {}\n</step>', "POST https://a.example\n\n{}"),
            ("<step>echo" + ' "${x.value}"' * 70 + "</step>", "echo" + ' "{{x.value}}"' * 70),
            ("<step>echo {{x.response}} {{steps.x.value}}</step>", "echo {{x}} {{x.value}}"),
        ):
            with self.subTest(step=step):
                self.assertEqual(self.mended(block(step))[1]["nodes"][0]["text"], text)

    def test_an_option_with_a_yield(self):
        self.assertEqual(self.mended(choice("picked"))[1]["observe"], ["choice:a"])

    def test_faults_with_two_meanings_stay(self):
        for acts in (
            proposal('{"tags": [1, /* more */],}'),
            proposal('{"tags": [1, ...],}'),
            proposal("{text: 'a', …}"),
            proposal('{"tags": [1,'),
            proposal('{"tags": [,]}'),
            proposal("{'text': 'it's'}"),
            proposal('{"text": "a,\n"on": true}'),
            proposal('```yaml\n{"on": true}\n```'),
            proposal('{"text": 7}'),
            proposal('{"id": "7"}'),
            proposal('{"size": "null"}'),
            proposal('{"text": null}'),
            proposal('{"Text": "a"}'),
            proposal("{}", "wrte"),
            proposal("{}", "Twin"),
            '<dial-suggest action="write">Shall I save {"on": true} now?</dial-suggest>',
            '<dial-suggest action="write"><dial-payload type="text/plain">{"on": true}</dial-payload></dial-suggest>',
            block("<step>```python\nprint(1)\n```</step>"),
            block('<step env="http" method="POST" url="https://a.example">Note: this</step>'),
            block("<step>cat > a.js <<'EOF'\n${x.value}\nEOF</step>"),
            block("<step>echo 'rows.map(x => `${x.value}`)' > a.js</step>"),
            ASK + '<dial-inform observe="x:done" render="code">echo "${x.value}"</dial-inform>',
            choice("first") + choice("second"),
            '<dial-ask id="n" response-type="number" yield="n:done">How much?</dial-ask>'
            '<dial-inform observe="n:done">That is ${n.value}.</dial-inform>',
        ):
            with self.subTest(acts=acts):
                self.assertIsNone(self.mended(acts))


main()
