# UNSUPPORTED: sanitize
# RUN: %unittest
"""Installs each package outside the checkout, with no network, and runs its examples."""
import json
import os
import re
import shutil
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

from harness import EXAMPLES, ROOT, Case, main

MANUAL = (ROOT / "docs" / "library.md").read_text()


def run(*words, **variables):
    environment = os.environ | variables
    return subprocess.run(words, check=True, stdout=subprocess.PIPE, text=True, timeout=300, env=environment).stdout


def blocks(page, language):
    return re.findall(f"(?s)```{language}\n(.*?)```", page)


class Libraries(Case):
    def pack(self, kind):
        run(ROOT / "tools" / "pack", os.environ["BUILD"], "packed", kind)
        (package,) = (self.folder / "packed").iterdir()
        return package

    def install_for_node(self):
        Path("package.json").write_text('{"type": "module"}')
        run("npm", "install", "--offline", "--no-audit", "--no-fund", self.pack("npm"))

    def assert_stands_alone(self, module, exports):
        self.assertRegex(run("nm", "--dynamic", "--defined-only", "--format=just-symbols", module), exports)
        for name, path in re.findall(r"(\S+) => (\S+)", run("ldd", module)):
            self.assertTrue(path.startswith(str(self.folder)) or re.match(r"lib(c|m|z|gcc_s|stdc\+\+)\.", name), name)

    def test_the_c_example_builds_by_pkg_config_and_by_cmake(self):
        run("dpkg-deb", "--extract", self.pack("deb"), "root")
        (library,) = self.folder.glob("root/usr/lib/**/libdialc.so")
        header = Path("root/usr/include/dialc.h").read_text()
        exported = run("nm", "--dynamic", "--defined-only", "--format=just-symbols", library).split()
        self.assertEqual(set(exported), set(re.findall(r"(?m)^(?!static)\w.*?(dialc_\w+)\(", header)))

        flags = run("pkg-config", "--cflags", "--libs", "dialc", PKG_CONFIG_PATH=str(library.parent / "pkgconfig"))
        run("cc", "-std=c99", "-Wall", "-Wextra", "-pedantic", "-Werror", EXAMPLES / "embed.c", *flags.split())
        output = run("./a.out", LD_LIBRARY_PATH=str(library.parent))
        verdict, asked, shown, state = map(json.loads, output.splitlines())
        self.assertEqual(
            (verdict["ok"], asked[0]["text"], shown[0]["text"], state["status"]),
            (True, "More tea?", "Here you are.", "ok"),
        )

        shutil.copy(EXAMPLES / "embed.c", ".")
        start = "cmake_minimum_required(VERSION 3.22)\nproject(embed C)\n"
        Path("CMakeLists.txt").write_text(start + blocks(MANUAL, "cmake")[0])
        run("cmake", "-G", "Ninja", "-B", "made", f"-DCMAKE_PREFIX_PATH={self.folder}/root/usr")
        run("cmake", "--build", "made")
        self.assertEqual(run("made/embed"), output)

    def test_the_npm_package_runs_its_readme_and_the_manual(self):
        self.install_for_node()
        self.assert_stands_alone(self.folder / "node_modules/dialc/dialc.node", r"^((napi|node_api)_\w+\n)+$")
        readme = Path("node_modules/dialc/README.md").read_text()
        self.assertEqual(run("node", "--input-type=module", "-e", blocks(readme, "js")[0]), blocks(readme, "text")[0])
        self.assertEqual(run("node", "--input-type=commonjs", "-p", "typeof require('dialc').Compiler"), "function\n")
        # The manual's examples are one program, in which each `// prints:` says what its line prints.
        program = "".join(blocks(MANUAL, "js"))
        printed = run("node", "--input-type=module", "-e", program)
        self.assertEqual(printed.splitlines(), re.findall(r"// prints: (.*)", program))

    def test_the_wheel_runs_its_readme_and_the_manual(self):
        run(sys.executable, "-m", "pip", "install", "-qq", "--no-index", "--target=site", self.pack("wheel"))
        self.assert_stands_alone(self.folder / "site/dialc/_native.abi3.so", r"^PyInit__native\n$")
        self.assertTrue(Path("site/dialc/py.typed").exists())
        readme = next(self.folder.glob("site/dialc-*.dist-info/METADATA")).read_text()
        printed = run(sys.executable, "-c", blocks(readme, "python")[0], PYTHONPATH="site")
        self.assertEqual(printed, blocks(readme, "text")[0])
        program = "".join(blocks(MANUAL, "python"))
        printed = run(sys.executable, "-c", program, PYTHONPATH="site")
        self.assertEqual(printed.splitlines(), re.findall(r"# prints: (.*)", program))

    def test_the_chat_service(self):
        self.install_for_node()
        shutil.copytree(EXAMPLES / "chat", "chat")
        service = self.enterContext(subprocess.Popen(["node", "chat/service.mjs", "0"], stdout=subprocess.PIPE))
        self.addCleanup(service.kill)
        chat = "http://127.0.0.1:{port}/chats/a/".format_map(json.loads(service.stdout.readline()))
        opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))

        def post(route, **body):
            with opener.open(chat + route, json.dumps(body).encode(), 60) as response:
                return [json.loads(line) for line in response]

        events = post("messages", text="I want to bake a tart")
        self.assertNotIn("out of lemons", str(events))
        self.assertEqual(events.count({"type": "reset"}), 1)
        reset = events.index({"type": "reset"})
        repaired = events[reset:]
        pieces = [event["text"] for event in repaired if event["type"] == "text"]
        self.assertGreater(len(pieces), 3)
        self.assertEqual("".join(pieces), "Three lemons & you can make the tart.")
        *_, ask, end = repaired
        self.assertEqual((ask["arguments"], end["status"], end["list"]), ({"item": "lemon", "count": 3}, "waiting", []))

        with self.assertRaises(urllib.error.HTTPError):
            post("answers", node="add", answer={"item": "lemon", "count": 0})
        shown, end = post("answers", node="add", answer=True)
        self.assertEqual((shown["text"], end["status"]), ("They are on the list.", "ok"))
        self.assertIn("add:done", end["outcome"])
        with self.assertRaises(urllib.error.HTTPError):
            post("answers", node="add", answer=True)
        *_, shown, end = post("messages", text="Thanks")
        self.assertEqual((shown["text"], end["list"]), ("Enjoy the tart!", [ask["arguments"]]))


main()
