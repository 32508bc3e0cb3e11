# REQUIRES: release, wasm
# RUN: %unittest
"""Builds applications on the npm tarball with each bundler and no settings, and runs what comes out."""
import os
import re
import shutil
import signal
import subprocess
from pathlib import Path

from harness import ROOT, Case, main
from packages import install_for_node, run, serving

INPUTS = ROOT / "test" / "Package" / "Inputs"
BIN = INPUTS / "bundlers" / "node_modules" / ".bin"
EXPECTED = "truncated, High tide is at 14:05., ok\n"
os.environ["NEXT_TELEMETRY_DISABLED"] = "1"


class Bundlers(Case):
    def setUp(self):
        super().setUp()
        ignore = shutil.ignore_patterns("node_modules", "package*.json")
        shutil.copytree(INPUTS / "bundlers", ".", ignore=ignore, dirs_exist_ok=True)
        install_for_node()

    def assert_page_works(self, address):
        self.assertEqual(run("node", INPUTS / "read-page.cjs", address), EXPECTED)

    def test_esbuild(self):
        run(BIN / "esbuild", "--bundle", "--platform=node", "server.js", "--outfile=dist/server.cjs")
        run(BIN / "esbuild", "--bundle", "--platform=node", "--format=esm", "server.js", "--outfile=dist/server.mjs")
        run(BIN / "esbuild", "--bundle", "browser.js", "--outdir=dist")
        shutil.copy("index.html", "dist")
        shutil.rmtree("node_modules")
        for bundle in ["dist/server.cjs", "dist/server.mjs"]:
            self.assertEqual(run("node", bundle), EXPECTED)
        with serving("dist") as address:
            self.assert_page_works(address)

    def test_vite(self):
        run(BIN / "vite", "build")
        run(BIN / "vite", "build", "--ssr=server.js", "--outDir=ssr")
        # Vite leaves a server's dependencies where they are.
        self.assertEqual(run("node", "ssr/server.js"), EXPECTED)
        shutil.rmtree("node_modules")
        with serving("dist") as address:
            self.assert_page_works(address)

    def test_next(self):
        # Turbopack follows no link out of the project.
        run("cp", "-r", "--reflink=auto", BIN.parent, ".")
        next_program = Path("node_modules/.bin/next")
        run(next_program, "build")
        command = [next_program, "start", "--hostname=127.0.0.1", "--port=0"]
        server = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True, start_new_session=True))
        self.addCleanup(os.killpg, server.pid, signal.SIGKILL)
        address = next(found[0] for line in server.stdout if (found := re.search(r"http://[\d.:]+", line)))
        self.assertEqual(run("curl", "-fsS", "--noproxy", "*", f"{address}/api") + "\n", EXPECTED)
        self.assert_page_works(address)


main()
