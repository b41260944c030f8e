"""The catalog's SQL, which Trino and Athena share."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bridge_engine import Relation

CATALOG = """select t.table_schema, t.table_name, t.table_type = 'VIEW', c.column_name, c.data_type
from (select * from {database}.information_schema.tables where {wanted}) t
left join (select * from {database}.information_schema.columns where {wanted}) c
  on c.table_schema = t.table_schema and c.table_name = t.table_name
order by 1, 2, c.ordinal_position"""

VIEWS = """select table_schema, table_name, view_definition as text, 'view'
from {database}.information_schema.views"""
MENTIONING = """select * from ({texts})
where any_match(array[{names}], name -> strpos(lower(text), name) > 0)"""


def quoted(text: str, quote: str = '"') -> str:
    return quote + text.replace(quote, quote * 2) + quote


def listed(names: Iterable[str]) -> str:
    """Trino keeps every name in lower case."""
    return ", ".join(sorted({quoted(name.lower(), "'") for name in names}))


def parts_for(database: str, wanted: Mapping[str, Sequence[str]]) -> dict[str, str]:
    names = listed(name for names in wanted.values() for name in names)
    return {
        "database": quoted(database),
        "in_database": f"catalog_name = {listed([database])}",
        "names": names,
        "wanted": f"table_schema in ({listed(wanted)}) and table_name in ({names})",
    }


def readers_sql(texts: str, parts: Mapping[str, str]) -> str:
    return MENTIONING.format(texts=texts.format(**parts), **parts)


def relations_of(rows: Iterable[Sequence[Any]]) -> list[Relation]:
    found: dict[tuple[str, str], Relation] = {}
    for schema, name, is_view, column, type_ in rows:
        relation = Relation(schema, name, is_view in (True, "true"))
        found.setdefault((schema, name), relation).columns += [(column, type_)] if column else []
    return list(found.values())
