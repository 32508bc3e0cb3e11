"""A turn that is running, and a reply that is arriving."""

import json
import time
from collections.abc import Sequence
from functools import partial
from typing import Literal

from . import _native
from ._json import build, build_each, build_typed, camel_cased, result_to_json, to_json
from ._records import Answer, Json, NodeState, PlanResult, StreamEvent, Task, Text


def clock() -> int:
    return time.time_ns() // 1_000_000


class Port:
    """Calls the functions of dialc.h that take this handle, by the end of their names."""

    def __init__(self, kind: str, handle: "_native._Handle") -> None:
        self.kind = kind
        self.handle = handle

    def __call__(self, name: str, *parts: str | bytes | int) -> str:
        result: str = getattr(_native, f"{self.kind}_{name}")(self.handle, *parts)
        return result


def _load(port: Port, version: int, own_variables: dict[str, str] | None, name: str) -> dict[str, Json]:
    if name == "context":
        return dict(json.loads(port("context_at", version)))
    return {} if own_variables is None else {**json.loads(port("variables_at", version)), **own_variables}


def take_tasks(port: Port, now: int) -> list[Task]:
    tasks = []
    for data in json.loads(port("next", now)):
        version, own_variables = data.pop("contextVersion", None), data.pop("variables", None)
        tasks.append(task := build_typed(data))
        if version is not None:
            task._load = partial(_load, port, version, own_variables)
    return tasks


class Stream:
    """Made by `Compiler.stream`. Its events are for display only."""

    def __init__(self, handle: "_native._Handle") -> None:
        self._handle = handle

    def push(self, chunk: Text) -> list[StreamEvent]:
        """The chunk may end anywhere, inside a character too."""
        return build_each(_native.stream_push(self._handle, chunk))

    def flush(self) -> list[StreamEvent]:
        """Says that no chunk follows, and gives the events that were held back in case one did."""
        return build_each(_native.stream_flush(self._handle))

    def end(self) -> PlanResult:
        """What `Compiler.plan` gives for the whole reply."""
        return build(PlanResult, json.loads(_native.stream_end(self._handle)))


class Turn:
    """Made by `Compiler.start` and `Compiler.resume`. Times are in milliseconds since 1970."""

    def __init__(self, handle: "_native._Handle") -> None:
        self._port = Port("turn", handle)

    def next(self, now: int | None = None) -> list[Task]:
        """The tasks that have become ready. Each comes once."""
        return take_tasks(self._port, clock() if now is None else now)

    def answer(self, node: str, answer: Answer, now: int | None = None) -> None:
        self._port("answer", node, to_json(answer), clock() if now is None else now)

    def finish(
        self,
        node: str,
        *,
        ok: bool,
        output: Json = None,
        error: str | None = None,
        stderr: str | None = None,
        exit: int | None = None,
        timed_out: bool | None = None,
        directory: str | None = None,
    ) -> None:
        """Ends a step or an action. `output` is a step's text or an action's result; the last four are for steps."""
        result = dict(
            ok=ok, output=output, error=error, stderr=stderr, exit=exit, timed_out=timed_out, directory=directory
        )
        self._port("finish", node, result_to_json(camel_cased(result)))

    def checked(self, node: str, faults: Sequence[str | None]) -> None:
        """Ends a `syntax` task, with a message or None for each script."""
        self._port("returned", node, to_json(faults))

    def saved(self) -> None:
        """Ends a `save` task. If the save failed, call `stop` first."""
        self._port("saved")

    def stop(self) -> None:
        """Nothing more starts. What is still at work gets a `cancel` task."""
        self._port("stop")

    def retry(self, node: str) -> None:
        """Has an interrupted task handed out again."""
        self._port("retry", node)

    def fire(self, event: str) -> None:
        """Fires one of the host's `externals`."""
        self._port("fire", event)

    def reply(self) -> str:
        """What has happened, as a DIAL envelope for the model."""
        return self._port("reply")

    def save(self) -> str:
        return self._port("save")

    @property
    def status(self) -> Literal["waiting", "ok", "failed"]:
        status: Literal["waiting", "ok", "failed"] = self._state()["status"]
        return status

    @property
    def waiting(self) -> list[str]:
        """The nodes that hold the turn up."""
        return list(self._state()["waiting"])

    @property
    def nodes(self) -> list[NodeState]:
        """Each act and step, as for a picture of the run."""
        return [NodeState(**each) for each in json.loads(self._port("nodes"))]

    @property
    def needs_reply(self) -> bool:
        """The turn is over, and something has ended that only the model can act on."""
        return bool(self._state()["needsReply"])

    @property
    def deadline(self) -> int | None:
        """When to call `next` again, even if nothing else happens."""
        return self._state().get("deadline")

    @property
    def context(self) -> dict[str, Json]:
        """To start the next turn with."""
        return dict(json.loads(self._port("context")))

    def _state(self) -> dict[str, Json]:
        return dict(json.loads(self._port("state")))
