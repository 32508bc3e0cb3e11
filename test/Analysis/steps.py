# RUN: %unittest
"""What one step takes from another, or from a question, and names that read as alternatives."""
from pathlib import Path

from harness import Case, block, envelope, main, step

ASK = '<dial-ask id="price" yield="given">How much?</dial-ask>'


class Turns(Case):
    def codes(self, turn):
        Path("turn.dial").write_text(turn)
        return [each["code"] for each in self.diagnostics("turn.dial")]

    def after_ask(self, command, env="shell"):
        return envelope(f'{ASK}<dial-execute observe="given">{step(command, env)}</dial-execute>')

    def test_a_python_step_has_only_its_own_names(self):
        first = step("import json, csv as table\nrows = []\nsum = 0\ndef load(): pass", "python", 'yield="read"')
        lost = ["json.dumps(rows)", "table.reader", "f'{rows}'", "a = load()", "rows[0] = 1", "f(a=rows)"]
        kept = [
            "import json; json.dumps(sum([]))",
            "csv, 'rows', a.rows, f(rows=1)  # rows",
            "a, rows = b; rows",
            "[rows for rows in a]",
            "def f(a, rows): return rows",
            "f(lambda rows: rows)",
            "with a as rows: rows",
            "if (rows := a): rows",
            "from a import *\nrows",
        ]
        for code in lost + kept:
            with self.subTest(code):
                turn = block(first, step(code, "python", 'observe="read"'))
                self.assertEqual(self.codes(turn), ["lost-variable"] * (code in lost))

    def test_steps_that_were_meant_to_run_in_the_order_of_the_file(self):
        for commands, codes in [
            (["cd site", "make"], ["lost-variable"]),
            ([". env/bin/activate", "pip list"], ["lost-variable"]),
            (["export MODE=fast", "make"], ["lost-variable"]),
            (["git add .", "git commit -m a"], ["race"]),
            (["git commit -am a", "git push"], ["race"]),
            (["npm ci", "npm test"], ["race"]),
            (["cd site && make", "make"], []),
            (["git -C a pull", "git -C b pull", "git status"], []),
            (["cd a && npm ci", "cd b && npm ci"], []),
            (["npm test", "npm run lint"], []),
        ]:
            with self.subTest(commands):
                self.assertEqual(self.codes(block(*map(step, commands))), codes)

    def test_a_value_in_another_spelling(self):
        for command, env in [
            ('echo "${{price}}"', "shell"),
            ("echo {{context.price}}", "shell"),
            ("SELECT :price", "sql"),
            ("print(price)", "python"),
        ]:
            with self.subTest(command):
                self.assertEqual(self.codes(self.after_ask(command, env)), ["unknown-value"])
                self.dialc("check", "--fix", "--unsafe-fixes", "--strict", "turn.dial")
                self.assertIn("{{price}}", Path("turn.dial").read_text())

    def test_a_dollar_sign_before_a_value(self):
        turn = self.after_ask("echo \"\\${{price}}\" '${{price.usd}} ${{ price }}' > shown")
        self.run_turn(turn, "--allow=shell", "--answer=price=5")
        self.assertEqual(Path("shown").read_text(), "$5 ${{price.usd}} ${{ price }}\n")

    def test_names_that_read_as_alternatives(self):
        refused = ["clean dirty", "ok warning failed", "changed unchanged"]
        for names in refused + ["list prune", "units totals"]:
            informs = "".join(f'<dial-inform observe="{name}">a</dial-inform>' for name in names.split())
            turn = envelope(f'<dial-execute yield="{names}">{step("true")}</dial-execute>{informs}')
            with self.subTest(names):
                self.assertEqual(self.codes(turn), ["ambiguous-outcome"] * (names in refused))

    def test_no_fix_guesses_whether_a_command_follows_the_yes(self):
        for question, names in [
            ("Delete the logs?", "keep delete"),
            ("Keep the logs?", "keep delete"),
            ("Run the tests?", "skip-tests run-tests"),
        ]:
            ask = f'<dial-ask response-type="confirm" yield="{names}">{question}</dial-ask>'
            turn = envelope(f'{ask}<dial-execute observe="{names.split()[1]}">{step("true")}</dial-execute>')
            with self.subTest(question):
                self.assertEqual(self.codes(turn), ["ambiguous-outcome"])
                self.dialc("check", "--fix", "--unsafe-fixes", "turn.dial", status=1)
                self.assertIn(f'yield="{names}"', Path("turn.dial").read_text())

    def test_an_option_that_starts_with_no_and_a_comma_is_a_refusal(self):
        options = '<dial-option value="Yes, send it"/><dial-option value="No, keep it"/>'
        ask = f'<dial-ask id="send" yield="confirmed declined">Send?{options}</dial-ask>'
        turn = envelope(f'{ask}<dial-execute observe="confirmed">{step("touch sent")}</dial-execute>')
        for answer, is_sent in [("No, keep it", False), ("Yes, send it", True)]:
            self.run_turn(turn, "--allow=shell", f"--answer=send={answer}")
            self.assertEqual(Path("sent").exists(), is_sent)


main()
