"""Trino, through dbt-trino."""

from __future__ import annotations

import base64
import contextlib
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

import trino
from bridge_engine import (
    BadData,
    BadStorage,
    Column,
    Engine,
    Failure,
    Refused,
    Relation,
    Result,
    Run,
    Tie,
    Unreachable,
)
from bridge_trino_catalog import CATALOG, VIEWS, parts_for, quoted, readers_sql, relations_of
from bridge_values import text_of, without_zero_fraction
from requests import RequestException
from requests.exceptions import SSLError
from trino.exceptions import HttpError, TrinoConnectionError, TrinoQueryError, TrinoUserError

STARTED_TRANSACTION = "X-Trino-Started-Transaction-Id"
IDLE_TRANSACTION_S = 60  # the server forgets one after five minutes, by default
# Errors of the user's that are about the session, and not about the SQL.
ABOUT_SESSION = ("PERMISSION_DENIED", "USER_CANCELED", "ABANDONED_QUERY", "QUERY_REJECTED")
ABOUT_SERVER = ("SERVER_STARTING_UP", "SERVER_SHUTTING_DOWN", "NO_NODES_AVAILABLE")
LOST_TRANSACTION = ("UNKNOWN_TRANSACTION", "TRANSACTION_ALREADY_ABORTED")
GONE = (404, 410, 502, 503, 504)  # the first two, of a query that a restarted server never had

READERS = f"""{VIEWS} union all select schema_name, name, definition, 'materialized view'
from system.metadata.materialized_views where {{in_database}}"""

GRANTS = """select table_schema, table_name, privilege_type, grantee
from {database}.information_schema.table_privileges where {wanted} and grantee <> current_user"""

IS_ICEBERG = """select * from system.metadata.catalogs
where {in_database} and connector_name = 'iceberg'"""
# A snapshot that replaces files, as compaction does, leaves the rows as they were.
LAST_CHANGE = """select {number}, to_unixtime(max(committed_at)) from {snapshots}
where operation <> 'replace'"""
CHANGES_PER_STATEMENT = 40  # each takes two of the 150 stages that a query may have


class Trino(Engine):
    """One read-only transaction serves a connection's statements until one fails, which aborts it.
    It holds only if each request carries its id, which the client's cursor does not see to."""

    def __init__(self, adapter: Any, run: Run) -> None:
        super().__init__(adapter, run)
        self.request: Any = None
        self.statement: Any = None
        self.types: list[str] = []
        self.is_sound = False  # the transaction is
        self.last_used = 0.0

    def open(self) -> None:
        super().open()
        session = self.handle.handle._client_session
        session.client_tags.extend(["dbt-workflow", self.run.tag])
        session.properties = {"query_max_run_time": f"{self.run.timeout_s}s", **session.properties}
        self.request = self.handle.handle._create_request()

    def control(self, sql: str) -> str | None:
        """Run a statement that gives no rows. Returns the id of the transaction that it starts."""
        started: str | None = None
        response = self.request.post(self.tagged(sql))
        while True:
            status = self.request.process(response)
            started = response.headers.get(STARTED_TRANSACTION, started)
            if not status.next_uri:
                return started
            response = self.request.get(status.next_uri)

    def tagged(self, sql: str) -> str:
        return f"{sql}\n/* {self.run.tag} */"

    def end_transaction(self) -> None:
        if self.request and self.request.transaction_id not in (None, "NONE"):
            with contextlib.suppress(TrinoQueryError):
                self.control("rollback")
            self.request.transaction_id = "NONE"

    def begin(self) -> None:
        if self.is_sound and time.monotonic() - self.last_used < IDLE_TRANSACTION_S:
            return
        self.end_transaction()
        self.request.transaction_id = "NONE"  # which says that we know of transactions
        started = self.control("start transaction read only")
        if not started:
            raise Failure("Trino gave no id for a read-only transaction")
        self.request.transaction_id = started

    def close(self) -> None:
        self.end_transaction()
        super().close()

    def query(self, sql: str) -> Result:
        self.begin()
        self.is_sound = False
        # These values are the server's own texts, which Python's types would round.
        self.statement = trino.client.TrinoQuery(
            self.request, self.tagged(sql), legacy_primitive_types=True
        )
        rows = self.statement.execute()
        self.types = [column["type"] for column in self.statement.columns]
        return Result([column["name"] for column in self.statement.columns], self.watch(rows))

    def watch(self, rows: Iterable[Sequence[Any]]) -> Iterator[Sequence[Any]]:
        # One row is held back, so that a reader who stops at a LIMIT has met the query's end.
        held: list[Sequence[Any]] = []
        for row in rows:
            yield from held
            held = [row]
        self.is_sound = True
        yield from held

    def finish(self) -> None:
        if self.statement:
            with contextlib.suppress(Exception):  # the failure that led here says more
                self.cancel()
            stats = self.statement.stats
            self.count(stats.get("elapsedTimeMillis", 0), stats.get("processedBytes", 0))
        self.statement, self.last_used = None, time.monotonic()

    def cancel(self) -> None:
        statement = self.statement
        if statement and not statement.finished:
            statement.cancel()

    def all_rows(self, sql: str) -> tuple[Sequence[str], list[Sequence[Any]]]:
        try:
            result = self.query(sql)
            return result.names, list(result.rows)
        finally:
            self.finish()

    def describe(self, sql: str) -> list[Column]:
        names, _ = self.all_rows(f"select * from ({sql}) limit 0")
        return [(name, self.types[column]) for column, name in enumerate(names)]

    def catalog(self, database: str, wanted: Mapping[str, Sequence[str]]) -> Iterable[Relation]:
        parts = parts_for(database, wanted)
        relations = relations_of(self.all_rows(CATALOG.format(**parts))[1])
        tables = [relation for relation in relations if not relation.is_view]
        # Without these times, dbt's own records say whether a table is current.
        with contextlib.suppress(TrinoUserError):
            if tables and self.all_rows(IS_ICEBERG.format(**parts))[1]:
                for start in range(0, len(tables), CHANGES_PER_STATEMENT):
                    self.read_changes(database, tables[start : start + CHANGES_PER_STATEMENT])
        return relations

    def read_changes(self, database: str, tables: Sequence[Relation]) -> None:
        paths = ((database, table.schema, f"{table.name}$snapshots") for table in tables)
        sql = "\nunion all ".join(
            LAST_CHANGE.format(number=number, snapshots=".".join(map(quoted, path)))
            for number, path in enumerate(paths)
        )
        for number, changed_at in self.all_rows(sql)[1]:
            tables[number].changed_at = changed_at

    def ties(self, database: str, wanted: Mapping[str, Sequence[str]]) -> Iterable[Tie]:
        """A view keeps the types that it was made with, and is refused once they are others."""
        parts = parts_for(database, wanted)
        for schema, name, text, type_ in self.all_rows(readers_sql(READERS, parts))[1]:
            yield Tie.reader(schema, name, text, rigid=True, type_=type_)
        for row in self.all_rows(GRANTS.format(**parts))[1]:
            yield Tie.grant(*row)

    def text(self, value: Any, column: int) -> str:
        if self.types[column].startswith("time"):
            return without_zero_fraction(value)
        return text_of(base64.b64decode(value) if self.types[column] == "varbinary" else value)

    def explain(self, error: Exception) -> Failure:
        if isinstance(error, TrinoQueryError):
            return explain_query(error)
        address = f"{self.credentials.host}:{self.credentials.port}"
        cause: BaseException = error
        is_lost = isinstance(error, (TrinoConnectionError, RequestException)) or (
            isinstance(error, HttpError) and any(f"error {code}" in str(error) for code in GONE)
        )
        while cause.__cause__ or cause.__context__:
            is_lost &= not isinstance(cause, SSLError)
            cause = cause.__cause__ or cause.__context__ or cause
        if is_lost:
            return Unreachable(
                f"cannot reach Trino at {address}: {cause}",
                "Start the server, or wait longer for it with --gate-timeout.",
            )
        return Failure(
            f"cannot use Trino at {address}: {error}",
            "Correct the target in profiles.yml; `dbt debug` tests it too.",
        )


def explain_query(error: Any) -> Failure:
    if error.error_name in ABOUT_SERVER + LOST_TRANSACTION:
        return Unreachable(error.message)
    if error.error_type in ("EXTERNAL", "INTERNAL_ERROR"):
        return BadStorage(error.message)
    if not isinstance(error, TrinoUserError) or error.error_name in ABOUT_SESSION:
        return Failure(error.message)
    # What the parser or the analyser finds has a place in the text.
    has_place = error.message.startswith("line ") or error.error_name.endswith("_NOT_FOUND")
    return Refused(error.message) if has_place else BadData(error.message)


ENGINE = Trino
