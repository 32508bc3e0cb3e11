# RUN: %unittest
import json
import os
import shutil
import subprocess
from pathlib import Path

from harness import ROOT, Case, block, envelope, lives, main, step

INPUTS = ROOT / "test" / "Run" / "Inputs"
VERSION_1 = (INPUTS / "version-1.state").read_bytes()
SECOND = 'second Zoë {"small":1.50,"large":[2,3]} here\n'


class State(Case):
    def resume(self, *words, **options):
        return self.dialc("run", "turn.dial", "--state", "state", "--allow", "shell", *words, **options)

    def start(self):
        return subprocess.Popen(
            ["dialc", "run", "turn.dial", "--state", "state", "--allow", "shell"],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            env={**os.environ, "TMPDIR": str(self.folder)},
        )

    def use_fixture(self, state=VERSION_1):
        shutil.copy(INPUTS / "waiting.dial", "turn.dial")
        Path("state").write_bytes(state)

    def test_a_version_1_file_resumes_whatever_the_turns_layout(self):
        self.use_fixture()
        self.dialc("fmt", "turn.dial")
        Path("turn.dial").write_text("Prose.\n" + Path("turn.dial").read_text(), newline="\r\n")
        self.assertIn("contradicts", self.resume("--answer", "name=Other", status=2).stderr)
        self.resume("--answer", "name=Zoë", "--answer", "go=yes")
        self.assertEqual((Path("log").read_text(), Path("state").stat().st_mode & 0o777), (SECOND, 0o600))
        self.assertIn("--fresh", self.resume(status=2).stderr)
        self.resume("--fresh", "--answer", "name=Other", status=3)
        self.assertEqual(Path("log").read_text(), SECOND + "first\n")

    def test_context_carries_to_later_turns_of_the_same_session_only(self):
        self.use_fixture()
        for session, shown in (("fixture", "Zoë"), ("other", "{{user-name}}")):
            Path("turn.dial").write_text(
                envelope("<dial-inform>Hi {{user-name}}.</dial-inform>", f' session="{session}"')
            )
            before = Path("state").read_bytes()
            self.assertIn(f"Hi {shown}.", self.resume("--dry-run").stdout)
            self.assertEqual(Path("state").read_bytes(), before)
            self.assertIn(f"Hi {shown}.", self.resume().stdout)

    def test_a_resumed_turn_keeps_the_values_that_it_saw(self):
        self.use_fixture()
        Path("other.dial").write_text(
            envelope('<dial-declare context-key="place">there</dial-declare>', ' session="fixture"')
        )
        self.dialc("run", "other.dial", "--state", "state")
        self.resume("--answer", "go=yes")
        self.assertEqual(Path("log").read_text(), SECOND)

    def test_a_dismissed_ask_leaves_no_earlier_value(self):
        self.use_fixture()
        Path("turn.dial").write_text(
            envelope(
                '<dial-ask id="q" context-key="place" yield="dismissed"/>'
                '<dial-inform observe="dismissed">At {{place}}.</dial-inform>',
                ' session="fixture"',
            )
        )
        self.assertIn("At {{place}}.", self.resume("--answer", "q=dismissed").stdout)

    def test_a_turn_is_not_resumed_in_another_folder_or_with_another_answer(self):
        Path("turn.dial").write_text(
            envelope(
                '<dial-ask id="q" response-type="confirm" until="runs >= 3" yield="confirmed"/>'
                '<dial-execute observe="confirmed"><step>touch made</step></dial-execute>'
            )
        )
        self.dialc("run", "turn.dial", "--state", "state", "--answer", "q=yes", status=3)
        self.assertIn("contradicts", self.resume("--answer", "q=no", status=2).stderr)
        Path("below").mkdir()
        self.assertIn(
            "resume it there", self.dialc("run", "../turn.dial", "--state", "../state", cwd="below", status=2).stderr
        )

    def test_a_damaged_or_newer_file_is_left_as_it_was(self):
        for state, message in (
            (VERSION_1.replace(b'"version":1', b'"version":2'), "newer dialc"),
            (VERSION_1.replace(b'"start","node":"name"}', b'"start"'), "damaged at line 6"),
            (VERSION_1.replace(b'"node":"name"}', b'"node":"second"}'), "damaged at line 6"),
            (VERSION_1 + b"junk", "damaged at line 14"),
            (b"my notes\n", "not a dialc state file"),
        ):
            self.use_fixture(state)
            self.assertIn(message, self.resume(status=2).stderr)
            self.assertEqual((Path("state").read_bytes(), Path("log").exists()), (state, False))

    def test_a_file_that_is_cut_anywhere_still_opens(self):
        step_ended = VERSION_1.index(b'{"type":"resolve","node":"first",')
        for size in range(0, len(VERSION_1), 7):
            self.use_fixture(VERSION_1[:size])
            Path("log").write_text("")
            self.resume("--retry", "--set", "place=here", "--answer", "name=Zoë", "--answer", "go=yes")
            self.assertEqual(Path("log").read_text(), ("first\n" if size < step_ended else "") + SECOND)
            self.assertIn("already run", self.resume(status=2).stderr)

    def test_after_kill_9_no_finished_step_repeats(self):
        count = 12
        Path("turn.dial").write_text(
            block(
                *(
                    step(f"echo s{n} >> log", more=f'id="s{n}" yield="e{n + 1}"' + f' observe="e{n}"' * (n > 0))
                    for n in range(count)
                )
            )
        )
        for lines in range(3 * count + 4):
            Path("state").write_text("")
            Path("log").write_text("")
            run = self.start()
            while run.poll() is None and Path("state").read_bytes().count(b"\n") < lines:
                pass
            run.kill()
            run.wait()
            records = [json.loads(line) for line in Path("state").read_text().split("\n")[1:-1]]
            self.eventually(lambda: not any(lives(record["group"]) for record in records if "group" in record))
            self.resume("--retry", status=2 if records and records[-1]["type"] == "end" else 0)
            log = Path("log").read_text().split()
            self.assertEqual(set(log), {f"s{n}" for n in range(count)})
            for record in records:
                if record["type"] == "resolve" and "/" in record["node"]:
                    self.assertEqual(log.count(record["node"].partition("/")[2]), 1)

    def test_a_step_that_never_finished_waits_for_retry_and_for_its_process(self):
        Path("turn.dial").write_text(block(step("echo $$ >> log; until [ -e go ]; do sleep 0.01; done")))
        self.addCleanup(Path("go").resolve().touch)
        run = self.start()
        self.eventually(lambda: Path("log").exists() and "process" in Path("state").read_text())
        self.assertIn("in use", self.resume(status=2).stderr)
        run.kill()
        run.wait()
        self.assertIn("--retry", self.resume(status=3).stdout)
        self.assertIn("still going", self.resume("--retry", status=3).stdout)
        self.assertIn("still running", self.resume("--fresh", status=2).stderr)
        Path("go").touch()
        self.eventually(lambda: not lives(int(Path("log").read_text())))
        self.resume("--retry")
        self.assertEqual(len(Path("log").read_text().split()), 2)


main()
