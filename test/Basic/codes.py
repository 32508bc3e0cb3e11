# RUN: %unittest
import json
import re
from pathlib import Path

from harness import ROOT, Case, main


class Codes(Case):
    def test_each_wrong_example_gives_its_code_and_each_right_one_nothing(self):
        codes = json.loads(self.dialc("explain", "--format=json").stdout)
        self.assertGreater(len(codes), 30)
        Path("docs").symlink_to(ROOT / "docs")
        Path("actions.json").write_text('[{"name": "lamp.dim"}]')
        for code in codes:
            words = code["command"].split()
            for example, expected in (("wrong", {code["code"]}), ("right", set())):
                with self.subTest(code=code["code"], example=example):
                    Path(words[-1]).write_text(code[example])
                    done = self.dialc(*words, status=int(bool(expected) and code["severity"] == "error"))
                    output = done.stdout + done.stderr
                    self.assertEqual(
                        set(re.findall(r"(?m)^\S+ (?:error|warning): .* \[([a-z-]+)\]$", output)), expected
                    )
                    self.assertEqual("  help: " in output, bool(expected))

    def test_an_unknown_code_gets_the_nearest(self):
        self.assertIn("did you mean 'scope-leak'", self.dialc("explain", "scope-leek", status=2).stderr)


main()
