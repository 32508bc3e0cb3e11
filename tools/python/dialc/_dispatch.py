"""Gives each task to its handler, and what the handler returns to the core."""

import asyncio
import inspect
import os
import warnings
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ._json import camel_cased, result_to_json, to_json
from ._records import (
    ActionTask,
    Answer,
    AskTask,
    ConsentTask,
    InterruptedTask,
    Json,
    SaveTask,
    Script,
    ShowTask,
    StepTask,
    SyntaxTask,
    Task,
)
from ._turn import Port, clock, take_tasks

Show = Callable[[ShowTask], object]
Ask = Callable[[AskTask], Answer | None | Awaitable[Answer | None]]
Consent = Callable[[ConsentTask], bool | None | Awaitable[bool | None]]
Interrupted = Callable[[InterruptedTask], object]
Syntax = Callable[[Script], str | None]
Executors = Mapping[str, Callable[[StepTask], object]]
Actions = Mapping[str, Callable[[Json], object]]
Save = Callable[[str], object]


def check_python(script: Script) -> str | None:
    """Asks this interpreter, and runs nothing."""
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            compile(script.command, "step", "exec", dont_inherit=True)
    except SyntaxError as error:
        return f"line {error.lineno}: {error.msg}"
    return None


@dataclass
class Handlers:
    show: Show | None = None
    ask: Ask | None = None
    consent: Consent | None = None
    interrupted: Interrupted | None = None
    syntax: Syntax | None = None
    save: Save | None = None
    executors: Executors = field(default_factory=dict)
    actions: Actions = field(default_factory=dict)

    def abilities(self) -> dict[str, Json]:
        """What the core must know of the handlers, as options."""
        tables: dict[str, Json] = dict(executors=list(self.executors), actions=list(self.actions))
        single = [(name, each) for name, each in vars(self).items() if name not in tables and each is not None]
        for name, handler in [*single, *self.executors.items(), *self.actions.items()]:
            if not callable(handler):
                raise TypeError(f"the handler {name!r} is not callable")
        # A step inherits this process's variables, and may print one that is a secret.
        environment = {_as_text(name): _as_text(os.environ[name]) for name in os.environ} if self.executors else None
        return dict(tables, handles=["cancel", "syntax"] + ["save"] * bool(self.save), environment=environment)

    def call(self, task: Task, port: Port) -> Any:
        match task:
            case ShowTask() if self.show:
                return self.show(task)
            case AskTask() if self.ask:
                return self.ask(task)
            case ConsentTask() if self.consent:
                return self.consent(task)
            case InterruptedTask() if self.interrupted:
                return self.interrupted(task)
            case SaveTask() if self.save:
                return self.save(port("save"))
            case SyntaxTask():
                return [(self.syntax or check_python)(script) for script in task.scripts]
            case StepTask():
                return self.executors[task.env](task)
            case ActionTask():
                return self.actions[task.action](task.arguments)
        return None


def _as_text(text: str) -> str:
    return text.encode("utf-8", "replace").decode()


def _is_work(task: Task) -> bool:
    return task.type in ("step", "action")


class Dispatcher:
    """Calls one handler at a time, on this thread."""

    def __init__(self, port: Port, handlers: Handlers) -> None:
        self.port = port
        self.handlers = handlers
        # The tasks that have been taken and not begun, and the questions whose answer is still wanted.
        self.pending: deque[Task] = deque()
        self.asked: dict[str, Task] = {}
        self.errors: list[BaseException] = []

    def run(self) -> None:
        while task := self.next():
            try:
                value = self.handlers.call(task, self.port)
            except BaseException as error:
                self.fail(task, error)
                continue
            if not inspect.isawaitable(value):
                self.report(task, value)
                continue
            if inspect.iscoroutine(value):
                value.close()
            self.stop(TypeError("a handler is asynchronous: use run_async"))
        self.end()

    def end(self) -> None:
        if self.errors:
            raise self.errors[0]

    def next(self) -> Task | None:
        if not self.pending:
            self.take(clock())
        return self.pending.popleft() if self.pending else None

    def take(self, now: int) -> None:
        """A cancellation takes effect at once, and a save comes next."""
        try:
            tasks = take_tasks(self.port, now)
        except Exception as error:
            # The core takes no more calls.
            self.errors.append(error)
            return self.pending.clear()
        for task in tasks:
            if task.type == "cancel":
                self.cancel(task.node)
            elif task.type == "save":
                self.pending.appendleft(task)
            else:
                self.pending.append(task)
                if task.type in ("ask", "consent"):
                    self.asked[task.node] = task

    def cancel(self, node: str) -> None:
        self.asked.pop(node, None)
        self.pending = deque(task for task in self.pending if task.type in ("save", "show") or task.node != node)

    def stop(self, error: BaseException) -> None:
        self.errors.append(error)
        if len(self.errors) == 1:
            self.pending = deque(task for task in self.pending if task.type == "save")
            self.port("stop")
            self.take(clock())

    def report(self, task: Task, value: Any) -> None:
        now = clock()
        try:
            if task.type == "save":
                self.port("saved")
            elif task.type in ("ask", "consent"):
                # If the question's time has run out, this cancels it.
                self.take(now)
                if value is not None and self.asked.get(task.node) is task:
                    self.port("answer", task.node, to_json(value), now)
            elif task.type != "show":
                is_result = task.type != "action" and isinstance(value, Mapping) and "ok" in value
                self.port("returned", task.node, result_to_json(camel_cased(value) if is_result else value))
        except Exception as error:
            self.stop(error)
        self.take(now)

    def fail(self, task: Task, error: BaseException) -> None:
        if not _is_work(task) or not isinstance(error, Exception):
            self.stop(error)
        try:
            if task.type == "save":
                self.port("saved")
            elif _is_work(task):
                self.port("finish", task.node, result_to_json(dict(ok=False, error=str(error) or type(error).__name__)))
        except Exception as refusal:
            self.stop(refusal)
        self.take(clock())


class AsyncDispatcher(Dispatcher):
    """Runs the handlers side by side, but for `show` and `save`, which are awaited in order."""

    def __init__(self, port: Port, handlers: Handlers) -> None:
        super().__init__(port, handlers)
        self.busy: set[asyncio.Task[None]] = set()
        self.jobs: dict[str, asyncio.Task[None]] = {}
        self.woken = asyncio.Event()

    async def run_async(self) -> None:
        while (task := self.next()) or self.busy:
            try:
                await (self.begin(task) if task else self.sleep())
            except asyncio.CancelledError as error:
                self.stop(error)
        self.end()

    def cancel(self, node: str) -> None:
        super().cancel(node)
        if (job := self.jobs.pop(node, None)) and job is not asyncio.current_task():
            job.cancel()

    async def sleep(self) -> None:
        """Until a handler ends, or a deadline comes."""
        self.woken.clear()
        deadline = "" if self.errors else self.port("deadline")
        loop = asyncio.get_running_loop()
        timer = loop.call_later((int(deadline) - clock()) / 1000, self.woken.set) if deadline else None
        try:
            await self.woken.wait()
        finally:
            if timer:
                timer.cancel()

    async def begin(self, task: Task) -> None:
        if task.type in ("show", "save"):
            return await self.handle(task)
        job = self.jobs[task.node] = asyncio.create_task(self.handle(task))
        self.busy.add(job)
        job.add_done_callback(self.ended)
        # The handler starts now, so that handlers start in the order of their tasks.
        await asyncio.sleep(0)

    async def handle(self, task: Task) -> None:
        try:
            value = self.handlers.call(task, self.port)
            value = await value if inspect.isawaitable(value) else value
        except (Exception, asyncio.CancelledError) as error:
            was_cancelled = task.type not in ("show", "save") and self.jobs.get(task.node) is not asyncio.current_task()
            if _is_work(task) or not was_cancelled:
                self.fail(task, error)
        else:
            self.report(task, value)

    def ended(self, job: asyncio.Task[None]) -> None:
        self.busy.discard(job)
        self.woken.set()
