# RUN: %unittest
"""Lists of calls, repeated calls, results, and sketches of arguments."""
import json
from pathlib import Path

from harness import Case, envelope, main

OUTPUT = {
    "type": "object",
    "additionalProperties": False,
    "properties": {
        "count": {"type": "integer"},
        "body": {"type": "string"},
        "rows": {"type": "array", "items": {"type": "object", "properties": {"title": {"type": "string"}}}},
        "more": {"type": "object"},
    },
}


def proposal(arguments, attributes=""):
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return f'<dial-suggest action="a" {attributes}/><dial-declare context-key="aSuggestion">{text}</dial-declare>'


def call(ref=None, **members):
    return {"command": "c", **members, **({"payload": {"id": [{"$ref": ref}]}} if ref else {})}


class Calls(Case):
    def found(self, acts, *words, name="turn.dial"):
        Path(name).write_text(envelope(acts))
        return [f"{each['severity']} {each['code']}" for each in self.diagnostics(name, *words)]

    def test_a_ref_names_an_earlier_call(self):
        x = {"as": "x"}
        for calls, count in (
            ([call("0.a", **x), call("x.a"), call("2.a")], 0),
            ([call("x.a"), call(**x)], 1),
            ([call("x.a", **x)], 1),
            ([call(), call("2.a")], 1),
            ([call(), call("y.a")], 1),
            ([call(**x), call(**x)], 1),
            ([call("#/$defs/a"), call("pet.json")], 0),
            ([{"as": "script"}, {"as": "script"}], 0),
        ):
            with self.subTest(calls=calls):
                self.assertEqual(self.found(proposal({"commands": calls})), ["error dangling-ref"] * count)

    def test_a_call_is_repeated_only_with_the_same_arguments_and_events(self):
        def steps(*texts):
            return "<dial-execute>" + "".join(f'<step env="http">{text}</step>' for text in texts) + "</dial-execute>"

        post = "POST https://example.com/a"
        for acts, count in (
            (proposal('{"a": 1, "b": 2}') + proposal('{"b":2.0,"a":1}'), 1),
            (proposal({"a": 1}) + proposal({"a": 2}), 0),
            (proposal({}, 'yield="p:done"') + proposal({}, 'observe="p:done"'), 0),
            ('<dial-suggest action="a">Red?</dial-suggest><dial-suggest action="a">Blue?</dial-suggest>', 0),
            (steps(post, post, post), 2),
            (steps(post, post + "b"), 0),
            (steps(post) + steps(post), 0),
            (steps("https://example.com", "https://example.com"), 0),
        ):
            with self.subTest(acts=acts):
                self.assertEqual(self.found(acts).count("error duplicate-call"), count)

    def test_a_member_of_a_result_must_fit_its_schema(self):
        Path("actions.json").write_text(json.dumps([{"name": "a", "outputSchema": OUTPUT}]))
        for path, severities in (
            ("count", []),
            ("body.anything", []),
            ("more.anything", []),
            ("rows[0].title", []),
            ("total", ["error"]),
            ("count.value", ["error"]),
            ("rows.title", ["error"]),
            ("rows.0.titel", ["error"]),
            ("rows.0.author", ["warning"]),
        ):
            with self.subTest(path=path):
                acts = proposal({}, 'id="p" yield="p:done"')
                acts += '<dial-inform observe="p:done">{{p.output.%s}}</dial-inform>' % path
                expected = [severity + " unknown-value" for severity in severities]
                self.assertEqual(self.found(acts, "--actions", "actions.json"), expected)

    def test_a_broken_output_schema_costs_only_a_warning(self):
        Path("actions.json").write_text('[{"name": "a", "outputSchema": {"type": 1}}]')
        self.assertIn("'outputSchema' of 'a'", self.dialc("actions", "--actions", "actions.json").stderr)

    def test_a_sketch_draws_nothing_in_markdown_alone(self):
        for sketch in ("{itemId, style?}", "{itemId}", '{"state": "X", …}', '{"rows": [...]}', "{a: 1, b?: 2}"):
            with self.subTest(sketch=sketch):
                self.assertEqual(self.found(proposal(sketch), name="prompt.md"), [])
                self.assertEqual(self.found(proposal(sketch)), ["error invalid-arguments"])
        self.assertEqual(self.found(proposal('{"a": "why?" "b": 1}'), name="prompt.md"), ["warning invalid-arguments"])


main()
