# REQUIRES: release
# RUN: %unittest
"""Installs the program in each way outside the checkout, and runs it."""
import re
import subprocess
from pathlib import Path

from harness import EXAMPLES, ROOT, Case, block, main, step
from packages import BUILD, pack, run

SQL = ["--allow=sql", "--db=:memory:", "sql.dial"]


class Install(Case):
    def unpack_tarball(self):
        prefix = self.folder / "any folder"
        prefix.mkdir()
        run("tar", "-xf", pack("tarball"), "--strip-components=1", "-C", prefix)
        return prefix

    def assert_works(self, prefix):
        self.assertIn("0 errors", run(prefix / "bin" / "dialc", "check", EXAMPLES / "backup.dial"))
        self.assertLess((prefix / "bin" / "dialc").stat().st_size, 10_000_000)
        own = ROOT / "schema" / "dial.xsd"
        self.assertIn("0 errors", run(prefix / "bin" / "dialc", "check", "--schema", own, EXAMPLES / "backup.dial"))
        Path("sql.dial").write_text(block(step("select 6 * 7", "sql")))
        self.assertIn("42", run(prefix / "bin" / "dialc", "run", *SQL))
        for path in filter(Path.is_file, prefix.rglob("*")):
            self.assertFalse(bytes(BUILD) + b"/" in path.read_bytes(), path)
        self.assertIn("\\-\\-step\\-timeout", (prefix / "share/man/man1/dialc.1").read_text())
        for path in (
            "dialc/schema/dial.xsd",
            "doc/dialc/schema/dial.xsd",
            "doc/dialc/licenses/libpcre2-dev",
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
            source "{prefix}"/share/bash-completion/completions/dialc
            COMP_WORDS=(dialc run --dry) COMP_CWORD=2
            _dialc "{prefix}"/bin/dialc --dry run; echo "${{COMPREPLY[*]}}" """,
            ),
            "--dry-run\n",
        )

    def test_the_deb(self):
        package = pack("deb")
        depends = run("dpkg-deb", "--field", package, "Depends")
        self.assertIn("libc6 (>= 2.34)", depends)
        self.assertEqual(re.findall(r"(?:^|, )(\S+)", depends), ["libc6", "libgcc-s1"])
        self.assertRegex(run("dpkg-deb", "--field", package, "Recommends"), "libcurl4.*libpq5.*libxerces-c3.2")
        run("dpkg-deb", "--extract", package, "root")
        self.assert_works(self.folder / "root" / "usr")

    def test_the_tarball_works_from_any_folder_and_through_a_link(self):
        prefix = self.unpack_tarball()
        self.assert_works(prefix)
        Path("link").symlink_to(prefix / "bin" / "dialc")
        self.assertIn("42", run("./link", "run", *SQL))

    def test_a_missing_library_is_named_before_anything_runs(self):
        prefix = self.unpack_tarball()
        consented = ["run", "--allow=shell", "--allow=http", "--allow=sql"]
        for binary, library, last, words in [
            ("libexec/dialc/dialc-http", b"libcurl.so", step("GET http://127.0.0.1:1/", "http"), consented),
            ("libexec/dialc/dialc-postgres", b"libpq.so", step("select 1", "sql"), [*consented, "--db=host=/none"]),
            ("lib/dialc/xerces.so", b"libxerces", "", ["check", "--schema", ROOT / "schema" / "dial.xsd"]),
        ]:
            with self.subTest(binary):
                absent = library.upper()
                (prefix / binary).write_bytes((prefix / binary).read_bytes().replace(library, absent))
                Path("turn.dial").write_text(block(step("touch ran"), last))
                command = [prefix / "bin" / "dialc", *words, "turn.dial"]
                done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True)
                self.assertEqual(done.returncode, 2, done.stderr)
                self.assertRegex(done.stderr, absent + b".*cannot open")
                self.assertFalse(Path("ran").exists())

    def test_a_build_from_a_git_url(self):
        """Everything is real but the compiling, which has been done once."""
        run("git", "clone", "--quiet", ROOT.as_uri(), "clone")
        run("clone/tools/build", f"-DCMAKE_CXX_COMPILER_LAUNCHER={ROOT}/test/Package/Inputs/reuse-object")
        run("cmake", "--install", "clone/build", "--strip", "--prefix", self.folder / "prefix")
        run("rm", "-r", "-f", "clone")
        self.assert_works(self.folder / "prefix")


main()
