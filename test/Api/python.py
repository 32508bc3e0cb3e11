# UNSUPPORTED: sanitize
# RUN: env PYTHONPATH=$PYTHONPATH:$BUILD/python %unittest
"""What is the Python package's own. node.test covers the rules that both packages get from the C API."""
import asyncio
import datetime
import decimal
import pickle
import resource
import sqlite3
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import dialc
from harness import ROOT, Case, block, envelope, main, step

GARDEN = (ROOT / "test/Api/Inputs/garden.dial").read_text()
STEP = '<step env="x">go</step>'
compiler = dialc.Compiler(externals={"bell"})


def answer(task):
    return {"bed": "north", "sure": "yes", "order": {"kind": "leek"}}[task.node]


class Package(Case):
    def test_results_have_snake_case_names(self):
        result = compiler.plan("Well.\n" + envelope("<dial-infrom>a</dial-infrom>"))
        self.assertEqual((result.ok, result.plan, result.prose.strip()), (False, None, "Well."))
        fault = result.diagnostics[0]
        self.assertEqual((fault.end_line, fault.fix.edits[0].text), (3, "dial-inform"))
        self.assertEqual(compiler.check(GARDEN), dialc.CheckResult(True, [], ""))
        turn = compiler.start(block('<step id="s" env="x">{{a}}</step>'), literal_braces=True)
        self.assertEqual(turn.next()[0].filled, "{{a}}")
        turn.finish("op/s", ok=False, timed_out=True)
        self.assertEqual(turn.status, "failed")

    def test_a_yes_holds_only_for_its_secrets(self):
        ask = '<dial-ask id="q" response-type="confirm" yield="confirmed">Go?</dial-ask>'
        text = envelope(f'{ask}<dial-execute observe="confirmed">{STEP}</dial-execute>')
        turn = compiler.start(text, secrets={"site": "staging-site"})
        turn.next()
        turn.answer("q", True)
        saved = turn.save()
        self.assertNotIn("staging", saved)
        with self.assertRaisesRegex(dialc.DialError, "'site' had another value"):
            compiler.resume(saved, secrets={"site": "live-site"})
        self.assertEqual(compiler.resume(saved, secrets={"site": "staging-site"}).next()[0].type, "step")

    def test_bad_input_is_a_diagnostic_or_an_exception(self):
        for text in ("\ud800", "\0", b"\xff", bytearray(b"\0"), memoryview(b"\xc3")):
            self.assertEqual([fault.code for fault in compiler.check(text).diagnostics], ["encoding"])
        for text in (None, 3, ["a"], Path("a")):
            self.assertRaises(TypeError, compiler.check, text)
        self.assertRaises(TypeError, compiler.start, GARDEN, values={"a": object()})
        self.assertRaises(ValueError, compiler.start, GARDEN, values={"a": float("nan")})
        self.assertRaises(TypeError, compiler.start(GARDEN).next, 1 << 70)
        self.assertRaises(dialc.DialError, compiler.start, GARDEN, values={"a": "\ud800"})
        self.assertRaises(dialc.DialError, compiler.run, block(STEP), allow="x", executors={"x": self.fail})
        with self.assertRaises(dialc.DialError) as caught:
            compiler.start("prose")
        error = pickle.loads(pickle.dumps(caught.exception))
        self.assertEqual((error.code, error.diagnostics[0].code), ("refused", "no-dial"))

    def test_what_is_not_enforced_is_a_warning(self):
        with self.assertWarnsRegex(dialc.DialWarning, "madeUp"):
            dialc.Compiler(actions=[{"name": "a", "inputSchema": {"type": "object", "madeUp": 1}}])

    def test_a_stream_takes_bytes(self):
        reply = envelope("<dial-inform>é 🌱</dial-inform>").encode()
        stream = compiler.stream()
        events = [event for byte in reply for event in stream.push(bytes([byte]))] + stream.flush()
        self.assertEqual("".join(event.text for event in events if event.type == "text"), "é 🌱")
        self.assertEqual(stream.end(), compiler.plan(reply))

    def test_a_driver_takes_a_bound_sql_command(self):
        name = """o'k "; --"""
        database = sqlite3.connect(":memory:")
        query = """SELECT {{name}} AS "{{name}}", 'to {{size}}', '{{size}}', :size + 1, ':size'"""
        (task,) = compiler.start(block(step(query, "sql")), values={"name": name, "size": 7}).next()
        cursor = database.execute(task.command, task.values)
        self.assertEqual((cursor.description[0][0], cursor.fetchall()), (name, [(name, "to 7", "7", 8, ":size")]))

    def test_an_http_step_comes_as_a_request(self):
        reply = block(step('POST https://example.com/{{name}}\nX-Key: $KEY\n\n{"to": "{{name}}"}', "http"))
        (task,) = compiler.start(reply, values={"name": 'a/"'}, secrets={"KEY": "opensesame"}).next()
        headers = [["X-Key", "opensesame"], ["Content-Type", "application/json"]]
        url, body = "https://example.com/a%2F%22", r'{"to": "a/\""}'
        self.assertEqual(task.request, dialc.Request(method="POST", url=url, headers=headers, body=body))
        turn = compiler.start(reply, values={"name": "a"})
        self.assertEqual((turn.next(), turn.status), ([], "failed"))

    def test_run_calls_handlers_on_its_own_thread(self):
        seen = []

        def garden(task):
            seen.append((task.filled, threading.current_thread()))
            return {"ok": True, "output": "deep"} if task.node == "op/dig" else 1 / 0

        handlers = dict(ask=answer, executors={"garden": garden}, actions={"seeds.order": seen.append})
        waiting = compiler.run(GARDEN, **handlers)
        self.assertEqual((waiting.waiting, seen), (["op"], [{"kind": "leek"}]))
        turn = compiler.run(saved=waiting.save(), consent=lambda task: task.envs == ["garden"], **handlers)
        self.assertEqual(seen[1:], [(text, threading.main_thread()) for text in ("dig north", "sow deep")])
        self.assertEqual(turn.status, "failed")
        self.assertIn("division by zero", turn.reply())

    def test_run_saves_only_the_running_step_as_started(self):
        saves = []
        compiler.run(block(STEP * 2), allow=["x"], executors={"x": lambda task: None}, save=saves.append)
        self.assertEqual(sorted(task.type for task in compiler.resume(saves[0]).next()), ["interrupted", "step"])

    def test_a_result_may_hold_what_a_database_or_a_process_gives(self):
        value = [datetime.date(2020, 1, 2), decimal.Decimal("1.10"), "é".encode(), "\udc80"]
        actions = {"seeds.order": lambda arguments: value}
        turn = compiler.run(GARDEN, ask=answer, executors={"garden": self.fail}, actions=actions)
        self.assertIn('["2020-01-02","1.10","é","\ufffd"]', turn.reply())

    def test_a_handler_that_is_cancelled_stops_the_run(self):
        async def cancelled(task):
            raise asyncio.CancelledError

        run = compiler.run_async(block(STEP), allow=["x"], executors={"x": cancelled})
        self.assertRaises(asyncio.CancelledError, asyncio.run, run)

    def test_run_refuses_an_asynchronous_handler(self):
        with self.assertRaisesRegex(TypeError, "run_async"):
            compiler.run(block(STEP), allow=["x"], executors={"x": lambda task: asyncio.sleep(0)})

    def test_run_async_does_steps_side_by_side(self):
        async def scenario():
            barrier = asyncio.Barrier(3)

            async def meet(task):
                await barrier.wait()

            return await compiler.run_async(block(STEP * 3), allow=["x"], executors={"x": meet})

        self.assertEqual(asyncio.run(asyncio.wait_for(scenario(), 60)).status, "ok")

    def test_run_async_gives_up_on_a_question_at_its_deadline(self):
        shown = []
        run = compiler.run_async(
            GARDEN.replace('"60"', '"0.05"'),
            show=lambda task: shown.append(task.node),
            ask=lambda task: asyncio.Event().wait() if task.node == "bed" else False,
            executors={"garden": self.fail},
        )
        self.assertEqual((asyncio.run(asyncio.wait_for(run, 60)).status, shown), ("ok", ["late"]))

    def test_a_cancelled_run_leaves_its_step_interrupted(self):
        saves = []

        async def scenario():
            run = asyncio.current_task()

            async def hang(task):
                run.cancel()
                await asyncio.Event().wait()

            await compiler.run_async(block(STEP), allow=["x"], executors={"x": hang}, save=saves.append)

        self.assertRaises(asyncio.CancelledError, asyncio.run, scenario())
        self.assertEqual([task.type for task in compiler.resume(saves[-1]).next()], ["interrupted"])

    def test_threads_share_a_compiler(self):
        with ThreadPoolExecutor(8) as pool:
            self.assertEqual(list(pool.map(compiler.plan, [GARDEN] * 200)), [compiler.plan(GARDEN)] * 200)

    def test_running_out_of_memory_is_an_exception(self):
        script = """if True:
            import dialc, resource
            compiler, small = dialc.Compiler(), "<dial-inform id='a'>b</dial-inform>"
            large = f"<dial>{small * 400_000}</dial>"
            used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
            for room in range(1, 60, 3):
                resource.setrlimit(resource.RLIMIT_AS, (used + (room << 20), -1))
                try:
                    compiler.check(large)
                except dialc.DialError as error:
                    print(error.code)
            print(compiler.check(small).ok)"""
        done = subprocess.run([sys.executable, "-c", script], stdout=subprocess.PIPE, text=True, check=True)
        self.assertEqual(done.stdout.split(), ["limit"] * 20 + ["True"])

    def test_the_verdicts_on_a_test_file_are_records(self):
        turn = envelope('<dial-ask id="q" response-type="confirm">?</dial-ask><dial-inform id="i">Hi.</dial-inform>')
        result = compiler.test(turn, '[[rule]]\nnode = "i"\nneeds = ["q=yes"]', coverage=True)
        [verdict] = result.files[1].results
        self.assertEqual((result.ok, verdict.kind, verdict.failures[0].line), (False, "rule", 3))
        self.assertEqual(result.files[0].coverage.gaps[0].node, "q")
        self.assertEqual(compiler.test(turn, verdict.counter_example).failed, 1)
        self.assertTrue(compiler.test(turn, compiler.test(turn, "", update=True).updated_tests).ok)

    def test_nodes_say_where_each_stands(self):
        turn = compiler.start(envelope('<dial-ask id="q" yield="a">?</dial-ask><dial-inform id="i" observe="a"/>'))
        turn.next()
        turn.answer("q", False)
        ended = dialc.NodeState(node="q", state="ended", outcome="dismissed", positive=False)
        self.assertEqual(turn.nodes, [ended, dialc.NodeState(node="i", state="idle", missing=["a"])])

    def test_a_million_calls_leak_nothing(self):
        reply = envelope('<dial-ask id="q">?</dial-ask>')

        def size_after(rounds):
            for _ in range(rounds):
                turn, stream = compiler.start(reply), compiler.stream()
                turn.next()
                self.assertRaises(dialc.DialError, turn.retry, "q")
                for chunk in ("a", b"b", bytearray(b"c"), "d", "\ud800"):
                    stream.push(chunk)
                compiler.check(reply)
            return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize()

        before = size_after(2_000)
        self.assertLess(size_after(100_000) - before, 1_000_000)


main()
