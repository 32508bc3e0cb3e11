"""What a state file costs: many runs at once, and a long conversation."""

import itertools
import statistics
import subprocess
import time
from collections.abc import Iterator
from pathlib import Path

from inputs import OPEN
from measure import Job

TURN = f"""{OPEN}<dial-declare context-key="topic">tides</dial-declare>
<dial-ask id="q" response-type="confirm" yield="confirmed cancelled">Count?</dial-ask>
<dial-execute observe="confirmed"><step>seq 4000</step></dial-execute></dial>"""


def command(dialc: str, state: str, *words: str) -> list[str]:
    Path("turn.dial").write_text(TURN)
    return [dialc, "run", "turn.dial", "--allow=shell", "--answer=q=yes", f"--state={state}", *words]


def at_once(dialc: str, count: int) -> tuple[float, int]:
    """Starts the runs on one new file, each in its own session. Gives the time, and how many succeeded."""
    words = command(dialc, "shared.state")
    start = time.perf_counter()
    runs = [
        subprocess.Popen([*words, f"--session={number}"], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
        for number in range(count)
    ]
    succeeded = sum(run.wait() == 0 for run in runs)
    return time.perf_counter() - start, succeeded


def conversation(dialc: str, state: str) -> Iterator[Job]:
    words = command(dialc, state)
    return (Job([*words, f"--turn-id={number}"]) for number in itertools.count())


def first_and_late(dialc: str, count: int) -> list[tuple[float, float]]:
    """The time and the peak megabytes of the first turns of a file, and of those after `count`."""
    short, long = conversation(dialc, "short.state"), conversation(dialc, "long.state")
    for job in itertools.islice(long, count - 1):
        job.seconds()
    # Making the file is no part of a turn, and would flatter the late ones.
    next(short).seconds()
    rounds = [(next(short).seconds(), next(long).seconds()) for _ in range(30)]
    return [(statistics.median(times), next(jobs).megabytes()) for times, jobs in zip(zip(*rounds), (short, long))]
