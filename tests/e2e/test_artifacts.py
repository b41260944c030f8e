"""The manifest that checks read is true for the files on disk, and dbt starts only if it must."""

import json
import os
import shutil
import time

import pytest

from harness import Project, clean_environment

SCHEMA = """\
models:
  - name: a
    columns:
      - name: id
        tests:
          - unique
          - not_null: {config: {where: "kind = 'x'"}}
          - relationships: {arguments: {to: "ref('b')", field: id}}
      - name: kind
        tests:
          - accepted_values: {arguments: {values: [x, "y z"]}}
"""
OFF = "{{ config(enabled=false) }} select 1 as id"
FILES = {
    "dbt_project.yml": "name: shop\nprofile: shop\n",
    "macros/one.sql": "{% macro one() %}1{% endmacro %}",
    "models/a.sql": (
        "select * from (values (1, 'x'), (1, 'q'), (null, 'x'), (null, null), (7, 'y z'))"
        " as t (id, kind)"
    ),
    "models/b.sql": "select {{ one() }} as id, '{{ var('v', 'none') }}' as v",
    "models/schema.yml": SCHEMA,
}


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("artifacts") / "p", FILES)
    project.dbt("run")
    return project


@pytest.fixture
def project(built, tmp_path):
    project = built.copy(tmp_path / "p")
    their_dbt(project, "run")
    return project


def their_dbt(project, *args):
    time.sleep(0.02)  # an edit in the clock tick in which dbt starts counts as a later one
    project.dbt(*args)


def dbt_calls(project):
    log = project.root / ".dbt-workflow/logs/dbt.log"
    return log.read_text().count("Running with dbt=") if log.exists() else 0


def read_nodes(path):
    listed = json.loads(path.read_text())["nodes"].values()
    return {os.path.basename(node["path"]).removesuffix(".sql"): node for node in listed}


def nodes(project, *args, calls=None, **options):
    """The nodes that `verify` worked from. `calls` is how many times it may start dbt."""
    project.commit()  # or the base revision would be compiled too
    before = dbt_calls(project)
    report = project.verify(*args, **options)
    assert "error" not in report, report["error"]
    assert calls is None or dbt_calls(project) - before == calls
    return read_nodes(project.root / ".dbt-workflow/manifest/manifest.json")


def code(project, name, *args, **options):
    return nodes(project, *args, **options)[name]["compiled_code"]


def test_the_users_own_calls_spare_ours(project):
    ours = nodes(project, calls=0)

    project.dbt("test", check=False)
    theirs = read_nodes(project.root / "target/manifest.json")
    tests = [name for name, node in theirs.items() if node["resource_type"] == "test"]
    assert len(tests) == 4
    for name in tests:
        failing = sorted(project.rows(theirs[name]["compiled_code"]), key=str)
        assert failing and sorted(project.rows(ours[name]["compiled_code"]), key=str) == failing

    project.write({"models/b.sql": "select 2 as id"})
    their_dbt(project, "run", "--select", "b")
    after = nodes(project, calls=0)
    assert after["b"]["compiled_code"] == "select 2 as id"
    assert after["a"]["compiled_code"] == ours["a"]["compiled_code"]


def test_plain_models_get_the_bytes_that_dbt_gives_without_dbt(project):
    models = {
        "crlf": b"{{ config(\r\n  tags=['}}'],\r\n) }}\r\nselect *\r\nfrom {{ref('a')}}\r\n",
        "no_jinja": b"select 1\r\n  as id\r\n",
        "braces": b"select {'a': {'b': 1}}\r\n as s",
        "comments": "{# {{ ref('b') }} #}\n-- é\nselect * from {{ ref(\"shop\", 'a') }} {# x #}",
        "namesakes": "from {{ source('raw', 'a') }} , {{ source('old', 'a') }}, {{ ref('a') }}",
        "aliased": "{{ config(alias='Other', schema='s') }} select 1 as id",
        "dim_v1": "select 1 as id",
        "dim_v2": "select 2 as id",
        "reader": "from {{ ref('dim', v=1) }} join {{ ref('aliased') }} using (id)",
    }
    properties = {
        "sources": [{"name": name, "tables": [{"name": "a"}]} for name in ("raw", "old")],
        "models": [
            {"name": "dim", "versions": [{"v": 1}, {"v": 2}]},
            {"name": "off", "columns": [{"name": "id", "tests": ["unique"]}]},
        ],
    }
    project.write({f"models/{name}.sql": text for name, text in models.items()})
    project.write({"models/more.yml": json.dumps(properties), "models/off.sql": OFF})
    their_dbt(project, "compile", "--select", "b")
    ours = nodes(project, calls=0)
    project.dbt("compile")
    theirs = read_nodes(project.root / "target/manifest.json")
    for name in models:
        assert ours[name]["compiled_code"] == theirs[name]["compiled_code"]


def test_a_stale_manifest_is_never_trusted(project, tmp_path):
    old = tmp_path / "old.sql"
    old.write_text("{% macro one() %}2{% endmacro %}")
    os.utime(old, (1e9, 1e9))
    assert "'x'" in code(project, "b", "--vars", "{v: x}", calls=1)
    assert "'none'" in code(project, "b", calls=0)

    shutil.copy2(old, project.root / "macros/one.sql")
    assert "select 2" in code(project, "b", calls=1)
    assert "select 2" in code(project, "b", calls=0)

    (project.root / ".dbt-workflow/manifest/manifest.json").write_text('{"nodes": {')
    project.write({"models/schema.yml": None})
    assert set(nodes(project, calls=1)) == {"a", "b"}


def test_another_target_or_variable_is_another_manifest(project):
    output = project.warehouse.create(project)
    outputs = {"dev": output, "prod": output | {"schema": "prod"}}
    project.write({"profiles.yml": json.dumps({"shop": {"target": "dev", "outputs": outputs}})})
    their_dbt(project, "compile", "--target", "prod")
    assert nodes(project, "--target", "prod", calls=0)["a"]["schema"] == "prod"
    assert nodes(project, calls=1)["a"]["schema"] == "main"

    project.write({"models/b.sql": "select {{ env_var('NUMBER', '0') }} as id"})
    project.dbt("compile")
    assert code(project, "b", env={"NUMBER": "5"}, calls=1) == "select 5 as id"
    assert code(project, "b", env={"NUMBER": "5", "UNUSED": "1"}, calls=0) == "select 5 as id"
    assert code(project, "b", calls=1) == "select 0 as id"


def test_every_kind_of_model_is_compiled_and_a_bad_one_stops_no_other(project):
    project.write(
        {
            "models/inlined.sql": "{{ config(materialized='ephemeral') }} select 3 as id",
            "models/grows.sql": "{{ config(materialized='incremental') }}"
            "select * from {{ ref('inlined') }} {% if is_incremental() %} where id > 9 {% endif %}",
            "models/unparsed.sql": "select * from {{ ref('nowhere') }}",
            "models/below.sql": "select * from {{ ref('unparsed') }}",
            "models/writes.sql": "{% if execute %}{% do run_query('create table t as select 1') %}"
            "{% do run_query('commit') %}{% endif %} select 1 as id",
        }
    )
    database = project.warehouse.file(project)
    before = database.read_bytes()
    got = nodes(project)
    assert database.read_bytes() == before
    assert got["writes"]["compile_withheld"] and "compile_withheld" not in got["unparsed"]
    assert "nowhere" in got["unparsed"]["compile_error"]
    assert got["unparsed"]["raw_code"] == project.read("models/unparsed.sql")
    assert '"unparsed"' in got["below"]["compiled_code"]
    assert "select 3" in got["inlined"]["compiled_code"]
    branch, whole = got["grows"]["compiled_code"], got["grows"]["full_refresh_code"]
    assert "id > 9" in branch and "id > 9" not in whole and "select 3" in whole


def test_code_that_asks_the_database_is_compiled_again_when_that_changes(project):
    listed = "{% for c in adapter.get_columns_in_relation(ref('t')) %}{{ c.name }},{% endfor %}"
    project.write(
        {
            "macros/names.sql": "{% macro names() %}" + listed + "{% endmacro %}",
            "models/t.sql": "{{ config(materialized='table') }} select 1 as id",
            "models/star.sql": "select {{ names() if execute }} from {{ ref('t') }}",
        }
    )
    project.dbt("run", "--select", "t")
    assert "select id, from" in code(project, "star", calls=1)
    assert "select id, from" in code(project, "star", calls=0)
    project.execute("alter table t add column added int")
    assert "select id,added, from" in code(project, "star", calls=1)
    their_dbt(project, "run", "--select", "b")
    assert "select id,added, from" in code(project, "star", calls=0)
    their_dbt(project, "run", "--select", "t")
    assert "select id, from" in code(project, "star", calls=1)


def test_a_new_category_in_a_pivot_is_not_the_edits_doing(project):
    pivot = """select 1 as id {% if execute %}
        {% for row in run_query('select kind from loaded order by 1') %}, 1 as {{ row[0] }}
        {% endfor %}{% endif %}"""
    project.execute("create table loaded as select 'web' as kind")
    project.write({"models/edited.sql": pivot, "models/left.sql": pivot})
    their_dbt(project, "run")
    nodes(project, calls=0)
    project.execute("insert into loaded values ('shop')")
    project.write({"models/edited.sql": pivot.replace("select 1 as id", "select 1 id")})
    their_dbt(project, "run", "--select", "edited")
    report = project.verify("--task", "Refactor edited")
    assert report.status("edited", "diff") == "PASS"
    before = dbt_calls(project)
    project.verify()
    assert dbt_calls(project) == before
    assert project.report("review")["severity"] == "none"


@pytest.mark.parametrize(
    ("edit", "arrives", "calls", "base_has"),
    [
        (("id\n", "id, 2 as added\n"), None, 0, "web"),
        (("select 1", "with own as (select 1)\nselect 1"), None, 0, "web"),
        (("-- end", "from {{ ref('a') }} limit 1"), None, 0, "web"),
        (("id\n", "id, 2 as added\n"), "shop", 1, "shop"),
        # The edit drops just what has arrived, so both versions compile alike.
        (("order by", "where kind <> \\'shop\\' order by"), "shop", 1, "shop"),
    ],
)
def test_the_base_is_compiled_again_only_if_its_answers_may_differ(
    project, edit, arrives, calls, base_has
):
    pivot = """select 1 as id
        {% if execute %}{% for row in run_query(
        'select kind from loaded order by 1'
        ) %}, 1 as {{ row[0] }}{% endfor %}{% endif %}
        -- {{ ref('inlined') }}
        -- end"""
    project.execute("create table loaded as select 'web' as kind")
    inlined = "{{ config(materialized='ephemeral') }} select 1 as id"
    project.write({"models/edited.sql": pivot, "models/inlined.sql": inlined})
    their_dbt(project, "run")
    nodes(project)
    if arrives:
        project.execute(f"insert into loaded values ('{arrives}')")
    project.write({"models/edited.sql": pivot.replace(*edit)})
    their_dbt(project, "run", "--select", "edited")
    before = dbt_calls(project)
    project.verify()
    assert dbt_calls(project) - before == calls
    base = json.loads(project.read(".dbt-workflow/base/manifest.json"))
    assert f"1 as {base_has}" in base["nodes"]["model.shop.edited"]["compiled_code"]


def test_the_macros_of_another_adapter_are_dbts_own(project):
    path = project.root / "target/manifest.json"
    path.write_text(path.read_text().replace("dbt_duckdb", "dbt_snowflake"))
    nodes(project, calls=0)


def test_the_manifest_from_before_an_edit_is_the_bases(project):
    nodes(project, calls=0)
    project.write({"models/b.sql": project.read("models/b.sql") + ", 2 as added"})
    their_dbt(project, "run", "--select", "b")
    before = dbt_calls(project)
    (change,) = project.verify()["data"]
    assert "added" in json.dumps(change) and dbt_calls(project) == before


@pytest.mark.parametrize("as_command", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_verify_creates_no_database(tmp_path, as_command):
    project = Project.create(tmp_path / "p", FILES)
    dbt = shutil.which("dbt", path=clean_environment()["PATH"])
    args = ["--dbt-command", dbt] if as_command else []
    assert project.verify("--gate-timeout", "100ms", *args).code != 0
    assert not list(project.root.rglob("*.duckdb*"))
    assert not (project.root / "target").exists()
