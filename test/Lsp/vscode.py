# RUN: %unittest
"""Packs the extension, and holds its grammars to VS Code's own tokenizer."""
import json
import subprocess
import zipfile
from pathlib import Path

from harness import ROOT, Case, main

TURN = """<dial-execute observe="go:yes|retry" id="open>
<step>sort < list && echo {{size.value}} &amp;</step>
<!-- a note -->
"""


class Extension(Case):
    def scopes(self, scope, text):
        script = Path(__file__).parent / "Inputs" / "tokenize.cjs"
        return json.loads(subprocess.check_output(["node", script, "extension", scope], input=text.encode()))

    def test_the_package_is_whole_and_highlights(self):
        subprocess.run([ROOT / "tools" / "vscode" / "package", "."], check=True, stdout=subprocess.DEVNULL)
        version = self.dialc("--version").stdout.split()[1]
        zipfile.ZipFile(f"dialc-{version}.vsix").extractall()
        for needed in ("extension.js", "language-configuration.json", "node_modules/vscode-languageclient/node.js"):
            self.assertTrue(Path("extension", needed).exists(), needed)
        expected = {
            "dial-execute": "entity.name.tag.dial",
            "go:yes": "variable.other.constant.event.dial",
            "|": "keyword.operator.dial",
            "id": "entity.other.attribute-name.dial",
            "step": "entity.name.tag.dial",
            "{{size.value}}": "variable.other.reference.dial",
            "&amp;": "constant.character.entity.dial",
            " a note ": "comment.block.dial",
        }
        plain = self.scopes("text.dial", TURN)
        fenced = self.scopes("markdown.dial.codeblock", f"```dial\n{TURN}```\nProse again")
        for scopes in (plain, fenced):
            self.assertEqual({token: scopes.get(token) for token in expected}, expected)
        self.assertEqual(plain["sort < list && echo "], "text.dial")
        self.assertEqual(fenced["Prose again"], "markdown.dial.codeblock")


main()
