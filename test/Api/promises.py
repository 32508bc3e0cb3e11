# UNSUPPORTED: sanitize
# RUN: env PYTHONPATH=$PYTHONPATH:$BUILD/python %unittest
"""What the Python package promises about consent, success and the reply, where it has code of its own for it."""
import asyncio
import dataclasses
import re

import dialc
from harness import Case, block, envelope, main, step

SEND = """<dial-suggest id="p" action="parcel.send" yield="p:done p:failed p:dismissed">
  <dial-payload>{"id": 9007199254740993}</dial-payload></dial-suggest>
  <dial-inform observe="p:done">Sent by {{p.output}}.</dial-inform>"""
compiler = dialc.Compiler()


@dataclasses.dataclass
class Van:
    number: int


class Blocking(Case):
    def take(self, reply=None, **options):
        """Gives the turn, and keeps what it showed in `shown`."""
        self.shown = []
        return self.call_run(reply, show=lambda task: self.shown.append(task.text), **options)

    def call_run(self, reply, **options):
        return compiler.run(reply, **options)

    def test_allow_does_not_cover_a_destructive_block_that_nobody_said_yes_to(self):
        ran = []
        reply, given = block(step("rm -r attic")), dict(allow=["shell"], executors={"shell": ran.append})
        self.assertEqual((self.take(reply, **given).status, ran), ("waiting", []))
        self.take(reply, consent=lambda task: task.destructive, **given)
        self.take(reply, allow_destructive=True, **given)
        self.assertEqual(len(ran), 2)

    def test_a_syntax_error_fails_the_block_with_no_step_run(self):
        ran = []
        reply = block(step("date"), step("if True print(1)", "python"))
        turn = self.take(reply, allow=["shell", "python"], executors={"shell": ran.append, "python": ran.append})
        self.assertEqual((turn.status, ran), ("failed", []))
        self.assertIn("syntax error on line 1", turn.reply())

    def test_a_question_is_asked_again_with_a_value_that_has_changed(self):
        reply = envelope('<dial-ask id="q" response-type="confirm">Use {{dir}}?</dial-ask>')
        saved, asked = self.take(reply, values={"dir": "staging"}).save(), []
        with self.assertRaisesRegex(dialc.DialError, "another value"):
            compiler.resume(saved, values={"dir": "prod"}).answer("q", True)
        turn = self.take(saved=saved, values={"dir": "prod"}, ask=lambda task: asked.append(task.text) or True)
        self.assertEqual((turn.status, asked), ("ok", ["Use prod?"]))

    def test_an_edit_holds_only_members_of_the_proposal(self):
        calls = []
        with self.assertRaisesRegex(dialc.DialError, "approved"):
            self.take(envelope(SEND), ask=lambda _: {"approved": False}, actions={"parcel.send": calls.append})
        self.assertEqual(calls, [])

    def test_a_value_of_the_hosts_stands_in_the_next_turn(self):
        context = self.take(envelope("<dial-inform/>"), values={"user-id": "ann"}).context
        acts = '<dial-declare context-key="user_id">mallory</dial-declare><dial-inform>{{user_id}}</dial-inform>'
        self.take(envelope(acts), context=context)
        self.assertEqual(self.shown, ["ann"])

    def test_a_turn_that_would_claim_what_nothing_can_do_is_refused(self):
        with self.assertRaises(dialc.DialError) as raised:
            self.take(envelope(SEND), ask=lambda _: True)
        self.assertEqual((raised.exception.code, self.shown), ("refused", []))

    def test_an_action_that_returned_is_done_whatever_it_returned(self):
        loop = ["round"]
        loop.append(loop)
        results = ((Van(3), '{"number":3}'), (float("nan"), "NaN"), ({(1, 2): "van"}, "van"), (loop, "round"))
        for result, text in (*results, (object(), "object")):
            turn = self.take(envelope(SEND), ask=lambda _: True, actions={"parcel.send": lambda _: result})
            self.assertEqual(turn.status, "ok")
            self.assertIn(text, self.shown[0])
            self.assertRegex(turn.reply(), '"status":"done","result":.*' + re.escape(text))

    def test_what_had_started_is_interrupted_until_its_handler_says_more(self):
        saves, calls = [], []
        actions = {"parcel.send": lambda given: calls.append((given["id"], saves[-1]))}
        self.take(envelope(SEND), ask=lambda _: True, actions=actions, save=saves.append)
        [(number, saved)] = calls
        self.assertEqual(number, 9007199254740993)
        self.assertIn("may have happened", self.take(saved=saved, actions=actions).reply())
        self.take(saved=saved, actions=actions, interrupted=lambda _: {"ok": True, "output": "bike"})
        self.assertEqual((len(calls), self.shown), (1, ["Sent by bike."]))
        self.take(saved=saved, actions=actions, interrupted=lambda _: "retry")
        self.assertEqual(len(calls), 2)

    def test_the_last_answer_or_result_is_saved(self):
        for answer in (True, False):
            saves = []
            turn = self.take(envelope(SEND), ask=lambda _: answer, actions={"parcel.send": str}, save=saves.append)
            self.assertEqual((turn.status, saves[-1]), ("ok", turn.save()))

    def test_the_reply_has_a_limit(self):
        given = dict(allow=["van"], executors={"van": lambda _: "-" * 100_000})
        limits = ({}, {"reply_limit": 4000}, {"reply_limit": 0})
        kept = [self.take(block(step("go", "van")), **given, **limit).reply() for limit in limits]
        self.assertEqual([sum(map(len, re.findall("--+", reply))) for reply in kept], [16384, 1000, 100_000])


class Asynchronous(Blocking):
    def call_run(self, reply, **options):
        return asyncio.run(compiler.run_async(reply, **options))


main()
