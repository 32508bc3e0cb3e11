# RUN: %unittest
import os
import signal
import subprocess
from pathlib import Path

from harness import Case, block, lives, main, step

STUBBORN = "(trap '' TERM; echo $BASHPID > pid.new; mv pid.new pid; exec sleep 100) & wait"


class Processes(Case):
    def assert_child_ends(self):
        pid = int(Path("pid").read_text())
        self.eventually(lambda: not lives(pid))

    def test_a_timeout_ends_the_whole_group_and_is_a_failure(self):
        records = self.run_turn(
            block(step("trap '' TERM; " + STUBBORN, more='id="s" yield="s:timeout"')),
            "--allow",
            "shell",
            "--step-timeout",
            "1",
            status=1,
        )
        self.assertEqual((records["op/s"]["fired"], records["op/s"]["exit"]), (["s:timeout"], 128 + signal.SIGKILL))
        self.assert_child_ends()

    def test_an_interrupt_ends_the_group_and_starts_nothing_more(self):
        Path("turn.dial").write_text(
            block(step(STUBBORN, more='yield="failed"'), step("touch made", more='observe="failed"'))
        )
        for number in (signal.SIGINT, signal.SIGTERM):
            Path("pid").unlink(missing_ok=True)
            run = subprocess.Popen(["dialc", "run", "turn.dial", "--allow", "shell"], stdin=subprocess.DEVNULL)
            self.eventually(Path("pid").exists)
            run.send_signal(number)
            self.assertEqual((run.wait(60), Path("made").exists()), (-number, False))
            self.assert_child_ends()

    def test_a_step_ends_with_its_command_and_has_no_input_or_terminal(self):
        text = "sleep 100 & echo $! > pid; cat; ! (: < /dev/tty) 2>/dev/null; echo shown > /dev/stdout"
        self.assertEqual(
            self.run_turn(block(step(text, more='id="s"')), "--allow", "shell")["op/s"]["stdout"], "shown\n"
        )
        os.kill(int(Path("pid").read_text()), signal.SIGKILL)

    def test_a_child_left_behind_can_go_on_writing(self):
        self.run_turn(
            block(
                step("(until [ -e go ]; do sleep 0.01; done; seq 100000; touch alive) &", more='yield="a"'),
                step("touch go; until [ -e alive ]; do sleep 0.01; done", more='observe="a"'),
            ),
            "--allow",
            "shell",
            "--step-timeout",
            "30",
        )

    def test_a_reader_that_does_not_read_holds_up_no_timeout_and_no_signal(self):
        Path("turn.dial").write_text(block(step("yes"), step(STUBBORN)))
        with subprocess.Popen(
            ["dialc", "run", "turn.dial", "--allow", "shell", "--step-timeout", "1"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
        ) as run:
            self.eventually(Path("pid").exists)
            self.assert_child_ends()
            run.terminate()
            self.assertEqual(run.wait(60), -signal.SIGTERM)

    def test_python_imports_from_the_working_folder(self):
        Path("local.py").write_text("value = 7")
        records = self.run_turn(
            block(step("import local; print(local.value)", "python", 'id="s"')), "--allow", "python"
        )
        self.assertEqual(records["op/s"]["stdout"], "7\n")

    def test_both_ends_of_long_output_are_kept(self):
        text = "print('first'); print('x' * 3_000_000); print('last'); raise SystemExit(7)"
        record = self.run_turn(block(step(text, "python", 'id="s"')), "--allow", "python", status=1)["op/s"]
        self.assertRegex(record["stdout"], r"\Afirst\nx+\n\[dialc: output truncated, \d+ bytes cut\]\nx+\nlast\n\Z")
        self.assertEqual(record["exit"], 7)

    def test_at_most_the_given_number_run_at_once(self):
        self.run_turn(block(*[step("mkdir lock; sleep 0.02; rmdir lock")] * 5), "--allow", "shell", "-j1")

    def test_a_script_may_be_longer_than_a_command_line_and_leaves_no_file(self):
        os.environ["TMPDIR"] = str(self.folder)
        self.addCleanup(os.environ.pop, "TMPDIR")
        record = self.run_turn(block(step(f": {'x' * 3_000_000}\necho end", more='id="s"')), "--allow", "shell")["op/s"]
        self.assertEqual((record["stdout"], sorted(os.listdir())), ("end\n", ["trace", "turn.dial"]))


main()
