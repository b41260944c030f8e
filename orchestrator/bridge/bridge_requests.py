"""The answer to each kind of request."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from bridge_engine import Engine, Failure, Refused, Tie
from bridge_login import conceal
from bridge_values import collect, sendable

Message = dict[str, Any]
NO_COLUMN: Any = (None, None)


def failure_of(engine: Engine | None, error: Exception) -> Failure:
    if isinstance(error, Failure):
        return error
    return engine.explain(error) if engine else Failure(f"{type(error).__name__}: {error}")


def open_(engine: Engine, request: Message) -> Message:
    return {"database": engine.database, "schema": engine.credentials.schema}


def query(engine: Engine, request: Message) -> Message:
    try:
        result = engine.query(request["sql"])
        reply = {"names": list(result.names), **collect(result.rows, engine.text, request)}
        return reply | {"truncated": True} if result.is_partial else reply
    finally:
        engine.finish()


def describe(engine: Engine, request: Message) -> Message:
    columns = engine.describe(request["sql"])
    return {"names": [name for name, _ in columns], "types": [type_ for _, type_ in columns]}


def by_database(request: Message) -> dict[str, dict[str, list[str]]]:
    wanted: dict[str, dict[str, list[str]]] = {}
    for database, schema, name in sorted(request["relations"]):
        wanted.setdefault(database, {}).setdefault(schema, []).append(name)
    return wanted


def catalog(engine: Engine, request: Message) -> Message:
    """Rows as catalog_pack takes them."""
    values: list[str | None] = []
    unreachable, changes = {}, []
    for database, schemas in by_database(request).items():
        try:
            relations = list(engine.catalog(database, schemas))
        except Exception as error:
            failure = failure_of(engine, error)
            if not isinstance(failure, Refused):
                raise
            unreachable[database] = conceal(f'cannot read the database "{database}": {failure}')
            continue
        for relation in relations:
            home = relation.database or database
            path = [home, relation.schema, relation.name, str(relation.is_view).lower()]
            for column in relation.columns or [NO_COLUMN]:
                values += [*path, *column]
            if relation.changed_at:
                place = {"database": home, "schema": relation.schema, "name": relation.name}
                changes.append({**place, "at": int(relation.changed_at)})
    names = ["database", "schema", "name", "is_view", "column", "type"]
    return {"names": names, "values": values, "unreachable": unreachable, "changes": changes}


def ties(engine: Engine, request: Message) -> Message:
    found = [tie for wanted in by_database(request).items() for tie in engine.ties(*wanted)]
    return {"names": Tie._fields, "values": [sendable(str(part)) for tie in found for part in tie]}


def concerns(engine: Engine, request: Message) -> Message:
    values = [conceal(text) for concern in engine.concerns() for text in concern]
    return {"names": ["message", "hint"], "values": values}


ANSWERS: dict[str, Callable[[Engine, Message], Message]] = {
    "open": open_,
    "query": query,
    "describe": describe,
    "catalog": catalog,
    "ties": ties,
    "concerns": concerns,
}
