# RUN: %unittest
"""A yes holds only for the secrets, the database, the executors and the variables that it was given under."""
import os
import sys
from pathlib import Path

from harness import ROOT, main, step
from stored import StateCase, entries, lines, query

CONFIRM = '<dial-ask id="q" response-type="confirm" yield="confirmed cancelled">Go?</dial-ask>'
SERVER = f"mock={sys.executable} {ROOT}/test/Mcp/Inputs/server.py"
SHELL = step('echo "${DIAL_DIR:-default} ${PLACE:-}" >> log')


def gated(one_step):
    return f'{CONFIRM}<dial-execute observe="confirmed">{one_step}</dial-execute>'


class Settings(StateCase):
    WORDS = ["run", "turn.dial", "--state", "state"]

    def attempt(self, words, *more, status):
        """A word with a leading $ is an environment variable."""
        variables = dict(word[1:].split("=", 1) for word in words if word.startswith("$"))
        flags = [word for word in words if not word.startswith("$")]
        return self.resume(*flags, *more, status=status, env={**os.environ, **variables}).stderr

    def test_each_change_is_refused_after_a_yes_and_with_one(self):
        allow = "--allow=shell,sql,python,own,mcp"
        for one_step, first, second, name in (
            (step("CREATE TABLE t(a)", "sql"), ["--db=a.db"], ["--db=b.db"], "--db"),
            (SHELL, ["--secret=dir=zq9-cache"], ["--secret=dir=zq9-photos"], "'dir'"),
            (SHELL, ["--secret=dir=a"], ["--set=dir=b"], "'dir'"),
            (SHELL, ["$A_KEY=zq9-first", "--set=dir=zq9-first"], ["$A_KEY=zq9-other", "--set=dir=zq9-other"], "'dir'"),
            (SHELL, ["$DIAL_DIR=a"], ["$DIAL_DIR=b"], "$DIAL_DIR"),
            (SHELL, [], ["$PLACE=b"], "$PLACE"),
            (SHELL, ["$KUBECONFIG=a"], ["$KUBECONFIG=b"], "$KUBECONFIG"),
            (SHELL, [], ["--executor=shell=cat"], "--executor shell"),
            (step("import os; os.getenv('PLACE')", "python"), ["$PLACE=a"], [], "$PLACE"),
            (step("x", "own"), ["--executor=own=cat"], ["--executor=own=tac"], "--executor own"),
            (step("{}", "mcp", 'action="echo"'), ["--mcp", SERVER], ["--mcp", SERVER + " old"], "echo'"),
        ):
            with self.subTest(second=second):
                self.write(gated(one_step))
                Path("state").unlink(missing_ok=True)
                self.attempt(first, status=3)
                refusal = self.attempt(second, allow, "--answer=q=yes", status=2)
                self.assertIn(f"{name} had another value; run without its --answer", refusal)
                self.attempt(first, "--answer=q=yes", status=3)
                self.assertIn(f"{name} had another value, and a yes", self.attempt(second, allow, status=2))
                self.attempt(first, allow, status=0)
                self.assertNotIn(b"zq9", Path("state").read_bytes())
        self.assertEqual(lines(), ["zq9-cache ", "a ", "zq9-first ", "a "] + ["default "] * 3)
        self.assertFalse(Path("b.db").exists())

    def test_a_question_that_is_asked_anew_takes_the_new_setting(self):
        self.write(gated(step("CREATE TABLE t(a)", "sql")))
        self.resume("--db=a.db", status=3)
        self.resume("--db=b.db", status=3)
        self.resume("--dry-run", "--answer=q=yes")
        self.resume("--db", self.folder / "b.db", "--answer=q=yes", "--allow=sql")
        self.assertEqual(query("SELECT name FROM sqlite_master", "b.db"), [("t",)])

    def test_postgres_may_have_a_new_password_but_no_other_server(self):
        self.write(gated(step("SELECT 1", "sql")))
        self.attempt(["--db=dbname=shop password=one"], "--answer=q=yes", status=3)
        self.attempt(["--db=dbname=shop password=two"], status=3)
        self.attempt(["--db=dbname=till password=one"], status=2)
        self.assertIn("$PGPORT", self.attempt(["--db=dbname=shop password=one", "$PGPORT=1"], status=2))

    def test_a_default_does_not_replace_a_secret(self):
        self.write(gated(SHELL))
        self.resume("--secret=dir=a", "--answer=q=yes", status=3)
        self.assertIn("was a secret", self.resume("--allow=shell", status=2).stderr)
        self.assertEqual(lines(), [])

    def test_a_secret_may_change_once_all_that_follows_from_the_yes_has_ended(self):
        later = '<dial-ask id="n" yield="named">Name?</dial-ask><dial-execute observe="named">%s</dial-execute>'
        self.write(gated(SHELL) + later % SHELL)
        self.resume("--secret=dir=a", "--answer=q=yes", "--allow=shell", status=3)
        self.resume("--secret=dir=b", "--answer=n=Ann", "--allow=shell")
        self.assertEqual(lines(), ["a ", "b "])

    def test_a_proposal_goes_to_the_executor_that_it_was_offered_for(self):
        self.write('<dial-suggest id="p" action="lamp.dim">Dim?</dial-suggest>')
        self.resume("--action-executor=cat", status=3)
        self.assertIn("'lamp.dim'", self.resume("--action-executor=tac", "--answer=p=selected", status=2).stderr)
        self.resume("--action-executor=cat", "--answer=p=selected")

    def test_a_turn_that_takes_no_yes_stores_no_digest(self):
        self.write(f"<dial-execute>{SHELL}</dial-execute>")
        self.resume("--secret=dir=a", "--allow=shell")
        self.assertNotIn("settings", [entry["type"] for entry in entries()])


main()
