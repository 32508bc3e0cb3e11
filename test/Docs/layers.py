# RUN: %unittest
"""Holds the folders of lib/ to docs/architecture.md: their order, and what the pure ones may not do."""
import os
import re
import subprocess
from pathlib import Path

from harness import ROOT, Case, main

LIB = ROOT / "lib"
ORDER = re.search(r"foreach\(folder ([^)]*)\)", (LIB / "CMakeLists.txt").read_text())[1].split()
PURE = ORDER[:ORDER.index("Files")]
# The programs that use Xerces are no part of the library dialcSchema.
XERCES = LIB / "Schema" / "Xerces"

# Files, standard streams, processes, threads, signals, the environment and the clock.
EFFECTS = re.compile(
    r"(f?open(at)?|f?stat|access|read|write|isatty|dlopen|iconv_open|v?f?printf|f?puts|std(in|out|err)"
    r"|popen|system|fork|posix_spawnp?|_?exit|pthread_create|signal|sigaction|getenv|time|clock_gettime)(64)?$"
    r"|llvm::(sys::(?!path::|unicode::)|MemoryBuffer::get(File|STDIN)|raw_fd_ostream|errs\(|outs\(|cl::)"
    r"|std::(filesystem::|thread::|basic_[io]?fstream|c(in|out|err)$|chrono::.*::now|random_device)"
    r"|xercesc|sqlite3_|uv_"
)
# A static or thread-local variable that is not const.
VARIABLE = re.compile(r"\bthread_local\b|\bstatic (?!const|inline const)[^(;={]+[;={]")


def sources():
    return [path for path in LIB.rglob("*") if path.suffix in (".h", ".cpp")]


def folder_of(path):
    return path.relative_to(LIB).parts[0]


def symbols(folder, *flags):
    """The kind and the name of each symbol in the folder's library."""
    library = Path(os.environ["BUILD"], "lib", folder, f"libdialc{folder}.a")
    listing = subprocess.run(["nm", "--demangle", *flags, library], check=True, capture_output=True, text=True).stdout
    return re.findall(r"(?m)^[0-9a-f ]{16} (\w) (.*)", listing)


def effects_of(folder):
    return {name for _, name in symbols(folder, "--undefined-only") if EFFECTS.match(name)}


class Layers(Case):
    def test_a_folder_includes_only_those_before_it_and_only_one_sees_xerces(self):
        self.assertGreater(len(sources()), 50)
        for path in sources():
            later = set(ORDER[ORDER.index(folder_of(path)):][1:]) | (set() if path.parent == XERCES else {"xercesc"})
            self.assertEqual(later & set(re.findall(r'#include ["<](\w+)/', path.read_text())), set(), path)

    def test_the_pure_folders_call_nothing_that_reaches_outside(self):
        self.assertLessEqual({"isatty", "popen", "sigaction"}, effects_of("Files"))
        for folder in PURE:
            self.assertEqual(effects_of(folder), set(), folder)

    def test_the_pure_folders_have_no_variable_that_outlives_a_call(self):
        self.assertTrue(VARIABLE.search((LIB / "Files" / "Output.cpp").read_text()))
        for path in sources():
            if folder_of(path) in PURE and path.parent != XERCES:
                self.assertEqual(VARIABLE.findall(re.sub(r'//.*|"(\\.|[^"\n])*"', "", path.read_text())), [], path)
        # One at namespace scope needs no keyword. It is the writable symbol whose definition has no `const`.
        for folder in PURE:
            text = "".join(path.read_text() for path in sources() if folder_of(path) == folder)
            for kind, name in symbols(folder, "--defined-only"):
                variable = re.fullmatch(r"dialc::(?:\(anonymous namespace\)::)?(\w+)", name)
                if kind in "bBdD" and variable:
                    definition = rf"(?m)^(?!.*\bconst(expr)?\b)\w[\w:<>, ]* [*&]?{variable[1]}(\[\w*\])? ?[;={{]"
                    self.assertIsNone(re.search(definition, text), name)


main()
