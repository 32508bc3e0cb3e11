# RUN: %unittest
import json
import xml.etree.ElementTree as xml
from pathlib import Path

from harness import main
from stored import StateCase, lines, query

SCHEMA = {
    "type": "object",
    "properties": {
        "room": {"type": "string"},
        "seats": {"type": "integer", "maximum": 8},
        "tea": {"type": "boolean"},
        "notes": {"type": "object"},
    },
    "required": ["room"],
    "additionalProperties": False,
}
AFTER = "".join(f'<dial-inform observe="b:{name}">Now {name}.</dial-inform>' for name in ("done", "failed", "declined"))


def proposal(arguments='{"room": "Attic"}', more='id="b"'):
    return f"""<dial-suggest {more} action="room.book" yield="b:done b:declined b:failed">Book it?</dial-suggest>
        <dial-declare context-key="bookSuggestion">{arguments}</dial-declare>"""


class Proposals(StateCase):
    def offer(self, *words, status=0, executor="cat >> log; echo '{\"id\": 5}'"):
        """Returns what was shown, and leaves the reply's outcomes by id in `self.outcomes`."""
        Path("actions.json").write_text(json.dumps([{"name": "room.book", "inputSchema": SCHEMA}]))
        flags = ("--action-executor", executor) if executor else ()
        done = self.resume("--actions=actions.json", "--reply=reply", *flags, *words, status=status)
        if status != 2:
            self.dialc("check", "--strict", "reply")
            reply = xml.parse("reply").getroot()
            self.outcomes = {
                act.get("context-key").removeprefix("outcome:"): json.loads(act[0].text)
                for act in reply.iter("dial-declare")
            }
            self.assertEqual(
                [act.get("yield") for act in reply.iter("dial-acknowledge")],
                [f"{name}:{outcome['status']}" for name, outcome in self.outcomes.items()],
            )
        return done.stdout + done.stderr

    def test_it_waits_with_its_arguments_in_view_and_runs_once(self):
        self.write(proposal() + AFTER)
        self.assertIn('room.book {"room":"Attic"}', self.offer(status=3))
        self.assertEqual(lines(), [])
        self.assertIn("Now done.", self.offer("--answer", "b=selected", "--set", "user=ann"))
        self.assertEqual(self.outcomes, {"b": {"action": "room.book", "status": "done", "result": {"id": 5}}})
        first = Path("reply").read_text()
        self.offer("--answer", "b=selected", status=2)
        self.assertEqual(Path("reply").read_text(), first)
        self.assertEqual(
            list(map(json.loads, lines())),
            [{"id": "b", "action": "room.book", "arguments": {"room": "Attic"}, "context": {"user": "ann"}}],
        )

    def test_each_way_of_not_running_it(self):
        self.write(proposal(more="") + AFTER)
        for answer, status, declined in (
            ("dismissed", "dismissed", 1),
            ("superseded", "superseded", 1),
            ("text:Tomorrow instead", "superseded", 1),
            ("handed-off", "handed-off", 0),
        ):
            shown = self.offer("--fresh", "--answer", "sg-1=" + answer)
            self.assertEqual((self.outcomes["sg-1"]["status"], lines()), (status, []))
            self.assertEqual((shown.count("Now "), shown.count("Now declined.")), (declined, declined))
            self.assertIn("already run", self.offer(status=2))

    def test_a_failure_fires_only_the_failure_names(self):
        self.write(proposal() + AFTER)
        shown = self.offer("--answer", "b=selected", executor="echo 'taken </dial>' >&2; exit 9", status=1)
        self.assertEqual((shown.count("Now "), "Now failed." in shown), (1, True))
        self.assertEqual(self.outcomes["b"], {"action": "room.book", "status": "failed", "error": "taken </dial>"})

    def test_an_edit_is_checked_again_and_stays_as_it_was_typed(self):
        self.write(proposal())
        for edit in ('{"room": "Hall", "seats": 9}', '{"room": ', "failed"):
            self.offer("--answer", "b=" + edit, status=2)
        self.offer("--set", "x=1", "--answer", 'b={"room": "{{x}}"}')
        self.assertEqual([json.loads(line)["arguments"] for line in lines()], [{"room": "{{x}}"}])
        self.assertEqual((self.outcomes["b"]["edited"], self.outcomes["b"]["arguments"]), (True, {"room": "{{x}}"}))

    def test_references_are_filled_in_and_checked_again(self):
        self.write(
            '<dial-ask id="n" response-type="number" yield="counted">How many?</dial-ask>'
            '<dial-suggest id="b" observe="counted" action="room.book">Book it?'
            '<dial-payload>{"room": "For {{n}}", "seats": {{n}}}</dial-payload></dial-suggest>'
        )
        self.assertNotIn("Book it?", self.offer("--answer", "n=9", "--answer", "b=selected", status=1))
        outcome = self.outcomes["b"]
        self.assertEqual((outcome["status"], outcome["field"], lines()), ("invalid", "seats", []))
        self.offer("--fresh", "--answer", "n=4", "--answer", "b=selected")
        self.assertEqual(json.loads(lines()[0])["arguments"], {"room": "For 4", "seats": 4})

    def test_arguments_under_any_key_start_with_their_proposal_and_are_no_context(self):
        self.write(
            '<dial-ask id="n" response-type="number" yield="counted">How many?</dial-ask>'
            '<dial-suggest id="b" observe="counted" action="room.book">Book it?</dial-suggest>'
            '<dial-declare context-key="booking" yield="offered">{"room": "Hall", "seats": "{{n}}"}</dial-declare>'
            '<dial-inform observe="offered">See the card.</dial-inform>'
        )
        shown = self.offer(status=3)
        self.assertEqual(("See the card" in shown, "declare#1: 'counted' has not fired" in shown), (False, True))
        self.assertIn("See the card", self.offer("--answer", "n=4", "--answer", "b=selected"))
        call = json.loads(lines()[0])
        self.assertEqual((call["arguments"], call["context"]), ({"room": "Hall", "seats": 4}, {}))
        self.assertEqual(query("SELECT key FROM context"), [])

    def test_a_proposal_may_wait_for_its_own_arguments(self):
        self.write(proposal(more='id="b" observe="set"').replace("<dial-declare", '<dial-declare yield="set"'))
        self.offer("--answer", "b=selected")
        self.assertEqual(self.outcomes["b"]["status"], "done")

    def test_a_confirm_gives_a_boolean_and_a_key_is_filled_in(self):
        self.write(
            '<dial-ask id="t" response-type="confirm" yield="t:yes t:no">Tea?</dial-ask>'
            + proposal('{"room": "{{t}}", "tea": "{{t}}", "notes": {"{{day}}": 1}}', 'id="b" observe="t:yes|t:no"')
        )
        for answer, tea in (("yes", True), ("no", False)):
            self.offer("--fresh", "--set", 'day=a"b', "--answer", "t=" + answer, "--answer", "b=selected")
            self.assertEqual(json.loads(lines()[-1])["arguments"], {"room": answer, "tea": tea, "notes": {'a"b': 1}})

    def test_a_value_never_becomes_a_ref(self):
        for arguments, value in (
            ('"seats": "{{v}}"', '{"$ref": "0.a"}'),
            ('"notes": {{v}}', '{"a": [{"$ref": "0.a"}]}'),
            ('"notes": {"{{v}}": "0.a"}', "$ref"),
        ):
            self.write(proposal('{"room": {"$ref": "0.room"}, %s}' % arguments))
            self.offer("--fresh", "--set", "v=" + value, "--answer", "b=selected", status=1)
            self.assertEqual((self.outcomes["b"]["status"], lines()), ("invalid", []))
        self.offer("--fresh", "--set", "v=day", "--answer", "b=selected")
        self.assertEqual(json.loads(lines()[0])["arguments"]["room"], {"$ref": "0.room"})

    def test_a_card_is_filled_in_as_arguments_are(self):
        cards = '[{"room": "{{unset}}"}, {"room": "Hall", "seats": "{{n}}"}]'
        self.write(f'<dial-suggest id="b" action="room.book"><dial-payload>{cards}</dial-payload></dial-suggest>')
        self.assertIn("{{unset}} has no value", self.offer("--set", "n=2", "--answer", "b=1", status=3))
        self.offer("--answer", "b=2")
        self.assertEqual([json.loads(line)["arguments"] for line in lines()], [{"room": "Hall", "seats": 2}])

    def test_a_fault_shows_no_part_of_a_long_secret(self):
        self.write(proposal('{"room": "Hall", "seats": "{{key}}"}'))
        shown = self.offer("--secret", "key=Zq7" + "x" * 60, status=1)
        self.assertIn("must be a whole number", self.outcomes["b"]["hint"])
        self.assertNotIn("Zq7", shown + Path("reply").read_text())

    def test_an_empty_action_is_no_proposal(self):
        self.write('<dial-suggest id="b" action="">Rest?</dial-suggest>')
        self.assertIn("Rest?", self.offer("--answer", "b=selected"))
        self.assertEqual((self.outcomes, lines()), ({}, []))

    def test_a_condition_on_the_arguments_alone_is_refused(self):
        ask = '<dial-ask id="q" response-type="confirm" yield="q:yes">Meet?</dial-ask>'
        for more, status in (('id="b"', 1), ('id="b" observe="q:yes"', 0)):
            self.write(ask + proposal(more=more).replace("<dial-declare", '<dial-declare observe="q:yes"'))
            shown = self.offer("--allow-action", "room.book", "--answer", "q=no", status=status)
            self.assertEqual(("unpaired-proposal" in shown, lines()), (status == 1, []))

    def test_an_allowed_action_needs_no_answer_unless_a_block_waits_on_it(self):
        self.write(proposal())
        self.offer("--allow-action", "other", status=3)
        self.offer("--allow-action", "room.book", "--answer", "b=dismissed")
        self.assertEqual(lines(), [])
        self.offer("--allow-action", "room.book", "--fresh")
        self.write(
            proposal()
            + '<dial-inform observe="b:done" yield="told"/><dial-execute observe="told"><step>id</step></dial-execute>'
        )
        self.offer("--allow-action", "room.book", status=3)
        self.assertEqual(len(lines()), 1)

    def test_with_no_executor_or_in_a_dry_run_nothing_is_called(self):
        self.write(proposal() + AFTER)
        self.assertIn("would call room.book\nNow done.", self.offer("--dry-run", "--answer", "b=selected"))
        self.assertNotIn("Now done.", self.offer("--answer", "b=selected", executor=None, status=2))
        self.assertIn("nothing can carry it out", Path("reply").read_text())
        self.write(proposal())
        self.offer("--answer", "b=selected", executor=None)
        self.assertEqual((self.outcomes["b"]["status"], lines()), ("handed-off", []))

    def test_a_refused_turn_has_a_reply_too(self):
        self.write(proposal('{"rooom": "Attic"}'))
        self.offer("--answer", "b=selected", status=1)
        self.assertEqual((self.outcomes["b"]["code"], lines()), ("invalid-arguments", []))
        Path("turn.dial").write_text("<dial><dial-inform>Cut o")
        self.offer(status=1)
        self.assertIn('"code":"truncated"', Path("reply").read_text())


main()
