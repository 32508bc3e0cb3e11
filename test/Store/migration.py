# RUN: %unittest
"""The files here were written by dialc 0.1."""
import json
import os
import re
import shutil
from pathlib import Path

from harness import ROOT, envelope, main
from stored import StateCase, lines, query

INPUTS = ROOT / "test" / "Run" / "Inputs"
VERSION_1 = (INPUTS / "version-1.state").read_bytes()
SECOND = 'second Zoë {"small":1.50,"large":[2,3]} here'


def ended_turns(count):
    """Each is in a session of its own, sets a key and has a step's output."""
    records = []
    for n in range(count):
        records += [
            {"type": "run", "turn": f"{n:064x}", "session": f"s{n}", "mode": "fresh", "folder": "/p", "file": "/p/s"},
            {"type": "set", "key": "n", "value": n},
            {"type": "resolve", "node": "a/b", "outcome": "success", "exit": 0, "stdout": f"{n}" * 500, "stderr": ""},
            {"type": "end", "status": "ok"},
        ]
    return "".join(json.dumps(record) + "\n" for record in records).encode()


class Migration(StateCase):
    def use(self, state=VERSION_1):
        shutil.copy(INPUTS / "waiting.dial", "turn.dial")
        Path("state").write_bytes(state)
        Path("log").write_text("")

    def test_a_waiting_turn_resumes_whatever_its_layout(self):
        self.use()
        self.dialc("fmt", "turn.dial")
        Path("turn.dial").write_text("Prose.\n" + Path("turn.dial").read_text(), newline="\r\n")
        self.assertIn("contradicts", self.resume("--answer", "name=Other", status=2).stderr)
        self.resume("--answer", "name=Zoë", "--answer", "go=yes", "--set", "place=here", "--reply", "reply")
        self.assertEqual((lines(), Path("state").stat().st_mode & 0o777), ([SECOND], 0o600))
        self.assertIn("hello Zoë", Path("reply").read_text())
        self.assertIn("--fresh", self.resume(status=2).stderr)
        self.resume("--fresh", "--answer", "name=Other", status=3)
        self.assertEqual(lines(), [SECOND, "first"])

    def test_a_turn_resumes_whose_text_and_outcomes_are_now_read_differently(self):
        shutil.copy(ROOT / "test" / "Store" / "Inputs" / "layouts.dial", "turn.dial")
        shutil.copyfile(ROOT / "test" / "Store" / "Inputs" / "layouts.state", "state")
        self.resume("--answer", "size=l", status=1)
        self.assertEqual(lines(), ["cut l"])

    def refused_turn(self):
        """Returns the flags that the refusal names, and the turn with its error corrected."""
        shutil.copy(ROOT / "test" / "Store" / "Inputs" / "refused.dial", "turn.dial")
        shutil.copyfile(ROOT / "test" / "Store" / "Inputs" / "refused.state", "state")
        refusal = self.resume(status=1).stderr
        self.assertIn("lost-variable", refusal)
        corrected = Path("turn.dial").read_text().replace("second</step>\n    <step>", "second; ")
        return ["--allow=python", *re.search(r"--replaces \w+", refusal)[0].split()], corrected

    def test_a_waiting_turn_that_is_now_refused_goes_on_once_it_is_corrected(self):
        flags, corrected = self.refused_turn()
        Path("other.dial").write_text(envelope("<dial-inform>Hi {{user}}.</dial-inform>", ' session="refused"'))
        self.assertIn("Hi Ann.", self.dialc("run", "other.dial", "--state=state").stdout)
        Path("turn.dial").write_text(corrected)
        self.assertNotIn("would run first", self.resume(*flags, "--dry-run", "--answer=go=yes").stdout)
        self.assertIn("--answer go=", self.resume(*flags, status=3).stdout)
        self.resume(*flags, "--answer=go=yes", "--reply=reply")
        self.assertEqual(lines(), ["second Ann"])
        self.assertIn("hello Ann", Path("reply").read_text())
        self.assertEqual(query("SELECT status FROM turns"), [("replaced",), ("ok",), ("ok",)])
        Path("turn.dial").write_text(corrected.replace("Go?", "Again?"))
        self.assertIn("names no turn that is waiting", self.resume(*flags, status=2).stderr)

    def test_a_quoted_turn_goes_on_whose_block_ended_without_a_step_that_would_now_start(self):
        shutil.copy(ROOT / "test" / "Store" / "Inputs" / "quoted.dial", "turn.dial")
        shutil.copyfile(ROOT / "test" / "Store" / "Inputs" / "quoted.state", "state")
        flags = re.search(r"--replaces \w+", self.resume(status=1).stderr)[0].split()
        Path("turn.dial").write_text(re.sub(r"(?m)^> ", "", Path("turn.dial").read_text()))
        self.assertIn("probe/step#2: it was not started", self.resume(*flags, status=1).stdout)
        self.resume("--answer=go=yes", status=1)
        self.assertEqual(lines(), ["last"])

    def test_a_correction_never_runs_a_step_again(self):
        flags, corrected = self.refused_turn()
        for old, new in (('"greet"', '"hail"'), ("</step>", "</step><step>id</step>")):
            Path("turn.dial").write_text(corrected.replace(old, new, 1))
            self.assertIn("has run, and this turn", self.resume(*flags, status=2).stderr)
        gate = '<dial-ask id="new" response-type="confirm" yield="new:yes">First?</dial-ask></dial>'
        Path("turn.dial").write_text(corrected.replace('"named" y', '"named new:yes" y').replace("</dial>", gate))
        self.resume(*flags, status=3)
        self.resume("--allow=python", "--answer=new=yes", "--answer=go=yes")
        self.assertEqual(lines(), ["second Ann"])

    def test_a_dry_run_reads_it_and_leaves_it(self):
        self.use()
        Path("turn.dial").write_text(envelope("<dial-inform>Hi {{user-name}}.</dial-inform>", ' session="fixture"'))
        self.assertIn("Hi Zoë.", self.resume("--dry-run").stdout)
        self.assertEqual(Path("state").read_bytes(), VERSION_1)

    def test_a_link_to_it_stays_a_link(self):
        self.use()
        os.rename("state", "real")
        os.symlink("real", "state")
        self.resume("--answer", "go=yes")
        self.assertEqual((Path("state").is_symlink(), query("SELECT status FROM turns", "real")), (True, [("ok",)]))

    def test_a_damaged_file_is_left_as_it_was(self):
        for state, message in (
            (VERSION_1.replace(b'"start","node":"name"}', b'"start"'), "damaged at line 6"),
            (VERSION_1 + b"junk", "damaged at line 14"),
            (b"my notes\n", "not a dialc state file"),
        ):
            self.use(state)
            self.assertIn(message, self.resume(status=2).stderr)
            self.assertEqual((Path("state").read_bytes(), lines()), (state, []))
            self.assertEqual(sorted(os.listdir()), ["log", "state", "turn.dial"])

    def test_a_file_that_is_cut_anywhere_still_opens(self):
        step_ended = VERSION_1.index(b'{"type":"resolve","node":"first",')
        for size in range(0, len(VERSION_1), 23):
            self.use(VERSION_1[:size])
            self.resume("--retry", "--set", "place=here", "--answer", "name=Zoë", "--answer", "go=yes")
            self.assertEqual(lines(), ["first"] * (size < step_ended) + [SECOND])

    def assert_whole(self, count):
        self.assertEqual(
            query("SELECT count(*), sum(value) FROM context WHERE key = 'n'"), [(count, sum(range(count)))]
        )
        self.assertEqual(query("SELECT count(*) FROM log WHERE length(entry ->> 'stdout') >= 500"), [(count,)])

    def test_a_kill_in_the_middle_loses_nothing(self):
        state = VERSION_1 + ended_turns(3000)
        interrupted = 0
        for size in (0, 1, 1_000_000):
            self.use(state)
            run = self.start()
            while run.poll() is None:
                try:
                    if os.stat("state-dialc-new").st_size >= size:
                        run.kill()
                except FileNotFoundError:
                    pass
            interrupted += Path("state").read_bytes() == state
            self.resume("--answer", "go=yes")
            self.assertEqual((lines(), sorted(os.listdir())), ([SECOND], ["log", "state", "turn.dial"]))
            self.assert_whole(3000)
        self.assertGreater(interrupted, 0)

    def test_runs_that_open_it_at_once_migrate_it_once(self):
        self.use(VERSION_1 + ended_turns(500))
        runs = [self.start("--session", f"host{number}", "--set", "place=there") for number in range(8)]
        self.assertEqual({run.wait(120) for run in runs}, {3})
        self.assertEqual(query("SELECT count(*) FROM turns"), [(509,)])
        self.assert_whole(500)


main()
