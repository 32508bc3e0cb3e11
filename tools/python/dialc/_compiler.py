"""The entry to the library. Every rule of DIAL is behind the native module."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import TYPE_CHECKING, Literal

from . import _native
from ._json import build, to_options
from ._records import CheckResult, DialWarning, DiffResult, Json, PlanResult, Text
from ._suite import SuiteResult, read_suite
from ._turn import Port, Stream, Turn

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from ._options import (
        ConversationOptions,
        ConvertOptions,
        ReplyOptions,
        ResumeOptions,
        RunOptions,
        StartOptions,
        SuiteOptions,
    )

    # It is imported on first use, since asyncio takes longer to import than all the rest.
    from ._conversation import Conversation
    from ._dispatch import Actions, Ask, Consent, Executors, Handlers, Interrupted, Model, Save, Show, Syntax

Path = str | os.PathLike[str]
# Names, or names with what each is for.
Names = Collection[str] | Mapping[str, str]
Values = Mapping[str, Json]

# The usual result, which is not worth parsing.
_CLEAN = '{"ok":true,"diagnostics":[],"feedback":""}'


class Compiler:
    """Checks, plans and runs replies for one host. Threads may share it. docs/library.md describes each option."""

    def __init__(
        self,
        *,
        config: Path | None = None,
        actions: Sequence[Values] | Values | Path | None = None,
        envs: Names | None = None,
        inputs: Names | None = None,
        delegates: Names | None = None,
        renders: Names | None = None,
        externals: Collection[str] | None = None,
        catalog: Values | Path | None = None,
        ignore: Collection[str] | None = None,
        strict: bool | None = None,
    ) -> None:
        self._handle, found = _native.compiler_new(_options(locals()))
        # One for each keyword of the actions' schemas that is not enforced.
        self.warnings: list[str] = json.loads(found)
        for warning in self.warnings:
            warnings.warn(warning, DialWarning, stacklevel=2)

    def prompt(self, *, values: Values | None = None, context: Values | None = None, conversation: bool = False) -> str:
        """The system prompt that teaches a model to write turns for this host."""
        return _native.prompt(self._handle, _options(locals()))

    def check(self, reply: Text, **options: Unpack[ReplyOptions]) -> CheckResult:
        result = _native.check(self._handle, reply, to_options(options) if options else "")
        return CheckResult(True, [], "") if result == _CLEAN else build(CheckResult, json.loads(result))

    def plan(self, reply: Text, **options: Unpack[ReplyOptions]) -> PlanResult:
        """Like `check`, with the reply's prose, and its plan if it is ok."""
        return build(PlanResult, json.loads(_native.plan(self._handle, reply, to_options(options))))

    def format(self, reply: Text) -> str:
        return str(json.loads(_native.format(self._handle, reply))["text"])

    def graph(self, reply: Text, format: Literal["dot", "mermaid"] = "dot", **options: Unpack[ReplyOptions]) -> str:
        return str(json.loads(_native.graph(self._handle, reply, format, to_options(options)))["text"])

    def convert(
        self, source: Text, target: Literal["dial", "wuce", "wuce-xml"], **options: Unpack[ConvertOptions]
    ) -> str:
        """What it leaves out is a `DialWarning`."""
        result = json.loads(_native.convert(self._handle, source, target, to_options(options)))
        for warning in result["diagnostics"]:
            warnings.warn("line {line}: {message} [{code}]".format_map(warning), DialWarning, stacklevel=2)
        return str(result["text"])

    def test(self, turn: Text, tests: Text, **options: Unpack[SuiteOptions]) -> SuiteResult:
        """`tests` is the text of a `.dial-test.toml`. No step is run."""
        return read_suite(_native.test(self._handle, turn, tests, to_options(options)))

    def diff(self, before: Text, after: Text, **options: Unpack[ReplyOptions]) -> DiffResult:
        """What a change does to a turn's meaning. Raises `DialError` if either text is not ok."""
        return build(DiffResult, json.loads(_native.diff(self._handle, before, after, to_options(options))))

    def stream(self, **options: Unpack[ReplyOptions]) -> Stream:
        return Stream(_native.stream_new(self._handle, to_options(options))[0])

    def start(self, reply: Text, **options: Unpack[StartOptions]) -> Turn:
        """Raises `DialError`, with diagnostics, if the reply is not ok."""
        return Turn(_native.start(self._handle, reply, to_options(options))[0])

    def resume(self, saved: Text, **options: Unpack[ResumeOptions]) -> Turn:
        """`saved` is what `Turn.save` gave."""
        return Turn(_native.resume(self._handle, saved, to_options(options))[0])

    def run(
        self,
        reply: Text | None = None,
        *,
        saved: Text | None = None,
        show: Show | None = None,
        ask: Ask | None = None,
        consent: Consent | None = None,
        interrupted: Interrupted | None = None,
        syntax: Syntax | None = None,
        save: Save | None = None,
        executors: Executors | None = None,
        actions: Actions | None = None,
        **options: Unpack[RunOptions],
    ) -> Turn:
        """Runs a reply or a saved turn as far as the handlers take it, one task at a time, on this thread.

        No step runs unless `consent` or `allow` says so."""
        from ._dispatch import Dispatcher, Handlers

        handlers = Handlers(show, ask, consent, interrupted, syntax, save, executors or {}, actions or {})
        # A step that only waits for its turn must not be saved as started.
        options["jobs"] = 1
        turn = self._open(reply, saved, handlers, options)
        Dispatcher(turn._port, handlers).run()
        return turn

    async def run_async(
        self,
        reply: Text | None = None,
        *,
        saved: Text | None = None,
        show: Show | None = None,
        ask: Ask | None = None,
        consent: Consent | None = None,
        interrupted: Interrupted | None = None,
        syntax: Syntax | None = None,
        save: Save | None = None,
        executors: Executors | None = None,
        actions: Actions | None = None,
        **options: Unpack[RunOptions],
    ) -> Turn:
        """Like `run`, but handlers may be asynchronous, and those run side by side."""
        from ._dispatch import AsyncDispatcher, Handlers

        handlers = Handlers(show, ask, consent, interrupted, syntax, save, executors or {}, actions or {})
        turn = self._open(reply, saved, handlers, options)
        await AsyncDispatcher(turn._port, handlers).run_async()
        return turn

    def conversation(
        self,
        *,
        model: Model,
        actions: Actions | None = None,
        executors: Executors | None = None,
        syntax: Syntax | None = None,
        save: Callable[[str, int], object] | None = None,
        **options: Unpack[ConversationOptions],
    ) -> Conversation:
        """The loop around turns. `save` gets the conversation and its revision. See docs/conversation.md."""
        from ._conversation import Conversation
        from ._dispatch import Handlers

        handlers = Handlers(syntax=syntax, save=save, executors=executors or {}, actions=actions or {}, model=model)
        given: dict[str, Json] = {**handlers.abilities(), "id": os.urandom(12).hex(), **options}
        handle, _ = _native.conversation_new(self._handle, to_options(given))
        return Conversation(Port("conversation", handle), handlers)

    def _open(self, reply: Text | None, saved: Text | None, handlers: Handlers, given: RunOptions) -> Turn:
        options: dict[str, Json] = {**handlers.abilities(), **given, "allow": given.get("allow") or []}
        if reply is not None and saved is None:
            return self.start(reply, **options)
        if saved is not None and reply is None:
            return self.resume(saved, **options)
        raise TypeError("give either a reply or saved=")


def _options(arguments: dict[str, Json]) -> str:
    return to_options({name: value for name, value in arguments.items() if name != "self"})
