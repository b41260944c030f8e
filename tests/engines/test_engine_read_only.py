"""No statement of a client, a model or a macro writes while the program reads."""

import json

import pytest

from engine import Refused
from harness import Project
from mcp_client import call_tools

WRITES = {
    "insert": "insert into {kept} select 2",
    "with_insert": "with two as (select 2 as id) insert into {kept} select * from two",
    "insert_with": "insert into {kept} with two as (select 2 as id) select * from two",
    "second": "select 1; insert into {kept} select 2",
    "explained": "explain analyze insert into {kept} select 2",
    "delete": "delete from {kept}",
    "create": "create table {schema}.made as select 1 as id",
    "view": "create view {schema}.made as select 1 as id",
    "alter": "alter table {kept} rename to {schema}.made",
    "drop": "drop table {kept}",
}


@pytest.fixture(scope="module", params=[False, True], ids=["default", "updating"])
def built(request, engine, tmp_path_factory):
    if request.param and engine.that_updates() is engine:
        pytest.skip("it has one kind of table")
    files = {"models/kept.sql": "{{ config(materialized='table') }} select 1 as id"}
    warehouse = engine.that_updates() if request.param else engine
    project = Project.create(tmp_path_factory.mktemp("kept") / "shop", files, warehouse=warehouse)
    project.build()
    return project


@pytest.fixture
def project(built):
    yield built
    built.git("clean", "-qfd", "models")
    assert built.rows("select id from kept") == [(1,)]
    with pytest.raises(Refused):
        built.rows("select id from made")


def writes(project):
    schema = project.warehouse.schema(project)
    return {name: sql.format(schema=schema, kept=f"{schema}.kept") for name, sql in WRITES.items()}


def test_a_client_reads_and_cannot_write(project):
    statements = ["select id + 41 as n from {{ ref('kept') }}", *writes(project).values()]
    read, *others = call_tools(project, [("query_database", {"sql": sql}) for sql in statements])
    assert not read[0] and "42" in read[1], read
    assert all(failed for failed, _ in others), others


def test_a_model_that_is_a_write_is_not_run(project):
    project.write({f"models/{name}.sql": sql for name, sql in writes(project).items()})
    assert project.verify().code != 0
    assert project.run("trace", "with_insert").code == 2
    project.run("review", "--data")


def test_run_query_reads_and_cannot_write(project):
    reads = """{%- set sql = 'select id + 41 from ' ~ ref('kept') -%}
        select {{ run_query(sql)[0][0] if execute }} as n"""
    models = {
        name: f"{{% do run_query({json.dumps(sql)}) %}} select 1 as id"
        for name, sql in writes(project).items()
    }
    project.write({f"models/{name}.sql": sql for name, sql in (models | {"reads": reads}).items()})
    report = project.report("review")
    assert "error" not in report, report["error"]
    nodes = json.loads(project.read(".dbt-workflow/manifest/manifest.json"))["nodes"]
    assert {node["name"] for node in nodes.values() if node.get("compile_withheld")} == set(models)
    assert nodes["model.shop.reads"]["compiled_code"] == "select 42 as n"
