"""What the tests of the packages share."""

import os
import subprocess
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

from harness import ROOT

BUILD = Path(os.environ["BUILD"])
RELEASE_TOOLS = BUILD / "release-tools" / "bin"


def run(*words, **variables):
    environment = os.environ | variables
    done = subprocess.run(words, stdout=subprocess.PIPE, text=True, timeout=600, env=environment)
    assert done.returncode == 0, f"{words} exited with {done.returncode}:\n{done.stdout}"
    return done.stdout


def pack(kind):
    """Writes one package into a new folder in the working folder."""
    folder = Path(f"packed-{kind}").resolve()
    if kind == "vsix":
        run(ROOT / "tools" / "vscode" / "package", folder, BUILD_DIR=str(BUILD))
    else:
        run(ROOT / "tools" / "pack", BUILD, folder, kind)
    (package,) = folder.iterdir()
    return package


def install_for_node():
    Path("package.json").write_text('{"type": "module"}')
    run("npm", "install", "--offline", "--no-audit", "--no-fund", pack("npm"))


@contextmanager
def serving(folder):
    """Serves a folder on loopback, and gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
