# RUN: %unittest
"""What a run makes of a mended turn, of braces that are text, of bare references and of cards."""
import json
import xml.etree.ElementTree as xml
from pathlib import Path

from harness import Case, envelope, main

ASK = '<dial-ask id="n" response-type="number" yield="n:done">How many?</dial-ask>'
CARDS = '<dial-payload>[{"id": "a"}, {"id": "b,c"}, {"id": "d"}]</dial-payload>'
EXECUTOR = ("--action-executor", "cat >> call")


def proposal(arguments, attributes=""):
    suggest = f'<dial-suggest id="p" action="add" {attributes}>Add?</dial-suggest>'
    return f'{suggest}<dial-declare context-key="pSuggestion">{arguments}</dial-declare>'


class Runs(Case):
    def shown(self, acts, *words, status=0):
        Path("turn.dial").write_text(envelope(acts))
        return self.dialc("run", "turn.dial", *words, status=status)

    def arguments(self):
        return json.loads(Path("call").read_text())["arguments"]

    def test_the_mended_text_is_shown_and_called_and_the_reply_says_so(self):
        done = self.shown(proposal("{size: True,}"), *EXECUTOR, "--answer", "p=selected", "--reply", "reply")
        self.assertIn('{"size":true}', done.stdout)
        self.assertIn("dialc: mended: the arguments are not valid JSON", done.stderr)
        self.assertEqual(self.arguments(), {"size": True})
        [fault] = json.loads(xml.parse("reply").getroot()[-1][0].text)["mended"]
        self.assertIn("[invalid-arguments]", fault)

    def test_a_turn_with_an_error_left_is_refused_as_it_was_written(self):
        acts = proposal("{size: 1}") + '<dial-inform observe="nothing">A</dial-inform>'
        done = self.shown(acts, *EXECUTOR, "--answer", "p=selected", status=1)
        self.assertIn("{size: 1}", done.stderr)
        self.assertFalse(Path("call").exists())

    def test_a_mended_turn_resumes_even_after_its_action_is_gone(self):
        acts = ASK + proposal("{size: {{n}},}", 'observe="n:done"')
        self.shown(acts, *EXECUTOR, "--state", "state", "--answer", "n=3", status=3)
        self.shown(acts, *EXECUTOR, "--state", "state", "--answer", "p=selected")
        self.assertEqual(self.arguments(), {"size": 3})

        self.shown(acts, *EXECUTOR, "--state", "other", status=3)
        Path("actions.json").write_text("[]")
        words = ("--state", "other", "--actions", "actions.json", "--answer", "n=3", "--reply", "reply")
        self.shown(acts, *EXECUTOR, *words, status=1)
        self.assertIn('"node":"n","outcome":"answered"', Path("reply").read_text())

    def test_an_escaped_brace_is_text_everywhere(self):
        text = "&#123;{n}} {{n}}"
        acts = ASK + proposal('{"a": "%s", "b": "\\u007b{n}}"}' % text, 'observe="n:done"')
        acts += f'<dial-declare context-key="k" observe="n:done">{text}</dial-declare>'
        acts += f'<dial-inform observe="n:done">Prose: {text}. Key: {{{{k}}}}.</dial-inform>'
        acts += f'<dial-execute observe="n:done"><step>echo "{text} &#123;{{unset}}}}" > out</step></dial-execute>'
        done = self.shown(acts, *EXECUTOR, "--allow", "shell", "--answer", "n=3", "--answer", "p=selected")
        self.assertIn("Prose: {{n}} 3. Key: {{n}} 3.", done.stdout)
        self.assertEqual(self.arguments(), {"a": "{{n}} 3", "b": "{{n}}"})
        self.assertEqual(Path("out").read_text(), "{{n}} 3 {{unset}}\n")

    def test_a_bare_reference_is_the_value_itself(self):
        data = '{"bare": {{n.value}}, "quoted": "\\"{{n}}", "list": [{{n}}], "unset": {{later}}}'
        for content in (data, f"<dial-payload>{data}</dial-payload>"):
            acts = ASK + f'<dial-declare context-key="k" observe="n:done">{content}</dial-declare>'
            done = self.shown(acts + '<dial-inform observe="n:done">{{k}}</dial-inform>', "--answer", "n=3")
            self.assertIn('{"bare":3,"quoted":"\\"3","list":[3],"unset":"{{later}}"}', done.stdout)

    def test_several_cards_are_a_list(self):
        acts = f'<dial-suggest id="s" multi="true">{CARDS}</dial-suggest>'
        for answer, ids in (("d, a,d", ["d", "a"]), ("b,c", ["b,c"]), ("2,3", ["b,c", "d"])):
            records = self.run_turn(envelope(acts), "--answer", f"s={answer}")
            self.assertEqual([card["id"] for card in records["s"]["value"]], ids)
        self.shown(acts, "--answer", "s=a,x", status=2)
        self.shown(acts.replace("true", "false"), "--answer", "s=a,d", status=2)

    def test_an_action_gets_one_card_and_never_an_empty_object(self):
        several = f'<dial-suggest id="p" action="add" multi="true">{CARDS}</dial-suggest>'
        for answer in ("selected", "a,d"):
            self.assertIn("one card", self.shown(several, *EXECUTOR, "--answer", f"p={answer}", status=3).stdout)
        self.assertFalse(Path("call").exists())
        only = '<dial-suggest id="p" action="add"><dial-payload>[{"id": "d"}]</dial-payload></dial-suggest>'
        for acts, answer in ((several, "d"), (only, "selected")):
            done = self.shown(acts, *EXECUTOR, "--answer", f"p={answer}")
            self.assertEqual(self.arguments(), {"id": "d"})
            Path("call").unlink()
        self.assertIn('add {"id":"d"}', done.stdout)


main()
