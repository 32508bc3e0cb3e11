# RUN: %unittest
import json
import os
import signal
import subprocess
from pathlib import Path

from awkward import awkward_values, for_each, set_flags
from databases import start_postgres
from harness import Case, block, main, step


class Postgres(Case):
    @classmethod
    def setUpClass(cls):
        cls.home = home = start_postgres(cls)
        cls.url = f"postgresql://tester@/postgres?host={home}"

    def sql(self, text, *words, status=0, database=None):
        turn = block(step(text, "postgres", 'id="s"'))
        return self.run_turn(turn, "--allow", "sql", "--db", database or self.url, *words, status=status)["op/s"]

    def value(self, query, *words):
        return self.sql(query, *words)["stdout"].split("\n")[1]

    def test_a_value_arrives_whole_in_each_position(self):
        values = awkward_values()
        names = [value for value in values if len(value.encode()) < 63]
        statements = ["BEGIN", "CREATE TABLE got(id serial, v text)"]
        statements += for_each(
            values, "INSERT INTO got(v) VALUES (REF), ('a''REF'), (E'\\n\\'REF'), ($q$'REF$q$), (concat(REF))"
        )
        statements += for_each(
            values, "COMMENT ON TABLE got IS 'xREF'; INSERT INTO got(v) SELECT obj_description('got'::regclass)"
        )
        keys = for_each(values, 'INSERT INTO got(v) SELECT json_object_keys(to_json(r)) FROM (SELECT 1 AS "cREF") r')
        statements += [keys[values.index(name)] for name in names]
        self.sql(";\n".join(statements) + "; COMMIT", *set_flags(values))
        wanted = [before + value for value in values for before in ("", "a'", "\n'", "'", "")]
        wanted += ["x" + value for value in values] + ["c" + name for name in names]
        self.assertEqual(json.loads(self.value("SELECT json_agg(v ORDER BY id) FROM got")), wanted)

    def test_a_value_is_a_parameter_where_it_can_be_and_has_its_type(self):
        self.assertNotIn("marker", self.value("SELECT current_query() WHERE 'a' <> {{v}}", "--set=v=marker"))
        query = "SELECT {{n}} < {{m}}, interval '{{n}} days', (ARRAY[5, 6])[1:1], 1-{{minus}}"
        self.assertEqual(self.value(query, "--set=n=9", "--set=m=10.5", "--set=minus=-1"), "true\t9 days\t{5}\t2")
        self.assertEqual(self.value("SELECT '9'::text = :n", "--set=n=9"), "true")

    def test_each_value_finds_its_own_type(self):
        values = ["--set=n=9", "--set=m=10", "--set=half=8.5"]
        for more in ("interval '{{n}} days' > interval '1 day'", "9 > {{half}}", "{{n}} < {{m}}", "{{m}} > {{n}}"):
            query = f"BEGIN; SELECT {more} AND 'é灯9'::text <> {{{{n}}}} AND :n = '9'::text AND {more}; COMMIT"
            self.assertEqual(self.sql(query, *values)["stdout"].split("\n")[1], "true", more)
        self.assertIn("nothing_here", self.sql("SELECT {{n}}, nothing_here", *values, status=1)["stderr"])

    def test_statements_run_one_by_one_and_an_open_transaction_fails(self):
        self.sql(
            "CREATE TABLE a(n int); VACUUM a; CREATE FUNCTION f() RETURNS int LANGUAGE sql BEGIN ATOMIC SELECT 1; END;"
            "DO $$ BEGIN INSERT INTO a VALUES (f()); END $$"
        )
        self.assertIn("does not end", self.sql("BEGIN; INSERT INTO a VALUES (2)", status=1)["error"])
        self.assertIn("no input", self.sql("COPY a FROM STDIN", status=1)["stderr"])
        self.assertEqual(self.sql("COPY a TO STDOUT")["stdout"], 'copy\n"1\n"\n')

    def test_a_stopped_statement_is_cancelled_and_no_password_is_in_an_argument(self):
        self.sql("CREATE TABLE late(n int)")
        text = "INSERT INTO late SELECT 1 FROM pg_sleep(1000)"
        sleepers = "SELECT count(*) FROM pg_stat_activity WHERE wait_event = 'PgSleep'"
        self.assertIn("timed out", self.sql(text, "--step-timeout", "0.5", status=1)["error"])
        Path("slow.dial").write_text(block(step(text, "sql")))
        database = f"host={self.home} user=tester dbname=postgres password=open-sesame"
        command = ["dialc", "run", "slow.dial", "--allow=sql", "--db", database]
        with subprocess.Popen(command, stdin=subprocess.DEVNULL) as run:
            try:
                self.eventually(lambda: self.value(sleepers) != "0")
                children = Path(f"/proc/{run.pid}/task/{run.pid}/children").read_text().split()
                arguments = "".join(Path(f"/proc/{child}/cmdline").read_text() for child in children)
            finally:
                run.send_signal(signal.SIGINT)
        self.assertIn("dialc-postgres", arguments)
        self.assertNotIn("sesame", arguments)
        self.eventually(lambda: self.value(sleepers) == "0")
        self.assertEqual(self.value("SELECT count(*) FROM late"), "0")

    def test_an_error_shows_no_piece_of_a_value(self):
        self.sql("CREATE TABLE short(v text CHECK (length(v) < 9))")
        for text in ("INSERT INTO short VALUES ({{v}})", "CREATE VIEW w AS SELECT '{{v}}' FROM nowhere"):
            self.assertNotIn("piece", self.sql(text, "--set=v=" + "piece" * 40, status=1)["stderr"])

    def test_the_client_encoding_is_utf_8(self):
        database = f"host={self.home} user=tester dbname=postgres client_encoding=LATIN1"
        self.assertEqual(self.sql("SELECT length('é') AS n", database=database)["stdout"], "n\n1\n")
        self.assertEqual(sorted(os.listdir()), ["trace", "turn.dial"])

    def test_sql_runs_and_the_clients_own_commands_do_not(self):
        self.sql("-- a comment first\nCREATE TABLE t(n int); INSERT INTO t VALUES (41), (1)")
        self.assertIn("nothing_here", self.sql("SELECT nothing_here; INSERT INTO t VALUES (100)", status=1)["stderr"])
        self.assertEqual(self.sql("SELECT sum(n), ':a' AS text FROM t")["stdout"], "sum\ttext\n42\t:a\n")
        for text in ("\\! touch made", "SELECT 1;\n\\! touch made", "SELECT 1 \\g made"):
            self.assertEqual(self.sql(text, status=1)["outcome"], "failure")
        self.assertFalse(Path("made").exists())


main()
