# RUN: %unittest
"""A folder search skips what git ignores, and nothing else."""
import os
import random
import shutil
import subprocess
from pathlib import Path

from harness import Case, main


def git(*words):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    return subprocess.run(["git", *identity, *words], check=True, capture_output=True, text=True).stdout


def write(*paths, text="<dial-inform>A warning names this file.</dial-inform>"):
    for path in map(Path, paths):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)


class Git(Case):
    def found(self, *paths):
        return sorted({diagnostic["file"] for diagnostic in self.diagnostics(*paths)})

    def test_a_tracked_file_is_checked_though_a_rule_matches_it(self):
        git("init")
        write("out/tracked.dial", "out/other.dial")
        write(".gitignore", text="out/\n")
        git("add", "--force", "out/tracked.dial")
        self.assertEqual(self.found("."), ["out/tracked.dial"])

    def test_global_rules_count(self):
        git("init")
        write("kept.dial", "draft.dial")
        write("home/git/ignore", text="draft.*\n")
        done = self.dialc("check", ".", env={**os.environ, "XDG_CONFIG_HOME": str(self.folder / "home")})
        self.assertEqual(("kept.dial" in done.stdout, "draft.dial" in done.stdout), (True, False))

    def test_a_worktree_has_the_rules_of_its_repository(self):
        git("init", "main")
        git("-C", "main", "commit", "--allow-empty", "-m", "Start")
        git("-C", "main", "worktree", "add", "../tree")
        write("main/.git/info/exclude", text="draft.*\n")
        write("tree/kept.dial", "tree/draft.dial")
        self.assertEqual(self.found("tree"), ["tree/kept.dial"])

    def test_a_nested_repository_has_only_its_own_rules_even_in_a_hook(self):
        git("init")
        git("init", "it's inner")
        write("a.dial", "b.dial", "it's inner/a.dial", "it's inner/b.dial")
        write(".gitignore", text="a.dial\n")
        write("it's inner/.gitignore", text="b.dial\n")
        self.assertEqual(self.found("."), ["b.dial", "it's inner/a.dial"])
        hook = {**os.environ, "GIT_DIR": ".git", "GIT_WORK_TREE": str(self.folder), "GIT_INDEX_FILE": ".git/index"}
        self.assertEqual(self.dialc("check", ".", env=hook).stdout, self.dialc("check", ".").stdout)

    def test_an_ignored_folder_that_is_named_is_searched(self):
        git("init")
        write("out/deep/a.dial")
        write(".gitignore", text="out/\n")
        for folder in ("out", "out/deep"):
            done = self.dialc("check", folder)
            self.assertEqual(("a.dial" in done.stdout, done.stderr), (True, ""))

    def test_outside_a_repository_a_gitignore_still_counts(self):
        write("kept.dial", "sub/out/a.dial", "sub/b.dial")
        write("sub/.gitignore", text="out/\n")
        self.assertEqual(self.found("."), ["kept.dial", "sub/b.dial"])
        self.assertEqual(sorted(os.listdir("sub")), [".gitignore", "b.dial", "out"])

    def test_without_git_nothing_is_skipped_and_a_named_file_never_needs_it(self):
        git("init")
        write("a.dial")
        write(".gitignore", text="a.dial\n")
        bare = {"executable": shutil.which("dialc"), "env": {**os.environ, "PATH": str(self.folder)}}
        done = self.dialc("check", ".", **bare)
        self.assertIn("a.dial", done.stdout)
        self.assertIn("warning: git is missing or fails in '.'", done.stderr)
        self.assertEqual(self.dialc("check", "a.dial", **bare).stderr, "")

    def test_a_repository_cannot_make_the_search_run_a_program(self):
        git("init")
        write("a.dial")
        git("add", "a.dial")
        git("config", "core.fsmonitor", "touch ran #")
        self.assertEqual(self.found("."), ["a.dial"])
        self.assertFalse(Path("ran").exists())

    def test_random_rules_give_the_files_that_git_lists(self):
        rules = ["*", "!*/", "a/", "/b", "x.dial", "!x.dial", "*.dial", "!y.*", "a/**", "**/b/", "!a/b/", "[xy]*"]
        files = [f"{folder}{name}.dial" for folder in ("", "a/", "b/", "a/b/", "b/a/a/") for name in "xyz"]
        generator, partial = random.Random(1), 0
        for case in range(40):
            git("init", str(case))
            os.chdir(str(case))
            write(*files)
            git("add", "--force", *generator.sample(files, 2))
            for folder in generator.sample([".", "a", "b", "a/b"], 2):
                write(f"{folder}/.gitignore", text="\n".join(generator.sample(rules, 3)) + "\n")
            listed = sorted(git("ls-files", "--cached", "--others", "--exclude-standard", "*.dial").split())
            self.assertEqual(self.found("."), listed, case)
            partial += len(listed) < len(files)
            os.chdir("..")
        self.assertGreater(partial, 30)


main()
