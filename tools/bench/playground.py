"""Times the playground in Chromium."""

import json
import os
import statistics
import subprocess
from pathlib import Path

from packages import ROOT


def key_to_diagnostics(turn: str) -> tuple[float, float]:
    """The median and the longest time from a key, which makes or mends a fault, to the frame that shows that."""
    subprocess.run([ROOT / "tools" / "playground" / "build", "site"], check=True)
    script = Path(__file__).with_name("playground.cjs")
    browser = {"CHROMIUM": subprocess.check_output("command -v chromium", shell=True, text=True).strip()}
    output = subprocess.check_output(["node", script, "site/index.html"], input=turn.encode(), env=os.environ | browser)
    times: list[float] = json.loads(output)
    return statistics.median(times), max(times)
