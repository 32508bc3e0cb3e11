# RUN: %unittest
"""Sessions, turns and values in a state file."""
import json
import os
import resource
import shutil
import time
from pathlib import Path

from harness import ROOT, main
from stored import StateCase, entries, lines, query

CONFIRM = '<dial-ask id="q" response-type="confirm" yield="confirmed cancelled" {}>Clear {{{{dir}}}}?</dial-ask>'
GATED = '<dial-execute observe="confirmed"><step>echo "$DIAL_DIR" >> log</step></dial-execute>'
HELD = "echo in >> log; until [ -e go ]; do sleep 0.01; done"


def run_step(command):
    return f'<dial-execute id="op"><step id="s">{command}</step></dial-execute>'


class State(StateCase):
    def test_a_version_2_file_resumes(self):
        shutil.copy(ROOT / "test" / "Run" / "Inputs" / "waiting.dial", "turn.dial")
        shutil.copyfile(ROOT / "test" / "Store" / "Inputs" / "version-2.state", "state")
        self.resume("--answer", "go=yes", "--reply", "reply")
        self.assertEqual(lines(), ['second Zoë {"small":1.50,"large":[2,3]} here'])
        self.assertIn("hello Zoë", Path("reply").read_text())
        self.assertEqual(Path("state").stat().st_mode & 0o777, 0o600)

    def test_only_the_same_turn_excludes_itself(self):
        self.write(run_step(HELD))
        self.addCleanup(Path("go").resolve().touch)
        runs = [self.start("--session", f"s{number}") for number in range(12)]
        runs += [self.start("--session", "s0", "--turn-id", "other")]
        self.eventually(lambda: len(lines()) == len(runs))
        self.assertIn("in use", self.resume("--session", "s3", status=2).stderr)
        Path("go").touch()
        self.assertEqual({run.wait(120) for run in runs}, {0})
        self.assertEqual(sorted(os.listdir()), ["go", "log", "state", "turn.dial"])

    def test_old_output_is_dropped_and_its_turn_still_counts(self):
        self.write(run_step("head -c 1000000 /dev/zero | tr '\\0' x | tee /dev/stderr"))
        for number in range(20):
            self.resume("--turn-id", number)
        kept = [len(entry["stdout"]) for entry in entries() if "stdout" in entry]
        self.assertEqual((kept[0] < 100, kept[-1], sum(kept) <= 16 << 20), (True, 1000000, True))
        self.resume("--turn-id", 0, "--reply", "reply", status=2)
        self.assertIn("old output dropped", Path("reply").read_text())

    def test_a_yes_holds_for_its_values(self):
        self.write(CONFIRM.format("") + GATED)
        self.dialc(*self.WORDS[:4], "--set", "dir=tmp", "--answer", "q=yes", status=3)
        for flag in ("--set", "--secret"):
            self.assertIn("another value", self.resume(flag, "dir=home", status=2).stderr)
        self.resume("--set", "dir=tmp", "--set", "unused=1")
        self.assertEqual(lines(), ["tmp"])

    def test_a_value_cannot_change_between_a_question_and_its_yes(self):
        self.write(CONFIRM.format("") + GATED)
        self.resume("--set", "dir=tmp", status=3)
        self.assertIn("asked anew", self.resume("--set", "dir=home", "--answer", "q=yes", status=2).stderr)
        self.assertIn("Clear home?", self.resume("--set", "dir=home", status=3).stdout)
        self.resume("--set", "dir=home", "--answer", "q=yes")
        self.assertEqual(lines(), ["home"])

    def test_a_new_value_cannot_replace_a_default_after_a_yes(self):
        self.write(CONFIRM.format("") + GATED.replace("$DIAL_DIR", "${DIAL_DIR:-tmp}"))
        self.dialc(*self.WORDS[:4], "--answer", "q=yes", status=3)
        self.resume("--set", "dir=home", status=2)

    def test_a_deadline_is_stored_and_a_late_yes_runs_nothing(self):
        self.write(CONFIRM.format('timeout="3600"') + GATED)
        for _ in range(2):
            self.resume("--set", "dir=tmp", status=3)
        (deadline,) = [entry["at"] for entry in entries() if entry["type"] == "deadline"]
        self.assertGreater(deadline, time.time() * 1000)
        query("UPDATE log SET entry = json_set(entry, '$.at', 1) WHERE entry LIKE '%deadline%'")
        self.assertIn("no answer in time", self.resume("--answer", "q=yes").stdout)
        self.assertEqual(lines(), [])

    def test_a_turn_id_tells_turns_apart(self):
        self.write(run_step("echo ran >> log"))
        self.resume()
        self.assertIn("--turn-id", self.resume(status=2).stderr)
        for name, status in (("a", 0), ("b", 0), ("a", 2)):
            self.resume("--turn-id", name, status=status)
        self.write(run_step("echo other >> log"))
        self.assertIn("another envelope", self.resume("--turn-id", "a", status=2).stderr)
        self.resume("--turn-id", "a", "--fresh")
        self.assertEqual(lines(), ["ran"] * 3 + ["other"])

    def test_a_turn_that_has_ended_gives_the_same_reply_again(self):
        self.write(run_step("echo out; echo err >&amp;2; exit 4"))
        self.resume("--reply", "first", status=1)
        self.resume("--reply", "second", status=2)
        self.assertEqual(Path("first").read_text(), Path("second").read_text())

    def test_the_hosts_session_encloses_the_envelopes(self):
        self.write('<dial-declare context-key="pet">newt</dial-declare>', ' session="inner"')
        self.resume("--session", "mine")
        for host, inner, shown in (("mine", "inner", "newt"), ("yours", "inner", "{{pet}}"), ("mine", "x", "{{pet}}")):
            self.write("<dial-inform>A {{pet}}.</dial-inform>", f' session="{inner}"')
            before = Path("state").read_bytes()
            self.assertIn(f"A {shown}.", self.resume("--session", host, "--dry-run").stdout)
            self.assertEqual(Path("state").read_bytes(), before)
            self.assertIn(f"A {shown}.", self.resume("--session", host).stdout)
        self.write("<dial-inform>A {{pet}}.</dial-inform>", ' session="mine"')
        self.assertIn("A {{pet}}.", self.resume().stdout)

    def test_a_stored_key_is_no_unknown_value(self):
        self.write("<dial-inform/>")
        self.resume("--set", "colour=red")
        self.write('<dial-declare context-key="colours">all</dial-declare><dial-inform>In {{colour}}.</dial-inform>')
        self.assertIn("In red.", self.resume("--strict").stdout)
        self.resume("--session", "other", status=1)

    def test_no_declare_replaces_the_hosts_value_in_this_turn_or_a_later_one(self):
        self.write('<dial-declare context-key="plan">gold</dial-declare>' + run_step('echo "$DIAL_PLAN" >> log'))
        self.assertIn("as the host set it", self.resume("--turn-id", 1, "--set", "plan=free").stdout)
        self.resume("--turn-id", 2)
        self.resume("--turn-id", 3, "--set", "plan=team")
        self.assertEqual(lines(), ["free", "free", "team"])

    def test_a_resumed_turn_and_its_dry_run_have_the_values_that_it_saw(self):
        self.write('<dial-declare context-key="dir">tmp</dial-declare>')
        self.resume()
        self.write(CONFIRM.format("") + GATED)
        self.resume(status=3)
        Path("other.dial").write_text('<dial><dial-declare context-key="dir">home</dial-declare></dial>')
        self.dialc("run", "other.dial", "--state", "state")
        self.assertIn('$DIAL_DIR is "tmp"', self.resume("--answer", "q=yes", "--dry-run").stdout)
        self.resume("--answer", "q=yes")
        self.resume("--answer", "q=yes", "--fresh")
        self.assertEqual(lines(), ["tmp", "home"])

    def test_a_dismissed_ask_leaves_no_earlier_value(self):
        self.write('<dial-declare context-key="place">here</dial-declare>')
        self.resume()
        self.write('<dial-ask id="q" context-key="place"/>')
        self.resume("--answer", "q=dismissed")
        self.write("<dial-inform>At {{place}}.</dial-inform>")
        self.assertIn("At {{place}}.", self.resume().stdout)

    def test_a_turn_is_not_resumed_in_another_folder_or_with_another_answer(self):
        self.write(CONFIRM.format('until="runs >= 3"') + GATED)
        self.dialc(*self.WORDS[:4], "--set", "dir=tmp", "--answer", "q=yes", status=3)
        self.assertIn("contradicts", self.resume("--answer", "q=no", status=2).stderr)
        Path("below").mkdir()
        self.assertIn(
            "resume it there", self.dialc("run", "../turn.dial", "--state", "../state", cwd="below", status=2).stderr
        )

    def test_the_trace_grows_on_a_resume(self):
        self.write(CONFIRM.format("") + GATED)
        self.resume("--set", "dir=tmp", "--trace", "trace", status=3)
        first = lines("trace")
        self.resume("--answer", "q=yes", "--trace", "trace")
        self.assertEqual((lines("trace")[: len(first)], json.loads(lines("trace")[-1])["status"]), (first, "ok"))

    def test_a_full_disk_is_no_success(self):
        self.write(run_step("true"))
        for flag in ("--trace", "--reply"):
            self.assertIn("run failed", self.resume("--fresh", flag, "/dev/full", status=2).stdout)
        self.write(
            '<dial-execute><step yield="a">seq 100000</step><step observe="a">echo ran >> log</step></dial-execute>'
        )
        done = self.resume(status=2, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200_000, 200_000)))
        self.assertEqual(("run failed" in done.stdout, "state file" in done.stderr, lines()), (True, True, []))
        self.resume("--retry")
        self.assertEqual(lines(), ["ran"])

    def test_a_newer_or_foreign_database_is_left_as_it_was(self):
        self.write(run_step("echo ran >> log"))
        self.resume("--turn-id", 1)
        for pragma, message in (("user_version = 3", "newer dialc"), ("application_id = 7", "not a dialc state")):
            query("PRAGMA " + pragma)
            before = Path("state").read_bytes()
            self.assertIn(message, self.resume(status=2).stderr)
            self.assertEqual((Path("state").read_bytes(), lines()), (before, ["ran"]))

    def test_a_log_that_does_not_fit_its_turn_runs_nothing(self):
        self.write(CONFIRM.format("") + GATED)
        self.resume("--set", "dir=tmp", status=3)
        query("""INSERT INTO log(turn, entry) VALUES (1, '{"type":"start","node":"execute#1"}')""")
        self.assertIn("entry 4 of this turn", self.resume(status=2).stderr)
        self.assertEqual(lines(), [])


main()
