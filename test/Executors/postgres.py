# RUN: %unittest
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from harness import Case, block, main, step


class Postgres(Case):
    def setUp(self):
        super().setUp()
        programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
        # The server refuses to run as root, and another user cannot enter the test's own folder.
        user = "postgres" if os.geteuid() == 0 else None
        scratch = tempfile.TemporaryDirectory(dir="/tmp")
        self.addCleanup(scratch.cleanup)
        home = Path(scratch.name)
        shutil.chown(home, user or os.geteuid())

        def server(program, *words):
            subprocess.run(
                [programs / program, "-D", home / "data", *words],
                user=user,
                cwd=home,
                check=True,
                stdout=subprocess.DEVNULL,
            )

        server("initdb", "--no-sync", "-A", "trust", "-U", "tester")
        server("pg_ctl", "-w", "-l", home / "log", "-o", f"-F -h '' -k {home}", "start")
        self.addCleanup(server, "pg_ctl", "-m", "immediate", "stop")
        self.url = f"postgresql://tester@/postgres?host={home}"

    def sql(self, text, status=0):
        return self.run_turn(block(step(text, "sql", 'id="s"')), "--allow", "sql", "--db", self.url, status=status)[
            "op/s"
        ]

    def test_sql_runs_and_the_clients_own_commands_do_not(self):
        self.sql("-- a comment first\nCREATE TABLE t(n int); INSERT INTO t VALUES (41), (1)")
        self.assertIn("nothing_here", self.sql("SELECT nothing_here; INSERT INTO t VALUES (100)", status=1)["stderr"])
        self.assertEqual(self.sql("SELECT sum(n), ':a' AS text FROM t")["stdout"], "sum\ttext\n42\t:a\n")
        for text in ("\\! touch made", "SELECT 1;\n\\! touch made", "SELECT 1 \\g made"):
            self.assertIn("syntax error", self.sql(text, status=1)["stderr"])
        self.assertFalse(Path("made").exists())


main()
