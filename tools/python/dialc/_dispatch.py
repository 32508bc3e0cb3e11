"""Gives each task to its handler, and what the handler returns to the core."""

import asyncio
import inspect
import os
import warnings
from collections import deque
from collections.abc import AsyncIterable, Awaitable, Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Any

from ._events import ChatEvent, EventTask, ModelRequest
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
)
from ._records import Task as TurnTask
from ._turn import Port, clock, take_tasks

Task = TurnTask | ModelRequest | EventTask
Reply = str | bytes | None | Iterable[str | bytes | None] | AsyncIterable[str | bytes | None]
Model = Callable[[ModelRequest], Reply | Awaitable[Reply]]
Show = Callable[[ShowTask], object]
Ask = Callable[[AskTask], Answer | None | Awaitable[Answer | None]]
Consent = Callable[[ConsentTask], bool | None | Awaitable[bool | None]]
Interrupted = Callable[[InterruptedTask], object]
Syntax = Callable[[Script], str | None]
Executors = Mapping[str, Callable[[StepTask], object]]
# Each gets its arguments; and its `ActionTask`, if it has a parameter `task`.
Actions = Mapping[str, Callable[..., object]]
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
    save: Callable[..., object] | None = None
    executors: Executors = field(default_factory=dict)
    actions: Actions = field(default_factory=dict)
    model: Model | None = None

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
                return self.save(port("save"), *([] if task.revision is None else [task.revision]))
            case ModelRequest() if self.model:
                return self.model(task)
            case SyntaxTask():
                return [(self.syntax or check_python)(script) for script in task.scripts]
            case StepTask():
                return self.executors[task.env](task)
            case ActionTask():
                action = self.actions[task.action]
                return action(task.arguments, task=task) if _takes_task(action) else action(task.arguments)
        return None


def _as_text(text: str) -> str:
    return text.encode("utf-8", "replace").decode()


def _takes_task(handler: Callable[..., object]) -> bool:
    """The first parameter is for the arguments, whatever its name."""
    try:
        return "task" in list(inspect.signature(handler).parameters)[1:]
    except ValueError:
        return False


def _address(task: Task) -> str:
    """What the core calls a task: in a turn its node, and in a conversation its id."""
    return getattr(task, "id", "") or getattr(task, "node", "")


def _is_whole(reply: object) -> bool:
    return reply is None or isinstance(reply, (str, bytes, Mapping))


def _is_work(task: Task) -> bool:
    return task.type in ("step", "action")


class Dispatcher:
    """Calls one handler at a time, on this thread."""

    def __init__(self, port: Port, handlers: Handlers) -> None:
        self.port = port
        self.handlers = handlers
        # The tasks that have been taken and not begun, and the questions and replies that are still wanted.
        self.pending: deque[Task] = deque()
        self.asked: dict[str, Task] = {}
        self.errors: list[BaseException] = []
        # The reply that is arriving in chunks, if there is one.
        self.streams: list[tuple[Task, Iterator[str | bytes | None]]] = []

    def run(self) -> None:
        for _ in self.events():
            pass

    def events(self) -> Iterator[ChatEvent]:
        while task := self.next():
            if task.type == "event":
                yield task.event
                continue
            try:
                value = self.handlers.call(task, self.port)
                if inspect.isawaitable(value) or inspect.isasyncgen(value):
                    self.refuse_awaitable(task, value)
                elif task.type == "model" and not _is_whole(value):
                    self.streams.append((task, iter(value)))
                else:
                    self.report(task, value)
            except BaseException as error:
                self.fail(task, error)
        self.end()

    def refuse_awaitable(self, task: Task, value: object) -> None:
        if inspect.iscoroutine(value):
            value.close()
        error = TypeError("a handler is asynchronous: use run_async, or a conversation's send_async and its like")
        self.stop(error)
        self.fail(task, error)

    def read_chunk(self) -> None:
        task, chunks = self.streams.pop()
        try:
            if self.is_wanted(task):
                self.push(task, next(chunks))
                self.streams.append((task, chunks))
        except StopIteration:
            self.report(task, None)
        except BaseException as error:
            self.fail(task, error)

    def push(self, task: Task, chunk: str | bytes | None) -> None:
        self.port("push", _address(task), chunk or "")
        self.take(clock())

    def is_wanted(self, task: Task) -> bool:
        return self.asked.get(_address(task)) is task

    def end(self) -> None:
        if self.errors:
            raise self.errors[0]

    def next(self) -> Task | None:
        if not self.pending:
            self.take(clock())
        while not self.pending and self.streams:
            self.read_chunk()
        return self.pending.popleft() if self.pending else None

    def take(self, now: int) -> None:
        """A cancellation takes effect at once, and a save comes next."""
        try:
            tasks: list[Task] = list(take_tasks(self.port, now))
        except Exception as error:
            # The core takes no more calls.
            self.errors.append(error)
            return self.pending.clear()
        for task in tasks:
            if task.type == "cancel":
                self.cancel(_address(task))
            elif task.type == "save":
                self.pending.appendleft(task)
            # A call that was stopped ends with its error.
            elif task.type != "event" or not self.errors:
                self.pending.append(task)
                if task.type in ("ask", "consent", "model"):
                    self.asked[_address(task)] = task

    def cancel(self, node: str) -> None:
        self.asked.pop(node, None)
        self.pending = deque(task for task in self.pending if task.type in ("save", "show") or _address(task) != node)

    def stop(self, error: BaseException) -> None:
        self.errors.append(error)
        if len(self.errors) == 1:
            self.pending = deque(task for task in self.pending if task.type in ("save", "event"))
            self.port("stop")
            self.take(clock())

    def report(self, task: Task, value: Any) -> None:
        if _is_work(task) and isinstance(value, Exception):
            return self.fail(task, value)
        now = clock()
        try:
            if task.type == "save":
                self.port("saved")
            elif task.type in ("ask", "consent", "model"):
                # If the time for it has run out, this cancels it.
                self.take(now)
                if task.type == "model" and isinstance(value, Mapping):
                    self.fail(task, TypeError("the model must return text or its chunks, and not a dictionary"))
                elif task.type == "model":
                    self.port("replied", task.id, value or "")
                elif value is not None and self.is_wanted(task):
                    self.port("answer", _address(task), to_json(value), now)
            elif task.type != "show":
                is_result = task.type != "action" and isinstance(value, Mapping) and "ok" in value
                self.port("returned", _address(task), result_to_json(camel_cased(value) if is_result else value))
        except Exception as error:
            self.stop(error)
        self.take(now)

    def fail(self, task: Task, error: BaseException) -> None:
        can_fail = _is_work(task) or task.type == "model"
        if not can_fail or not isinstance(error, Exception):
            self.stop(error)
        try:
            if task.type == "save":
                self.port("saved" if task.revision is None else "unsaved")
            elif can_fail:
                failure = dict(ok=False, error=str(error) or type(error).__name__)
                self.port("finish", _address(task), result_to_json(failure))
        except Exception as refusal:
            self.stop(refusal)
        self.take(clock())


async def _each(items: Iterable[Any]) -> AsyncIterable[Any]:
    for item in items:
        yield item


class AsyncDispatcher(Dispatcher):
    """Runs the handlers side by side, but for `show` and `save`, which are awaited in order."""

    def __init__(self, port: Port, handlers: Handlers, on_event: Callable[[ChatEvent], None] = lambda _: None) -> None:
        super().__init__(port, handlers)
        self.on_event = on_event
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
        if task.type == "event":
            return self.on_event(task.event)
        if task.type in ("show", "save"):
            return await self.handle(task)
        job = self.jobs[_address(task)] = asyncio.create_task(self.handle(task))
        self.busy.add(job)
        job.add_done_callback(self.ended)
        # The handler starts now, so that handlers start in the order of their tasks.
        await asyncio.sleep(0)

    async def handle(self, task: Task) -> None:
        try:
            value = self.handlers.call(task, self.port)
            value = await value if inspect.isawaitable(value) else value
            if task.type == "model" and not _is_whole(value):
                await self.read_chunks(task, value)
                value = None
        except (Exception, asyncio.CancelledError) as error:
            is_job = task.type not in ("show", "save")
            was_cancelled = is_job and self.jobs.get(_address(task)) is not asyncio.current_task()
            if _is_work(task) or not was_cancelled:
                self.fail(task, error)
        else:
            self.report(task, value)

    async def read_chunks(self, task: Task, reply: Any) -> None:
        async for chunk in reply if isinstance(reply, AsyncIterable) else _each(reply):
            if not self.is_wanted(task):
                return
            self.push(task, chunk)
            self.woken.set()
            await asyncio.sleep(0)

    def ended(self, job: asyncio.Task[None]) -> None:
        self.busy.discard(job)
        self.woken.set()
