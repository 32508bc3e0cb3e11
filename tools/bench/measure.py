"""Times whole processes."""

import os
import statistics
import subprocess
import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path


@dataclass(frozen=True)
class Job:
    words: Sequence[str]
    # The exit status that shows that it did the work, and did not stop early.
    status: int = 0
    stdin: str = os.devnull

    def seconds(self, prefix: Sequence[str] = ()) -> float:
        words = [*prefix, *self.words]
        files = [
            (os.POSIX_SPAWN_OPEN, number, path, flags, 0)
            for number, path, flags in (
                (0, self.stdin, os.O_RDONLY),
                (1, os.devnull, os.O_WRONLY),
                (2, os.devnull, os.O_WRONLY),
            )
        ]
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawn(words[0], words, {"PATH": "/usr/bin:/bin"}, file_actions=files), 0)
        elapsed = time.perf_counter() - start
        if os.waitstatus_to_exitcode(status) != self.status:
            raise SystemExit(f"{' '.join(self.words[:8])}: exit {os.waitstatus_to_exitcode(status)}, not {self.status}")
        return elapsed

    def with_own_status(self) -> "Job":
        """For input that may have faults. dialc's status 2, for work that it has not done, still fails."""
        status = subprocess.run(self.words, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL).returncode
        return replace(self, status=status if status in (1, 3) else 0)

    def megabytes(self) -> float:
        # A child of Python would inherit Python's own peak.
        self.seconds(["/usr/bin/time", "--quiet", "--format=%M", "--output=peak"])
        return int(Path("peak").read_text()) * 1024 / 1e6


def medians(*jobs: Job) -> list[float]:
    """Runs the jobs in turn, so that each meets the same noise: at least 5 rounds, and for at least a second."""
    rounds: list[list[float]] = []
    while len(rounds) < 5 or sum(sum(each) for each in rounds) < 1:
        rounds.append([job.seconds() for job in jobs])
    return [statistics.median(column) for column in zip(*rounds)]


def round_trip(words: Sequence[str], lines: Sequence[bytes]) -> float:
    """The median time from writing one line to reading its answer."""
    times = []
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as child:
        assert child.stdin and child.stdout
        for line in lines:
            start = time.perf_counter()
            child.stdin.write(line)
            while not os.read(child.stdout.fileno(), 1 << 16).endswith(b"\n"):
                pass
            times.append(time.perf_counter() - start)
    return statistics.median(times)
