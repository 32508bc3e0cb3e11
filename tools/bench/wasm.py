"""Times the WebAssembly module in Node."""

import gzip
import os
import statistics
import subprocess

from library import time_node
from packages import BUILD, ROUNDS

PACKAGE = BUILD / "node" / "node_modules" / "dialc"
LOADING = """
const start = performance.now();
const { Compiler } = require(process.argv[1]);
require("node:assert")(new Compiler().check("<dial><dial-inform>Hi</dial-inform></dial>").ok);
console.log((performance.now() - start) / 1000);
"""


def packed_bytes() -> int:
    return len(gzip.compress((PACKAGE / "dialc.wasm").read_bytes()))


def loading_seconds() -> float:
    """From `require` to the end of a first check, in a new process."""
    command = ["node", "-e", LOADING, str(PACKAGE)]
    environment = os.environ | {"DIALC_WASM": "1"}
    return statistics.median(float(subprocess.check_output(command, env=environment)) for _ in range(ROUNDS))


def check_and_peer(turns: list[str]) -> tuple[float, float]:
    times = time_node(turns, {}, DIALC_WASM="1")
    return times["Node `check`"], times["fast-xml-parser"]
