"""Times conversations in the Node package, with a scripted model."""

import json
import os
import statistics
import subprocess
from pathlib import Path

from packages import BUILD, ROUNDS


def measure(name: str) -> bytes:
    return subprocess.check_output(
        ["node", Path(__file__).with_suffix(".cjs"), name, str(ROUNDS)],
        env=os.environ | {"NODE_PATH": str(BUILD / "node" / "node_modules")},
    )


def median_pair(name: str) -> tuple[float, float]:
    pairs: list[list[float]] = json.loads(measure(name))
    return statistics.median(pair[0] for pair in pairs), statistics.median(pair[1] for pair in pairs)


def beside_peer(saves: bool) -> tuple[float, float]:
    """The CPU seconds of a look-up and an answer, in dialc and in `ai`, which saves nothing."""
    return median_pair("saving" if saves else "beside")


def tenth_and_thousandth() -> tuple[float, float]:
    return median_pair("late")


def megabytes_at_once() -> float:
    return float(measure("crowd"))
