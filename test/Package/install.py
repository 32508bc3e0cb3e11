# REQUIRES: release
# RUN: %unittest
import os
import subprocess
from pathlib import Path

from harness import EXAMPLES, ROOT, Case, main


def run(*words):
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True).stdout


class Install(Case):
    def assert_works(self, prefix):
        self.assertIn("0 errors", run(prefix / "bin" / "dialc", "check", EXAMPLES / "backup.dial"))
        self.assertLess((prefix / "bin" / "dialc").stat().st_size, 10_000_000)
        own = ROOT / "schema" / "dial.xsd"
        self.assertIn("0 errors", run(prefix / "bin" / "dialc", "check", "--schema", own, EXAMPLES / "backup.dial"))
        self.assertIn("\\-\\-step\\-timeout", (prefix / "share/man/man1/dialc.1").read_text())
        for path in (
            "dialc/schema/dial.xsd",
            "doc/dialc/schema/dial.xsd",
            "dialc/schema/plan.schema.json",
            "zsh/vendor-completions/_dialc",
            "fish/vendor_completions.d/dialc.fish",
        ):
            self.assertTrue((prefix / "share" / path).is_file(), path)
        self.assertEqual(
            run(
                "bash",
                "-c",
                f"""
            source {prefix}/share/bash-completion/completions/dialc
            COMP_WORDS=(dialc run --dry) COMP_CWORD=2
            _dialc {prefix}/bin/dialc --dry run; echo "${{COMPREPLY[*]}}" """,
            ),
            "--dry-run\n",
        )

    def test_the_deb(self):
        run("cpack", "--config", Path(os.environ["BUILD"]) / "CPackConfig.cmake")
        (package,) = self.folder.glob("dialc_*.deb")
        self.assertIn("libc6", run("dpkg-deb", "--field", package, "Depends"))
        run("dpkg-deb", "--extract", package, "root")
        self.assert_works(self.folder / "root" / "usr")

    def test_a_build_from_a_git_url(self):
        run("git", "clone", "--quiet", ROOT.as_uri(), "clone")
        run("clone/tools/build")
        run("cmake", "--install", "clone/build", "--strip", "--prefix", self.folder / "prefix")
        run("rm", "-r", "-f", "clone")
        self.assert_works(self.folder / "prefix")


main()
