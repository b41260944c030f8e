"""`review` of two given manifests, for each adapter, with no profile, dbt or warehouse."""

import json

import pytest

from harness import Project

# Each reads `items` and `paid_at` only through its own dialect's syntax, and never reads `day`.
READERS = {
    "duckdb": "from db.s.orders select n: [day + 1 for day in items], d: paid_at + interval 1 day",
    "postgres": """select i.value #>> '{day}' as n, date_part('day', o.paid_at) as d
        from only db.s.orders o, lateral jsonb_array_elements(o.items) i""",
    "redshift": """select i.sku as n, datediff(day, o.paid_at, sysdate) as d
        from db.s.orders o, o.items i""",
    "snowflake": """select f.value:day::string as n, dateadd(day, 1, paid_at) as d // day
        from db.s.orders, lateral flatten(input => items:day) f""",
    "bigquery": """select i.day as n, date_trunc(paid_at, day) as d, "day" as unit # day
        from `db.s.orders` o, o.items as i""",
    "spark": """select transform(i, day -> day + 1L) as n, timestampadd(day, 1, paid_at) as d
        from `db`.`s`.`orders` lateral view explode(items) e as i""",
    "trino": """select filter(i, day -> day > 0) as n, paid_at + interval '1' day as d
        from db.s.orders cross join unnest(items) as t (i)""",
}
READERS |= {"databricks": READERS["spark"], "athena": READERS["trino"]}
COLUMNS = ["id", "items", "paid_at", "day"]


def model(name, sql, parents=()):
    return {
        "unique_id": f"model.p.{name}",
        "resource_type": "model",
        "name": name,
        "alias": name,
        "package_name": "p",
        "database": "db",
        "schema": "s",
        "relation_name": f"db.s.{name}",
        "raw_code": sql,
        "compiled_code": sql,
        "original_file_path": f"models/{name}.sql",
        "config": {"materialized": "view"},
        "depends_on": {"nodes": [f"model.p.{parent}" for parent in parents]},
    }


def review(folder, adapter, dropped):
    project = Project(folder)
    project.write({"dbt_project.yml": "name: p\nprofile: nowhere\n"})
    for side, columns in ("base", COLUMNS), ("head", [c for c in COLUMNS if c != dropped]):
        nodes = [
            model("orders", f"select {', '.join(columns)} from raw.events"),
            model("reader", READERS.get(adapter, "select 1"), ["orders"]),
        ]
        if adapter == "spark":  # dbt-spark writes no database
            nodes = [node | {"database": None, "schema": "db.s"} for node in nodes]
        metadata = {
            "dbt_schema_version": "https://schemas.getdbt.com/dbt/manifest/v12.json",
            "project_name": "p",
            "adapter_type": adapter,
        }
        manifest = {"metadata": metadata, "nodes": {node["unique_id"]: node for node in nodes}}
        project.write({f"{side}.json": json.dumps(manifest)})
    manifests = ["--base-manifest", folder / "base.json", "--manifest", folder / "head.json"]
    return project.run("review", *manifests, "--format", "json", "--dbt-command", "/no/such/dbt")


@pytest.mark.parametrize("adapter", READERS)
def test_a_removed_column_reaches_only_a_model_that_reads_it(adapter, tmp_path):
    for dropped, is_read in ("items", True), ("paid_at", True), ("day", False):
        done = review(tmp_path / dropped, adapter, dropped)
        (finding,) = json.loads(done.stdout)["projects"][0]["findings"]
        assert finding["rule"] == "column-removed"
        assert ("reader" in json.dumps(finding["impacted"])) == is_read, dropped
        assert done.code == is_read


def test_an_adapter_whose_sql_is_unknown_is_named(tmp_path):
    done = review(tmp_path, "teradata", "day")
    (project,) = json.loads(done.stdout)["projects"]
    assert done.code == 2
    assert 'cannot read the SQL of the adapter "teradata"' in project["error"]["message"]
