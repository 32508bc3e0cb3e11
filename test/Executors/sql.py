# UNSUPPORTED: sanitize
# RUN: %unittest
"""The same turns on SQLite and PostgreSQL, through the command line, Node and Python, leave the same tables."""
import json
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

import psycopg
from databases import start_postgres
from harness import ROOT, Case, envelope, main, step

BUILD = Path(shutil.which("dialc")).parents[1]
sys.path.insert(0, str(BUILD / "python"))
import dialc  # noqa: E402

SETUP = """
CREATE TABLE item(id INTEGER PRIMARY KEY, name TEXT, code TEXT, price FLOAT, day DATE, sold BOOLEAN);
INSERT INTO item VALUES (1, 'Lamp, red', '007', 5, '2024-03-01', true), (2, '', '7', 50.5, '2025-01-10', false),
  (3, NULL, '1.10', 0.1, NULL, false);
CREATE TABLE loan(item INTEGER REFERENCES item(id));
CREATE TABLE seen(text TEXT);
"""
AWKWARD = "it's \\ \"q\" $1 ? %s :k ;-- é灯\n"


@dataclass
class Turn:
    """The steps are a, b and so on. The last step of each turn stores `shows`, with its references filled in."""

    name: str
    steps: list
    values: dict = field(default_factory=dict)
    shows: str = "{{a.output}}"
    # What is stored, or None if the turn must fail.
    seen: str = ""
    left: tuple = (1, 2, 3)
    reply: str = ""

    def text(self):
        texts = [*self.steps, f"INSERT INTO seen VALUES ('{self.shows}')"]
        ids = "abcdef"
        steps = [
            step(text, "sql", f'id="{ids[n]}" yield="{ids[n]}"' + f' observe="{ids[n - 1]}"' * (n > 0))
            for n, text in enumerate(texts)
        ]
        ask = '<dial-ask id="go" response-type="confirm" yield="yes no">Go on?</dial-ask>'
        return envelope(f'{ask}<dial-execute observe="yes">{"".join(steps)}</dial-execute>')


def count(condition, value, wanted):
    seen = None if wanted is None else str(wanted)
    steps = [f"SELECT count(*) FROM item WHERE {condition}"]
    return Turn(f"{condition} with {value!r}", steps, {"v": value}, seen=seen)


def delete(condition, value, left):
    steps = [f"DELETE FROM item WHERE {condition}"]
    seen = "" if left else None
    return Turn(f"delete {condition} with {value!r}", steps, {"v": value}, seen=seen, left=left or (1, 2, 3))


def keep(name, query, condition, left):
    steps = [query, f"DELETE FROM item WHERE {condition}"]
    return Turn(name, steps, shows="", seen="" if left else None, left=left or (1, 2, 3))


TURNS = [
    delete("id NOT IN ({{v}})", "[1, 2]", (1, 2)),
    delete("code NOT IN ({{v}})", '["007", 7]', (1, 2)),
    delete("id NOT IN ({{v}})", "2", (2,)),
    delete("id IN ({{v}})", "[]", (1, 2, 3)),
    *[delete("id NOT IN ({{v}})", value, None) for value in ("[]", "", "1,2", "1\n2", "1 2", "['a']")],
    delete("NOT (id IN ({{v}}))", "[]", None),
    delete("name <> {{v}}", "", None),
    delete("code > '{{v}}'", "", None),
    delete("id > 0 AND (substr(code, 1, length({{v}})) = {{v}})", "", None),
    delete("name = {{v}}", "", (1, 3)),
    delete("code NOT IN ('{{v}}')", "007,7", None),
    delete("code NOT IN ('{{v}}')", "7", (2,)),
    Turn("an empty value is stored", ["UPDATE item SET name = trim({{v}}) WHERE id = 1"], {"v": ""}),
    delete("name LIKE '%{{v}}%'", "", None),
    delete("name LIKE '%' || {{v}} || '%'", "%", None),
    delete("name LIKE '%{{v}}%'", "_", None),
    delete("name LIKE '{{v}}%'", "Lamp", (2, 3)),
    delete("price * 2 < {{v}}", "9,5", None),
    delete("\"nmae\" <> {{v}}", "x", None),
    keep("a column in IN", "SELECT id FROM item WHERE id < 3", "id NOT IN ({{a.output}})", (1, 2)),
    keep("a cell in IN", "SELECT max(id) FROM item", "id NOT IN ({{a.output}})", (3,)),
    keep("a cell with a comma in IN", "SELECT name FROM item WHERE id = 1", "name IN ({{a.output}})", (2, 3)),
    keep("no rows in NOT IN", "SELECT id FROM item WHERE id > 9", "id NOT IN ({{a.output}})", None),
    keep("two columns in IN", "SELECT id, name FROM item", "id NOT IN ({{a.output}})", None),
    keep("a table after <>", "SELECT code FROM item", "code <> {{a.output}}", None),
    keep("a table after =", "SELECT code FROM item", "code = {{a.output}}", None),
    keep("a table in quotes in IN", "SELECT code FROM item", "code NOT IN ('{{a.output}}')", None),
    keep("NULL in quotes", "SELECT name FROM item WHERE id = 3", "code > '{{a.output}}'", None),
    Turn("a table is stored", ["SELECT id FROM item", "UPDATE item SET name = {{a.output}} WHERE id = 1"], shows=""),
    keep("a real keeps its digits", "SELECT price * 3 FROM item WHERE id = 3", "price * 3 = {{a.output}}", (1, 2)),
    count("id NOT IN ({{v}})", "[]", 3),
    count("price * 2 < {{v}}", "011", 2),
    count("coalesce(price, 0) BETWEEN 1 AND :v", "5.50", 1),
    count("{{v}} >= id", "2", 2),
    count("id - {{v}} = 2", "-1", 1),
    count("price < coalesce({{v}}, 0)", "ten", None),
    count("code = {{v}}", "7", 1),
    count("code = {{v}}", "007", 1),
    count("code = {{v}}", "1.10", 1),
    count("substr(code, 3) = {{v}}", "10", 1),
    count("length(code) = {{v}}", "3", 1),
    count("code > '{{v}}'", "10", 1),
    count("day < {{v}}", "2024-12-31", 1),
    count("day < {{v}}", "yesterday", None),
    count("sold = {{v}}", "false", 2),
    count("({{v}} IS NULL OR code = {{v}})", "7", 1),
    Turn("an awkward value", ["SELECT {{v}} || '<{{v}}>'"], {"v": AWKWARD}, seen=f"{AWKWARD}<{AWKWARD}>"),
    Turn(
        "a value in a view and in a name",
        ["CREATE VIEW \"w{{v}}\" AS SELECT '{{v}}' AS c", 'SELECT c FROM "w{{v}}"'],
        {"v": AWKWARD},
        shows="{{b.output}}",
        seen=AWKWARD,
    ),
    Turn(
        "rows and members",
        ["BEGIN; SELECT 1; SELECT id, name, price FROM item ORDER BY id; COMMIT"],
        shows="{{a.output.1.price}} {{a.output.0}} {{a.output}}",
        seen='50.5 {"id":1,"name":"Lamp, red","price":5} id\tname\tprice\n1\tLamp, red\t5\n2\t\t50.5\n3\t\t0.1',
        reply=r'2\t\"\"\t50.5\n3\tNULL\t0.1',
    ),
    Turn("a member of a cell", ["""SELECT '{"n": [4, 5]}' AS c"""], shows="{{a.output.n.1}}", seen="5"),
    Turn("a large integer", ["SELECT 9007199254740993 AS n, 1 AS m"], shows="{{a.output.n}}", seen="9007199254740993"),
    Turn("the last query finds nothing", ["SELECT 1; SELECT id FROM item WHERE id > 9"]),
    Turn(
        "NULL stays NULL",
        ["SELECT name FROM item WHERE id = 3", "SELECT count(*) FROM item WHERE {{a.output}} IS NULL"],
        shows="{{b.output}}",
        seen="3",
    ),
    Turn("a count of changes", ["UPDATE item SET code = 'x' WHERE id < 3"], reply="(2 rows changed)"),
    Turn("RETURNING", ["DELETE FROM item WHERE id = 2 RETURNING code"], seen="7", left=(1, 3), reply="(1 row changed)"),
    Turn("a foreign key", ["INSERT INTO loan VALUES (9)"], seen=None),
    Turn("an error", ["DELETE FROM item WHERE id = 1; SELECT x"], seen=None, left=(2, 3), reply="statement 2"),
    Turn("an error rolls back", ["BEGIN; DELETE FROM item WHERE id = 1; SELECT x; COMMIT"], seen=None),
    Turn("an open transaction", ["BEGIN; DELETE FROM item WHERE id = 1"], seen=None),
]


class Sql(Case):
    @classmethod
    def setUpClass(cls):
        cls.home = start_postgres(cls)

    def connect(self, database):
        if "file" in database:
            return closing(sqlite3.connect(database["file"]))
        return psycopg.connect(user="tester", dbname="postgres", **database)

    def make(self, engine, name):
        if engine == "sqlite":
            with self.connect(database := {"file": f"{name}.db"}) as connection:
                connection.executescript("PRAGMA synchronous = 0;" + SETUP)
        else:
            with self.connect(database := {"host": str(self.home), "options": f"-csearch_path={name}"}) as connection:
                connection.execute(f"CREATE SCHEMA {name};" + SETUP)
        return database

    def on_command_line(self, jobs):
        for job in jobs:
            database = job["database"]
            where = database.get("file") or psycopg.conninfo.make_conninfo("user=tester dbname=postgres", **database)
            values = [f"--set={key}={value}" for key, value in job["values"].items()]
            flags = ["--allow=sql", "--answer=go=yes", "--db", where, "--reply=reply", *values]
            Path("turn.dial").write_text(job["turn"])
            done = self.dialc("run", "turn.dial", *flags, status=(0, 1))
            yield "failed" if done.returncode else "ok", Path("reply").read_text()

    def in_node(self, jobs):
        script = Path(__file__).parent / "Inputs" / "sql.cjs"
        paths = {**os.environ, "NODE_PATH": f"{BUILD}/node/node_modules:{ROOT}/node_modules"}
        return json.loads(subprocess.check_output(["node", script], input=json.dumps(jobs).encode(), env=paths))

    def in_python(self, jobs, make=None):
        for job in jobs:
            with self.connect(job["database"]) as connection:
                ready = dialc.sqlite_executor if "file" in job["database"] else dialc.postgres_executor
                executors = {"sql": (make or ready)(connection)}
                turn = dialc.Compiler().run(
                    job["turn"], values=job["values"], allow=["sql"], ask=lambda _: True, executors=executors
                )
                yield turn.status, turn.reply()

    def hold(self, engine, host, turns):
        jobs = [
            {"turn": turn.text(), "values": turn.values, "database": self.make(engine, f"{host.__name__}{number}")}
            for number, turn in enumerate(turns)
        ]
        for turn, job, (status, reply) in zip(turns, jobs, list(host(jobs)), strict=True):
            with self.subTest(turn.name, engine=engine, host=host.__name__), self.connect(job["database"]) as database:
                left = tuple(id for id, in database.execute("SELECT id FROM item ORDER BY id"))
                seen = [text for text, in database.execute("SELECT text FROM seen")]
                wanted = ("failed", []) if turn.seen is None else ("ok", [turn.seen])
                self.assertEqual((status, seen, left), (*wanted, turn.left), reply)
                self.assertIn(turn.reply, reply)

    def test_each_host_leaves_the_same_tables(self):
        for engine in ("sqlite", "postgres"):
            for host in (self.on_command_line, self.in_node, self.in_python):
                self.hold(engine, host, TURNS)

    def test_a_host_that_runs_command_with_values_leaves_them_too(self):
        def own_executor(connection):
            def execute(task):
                with connection:
                    cursor = connection.execute(task.command, task.values)
                    return json.dumps([dict(zip([name for name, *_ in cursor.description], row)) for row in cursor])

            return execute

        def with_own_executor(jobs):
            return self.in_python(jobs, own_executor)

        # What is left out needs several statements, a count of changes, or a setting of the connection.
        simple = [turn for turn in TURNS if not turn.reply and not re.search(r'[;"]|loan', "".join(turn.steps))]
        self.hold("sqlite", with_own_executor, simple)

    def test_a_connection_inside_a_transaction_is_refused_and_keeps_its_work(self):
        for engine, ready in (("sqlite", dialc.sqlite_executor), ("postgres", dialc.postgres_executor)):
            with self.connect(self.make(engine, "busy")) as connection:
                connection.execute("DELETE FROM item")
                executors = {"sql": ready(connection)}
                text = Turn("", ["SELECT 1"]).text()
                turn = dialc.Compiler().run(text, allow=["sql"], ask=lambda _: True, executors=executors)
                self.assertIn("commit first", turn.reply())
                self.assertEqual(connection.execute("SELECT count(*) FROM item").fetchone(), (0,))


main()
