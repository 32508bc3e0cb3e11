# RUN: %unittest
import base64
import itertools
import os
from pathlib import Path

from harness import block, main, step
from stored import StateCase, lines

SECRET = 'zq9/"plümé"\\xw71'
PIECES = ("zq9", "xw71")


class Masking(StateCase):
    def run_hidden(self, *words, status=0, **variables):
        """Checks that no piece of the secret is shown or written down, and returns what was shown."""
        done = self.resume(
            "--allow=python", "--trace=trace", "--reply=reply", *words, status=status, env={**os.environ, **variables}
        )
        shown = done.stdout + done.stderr
        for text in (shown, *(Path(name).read_text("latin-1") for name in ("trace", "reply", "state"))):
            self.assertEqual([piece for piece in PIECES if piece in text], [])
        return shown

    def test_which_variables_are_secrets(self):
        secret = ("MY_API_KEY", "apiKey", "PGPASSWORD", "GH_TOKEN", "APP_SECRETS", "CLOUD_CREDENTIALS", "NAMED")
        variables = {name: f"zq9-{name}-value" for name in secret}
        variables |= {"KEYBOARD": "plain-layout", "MONKEY": "plain-animal", "SHORT_KEY": "7 bytes"}
        Path("turn.dial").write_text(block(step("printenv " + " ".join(variables))))
        shown = self.run_hidden("--env", "NAMED", **variables)
        for text in ("[masked GH_TOKEN]", "plain-layout", "plain-animal", "7 bytes"):
            self.assertIn(text, shown)
        self.assertEqual({Path(name).stat().st_mode & 0o777 for name in ("trace", "reply", "state")}, {0o600})

    def test_a_secret_that_is_split_escaped_cut_or_of_several_lines(self):
        script = """
import json, os, sys, time, urllib.parse
key = os.environ["A_KEY"]
for character in key:
    print(character, end="", flush=True)
    time.sleep(0.01)
print(json.dumps(key), json.dumps(key, ensure_ascii=False), urllib.parse.quote(key, safe=""), file=sys.stderr)
print(os.environ["PEM_KEY"])
"""
        cut = 'import os; k = os.environ["A_KEY"]; n = 512 * 1024 - 6; print("-" * n + k + "-" * n + k + "-" * n)'
        Path("turn.dial").write_text(block(step(script, "python"), step(cut, "python")))
        self.run_hidden(A_KEY=SECRET, PEM_KEY="BEGIN\nzq9zq9\nEND")
        self.assertIn("output truncated", Path("reply").read_text())

    def test_a_secret_in_base64_at_each_place_and_wrapped_anywhere(self):
        script = """
import base64, os
for count in range(60):
    data = b"u" * count + b":" + os.environb[b"A_KEY"] + b"!" * (count % 4)
    print("Basic", base64.b64encode(data).decode(), base64.urlsafe_b64encode(data).decode(), ".")
    for line in base64.encodebytes(data).decode().splitlines():
        print(line, flush=True)
    print(".")
"""
        Path("turn.dial").write_text(block(step(script, "python")))
        key = SECRET + "???>>>~~~"
        texts = [self.run_hidden(A_KEY=key), *(Path(name).read_text("latin-1") for name in ("trace", "reply", "state"))]
        self.assertEqual(texts[0].count("[masked A_KEY]"), 180)
        for before, encode in itertools.product((b"", b"u", b"uu"), (base64.b64encode, base64.urlsafe_b64encode)):
            form = encode(before + key.encode()).decode()
            pieces = [form[at:][:6] for at in range(len(form) - 6)]
            self.assertEqual([piece for piece in pieces for text in texts if piece in text], [])

    def test_later_steps_get_the_true_output_but_not_after_a_resume(self):
        self.write(
            '<dial-execute id="get" yield="got"><step id="key" yield="k">printenv A_KEY</step>'
            '<step observe="k">printf "%s\\n" {{key.output}} >> log</step></dial-execute>'
            '<dial-ask id="q" observe="got" response-type="confirm" yield="confirmed">Use {{key.output}}?</dial-ask>'
            '<dial-execute observe="confirmed"><step>echo {{key.output}} >> log</step></dial-execute>'
        )
        self.assertIn("Use [masked A_KEY]?", self.run_hidden(status=3, A_KEY=SECRET))
        self.assertIn("holds a secret", self.run_hidden("--answer", "q=yes", status=1, A_KEY=SECRET))
        self.assertEqual(lines(), [SECRET])

    def test_a_secret_flag_is_for_one_run(self):
        self.write(
            '<dial-ask id="q" response-type="confirm" yield="confirmed">Log in with {{pass}}?</dial-ask>'
            '<dial-execute observe="confirmed"><step>echo "$DIAL_PASS $DIAL_PIN" >> log</step></dial-execute>'
        )
        flags = ("--secret", "pass=" + SECRET, "--secret", "pin=zq9")
        self.run_hidden(*flags, status=3)
        self.assertIn("a secret of an earlier run", self.run_hidden("--answer", "q=yes", status=2))
        self.run_hidden(*flags, "--answer", "q=yes")
        self.assertEqual(lines(), [SECRET + " zq9"])
        self.run_hidden("--turn-id", "next", status=2)

    def test_a_set_value_that_holds_a_secret_must_be_given_again(self):
        self.write('<dial-execute><step>echo "$DIAL_URL" >> log</step></dial-execute>')
        self.run_hidden("--set", "url=//" + SECRET, A_KEY=SECRET)
        self.assertIn("holds a secret", self.run_hidden("--turn-id", "next", status=1))
        self.assertEqual(lines(), ["//" + SECRET])


main()
