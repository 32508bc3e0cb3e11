"""Times dialc beside its peers on seeded inputs, and prints Markdown tables."""

import argparse
import json
import os
import shutil
import subprocess
import tempfile
import textwrap
from collections.abc import Callable, Iterable
from itertools import cycle, islice
from pathlib import Path
from xml.etree import ElementTree

from conversations import beside_peer, megabytes_at_once, tenth_and_thousandth
from editor import change_to_diagnostics, many_edits
from inputs import OPEN, SHAPES, Writer, with_errors
from library import tables as library_tables
from measure import Job, medians, round_trip
from playground import key_to_diagnostics
from proposals import Host
from review import CHANGES, parallel_chains
from state import at_once, first_and_late
from suites import write_tests
from wasm import PACKAGE, check_and_peer, loading_seconds, packed_bytes

ROOT = Path(__file__).resolve().parents[2]
DIALC = str(ROOT / "build" / "bin" / "dialc")
XMLLINT, JQ = "/usr/bin/xmllint", "/usr/bin/jq"
# Folders of turns that a model wrote, with colons between them.
WRITTEN = os.environ.get("WRITTEN_TURNS")
RATIOS = ["work", "dialc", "peer", "peer's time", "times as fast", "dialc's peak"]
# The end of a turn, in whose `observe` a key makes an error.
TYPED_IN = '<dial-phatic signal="typing" yield="typed"/><dial-inform observe="typed">Done.</dial-inform></dial>'


def row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |", flush=True)


def table(headings: list[str]) -> None:
    print()
    row(*headings)
    row(*["---"] * len(headings))


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.0f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.{int(seconds < 0.01)}f} ms"


def compare(work: str, ours: Job, peer_name: str, peer: Job) -> None:
    own, other = medians(ours, peer)
    row(work, duration(own), f"`{peer_name}`", duration(other), f"{other / own:.1f}", f"{ours.megabytes():.0f} MB")


def dialc(*words: str, status: int = 0, stdin: str = os.devnull) -> Job:
    return Job([DIALC, *words], status, stdin)


def validate(*words: str, status: int = 0, schema: str = "dial") -> Job:
    return Job([XMLLINT, "--noout", "--schema", str(ROOT / "schema" / f"{schema}.xsd"), *words], status)


def save(name: str, text: str) -> str:
    Path(name).write_text(text)
    return name


def save_all(folder: str, texts: Iterable[str], ending: str = "dial") -> list[str]:
    Path(folder).mkdir()
    return [save(f"{folder}/{index}.{ending}", text) for index, text in enumerate(texts)]


def turns(seed: int, count: int, raw: bool = False) -> list[str]:
    writer = Writer(seed, raw)
    return [writer.turn() for _ in range(count)]


def check(seed: int) -> None:
    table(RATIOS)
    texts = turns(seed, 10_000)
    clean = save_all("clean", texts)
    sax = validate("--sax", *clean)
    compare("10,000 turns, as a folder", dialc("check", "clean"), "xmllint --sax", sax)
    compare("the same, as paths", dialc("check", *clean), "xmllint --sax", sax)
    compare("the same, on one thread", dialc("check", "-j1", "clean"), "xmllint --sax", sax)
    save_all("raw", turns(seed, 10_000, raw=True))
    compare("the same, raw (the peer gets clean XML)", dialc("check", "raw"), "xmllint --sax", sax)
    faulty = save_all("faulty", map(with_errors, texts))
    for form in ("text", "json", "sarif", "github", "gitlab"):
        compare(
            f"the same, full of errors, as {form}",
            dialc("check", f"--format={form}", "faulty", status=1),
            "xmllint --sax",
            validate("--sax", *faulty, status=3),
        )
    if WRITTEN:
        written = [path.read_text() for folder in WRITTEN.split(":") for path in sorted((ROOT / folder).glob("*.dial"))]
        for folder in ("written", "tidy"):
            tidy = save_all(folder, islice(cycle(written), 10_000))
        subprocess.run([DIALC, "fmt", "tidy"], capture_output=True)
        # Some of them are refused, and some break the XSD.
        ours, peer = (job.with_own_status() for job in (dialc("check", "written"), validate("--sax", *tidy)))
        compare("10,000 model-written turns (the peer gets clean XML)", ours, "xmllint --sax", peer)
    large = save("large.dial", Writer(seed).envelope(20_000_000))
    compare("one 20 MB envelope", dialc("check", large), "xmllint", validate(large))
    own_schema = ["--schema", str(ROOT / "schema" / "dial.xsd")]
    compare("10,000 turns, with `--schema`", dialc("check", *own_schema, "clean"), "xmllint --sax", sax)
    compare("one turn", dialc("check", clean[0]), "xmllint", validate(clean[0]))


def lint(seed: int) -> None:
    table(RATIOS)
    texts = turns(seed, 1000)
    files = save_all("turns", texts)
    steps = [step for text in texts for step in ElementTree.fromstring(text).iter("step")]
    # dialc hands each distinct script over once, and so the peer gets no more.
    shell, python = (
        save_all(env, sorted({textwrap.dedent(step.text or "") for step in steps if step.get("env") == env}), "txt")
        for env in ("shell", "python")
    )
    both = f"shellcheck --shell=bash --format=json1 {' '.join(shell)}; pyflakes3 {' '.join(python)}; true"
    for work, jobs in (("1,000 turns, with `--lint`", "-j0"), ("the same, one process at a time", "-j1")):
        ours = dialc("check", "--lint=shellcheck,pyflakes", jobs, "turns")
        compare(work, ours, "shellcheck; pyflakes", Job(["/bin/sh", "-c", both]))
    # Equal work: the schema, and each shell step.
    pair = f"{' '.join(validate('--sax', *files).words)} && {both.partition(';')[0]}; true"
    ours = dialc("check", "turns")
    compare("1,000 turns, with no `--lint`", ours, "xmllint; shellcheck", Job(["/bin/sh", "-c", pair]))


def emit(seed: int) -> None:
    table(RATIOS)
    for size, text in (("1 MB", Writer(seed).envelope(1_000_000)), ("one turn", Writer(seed).turn())):
        file = save("input.dial", text)
        for command in ("plan", "plan --format=text", "graph", "graph --format=mermaid", "fmt -o -"):
            compare(
                f"`{command}`, {size}",
                dialc(*command.split(), file),
                "xmllint --format",
                Job([XMLLINT, "--format", file]),
            )


def wuce(seed: int) -> None:
    table(RATIOS)
    for count in (100_000, 5):
        flow = save("flow.wuce.json", json.dumps(Writer(seed).wuce(count), indent=2, ensure_ascii=False))
        for target, name in (("dial", "flow.dial"), ("wuce-xml", "flow.wuce.xml")):
            subprocess.run([DIALC, "convert", f"--to={target}", flow, "-o", name], check=True)
        for work, command, file in (
            ("JSON", "check", flow),
            ("JSON", "convert --to=dial", flow),
            ("DIAL", "convert --to=wuce", "flow.dial"),
        ):
            compare(
                f"`{command}`, {count:,} steps of {work}", dialc(*command.split(), file), "jq .", Job([JQ, ".", flow])
            )
        compare(
            f"`convert --to=dial`, {count:,} steps of XML",
            dialc("convert", "--to=dial", "flow.wuce.xml"),
            "xmllint --format",
            Job([XMLLINT, "--format", "flow.wuce.xml"]),
        )
        compare(
            f"`check`, {count:,} steps of XML",
            dialc("check", "flow.wuce.xml"),
            "xmllint --sax",
            validate("--sax", "flow.wuce.xml", schema="wuce"),
        )


def jsonl(seed: int) -> None:
    table(RATIOS)
    lines = [
        json.dumps({"id": index, "text": text}) + "\n" for index, text in enumerate(turns(seed, 100_000, raw=True))
    ]
    log = save("log.jsonl", "".join(lines))
    copy = Job([JQ, "-c", "."], stdin=log)
    compare("100,000 replies", dialc("check", "--jsonl", stdin=log), "jq -c .", copy)
    compare("the same, with `--plan`", dialc("check", "--jsonl", "--plan", stdin=log), "jq -c .", copy)
    sample = [line.encode() for line in lines[:5000]]
    own, other = round_trip([DIALC, "check", "--jsonl"], sample), round_trip(["cat"], sample)
    row("one reply, there and back", duration(own), "`cat`", duration(other), f"{other / own:.1f}", "")


def test(seed: int) -> None:
    table(["work", "time", "beside", "its time", "ratio"])
    texts = turns(seed, 100_000, raw=True)
    save_all("turns", texts[:1000])
    write_tests(DIALC, "turns")
    lines = (json.dumps({"model": f"m{index % 4}", "text": text}) + "\n" for index, text in enumerate(texts))
    log = save("log.jsonl", "".join(lines))
    for work, words, other in (
        ("1,000 test files with five tests each", "test turns", "check turns"),
        ("100,000 replies, counted", f"check --jsonl --statistics --group-by /model {log}", f"check --jsonl {log}"),
    ):
        own, plain = medians(dialc(*words.split()), dialc(*other.split()))
        row(work, duration(own), f"`{other.rpartition(' ')[0]}`", duration(plain), f"{own / plain:.2f}")


def host(seed: int) -> None:
    table(RATIOS)
    peer = [str(shutil.which("node")), str(ROOT / "tools" / "bench" / "check-proposals.mjs")]
    for work, actions, replies in (("100,000 proposals, 50 actions", 50, 100_000), ("one, 500 actions", 500, 1)):
        made = Host(seed, actions)
        file, log = save("actions.json", made.description()), save("log.jsonl", made.log(replies))
        status = int(replies > 1)
        ours = dialc("check", "--jsonl", "--actions", file, status=status, stdin=log)
        compare(work, ours, "fast-xml-parser and ajv", Job([*peer, file], status, log))


def run(_: int) -> None:
    table(RATIOS)
    chain = save("chain.dial", SHAPES["chain"](100_000))
    compare("dry run of a 100,000-act chain", dialc("run", "--dry-run", chain), "dialc check", dialc("check", chain))
    for shape, width in (("side by side", 1000), ("in 8 chains", 8), ("in one chain", 1)):
        # The semicolon keeps make from running the recipe without the shell.
        steps = "".join(
            f'<step observe="{f"e{n - width}" * (n >= width)}" yield="e{n}">true;</step>' for n in range(1000)
        )
        turn = save("steps.dial", f"{OPEN}<dial-execute>{steps}</dial-execute></dial>")
        names = " ".join(f"e{n}" for n in range(1000))
        save(
            "Makefile",
            f"SHELL=bash\n.PHONY: all {names}\nall: {names}\n"
            + "".join(f"e{n}: {f'e{n - width}' * (n >= width)}\n\t@true;\n" for n in range(1000)),
        )
        compare(
            f"1,000 shell steps, {shape}",
            dialc("run", "--allow", "shell", turn),
            "make -j8",
            Job(["/usr/bin/make", "-j8"]),
        )


def library(seed: int) -> None:
    for headings, *rows in library_tables(seed):
        table(headings)
        for cells in rows:
            row(*cells)


def wasm(seed: int) -> None:
    table(["work", "WebAssembly", "peer", "peer's time", "times as fast"])
    own, other = check_and_peer(turns(seed, 2000))
    row("`check`, for each turn", duration(own), "fast-xml-parser", duration(other), f"{other / own:.1f}")
    files = save_all("clean", turns(seed, 10_000))
    for work, path, paths in (("10,000 turns", "clean", files), ("one turn", files[0], files[:1])):
        program = Job([str(shutil.which("node")), str(PACKAGE / "cli.js"), "check", path])
        own, other = medians(program, validate(*paths))
        row(f"the package's `dialc check`, {work}", duration(own), "`xmllint`", duration(other), f"{other / own:.2f}")
    row("loading, and a first `check`", duration(loading_seconds()), "", "", "")
    row("the module, with gzip", f"{packed_bytes() / 1000:.0f} KB", "", "", "")


def conversation(_: int) -> None:
    table(["work", "time", "result"])
    for work, saves in (("a look-up and an answer", False), ("the same, saved after each step", True)):
        own, other = beside_peer(saves)
        row(work, duration(own), f"`ai` takes {duration(other)}, {other / own:.1f} times as long")
    early, late = tenth_and_thousandth()
    row("the 1,000th exchange, with `maxHistory`", duration(late), f"{late / early:.2f} times the tenth's time")
    row("1,000 conversations at once", "", f"{megabytes_at_once():.0f} MB")


def editor(seed: int) -> None:
    table(["file", "from a change to its diagnostics", "`dialc check`", "times check's time"])
    for name, size in (("1 KB", 1000), ("10 KB", 10_000), ("100 KB", 100_000), ("1 MB", 1_000_000)):
        file = save("open.dial", Writer(seed).envelope(size).replace("</dial>", TYPED_IN))
        own, [other] = change_to_diagnostics(DIALC, file), medians(dialc("check", file))
        row(name, duration(own), duration(other), f"{own / other:.2f}")
    table(["one `didChange`, with an edit in each act", "500 acts", "5,000 acts", "ratio"])
    for name, on_one_line in (("an act on each line", False), ("all on one line", True)):
        few, many = (many_edits(DIALC, count, on_one_line, seed) for count in (500, 5000))
        row(name, duration(few), duration(many), f"{many / few:.1f}")


def playground(seed: int) -> None:
    table(["turn", "from a key to the frame with its diagnostics", "the slowest of 40 keys"])
    row("10 KB", *map(duration, key_to_diagnostics(Writer(seed).envelope(10_000).replace("</dial>", TYPED_IN))))


def state(_: int) -> None:
    table(["work", "time", "result"])
    seconds, succeeded = at_once(DIALC, 100)
    row("100 runs at once, in 100 sessions of one file", duration(seconds), f"{succeeded} succeeded")
    (first, first_peak), (late, late_peak) = first_and_late(DIALC, 5000)
    row("a first turn", duration(first), f"{first_peak:.0f} MB")
    row("the 5,000th turn", duration(late), f"{late_peak:.0f} MB; {late / first:.2f} times the first's time")


def review(seed: int) -> None:
    table(["change", "1,000 blocks", "10,000 blocks", "ratio", "times the time of `check` on both"])
    for name, make, status in CHANGES:
        times = []
        for count in (1000, 10_000):
            files = [save(file, text) for file, text in zip(("old.dial", "new.dial"), make(count, seed))]
            own, checking = medians(dialc("diff", *files, status=status), dialc("check", "-j1", *files))
            times.append(own)
        row(name, *map(duration, times), f"{times[1] / times[0]:.1f}", f"{own / checking:.1f}")
    table(["a rule on 20 parallel chains of 10 blocks", "time"])
    turn = save("chains.dial", parallel_chains(20, 10))
    for name, need, status in (("that holds", "c7-3=success", 0), ("with a counter-example", "c7-3=failure", 1)):
        save("chains.dial-test.toml", f'[[rule]]\nname = "{name}"\nnode = "end"\nneeds = ["{need}"]\n')
        row(name, *map(duration, medians(dialc("test", turn, status=status))))


def growth(seed: int) -> None:
    table(["input", "10,000", "100,000", "1,000,000", "worst tenfold step: time", "memory"])

    def report(name: str, file: str, make: Callable[[int], str], *words: str) -> None:
        times, peaks = [], []
        for count in (10_000, 100_000, 1_000_000):
            job = dialc("check", *words, save(file, make(count))).with_own_status()
            times += medians(job)
            peaks.append(job.megabytes())
        row(
            name,
            *map(duration, times),
            *(f"{max(each[1] / each[0], each[2] / each[1]):.1f}" for each in (times, peaks)),
        )

    for name, make in SHAPES.items():
        report(name, "shape.dial", make)
    report("an envelope of 20 bytes for each", "large.dial", lambda count: Writer(seed).envelope(20 * count))
    report(
        "new values through `--jsonl`",
        "values.jsonl",
        lambda count: "".join(
            json.dumps({"text": f'{OPEN}<dial-ask timeout="{seed}.{n}"/></dial>'}) + "\n" for n in range(count)
        ),
        "--jsonl",
    )


def main() -> None:
    commands = (check, lint, emit, wuce, jsonl, test, review, host, run, state)
    groups = {group.__name__: group for group in (*commands, library, wasm, conversation, editor, playground, growth)}
    parser = argparse.ArgumentParser(prog="tools/bench/run", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(groups)} (default: all)")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if unknown := set(options.groups) - groups.keys():
        parser.error(f"unknown group {unknown.pop()}")
    for name in options.groups or groups:
        with tempfile.TemporaryDirectory() as folder:
            os.chdir(folder)
            print(f"\n### {name}")
            groups[name](options.seed)


if __name__ == "__main__":
    main()
