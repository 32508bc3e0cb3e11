# RUN: %unittest
"""Runs the JSON Schema Test Suite for draft 7, as Debian has it, through `check --jsonl`."""
import json
import re
from collections import Counter
from pathlib import Path
from xml.sax.saxutils import escape

from harness import Case, envelope, main

SUITE = Path("/usr/share/json-schema-test-suite/tests/draft7")


def action(number, schema):
    """Arguments are an object, so the case's value is a member. The `$id` keeps `#` pointing at the case's schema."""
    own = {"$id": "urn:case", **schema} if isinstance(schema, dict) else schema
    return {
        "name": f"a{number}",
        "inputSchema": {"$schema": "http://json-schema.org/draft-07/schema#", "properties": {"v": own}},
    }


def request(number, data):
    arguments = escape(json.dumps({"v": data}))
    acts = f'<dial-suggest action="a{number}">Go?</dial-suggest><dial-declare context-key="aSuggestion">{arguments}'
    return json.dumps({"text": envelope(acts + "</dial-declare>")}) + "\n"


class Suite(Case):
    def judge(self, paths):
        """Counts the cases, and lists the wrong ones. A bad value may pass only after a warning."""
        counts, wrong = Counter(), []
        Path(".dialc.toml").write_text('[host]\nunknown-members = "allow"')
        for path in paths:
            for number, group in enumerate(json.loads(path.read_text())):
                Path("actions.json").write_text(json.dumps([action(number, group["schema"])]))
                requests = "".join(request(number, test["data"]) for test in group["tests"])
                done = self.dialc("check", "--jsonl", "--actions", "actions.json", input=requests, status=(0, 1))
                for test, line in zip(group["tests"], done.stdout.splitlines(), strict=True):
                    if json.loads(line)["ok"] == test["valid"]:
                        counts["right"] += 1
                    elif not test["valid"] and re.search("warning: .* is not enforced", done.stderr):
                        counts["named as not enforced"] += 1
                    else:
                        wrong.append(f"{path.stem}: {test['description']}")
        return dict(counts), wrong

    def test_the_required_cases(self):
        counts, wrong = self.judge(sorted(SUITE.glob("*.json")))
        print(counts)
        self.assertEqual(wrong, [])
        self.assertGreater(counts["right"], 400)
        # Only remote references are left out.
        self.assertLess(counts["named as not enforced"], counts["right"] / 40)

    def test_the_optional_cases(self):
        counts, wrong = self.judge(sorted(SUITE.glob("optional/**/*.json")))
        print(counts)
        self.assertEqual(wrong, [])
        self.assertGreater(counts["right"], 80)


main()
