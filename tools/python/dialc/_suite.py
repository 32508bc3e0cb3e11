"""What `Compiler.test` returns. No name starts with Test, since pytest would collect it."""

import json
from dataclasses import dataclass
from typing import Literal

from ._json import build


@dataclass(kw_only=True)
class SuiteFailure:
    line: int
    column: int
    message: str
    # These two are TOML.
    expected: str | None = None
    happened: str | None = None
    help: str | None = None


@dataclass(kw_only=True)
class SuiteVerdict:
    """On a test, a rule, or a text with errors."""

    kind: Literal["test", "rule", "file"]
    name: str
    line: int
    column: int
    ok: bool
    failures: list[SuiteFailure]
    # For a rule that does not hold: a `[[test]]` that fails.
    counter_example: str | None = None


@dataclass(kw_only=True)
class SuiteGap:
    node: str
    # None if no test starts the node.
    outcome: str | None = None
    line: int
    column: int


@dataclass(kw_only=True)
class SuiteCoverage:
    reached: int
    gaps: list[SuiteGap]


@dataclass(kw_only=True)
class SuiteFile:
    file: str
    updated: bool
    results: list[SuiteVerdict]
    coverage: SuiteCoverage | None = None


@dataclass(kw_only=True)
class SuiteResult:
    ok: bool
    tests: int
    rules: int
    failed: int
    # The turn, and then its tests.
    files: list[SuiteFile]
    # As `dialc test` prints it.
    report: str
    # None unless `update` has changed them.
    updated_tests: str | None = None


def read_suite(text: str) -> SuiteResult:
    by_key: dict[str, type] = {
        "files": SuiteFile,
        "results": SuiteVerdict,
        "failures": SuiteFailure,
        "coverage": SuiteCoverage,
        "gaps": SuiteGap,
    }
    return build(SuiteResult, json.loads(text), by_key)
