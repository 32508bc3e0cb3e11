# RUN: %unittest
"""Packs the extension, and holds its grammars to VS Code's own tokenizer."""
import json
import subprocess
import zipfile
from pathlib import Path

from harness import ROOT, Case, main
from packages import pack

TURN = """<dial-execute observe="go:yes|retry" id="open>
<step>sort < list && echo {{size.value}} &amp;</step>
<!-- a note -->
"""


class Extension(Case):
    def scopes(self, scope, text):
        script = Path(__file__).parent / "Inputs" / "tokenize.cjs"
        return json.loads(subprocess.check_output(["node", script, "extension", scope], input=text.encode()))

    def test_the_package_is_whole_and_highlights(self):
        package = pack("vsix")
        version = self.dialc("--version").stdout.split()[1]
        self.assertEqual(package.name, f"dialc-{version}.vsix")
        zipfile.ZipFile(package).extractall()
        client = "node_modules/vscode-languageclient/lib/node/main.js"
        for needed in ("extension.js", "language-configuration.json", client):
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

    def test_a_comment_opener_in_a_command_is_text(self):
        Path("extension").symlink_to(ROOT / "tools" / "vscode")
        steps = """<step><!--before--> grep -c '<!--' a.html</step>
            <step
              env="shell">echo <!--within--> b <!--after--></step>
            <step action="c"/><!--between-->
            <step><![CDATA[echo '<!--</step>']]></step>
            <step>echo unclosed <!--
            <dial-inform>Prose <!--aside--> again</dial-inform>"""
        for scope, text in [("text.dial", steps), ("markdown.dial.codeblock", f"```dial\n{steps}\n```")]:
            scopes = self.scopes(scope, text)
            comments = {token for token in scopes if scopes[token] == "comment.block.dial"}
            self.assertEqual(comments, {"<!--", "-->", "before", "after", "between", "aside"})
            self.assertEqual(scopes["dial-inform"], "entity.name.tag.dial")
            self.assertEqual(scopes["env"], "entity.other.attribute-name.dial")


main()
