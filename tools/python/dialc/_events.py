"""What a conversation gives: events for the person, and requests to the model."""

from dataclasses import dataclass
from typing import Literal, TypedDict

from ._records import AskTask, ConsentTask, Json, Payload


class Message(TypedDict):
    role: Literal["user", "assistant"]
    content: str


@dataclass(kw_only=True)
class ModelRequest:
    type: Literal["model"]
    id: str
    system: str
    messages: list[Message]


@dataclass(kw_only=True)
class ChatText:
    """More of the text with this id."""

    type: Literal["text"]
    id: str
    text: str


@dataclass(kw_only=True)
class ChatReset:
    """Take these texts back."""

    type: Literal["reset"]
    ids: list[str]


@dataclass(kw_only=True)
class ChatShow:
    """The payloads of the act whose text has this id."""

    type: Literal["show"]
    id: str
    node: str
    kind: str
    attributes: dict[str, str]
    render: str
    text: str
    payloads: list[Payload]


@dataclass(kw_only=True)
class ChatDelegate:
    type: Literal["delegate"]
    id: str
    node: str
    kind: str
    attributes: dict[str, str]
    to: str
    intent: str
    text: str
    payloads: list[Payload]
    options: list[Json]
    context: list[dict[str, Json]]


@dataclass(kw_only=True)
class ChatStart:
    type: Literal["start"]
    id: str
    node: str
    env: str | None = None
    action: str | None = None


@dataclass(kw_only=True)
class ChatResult:
    type: Literal["result"]
    id: str
    node: str
    ok: bool
    output: Json
    error: str | None = None


@dataclass(kw_only=True)
class ChatEnd:
    type: Literal["end"]
    status: Literal["idle", "waiting", "turn-limit", "stuck", "refused", "no-reply"]
    # When to call `resume`, in milliseconds since 1970.
    deadline: int | None = None
    # For your log: why there is no reply, or why the last one was refused.
    reason: str | None = None


ChatEvent = ChatText | ChatReset | ChatShow | AskTask | ConsentTask | ChatDelegate | ChatStart | ChatResult | ChatEnd


@dataclass(kw_only=True)
class EventTask:
    type: Literal["event"]
    event: ChatEvent
    id: str = ""
