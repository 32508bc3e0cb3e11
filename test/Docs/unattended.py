# RUN: %unittest
# The recipe clears the environment, and with it the options that the sanitizers need.
# UNSUPPORTED: sanitize
"""The bubblewrap recipe of docs/unattended.md confines harmless steps to one folder and no network."""
import os
import re
import socket
import subprocess
from pathlib import Path

from harness import ROOT, Case, block, main, step

RECIPE = re.search(r"(?s)```sh\n(.*?)```", (ROOT / "docs" / "unattended.md").read_text())[1]


class Recipe(Case):
    def setUp(self):
        super().setUp()
        Path("confined").write_text(RECIPE)
        Path("the folder").mkdir()

    def confined(self, command, env="shell", *flags, status=0):
        done = subprocess.run(
            ["sh", "confined", "the folder", "--allow", env, *flags],
            input=block(step(command, env)),
            env=os.environ | {"CLOUD_TOKEN": "0123456789"},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            timeout=120,
        )
        self.assertEqual(done.returncode, status, done.stdout)
        return done.stdout

    def test_steps_work_in_the_folder(self):
        reply = self.confined("echo 6 7 | awk '{print $1 * $2}' > note.txt", "shell", "--reply", "-")
        self.assertEqual(Path("the folder/note.txt").read_text(), "42\n")
        self.assertIn('{"status":"ok"', reply)
        self.assertIn("| 42", self.confined("SELECT 6 * 7", "sql", "--db", "file:none?mode=memory"))

    def test_a_write_outside_the_folder_fails(self):
        self.assertIn("Read-only file system", self.confined("echo x > ../outside.txt", status=1))
        self.confined(f"echo x > '{self.folder}/outside.txt'", status=1)
        self.assertFalse(Path("outside.txt").exists())

    def test_other_files_and_variables_are_out_of_sight(self):
        self.confined(f"test ! -e '{self.folder}/confined'; test -z \"${{CLOUD_TOKEN:-}}\"")

    def test_a_server_on_loopback_is_unreachable(self):
        with socket.create_server(("127.0.0.1", 0)) as server:
            connect = f"import socket\nsocket.create_connection({server.getsockname()})"
            self.dialc("run", "--allow", "python", "-", input=block(step(connect, "python")))
            self.assertIn("ConnectionRefusedError", self.confined(connect, "python", status=1))


main()
