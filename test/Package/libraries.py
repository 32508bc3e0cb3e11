# UNSUPPORTED: sanitize
# RUN: %unittest
"""Installs each package outside the checkout, with no network, and runs its examples."""
import json
import re
import shutil
import subprocess
import sys
import urllib.request
from pathlib import Path

from harness import EXAMPLES, ROOT, Case, main
from packages import install_for_node, pack, run

MANUAL = (ROOT / "docs" / "library.md").read_text()


def blocks(page, language):
    return re.findall(f"(?s)```{language}\n(.*?)```", page)


class Libraries(Case):
    def assert_packed(self, module, exports):
        self.assertRegex(run("nm", "--dynamic", "--defined-only", "--format=just-symbols", module), exports)
        self.assertTrue((module.parent / "licenses" / "libpcre2-dev").exists())

    def test_the_c_example_builds_by_pkg_config_and_by_cmake(self):
        run("dpkg-deb", "--extract", pack("deb"), "root")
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
        install_for_node()
        self.assert_packed(self.folder / "node_modules/dialc/dialc.node", r"^((napi|node_api)_\w+\n)+$")
        readme = Path("node_modules/dialc/README.md").read_text()
        self.assertEqual(run("node", "--input-type=module", "-e", blocks(readme, "js")[0]), blocks(readme, "text")[0])
        self.assertEqual(run("node", "--input-type=commonjs", "-p", "typeof require('dialc').Compiler"), "function\n")
        # The manual's examples are one program, in which each `// prints:` says what its line prints.
        program = "".join(blocks(MANUAL, "js"))
        printed = run("node", "--input-type=module", "-e", program)
        self.assertEqual(printed.splitlines(), re.findall(r"// prints: (.*)", program))

    def test_the_wheel_runs_its_readme_and_the_manual(self):
        wheel = pack("wheel")
        self.assertIn("-cp310-abi3-manylinux_2_34_", wheel.name)
        run(sys.executable, "-m", "pip", "install", "-qq", "--no-index", "--target=site", wheel)
        self.assert_packed(self.folder / "site/dialc/_native.abi3.so", r"^PyInit__native\n$")
        self.assertTrue(Path("site/dialc/py.typed").exists())
        readme = next(self.folder.glob("site/dialc-*.dist-info/METADATA")).read_text()
        printed = run(sys.executable, "-c", blocks(readme, "python")[0], PYTHONPATH="site")
        self.assertEqual(printed, blocks(readme, "text")[0])
        program = "".join(blocks(MANUAL, "python"))
        printed = run(sys.executable, "-c", program, PYTHONPATH="site")
        self.assertEqual(printed.splitlines(), re.findall(r"# prints: (.*)", program))

    def test_the_chat_example_runs_on_the_npm_package(self):
        install_for_node()
        for name in ["@modelcontextprotocol", "better-sqlite3", "openai", "zod"]:
            Path("node_modules", name).symlink_to(ROOT / "node_modules" / name)
        for name in ["ag-ui.d.ts", "mcp-types.d.ts"]:
            self.assertTrue(Path("node_modules/dialc", name).exists(), name)
        shutil.copytree(EXAMPLES / "chat", "chat")
        command = ["env", "-u", "OPENAI_BASE_URL", "node", "chat/service.mjs", "0"]
        service = self.enterContext(subprocess.Popen(command, stdout=subprocess.PIPE, text=True))
        self.addCleanup(service.kill)
        words = dict(id="m", role="user", content="Refund the teapot")
        request = urllib.request.Request(
            service.stdout.readline().split()[-1] + "agent",
            json.dumps(dict(threadId="t", runId="r", messages=[words])).encode(),
            {"content-type": "application/json"},
        )
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=60) as response:
            events = [json.loads(line.removeprefix(b"data: ")) for line in response if line.strip()]
        streamed = "".join(event.get("delta", "") for event in events)
        self.assertEqual(streamed.count("I found order 1042"), 2, "the reply and its repair")
        (question,) = events[-1]["outcome"]["interrupts"]
        self.assertEqual(question["metadata"]["dialc"]["arguments"]["euros"], 48)


main()
