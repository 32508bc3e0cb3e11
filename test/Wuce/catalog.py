# RUN: %unittest
"""Really runs the built-in filesystem and database actions, on awkward values. requests.py has the http ones."""
import json
import os
from pathlib import Path

from harness import Case, main

CONSENT = ("--allow", "shell,sql", "--allow-destructive")
NAMES = [
    "plain",
    "-rf",
    "-",
    "a b",
    " lead",
    "it's",
    '"q"',
    "$(touch wrong)",
    "`touch wrong`",
    "*",
    "a\nb",
    "end\n",
    "a\rb",
    "~x",
    "é日本",
    "]]>",
    "a;b&c",
    "\\",
    "a=b",
    "#x",
]


class Catalog(Case):
    def act(self, *actions):
        flow = [
            {
                "stepName": f"s{index}",
                "actionDomain": domain,
                "actionType": kind,
                "actionMeta": meta,
                "observe": f"e{index}" if index else None,
                "yield": [f"e{index + 1}"],
            }
            for index, (domain, kind, meta) in enumerate(actions)
        ]
        dial = self.dialc("convert", "--to=dial", "-", input=json.dumps(flow)).stdout
        return [
            record.get("stdout") for record in self.run_turn(dial, *CONSENT, "--db", "data.db").values()
        ]

    def test_paths_stay_paths(self):
        for index, name in enumerate(NAMES):
            with self.subTest(name=name):
                work = self.folder / f"work{index}"
                output = self.act(
                    *(
                        ("filesystem", kind, meta)
                        for kind, meta in [
                            ("mkdir", {"path": str(work)}),
                            ("cd", {"path": str(work)}),
                            ("mkdir", {"path": name}),
                            ("cd", {"path": name}),
                            ("write", {"path": name, "content": name}),
                            ("read", {"path": name}),
                            ("copy", {"source": name, "destination": name + "2"}),
                            ("move", {"source": name + "2", "destination": name + "3"}),
                            ("list", {"path": name + "3"}),
                            ("delete", {"path": name}),
                        ]
                    )
                )
                self.assertEqual(output[5], name)
                self.assertIn(name + "3", output[8])
                self.assertEqual([path for path in work.rglob("*") if path.is_file()], [work / name / (name + "3")])
                self.assertEqual((work / name / (name + "3")).read_bytes().decode(), name)

    def test_a_leading_tilde_means_home(self):
        os.environ["HOME"] = str(self.folder)
        self.act(("filesystem", "write", {"path": "~/my file", "content": "~"}))
        self.assertEqual(Path("my file").read_text(), "~")

    def test_a_query_is_sql(self):
        self.assertEqual(self.act(("database", "query", {"query": "SELECT 1 < 2 AS n"}))[0], "n\n1\n")


main()
