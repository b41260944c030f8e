"""Redshift's transactions and views, and every statement that the other tests have sent."""

import json

import pytest

from harness import Project
from vendor_rules import our_breaches

pytestmark = pytest.mark.on("redshift")

FLAGS = (
    "{{ config(materialized='table') }} select 1 as id, true as is_new union all select 2, false"
)


@pytest.fixture(scope="module")
def built(engine, tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("flags") / "shop", {}, warehouse=engine)
    project.write({"models/flags.sql": FLAGS})
    project.build()
    return project


def test_the_transaction_refuses_a_write_that_the_parser_cannot_see(engine, built):
    schema = engine.schema(built)
    engine.postgres.execute(
        None,
        f"""create function {schema}.grow() returns int language sql
        as 'insert into {schema}.flags select 3, true returning 3'""",
    )
    built.write({"models/grows.sql": f"select {schema}.grow() as id"})
    built.build("grows")
    report = built.verify("--select", "grows")
    built.write({"models/grows.sql": None})
    assert report.code == 3 and "read-only transaction" in json.dumps(report)
    assert built.rows("select count(*) from flags") == [(2,)]
    engine.postgres.execute(None, f"drop function {schema}.grow cascade")


def test_a_rebuild_that_would_drop_someones_view_is_withheld(engine, built):
    schema = engine.schema(built)
    engine.postgres.execute(None, f"create view {schema}.theirs as select * from {schema}.flags")
    built.write({"models/flags.sql": FLAGS.replace("2", "3")})
    assert f"drop the view {schema}.theirs" in json.dumps(built.step8())
    engine.postgres.execute(None, f"drop view {schema}.theirs")
    assert built.step8().code == 0


def test_a_query_that_the_program_gives_up_on_is_ended(engine, built):
    slow = (
        "select count(*) as n from generate_series(1, 100000) as a, generate_series(1, 100000) as b"
    )
    built.write({"models/slow.sql": slow})
    built.build("slow")
    report = built.verify("--select", "slow", "--query-timeout", "2s")
    built.write({"models/slow.sql": None})
    running = (
        "select query from pg_stat_activity where state = 'active' and query like '%workflow-%'"
    )
    assert report.code == 3 and engine.postgres.rows(None, running) == [(running,)]


def test_every_statement_keeps_to_the_reference(engine):
    statements = set(engine.front.statements)
    ours = {sql for sql in statements if "/* dbt-workflow-" in sql}
    print(f"{len(ours)} statements")
    assert {"begin read only", "set query_group to 'dbt-workflow'"} <= statements
    assert ours and not our_breaches(ours, statements - ours, "redshift")
