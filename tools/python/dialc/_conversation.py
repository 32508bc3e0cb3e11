"""A conversation's calls as iterators of events. Every rule of it is behind the port."""

import asyncio
import contextlib
import dataclasses
from collections.abc import AsyncGenerator, Callable, Generator, Iterable

from ._dispatch import AsyncDispatcher, Dispatcher, Handlers
from ._events import ChatEvent
from ._json import to_json
from ._records import Answer
from ._turn import Port, clock


class Conversation:
    """Made by `Compiler.conversation`. Each call does its work once you start to read its events."""

    def __init__(self, port: Port, handlers: Handlers) -> None:
        self._port = port
        self._handlers = handlers

    def send(self, text: str) -> Generator[ChatEvent, None, None]:
        """The person's words. They answer no question, and close those that are open."""
        return self._call(lambda: self._port("send", text))

    def answer(self, id: str, answer: Answer) -> Generator[ChatEvent, None, None]:
        """For an `ask`, a `consent` or a `delegate`."""
        return self._call(lambda: self._port("answer", id, to_json(answer), clock()))

    def resume(self) -> Generator[ChatEvent, None, None]:
        """Applies deadlines, gives the open questions again, and calls the model if that is due."""
        return self._call(lambda: self._port("resume"))

    def send_async(self, text: str) -> AsyncGenerator[ChatEvent, None]:
        return self._call_async(lambda: self._port("send", text))

    def answer_async(self, id: str, answer: Answer) -> AsyncGenerator[ChatEvent, None]:
        return self._call_async(lambda: self._port("answer", id, to_json(answer), clock()))

    def resume_async(self) -> AsyncGenerator[ChatEvent, None]:
        return self._call_async(lambda: self._port("resume"))

    def save(self) -> str:
        """The whole conversation, for a host that gives no `save`."""
        return self._port("save")

    def _abandon(self) -> Handlers:
        """Gives the handlers for the last save of a call that has failed."""
        self._port("abandon")
        return Handlers(save=self._handlers.save)

    def _keep_unread(self, events: Iterable[ChatEvent | None]) -> None:
        self._port("unread", to_json([dataclasses.asdict(event) for event in events if event]))

    def _call(self, begin: Callable[[], object]) -> Generator[ChatEvent, None, None]:
        begin()
        events = Dispatcher(self._port, self._handlers).events()
        try:
            try:
                for event in events:
                    yield event
            except GeneratorExit:
                self._port("pause")
                self._keep_unread(events)
                Dispatcher(self._port, self._handlers).run()
        except BaseException:
            with contextlib.suppress(Exception):
                Dispatcher(self._port, self._abandon()).run()
            raise

    async def _work(self, events: asyncio.Queue[ChatEvent | None]) -> None:
        try:
            await AsyncDispatcher(self._port, self._handlers, events.put_nowait).run_async()
        except BaseException:
            with contextlib.suppress(Exception):
                await AsyncDispatcher(self._port, self._abandon()).run_async()
            raise
        finally:
            events.put_nowait(None)

    async def _call_async(self, begin: Callable[[], object]) -> AsyncGenerator[ChatEvent, None]:
        """The work goes on by itself, so it does not wait for a caller that is slow to read, or has gone."""
        begin()
        events: asyncio.Queue[ChatEvent | None] = asyncio.Queue()
        work = asyncio.create_task(self._work(events))
        try:
            while event := await events.get():
                yield event
        finally:
            if not work.done():
                self._port("pause")
            await asyncio.shield(self._finish(work, events))

    async def _finish(self, work: asyncio.Task[None], events: asyncio.Queue[ChatEvent | None]) -> None:
        await work
        if any(unread := [events.get_nowait() for _ in range(events.qsize())]):
            self._keep_unread(unread)
            await self._work(asyncio.Queue())
