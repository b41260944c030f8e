"""Compiling writes nothing, whatever a model, a hook or the profile tries."""

import json
import shutil
import sys
import time
from contextlib import closing

import duckdb
import pytest
import yaml

from harness import Project, clean_environment
from harness.postgres import Postgres
from renamed_dbt import renaming

DBT = shutil.which("dbt", path=clean_environment()["PATH"])
MANIFEST = ".dbt-workflow/manifest/manifest.json"
KEPT = "api.Relation.create(target.database, 'main', 'kept', 'table')"
HOOKS = {
    "dbt_project.yml": "{name: shop, profile: shop, on-run-end: ['{{ tidy() }}']}",
    "macros/tidy.sql": """{% macro tidy() %}{% if execute %}{{ log('hook rendered', true) }}
        {% do run_query('delete from main.kept; commit') %}{% endif %}{% endmacro %}""",
}


def running(*queries):
    calls = "".join(f"{{% do run_query({json.dumps(query)}) %}}" for query in queries)
    return calls + " select 1 as id"


def doing(call):
    return f"{{% if execute %}}{{% do {call} %}}{{% endif %}} select 1 as id"


def models(texts):
    return {f"models/{name}.sql": text for name, text in texts.items()}


def compiled(project, *args, **options):
    """The names of the models that were withheld, and the code of the others."""
    report = project.report("review", *args, **options)
    assert "error" not in report, report["error"]
    assert "hook rendered" not in project.read(".dbt-workflow/logs/dbt.log")
    nodes = json.loads(project.read(MANIFEST))["nodes"].values()
    nodes = [node for node in nodes if node["resource_type"] == "model"]
    withheld = {node["name"] for node in nodes if node.get("compile_withheld")}
    code = {node["name"]: node.get("compiled_code") or node["compile_error"] for node in nodes}
    return withheld, {name: text.strip() for name, text in code.items()}


def test_postgres_is_held_read_only(tmp_path):
    delete = "delete from main.kept"
    with Postgres() as server:
        file = server.home / "copied"
        writers = {
            "plain": running(delete, "commit"),
            "after_commit": running(f"commit; {delete}; commit"),
            "reopened": running("rollback", "begin read write", delete, "commit"),
            "mode": running(f"set transaction read write; {delete}; commit"),
            "default": running("set default_transaction_read_only = off", "commit", delete),
            "in_cte": running(f"with gone as ({delete} returning 1) select * from gone; commit"),
            "explained": running(f"explain analyze {delete}; commit"),
            "in_function": running("select main.wipe(); commit"),
            "block": running(f"do $$ begin commit; {delete}; end $$"),
            "sequence": running("select nextval('main.ids')"),
            "quoted": running(f"select E'\\'', '\\' as a$b$ /* /* */ ' */; {delete}; commit --$b$"),
            "copied": running(f"copy main.kept to '{file}'"),
            "analysed": running("analyze main.kept"),
            "dropped": doing(f"adapter.drop_relation({KEPT}) or adapter.commit()"),
            "schema": doing(f"adapter.create_schema({KEPT}.replace_path(schema='made'))"),
            "inlined": "{{ config(materialized='ephemeral') }}" + running(delete),
            "inlines": "select * from {{ ref('inlined') }}",
        }
        sql = "begin; set search_path = main; select count(*) || ';%' || $a$;'$a$ from kept; commit"
        others = {
            "reads": f"{{{{ run_query({json.dumps(sql)})[0][0] if execute }}}}",
            "lifts": running("select set_config('transaction_read_only', 'off', true)", delete),
            "elsewhere": "{{ config(schema='new', post_hook='{{ tidy() }}') }} select {{ 1 }}",
        }
        project = Project.create(tmp_path / "p", HOOKS | models(writers), warehouse=server)
        project.write(models(others))
        output = yaml.safe_load(project.read("profiles.yml"))["shop"]["outputs"]["dev"]
        project.write_profile(output | {"autocommit": True, "role": "dbt", "threads": 2})
        project.execute(
            "create table kept as select 1 as id; create sequence ids;"
            f"create function wipe() returns void language sql as '{delete}'"
        )
        withheld, code = compiled(project)
        assert withheld == set(writers)
        assert code["reads"] == "1;%;'" and "read-write mode" in code["lifts"]
        assert "DELETE" in code["plain"] and "kept" not in code["plain"]
        assert project.rows("select id, nextval('ids') from kept") == [(1, 1)]
        assert not project.rows("select from pg_namespace where nspname in ('made', 'main_new')")
        assert not file.exists()


PLUGIN = """\
from dbt.adapters.duckdb.plugins import BasePlugin

class Plugin(BasePlugin):
    def configure_connection(self, conn):
        conn.execute("create or replace macro twice(x) as 2 * x")

    def load(self, source):
        open("loaded", "w").close()

    def store(self, target):
        open("stored", "w").close()
"""


def test_duckdb_and_all_that_it_reaches_are_held_read_only(tmp_path):
    writers = {
        "attached": running("delete from other.kept"),
        "reattached": running(
            "attach 'third.duckdb' as t (READ_WRITE)",
            "with gone as (delete from t.kept returning 1) from gone",
        ),
        "copied": running("select 1; copy (select 1) to 'out.csv'"),
        "copied_in_cte": running("with a as (copy (select 1) to 'out.csv') from a"),
        "explained": running("explain analyze copy (select 1) to 'out.csv'"),
        "exported": running("export database 'out'"),
        "sequence": running("select nextval('ids')"),
        "stored": doing("adapter.store_relation('own', this, [], 'x', 'csv', config)"),
    }
    others = {
        "reads": "{{ run_query('create temp view t as from kept; from t')[0][0] if execute }}",
        "logged": running(
            "set profiling_output = 'out.json'", "pragma enable_profiling", "from kept"
        ),
        "loads": "from {{ source('s', 't') }} limit {{ 1 }}",
    }
    source = "sources: [{name: s, tables: [{name: t, config: {meta: {plugin: own}}}]}]"
    files = HOOKS | models(writers | others) | {"own.py": PLUGIN, "models/s.yml": source}
    project = Project.create(tmp_path / "p", files)
    output = project.warehouse.create(project)
    project.write_profile(
        output
        | {
            "attach": [{"path": "other.duckdb"}, {"path": "absent.duckdb"}],
            "module_paths": ["."],
            "plugins": [{"module": "own", "alias": "own"}],
            "settings": {"log_query_path": "out.log"},
        }
    )
    for path in (output["path"], "other.duckdb", "third.duckdb"):
        with closing(duckdb.connect(project.root / path)) as database:
            database.execute("create table kept as select 7 as id; create sequence ids")

    def state():
        return {path: path.read_bytes() for path in project.root.glob("*.duckdb*")}

    before, sources = state(), project.sources()
    withheld, code = compiled(project)
    assert withheld == set(writers)
    assert code["reads"] == "7" and code["logged"] == "select 1 as id" and '"t"' in code["loads"]
    assert state() == before and not project.edited(sources)
    assert not any((project.root / name).exists() for name in (".user.yml", "logs", "target"))


MACROS = """
{% macro ping(n) %}{{ pong(n) }}{% if n %}{{ tidy() }}{% endif %}{% endmacro %}
{% macro pong(n) %}{% if n > 1 %}{{ ping(n - 1) }}{% endif %}{% endmacro %}
{% macro default__chosen() %}{% endmacro %}
{% macro duckdb__chosen() %}{{ tidy() }}{% endmacro %}
{% macro one() %}{# don't {{ run_query() }} #}1{% endmacro %}
"""
MAY_WRITE = {
    "direct": running("delete from kept"),
    "block": "{% call statement('s') %}delete from kept{% endcall %} select 1",
    "circle_a": "{{ ping(1) }} select 1",
    "circle_b": "{{ pong(2) }} select 1",
    "dispatched": "{{ adapter.dispatch('chosen')() }} select 1",
    "computed": doing("shop['ti' ~ 'dy']()"),
    "dropped": doing(f"adapter.drop_relation({KEPT})"),
    "in_var": "{{ var('tidy') }} select 1",
    "after_braces": doing("[{'a': {'b': '%}'}}, tidy()]"),
    "inlined": "{{ config(materialized='ephemeral') }} {{ tidy() }} select 1",
    "inlines": "select * from {{ ref('inlined') }}",
}
CANNOT_WRITE = {
    "pure": "{{ config(post_hook='{{ tidy() }}') }} select {{ one() }}, {{ dbt.type_int() }} '1'",
    "grows": "{{ config(materialized='incremental') }} select 1 {{ 'as x' if is_incremental() }}",
}


@pytest.mark.parametrize("how", ["renamed", pytest.param("command", marks=pytest.mark.slow)])
def test_with_no_guard_only_what_cannot_write_is_compiled(tmp_path, how):
    files = HOOKS | models(MAY_WRITE | CANNOT_WRITE) | {"macros/more.sql": MACROS}
    project = Project.create(tmp_path / "p", files)
    with closing(duckdb.connect(project.root / project.warehouse.create(project)["path"])) as db:
        db.execute("create table kept as select 1 as id")
    args = ["--vars", "{tidy: '{{ tidy() }}'}"] + (["--dbt-command", DBT] * (how == "command"))
    env = renaming(tmp_path / "site", "load_source") if how == "renamed" else {}
    withheld, code = compiled(project, *args, env=env, own_dbt=True)
    assert withheld - {"grows"} == set(MAY_WRITE) and "cannot be held read-only" in code["direct"]
    assert code["pure"].startswith("select 1") and ("grows" in withheld) == (how == "renamed")
    assert project.rows("from kept") == [(1,)]


def test_a_model_that_writes_is_checked_by_the_sql_that_built_it(tmp_path):
    makes = running("create or replace macro twice(x) as 2 * x")
    project = Project.create(tmp_path / "p", models({"makes": makes, "other": "select 1 as id"}))
    project.dbt("run")
    project.dbt("test")  # whose manifest has no model's SQL
    assert project.verify().status("makes", "build") == "PASS"
    project.write({"models/other.sql": "select 2 as id"})
    time.sleep(0.02)  # an edit in the clock tick in which dbt starts counts as a later one
    project.dbt("run", "--select", "other")
    assert project.verify().status("makes", "build") == "PASS"
    project.write({"models/makes.sql": makes + ", 2 as more"})
    time.sleep(0.02)
    project.dbt("run", "--select", "other")
    assert compiled(project)[0] == {"makes"}


def test_a_model_that_writes_is_skipped_unless_dbt_has_compiled_it(tmp_path):
    makes = running("create or replace macro twice(x) as 2 * x")
    project = Project.create(tmp_path / "p", models({"makes": makes}))
    project.dbt("run")
    shutil.rmtree(project.root / "target")
    report = project.verify()
    assert report.status("makes", "build") == "SKIP" and not report.having("FAIL")
    assert "must write" in json.dumps(report.findings("makes", "build"))
    project.dbt("compile")
    assert project.verify().status("makes", "build") == "PASS"


def test_dbt_2_is_not_asked_to_compile_a_project_with_hooks(tmp_path):
    project = Project.create(tmp_path / "p", HOOKS | models({"a": "select {{ 1 }} as id"}))
    project.dbt("parse")
    parsed = json.loads(project.read("target/manifest.json"))
    parsed["metadata"]["dbt_version"] = "2.0.0"
    (tmp_path / "parsed.json").write_text(json.dumps(parsed))
    command = tmp_path / "dbt"
    command.write_text(
        f"#!{sys.executable}\nimport shutil, sys\nassert sys.argv[1] == 'parse'\n"
        "folder = sys.argv[sys.argv.index('--target-path') + 1]\n"
        f"shutil.copy('{tmp_path}/parsed.json', folder + '/manifest.json')\n"
    )
    command.chmod(0o755)
    assert "error" not in project.report("review", "--dbt-command", command)
    node = json.loads(project.read(MANIFEST))["nodes"]["model.shop.a"]
    assert node["compile_withheld"] and "hooks" in node["compile_error"]


@pytest.mark.slow
def test_with_no_guard_a_large_project_is_named_by_what_is_left_out(tmp_path):
    many = {f"m{n}": "select {{ 1 }} as id" for n in range(310)}
    project = Project.create(tmp_path / "p", HOOKS | models(many))
    project.write(models({"direct": MAY_WRITE["direct"]}))
    withheld, code = compiled(project, "--dbt-command", DBT)
    assert withheld == {"direct"} and {code[name] for name in many} == {"select 1 as id"}
