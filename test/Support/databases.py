"""A PostgreSQL server of the test's own, which listens only on a socket in its folder."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path


def start_postgres(case):
    """Gives the server's folder. The server stops with the class of tests."""
    programs = max(Path("/usr/lib/postgresql").glob("*/bin"))
    # The server refuses to run as root, and another user cannot enter the test's own folder.
    user = "postgres" if os.geteuid() == 0 else None
    scratch = tempfile.TemporaryDirectory(dir="/tmp")
    case.addClassCleanup(scratch.cleanup)
    home = Path(scratch.name)
    shutil.chown(home, user or os.geteuid())

    def server(program, *words):
        command = [programs / program, "-D", home / "data", *words]
        subprocess.run(command, user=user, cwd=home, check=True, stdout=subprocess.DEVNULL)

    server("initdb", "--no-sync", "-A", "trust", "-U", "tester", "-E", "UTF8")
    server("pg_ctl", "-w", "-l", home / "log", "-o", f"-F -h '' -k {home}", "start")
    case.addClassCleanup(server, "pg_ctl", "-m", "immediate", "stop")
    return home
