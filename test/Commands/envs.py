# RUN: %unittest
"""What `check` finds in sql, python and http steps."""
from harness import Case, block, main, step

BAD, UNSAFE, DESTRUCTIVE = "bad-command", "unsafe-reference", "unconfirmed-destructive"

SQL = {
    None: [
        "SELECT E'it\\'s', $a$ it's ( $a$, \"a\"\"(\" /* /* ' */ ' */ FROM t -- it's",
        "SELECT [it's] FROM t /* /* */",
        "SELECT extract(year FROM {{v}}), a[1:{{v}}] FROM \"t_{{v}}\" WHERE a IS DISTINCT FROM {{v}} LIMIT {{v}}",
        "INSERT INTO t VALUES ({{v}}) ON CONFLICT DO UPDATE SET a = '{{v}}'",
        "EXPLAIN DELETE FROM t",
        "DELETE FROM t WHERE 1=1 AND a = 2; DELETE FROM t WHERE 1=0",
        "DELETE FROM t WHERE false; DELETE FROM t WHERE 1<>1",
        "UPDATE t SET a = 1 WHERE (true OR b) AND c; UPDATE t SET a = 1 WHERE t.id = u.id OR b BETWEEN 0 AND 1",
        "DELETE FROM t WHERE a IN (SELECT a FROM u WHERE true); DELETE FROM t WHERE random() = random()",
        "DELETE FROM t WHERE a NOT LIKE '%'; DELETE FROM t WHERE a IS NOT a; DELETE FROM t WHERE a < a",
        "BEGIN; SELECT :v, a[1:n], b::int, c ? 'k', json_object('k':d), e<f AND g>h, i<j>k; COMMIT",
        "SELECT a FROM t ORDER BY a = {{v}}, coalesce(b, {{v}}), c LIKE {{v}}, CASE {{v}} WHEN 1 THEN 2 END"
        " LIMIT 1, {{v}}",
        "PREPARE p AS SELECT $1",
        "INSERT INTO t SELECT 1 WHERE a ON CONFLICT (b) DO UPDATE SET c = NULL, d = NULL",
        "DELETE FROM t WHERE (a = 1 OR a = 2) AND b < 3",
        "CREATE TRIGGER g AFTER INSERT ON t BEGIN SELECT 1; DELETE FROM u; END",
        "CREATE FUNCTION f() RETURNS void AS $$ SELECT 1; DELETE FROM t $$ LANGUAGE sql",
        "DO $$ BEGIN UPDATE t SET a = CASE WHEN b THEN 1 ELSE 2 END WHERE c; END $$",
    ],
    BAD: [
        "SELECT 'it's'",
        "SELECT (1",
        "SELECT 1)",
        "SELECT 1 /* a",
        "DO $$ BEGIN END",
        "```sql\nSELECT 1\n```",
        "SELECT a FROM <table_name>",
        "psql -c 'SELECT 1'",
        ".tables",
        "\\dt",
        "SELECT a FROM t WHERE b = NULL",
        "UPDATE t SET a = NULL WHERE (b <> null)",
        "DELETE FROM t WHERE a = 1 OR a = 2 AND b < 3",
        "SELECT a FROM t WHERE b = ?",
        "SELECT a FROM t WHERE b = $1",
        "BEGIN; SAVEPOINT a; ROLLBACK TO a",
    ],
    "unknown-value": ["SELECT :missing", "SELECT '${{v}}'"],
    UNSAFE: [
        "{{v}}",
        "SELECT * FROM {{v}}",
        "SELECT a_{{v}} FROM t",
        "SELECT * FROM t WHERE {{v}}",
        "SELECT * FROM t ORDER BY {{v}}",
        "SELECT * FROM t ORDER BY id {{v}}",
        "SELECT * FROM t ORDER BY a, lower(t.b) {{v}} LIMIT 5",
        "SELECT * FROM t ORDER BY a, {{v}}",
        "DO $$ BEGIN PERFORM '{{v}}'; END $$",
        "CREATE FUNCTION f() RETURNS int AS 'SELECT {{v}}' LANGUAGE sql",
        "COPY t TO PROGRAM 'gzip > {{v}}'",
    ],
    DESTRUCTIVE: [
        "SELECT $$'$$; DROP TABLE t; --'",
        "EXPLAIN (ANALYZE, VERBOSE) DELETE FROM t",
        "DELETE FROM t WHERE 1=1",
        "DELETE FROM t WHERE 1",
        "update t set a = 0 where TRUE returning a",
        "DELETE FROM t WHERE a = 2 OR ('x' = 'x' AND 2 > 1)",
        "DELETE FROM t WHERE t.id = T.ID AND NOT false AND 0 != 1",
        "DELETE FROM t WHERE name LIKE '%'",
        "WITH gone AS (DELETE FROM t WHERE (1 = 1)) SELECT 1",
        "DO $x$ DECLARE n int; BEGIN IF n > 0 THEN TRUNCATE t; END IF; END $x$",
        "DO $$ BEGIN EXECUTE format('DROP TABLE %I', 't'); END $$",
    ],
}

PYTHON = {
    None: [
        "print('os.system(\"rm -r a\")')  # eval({{v}})",
        "re.compile('{{v}}'); model.eval(); print(f'{{n}}', '{{n}}'.format())",
        "subprocess.run(['grep', '--', {{v}}, 'a'], shell=False)",
        "db.execute('DELETE FROM t ' + condition); form.input(1)",
        "v = {{v}}; print(v)",
        "os.system('ls ' + shlex.quote({{v}}))",
        "name = '{{v}}'\ndb.execute('SELECT ?', [name])",
        "line = f'ls {shlex.quote({{v}})}'\nline += ' -l'\nos.system(line)",
        "words = ['git', 'log']\nif {{v}}: words += ['--author', {{v}}]\nsubprocess.run(words)",
        "import subprocess\ndef run(words, at): subprocess.run(words, cwd=at)\nrun(['git', {{v}}], {{v}})",
        "def git(*words): subprocess.run(['git', *words])\ngit('log', {{v}})",
        "def ask(sql, values): db.execute(sql, values)\nask('SELECT ?', [{{v}}])",
        "ids = {{v}}.split()\nmarks = ','.join('?' for _ in ids)\ndb.execute(f'SELECT {marks}, {len(ids)}', ids)",
        "order = 'DESC' if {{v}} == 'new' else 'ASC'\ndb.execute('SELECT 1 ORDER BY 1 ' + order)",
        "tasks = {'a': 'make'}\nos.system(tasks[{{v}}])",
        "path = os.path.join('d', {{v}})\nos.system('ls ' + os.path.join('a', 'b'))",
        "open('a.txt', 'w').write({{v}})\nos.system('gzip a.txt')",
        "os.system('ls \"$DIAL_V\"'); subprocess.run(['wc'], input={{v}}, text=True)",
        "json.loads({{v}}); json.loads('{{v}}'); json.loads('{\"a\": ' + json.dumps({{v}}) + '}')",
        "post(json={'query': 'query($n: ID) { user(id: $n) { name } }', 'variables': {'n': {{v}}}})",
        "for line in {{v}}.splitlines(): print(f'{line!r:>{3}} {line=}')",
    ],
    UNSAFE: [
        "{{v}}",
        "import {{v}}",
        "total_{{v}} = 1",
        "eval('1 + {{v}}')",
        "os.system(f'ls {{v}}')",
        "name = '{{v}}'\nline = f'ls {name}'\nsubprocess.run(line, check=True, shell=True)",
        "subprocess.run(['bash', '-c', 'ls {{v}}'])",
        "subprocess.run([{{v}}, 'a'])",
        "db.execute(\"SELECT '{{v}}'\")",
        "os.system('echo \"%s\"' % shlex.quote({{v}}))",
        "os.system('bash -c ' + shlex.quote({{v}}))",
        "os.system(os.environ['DIAL_V'])",
        "json.loads('{\"name\": \"{{v}}\"}')",
        "json.loads('[{{v}}]')",
        "name = {{v}}\npost(data=f'{{\"name\": \"{name}\"}}')",
        "post(json={'query': '{ user(name: \"%s\") { id } }' % {{v}}})",
        "frame.query('name == \"{{v}}\"')",
    ],
    DESTRUCTIVE: [
        "os.system(f'rm -r {name}')",
        "subprocess.check_call(['git', 'reset', '--hard'])",
        "db.execute('DROP ' 'TABLE t')",
        "words = ['rm', '-r', 'data']\nsubprocess.run(words)",
    ],
    BAD: ["```python\nprint(1)\n```", "print" + "(" * 201],
    "interactive-command": ["name = input('Who?')"],
    "unknown-value": ["print(v)", "print(f'Hello {v}')"],
}

HTTP = {
    None: [
        'POST https://example.com/a {"n": {{v}},\n"s": "{{v}}"}',
        "GET https://example.com/?$top=1 HTTP/1.1\nAuthorization: Bearer $TOKEN",
        "GET https://example.com/?q=a<b&r=c>d\nFrom: Ann <ann@example.com>",
        "POST https://example.com/\nContent-Type: text/plain\n\nGET https://example.com/b",
        "POST https://example.com/\n\n[urgent] {{v}}",
        'POST https://example.com/ {"query": "query($n: ID) { user(id: $n) { id } }", "variables": {"n": {{v}}}}',
        'POST https://example.com/ {"query": "{{v}}", "text": "query {{v}} (slow)"}',
        'POST https://example.com/\nContent-Type: application/x-ndjson\n\n{"a": 1}\n{"a": 2}',
    ],
    BAD: [
        "fetch the orders",
        'GET https://example.com/a\n\n{"hidden": true}',
        "GET /orders",
        "GET https://example.com/orders/<id>",
        "GET https://example.com/\nAuthorization: Bearer <your token>",
        "GET https://example.com/a\n\nGET https://example.com/b",
        "GET https://example.com/a b",
        "GET https://example.com/?key=$API_KEY",
        "POST https://example.com/\n\n{n: 1}",
        'POST https://example.com/ {"n": 1{{v}}}',
        "curl https://example.com/ -d '{\"n\": 1,}'",
    ],
    UNSAFE: [
        "{{v}} https://example.com/",
        'POST https://example.com/ {"query": "{ user(name: \\"{{v}}\\") { id } }"}',
        'POST https://example.com/\nContent-Type: application/graphql\n\nmutation Add { add(name: "{{v}}") }',
        "GET https://example.com/?query=query+{user(id:{{v}}){name}}",
        'POST https://example.com/ {"message": "{\\"name\\": \\"{{v}}\\"}"}',
    ],
    DESTRUCTIVE: ["curl -sXDELETE https://example.com/a"],
}


class Envs(Case):
    def test_each_command_draws_its_code_and_no_other(self):
        for env, table in (("sql", SQL), ("Python", PYTHON), ("http", HTTP)):
            for code, texts in table.items():
                for text in texts:
                    declared = '<dial-declare context-key="v">a</dial-declare><dial-execute'
                    (self.folder / "turn.dial").write_text(block(step(text, env)).replace("<dial-execute", declared))
                    with self.subTest(text):
                        self.assertEqual([each["code"] for each in self.diagnostics("turn.dial")], [code] * bool(code))

    def test_a_change_of_every_row_is_a_warning_after_a_yes_unless_it_says_so(self):
        ask = '<dial-ask response-type="confirm" yield="yes no">Go?</dial-ask><dial-execute observe="yes"'
        for where, codes in (("", [BAD]), (" WHERE 1 = 1", [BAD]), (" WHERE true", []), (" WHERE b", [])):
            turn = block(step("UPDATE t SET a = true" + where, "sql")).replace("<dial-execute", ask)
            (self.folder / "turn.dial").write_text(turn)
            self.assertEqual([each["code"] for each in self.diagnostics("turn.dial")], codes, where)


main()
