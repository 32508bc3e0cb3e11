"""The keywords that the methods of `Compiler` take. docs/library.md describes each."""

from collections.abc import Collection, Mapping
from typing import Literal, TypedDict

from ._records import Json


class _ValueOptions(TypedDict, total=False):
    values: Mapping[str, Json]
    secrets: Mapping[str, str]


class ReplyOptions(_ValueOptions, total=False):
    context: Mapping[str, Json]
    externals: Collection[str]
    envelope: int
    strict: bool


class ConvertOptions(ReplyOptions, total=False):
    block: str
    comments: bool


class SuiteOptions(TypedDict, total=False):
    externals: Collection[str]
    envelope: int
    filter: str
    update: bool
    coverage: bool
    strict: bool


class _TurnOptions(TypedDict, total=False):
    allow: Collection[str]
    allow_actions: Collection[str]
    allow_destructive: bool
    environment: Mapping[str, str]
    reply_limit: int
    fired: Collection[str]
    jobs: int
    literal_braces: bool


class _Abilities(TypedDict, total=False):
    executors: Collection[str]
    actions: Collection[str]
    handles: Collection[Literal["save", "cancel", "syntax"]]


class ResumeOptions(_ValueOptions, _TurnOptions, _Abilities):
    pass


class StartOptions(ReplyOptions, _TurnOptions, _Abilities):
    pass


class RunOptions(ReplyOptions, _TurnOptions):
    pass


class ConversationOptions(_ValueOptions, total=False):
    saved: str | None
    id: str
    max_turns: int
    max_repairs: int
    model_timeout: float
    max_history: int
    allow: Collection[str]
    allow_actions: Collection[str]
    allow_destructive: bool
    environment: Mapping[str, str]
    reply_limit: int
    jobs: int
    literal_braces: bool
