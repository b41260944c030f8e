"""step8 loses nothing that it cannot build again."""

import shutil

import pytest

from harness import Project

TABLE = "{{ config(materialized='table') }}\n"
CODES = TABLE + "select '1' as code union all select 'x' as code"


@pytest.fixture
def project(engine, tmp_path):
    files = {
        "models/codes.sql": CODES,
        "models/kept.sql": TABLE + "select code from {{ ref('codes') }}",
    }
    project = Project.create(tmp_path / "shop", files, warehouse=engine)
    project.build()
    return project


def withheld(report):
    assert not report.get("built"), report.run
    return {entry["model"]: entry["reason"] for entry in report["not_built"]}


@pytest.mark.on("trino", "spark")
def test_a_table_is_not_dropped_for_a_query_that_fails_on_its_rows(project):
    drops = "{{ config(materialized='table', on_table_exists='drop') }}\n"
    query = "select coalesce(cast(code as integer), 0) as code from {{ ref('codes') }}"
    project.write({"models/kept.sql": drops + query})
    assert "drops its table before it runs its query" in withheld(project.step8())["kept"]
    assert sorted(project.rows("select code from kept")) == [("1",), ("x",)]

    project.write({"models/kept.sql": drops + query + " where code = '1'"})
    assert project.step8()["built"] == ["kept"]
    assert project.rows("select code from kept") == [(1,)]


@pytest.mark.on("trino", "spark")
def test_a_view_of_someone_else_is_not_broken(project):
    schema = project.warehouse.schema(project)
    project.warehouse.native(f"create view {schema}.theirs as select code from {schema}.kept")
    project.write({"models/kept.sql": TABLE + "select code as label from {{ ref('codes') }}"})
    assert f"would break the view {schema}.theirs" in withheld(project.step8())["kept"]
    assert len(project.rows("select code from theirs")) == 2

    native = project.warehouse.native
    native(f"create schema {schema}_prod")
    native(f"create table {schema}_prod.kept as select 1 as code")
    native(f"create or replace view {schema}.theirs as select code from {schema}_prod.kept")
    assert project.step8()["built"] == ["kept"]


@pytest.mark.on("trino", "spark")
def test_a_table_that_dbt_did_not_make_is_not_replaced(project):
    schema = project.warehouse.schema(project)
    project.warehouse.native(f"create table {schema}.ledger as select 7 as amount")
    project.write({"models/Ledger.sql": TABLE + "select code from {{ ref('codes') }}"})
    assert "nothing shows that dbt made it" in withheld(project.step8())["Ledger"]
    assert project.rows("select amount from ledger") == [(7,)]


@pytest.mark.on("trino", "spark")
def test_only_what_changed_is_built_beside_a_deferred_state(project, tmp_path):
    production = project.warehouse.schema(project)
    state = shutil.copytree(project.root / "target", tmp_path / "state")
    shutil.rmtree(project.root / "target")
    shutil.rmtree(project.root / "logs")
    project.write_profile(project.warehouse.output(f"{production}_ci"))
    project.commit()
    project.write({"models/kept.sql": TABLE + "select upper(code) as code from {{ ref('codes') }}"})
    report = project.step8("--defer", "--state", state)
    assert report["built"] == ["kept"] and report.code == 0, report.run
    assert sorted(project.rows("select code from kept")) == [("1",), ("X",)]
    assert ("x",) in project.warehouse.native(f"select code from {production}.kept")[1]


@pytest.mark.on("trino")
def test_a_table_that_dbt_would_skip_is_stale_and_stays(project):
    skips = "{{ config(materialized='table', on_table_exists='skip') }}\n"
    project.write({"models/kept.sql": skips + "select 'y' as code"})
    project.build("kept")
    assert "on_table_exists: skip" in withheld(project.step8())["kept"]


@pytest.mark.on("trino")
def test_nothing_is_built_where_the_tables_cannot_be_listed(project):
    project.write({"models/away.sql": "{{ config(database='absent') }} select 1 as id"})
    report = project.step8("--select", "away")
    assert report.code in (2, 3) and not report.get("built"), report.run
    assert "absent" in report.run.stdout
