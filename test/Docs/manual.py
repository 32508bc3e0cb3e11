# RUN: %unittest
"""Holds the manual to the product: its transcripts, its examples, its generated pages and its links."""
import json
import os
import re
import shutil
import subprocess

from harness import EXAMPLES, ROOT, Case, main

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


class Manual(Case):
    def expect(self, path, text):
        if os.environ["UPDATE"]:
            path.write_text(text)
        self.assertEqual(path.read_text(), text, "tools/test --update rewrites it")

    def test_each_transcript_is_what_its_commands_print(self):
        def replay(match):
            text = ""
            for command in re.findall(r"(?m)^\$ (.*)", match[0]):
                done = subprocess.run(
                    ["bash", "-c", command],
                    cwd=folder,
                    stdin=subprocess.DEVNULL,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    text=True,
                    timeout=60,
                )
                text += f"$ {command}\n{done.stdout}"
            return f"```console\n{text}```"

        for page in PAGES:
            folder = self.folder / page.name
            shutil.copytree(EXAMPLES, folder / "docs" / "examples")
            with self.subTest(page=page.name):
                self.expect(page, re.sub(r"(?s)```console\n.*?```", replay, page.read_text()))

    def test_the_page_of_codes_is_made_from_the_table(self):
        self.expect(ROOT / "docs" / "codes.md", self.dialc("explain", "--format=markdown").stdout)

    def test_the_dial_in_the_manual_checks_clean(self):
        self.assertEqual(self.diagnostics(*PAGES, EXAMPLES / "backup.dial", EXAMPLES / "shop.dial"), [])

    def test_every_catalog_command_and_every_flag_is_in_the_manual(self):
        manual = "".join(page.read_text() for page in PAGES)
        for action in json.loads((ROOT / "schema" / "wuce-actions.json").read_text())["actions"]:
            self.assertTrue(f"`{action['command']}`" in manual, action["command"])
        for command in re.findall(r"(?m)^  (\w+)", self.dialc("--help").stdout):
            for flag in re.findall(r"(?m)^  (--?[\w-]+)", self.dialc(command, "--help").stdout):
                self.assertTrue(re.search(f"[` ]{flag}\\b", manual), flag)

    def test_the_sample_configuration_loads(self):
        sample = re.search(r"(?s)```toml\n(.*?)```", (ROOT / "docs" / "check.md").read_text())[1]
        (self.folder / ".dialc.toml").write_text(sample)
        shutil.copy(EXAMPLES / "catalog.json", self.folder)
        self.dialc("convert", "--strict", "--to=dial", EXAMPLES / "flows" / "report.wuce.json")

    def test_links_lead_somewhere(self):
        for page in PAGES:
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page.name}: {path}")
                if anchor:
                    headings = re.findall(r"(?m)^#+ (.*)", target.read_text())
                    anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
                    self.assertIn(anchor, anchors, f"{page.name}: {path}")


main()
