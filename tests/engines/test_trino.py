"""What only Trino has: its types, its hashes, its default strategy and Iceberg's snapshots."""

import os
import re
import time

import pytest

from engine import Refused
from harness import Project
from test_on_cloud_forms import spelled, statements

pytestmark = pytest.mark.on("trino")

TABLES = "{name: shop, profile: shop, models: {+materialized: table}}"
SAMPLE_TABLE = """create table if not exists main.t (i bigint, n decimal(18, 2), f double,
    s varchar, b boolean, d date, w timestamp, z timestamp with time zone, j json, y varbinary,
    l array(bigint))"""
EVENTS = """select n as event_id, n % 3 as user_id, n > 2 as is_late, n * 1e300 as huge,
    array[n, null] as tags, map(array['n'], array[n]) as counts, json '{"a": [1]}' as payload,
    cast(row(n, 'a') as row(x bigint, y varchar)) as place, to_utf8(cast(n as varchar)) as raw,
    from_unixtime(n * 3600) as seen_at, time '10:00' as opens, interval '1' day as wait,
    uuid '12151fd2-7586-11e9-8f9e-2a86e4085a59' as token
from unnest(sequence(1, 1200)) as numbers (n)"""
RANKED = """select *, row_number() over (partition by user_id order by event_id) as nth
from {{ ref('events') }}"""


def test_trino_takes_every_form(engine):
    engine.native("create schema if not exists main")
    engine.native(SAMPLE_TABLE)
    refused = []
    for sql in statements("trino"):
        if "distinct on" in sql or "* replace" in sql:  # its traits rule these out
            continue
        # The samples give an interval as a text, and name types, as other dialects do.
        sql = re.sub(r"interval '?(\d+) days?'?", r"interval '\1' day", sql)
        try:
            engine.native(f"explain (type validate) {sql.replace(' numeric', ' decimal')}")
        except Refused as refusal:
            refused.append(str(refusal))
    assert not refused, "\n".join(refused)


def test_a_digest_sees_rows_that_trade_values(engine):
    digest = spelled("trino", {"ROWS_DIGEST": ["a, b"]})["ROWS_DIGEST"]
    straight, reordered, traded = (
        engine.native(f"select {digest} from (values {rows}) as t (a, b)")[1]
        for rows in ("(1, 2), (3, 4)", "(3, 4), (1, 2)", "(1, 4), (3, 2)")
    )
    assert straight == reordered != traded


@pytest.mark.long
def test_every_command_runs_on_every_type(engine, tmp_path):
    shop = Project.create(tmp_path / "shop", {"dbt_project.yml": TABLES}, warehouse=engine)
    shop.write({"models/events.sql": EVENTS, "models/ranked.sql": RANKED})
    shop.build()
    for command in (["pin", "events"], ["trace", "ranked"]):
        done = shop.run(*command)
        assert done.code == 0, done
    shop.commit()
    shop.write({"models/events.sql": EVENTS.replace("array[n, null]", "array[n, 0]")})
    shop.build()
    report = shop.verify()
    assert report.having("FAIL", "SKIP") == {("events", "pin")}, report
    done = shop.run("review", "--data")
    assert done.code in (0, 1) and "tags" in done.stdout, done


@pytest.mark.long
def test_unique_key_alone_replaces_nothing(engine, tmp_path):
    """dbt-trino appends unless it is told to merge."""
    model = """{{ config(materialized='incremental', unique_key='id') }}
        select id, amount from {{ ref('sales') }}"""
    sales = "select * from (values (1, 10), (2, 20)) as sales (id, amount)"
    shop = Project.create(tmp_path / "shop", warehouse=engine.that_updates())
    shop.write({"dbt_project.yml": TABLES, "models/sales.sql": sales, "models/copied.sql": model})
    shop.build()
    assert shop.step8("--accept", "all", "--full-refresh")["fixes"]
    assert "incremental_strategy='merge'" in shop.read("models/copied.sql")
    shop.build("copied")
    assert shop.rows("select count(*) from copied") == [(2,)]


def test_an_iceberg_table_that_changed_after_its_build_is_stale(engine, tmp_path):
    files = {"dbt_project.yml": TABLES, "models/ids.sql": "select * from (values 1, 2) as t (id)"}
    shop = Project.create(tmp_path / "shop", files, warehouse=engine.that_updates())
    shop.build()
    shop.execute("delete from ids where id = 2")
    assert shop.verify("--no-cache").code == 0, "clocks may differ by a minute"
    results = shop.read("target/run_results.json")
    last_year = str(time.gmtime().tm_year - 1)
    shop.write({"target/run_results.json": re.sub(r"\d{4}(?=-\d\d-\d\dT)", last_year, results)})
    for path in (path for path in shop.root.rglob("*") if path.is_file()):
        os.utime(path, (time.time(), path.stat().st_mtime - 366 * 86400))
    report = shop.verify("--no-cache")
    assert report.code != 0 and "changed" in str(report["results"]), report
