"""Checks, streams and runs DIAL, the markup of an AI agent's turn."""

from typing import TYPE_CHECKING

from ._compiler import Compiler
from ._events import (
    ChatDelegate,
    ChatEnd,
    ChatEvent,
    ChatReset,
    ChatResult,
    ChatShow,
    ChatStart,
    ChatText,
    Message,
    ModelRequest,
)
from ._mcp import McpActions, mcp_actions
from ._records import (
    ActEvent,
    ActionTask,
    Answer,
    AskTask,
    CancelTask,
    Change,
    CheckResult,
    ConsentTask,
    Diagnostic,
    DialError,
    DialWarning,
    DiffResult,
    Edit,
    Fix,
    InterruptedTask,
    NodeState,
    Note,
    Option,
    Payload,
    PlanResult,
    ProseEvent,
    Range,
    Request,
    ResetEvent,
    SaveTask,
    Script,
    ShowTask,
    StepPreview,
    StepTask,
    StreamEvent,
    SyntaxTask,
    Task,
    TextEvent,
)
from ._sql import postgres_executor, sqlite_executor
from ._suite import SuiteCoverage, SuiteFailure, SuiteFile, SuiteGap, SuiteResult, SuiteVerdict
from ._turn import Stream, Turn

if TYPE_CHECKING:
    from ._conversation import Conversation

__all__ = [
    "ActEvent",
    "ActionTask",
    "Answer",
    "AskTask",
    "CancelTask",
    "ChatDelegate",
    "ChatEnd",
    "ChatEvent",
    "ChatReset",
    "ChatResult",
    "ChatShow",
    "ChatStart",
    "ChatText",
    "Change",
    "CheckResult",
    "Compiler",
    "ConsentTask",
    "Conversation",
    "Diagnostic",
    "DialError",
    "DialWarning",
    "DiffResult",
    "Edit",
    "Fix",
    "InterruptedTask",
    "McpActions",
    "Message",
    "ModelRequest",
    "NodeState",
    "Note",
    "Option",
    "Payload",
    "PlanResult",
    "ProseEvent",
    "Range",
    "Request",
    "ResetEvent",
    "SaveTask",
    "Script",
    "ShowTask",
    "StepPreview",
    "StepTask",
    "Stream",
    "StreamEvent",
    "SuiteCoverage",
    "SuiteFailure",
    "SuiteFile",
    "SuiteGap",
    "SuiteResult",
    "SuiteVerdict",
    "SyntaxTask",
    "Task",
    "TextEvent",
    "Turn",
    "mcp_actions",
    "postgres_executor",
    "sqlite_executor",
]


def __getattr__(name: str) -> object:
    """`Conversation` is imported on first use, since asyncio takes longer to import than all the rest."""
    if name != "Conversation":
        raise AttributeError(f"module 'dialc' has no attribute {name!r}")
    from ._conversation import Conversation

    return Conversation
