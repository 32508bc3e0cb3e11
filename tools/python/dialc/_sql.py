"""Executors of `sql` steps for a connection of the host's. dialc has bound the statements, and reads the rows."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from ._records import StepTask

if TYPE_CHECKING:
    import sqlite3

IN_TRANSACTION = "the connection is inside a transaction, so what the step changed could be lost; commit first"
LEFT_OPEN = "the step left a transaction open, so it was rolled back; end it with COMMIT"


def _statements_of(task: StepTask, dialect: str) -> list[dict[str, Any]]:
    statements = task.statements[dialect] if task.statements else f"the step's env is '{task.env}', and not 'sql'"
    if isinstance(statements, str):
        raise RuntimeError(statements)
    return statements


@contextmanager
def _labelled(statement: dict[str, Any]) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise RuntimeError(statement["label"] + str(error)) from error


def _cell(value: object) -> object:
    if isinstance(value, bytes):
        return "\\x" + value.hex()
    if isinstance(value, float) and math.isinf(value):
        return "Inf" if value > 0 else "-Inf"
    return value


def sqlite_executor(connection: sqlite3.Connection) -> Callable[[StepTask], str]:
    """Runs `sql` steps on a connection of the `sqlite3` module. Each statement commits, unless the step says BEGIN."""

    def execute(task: StepTask) -> str:
        statements = _statements_of(task, "sqlite")
        if connection.in_transaction:
            raise RuntimeError(IN_TRANSACTION)
        cursor = connection.cursor()
        cursor.row_factory = None
        isolation_level, connection.isolation_level = connection.isolation_level, None
        (foreign_keys,) = cursor.execute("PRAGMA foreign_keys").fetchone()
        result: dict[str, list[Any]] = {"columns": [], "rows": [], "changed": []}
        try:
            cursor.execute("PRAGMA foreign_keys = 1")
            for statement in statements:
                with _labelled(statement):
                    rows = cursor.execute(statement["text"], statement["parameters"]).fetchall()
                if cursor.description:
                    result["columns"] = [column[0] for column in cursor.description]
                    result["rows"] = [list(map(_cell, row)) for row in rows]
                if statement["counts"]:
                    result["changed"] += cursor.execute("SELECT changes()").fetchone()
            if connection.in_transaction:
                raise RuntimeError(LEFT_OPEN)
        finally:
            connection.rollback()
            cursor.execute(f"PRAGMA foreign_keys = {foreign_keys}")
            connection.isolation_level = isolation_level
        return json.dumps(result, default=str)

    return execute


def _run_on_postgres(connection: Any, statement: dict[str, Any], result: dict[str, list[Any]]) -> None:
    """Uses psycopg's own libpq connection, which begins no transaction and converts no cell."""
    from psycopg.pq import DiagnosticField, ExecStatus

    server, encoding = connection.pgconn, connection.info.encoding
    parameters = [parameter.encode(encoding) for parameter in statement["parameters"]]
    found = server.exec_params(statement["text"].encode(encoding), parameters)
    if found.status == ExecStatus.COPY_OUT:
        chunks = []
        while (chunk := server.get_copy_data(0))[0] > 0:
            chunks.append(bytes(chunk[1]))
        result.update(columns=["copy"], types=[], rows=[[b"".join(chunks).decode(encoding)]])
        found = list(iter(server.get_result, None))[-1]
    if found.status not in (ExecStatus.COMMAND_OK, ExecStatus.TUPLES_OK):
        # The whole message would quote pieces of the statement and of rows, which may be secret.
        message = found.error_field(DiagnosticField.MESSAGE_PRIMARY) or server.error_message
        raise RuntimeError(message.decode(encoding))
    if columns := range(found.nfields):
        result["columns"] = [found.fname(column).decode(encoding) for column in columns]
        result["types"] = [found.ftype(column) for column in columns]
        cells = ([found.get_value(row, column) for column in columns] for row in range(found.ntuples))
        result["rows"] = [[None if cell is None else cell.decode(encoding) for cell in row] for row in cells]
    if statement["counts"]:
        result["changed"].append(found.command_tuples)


def postgres_executor(connection: Any) -> Callable[[StepTask], str]:
    """Runs `sql` steps on a `Connection` of psycopg 3. Each statement commits, unless the step says BEGIN."""
    from psycopg.pq import TransactionStatus

    def in_transaction() -> bool:
        return connection.pgconn.transaction_status in (TransactionStatus.INTRANS, TransactionStatus.INERROR)

    def execute(task: StepTask) -> str:
        statements = _statements_of(task, "postgres")
        result: dict[str, list[Any]] = {"columns": [], "rows": [], "changed": []}
        with connection.lock:
            if in_transaction():
                raise RuntimeError(IN_TRANSACTION)
            try:
                for statement in statements:
                    with _labelled(statement):
                        _run_on_postgres(connection, statement, result)
            finally:
                if in_transaction():
                    connection.pgconn.exec_(b"ROLLBACK")
        return json.dumps(result)

    return execute
