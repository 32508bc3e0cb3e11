# UNSUPPORTED: sanitize
# UBSan opens a pipe to read a vtable, and ends the process if it cannot.
# RUN: %unittest
import functools
import resource
from pathlib import Path

from harness import Case, block, main, step


class Descriptors(Case):
    def test_no_step_fails_for_lack_of_descriptors(self):
        steps = [step("echo >> log"), step("SELECT 1", "sql"), step("x", "own")]
        Path("turn.dial").write_text(block(*steps * 2))
        flags = ("--allow=shell,sql,own", "--db=:memory:", "--executor=own=cat", "--trace=trace", "--reply=reply")
        for more in ((), ("--state=state", "--fresh")):
            statuses = []
            for limit in range(14, 32):
                Path("log").write_text("")
                limited = functools.partial(resource.setrlimit, resource.RLIMIT_NOFILE, (limit, limit))
                done = self.dialc("run", "turn.dial", *flags, *more, status=(0, 2), preexec_fn=limited)
                statuses.append(done.returncode)
                ran = done.returncode == 0
                self.assertEqual((Path("log").read_text(), "ulimit -n" in done.stderr), ("\n\n" * ran, not ran))
            self.assertEqual((statuses[0], statuses[-1]), (2, 0))


main()
