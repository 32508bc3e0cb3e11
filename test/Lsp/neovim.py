# RUN: %unittest
"""Debian's Neovim, with the set-up that the manual gives, edits a turn."""
import re
import subprocess
import tomllib
from pathlib import Path

from harness import ROOT, Case, envelope, main

MANUAL = (ROOT / "docs" / "editor.md").read_text()


def turn(name, first_use, second_use):
    return envelope(
        f'<dial-inform id="😀" yield="{name}">Hello.</dial-inform>\n'
        f'<dial-inform id="🙂" observe="{first_use}">Welcome.</dial-inform>\n'
        f"<dial-inform{second_use}>Come in.</dial-inform>"
    ).replace("\n", "\r\n").encode()


class Editors(Case):
    def test_neovim_sees_a_fault_fixes_it_completes_a_name_and_renames_it(self):
        Path("init.lua").write_text(re.search(r"(?s)```lua\n(.*?)```", MANUAL)[1])
        Path("turn.dial").write_bytes(turn("greeted", "greted", ""))
        script = Path(__file__).parent / "Inputs" / "edit.lua"
        done = subprocess.run(
            ["nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "turn.dial", "-S", script],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            text=True,
            timeout=240,
        )
        self.assertEqual(done.returncode, 0, done.stderr)
        self.assertEqual(Path("turn.dial").read_bytes(), turn("welcomed", "welcomed", ' observe="welcomed"'))

    def test_the_set_up_for_helix_names_a_server_that_it_defines(self):
        settings = tomllib.loads(re.search(r"(?s)```toml\n(.*?)```", MANUAL)[1])
        server = settings["language-server"][settings["language"][0]["language-servers"][0]]
        self.assertEqual(server["command"], "dialc")
        self.dialc(*server["args"], "--help")


main()
