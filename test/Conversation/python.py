# UNSUPPORTED: sanitize
# RUN: env PYTHONPATH=$PYTHONPATH:$BUILD/python NODE_PATH=$BUILD/node/node_modules %unittest
"""A conversation through the Python package, and the manual's page. Inputs/rules.cjs has the rules themselves."""
import asyncio
import itertools
import os
import re
import subprocess
import sys
from pathlib import Path

import dialc
from harness import ROOT, Case, main

COMPILER = dialc.Compiler(actions=[{"name": "find", "annotations": {"readOnlyHint": True}}, {"name": "refund"}])
FIND = '<dial><dial-suggest id="f" action="find">Look?</dial-suggest></dial>'
REFUND = """<dial><dial-suggest id="r" action="refund" yield="r:done r:failed">Refund?</dial-suggest>
<dial-declare context-key="rSuggestion">{"id": 7}</dial-declare>
<dial-inform observe="r:done">Refunded.</dial-inform></dial>"""
SAY = "<dial><dial-inform>Twelve.</dial-inform></dial>"


async def collect(events):
    return [event async for event in events]


def texts(events):
    shown = {}
    for event in events:
        if event.type == "text":
            shown[event.id] = shown.get(event.id, "") + event.text
        elif event.type == "reset":
            shown = {key: text for key, text in shown.items() if key not in event.ids}
    return list(shown.values())


class Blocking(Case):
    def open(self, *replies, **options):
        self.replies = [*getattr(self, "replies", []), *replies]
        self.keys = getattr(self, "keys", [])
        actions = {"find": lambda _: {"total": 12}, "refund": lambda _, task: self.keys.append(task.key)}
        given = dict(model=self.model, actions=actions, save=self.save, saved=getattr(self, "saved", None))
        return COMPILER.conversation(**given | options)

    def model(self, request):
        self.told = request.messages[-1]["content"]
        if isinstance(reply := self.replies.pop(0), Exception):
            raise reply
        return reply

    def save(self, saved, revision):
        self.saved = saved

    def call(self, chat, name, *arguments):
        return list(getattr(chat, name)(*arguments))

    def test_a_message_that_is_too_long_for_the_model_is_cut_by_the_next(self):
        def model(request):
            if len(request.messages[-1]["content"]) > 50_000:
                raise OSError("too long")
            return self.model(request)

        step = '<dial-suggest action="find" yield="fN:done"><dial-payload>{"n": N}</dial-payload></dial-suggest>'
        steps = "".join((step + '<dial-inform observe="fN:done">Found.</dial-inform>').replace("N", n) for n in "12")
        chat = self.open(f"<dial>{steps}</dial>", SAY, model=model, actions={"find": lambda _: "r" * 12_000})
        self.call(chat, "send", "Look")
        self.assertEqual(self.call(chat, "send", "First " + "x" * 200_000 + " last")[-1].status, "no-reply")
        self.assertEqual(texts(self.call(chat, "send", "Sorry")), ["Twelve."])
        self.assertEqual(self.told.count("r" * 12_000), 2)
        self.assertRegex(self.told, r"First x+\n.dialc: output truncated, \d+ bytes cut.\nx+ last\nSorry$")

    def test_a_look_up_a_proposal_and_a_stale_click(self):
        events = self.call(self.open(FIND, iter(REFUND)), "send", "Refund it")
        self.assertEqual([event.type for event in events], ["start", "result", "ask", "end"])
        self.assertEqual((events[1].output, events[3].status), ({"total": 12}, "waiting"))
        with self.assertRaises(dialc.DialError) as wrong:
            self.call(self.open(), "answer", events[2].id, {"approved": False})
        self.assertEqual(wrong.exception.diagnostics[0].path, "approved")
        self.assertEqual(texts(self.call(self.open(), "answer", events[2].id, True)), ["Refunded."])
        with self.assertRaisesRegex(dialc.DialError, "no open question"):
            self.call(self.open(), "answer", events[2].id, True)
        self.assertEqual(len(self.keys), 1)

    def test_what_node_saved_resumes(self):
        saved = (Path(__file__).parent / "Inputs" / "saved-1.json").read_text()
        chat = self.open(saved=saved, values={"dir": "a"})
        question, _ = self.call(chat, "resume")
        self.call(chat, "answer", question.id, True)
        self.assertEqual(self.keys, ["fixture:2:r:2"])

    def test_a_model_that_fails_or_never_stops_loses_nothing(self):
        endless = itertools.chain(["<dial><dial-inform>"], itertools.repeat("a" * 99_999))
        for bad in (OSError("down"), None, {"content": SAY}, endless):
            chat = self.open(FIND, bad, SAY)
            events = self.call(chat, "send", "How much?")
            self.assertEqual((events[-1].status, texts(events)), ("no-reply", []))
            self.assertEqual(texts(self.call(chat, "send", "")), ["Twelve."])
            self.assertIn('"total":12', self.told)

    def test_a_save_that_throws_starts_nothing(self):
        question = self.call(self.open(REFUND), "send", "a")[0]
        failures = [OSError("full")]

        def save(saved, revision):
            if failures:
                raise failures.pop()

        chat = self.open(save=save)
        with self.assertRaisesRegex(OSError, "full"):
            self.call(chat, "answer", question.id, True)
        self.assertEqual(self.keys, [])
        self.assertEqual(texts(self.call(chat, "answer", question.id, True)), ["Refunded."])

    def test_a_caller_that_stops_reading_loses_no_result(self):
        self.stop_at_start(self.open(FIND, SAY))
        self.assertEqual(texts(self.call(self.open(), "resume")), ["Twelve."])
        self.assertIn('"total":12', self.told)

    def stop_at_start(self, chat):
        for event in chat.send("a"):
            if event.type == "start":
                break


class Asynchronous(Blocking):
    async def model(self, request):
        await asyncio.sleep(0)
        return super().model(request)

    def call(self, chat, name, *arguments):
        return asyncio.run(collect(getattr(chat, f"{name}_async")(*arguments)))

    def stop_at_start(self, chat):
        async def first():
            events = chat.send_async("a")
            await anext(events)
            await events.aclose()

        asyncio.run(first())

    def test_a_model_that_hangs_is_cancelled(self):
        async def chunks():
            yield "<dial><dial-inform>So far"
            await asyncio.Event().wait()

        events = self.call(self.open(chunks(), model_timeout=0.3), "send", "a")
        self.assertEqual((events[-1].status, texts(events)), ("no-reply", []))


class Manual(Case):
    def test_each_example_prints_what_it_says(self):
        page = (ROOT / "docs" / "conversation.md").read_text()
        os.symlink(os.environ["NODE_PATH"], "node_modules")
        for language, command in (("js", ["node", "--input-type=module"]), ("python", [sys.executable])):
            program = "".join(re.findall(f"(?s)```{language}\n(.*?)```", page))
            printed = subprocess.run(command, input=program, text=True, stdout=subprocess.PIPE, check=True).stdout
            self.assertEqual(printed.splitlines(), re.findall(r"(?://|#) prints: (.*)", program))

    def test_the_prompt_is_at_most_6_kb_before_the_hosts_part(self):
        schema = {"type": "object", "properties": {"a" * 60: {"type": "string"}}, "required": ["a" * 60]}
        compiler = dialc.Compiler(
            actions=[{"name": "n" * 40, "inputSchema": schema, "annotations": {"readOnlyHint": True}}],
            envs=["shell", "python", "sql", "http", "mcp"],
            delegates=["desk"],
            renders=["table"],
        )
        language = compiler.prompt(conversation=True).partition("\n# This host")[0]
        self.assertIn('never means "false"', language)
        self.assertLessEqual(len(language.encode()), 6000)


main()
