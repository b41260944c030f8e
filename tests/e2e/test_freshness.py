"""A stale table never passes, and its sound twin does without a look at its rows."""

import os
import shutil

import duckdb
import pytest
import yaml

from harness import Project
from harness.postgres import Postgres

VIEW = "{{ config(materialized='view') }} "
FILES = {
    "dbt_project.yml": "name: shop\nprofile: shop\nmodels: {+materialized: table}",
    "profiles.yml": yaml.safe_dump(
        {
            "shop": {
                "target": "dev",
                "outputs": {
                    name: {"type": "duckdb", "path": f"{name}/w.duckdb"} for name in ("dev", "prod")
                },
            }
        }
    ),
    ".gitignore": "target/\nlogs/\n*.duckdb\n.user.yml\n",
    "dev/keep": "",
    "prod/keep": "",
    "packages.yml": "packages: [{local: crm}]",
    "crm/dbt_project.yml": "name: crm",
    "crm/models/bills.sql": "select id, cast(due as date) as due from raw_bills",
    "seeds/rates.csv": 'id,rate,note,since\n1,10.5,"it\'s, so",2024-01-01\n2,20,,2024-02-01\n',
    "macros/scale.sql": "{% macro scale() %}1{% endmacro %}",
    "models/stg.sql": VIEW + "select id, rate * {{ scale() }} as rate from {{ ref('rates') }}",
    "models/mid.sql": "select id, rate from {{ ref('stg') }}",
    "models/top.sql": "select max(rate) as rate from {{ ref('mid') }}",
    "models/owed.sql": "select id, due from {{ ref('bills') }}",
    "models/kept.sql": "{{ config(materialized='incremental') }}\n"
    "select {{ var('n', 1) }} as id {% if is_incremental() %} where false {% endif %}",
    "models/fn.sql": "{{ config(materialized='table_function', parameters=['low']) }}\n"
    "select id from {{ ref('owed') }} where id >= low",
}
BILLS = "create table raw_bills as select 1 as id, '2024-01-01' as due"


def execute(project, target, sql):
    with duckdb.connect(project.root / target / "w.duckdb") as connection:
        connection.execute(sql)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("fresh") / "repo", FILES)
    shutil.copytree(project.root / "crm", project.root / "dbt_packages/crm")
    execute(project, "dev", BILLS)
    project.build()
    project.verify()  # so that the copies need not compile
    return project


@pytest.fixture
def project(built, tmp_path):
    shutil.copytree(built.repo, tmp_path / "repo", symlinks=True)
    return Project(tmp_path / "repo")


def stale(project, *args):
    """What the build check says of each model that it skips."""
    report = project.verify(*args)
    assert not report.having("FAIL")
    skipped = {name for name, check in report.having("SKIP") if check == "build"}
    assert report.code == (3 if skipped else 0), report.having("SKIP")
    findings = {name: report.findings(name, "build")[0] for name in skipped}
    return {name: f"{found['message']} {found['hint']}" for name, found in findings.items()}


def test_a_parent_that_is_only_built_again_leaves_its_children_alone(project):
    # Any comparison of these rows would fail.
    execute(project, "dev", "update top set rate = 0; update raw_bills set id = 2")
    os.utime(project.root / "models/mid.sql")
    project.build("rates", "stg", "mid", "bills")
    project.dbt("test")
    assert stale(project) == {}
    assert project.verify().status("fn", "structure.1") == "N/A"


def test_a_seed_is_held_to_its_file(project):
    os.utime(project.root / "seeds/rates.csv")
    assert stale(project) == {}
    project.write({"seeds/rates.csv": FILES["seeds/rates.csv"].replace("10.5", "30.5")})
    assert set(stale(project)) == {"stg", "mid", "top"}
    assert "dbt build --select rates+" in stale(project, "-s", "top")["top"]
    project.build("mid", "top")
    project.build("rates")
    assert "rates was changed and built after it" in stale(project)["mid"]


def test_a_change_must_reach_each_table_in_order(project):
    project.write({"macros/scale.sql": "{% macro scale() %}2{% endmacro %}"})
    project.build("mid", "top")
    project.build("stg")
    said = stale(project)
    assert set(said) == {"mid", "top"} and "stg was changed and built after it" in said["mid"]
    project.build("mid")
    assert set(stale(project)) == {"top"}


def test_another_targets_build_counts_for_nothing(project):
    shutil.copy(project.root / "dev/w.duckdb", project.root / "prod")
    project.write({"models/top.sql": "select min(rate) as rate from {{ ref('mid') }}"})
    project.build("top")
    project.dbt("test", "-t", "prod")
    said = stale(project, "-t", "prod")
    assert set(said) == {"top", "fn"}  # a function has no rows to clear it by
    assert 'target "dev"' in said["top"] and "--target prod" in said["top"]


def test_other_vars_and_empty_builds_count_for_nothing(project):
    project.dbt("run", "-s", "kept", "--full-refresh", "--vars", "n: 2")
    assert "other --vars" in stale(project)["kept"]
    project.dbt("run", "-s", "kept", "owed", "--full-refresh", "--empty")
    project.dbt("test")
    assert "--empty" in stale(project)["owed"]


def test_a_packages_failure_holds_our_model_back(project):
    execute(project, "dev", "insert into raw_bills values (2, 'soon')")
    assert project.build("bills+", check=False).code
    assert "owed" in stale(project)
    project.dbt("test")
    assert "built from bills" in stale(project)["owed"]


def test_step8_builds_what_the_change_left_behind(project):
    project.write({"seeds/rates.csv": FILES["seeds/rates.csv"].replace("10.5", "30.5")})
    report = project.step8()
    assert (report.code, set(report["built"])) == (0, {"rates", "stg", "mid", "top"})
    assert stale(project) == {}


def test_a_refresh_does_not_give_a_materialized_view_its_new_sql(tmp_path):
    view = "{{ config(materialized='materialized_view') }} select id * %d as n from main.numbers"
    files = {"models/same.sql": view % 1, "models/edited.sql": view % 1}
    files["seeds/flags.csv"] = "id,is_on,price,day\n1,true,1.50,2024-01-01\n2,,null,\n"
    files["models/lit.sql"] = "select id from {{ ref('flags') }} where is_on"
    with Postgres() as server:
        project = Project.create(tmp_path / "repo", files, warehouse=server)
        project.execute("create table numbers as select 1 as id")
        project.build()
        project.write({"models/edited.sql": view % 100})
        project.build()
        project.execute("insert into numbers values (2)")  # so no comparison of rows would pass
        os.utime(project.root / "seeds/flags.csv")
        said = stale(project)
    assert set(said) == {"edited"} and "--full-refresh" in said["edited"]
