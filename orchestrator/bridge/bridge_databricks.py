"""Databricks, through dbt-databricks. Unity Catalog has an information schema; the Hive metastore
is asked as Spark is."""

from __future__ import annotations

import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from bridge_engine import Failure, Relation, Tie, Unreachable
from bridge_spark import SparkSQL, explain_message, literal
from databricks.sql.exc import RequestError, ServerOperationError

INFORMATION = "`system`.`information_schema`"
CATALOG = f"""select t.table_schema, t.table_name, t.table_type = 'VIEW',
    unix_seconds(t.last_altered), c.column_name, c.full_data_type
from (select * from {INFORMATION}.`tables` where {{wanted}}) as t
left join (select * from {INFORMATION}.`columns` where {{wanted}}) as c
  on c.table_schema = t.table_schema and c.table_name = t.table_name
order by t.table_schema, t.table_name, c.ordinal_position"""
READERS = f"""select table_schema, table_name, view_definition from {INFORMATION}.`views`
where table_catalog = {{database}} and ({{mentions}})"""
# A table that is replaced keeps its grants, and a view does not.
GRANTS = f"""select table_schema, table_name, privilege_type, grantee
from {INFORMATION}.`table_privileges` left semi join {INFORMATION}.`views`
  using (table_catalog, table_schema, table_name)
where {{wanted}} and coalesce(inherited_from, 'NONE') = 'NONE'"""


def among(texts: Iterable[str]) -> str:
    """Unity Catalog keeps every name in lower case."""
    return ", ".join(sorted({literal(text.lower()) for text in texts}))


def condition_for(database: str, wanted: Mapping[str, Sequence[str]]) -> str:
    names = among(name for names in wanted.values() for name in names)
    return (
        f"table_catalog = {among([database])} and table_schema in ({among(wanted)}) "
        f"and table_name in ({names})"
    )


def is_in_unity(database: str) -> bool:
    return database.lower() != "hive_metastore"


class Databricks(SparkSQL):
    def open(self) -> None:
        tags = json.loads(self.credentials.query_tags or "{}")
        self.credentials.query_tags = json.dumps(tags | {"dbt_workflow": self.run.tag})
        super().open()
        is_cluster = self.handle._is_cluster
        setting = "spark.sql.thriftServer.queryTimeout" if is_cluster else "statement_timeout"
        if setting.lower() not in map(str.lower, self.credentials.session_properties):
            self.handle.execute(f"set {setting} = {self.run.timeout_s}").close()

    def new_cursor(self) -> Any:
        """The adapter's own cursor cannot be had, and so not cancelled, until its query ends."""
        return self.handle._conn.cursor()

    def catalog(self, database: str, wanted: Mapping[str, Sequence[str]]) -> Iterable[Relation]:
        if not is_in_unity(database):
            return super().catalog(database, wanted)
        found: dict[tuple[str, str], Relation] = {}
        rows = self.all_rows(CATALOG.format(wanted=condition_for(database, wanted)))
        for schema, name, is_view, changed_at, column, type_ in rows:
            new = Relation(schema, name, is_view, changed_at=changed_at)
            found.setdefault((schema, name), new).columns += [(column, type_)] if column else []
        return found.values()

    def ties(self, database: str, wanted: Mapping[str, Sequence[str]]) -> Iterable[Tie]:
        if not is_in_unity(database):
            return super().ties(database, wanted)
        names = sorted({name for names in wanted.values() for name in names})
        mentions = " or ".join(f"contains(lower(view_definition), {among([n])})" for n in names)
        readers = self.all_rows(READERS.format(database=among([database]), mentions=mentions))
        grants = self.all_rows(GRANTS.format(wanted=condition_for(database, wanted)))
        views = [Tie.reader(schema, name, text, rigid=True) for schema, name, text in readers]
        return views + [Tie.grant(*row) for row in grants]

    def explain(self, error: Exception) -> Failure:
        if isinstance(error, ServerOperationError):
            return explain_message(str(error))
        if isinstance(error, RequestError) or "Invalid SessionHandle" in str(error):
            return Unreachable(
                f"cannot reach Databricks at {self.credentials.host}: {error}",
                "Start the warehouse, or wait longer for it with --gate-timeout.",
            )
        return Failure(
            f"cannot use Databricks at {self.credentials.host}: {error}",
            "Correct the target in profiles.yml; `dbt debug` tests it too.",
        )


ENGINE = Databricks
