# REQUIRES: wasm
# RUN: %unittest
"""`npx dialc` beside the native program."""
import json
import os
import pty
import shutil
import subprocess
from pathlib import Path

from harness import EXAMPLES, ROOT, Case, envelope, main

PROGRAM = ["node", f"{os.environ['BUILD']}/node/node_modules/dialc/cli.js"]


def contents(folder):
    files = [path for path in Path(folder).rglob("*") if path.is_file()]
    return {str(path.relative_to(folder)): (path.read_bytes(), path.lstat().st_mode) for path in files}


class Program(Case):
    def outcome(self, program, line):
        shutil.copytree(EXAMPLES, "work", symlinks=True)
        script = f'dialc() {{ command {" ".join(program)} "$@"; }}; {line}'
        done = subprocess.run(["bash", "-c", script], cwd="work", stdin=subprocess.DEVNULL, capture_output=True)
        files = contents("work")
        shutil.rmtree("work")
        return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(), files

    def test_it_does_what_the_native_program_does(self):
        for line, status in {
            "dialc --version && dialc --help && dialc check --help && dialc explain race": 0,
            "dialc check . --report sarif=out.sarif": 1,
            f"dialc check --markdown --format=json {ROOT}/docs/language.md": 0,
            "dialc check --jsonl --plan < replies.jsonl": 1,
            "cat backup.dial | dialc plan - && dialc graph <(cat backup.dial)": 0,
            "dialc convert --to=dial --out-dir new/dial flows && dialc diff new/dial flows": 0,
            "chmod 640 backup.dial; ln -s backup.dial link.dial; ln greet.dial h; dialc fmt link.dial greet.dial": 0,
            "dialc test --update backup.dial && dialc test --coverage testing": 0,
            "dialc diff review/old review/new": 1,
            "(echo '<?xml version=\"1.0\" encoding=\"Shift_JIS\"?>'; cat backup.dial) | sed 's/date/ls ~/' "
            "| dialc plan - | grep -c 'ls ~'": 0,
            "(echo '<?xml version=\"1.0\" encoding=\"ISO-8859-1\"?>'; sed 's/Back/\\&#8364;/' backup.dial) "
            "| dialc fmt -": 0,
            "dialc prompt --actions notes-actions.json": 0,
            "iconv -t UTF-16 leak.dial > flows/$'\\xff é.dial'; dialc check flows": 1,
            "git init -q; echo '*.dial' > .gitignore; cp backup.dial b.dial.xml; dialc check -- .; rm -rf .git": 0,
            "dialc check missing.dial; dialc plan backup.dial -o no/such/folder; dialc check --fromat=json": 2,
            "dialc plan backup.dial > /dev/full": 2,
        }.items():
            with self.subTest(line):
                got, wanted = self.outcome(PROGRAM, line), self.outcome(["dialc"], line)
                self.assertEqual(got[0], status, got[2])
                self.assertEqual(got, wanted)

    def test_what_starts_a_process_needs_the_native_program(self):
        turn = EXAMPLES / "greet.dial"
        for words in (
            ["run", turn],
            ["actions"],
            ["check", "--lint=shellcheck", turn],
            ["check", "--schema", ROOT / "schema" / "dial.xsd", turn],
            ["prompt", "--mcp", "a=true"],
            ["prompt", "--state", "file"],
        ):
            done = subprocess.run([*PROGRAM, *words], capture_output=True, text=True)
            self.assertEqual(done.returncode, 2)
            self.assertIn("needs the native dialc", done.stderr)

    def test_a_terminal_gets_colour(self):
        ours, theirs = pty.openpty()
        subprocess.run([*PROGRAM, "check", EXAMPLES / "leak.dial"], stdout=theirs, env=os.environ | {"TERM": "xterm"})
        self.assertIn(b"\x1b[", os.read(ours, 4096))

    def test_each_line_is_answered_before_the_next_comes(self):
        with subprocess.Popen([*PROGRAM, "check", "--jsonl"], stdin=-1, stdout=-1, bufsize=0) as gate:
            for act, ok in (("<dial-inform>Hi</dial-inform>", True), ('<dial-inform observe="x"/>', False)):
                gate.stdin.write(json.dumps({"text": envelope(act)}).encode() + b"\n")
                self.assertEqual(json.loads(gate.stdout.readline())["ok"], ok)

    def test_the_language_server_reports_on_an_open_document(self):
        document = {"uri": "file:///a.dial", "languageId": "dial", "version": 1}
        document["text"] = (EXAMPLES / "leak.dial").read_text()
        with subprocess.Popen([*PROGRAM, "lsp"], stdin=-1, stdout=-1, bufsize=0) as server:
            for message, wanted in (
                ({"id": 1, "method": "initialize", "params": {"capabilities": {}}}, b"hoverProvider"),
                ({"method": "textDocument/didOpen", "params": {"textDocument": document}}, b"scope-leak"),
            ):
                body = json.dumps({"jsonrpc": "2.0", **message}).encode()
                server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
                size = int(server.stdout.readline().split(b":")[1])
                server.stdout.readline()
                self.assertIn(wanted, server.stdout.read(size))


main()
