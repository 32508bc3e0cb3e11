# RUN: %unittest
"""What is left after kill -9."""
import os
import random
import time
from pathlib import Path

from harness import block, lives, main, step
from stored import StateCase, entries, lines, query


class Kills(StateCase):
    def setUp(self):
        super().setUp()
        Path("tmp").mkdir()
        self.environment = {**os.environ, "TMPDIR": str(self.folder / "tmp")}

    def test_a_run_that_is_killed_at_random_repeats_and_overlaps_nothing(self):
        count = 8
        # A second copy of a step would find its lock taken.
        command = "exec 9> lock{0}; flock -n 9 || echo overlap >> log; echo s{0} >> log; sleep 0.01; echo s{0}"
        steps = [
            step(command.format(n), more=f'id="s{n}" yield="e{n + 2}"' + f' observe="e{n}"' * (n > 1))
            for n in range(count)
        ]
        Path("turn.dial").write_text(block(*steps))
        chance = random.Random(1)
        interrupted = 0
        for attempt in range(25):
            name = f"--turn-id={attempt}"
            Path("log").write_text("")
            wanted = chance.randrange(count + 1)
            run = self.start(name, env=self.environment)
            while run.poll() is None and len(lines()) < wanted:
                pass
            time.sleep(chance.random() * 0.015)
            run.kill()
            interrupted += run.wait() < 0

            # Without --retry, nothing that may have started is started again.
            self.assertNotIn("in use", self.resume(name, status=(0, 2, 3), env=self.environment).stderr)
            self.assertEqual(len(lines()), len(set(lines())))
            latest = "SELECT entry ->> 'node' FROM log WHERE turn = (SELECT max(id) FROM turns)"
            finished = {node for (node,) in query(latest + " AND entry ->> 'type' = 'resolve'")}
            self.eventually(
                lambda: self.resume(name, "--retry", status=(0, 2, 3), env=self.environment).returncode != 3
            )
            for n in range(count):
                self.assertIn(lines().count(f"s{n}"), (1,) if f"op/s{n}" in finished else (1, 2))
            self.assertNotIn("overlap", lines())
            self.resume(name, "--reply", "reply", status=2)
            for n in range(count):
                self.assertIn(f'"stdout":"s{n}\\n"', Path("reply").read_text())
            self.eventually(lambda: not os.listdir("tmp"))
        self.assertEqual(query("PRAGMA integrity_check"), [("ok",)])
        self.assertGreater(interrupted, 5)

    def test_a_step_that_never_finished_waits_for_retry_and_for_its_process(self):
        Path("turn.dial").write_text(block(step("echo $$ >> log; until [ -e go ]; do sleep 0.01; done")))
        self.addCleanup(Path("go").resolve().touch)
        run = self.start(env=self.environment)
        self.eventually(lines)
        self.assertEqual(len(query("SELECT * FROM processes")), 1)
        run.kill()
        run.wait()
        self.assertIn("--retry", self.resume(status=3).stdout)
        self.assertIn("still going", self.resume("--retry", status=3).stdout)
        self.assertIn("still running", self.resume("--fresh", status=2).stderr)
        Path("go").touch()
        self.eventually(lambda: not lives(int(lines()[0])))
        self.eventually(lambda: self.resume("--retry", status=(0, 3)).returncode == 0)
        self.assertEqual(len(lines()), 2)
        self.eventually(lambda: not os.listdir("tmp"))

    def test_an_action_that_never_finished_is_not_called_again_unasked(self):
        self.write('<dial-suggest id="p" action="mail.send">Send it?</dial-suggest>')
        self.addCleanup(Path("go").resolve().touch)
        flags = ("--action-executor", "echo $$ >> log; until [ -e go ]; do sleep 0.01; done", "--answer", "p=selected")
        run = self.start(*flags, env=self.environment)
        self.eventually(lines)
        run.kill()
        run.wait()
        Path("go").touch()
        self.assertIn("--retry", self.resume(*flags, status=3).stdout)
        self.assertEqual(len(lines()), 1)
        self.eventually(lambda: self.resume(*flags, "--retry", status=(0, 3)).returncode == 0)
        self.assertEqual((len(lines()), entries()[-1]["status"]), (2, "done"))


main()
