# RUN: %unittest
import json
from pathlib import Path

from awkward import awkward_values, for_each, set_flags
from harness import Case, block, envelope, main, step

# Each expression, and the text that it has around the value.
POSITIONS = [
    ("REF", "", ""),
    ("'aREFb'", "a", "b"),
    ('"REF"', "", ""),
    ('"""a\n"REF" """', 'a\n"', '" '),
    ("r'\\d\\REF'", "\\d\\", ""),
    ("'\\\\REF\\n'", "\\", "\n"),
    ("b'REF'.decode()", "", ""),
    ("f'{1}REF{{'", "1", "{"),
    ("f'{REF}'", "", ""),
    ("f\"{'<REF>'[1:]}\"", "", ">"),
    ("'{}REF'.format(1)", "1", ""),
    ("'REF%d' % 1", "", "1"),
]


class Python(Case):
    def python(self, text, *words, status=0):
        return self.run_turn(block(step(text, "python", 'id="s"')), "--allow", "python", *words, status=status)["op/s"]

    def test_a_value_arrives_whole_in_each_position(self):
        values = awkward_values()
        lists = ",\n".join("[" + ",\n".join(for_each(values, each)) + "]" for each, _, _ in POSITIONS)
        got = json.loads(self.python(f"import json\nprint(json.dumps([{lists}]))", *set_flags(values))["stdout"])
        self.assertEqual(got, [[before + value + after for value in values] for _, before, after in POSITIONS])

    def test_a_bare_value_keeps_its_type_and_lines_keep_their_numbers(self):
        turn = envelope(
            '<dial-declare context-key="d">{"n": -2, "on": true, "no": null, "list": [1, "a\\nb"]}</dial-declare>'
            '<dial-execute id="op"><step id="s" env="python">'
            'print({{d.n}} ** 2, {{d.on}}, {{d.no}}, {{d.list}}, len("{{d.list.1}}"))  # {{d.list.1}}\n1 / 0'
            "</step></dial-execute>"
        )
        record = self.run_turn(turn, "--allow", "python", status=1)["op/s"]
        self.assertEqual(record["stdout"], "4 True None [1, 'a\\nb'] 3\n")
        self.assertIn('step.py", line 2', record["stderr"])

    def test_an_empty_value_fails_a_destructive_step_and_a_url(self):
        Path("d").mkdir()
        ask = '<dial-ask id="go" response-type="confirm" yield="yes no">Go?</dial-ask><dial-execute observe="yes"'
        for text in ("import shutil; shutil.rmtree('d/{{v}}')", "print('https://example.com/users/{{v}}')"):
            turn = block(step(text, "python", 'id="s"')).replace("<dial-execute", ask)
            records = self.run_turn(turn, "--allow=python", "--answer=go=yes", "--set=v=", status=1)
            self.assertIn("{{v}} is empty", records["op/s"]["error"])
        self.assertTrue(Path("d").exists())

    def test_a_loop_over_a_text_of_the_host_fails_unrun(self):
        self.assertIn("characters", self.python("for s in {{v}}: print(s)", "--set=v=ab", status=1)["error"])

    def test_it_imports_from_the_working_folder_and_multiprocessing_works(self):
        Path("local.py").write_text("value = 7")
        text = (
            "import local, multiprocessing\ndef scale(n): return n * local.value\nif __name__ == '__main__':\n"
            "    with multiprocessing.get_context('spawn').Pool(1) as pool: print(pool.map(scale, [1, 2]))"
        )
        self.assertEqual(self.python(text, "--step-timeout", "100")["stdout"], "[7, 14]\n")

    def test_what_it_writes_beside_its_own_file_is_in_the_working_folder(self):
        write = "pathlib.Path(own).with_name('a').open('a').write('x')"
        self.python(f"import pathlib, sys\nfor own in __file__, sys.argv[0]: {write}")
        self.assertEqual(Path("a").read_text(), "xx")

    def test_a_syntax_error_runs_no_part_of_its_block(self):
        turn = block(
            step("touch made", more='yield="a"'),
            step("print({{v}})", "python", 'observe="a"'),
            step("n = 1\nwhile n print(n)", "python3", 'id="bad" observe="a"'),
        )
        records = self.run_turn(turn, "--allow", "shell,python", "--set", "v=1", status=1)
        self.assertIn("syntax error on line 2", records["op/bad"]["error"])
        self.assertFalse(Path("made").exists())


main()
