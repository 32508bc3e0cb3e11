# REQUIRES: release, release-tools, wasm
# RUN: %unittest
"""Installs the .vsix in a real VS Code, and uses it in Chromium."""
from harness import ROOT, Case, main
from packages import RELEASE_TOOLS, pack, run


class Editor(Case):
    def test_the_extension(self):
        run("node", ROOT / "test/Package/Inputs/editor.cjs", VSIX=str(pack("vsix")), TOOLS=str(RELEASE_TOOLS))


main()
