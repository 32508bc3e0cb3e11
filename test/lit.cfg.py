import os
import sys

import lit.formats

config = globals()["config"]
parameters = globals()["lit_config"].params
here = os.path.dirname(__file__)

config.name = "dialc"
config.test_format = lit.formats.ShTest(execute_external=True)
config.suffixes = [".test", ".py"]
config.excludes = ["lit.cfg.py", "Support", "Inputs"]
config.test_source_root = here
config.test_exec_root = os.path.join(parameters["build"], "test")
config.available_features.update({"release", "sanitize"} & parameters.keys())
if os.path.exists(os.path.join(parameters["build"], "release-tools")):
    config.available_features.add("release-tools")
if os.path.exists(os.path.join(parameters["build"], "node", "node_modules", "dialc", "dialc.wasm")):
    config.available_features.add("wasm")

config.environment.update(
    PATH=os.pathsep.join([os.path.join(parameters["build"], "bin"), os.environ["PATH"], "/usr/lib/llvm-14/bin"]),
    PYTHONPATH=os.path.join(here, "Support"),
    PYTHONDONTWRITEBYTECODE="1",
    ROOT=os.path.dirname(here),
    BUILD=parameters["build"],
    HOME=parameters["build"],
    UPDATE="1" if "update" in parameters else "",
    LC_ALL="C.UTF-8",
    RC_PARAMS="seed=1 max_success=1500",
    # So that a sanitizer's report cannot pass for dialc's own exit 1.
    UBSAN_OPTIONS="exitcode=99",
    # LLVM gives a thread a signal stack of its own, which ASan would try to unmap when the thread ends.
    ASAN_OPTIONS="exitcode=99:use_sigaltstack=0",
)
for name in ["http_proxy", "https_proxy", "HTTP_PROXY", "HTTPS_PROXY"]:
    config.environment.pop(name, None)
config.substitutions += [
    ("%golden", f"{sys.executable} {here}/Support/golden.py %s"),
    ("%unittest", f"{sys.executable} %s"),
]
