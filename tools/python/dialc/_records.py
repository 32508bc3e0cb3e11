"""What the library returns: results, events, tasks and errors."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

Json = Any
Text = str | bytes | bytearray | memoryview
# Text, an option's value or an outcome's name; yes or no; a list of cards; or a proposal's edited arguments.
Answer = str | int | float | bool | Sequence[str | int] | dict[str, Json]


@dataclass(kw_only=True)
class Range:
    """Lines and columns count from 1, and columns count code points."""

    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(kw_only=True)
class Note(Range):
    message: str


@dataclass(kw_only=True)
class Edit(Range):
    text: str


@dataclass(kw_only=True)
class Fix:
    safe: bool
    edits: list[Edit]


@dataclass(kw_only=True)
class Diagnostic(Range):
    code: str
    severity: Literal["error", "warning"]
    message: str
    help: str
    file: str
    nodes: list[str]
    notes: list[Note]
    fix: Fix | None = None
    # For a wrong edit, which has no place in the reply: the member, as in `items.0.title`.
    path: str | None = None


@dataclass
class CheckResult:
    ok: bool
    diagnostics: list[Diagnostic]
    # A short text for the model to repair from. Empty if the reply is ok.
    feedback: str
    # If safe fixes leave no error in a reply that is not ok: the text that `start` and `run` would take.
    mended: str | None = field(default=None, kw_only=True)


@dataclass
class PlanResult(CheckResult):
    prose: str
    # As `dialc plan` prints it. None unless the reply is ok.
    plan: dict[str, Json] | None = None


@dataclass(kw_only=True)
class Change:
    """docs/diff.md describes each member."""

    kind: Literal["lost-yes", "changed", "added", "removed"]
    node: str
    envelope: int
    line: int
    message: str
    field: str
    before: str
    after: str
    needs: list[str]


@dataclass(kw_only=True)
class DiffResult:
    same: bool
    # Each lost yes comes first.
    changes: list[Change]
    # The report, as `dialc diff` prints it in these two formats.
    text: str
    markdown: str


@dataclass(kw_only=True)
class ProseEvent:
    type: Literal["prose"]
    text: str


@dataclass(kw_only=True)
class TextEvent:
    type: Literal["text"]
    node: str
    text: str


@dataclass(kw_only=True)
class ActEvent:
    type: Literal["act"]
    act: dict[str, Json]


@dataclass(kw_only=True)
class ResetEvent:
    """All so far was reasoning."""

    type: Literal["reset"]


StreamEvent = ProseEvent | TextEvent | ActEvent | ResetEvent


@dataclass(kw_only=True)
class Payload:
    type: str
    # JSON, or else the text.
    value: Json
    encoding: str | None = None


@dataclass(kw_only=True)
class Option:
    value: str
    text: str
    default: bool
    disabled: bool


@dataclass(kw_only=True)
class NodeState:
    """Where an act or a step stands, in its latest round."""

    node: str
    state: Literal["idle", "open", "ended"]
    # The events that an idle node still waits for.
    missing: list[str] | None = None
    # How it ended.
    outcome: str | None = None
    positive: bool | None = None
    error: str | None = None


@dataclass(kw_only=True)
class _Task:
    node: str
    kind: str
    attributes: dict[str, str]
    interrupted: bool = False
    # Only in a conversation.
    id: str = ""


@dataclass(kw_only=True)
class ShowTask(_Task):
    """An inform, acknowledge or phatic. It has resolved already."""

    type: Literal["show"]
    text: str
    payloads: list[Payload]


@dataclass(kw_only=True)
class AskTask(_Task):
    """A question or a proposal, which waits for `Turn.answer`."""

    type: Literal["ask"]
    text: str
    payloads: list[Payload]
    options: list[Option]
    # In milliseconds since 1970.
    deadline: int | None = None
    # A proposal has these two.
    action: str | None = None
    arguments: dict[str, Json] | None = None


@dataclass(kw_only=True)
class StepPreview:
    node: str
    env: str
    attributes: dict[str, str]
    text: str
    payloads: list[Payload]
    # Those that it names and that are known by now, with secrets masked.
    values: dict[str, Json]


@dataclass(kw_only=True)
class ConsentTask(_Task):
    """A block that waits for `Turn.answer(node, True)`."""

    type: Literal["consent"]
    # Those of the steps that need consent.
    envs: list[str]
    # A step destroys data, and nobody has said yes.
    destructive: bool
    steps: list[StepPreview]


@dataclass(kw_only=True)
class Request:
    method: str
    url: str
    # Each is a name and a value.
    headers: list[list[str]]
    body: str | None = None


@dataclass(kw_only=True)
class _Work(_Task):
    # In a conversation: the same after a resume, and unlike any other, for idempotency.
    key: str | None = None

    def __post_init__(self) -> None:
        # Fetches "context" or "variables", which can be large, when one is first read.
        self._load: Callable[[str], dict[str, Json]] = lambda _: {}

    @cached_property
    def context(self) -> dict[str, Json]:
        return self._load("context")

    def __getstate__(self) -> dict[str, Json]:
        """A task that goes to another process takes all of it along."""
        loaded = {name: getattr(self, name) for name in ("context", "variables") if hasattr(self, name)}
        return {name: value for name, value in (vars(self) | loaded).items() if name != "_load"}


@dataclass(kw_only=True)
class StepTask(_Work):
    """A step that has started, and waits for `Turn.finish`."""

    type: Literal["step"]
    env: str
    # As it was written.
    text: str
    # What to run. No value is code in it.
    command: str
    # By the names that `command` has for them.
    values: dict[str, Json]
    payloads: list[Payload]
    # For `shell`: the flags for bash.
    flags: list[str] = field(default_factory=list)
    # For `sql`: what to execute on "sqlite" and on "postgres", or why the step fails there.
    statements: dict[str, list[dict[str, Json]] | str] | None = None
    # For `http`: what to send.
    request: Request | None = None
    # For an env that is not built in: the text, with the values in it.
    filled: str | None = None
    # For `mcp`: those of the call, whose name is `attributes["action"]`.
    arguments: dict[str, Json] | None = None
    # The `directory` that an earlier step finished with.
    directory: str | None = None

    @cached_property
    def variables(self) -> dict[str, str]:
        """For `shell` and `python`: what to add to the environment."""
        return self._load("variables")


@dataclass(kw_only=True)
class ActionTask(_Work):
    """An accepted proposal or an `mcp` step, which waits for `Turn.finish`."""

    type: Literal["action"]
    action: str
    arguments: dict[str, Json]
    arguments_json: str


@dataclass(kw_only=True)
class InterruptedTask(_Task):
    """A step or an action that had started when the turn was saved. Finish it, retry it, or leave it."""

    type: Literal["interrupted"]
    # A proposal has these two.
    action: str | None = None
    arguments: dict[str, Json] | None = None


@dataclass(kw_only=True)
class Script:
    node: str
    env: str
    # With stand-ins for its values. Check it, and never run it.
    command: str


@dataclass(kw_only=True)
class SyntaxTask(_Task):
    """A block's scripts, which wait for `Turn.checked`."""

    type: Literal["syntax"]
    scripts: list[Script]


@dataclass(kw_only=True)
class CancelTask(_Task):
    """Give up this node's task: its time has run out, its question is withdrawn, or the turn has stopped."""

    type: Literal["cancel"]
    node: str = ""
    kind: str = ""
    attributes: dict[str, str] = field(default_factory=dict)


@dataclass(kw_only=True)
class SaveTask:
    """Store `Turn.save()`, and then call `Turn.saved()`. Nothing else comes until then."""

    type: Literal["save"]
    node: str = ""
    # Only in a conversation.
    revision: int | None = None


# The last three come only to a host that `handles` them.
Task = ShowTask | AskTask | ConsentTask | StepTask | ActionTask | InterruptedTask | SyntaxTask | CancelTask | SaveTask
ErrorCode = Literal["refused", "bad-argument", "bad-call", "bad-save", "limit", "internal"]


class DialError(Exception):
    """`diagnostics` and `feedback` are empty unless the code is "refused", but a wrong edit has diagnostics too."""

    def __init__(self, message: str, code: ErrorCode, diagnostics: list[Diagnostic], feedback: str) -> None:
        super().__init__(message, code, diagnostics, feedback)
        self.message = message
        self.code = code
        self.diagnostics = diagnostics
        self.feedback = feedback

    def __str__(self) -> str:
        return self.message


class DialWarning(UserWarning):
    """A keyword of an action's schema that is not enforced, or something that `convert` left out."""
