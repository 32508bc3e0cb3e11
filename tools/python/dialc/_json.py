"""How values and errors cross to the native module."""

import dataclasses
import datetime
import functools
import json
import os
import re
from collections.abc import Callable, Mapping, Sequence, Set
from typing import Any, NoReturn, TypeVar

from . import _events as events
from . import _native
from . import _records as records
from ._records import Json

Record = TypeVar("Record")

# The record that a member holds, or holds a list of.
_BY_KEY: dict[str, Callable[..., Any]] = {
    "diagnostics": records.Diagnostic,
    "changes": records.Change,
    "notes": records.Note,
    "fix": records.Fix,
    "edits": records.Edit,
    "payloads": records.Payload,
    "options": records.Option,
    "request": records.Request,
    "steps": records.StepPreview,
    "scripts": records.Script,
}
_BY_TYPE: dict[str, Callable[..., Any]] = {
    "prose": records.ProseEvent,
    "text": records.TextEvent,
    "act": records.ActEvent,
    "reset": records.ResetEvent,
    "show": records.ShowTask,
    "ask": records.AskTask,
    "consent": records.ConsentTask,
    "step": records.StepTask,
    "action": records.ActionTask,
    "interrupted": records.InterruptedTask,
    "syntax": records.SyntaxTask,
    "cancel": records.CancelTask,
    "save": records.SaveTask,
    "model": events.ModelRequest,
}
_CHAT_EVENTS: dict[str, Callable[..., Any]] = {
    "text": events.ChatText,
    "reset": events.ChatReset,
    "show": events.ChatShow,
    "ask": records.AskTask,
    "consent": records.ConsentTask,
    "delegate": events.ChatDelegate,
    "start": events.ChatStart,
    "result": events.ChatResult,
    "end": events.ChatEnd,
}


@functools.cache
def _snake_case(key: str) -> str:
    return re.sub("[A-Z]", lambda capital: "_" + capital[0].lower(), key)


def _camel_case(name: str) -> str:
    return re.sub("_([a-z])", lambda start: start[1].upper(), name)


def build(
    record: Callable[..., Record], data: dict[str, Json], by_key: Mapping[str, Callable[..., Any]] = _BY_KEY
) -> Record:
    fields = {}
    for key, value in data.items():
        if inner := by_key.get(key):
            is_list = isinstance(value, list)
            value = [build(inner, each, by_key) for each in value] if is_list else build(inner, value, by_key)
        fields[_snake_case(key)] = value
    return record(**fields)


def build_typed(data: dict[str, Json]) -> Any:
    """A task or an event."""
    if data["type"] == "event":
        return events.EventTask(type="event", event=build(_CHAT_EVENTS[data["event"]["type"]], data["event"]))
    return build(_BY_TYPE[data["type"]], data)


def build_each(text: str) -> list[Any]:
    return [] if text == "[]" else [build_typed(data) for data in json.loads(text)]


def _plain(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, (Sequence, Set)) and not isinstance(value, (bytes, bytearray, memoryview)):
        return list(value)
    raise TypeError(f"a {type(value).__name__} is no JSON")


def to_json(value: object) -> str:
    return json.dumps(value, allow_nan=False, ensure_ascii=False, default=_plain)


def camel_cased(options: Mapping[str, object]) -> dict[str, object]:
    return {_camel_case(name): value for name, value in options.items() if value is not None}


def to_options(options: Mapping[str, object]) -> str:
    given = camel_cased(options)
    return to_json(given) if given else ""


def _text_of(value: object) -> str:
    try:
        return str(value)
    except Exception:
        return f"(a {type(value).__name__} that has no text)"


def _plain_in_result(value: object) -> object:
    if isinstance(value, (bytes, bytearray, memoryview)):
        try:
            return str(value, "utf-8")
        except UnicodeDecodeError:
            return {"dialc:bytes": value.hex()}
    if isinstance(value, (datetime.date, datetime.time)):
        return value.isoformat()
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return _plain(value) if isinstance(value, (Mapping, Sequence, Set)) else _text_of(value)


def _dump_result(result: object) -> str:
    text = json.dumps(result, ensure_ascii=False, default=_plain_in_result)
    if "NaN" in text or "Infinity" in text:
        text = json.dumps(json.loads(text, parse_constant=str), ensure_ascii=False)
    return re.sub("[\ud800-\udfff]", "\ufffd", text)


def result_to_json(result: object) -> str:
    """What has happened must be recorded, so a result gives the text of whatever in it is no JSON."""
    try:
        return _dump_result(result)
    except Exception:
        # It contains itself, or has a key that is no text. Its own members still say whether it failed.
        if not isinstance(result, Mapping):
            return _dump_result(_text_of(result))
        members = result.items()
        return _dump_result({_text_of(key): each if type(each) is bool else _text_of(each) for key, each in members})


def _fail(text: str) -> NoReturn:
    raise build(records.DialError, json.loads(text))


_native.fail = _fail
