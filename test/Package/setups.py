# REQUIRES: release, wasm
# RUN: %unittest
"""Runs the manual's set-ups for CI and pre-commit on a repository with one faulty turn."""
import json
import os
import re
import shutil
import subprocess
import unittest
from pathlib import Path

import yaml
from harness import EXAMPLES, ROOT, Case, main
from packages import BUILD, RELEASE_TOOLS, pack, run, serving

MANUAL = (ROOT / "docs" / "integration.md").read_text()
GITHUB, NATIVE_STEP, GITLAB, PRE_COMMIT = re.findall(r"(?s)```yaml\n(.*?)```", MANUAL)
PATH = os.environ["PATH"].replace(f"{BUILD}/bin:", "")


class SetUps(Case):
    def prepare(self, kind):
        self.package = pack(kind)
        address = self.enterContext(serving(self.package.parent))
        self.prefix = self.folder / "prefix"
        for folder in ["repository", "temp", self.prefix]:
            Path(folder).mkdir()
        self.environment = os.environ | dict(
            DIALC_URL=address + self.package.name,
            GITHUB_PATH=f"{self.folder}/path",
            HOME=str(self.folder),
            PATH=f"{self.prefix}/bin:{PATH}",
            RUNNER_TEMP=f"{self.folder}/temp",
            TMPDIR=f"{self.folder}/temp",
            npm_config_offline="true",
            npm_config_prefix=str(self.prefix),
        )
        os.chdir("repository")
        run("git", "init", "--quiet")
        for name in ["backup.dial", "leak.dial"]:
            shutil.copy(EXAMPLES / name, ".")

    def shell(self, script, status):
        command = ["bash", "-eo", "pipefail", "-c", script]
        done = subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=300)
        self.assertEqual(done.returncode, status, done.stdout + done.stderr)
        return done.stdout

    def test_github(self):
        *_, install, check, _ = yaml.safe_load(GITHUB)["jobs"]["check"]["steps"]
        for kind, step in [("npm", install), ("tarball", yaml.safe_load(NATIVE_STEP)[0])]:
            with self.subTest(kind):
                self.setUp()
                self.prepare(kind)
                self.shell(step["run"], 0)
                added = (self.folder / "path").read_text().strip()
                self.assertTrue(Path(added, "dialc").exists())
                self.environment["PATH"] = f"{added}:{PATH}"
                self.assertRegex(self.shell(check["run"], 1), r"::error file=leak.dial,line=7")
                (result,) = json.loads(Path("dialc.sarif").read_text())["runs"][0]["results"]
                self.assertEqual(result["ruleId"], "scope-leak")

    @unittest.skipUnless(RELEASE_TOOLS.exists(), "needs actionlint")
    def test_actionlint_accepts_the_workflow(self):
        Path("dialc.yml").write_text(GITHUB)
        self.assertEqual(run(RELEASE_TOOLS / "actionlint", "dialc.yml"), "")

    def test_gitlab(self):
        script = "\n".join(yaml.safe_load(GITLAB)["dialc"]["script"])
        native = re.sub("npm .*", re.search("`(tar .*?)`", MANUAL)[1], script)
        for kind, lines in [("npm", script), ("tarball", native)]:
            with self.subTest(kind):
                self.setUp()
                self.prepare(kind)
                self.shell(lines.replace("/usr/local", str(self.prefix)), 1)
                self.assertTrue((self.prefix / "bin" / "dialc").exists())
                (fault,) = json.loads(Path("code-quality.json").read_text())
                self.assertEqual(fault["check_name"], "scope-leak")

    def test_pre_commit(self):
        self.prepare("npm")
        shutil.copytree(self.package.parent, "vendor")
        Path(".pre-commit-config.yaml").write_text(PRE_COMMIT)
        self.assertIn("[scope-leak]", self.shell("git add . && pre-commit run", 1))
        self.assertIn("Passed", self.shell("git rm -qf leak.dial && pre-commit run", 0))


main()
