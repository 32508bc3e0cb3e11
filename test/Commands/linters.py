# RUN: %unittest
"""`check --lint`, with the real ShellCheck and pyflakes."""
import json
import os
import shutil
from pathlib import Path

from harness import Case, block, main, step

BOTH = "--lint=shellcheck,pyflakes"


class Linters(Case):
    def findings(self, turn, *words):
        Path("turn.dial").write_text(turn)
        return [each for each in self.diagnostics(BOTH, *words, "turn.dial") if each["code"] == "lint"]

    def test_a_finding_is_at_its_place_in_the_file(self):
        turn = block(
            "<step>\n    echo {{größe}} &amp;&amp; true\n    \techo é; rm $name\n</step>",
            "<step env='python'>\n    print('灯', {{size}}, 1 &lt; 2, missing)\n</step>",
            "<step env='python'>while True print(1)</step>",
        )
        Path("turn.dial").write_text(turn)
        shown = self.dialc("check", BOTH, "turn.dial").stdout
        self.assertIn("turn.dial:5:17: warning: ShellCheck SC2086", shown)
        self.assertIn("turn.dial:8:36: warning: pyflakes: undefined name 'missing'", shown)
        self.assertIn("turn.dial:10:31: warning: pyflakes: invalid syntax", shown)

    def test_a_reference_draws_no_finding(self):
        shell = 'cd {{a}}; [ "{{a}}" = x ] || [ {{n}} -gt 1 ]; sort {{a}} > {{b}}; case {{a}} in x) exit {{n}};; esac'
        python = "import os\nprint({{a}}, f'{{a}}', f'{ {{b.c}} }')"
        keys = "".join(f'<dial-declare context-key="{key}">1</dial-declare>' for key in "abn")
        turn = block(step(shell), step(python, "python")).replace("<dial-execute", keys + "<dial-execute")
        self.assertEqual(self.findings(turn), [])

    def test_a_step_with_an_error_is_not_reported_twice(self):
        self.assertEqual(self.findings(block(step("if true; then"))), [])

    def test_a_comment_hides_a_finding_and_is_not_unused_without_the_flag(self):
        turn = block("<!-- dialc: ignore lint -->" + step("rm $1"), step("ls $2"))
        self.assertEqual(len(self.findings(turn)), 1)
        self.assertEqual(self.diagnostics("turn.dial"), [])

    def test_many_files_and_standard_input_keep_their_own_findings(self):
        for number in range(120):
            Path(f"{number}.dial").write_text(block(step(f"print(name{number % 110})", "python")))
        done = self.dialc("check", BOTH, "--format=json", ".", "-", input=block(step("print(piped)", "python")))
        diagnostics = json.loads(done.stdout)["diagnostics"]
        found = {Path(each["file"]).stem: each["message"].split("'")[1] for each in diagnostics}
        self.assertEqual(found, {"<stdin>": "piped", **{str(n): f"name{n % 110}" for n in range(120)}})

    def test_a_linter_that_is_unknown_missing_or_broken_is_exit_2(self):
        Path("turn.dial").write_text(block(step("true")))
        self.assertIn("takes shellcheck and pyflakes", self.dialc("check", "--lint=ruff", ".", status=2).stderr)
        os.symlink(shutil.which("dialc"), "dialc")
        bare = {"PATH": str(self.folder)}
        self.assertIn("not on the PATH", self.dialc("check", BOTH, ".", status=2, env=bare).stderr)
        broken = {**os.environ, "SHELLCHECK_OPTS": "--no-such-flag"}
        self.assertIn("'shellcheck' failed", self.dialc("check", BOTH, ".", status=2, env=broken).stderr)


main()
