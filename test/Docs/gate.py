# RUN: %unittest
import json
import subprocess

from harness import EXAMPLES, Case, envelope, main


class Gate(Case):
    def node(self, body):
        script = f'import {{ Gate }} from "{(EXAMPLES / "gate.mjs").as_uri()}";\n{body}'
        return subprocess.run(
            ["node", "--input-type=module"], input=script, stdout=subprocess.PIPE, text=True, check=True, timeout=60
        ).stdout.split()

    def test_each_reply_is_answered_while_the_process_lives(self):
        reply = json.dumps(envelope('<dial-inform observe="idea">é\n</dial-inform>'))
        self.assertEqual(
            self.node(
                f"""
            const gate = new Gate();
            console.log((await gate.check({reply})).diagnostics[0].code);
            const both = await Promise.all([gate.check({reply}, ["idea"]), gate.check("prose")]);
            console.log(both[0].plan.format, both[1].ok);
            await gate.close();"""
            ),
            ["unreachable", "dialc-plan", "false"],
        )

    def test_a_dead_gate_lets_nothing_through(self):
        self.assertEqual(
            self.node('await new Gate("./missing").check("x").catch(() => console.log("refused"));'), ["refused"]
        )


main()
