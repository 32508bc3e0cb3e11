# RUN: %unittest
"""Answers and outputs on their way into prose and commands, and what a run keeps of them."""
import json
import os
import signal
import subprocess
from pathlib import Path

from harness import Case, block, envelope, main, step


class Values(Case):
    def shown(self, acts, *words, status=0):
        Path("turn.dial").write_text(envelope(acts))
        done = self.dialc("run", "turn.dial", "--allow", "shell", *words, status=status)
        return done.stdout + done.stderr

    def test_prose_labels_payloads_and_declares_are_filled(self):
        shown = self.shown(
            """<dial-execute id="op" yield="done"><step id="s">echo '{"rows": [{"n": "a\\"b"}]}'</step></dial-execute>
            <dial-declare observe="done" context-key="first" yield="set">{"n": "{{op.output.rows.0.n}}"}</dial-declare>
            <dial-ask id="q" observe="set">Row {{s.stdout.rows.0}} of {{unknown}}, {{s.output.none}}?
              <dial-payload>"in {{first.n}}"</dial-payload><dial-option value="x">Take {{first.n}}</dial-option>
            </dial-ask>""",
            status=3,
        )
        self.assertIn('Row {"n":"a\\"b"} of {{unknown}}, (no value)?\n  in a"b\n  1. x: Take a"b\n', shown)

    def test_the_output_of_a_step_that_never_ran_is_a_placeholder_in_prose_and_never_a_value(self):
        shown = self.shown(
            """<dial-execute id="op" yield="op:done op:failed"><step id="a" yield="built">echo broke; false</step>
            <step id="b" observe="built">echo tested</step></dial-execute>
            <dial-declare observe="op:failed" context-key="report">Tests: {{b.output}}</dial-declare>
            <dial-inform observe="op:failed">Build: {{a.output}}. {{report}}, {{b.output.count}}.</dial-inform>
            <dial-execute observe="op:failed"><step>touch made {{report}}</step></dial-execute>""",
            status=1,
        )
        self.assertIn("Build: broke. Tests: (not run), (not run).", shown)
        self.assertFalse(Path("made").exists())

    def test_a_value_that_cannot_arrive_exactly_fails_the_step_unrun(self):
        for command, reference, reason in (
            ("echo {}", "a.output.id", "no JSON member 'id'"),
            ("printf 'a\\0b'", "a.output", "NUL"),
            ("printf '\\377'", "a.output", "not UTF-8"),
            ("seq 400000", "a.output", "too long to keep whole"),
        ):
            steps = step(command, more='id="a" yield="a"'), step("touch made {{%s}}" % reference, more='observe="a"')
            Path("turn.dial").write_text(block(*steps))
            self.assertIn(reason, self.dialc("run", "turn.dial", "--allow", "shell", status=1).stdout)
            self.assertFalse(Path("made").exists())

    def test_a_value_that_nothing_sets_is_refused_but_not_by_a_dry_run(self):
        for command, status in (("{{zone}}", 2), ('"$DIAL_ZONE"', 2), ('"${DIAL_ZONE:-a}"', 0), ("'{{ zone }}'", 0)):
            acts = f"<dial-execute><step>touch made</step><step>echo {command}</step></dial-execute>"
            self.shown(acts, "--dry-run")
            self.assertFalse(Path("made").exists())
            self.shown(acts, "--reply", "reply", status=status)
            self.assertEqual(Path("made").exists(), '"refused"' not in Path("reply").read_text())
            self.shown(acts, "--set", "zone=b")
            os.remove("made")

    def test_a_dry_run_shows_answers_and_the_reference_for_an_output(self):
        shown = self.shown(
            """<dial-ask id="who" yield="named">Name?</dial-ask><dial-execute observe="named" yield="done">
            <step id="a" yield="a">id {{who}}</step><step observe="a">echo {{a.output.uid}}</step></dial-execute>
            <dial-inform observe="done">{{who}} is {{a.output.uid}}.</dial-inform>""",
            "--dry-run",
            "--answer=who=text:timeout",
        )
        self.assertIn('{{who}} is "timeout"\n', shown)
        self.assertIn("timeout is {{a.output.uid}}.", shown)

    def test_any_name_of_an_env_allows_it(self):
        self.run_turn(block(step("touch a", "bash"), step("touch b", "shell")), "--allow", "sh")
        self.assertTrue(Path("a").exists() and Path("b").exists())

    def test_a_card_is_a_suggestions_answer(self):
        acts = """<dial-suggest id="s" yield="picked"><dial-payload>[{"id": "a1", "n": 5}, {"id": "b2", "n": 6}]
            </dial-payload></dial-suggest><dial-inform observe="picked">Got {{s.value.n}}.</dial-inform>"""
        self.assertIn("Got 6.", self.shown(acts, "--answer", "s=b2"))
        self.assertIn("Got 5.", self.shown(acts, "--answer", "s=1"))
        self.shown(acts, "--answer", "s=3", status=2)

    def test_the_whole_of_kept_output_is_bounded(self):
        noisy = step("head -c 700000 /dev/zero | tr '\\0' '<'; echo end", more='yield="noise"')
        Path("turn.dial").write_text(block(*[noisy] * 40))
        self.dialc("run", "turn.dial", "--allow", "shell", "--reply", "reply", "--reply-limit=0", "-o", "/dev/null")
        self.dialc("check", "--strict", "reply")
        outputs = [json.loads(line)["stdout"] for line in Path("reply").read_text().splitlines() if "stdout" in line]
        self.assertEqual((len(outputs), {output[-4:] for output in outputs}), (40, {"end\n"}))
        self.assertLess(sum(map(len, outputs)), 17 << 20)

    def test_declares_that_double_a_value_do_not_fill_the_memory(self):
        acts = '<dial-declare context-key="k0">seed</dial-declare>'
        for n in range(60):
            acts += f'<dial-declare context-key="k{n + 1}">' + "{{k%d}}" % n * 2 + "</dial-declare>"
        shown = self.shown(acts + "<dial-execute><step>touch {{k60}}</step></dial-execute>", status=1)
        self.assertIn("too long", shown)

    def test_an_output_file_does_not_undo_nohup(self):
        Path("turn.dial").write_text(block(step("touch begun; until [ -e go ]; do sleep 0.01; done; echo lived")))
        self.addCleanup(Path("go").resolve().touch)
        words = ["nohup", "dialc", "run", "turn.dial", "--allow", "shell", "-o", "out"]
        with subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL) as run:
            self.eventually(Path("begun").exists)
            run.send_signal(signal.SIGHUP)
            Path("go").touch()
            self.assertEqual(run.wait(60), 0)
        self.assertIn("| lived", Path("out").read_text())


main()
