# UNSUPPORTED: sanitize
# RUN: %unittest
"""Reads from each binary which system it needs: no newer a one than glibc 2.34."""
import os
import re
import subprocess
from pathlib import Path

from harness import Case, main

NEWEST = {"GLIBC": (2, 34), "GCC": (7, 0, 0)}
# What each may load besides the C runtime.
BINARIES = {
    "bin/dialc": set(),
    "lib/libdialc.so": set(),
    "node/node_modules/dialc/dialc.node": set(),
    "python/dialc/_native.abi3.so": set(),
    "libexec/dialc/dialc-sqlite": set(),
    "libexec/dialc/dialc-http": {"libcurl.so.4", "libz.so.1"},
    "libexec/dialc/dialc-postgres": {"libpq.so.5"},
    "lib/dialc/xerces.so": {"libxerces-c-3.2.so"},
}


def read(part, binary):
    return subprocess.check_output(["readelf", "--wide", part, Path(os.environ["BUILD"], binary)], text=True)


class Binaries(Case):
    def test_each_loads_only_the_runtimes_and_its_own_library(self):
        for binary, expected in BINARIES.items():
            with self.subTest(binary):
                needed = re.findall(r"\(NEEDED\).*\[(.*)\]", read("--dynamic", binary))
                self.assertIn("libc.so.6", needed)
                runtime = re.compile(r"lib(c|m|gcc_s)\.so|ld-linux")
                self.assertEqual({name for name in needed if not runtime.match(name)}, expected)

    def test_none_needs_a_newer_runtime(self):
        for binary in BINARIES:
            with self.subTest(binary):
                versions = re.findall(f"Name: ({'|'.join(NEWEST)})_(\\S+)", read("--version-info", binary))
                self.assertIn("GLIBC", dict(versions))
                for family, version in versions:
                    self.assertLessEqual(tuple(map(int, version.split("."))), NEWEST[family], family)


main()
