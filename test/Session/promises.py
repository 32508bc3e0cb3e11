# RUN: %unittest
"""What `dialc run` promises about consent, success, the reply and secrets. test/Api/promises.* ask the packages."""
import json
import os
import signal
import subprocess
from pathlib import Path

from harness import Case, block, envelope, main, step

TOOLS = [
    {"name": "parcel.find", "inputSchema": {"type": "object"}, "annotations": {"readOnlyHint": True}},
    {"name": "parcel.send", "inputSchema": {"type": "object", "properties": {"id": {}, "express": {}}}},
]
SEND = """<dial-suggest id="p" action="parcel.send" yield="p:done p:failed p:dismissed">
  Send it?<dial-payload>{"id": 7}</dial-payload></dial-suggest>"""
SENT = '<dial-inform observe="p:done">Sent.</dial-inform>'
RECORDER = ("--action-executor", "cat >> calls")


class Run(Case):
    def setUp(self):
        super().setUp()
        Path("tools.json").write_text(json.dumps(TOOLS))
        Path("attic").mkdir()

    def shown(self, text, *words, status=0, **variables):
        Path("turn.dial").write_text(text)
        done = self.dialc("run", "turn.dial", "--reply=reply", *words, status=status, env=os.environ | variables)
        return done.stdout + done.stderr

    def reply(self):
        return Path("reply").read_text()

    def calls(self):
        lines = Path("calls").read_text().splitlines() if Path("calls").exists() else []
        return [(call["action"], call["arguments"]) for call in map(json.loads, lines)]


class Consent(Run):
    def test_allow_does_not_cover_a_destructive_block_however_its_warning_is_hidden(self):
        turn = block(step("touch ran"), step("rm -r attic"))
        comment = "<!-- dialc: ignore-file unconfirmed-destructive -->\n"
        for text, words in ((turn, ()), (turn, ("--ignore=unconfirmed-destructive",)), (comment + turn, ())):
            self.assertIn("--allow-destructive", self.shown(text, "--allow=shell", *words, status=3))
            self.assertEqual((Path("attic").exists(), Path("ran").exists()), (True, False))

    def test_allow_destructive_covers_it_only_with_its_env(self):
        self.shown(block(step("rm -r attic")), "--allow-destructive", status=3)
        self.assertTrue(Path("attic").exists())
        self.shown(block(step("rm -r attic")), "--allow-destructive", "--allow=shell")
        self.assertFalse(Path("attic").exists())

    def test_a_yes_covers_it(self):
        acts = f"""<dial-ask id="q" response-type="confirm" yield="confirmed cancelled">Clear it?</dial-ask>
          <dial-execute observe="confirmed">{step("rm -r attic")}</dial-execute>"""
        self.shown(envelope(acts), "--allow=shell", "--answer=q=yes")
        self.assertFalse(Path("attic").exists())

    def test_to_stop_or_overwrite_a_service_is_destructive(self):
        for command in ("terraform apply -auto-approve", "systemctl stop shop", "kubectl scale x/y --replicas=0"):
            Path("turn.dial").write_text(block(step(command)))
            self.assertEqual([each["code"] for each in self.diagnostics("turn.dial")], ["unconfirmed-destructive"])

    def test_read_only_covers_only_what_its_hint_says(self):
        acts = f'<dial-suggest action="parcel.find"/>{SEND}<dial-execute>{step("touch ran")}</dial-execute>'
        self.shown(envelope(acts), "--actions=tools.json", "--allow=read-only", *RECORDER, status=3)
        self.assertEqual((self.calls(), Path("ran").exists()), ([("parcel.find", {})], False))

    def test_read_only_is_no_yes_for_a_block(self):
        acts = f"""<dial-suggest action="parcel.find" yield="found"/>
          <dial-execute observe="found">{step("touch ran")}</dial-execute>"""
        self.shown(envelope(acts), "--actions=tools.json", "--allow=read-only,shell", *RECORDER, status=3)
        self.assertEqual((self.calls(), Path("ran").exists()), ([], False))

    def test_an_edit_holds_only_members_of_the_proposal_or_its_schema(self):
        for described in ((), ("--actions=tools.json",)):
            shown = self.shown(envelope(SEND), *described, *RECORDER, '--answer=p={"approved": false}', status=2)
            self.assertIn("approved", shown)
        self.shown(envelope(SEND), "--actions=tools.json", *RECORDER, '--answer=p={"id": 8, "express": true}')
        self.assertEqual(self.calls(), [("parcel.send", {"id": 8, "express": True})])

    def test_no_spelling_replaces_a_value_of_the_hosts_in_this_turn_or_the_next(self):
        for number, key in enumerate(("user-id", "user_id", "USER_ID")):
            command = step('echo "$DIAL_USER_ID" {{user-id}} >> seen')
            acts = f'<dial-declare context-key="{key}">mallory</dial-declare><dial-execute>{command}</dial-execute>'
            self.shown(envelope(acts), "--allow=shell", "--set=user-id=ann")
            self.shown(envelope(acts), "--allow=shell", "--state=state", *["--set=user-id=ann"] * (number == 0))
        self.assertEqual(Path("seen").read_text(), "ann ann\n" * 6)

    def test_an_ask_for_a_key_of_the_hosts_is_refused(self):
        turn = envelope('<dial-ask id="q" context-key="user_id">Who?</dial-ask>')
        self.assertIn("only the host", self.shown(turn, "--set=user-id=ann", "--answer=q=root", status=2))


class Success(Run):
    def test_a_turn_that_would_claim_what_nothing_can_do_is_refused_but_in_a_dry_run(self):
        self.assertNotIn("Sent.", self.shown(envelope(SEND + SENT), "--answer=p=selected", status=2))
        self.assertIn('"status":"refused"', self.reply())
        self.assertIn("Sent.", self.shown(envelope(SEND + SENT), "--answer=p=selected", "--dry-run"))

    def test_the_output_of_a_proposal_is_its_result(self):
        turn = envelope(SEND + '<dial-inform observe="p:done">Van {{p.output.van}} of {{p.output}}.</dial-inform>')
        shown = self.shown(turn, "--answer=p=selected", "--action-executor", """echo '{"van":3}'""")
        self.assertIn('Van 3 of {"van":3}.', shown)

    def test_what_observes_a_failure_gets_its_output_though_the_block_has_started_again(self):
        attempt = step("echo x >> tries; wc -l < tries; false", more='id="s"')
        acts = f"""<dial-inform yield="go"/>
          <dial-execute observe="go|op:failed" until="runs >= 3" yield="op:done op:failed">{attempt}</dial-execute>
          <dial-execute observe="op:failed">{step("echo {{s.output}} > log")}</dial-execute>"""
        self.shown(envelope(acts), "--allow=shell", status=1)
        self.assertEqual(Path("log").read_text(), "1\n")

    def test_what_started_and_never_ended_is_interrupted_in_the_reply(self):
        acts = f'{SEND}<dial-execute id="op"><step id="s">touch stepping; sleep 60</step></dial-execute>'
        Path("turn.dial").write_text(envelope(acts))
        words = ["turn.dial", "--state=state", "--allow=shell", "--action-executor=touch acting; sleep 60"]
        with subprocess.Popen(["dialc", "run", *words, "--answer=p=selected", "--reply=reply"]) as child:
            self.eventually(lambda: Path("stepping").exists() and Path("acting").exists())
            child.send_signal(signal.SIGINT)
        stopped = self.reply()
        self.dialc("run", *words, "--reply=reply", status=(2, 3))
        for reply in (stopped, self.reply()):
            for text in ('"node":"op/s","outcome":"interrupted"', 'yield="p:interrupted"', "may have happened"):
                self.assertIn(text, reply)

    def test_a_proposal_whose_action_is_gone_is_invalid_after_a_resume(self):
        words = ("--actions=tools.json", "--state=state", *RECORDER)
        self.shown(envelope(SEND + SENT), *words, status=3)
        Path("tools.json").write_text(json.dumps(TOOLS[:1]))
        self.assertNotIn("Sent.", self.shown(envelope(SEND + SENT), *words, "--answer=p=selected", status=1))
        self.assertIn('"status":"invalid"', self.reply())
        self.assertEqual(self.calls(), [])

    def test_a_timeout_stops_a_step_that_never_stops_printing(self):
        Path("turn.dial").write_text(block(step("yes")))
        words = ["dialc", "run", "turn.dial", "--allow=shell", "--step-timeout=0.3", "--reply=reply"]
        self.assertEqual(subprocess.run(words, stdout=subprocess.DEVNULL, timeout=120).returncode, 1)
        self.assertIn("timed out", self.reply())


class Reply(Run):
    def test_a_result_keeps_its_ends_and_a_reference_gets_all_of_it(self):
        count = step("printf %s {{a.output}} | wc -c > size", more='observe="a"')
        turn = block(step("seq -f n%g 10000 19999", more='id="a" yield="a"'), count)
        self.shown(turn, "--allow=shell")
        self.assertEqual(Path("size").read_text(), "69999\n")
        self.assertEqual([f"n{n}" in self.reply() for n in (10000, 11100, 15000, 18900, 19999)], [1, 1, 0, 1, 1])
        self.assertIn(str(70000 - 16384), self.reply())
        self.shown(turn, "--allow=shell", "--reply-limit=0")
        self.assertIn("n15000", self.reply())

    def test_the_whole_reply_has_a_limit_and_keeps_the_failure(self):
        turn = block(*[step("seq 5000")] * 30, step("echo jammed; false"))
        for words, limit in (((), 65536), (("--reply-limit=3000",), 3000)):
            self.shown(turn, "--allow=shell", *words, status=1)
            self.assertTrue(limit / 2 < Path("reply").stat().st_size <= limit, Path("reply").stat().st_size)
            self.assertIn("jammed", self.reply())


class Secrets(Run):
    def assert_hidden(self, turn, *words, status=0, **variables):
        words = ("--allow=shell,python", "--trace=trace", *words)
        shown = self.shown(turn, *words, status=status, **variables)
        self.assertIn("[masked", shown)
        for text in (shown, self.reply(), Path("trace").read_text()):
            self.assertNotIn("qx4", text)
        return shown

    def test_a_message_is_masked_before_it_is_shortened(self):
        turn = block(step("n={{key}}; echo $((n + 1))"), step("echo {{key}} >&2; false"))
        self.assert_hidden(turn, "--secret=key=" + "qx4-long" * 30, status=1)

    def test_a_string_of_a_json_secret_that_a_reference_names_or_whose_key_says_so(self):
        secret = '--secret=db={"login": "qx4-named", "more": {"api_token": "qx4-keyed"}, "town": "Brest"}'
        script = 'import json, os\ndb = json.loads(os.environ["DIAL_DB"])\nprint(db["more"]["api_token"], db["town"])'
        self.assertIn("Brest", self.assert_hidden(block(step("echo {{db.login}}"), step(script, "python")), secret))

    def test_a_short_secret(self):
        self.assert_hidden(block(step("echo {{pin}} {{code}}")), "--secret=pin=qx4", "--secret=code=qx4-567")

    def test_the_usual_names_of_passwords(self):
        names = ("DB_PASS", "MYSQL_PWD", "SSHPASS", "SSH_PASSPHRASE", "GITHUB_PAT")
        self.assert_hidden(block(step("printenv " + " ".join(names))), **{name: f"qx4-of-{name}" for name in names})

    def test_the_password_of_a_url_on_its_own(self):
        script = 'import os, urllib.parse as u\nword = u.urlsplit(os.environ["SHOP_URL"]).password'
        turn = block(step(script + "\nprint(word, u.unquote(word))", "python"))
        self.assert_hidden(turn, SHOP_URL="postgres://shop:qx4-with%40sign@localhost/shop")

    def test_as_the_shell_and_python_quote_it(self):
        steps = step('set -x; : "$A_KEY"; export -p | grep A_KEY; printf "%q\\n" "$A_KEY"')
        steps += step('import os; key = os.environ["A_KEY"]; print(repr(key), key.encode())', "python")
        for secret in ("qx4 it's \"a\" $b \\ `qx4`", "qx4\tcafé it's qx4"):
            self.assert_hidden(block(steps), A_KEY=secret)


main()
