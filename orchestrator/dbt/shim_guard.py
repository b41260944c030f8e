"""Holds a dbt call read-only, at the database's driver, through which all of dbt's SQL passes.

There are two locks. The database itself is told to refuse writes. And a statement is sent only if
it is of a kind that reads, since both databases let a read-only session write files, or lift the
restriction. On the other warehouses the program judges each statement, as it does its own.
"""

from __future__ import annotations

import contextlib
import inspect
import os
import re
import subprocess
import tempfile
from collections.abc import Iterator
from typing import Any, NamedTuple

from shim_patches import Patch, ignore, module

# call.h has the same text.
MARK = "dbt-workflow refused a write: "


class WriteRefused(Exception):
    """It names only the kind of write, since the statement may hold secrets."""

    def __init__(self, what: str) -> None:
        super().__init__(MARK + what)


class Statement(NamedTuple):
    text: str  # without comments
    words: str  # in lower case, with '' for each string, and names unquoted


PLAIN_STRING = r"'[^']*'"
ESCAPE_STRING = r"'(?:[^'\\]|\\.|''|'(?:\s|--[^\r\n]*[\r\n])*')*'"
TOKEN = r"""(?xs)
    (?P<comment> --[^\r\n]* | /\* )
  | (?P<string> [eE]%s | %s | (?P<tag> \$ (?:[A-Za-z_\x80-\U0010ffff] [\w\x80-\U0010ffff]*)? \$ )
                              .*? (?P=tag) )
  | "(?P<name> [^"]* )"
  | [A-Za-z_\x80-\U0010ffff] [\w$\x80-\U0010ffff]* | ."""
COMMENT_EDGE = re.compile(r"/\*|\*/|\Z")


def end_of_comment(sql: str, start: int) -> int:
    depth = 0
    for edge in COMMENT_EDGE.finditer(sql, start):
        depth += 1 if edge[0] == "/*" else -1
        if not depth:
            return edge.end()
    return len(sql)


def statements(sql: str, backslashes: bool = False) -> Iterator[Statement]:
    """PostgreSQL and DuckDB cut text into tokens alike."""
    tokens = re.compile(TOKEN % (ESCAPE_STRING, ESCAPE_STRING if backslashes else PLAIN_STRING))
    sql += "\n;"
    at, text, words = 0, [], []
    while token := tokens.match(sql, at):
        at = end_of_comment(sql, at) if token[0] == "/*" else token.end()
        if token[0] != ";":
            text.append(" " if token["comment"] else token[0])
            words.append("''" if token["string"] else token["name"] or text[-1])
            continue
        if shape := " ".join("".join(words).lower().split()):
            yield Statement("".join(text).strip(), shape)
        text, words = [], []


TRANSACTION = re.compile(
    r"(begin|start|commit|end|rollback|abort|savepoint|release)\b"
    r"|(re)?set (session |local )?(characteristics|(default_)?transaction)"
)
EXPLAIN = re.compile(r"^explain\b ?(\([\w ,']*\) ?|analy[sz]e |verbose )*")
# Functions whose effect no read-only transaction or file prevents.
ESCAPE = re.compile(
    r"\b(dblink\w*|lo_(export|import|unlink|creat\w*|put|from_bytea|truncate\w*)|lowrite"
    r"|pg_(terminate|cancel|reload|rotate|promote|switch|backup|create|drop|copy|file|wal_replay"
    r"|replication|logical|stat_reset|stat_statements_reset)\w*"
    r"|(postgres|mysql|sqlite)_execute|ducklake_(add|cleanup|delete|expire|flush|merge|rewrite|set)"
    r"\w*|(force_)?checkpoint|enable_(logging|profiling)|\w+_external_resource\w*) ?\("
)


def require_reading(statement: Statement, reading: re.Pattern[str]) -> None:
    words = EXPLAIN.sub("", statement.words)
    if not reading.match(words):
        raise WriteRefused(re.split(r"\W", words)[0].upper())
    if call := ESCAPE.search(words):
        raise WriteRefused(f"{call[1]}()")


POSTGRES_READING = re.compile(r"\(|(select|with|values|table|show|set|reset|declare|fetch|close)\b")
READ_ONLY_TRANSACTION = "25006"


def guard_postgres() -> Patch:
    """A connection is one read-only transaction, never committed. Each statement runs alone, under
    a savepoint, where the mode cannot be changed. Nothing stays in a pooler's session."""
    psycopg2 = module("dbt.adapters.postgres.connections").psycopg2
    connect, base = psycopg2.connect, psycopg2.extensions

    class Cursor(base.cursor):  # type: ignore[name-defined,misc]
        def execute(self, query: Any, vars: Any = None) -> None:
            link = self.connection
            sql = self.mogrify(query, vars).decode(base.encodings[link.encoding])
            backslashes = link.get_parameter_status("standard_conforming_strings") == "off"
            for statement in statements(sql, backslashes):
                if not TRANSACTION.match(statement.words):
                    require_reading(statement, POSTGRES_READING)
                    self.run(statement.text)

        def run(self, text: str) -> None:
            control = base.cursor(self.connection)
            control.execute("release savepoint guard; savepoint guard")
            try:
                super().execute(text)
            except psycopg2.DatabaseError as error:
                with contextlib.suppress(psycopg2.Error):
                    control.execute("rollback to savepoint guard")
                if error.pgcode == READ_ONLY_TRANSACTION:
                    raise WriteRefused("a query that changes data") from None
                raise

    class Connection(base.connection):  # type: ignore[name-defined,misc]
        commit = rollback = set_session = ignore
        autocommit = property(lambda self: False, ignore)

    def connect_to_read(*args: Any, **options: Any) -> Any:
        link = connect(*args, **options, connection_factory=Connection, cursor_factory=Cursor)
        base.cursor(link).execute("set transaction read only; savepoint guard")
        return link

    return [(psycopg2, "connect", connect_to_read)]


DUCKDB_READING = re.compile(
    r"\(|(select|with|values|table|from|show|desc|describe|summarize|(un)?pivot\w*|call|pragma"
    r"|set|reset|use|install|force install|load|detach|create extension repository"
    r"|create (or replace )?(temp|temporary|secret))\b"
)
COPY_IN_QUERY = re.compile(r"(?is)\(\s*copy\b.*\bto\b")
ATTACH = re.compile(r"(?is)(attach\b[^']*)'((?:[^']|'')*)'([^(]*)(?:\((.*)\))?")
ACCESS_OPTION = re.compile(r"(?i)(^|,)\s*read_?(only|write)\b[^,]*")
WRITING_SETTING = r"\w*(access_mode|profil|logging|log_query|checkpoint)"
READ_ONLY_ERROR = re.compile(r"read-only (mode|database|transaction)")


class DuckDB:
    """Stands for a connection or a cursor. Every database that it reaches is opened read-only."""

    def __init__(self, real: Any, scratch: str, is_root: bool = False) -> None:
        self._real, self._scratch, self._is_root = real, scratch, is_root

    def __getattr__(self, name: str) -> Any:
        return getattr(self._real, name)

    def cursor(self) -> DuckDB:
        return DuckDB(self._real.cursor(), self._scratch)

    def execute(self, query: str, *args: Any, **kwargs: Any) -> DuckDB:
        self._send("execute", query, *args, **kwargs)
        return self

    def executemany(self, query: str, *args: Any, **kwargs: Any) -> DuckDB:
        self._send("executemany", query, *args, **kwargs)
        return self

    def sql(self, query: str, *args: Any, **kwargs: Any) -> Any:
        return self._send("sql", query, *args, **kwargs)

    query = from_query = sql
    begin = commit = rollback = checkpoint = ignore

    def _send(self, method: str, query: str, *args: Any, **kwargs: Any) -> Any:
        result = None
        for statement in statements(query):
            try:
                result = getattr(self._real, method)(self._reading(statement), *args, **kwargs)
            except WriteRefused:
                # Only the adapter and its plugins hold the root. What they create on connecting,
                # the user's own dbt has created before.
                if not self._is_root:
                    raise
            except Exception as error:
                if READ_ONLY_ERROR.search(str(error)):
                    raise WriteRefused("a query that changes data") from None
                raise
        return result

    def _reading(self, statement: Statement) -> str:
        text, words = statement
        if TRANSACTION.match(words) or re.match(
            rf"(set|pragma) (global |session |local )?{WRITING_SETTING}", words
        ):
            return "select 1 where false"
        if attach := ATTACH.fullmatch(text):
            return self._attach_to_read(*attach.groups(""))
        if re.match("create (or replace )?persistent secret", words):
            return re.sub(r"(?i)\bpersistent\s+secret\b", "temporary secret", text)
        require_reading(statement, DUCKDB_READING)
        if COPY_IN_QUERY.search(text if re.search(r"\bquery ?\(", words) else words):
            raise WriteRefused("COPY")
        return text

    def _attach_to_read(self, verb: str, path: str, alias: str, options: str) -> str:
        if not re.search(r"(?i)\btype\s+(?!'?duckdb)", options):
            path = quoted(existing(path.replace("''", "'"), self._scratch))
        kept = ACCESS_OPTION.sub("", options).strip(", \t\r\n")
        return f"{verb}'{path}'{alias} (READ_ONLY{', ' if kept else ''}{kept})"


def existing(path: str, scratch: str) -> str:
    """An empty database of the same name stands in for one in memory or not yet created."""
    if re.match(r"\w+[:=]", path) or os.path.exists(os.path.expanduser(path)):
        return path
    in_memory = path.startswith(":memory:") or not path
    name = "memory.duckdb" if in_memory else os.path.basename(path)
    stand_in = os.path.join(tempfile.mkdtemp(dir=scratch), name)
    module("duckdb").execute(f"attach '{quoted(stand_in)}' as made; detach made")
    return stand_in


def quoted(text: str) -> str:
    return text.replace("'", "''")


def guard_duckdb(scratch: str) -> Patch:
    duckdb = module("dbt.adapters.duckdb.environments").duckdb
    adapter = module("dbt.adapters.duckdb.impl").DuckDBAdapter
    connect = duckdb.connect

    def connect_to_read(database: str = ":memory:", **options: Any) -> DuckDB:
        config = options.get("config") or {}
        config = {key: config[key] for key in config if not re.match(WRITING_SETTING, key.lower())}
        real = connect(existing(database, scratch), read_only=True, config=config)
        return DuckDB(real, scratch, is_root=True)

    def store_relation(*args: Any, **kwargs: Any) -> None:
        raise WriteRefused("adapter.store_relation()")

    return [
        (duckdb, "connect", connect_to_read),
        # A plugin stores by its own means, and loads a source into a table at each source().
        (adapter, "store_relation", store_relation),
        (module("dbt.adapters.duckdb.environments.local").LocalEnvironment, "load_source", ignore),
    ]


# The adapter's methods that only look, or that send all they do as SQL. Others may write through
# the vendor's API.
READING_METHOD = re.compile(
    r"(get|list|is|has|check|describe|parse|render|valid|assert|verify|compare|compute|convert"
    r"|format|generate|normalize|standardize|resolve|nest|quote|cache|use)(_\w+)?"
    r"|(build_catalog|transform_show|combine_show)_\w+|execute|add_query|already_exists|behavior"
    r"|add_time_ingestion_partition_column|clean_sql|drop_without_cascade|murmur3_hash"
    r"|redact_credentials|yaml_quote_backtick_values"
)


def guard_bridged(adapter: str, program: str) -> Patch:
    """Each statement is judged as it leaves, after the adapter has cut a script its own way."""

    def require_harmless(sql: str) -> None:
        verdict = subprocess.run(
            [program, "__read_only", adapter], input=sql.encode(), capture_output=True, check=False
        )
        if verdict.returncode:
            raise WriteRefused(verdict.stdout.decode().strip() or "SQL that could not be judged")

    def judged(owner: Any, name: str) -> Patch:
        send = getattr(owner, name)

        def judge_and_send(self: Any, sql: str, *args: Any, **kwargs: Any) -> Any:
            given = inspect.signature(send).bind(self, sql, *args, **kwargs).arguments
            if given.get("bindings"):  # most clients paste them into the text
                raise WriteRefused("SQL with bound values")
            if not given.get("use_legacy_sql"):  # BigQuery's, which has only SELECT
                require_harmless(sql)
            return send(self, sql, *args, **kwargs)

        return [(owner, name, judge_and_send)]

    wrapper = module("dbt.context.providers").RuntimeDatabaseWrapper
    find = wrapper.__getattr__

    def find_reading(self: Any, name: str) -> Any:
        def refuse(*args: Any, **kwargs: Any) -> None:
            raise WriteRefused(f"adapter.{name}()")

        found = find(self, name)
        return found if READING_METHOD.fullmatch(name) or not callable(found) else refuse

    patch = [(wrapper, "__getattr__", find_reading)]
    patch += judged(module("dbt.adapters.sql").SQLConnectionManager, "add_query")
    if own := {"bigquery": "raw_execute", "databricks": "add_query"}.get(adapter):
        patch += judged(module(f"dbt.adapters.{adapter}").Plugin.adapter.ConnectionManager, own)
    return patch


def guard(request: dict[str, str]) -> Patch:
    if request["adapter"] == "duckdb":
        return guard_duckdb(request["scratch"])
    if request["adapter"] == "postgres":
        return guard_postgres()
    return guard_bridged(request["adapter"], request["program"])
