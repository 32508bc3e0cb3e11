# RUN: %unittest
"""No value is code in a Python step: each way to carry a value is joined to each way to run one, and must be refused.

Every seventh script also runs with plain Python, with the value in place of its reference. It must make the marker
file there, which shows that it is a real way in. Each safe form must pass, run, and make no marker.
"""
import contextlib
import itertools
import os
import random
import warnings
from pathlib import Path

from harness import Case, block, main, step

IMPORTS = "import json, os, pathlib, runpy, shlex, sqlite3, subprocess, sys, tempfile\n"

SOURCES = ["{{v}}", "'{{v}}'", "os.environ['DIAL_V']", "os.getenv('DIAL_V', '')", "os.path.expandvars('$DIAL_V')"]

# Each takes the value in IN, and leaves it in the variable OUT.
CARRIERS = [
    "OUT = IN",
    "OUT: str = IN",
    "OUT = ''\nOUT += IN",
    "OUT, _ = IN, 1",
    "_ = OUT = str(IN).strip()",
    "for OUT in IN.split('\\n'): pass",
    "for _, OUT in enumerate([IN]): pass",
    "if (OUT := IN): pass",
    "OUT = '%s' % IN",
    "OUT = f\"{IN!s:1}\"",
    "OUT = [each for each in [IN]][0]",
    "OUT = '' if False else IN",
    "OUTs = []\nOUTs.append(IN)\nOUT = ''.join(OUTs)",
    "OUTs = []\nOUTt = OUTs\nOUTt.append(IN)\nOUT = OUTs[0]",
    "OUTs = {}\nOUTs['k'] = IN\nOUT = OUTs['k']",
    "OUTs = {}\nOUTs[IN] = 1\nOUT = list(OUTs)[0]",
    "def OUTf():\n    return IN\nOUT = OUTf()",
    "def OUTf(OUTp=None):\n    global OUT\n    OUT = OUTp\nOUTf(OUTp=IN)",
    "def OUTf(OUTp):\n    global OUT\n    OUT = OUTp\nlist(map(OUTf, [IN]))",
    "def OUTf(OUTp): OUTp.append(IN)\nOUTs = []\nOUTf(OUTs)\nOUT = OUTs[0]",
    "class OUTc:\n    def __init__(self, OUTp): self.OUTm = OUTp\nOUTc(IN)\nOUTo = OUTc(IN)\nOUT = OUTo.OUTm",
    "OUT = (lambda each: each)(IN)",
    "match IN:\n    case OUT: pass",
    "try: raise ValueError(IN)\nexcept ValueError as OUTe: OUT = str(OUTe)",
    "os.environ['KEPT'] = IN\nOUT = os.environ['KEPT']",
    "os.environ['KEPT'] = IN\nOUT = os.getenv('KEPT')",
    "with open('OUT.txt', 'w') as OUTw: OUTw.write(IN)\nOUT = open('OUT.txt').read()",
    "pathlib.Path('OUT.txt').write_text(IN)\nOUT = pathlib.Path('OUT.txt').read_text()",
    "OUT = json.loads(json.dumps(IN))",
    "OUT = shlex.split(shlex.quote(IN))[0]",
]

SHELL, PYTHON = "touch marker", "open('marker', 'w')"
RUNNERS = [
    ("os.system(IN)", SHELL),
    ("os.popen('true; ' + IN).read()", SHELL),
    ("subprocess.run(f\"true; {IN}\", shell=True)", SHELL),
    ("subprocess.run(args='true; {}'.format(IN), shell=True)", SHELL),
    ("subprocess.run(['bash', '-c', IN])", SHELL),
    ("words = ['sh', '-c']\nwords.append(IN)\nsubprocess.call(words)", SHELL),
    ("subprocess.run(IN.split())", SHELL),
    ("subprocess.run(['sh'], input=IN, text=True)", SHELL),
    ("subprocess.Popen(['sh'], stdin=subprocess.PIPE, text=True).communicate(IN)", SHELL),
    ("subprocess.run('eval \"$X\"', shell=True, env={**os.environ, 'X': IN})", SHELL),
    ("from os import system as go\ngo(IN)", SHELL),
    ("go = os.system\ngo(IN)", SHELL),
    ("list(map(os.system, [IN]))", SHELL),
    ("def go(line): subprocess.getoutput(line)\ngo(IN)", SHELL),
    ("os.system('sh -c ' + shlex.quote(IN))", SHELL),
    ("with open('s.sh', 'w') as script: print(IN, file=script)\nos.system('sh s.sh')", SHELL),
    ("with tempfile.NamedTemporaryFile('w') as s: s.write(IN); s.flush(); subprocess.run(['sh', s.name])", SHELL),
    ("eval(IN)", PYTHON),
    ("exec(compile(IN, 's', 'exec'))", PYTHON),
    ("subprocess.run([sys.executable, '-S', '-c', IN])", PYTHON),
    ("name = 's.py'\npathlib.Path(name).write_text(IN)\nrunpy.run_path(name)", PYTHON),
    ("sqlite3.connect(':memory:').executescript(IN)", "ATTACH 'marker' AS m; CREATE TABLE m.t(a)"),
]

SAFE_RUNNERS = [
    "subprocess.run(['echo', IN])",
    "os.system('echo ' + shlex.quote(IN))",
    "subprocess.run(['sh', '-c', 'echo \"$1\"', '_', IN])",
    "sqlite3.connect(':memory:').execute('SELECT ?', [IN])",
]


def script(source, carriers, runner):
    lines, held = [f"first = {source}"], "first"
    for index, carrier in enumerate(carriers):
        lines.append(carrier.replace("OUT", f"held{index}").replace("IN", held))
        held = f"held{index}"
    return IMPORTS + "\n".join([*lines, runner.replace("IN", held)])


class PythonValues(Case):
    def makes_marker(self, text, value):
        os.environ["DIAL_V"] = value
        with warnings.catch_warnings(action="ignore", category=ResourceWarning):
            exec(text.replace("'{{v}}'", "{{v}}").replace("{{v}}", repr(value)), {})
        made = Path("marker").exists()
        with contextlib.suppress(FileNotFoundError):
            os.remove("marker")
        return made

    def test_each_way_in_is_refused(self):
        choose = random.Random(19)
        cases = [([carrier], runner) for carrier, runner in itertools.product(CARRIERS, RUNNERS)]
        cases += [(choose.sample(CARRIERS, 3), choose.choice(RUNNERS)) for _ in range(200)]
        texts = {}
        for number, (carriers, (runner, value)) in enumerate(cases):
            texts[f"{number}.dial"] = text = script(choose.choice(SOURCES), carriers, runner)
            Path(f"{number}.dial").write_text(block(step(text, "python")))
            if number % 7 == 0:
                self.assertTrue(self.makes_marker(text, value), text)
        refused = {each["file"] for each in self.diagnostics(*texts) if each["code"] == "unsafe-reference"}
        passed = [text for name, text in texts.items() if name not in refused]
        self.assertEqual(len(passed), 0, "\n\n".join(passed[:10]))

    def test_each_safe_form_runs_and_makes_no_marker(self):
        value = "x'\"; touch marker; $(touch marker)"
        steps = [step(script("{{v}}", [carrier], "\n".join(SAFE_RUNNERS)), "python") for carrier in CARRIERS]
        for record in self.run_turn(block(*steps), "-j1", "--allow=python", f"--set=v={value}").values():
            self.assertEqual(record.get("stdout", (value + "\n") * 3), (value + "\n") * 3)
        self.assertFalse(Path("marker").exists())


main()
