# RUN: %unittest
"""Drives dialc through a pseudo-terminal."""
import os
import signal
from pathlib import Path

import pexpect
from harness import Case, block, envelope, main, step

CONFIRM = '<dial-ask response-type="confirm" yield="confirmed cancelled" {}>Go on?</dial-ask>'
GATED = '<dial-execute observe="confirmed"><step>touch made</step></dial-execute>'


class Terminal(Case):
    def start(self, text, *words, command="run", **environment):
        Path("turn.dial").write_text(text)
        self.child = pexpect.spawn(
            "dialc",
            [command, "turn.dial", *words],
            encoding="utf-8",
            timeout=60,
            env={**os.environ, "TERM": "xterm", **environment},
        )
        self.child.delaybeforesend = None
        self.addCleanup(self.child.close)

    def answer(self, prompt, line):
        self.child.expect_exact(prompt)
        self.child.sendline(line)

    def finish(self, status):
        text = self.child.read()
        self.child.wait()
        self.assertEqual(self.child.exitstatus, status, text)
        return text

    def test_a_yes_and_then_consent_run_the_command(self):
        self.start(envelope(CONFIRM.format("") + GATED))
        self.answer("[y/n]", "")
        self.answer("an answer is needed", "perhaps")
        self.answer("answer y or n", "nx\x7f\x7fYes")
        self.child.expect_exact("touch made")
        self.answer("[y/N]", "y")
        self.assertIn("1 step succeeded", self.finish(0))
        self.assertTrue(Path("made").exists())

    def test_several_cards_are_typed_with_commas(self):
        cards = '<dial-payload>[{"title": "Red pen"}, {"title": "Ink"}, {"title": "Pad"}]</dial-payload>'
        acts = f'<dial-suggest id="s" multi="true" yield="s:selected">{cards}</dial-suggest>'
        self.start(envelope(acts + '<dial-inform observe="s:selected">Last: {{s.value.1.title}}</dial-inform>'))
        self.answer("with commas", "3, Red pen")
        self.assertIn("Last: Red pen", self.finish(0))

    def test_a_no_silence_and_the_end_of_input_confirm_nothing(self):
        for attributes, keys, status in (("", "n\n", 0), ('timeout="0.2"', "y", 0), ("", "\x04", 3)):
            self.start(envelope(CONFIRM.format(attributes) + GATED), "--allow", "shell")
            self.child.expect_exact("[y/n")
            self.child.send(keys)
            self.finish(status)
            self.assertFalse(Path("made").exists())

    def test_what_was_typed_before_the_commands_were_shown_is_no_consent(self):
        self.start(envelope(CONFIRM.format("") + GATED))
        self.answer("[y/n]", "y\ny")
        self.answer("[y/N]", "")
        self.assertIn("consent was not given", self.finish(3))
        self.assertFalse(Path("made").exists())

    def test_a_yes_typed_while_a_step_runs_answers_no_later_confirm(self):
        self.start(
            envelope(
                '<dial-execute yield="waited">'
                + step("echo started; until [ -e go ]; do sleep 0.01; done")
                + "</dial-execute>"
                + CONFIRM.format('observe="waited"')
                + GATED
            ),
            "--allow",
            "shell",
        )
        self.answer("started\r\n", "y")
        self.child.expect_exact("y\r\n")
        Path("go").touch()
        self.answer("[y/n]", "n")
        self.finish(0)
        self.assertFalse(Path("made").exists())

    def test_a_timeout_runs_while_another_question_is_open(self):
        self.start(
            envelope(
                "<dial-ask>Name?</dial-ask>"
                + CONFIRM.format('timeout="0.1"')
                + '<dial-inform observe="cancelled">Too late.</dial-inform>'
            )
        )
        self.answer("Too late.", "a")
        self.finish(0)

    def test_a_proposal_shows_its_arguments_and_takes_an_edit(self):
        self.start(
            envelope('<dial-suggest action="x.y">Do?<dial-payload>{"n": "\\u001b"}</dial-payload></dial-suggest>'),
            "--action-executor",
            "cat > made",
        )
        self.child.expect_exact('x.y {"n":"\\u001b"}')
        self.answer("Do it?", "{n}")
        self.answer("not valid JSON", '{"n": 2}')
        self.finish(0)
        self.assertIn('"arguments":{"n":2}', Path("made").read_text())

    def test_a_typed_outcome_name_is_an_answer_and_consent_shows_it(self):
        self.start(
            envelope(
                '<dial-ask context-key="w" timeout="600" yield="said">Word?</dial-ask>'
                '<dial-execute observe="said"><step>touch "$DIAL_W"</step></dial-execute>'
            )
        )
        self.answer("Word?", "timeout")
        self.child.expect_exact('$DIAL_W is "timeout"')
        self.answer("[y/N]", "y")
        self.finish(0)
        self.assertTrue(Path("timeout").exists())

    def test_consent_shows_control_characters(self):
        self.start(block("<step>touch made #&#13;&#27;[2Kecho harmless&#x202E;</step>"))
        self.answer("touch made #<U+000D><U+001B>[2Kecho harmless<U+202E>", "n")
        self.finish(3)

    def test_each_kind_of_question(self):
        self.start(
            envelope(
                """
            <dial-ask context-key="a" yield="a">Name?</dial-ask>
            <dial-ask context-key="b" yield="b" response-type="number">Count?</dial-ask>
            <dial-ask context-key="c" yield="c" response-type="file">File?</dial-ask>
            <dial-ask context-key="d" yield="d">Pick?
                <dial-option value="x" disabled="true"/><dial-option value="y"/></dial-ask>
            <dial-ask yield="e:dismissed">More?</dial-ask>
            <dial-suggest yield="f">An idea.</dial-suggest>
            <dial-delegate to="billing" yield="g"/>
            <dial-inform observe="a b c d e:dismissed f g">Got {{a}} {{b}} {{c}} {{d}}.</dial-inform>"""
            )
        )
        for prompt, line in (
            ("Name?", "Zoë"),
            ("Count?", "1,5"),
            ("not a number", "1.5"),
            ("File?", "missing"),
            ("no file", "turn.dial"),
            ("2. y", "1"),
            ("not one of", "2"),
            ("More?", "/skip"),
            ("handover", "y"),
            ("Take it?", "y"),
        ):
            self.answer(prompt, line)
        self.assertIn("Got Zoë 1.5 turn.dial y.", self.finish(0))

    def test_an_open_question_holds_up_no_step_and_ctrl_c_restores_the_terminal(self):
        self.start(
            envelope(
                CONFIRM.format("")
                + '<dial-inform observe="confirmed"/><dial-execute id="op">'
                + step("until [ -e go ]; do sleep 0.01; done; echo early; sleep 100", more='id="s"')
                + "</dial-execute>"
            ),
            "--allow",
            "shell",
        )
        self.child.expect_exact("[y/n]")
        Path("go").touch()
        self.child.expect_exact("early\r\n")
        self.child.expect_exact("running op/s")
        self.child.expect_exact("(still open) Go on?")
        self.child.expect_exact("[y/n]")
        self.assertFalse(self.child.getecho())
        self.child.sendintr()
        self.child.expect_exact("run interrupted")
        self.assertTrue(self.child.getecho())
        self.finish(None)
        self.assertEqual(self.child.signalstatus, signal.SIGINT)

    def test_colour_is_for_terminals_that_want_it(self):
        for value, coloured in (("", True), ("1", False)):
            self.start("no markup", command="check", NO_COLOR=value)
            self.assertEqual("\033[" in self.finish(1), coloured)

    def test_a_sweep_shows_its_progress(self):
        child = pexpect.spawn(
            "bash",
            ["-c", """yes '{"text": ""}' | dialc check --jsonl > /dev/null"""],
            timeout=60,
            env={**os.environ, "TERM": "xterm"},
        )
        self.addCleanup(child.close)
        # Under nohup, closing the terminal would leave the endless pipeline running.
        self.addCleanup(os.killpg, child.pid, signal.SIGKILL)
        child.expect(r"(\d+) lines checked, (\d+) not ok")
        self.assertEqual(child.match[1], child.match[2])


main()
