# RUN: %unittest
import os
import sqlite3
from pathlib import Path

from awkward import awkward_values, for_each, set_flags
from harness import Case, block, envelope, main, step


class Sqlite(Case):
    def sql(self, text, *words, status=0):
        turn = block(step(text, "sql", 'id="s"'))
        return self.run_turn(turn, "--allow", "sql", "--db", "d.db", *words, status=status)["op/s"]

    def column(self, query):
        with sqlite3.connect("d.db") as database:
            return [row[0] for row in database.execute(query)]

    def test_a_value_arrives_whole_in_each_position(self):
        values = awkward_values()
        statements = ["BEGIN", "CREATE TABLE t(v)"]
        statements += for_each(values, "INSERT INTO t VALUES (REF), ('REF'), ('it''s REF;') /* REF */")
        statements += for_each(values, "CREATE VIEW w AS SELECT 'REF'; INSERT INTO t SELECT * FROM w; DROP VIEW w")
        statements += for_each(
            values,
            'CREATE VIEW w AS SELECT 1 AS "cREF";'
            "INSERT INTO t SELECT name FROM pragma_table_info('w'); DROP VIEW w",
        )
        self.sql(";\n".join(statements) + "; COMMIT", *set_flags(values))
        wanted = [each for value in values for each in (value, value, f"it's {value};")]
        self.assertEqual(self.column("SELECT v FROM t"), wanted + values + ["c" + value for value in values])

    def test_a_number_compares_as_a_number_and_a_code_stays_text(self):
        self.sql("CREATE TABLE o(qty, price, v TEXT); INSERT INTO o VALUES (1, 5, '1.10'), (10, 50, '1.1')")
        for condition, value, count in [
            ("qty * price < :n", "10", 1),
            ("qty * price < {{n}}", "9.50", 1),
            ("qty * price != {{n}}", "5.00", 1),
            ("{{n}} >= qty + 0", "-1", 0),
            ("qty * 1 BETWEEN 0 AND :n", "2.50", 1),
            ("v = :n AND qty = 1", "1.10", 1),
            *[("qty * price < {{n}}", ten, 1) for ten in ("+10", "010", "10 ", "1e1", ".1e2")],
            ("(o.qty * o.price) < '{{n}}'", "10", 1),
            ("'{{n}}' > abs(price)", "10", 1),
            ("coalesce(price, 0) NOT BETWEEN 0 AND {{n}}", "08", 1),
            ("strftime('%Y', '2024-03-01') = {{n}}", "2024", 2),
            ("strftime('%m', '2024-03-01') != {{n}}", "3", 0),
            ("strftime('%Y', '2024-03-01') IN (1, {{n}})", "2024", 2),
            ("substr(v, 3) = {{n}}", "10", 1),
            ("lower(v) = {{n}}", "1.1", 1),
            ("qty || '' = {{n}}", "10", 1),
            ("json_object('a', qty || '') ->> 'a' = {{n}}", "10", 1),
            ("json_object('a', v) ->> {{n}} = '1.1'", "a", 1),
            ("date('2024-03-01') < {{n}}", "2024", 0),
            ("v > '{{n}}'", "01", 2),
            ("(CASE WHEN qty * 2 > 3 THEN 'a' END) = {{n}}", "a", 1),
            ("qty NOT IN ({{n}})", "[1, 2]", 1),
            ("typeof(:n) = 'text'", "007", 2),
            ("typeof('{{n}}') = 'text'", "7", 2),
        ]:
            with self.subTest(condition):
                shown = self.sql(f"SELECT count(*) AS n FROM o WHERE {condition}", "--set", f"n={value}")["stdout"]
                self.assertEqual(shown, f"n\n{count}\n")

    def test_a_text_that_is_no_number_fails_where_one_is_needed(self):
        self.sql("CREATE TABLE o(qty INTEGER, day DATE); INSERT INTO o VALUES (2, '2024-03-01')")
        for text in ("", "1,000", "ten"):
            for statement in (
                "INSERT INTO o SELECT * FROM o WHERE qty * 2 < {{n}}",
                'INSERT INTO o SELECT * FROM o WHERE o."qty" <= :n',
                "INSERT INTO o SELECT * FROM o GROUP BY day HAVING sum(qty) < {{n}}",
                "UPDATE o SET qty = qty * {{n}} WHERE qty > 0",
            ):
                self.assertIn("is no number", self.sql(statement, f"--set=n={text}", status=1)["error"])
        self.assertIn("JSON list", self.sql("SELECT 1 NOT IN ({{n}})", "--set=n=1,2", status=1)["error"])
        self.assertEqual(self.sql("SELECT qty FROM o WHERE day < {{n}}", "--set=n=2025-01-01")["stdout"], "qty\n2\n")

    def test_a_list_in_parentheses_is_its_members_and_a_json_number_is_one(self):
        declared = '<dial-declare context-key="d">{"keep": [1, "a,b"], "price": 9.50}</dial-declare><dial-execute'
        text = "CREATE TABLE t(v); INSERT INTO t VALUES (1), (2), ('a,b'); DELETE FROM t WHERE v NOT IN ({{d.keep}});"
        turn = block(step(text + "INSERT INTO t VALUES ({{d.price}})", "sql")).replace("<dial-execute", declared)
        self.run_turn(turn, "--allow", "sql", "--db", "d.db")
        self.assertEqual(self.column("SELECT v FROM t"), [1, "a,b", 9.5])

    def test_a_number_beside_a_text_is_a_text(self):
        self.sql("CREATE TABLE t(day TEXT); INSERT INTO t VALUES ('2026-01-05'), ('2027-02-01')")
        for text in ("date(day)", "substr(day, 1, 7)", "strftime('%Y-%m', day)", "CAST(day AS TEXT)", "day"):
            with self.subTest(text):
                shown = self.sql(f"SELECT day FROM t WHERE {text} >= :v", "--set=v=2027")["stdout"]
                self.assertEqual(shown, "day\n2027-02-01\n")

    def test_true_and_false_stay_words_in_a_text_column(self):
        statements = (
            "CREATE TABLE t(id INTEGER, code VARCHAR(9), sold BOOLEAN)",
            "INSERT INTO t VALUES (1, :v, :v), (2, '1', 0), (3, CASE WHEN :v THEN 'yes' END, NULL)",
            'INSERT INTO main.t (sold, "Code", id) VALUES (:w, :w, 4), (NULL, NULL, 5)',
            "UPDATE t SET code = :w, sold = :v WHERE id = 5",
        )
        self.sql(";".join(statements), "--set=v=true", "--set=w=false")
        self.assertEqual(self.column("SELECT code FROM t"), ["true", "1", "yes", "false", "false"])
        self.assertEqual(self.column("SELECT sold FROM t"), [1, 0, None, 0, 1])
        for condition, ids in (
            ("code = :v", "1"),
            (":v = t.code", "1"),
            ("code <> :v", "2,3,4,5"),
            ("code NOT IN (:v)", "2,3,4,5"),
            ("sold = :v", "1,5"),
            ("sold IN (:v, 7)", "1,5"),
        ):
            with self.subTest(condition):
                shown = self.sql(f"SELECT group_concat(id) AS n FROM t WHERE {condition}", "--set=v=true")["stdout"]
                self.assertEqual(shown, f"n\n{ids}\n")

    def test_a_uri_opens_the_file_read_only(self):
        self.sql("CREATE TABLE t(a)")
        for text, status in (("SELECT * FROM t", 0), ("INSERT INTO t VALUES (1)", 1)):
            self.run_turn(block(step(text, "sql")), "--allow=sql", "--db=file:d.db?mode=ro", status=status)
        self.assertEqual((self.column("SELECT a FROM t"), list(self.folder.glob("file*"))), ([], []))

    def test_rows_outlive_a_run_and_a_secret_in_them_is_masked(self):
        secret = '"open\tsesame-1234'
        turn = envelope(
            '<dial-execute yield="found"><step id="q" env="sql">SELECT 7 AS id, {{key}} AS k UNION SELECT 8, 1</step>'
            '</dial-execute><dial-ask id="go" observe="found" response-type="confirm" yield="yes no">Go?</dial-ask>'
            '<dial-execute observe="yes"><step env="sql">CREATE TABLE t AS SELECT {{q.output.1.id}}</step>'
            "</dial-execute>"
        )
        Path("turn.dial").write_text(turn)
        words = ("run", "turn.dial", "--allow=sql", "--db=d.db", "--state=state", "--secret=key=KEY")
        first = self.dialc(*words, status=3, env={**os.environ, "KEY": secret})
        self.assertNotIn(b"sesame", (first.stdout + first.stderr).encode() + Path("state").read_bytes())
        self.dialc(*words, "--answer=go=yes", env={**os.environ, "KEY": secret})
        self.assertEqual(self.column("SELECT * FROM t"), [8])

    def test_a_long_result_keeps_its_first_rows_and_reaches_no_step_as_a_whole(self):
        rows = "WITH RECURSIVE c(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM c LIMIT 2000) "
        rows += "SELECT printf('%1000d', i) AS n FROM c"
        users = {"one": "SELECT trim('{{q.output.2.n}}') AS n", "all": "SELECT 1 NOT IN ({{q.output}})"}
        steps = [step(text, "sql", f'id="{name}" observe="q"') for name, text in users.items()]
        turn = block(step(rows, "sql", 'id="q" yield="q"'), *steps)
        records = self.run_turn(turn, "--allow=sql", "--db=d.db", status=1)
        self.assertEqual(records["op/one"]["stdout"], "n\n3\n")
        self.assertIn("too long", records["op/all"]["error"])

    def test_an_unknown_quoted_column_is_an_error(self):
        self.assertIn("no such column", self.sql('CREATE TABLE t(a); SELECT "b" FROM t', status=1)["stderr"])

    def test_a_trigger_is_one_statement_and_takes_a_value(self):
        self.sql(
            "CREATE TABLE t(a); CREATE TABLE [it's](b); CREATE TRIGGER g AFTER INSERT ON t BEGIN "
            "INSERT INTO [it's] VALUES (CASE WHEN 1 THEN {{v}} END); SELECT 1; END; INSERT INTO t VALUES (1)",
            "--set=v=a'b",
        )
        self.assertEqual(self.column("SELECT b FROM [it's]"), ["a'b"])

    def test_parallel_transactions_wait_their_turn(self):
        self.sql("CREATE TABLE t(n); INSERT INTO t VALUES (0)")
        slow = "WITH RECURSIVE c(i) AS (SELECT n FROM t UNION ALL SELECT i + 1 FROM c LIMIT 200000)"
        steps = [
            step(f"{begin}; {slow} SELECT max(i) FROM c; UPDATE t SET n = n + 1 WHERE n >= 0; {end}", "sqlite")
            for begin, end in [("BEGIN", "COMMIT"), ("SAVEPOINT a", "RELEASE a")] * 3
        ]
        self.run_turn(block(*steps), "--allow", "sql", "--db", "d.db")
        self.assertEqual(self.column("SELECT n FROM t"), [6])


main()
