# RUN: %unittest
import functools
import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path
from unittest import mock

from harness import Case, block, envelope, lives, main, step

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

    def test_a_timeout_ends_what_left_the_group_and_spares_what_other_steps_started(self):
        hider = "sh -c 'echo $$ >> hidden; exec sleep 100'"
        turn = block(
            step("setsid sleep 100 & echo $! > spared", more='yield="a"'),
            step(f"(env -i setsid {hider} &); timeout 100 {hider}", more='observe="a"'),
        )
        self.run_turn(turn, "--allow", "shell", "--step-timeout", "3", status=1)
        spared = int(Path("spared").read_text())
        self.addCleanup(os.kill, spared, signal.SIGKILL)
        self.assertEqual([lives(pid) for pid in [*Path("hidden").read_text().split(), spared]], [False, False, True])

    def test_a_timeout_ends_what_a_trap_starts_in_a_new_session(self):
        text = "trap 'setsid sleep 100 & echo $! > pid; exit' TERM; sleep 100 & wait"
        self.run_turn(block(step(text)), "--allow=shell", "--step-timeout=3", status=1)
        self.assert_child_ends()

    def test_output_that_passes_through_a_filter_is_kept(self):
        record = self.run_turn(block(step("exec > >(tac); seq 2", more='id="s"')), "--allow=shell")["op/s"]
        self.assertEqual(record["stdout"], "2\n1\n")
        self.run_turn(block(step("exec > >(cat); sleep 1000 & echo $! > pid")), "--allow=shell")
        os.kill(int(Path("pid").read_text()), signal.SIGKILL)

    def test_a_line_of_a_key_and_the_login_of_a_url_are_masked(self):
        key = "a" * 20 + "\n" + "b" * 20
        with mock.patch.dict(os.environ, SIGNING_KEY=key, QUEUE="amqp://me:open-sesame@localhost/"):
            record = self.run_turn(block(step("echo $SIGNING_KEY $QUEUE", more='id="s"')), "--allow=shell")["op/s"]
        self.assertEqual(record["stdout"], "[masked SIGNING_KEY] " * 2 + "amqp://[masked QUEUE]@localhost/\n")

    def test_wait_does_not_wait_for_an_adopted_orphan(self):
        self.run_turn(block(step("(sleep 100 & echo $! > pid); true & wait")), "--allow=shell", "--step-timeout=60")
        os.kill(int(Path("pid").read_text()), signal.SIGKILL)

    def test_a_background_child_may_write_after_dialc_has_gone(self):
        text = "(for _ in {1..6000}; do [ -e go ] || sleep 0.01; done; seq 100000; seq 100000 >&2; touch alive) &"
        self.run_turn(block(step(text)), "--allow", "shell")
        Path("go").touch()
        self.eventually(Path("alive").exists)

    def test_a_stalled_reader_times_no_step_out(self):
        Path("turn.dial").write_text(block(step("yes $(printf %01000d 0) | head -n 4000")))
        command = ["dialc", "run", "turn.dial", "--allow=shell", "--step-timeout=4"]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE) as run:
            time.sleep(5)
            self.assertGreater(len(run.stdout.read()), 4_000_000)
            self.assertEqual(run.wait(60), 0)

    def test_an_editor_fails_and_a_pager_prints(self):
        text = (
            "git init -q .; git config user.name a; git config user.email a@example.com\n"
            "git config core.editor 'sleep 100;'; if git commit --allow-empty; then exit 1; fi\n"
            "git -c core.editor='echo subject >' commit -q --allow-empty; echo shown | $PAGER"
        )
        with mock.patch.dict(os.environ, EDITOR="sleep 100;", GIT_EDITOR="sleep 100;", PAGER="sleep 100;"):
            records = self.run_turn(block(step(text, more='id="s"')), "--allow=shell", "--step-timeout=60")
        self.assertRegex(records["op/s"]["stdout"], r"shown\n\Z")

    def test_steps_queue_when_descriptors_run_short_and_too_few_is_an_error(self):
        Path("turn.dial").write_text(block(*[step("sleep 0.05; echo >> log")] * 30))
        for limit, status in ((5, 2), (8, 2), (24, 0)):
            limited = functools.partial(resource.setrlimit, resource.RLIMIT_NOFILE, (limit, limit))
            done = self.dialc("run", "turn.dial", "--allow=shell", "-j30", status=status, preexec_fn=limited)
            self.assertEqual("ulimit -n" in done.stderr, status == 2)
        self.assertEqual(Path("log").read_text(), "\n" * 30)

    def test_the_temporary_folder_goes_after_a_kill(self):
        Path("tmp").mkdir()
        Path("turn.dial").write_text(block(step("echo $$ > new; mv new pid; exec sleep 100")))
        environment = {**os.environ, "TMPDIR": str(self.folder / "tmp")}
        command = ["dialc", "run", "turn.dial", "--allow=shell"]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL, env=environment) as run:
            self.eventually(Path("pid").exists)
            self.addCleanup(os.kill, int(Path("pid").read_text()), signal.SIGKILL)
            during = os.listdir("tmp")
            run.kill()
        self.assertEqual(len(during), 1)
        self.eventually(lambda: not os.listdir("tmp"))

    def test_a_step_is_on_record_before_it_runs(self):
        query = "sqlite3.connect('state').execute('SELECT process_group FROM processes')"
        text = f"import os, sqlite3; print(*{query}.fetchone(), os.getpgrp())"
        records = self.run_turn(block(step(text, "python", 'id="s"')), "--allow=python", "--state=state")
        recorded, own = records["op/s"]["stdout"].split()
        self.assertEqual(recorded, own)

    def test_an_executor_of_ones_own_gets_values_and_its_block(self):
        turn = envelope(
            '<dial-execute id="op" by="me" unit="page" yield="top">'
            '<dial-yield name="top" part="head">A title</dial-yield>'
            '<step id="s" env="board">pin {{v}}</step></dial-execute>'
        )
        got = json.loads(self.run_turn(turn, "--allow=board", "--executor=board=cat", "--set=v=a'b")["op/s"]["stdout"])
        self.assertEqual([got["text"], got["values"], got["filled"]], ["pin {{v}}", {"v": "a'b"}, "pin a'b"])
        yields = [{"name": "top", "part": "head", "text": "A title"}]
        self.assertEqual(got["block"], {"id": "op", "by": "me", "unit": "page", "yields": yields})

    def test_long_output_is_cut_between_characters(self):
        record = self.run_turn(block(step("print('a' + '灯' * 999_999)", "python", 'id="s"')), "--allow=python")["op/s"]
        self.assertRegex(record["stdout"], r"\Aa灯+\n\[dialc: [^\n]*\]\n灯+\n\Z")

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
