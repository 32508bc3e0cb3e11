"""A turn that is running, and a reply that is arriving."""

import json
import time
from typing import Literal

from . import _native
from ._json import build, build_each, camel_cased, result_to_json, to_json
from ._records import Answer, Json, PlanResult, StreamEvent, Task, Text


def clock() -> int:
    return time.time_ns() // 1_000_000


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
        self._handle = handle

    def next(self, now: int | None = None) -> list[Task]:
        """The tasks that have become ready. Each comes once."""
        return build_each(_native.turn_next(self._handle, clock() if now is None else now))

    def answer(self, node: str, answer: Answer, now: int | None = None) -> None:
        _native.turn_answer(self._handle, node, to_json(answer), clock() if now is None else now)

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
        _native.turn_finish(self._handle, node, result_to_json(camel_cased(result)))

    def retry(self, node: str) -> None:
        """Has an interrupted task handed out again."""
        _native.turn_retry(self._handle, node)

    def fire(self, event: str) -> None:
        """Fires one of the host's `externals`."""
        _native.turn_fire(self._handle, event)

    def reply(self) -> str:
        """What has happened, as a DIAL envelope for the model."""
        return _native.turn_reply(self._handle)

    def save(self) -> str:
        return _native.turn_save(self._handle)

    @property
    def status(self) -> Literal["waiting", "ok", "failed"]:
        status: Literal["waiting", "ok", "failed"] = self._state()["status"]
        return status

    @property
    def waiting(self) -> list[str]:
        """The nodes that hold the turn up."""
        return list(self._state()["waiting"])

    @property
    def deadline(self) -> int | None:
        """When to call `next` again, even if nothing else happens."""
        return self._state().get("deadline")

    @property
    def context(self) -> dict[str, Json]:
        """To start the next turn with."""
        return dict(json.loads(_native.turn_context(self._handle)))

    def _state(self) -> dict[str, Json]:
        return dict(json.loads(_native.turn_state(self._handle)))
