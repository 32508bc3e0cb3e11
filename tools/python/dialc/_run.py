"""The loops of `run` and `run_async`: they give each task to its handler, and each result to the turn."""

import asyncio
import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any

from . import _native
from ._json import camel_cased, result_to_json
from ._records import ActionTask, Answer, AskTask, ConsentTask, Json, ShowTask, StepTask, Task
from ._turn import Turn, clock

Show = Callable[[ShowTask], object]
Ask = Callable[[AskTask], Answer | None | Awaitable[Answer | None]]
Consent = Callable[[ConsentTask], bool | None | Awaitable[bool | None]]
Executors = Mapping[str, Callable[[StepTask], object]]
Actions = Mapping[str, Callable[[Json], object]]
Save = Callable[[str], object]


@dataclass
class Handlers:
    show: Show | None
    ask: Ask | None
    consent: Consent | None
    save: Save | None
    executors: Executors
    actions: Actions

    def __post_init__(self) -> None:
        optional = dict(show=self.show, ask=self.ask, consent=self.consent, save=self.save)
        given = [(name, handler) for name, handler in optional.items() if handler is not None]
        for name, handler in [*given, *self.executors.items(), *self.actions.items()]:
            if not callable(handler):
                raise TypeError(f"the handler {name!r} is not callable")

    def call(self, task: Task) -> Any:
        match task:
            case ShowTask() if self.show:
                return self.show(task)
            case AskTask() if self.ask:
                return self.ask(task)
            case ConsentTask() if self.consent:
                return self.consent(task)
            case StepTask():
                return self.executors[task.env](task)
            case ActionTask():
                return self.actions[task.action](task.arguments)
        return None

    def checkpoint(self, turn: Turn) -> object:
        return self.save(turn.save()) if self.save else None


def _is_work(task: Task) -> bool:
    return task.type in ("step", "action")


def _report(turn: Turn, task: Task, value: Any) -> None:
    now = clock()
    if _is_work(task):
        is_result = task.type == "step" and isinstance(value, Mapping)
        _native.turn_returned(turn._handle, task.node, result_to_json(camel_cased(value) if is_result else value))
    elif value is not None and task.type != "show":
        if task.type != "ask" or task.deadline is None or now < task.deadline:
            turn.answer(task.node, value, now)


def _report_failure(turn: Turn, task: Task, error: Exception) -> None:
    if not _is_work(task):
        raise error
    turn.finish(task.node, ok=False, error=str(error) or type(error).__name__)


def _not_awaitable(value: object) -> object:
    if inspect.isawaitable(value):
        if inspect.iscoroutine(value):
            value.close()
        raise TypeError("a handler is asynchronous: use run_async")
    return value


def run(turn: Turn, handlers: Handlers) -> None:
    try:
        while tasks := turn.next():
            if any(map(_is_work, tasks)):
                _not_awaitable(handlers.checkpoint(turn))
            for task in tasks:
                try:
                    value = handlers.call(task)
                except Exception as error:
                    _report_failure(turn, task, error)
                else:
                    _report(turn, task, _not_awaitable(value))
    finally:
        _not_awaitable(handlers.checkpoint(turn))


async def _awaited(value: object) -> object:
    return await value if inspect.isawaitable(value) else value


class AsyncRunner:
    def __init__(self, turn: Turn, handlers: Handlers) -> None:
        self.turn = turn
        self.handlers = handlers
        # The handlers that are waited for, and the deadlines of the open questions.
        self.busy: set[asyncio.Task[None]] = set()
        self.deadlines: dict[asyncio.Task[None], int] = {}
        self.errors: list[BaseException] = []
        self.woken = asyncio.Event()

    async def run(self) -> None:
        try:
            await self.loop()
        finally:
            # What is cut short has not failed: nobody knows what it did.
            for job in self.busy:
                job.cancel()
            await asyncio.gather(*self.busy, return_exceptions=True)
            await _awaited(self.handlers.checkpoint(self.turn))
        if self.errors:
            raise self.errors[0]

    async def loop(self) -> None:
        while not self.errors:
            now = clock()
            for job in [job for job, deadline in self.deadlines.items() if deadline <= now]:
                job.cancel()
                self.busy.discard(job)
                del self.deadlines[job]
            tasks = self.turn.next(now)
            if not tasks and not self.busy:
                return
            if not tasks:
                await self.sleep(now)
            # The host must know of a step before the step can have any effect.
            if any(map(_is_work, tasks)):
                await _awaited(self.handlers.checkpoint(self.turn))
            for task in tasks:
                if not self.errors:
                    await self.begin(task)

    async def sleep(self, now: int) -> None:
        """Until a handler ends, or a deadline comes."""
        self.woken.clear()
        delay = (min(self.deadlines.values()) - now) / 1000 if self.deadlines else None
        timer = None if delay is None else asyncio.get_running_loop().call_later(delay, self.woken.set)
        await self.woken.wait()
        if timer:
            timer.cancel()

    async def begin(self, task: Task) -> None:
        if task.type == "show":
            return await self.handle(task)
        job = asyncio.create_task(self.handle(task))
        self.busy.add(job)
        job.add_done_callback(self.ended)
        if task.type == "ask" and task.deadline is not None:
            self.deadlines[job] = task.deadline
        # The handler starts now, so that handlers start in the order of their tasks.
        await asyncio.sleep(0)

    async def handle(self, task: Task) -> None:
        try:
            value = await _awaited(self.handlers.call(task))
        except Exception as error:
            _report_failure(self.turn, task, error)
        else:
            _report(self.turn, task, value)

    def ended(self, job: asyncio.Task[None]) -> None:
        if job.cancelled():
            # Unless its deadline came, nothing would ever end its task.
            if job in self.busy:
                self.errors.append(asyncio.CancelledError("a handler was cancelled"))
        elif error := job.exception():
            self.errors.append(error)
        self.busy.discard(job)
        self.woken.set()
