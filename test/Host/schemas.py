# RUN: %unittest
"""Descriptions and their schemas: as generators write them, broken, and made to hang."""
import json
from pathlib import Path
from xml.sax.saxutils import escape

from harness import Case, envelope, main


def tagged(tag, **members):
    properties = {"kind": {"const": tag, "type": "string"}, **members}
    return {"type": "object", "properties": properties, "required": list(properties), "additionalProperties": False}


class Schemas(Case):
    def describe(self, member, **more):
        schema = {"type": "object", "properties": {"v": member}, **more}
        Path("actions.json").write_text(json.dumps([{"name": "a", "inputSchema": schema}]))

    def check(self, value=None, status=(0, 1)):
        arguments = escape(json.dumps({"v": value}))
        Path("turn.dial").write_text(
            envelope(f'<dial-suggest action="a"><dial-payload>{arguments}</dial-payload></dial-suggest>')
        )
        return self.dialc("check", "--format=json", "--actions", "actions.json", "turn.dial", status=status)

    def faults(self, value):
        return [each["message"] for each in json.loads(self.check(value).stdout)["diagnostics"]]

    def test_a_union_reports_its_nearest_branch(self):
        shapes = {"Circle": tagged("circle", radius={"type": "number"}), "Box": tagged("box", side={"type": "number"})}
        refs = [{"$ref": "#/$defs/Circle"}, {"$ref": "#/$defs/Box"}]
        self.describe({"anyOf": [{"oneOf": refs, "discriminator": {}}, {"type": "null"}]}, **{"$defs": shapes})
        for value, expected in (
            (None, []),
            ({"kind": "box", "side": 1}, []),
            ({"kind": "box", "side": "a"}, ["'v.side' must be a number, not \"a\""]),
            ({"kind": "box"}, ["'a' needs 'v.side'"]),
            ({"side": 1}, ["'a' needs 'v.kind'"]),
            ({"kind": "ball", "radius": 1}, ['\'v.kind\' must be "circle" or "box", not "ball"']),
            (7, ["'v' must be an object or null, not 7"]),
        ):
            self.assertEqual(self.faults(value), expected, value)

    def test_each_keyword_takes_a_right_value_and_refuses_a_wrong_one_once(self):
        email = r"^(?!\.)(?!.*\.\.)[\w.]+@(?<host>[a-z]+\.)+[a-z]{2,}$"
        for schema, right, wrong in (
            ({"prefixItems": [{"type": "string"}], "items": {"type": "integer"}}, ["a", 1], ["a", "b"]),
            ({"prefixItems": [{}], "items": False}, [1], [1, 2]),
            ({"$ref": "#/$defs/n", "maximum": 3}, 3, 4),
            ({"$ref": "#count"}, 3, "3"),
            ({"multipleOf": 0.01}, 19.99, 19.995),
            ({"multipleOf": 2}, 4.0, 4.5),
            ({"type": "integer"}, 10**30, 0.5),
            ({"maxLength": 2}, "é\0", "a\0bc"),
            ({"pattern": email, "format": "email"}, "a.b@c.de", "a..b@c.de"),
            ({"pattern": r"^(?=.*\d)\S+$"}, "a1", "ab"),
            ({"pattern": r"^\u00e9\s$"}, "é\u00a0", "e "),
            ({"pattern": r"^[^\S\n]$"}, "\u00a0", "é"),
            ({"pattern": r"^[\ud83d\ude00-\ud83d\ude4f]$"}, "\U0001f601", "a"),
            ({"pattern": r"^(.)\1(?<!b)$"}, "aa", "bb"),
            ({"pattern": r"^[\w-.]+$"}, "a-b.c", "a/b"),
            ({"pattern": r"^[^]\u{1F600}.$"}, "\n\U0001f600a", "\n\U0001f600\u2028"),
            ({"format": "cuid", "pattern": "^c"}, "c1", "d1"),
            ({"enum": [[1, {"a": 2}]]}, [1.0, {"a": 2}], [1, {"a": "2"}]),
            ({"exclusiveMinimum": 1, "minItems": 9}, 1.5, 1),
            ({"format": "time"}, "09:30", "09:60"),
            ({"format": "time"}, "09:30:00.5+01:00", "9:30"),
            ({"format": "date-time"}, "2030-01-31T09:30:00Z", "2030-01-31T09:30:00"),
            ({"pattern": "^a$"}, "a", "a\n"),
            ({"format": "date"}, "2028-02-29", "2100-02-29"),
            ({"format": "uuid"}, 7, "7"),
            ({"type": "string", "nullable": True}, None, 1),
            ({"dependentRequired": {"a": ["b"]}}, {"a": 1, "b": 1}, {"a": 1}),
            ({"contains": {"const": 1}, "maxContains": 1}, [1, 2], [1, 1]),
            ({"propertyNames": {"maxLength": 1}}, {"a": 1}, {"a": 1, "bc": 1}),
            ({"uniqueItems": True}, [{"a": 1}, {"a": "1"}], [{"a": 1, "b": 2}, {"b": 2.0, "a": 1}]),
        ):
            with self.subTest(schema=schema):
                self.describe(schema, **{"$defs": {"n": {"$anchor": "count", "type": "integer"}}})
                self.assertEqual(self.check(right, status=0).stderr.count("not enforced"), 0)
                self.assertEqual(len(self.faults(wrong)), 1)

    def test_a_member_is_unknown_unless_some_schema_names_or_allows_it(self):
        a, b = {"properties": {"a": {}}}, {"properties": {"b": {}}}
        kind = {"if": {"properties": {"a": {"const": 1}}}, "then": b}
        for schema, value, unknown in (
            (a, {"a": 1, "b": 1}, ["v.b"]),
            ({"properties": {}}, {"a": 1}, ["v.a"]),
            ({"type": "object"}, {"a": 1}, []),
            ({**a, "required": ["b"]}, {"b": 1}, []),
            ({**a, "additionalProperties": True}, {"b": 1}, []),
            ({**a, "additionalProperties": False}, {"b": 1}, ["v.b"]),
            ({**a, "additionalProperties": a}, {"x": {"b": 1}}, ["v.x.b"]),
            ({**a, "patternProperties": {"^x": {}}}, {"x1": 1, "y1": 1}, ["v.y1"]),
            ({"allOf": [a, {"$ref": "#/$defs/b"}]}, {"a": 1, "b": 1, "c": 1}, ["v.c"]),
            ({"allOf": [{"properties": {"x": a}}, {"properties": {"x": b}}]}, {"x": {"a": 1, "b": 1}}, []),
            ({"anyOf": [{**a, "required": ["a"]}, {**b, "required": ["z"]}]}, {"a": 1, "b": 1}, ["v.b"]),
            ({"anyOf": [a, {"type": "null"}]}, {"b": 1}, ["v.b"]),
            ({"anyOf": [a, {"type": "object"}]}, {"b": 1}, []),
            ({**a, **kind}, {"a": 1, "b": 1}, []),
            ({**a, **kind}, {"a": 2, "b": 1}, ["v.b"]),
            ({**a, "dependentSchemas": {"a": b}}, {"a": 1, "b": 1}, []),
            ({"items": a}, [{"a": 1}, {"b": 1}], ["v.1.b"]),
            ({"not": {**a, "required": ["a"]}}, {"b": 1}, []),
            ({**a, "$ref": "other.json"}, {"b": 1}, []),
        ):
            with self.subTest(schema=schema, value=value):
                self.describe(schema, **{"$defs": {"b": b}})
                self.assertEqual(self.faults(value), [f"'a' takes no '{name}'" for name in unknown])

    def test_a_host_may_allow_unknown_members(self):
        self.describe({"properties": {}})
        Path(".dialc.toml").write_text('[host]\nunknown-members = "allow"')
        self.assertEqual(self.faults({"b": 1}), [])

    def test_what_is_not_enforced_is_named_and_refuses_nothing(self):
        for schema, name in (
            ({"unevaluatedProperties": False}, "'unevaluatedProperties'"),
            ({"minLenght": 9}, "'minLenght'"),
            ({"pattern": "(?<=a+)b"}, "the pattern"),
            ({"pattern": "(a"}, "the pattern"),
            ({"pattern": r"[\ud800-\udbff][\udc00-\udfff]"}, "the pattern"),
            ({"format": "duration"}, "the format 'duration'"),
            ({"$ref": "other.json"}, "the remote '$ref'"),
        ):
            for wrapped in (schema, {"not": schema}, {"oneOf": [schema, {}]}):
                self.describe(wrapped)
                warnings = self.check("b", status=0).stderr
                self.assertRegex(warnings, r"dialc: warning: actions.json:1:\d+: .* is not enforced")
                self.assertIn(name, warnings)

    def test_a_value_that_comes_later_fits_any_rule(self):
        for schema in ({"not": {"const": 1}}, {"oneOf": [{"type": "string"}, {"type": "number"}]}, {"enum": [1]}):
            self.describe(schema)
            self.assertEqual(self.faults({"$ref": "0.a"}), [])
            self.assertEqual(self.faults("{{a}}")[1:], [])

    def test_no_pattern_or_schema_hangs(self):
        self.describe({"pattern": "^(a+)+$"})
        self.assertEqual(len(self.faults("a" * 300_000 + "b")), 1)
        run = "a" * 300_000
        for pattern, value in (("[a-z]+[@#]", run), ("(?=a*)[bc]", run), ("(a|aa)+$", "a" * 99 + "b")):
            self.describe({"not": {"pattern": pattern}})
            self.assertEqual(self.faults(value), ["'v' takes too long to check against its pattern"])
        self.describe({"pattern": "^(?:[A-Za-z0-9+/]{4})*$"})
        self.assertEqual(self.faults("abcd" * 250_000), [])
        self.describe({"uniqueItems": True})
        self.assertEqual(self.faults(list(range(50_000))), [])

        branch = {"type": "array", "items": {"$ref": "#/properties/v"}}
        self.describe({"anyOf": [branch, branch, branch]})
        self.assertEqual(len(self.faults(json.loads("[" * 200 + "1" + "]" * 200))), 1)
        self.assertEqual(self.faults(json.loads("[" * 250 + "]" * 250)), [])

        doubling = {f"d{n}": {"allOf": [{"$ref": f"#/$defs/d{n + 1}"}] * 2} for n in range(100)}
        self.describe({"$ref": "#/$defs/d0"}, **{"$defs": {**doubling, "d100": branch}})
        self.assertEqual(self.faults(1), ["'v' must be an array, not 1"])
        self.assertEqual(self.faults([[[[[[[]]]]]]]), ["the arguments nest too deeply to be checked"])
        self.assertLess(len(self.dialc("prompt", "--actions", "actions.json").stdout), 20_000)

    def test_a_broken_description_is_exit_2_with_its_place(self):
        self.describe({})
        self.check(status=0)
        schema = '[{"name": "a", "inputSchema":\n%s}]'
        for text, message in (
            ('{"tools": [\n}', "2:1: not valid JSON"),
            ("", "1:1: not valid JSON"),
            ('{"name": "a"}', "1:1: expected"),
            ('{"error": {"message": "Busy"}}', "1:2: this is an error, not a list of tools: 'Busy'"),
            ("[\n7]", "2:1: a tool must be"),
            ('[{"name": "a",\n"parameters": {}}]', '2:1: in MCP this is called "inputSchema"'),
            ('[{"name": "a"}, {"name":\n"a", "description": "b"}]', "2:1: there is already a different action"),
            (schema % "7", "2:1: in the schema of 'a', a schema must be"),
            (schema % '{"type": "text"}', "2:10: in the schema of 'a', 'type' must be"),
            (schema % '{"required": true}', "2:14: in the schema of 'a', 'required' must be"),
            (schema % '{"minItems": -1}', "2:14: in the schema of 'a', 'minItems' must be"),
            (schema % '{"$ref": "#/b"}', "2:10: in the schema of 'a', '#/b' names nothing"),
            (schema % '{"not": {"$ref": "#"}}', "2:18: in the schema of 'a', '#' leads back to itself"),
        ):
            Path("actions.json").write_text(text)
            self.assertIn("actions.json:" + message, self.check(status=2).stderr)

    def test_a_description_reads_the_same_however_it_was_saved(self):
        text = json.dumps([{"name": "a", "inputSchema": {"properties": {"v": {"const": "é"}}}}], indent="\t")
        for encoding in ("utf-8-sig", "utf-16"):
            Path("actions.json").write_text(text.replace("\\u00e9", "é"), encoding, newline="\r\n")
            self.assertEqual((self.faults("é"), len(self.faults("e"))), ([], 1))

    def test_a_broken_host_table_is_exit_2_with_its_place(self):
        wrong_types = ("envs = { shell = 1 }", "renders = 7", "unknown-members = true")
        for line in ("env = {}", *wrong_types, 'actions = ["missing.json"]'):
            Path(".dialc.toml").write_text("[host]\n" + line)
            self.assertIn(".dialc.toml:2:", self.dialc("prompt", status=2).stderr)


main()
