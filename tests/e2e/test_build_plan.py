"""What step8 and undo build, and what they withhold. Each danger has a twin that is built."""

import duckdb
import pytest
import yaml

from harness import Project
from harness.postgres import Postgres

RAW = """
    create table items as
    select * from (values ('Z', 'zebra', 'x'), ('A', 'apple', 'x'), ('M', 'melon', 'y'))
        as t(sku, name, kind);
    create table kinds as
    select * from (values ('x', 'soft'), ('x', 'soft'), ('y', 'hard')) as t(kind, feel)"""
ITEMS = "select sku, name, kind from main.items"
# The lookup's rows repeat whole, so step8 has a proven repair.
FANS_OUT = """select i.sku, i.name, k.feel from {{ source('raw', 'items') }} i
    join {{ source('raw', 'kinds') }} k on k.kind = i.kind"""
EDIT = "\nunion all select 'ZZ', 'zucchini', 'y'"
VIEW = "{{ config(materialized='view') }}"
EPHEMERAL = "{{ config(materialized='ephemeral') }}"
INCREMENTAL = "{{ config(materialized='incremental') }}"
MATERIALIZED = "{{ config(materialized='materialized_view') }}"


def reading(parent, config="", columns="*"):
    return f"{config} select {columns} from {{{{ ref('{parent}') }}}}"


def files(models):
    return {f"models/{name}.sql": sql for name, sql in models.items()}


def create(folder, models, more=None, warehouse=None, project_yml="", select=()):
    sources = "sources: [{name: raw, schema: main, tables: [{name: items}, {name: kinds}]}]"
    settings = "name: shop\nprofile: shop\nmodels: {shop: {+materialized: table}}\n" + project_yml
    base = {"dbt_project.yml": settings, "models/raw.yml": sources}
    base[".gitignore"] = "target/\nlogs/\n*.duckdb\n.user.yml\n"
    project = Project.create(folder, base | files(models) | (more or {}), warehouse=warehouse)
    if not warehouse:
        duckdb.connect(str(project.root / "shop.duckdb")).close()
    project.execute(RAW)
    project.build(*select)
    return project


def reasons(report):
    listed = report.get("not_built", []) + report.get("withheld", [])
    return {entry["model"]: entry["reason"] for entry in listed}


# PostgreSQL drops whatever hangs on a table. Each model: its config, what is made by hand, and what
# the reason must name, or None where dbt makes the thing again.
HOOK = "{{{{ config(post_hook={!r}) }}}}".format
TIES = {
    "viewed": ("", "create view bi.dashboard as select * from viewed", "view bi.dashboard"),
    "cached": ("", "create materialized view bi.cache as select * from cached", "bi.cache"),
    "deep": ("", "create view bi.far as select * from deep_2", "bi.far"),
    "frozen_below": ("", "select 1", "frozen_view"),
    "indexed": ("", "create index by_hand on indexed (sku)", "index by_hand"),
    "keyed": ("", "alter table keyed add constraint sku_pk primary key (sku)", "sku_pk"),
    "referenced": (
        HOOK("alter table {{ this }} add primary key (sku)"),
        "create table bi.notes (sku text constraint to_item references referenced (sku))",
        "foreign key to_item of bi.notes",
    ),
    "typed": (
        "",
        "create function bi.label(typed) returns int language sql as 'select 1'",
        "function bi.label",
    ),
    "watched": (
        "",
        "create trigger audit before update on watched for each row"
        " execute function suppress_redundant_updates_trigger()",
        "trigger audit",
    ),
    "guarded": ("", "create policy mine on guarded using (true)", "policy mine"),
    "secured": ("", "alter table secured enable row level security", "row level security"),
    "granted": ("", "grant select on granted to analyst", "select on main.granted to analyst"),
    "half_granted": (
        "{{ config(grants={'select': ['analyst']}) }}",
        "grant update (name) on half_granted to analyst",
        "update on main.half_granted",
    ),
    "owned": ("", "alter table owned owner to analyst", "its owner, analyst"),
    "own_views": ("", "select 1", None),
    "grants_config": ("{{ config(grants={'select': ['analyst']}) }}", "select 1", None),
    "grants_macro": (HOOK("{{ share(this) }}"), "select 1", None),
    "grants_at_end": ("", "select 1", None),
    "grants_default": ("{{ config(schema='open') }}", "select 1", None),
    "index_config": ("{{ config(indexes=[{'columns': ['sku']}]) }}", "select 1", None),
    "index_hook": (HOOK("create index on {{ this }} (sku, name)"), "select 1", None),
    "contracted": ("", "select 1", None),
}
CONTRACT = """
models:
  - name: contracted
    config: {contract: {enforced: true}}
    columns:
      - {name: sku, data_type: text, constraints: [{type: primary_key}]}
      - {name: name, data_type: text, constraints: [{type: check, expression: "name <> ''"}]}
      - {name: kind, data_type: text}
"""


@pytest.fixture(scope="module")
def server():
    with Postgres() as postgres:
        postgres.execute(None, "create role analyst; create role reporter; create role auditor")
        yield postgres


@pytest.fixture(scope="module")
def tied(server, tmp_path_factory):
    models = {name: config + ITEMS for name, (config, _, _) in TIES.items()}
    below = {
        "deep_1": reading("deep", VIEW),
        "deep_2": reading("deep_1", VIEW),
        "frozen_view": reading("frozen_below", VIEW + "{{ config(tags=['frozen']) }}"),
        "own_view": reading("own_views", VIEW),
        "summary": MATERIALIZED + "select 7 as amount",
        "summary_copy": reading("summary"),
        "summary_log": reading("summary", INCREMENTAL),
        "new_log": INCREMENTAL + "select {{ 1 if flags.FULL_REFRESH else 0 }} as was_refreshed",
        "faulty": FANS_OUT,
        "mended": FANS_OUT,
    }
    more = {
        "models/contract.yml": CONTRACT,
        "macros/share.sql": "{% macro share(t) %}grant select on {{ t }} to reporter{% endmacro %}",
    }
    hooks = {
        "on-run-start": "create schema if not exists main_open; alter default privileges"
        " in schema main_open grant select on tables to analyst",
        "on-run-end": "grant select on main.grants_at_end to auditor",
    }
    folder = tmp_path_factory.mktemp("tied") / "p"
    project = create(folder, models | below, more, server, yaml.safe_dump(hooks))
    project.execute("create schema bi; create view bi.board as select * from faulty")
    project.execute("drop table new_log;" + ";".join(sql for _, sql, _ in TIES.values()))
    project.write(files({name: sql + EDIT for name, sql in models.items()}))
    project.write(files({"summary": MATERIALIZED + "select 700 as amount"}))
    return project, project.step8("--exclude", "tag:frozen")


@pytest.mark.parametrize("name", TIES)
def test_a_table_is_not_replaced_if_that_loses_what_dbt_would_not_put_back(tied, name):
    project, report = tied
    named = TIES[name][2]
    table = "main_open.grants_default" if name == "grants_default" else name
    assert project.rows(f"select count(*) from {table}") == [(3 if named else 4,)], reasons(
        report
    ).get(name)
    assert named in reasons(report)[name] if named else name not in reasons(report)


def test_a_materialized_view_is_made_anew_and_no_incremental_model_with_it(tied):
    project, report = tied
    assert project.rows("select * from summary, summary_copy, summary_log") == [(700, 700, 7)]
    assert project.rows("select * from new_log") == [(0,)]
    assert project.rows("select count(*) from own_view") == [(4,)]
    assert "--full-refresh" in reasons(report)["summary_log"]


def test_a_repair_is_withheld_and_undo_obeys_the_same_plan(tied):
    project, report = tied
    assert "bi.board" in reasons(report)["faulty"] and project.read("models/faulty.sql") == FANS_OUT
    assert project.read("models/mended.sql") != FANS_OUT
    project.execute("create view bi.later as select * from mended")

    undone = project.run("undo")

    assert undone.code == 3 and "bi.later" in undone.stdout
    assert project.read("models/mended.sql") == FANS_OUT
    assert project.rows("select count(*) from bi.later") == [(3,)]


def numbered(order, source="items", more=""):
    return f"select row_number() over ({order}) as item_key, sku, name{more} from {source}"


# Each model before and after an edit, and whether that moves its keys. An incremental model holds
# the keys of each, through a view and an ephemeral model.
BY_SKU = numbered("order by sku")
KEYS = {
    "unordered": (numbered(""), numbered("", more=", kind"), True),
    "tied": (numbered("order by kind"), numbered("order by kind", more=", kind"), True),
    "reordered": (BY_SKU, numbered("order by sku desc"), True),
    "filtered": (BY_SKU, BY_SKU + " where sku <> 'A'", True),
    "hashed": (BY_SKU, "select md5(sku) as item_key, sku, name from items", True),
    "drawn": (
        "select uuid() as item_key, sku from items",
        "select uuid() as item_key, * from items",
        True,
    ),
    "as_view": (VIEW + BY_SKU, VIEW + numbered("order by sku desc"), True),
    "widened": (BY_SKU, numbered("order by sku", more=", kind"), False),
    "corrected": (BY_SKU, BY_SKU.replace("sku, name", "sku, upper(name) as name"), False),
    "appended": (BY_SKU, numbered("order by sku", f"({ITEMS + EDIT}) as t"), False),
    "not_held": (numbered(""), numbered("", more=", kind"), False),
}
PLAIN = {
    "indexed": (ITEMS, ITEMS + EDIT, "index by_hand"),
    "narrowed": (ITEMS, "select sku, kind from items", "view main.names"),
    "retyped": (ITEMS, "select sku, 1 as name, kind from items", "macro main.first_name"),
    "under_view": (ITEMS, "select sku, kind from items", "view main.far"),
    "trimmed": (ITEMS, "select sku, name from items", None),
    "own_index": ("{{ config(indexes=[{'columns': ['sku']}]) }}" + ITEMS,) * 2 + (None,),
}
BY_HAND = """
    create index by_hand on indexed (sku);
    create view names as select name from narrowed;
    create macro first_name() as (select min(upper(name)) from retyped);
    create view far as select name from passed_on;
    create view trimmed_names as select name from trimmed"""
SELECTORS = """
selectors:
  - name: nightly
    default: true
    definition:
      union: ["fqn:*", {exclude: [{method: tag, value: manual, children: true}, "test_type:unit"]}]
"""
MANUAL = "{{ config(tags=['manual']) }}"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    models = {name: before for name, (before, _, _) in (KEYS | PLAIN).items()}
    for name in KEYS:
        models[f"{name}_view"] = reading(name, VIEW, "item_key as k, sku")
        models[f"{name}_step"] = reading(f"{name}_view", EPHEMERAL)
    columns = {name: "sku" if name == "not_held" else "cast(k as text) as k" for name in KEYS}
    held = (reading(f"{name}_step", "", columns[name]) for name in KEYS)
    models |= {
        "sales": INCREMENTAL + "\nunion all ".join(held),
        "passed_on": reading("under_view", VIEW),
        "faulty": FANS_OUT,
        "dim": "select dense_rank() over (order by n) as item_key, *"
        " from (select sku, count(*) as n from {{ ref('faulty') }} group by 1) as t",
        "dim_log": reading("dim", INCREMENTAL),
        "mended": FANS_OUT,
        "coded": "select row_number() over (order by id) as item_key, id from {{ ref('codes') }}",
        "coded_log": reading("coded", INCREMENTAL),
        "rated": reading("rates"),
        "archive": reading("mended", "{{ config(tags=['frozen']) }}", "count(*) as n"),
        "by_request": reading("mended", MANUAL, "count(*) as n"),
        "purge": MANUAL + "select 1 as done",
        "after_purge": reading("purge"),
    }
    seeds = {"seeds/codes.csv": "id\n1\n", "seeds/rates.csv": "id\n1\n"}
    folder = tmp_path_factory.mktemp("stored") / "p"
    project = create(folder, models, {"selectors.yml": SELECTORS} | seeds, select=["fqn:*"])
    project.write({"seeds/codes.csv": "id\n1\n2\n", "seeds/rates.csv": "id,rate\n1,5\n"})
    project.execute(BY_HAND + "; drop table purge; drop table after_purge")
    edits = {name: after for name, (_, after, _) in (KEYS | PLAIN).items()}
    project.write(files(edits | {"own_index": edits["own_index"] + EDIT}))
    dry = project.step8("--exclude", "tag:frozen", "--dry-run")
    return project, dry, project.step8("--exclude", "tag:frozen")


@pytest.mark.parametrize("name", KEYS)
def test_keys_that_a_stored_table_holds_never_move(stored, name):
    _, _, report = stored
    moves = KEYS[name][2]
    assert (name in report["built"]) != moves, reasons(report)
    assert not moves or f"{name}.item_key, which sales holds" in reasons(report)[name]


def test_a_repair_that_would_move_keys_further_down_is_withheld(stored):
    project, _, report = stored
    assert project.read("models/faulty.sql") == FANS_OUT
    assert "dim.item_key, which dim_log holds" in reasons(report)["faulty"]


@pytest.mark.parametrize("name", PLAIN)
def test_duckdbs_own_views_macros_and_indexes_survive(stored, name):
    _, _, report = stored
    named = PLAIN[name][2]
    assert (name in report["built"]) != bool(named), reasons(report)
    assert not named or named in reasons(report)[name]


def test_what_is_kept_out_is_not_built_and_is_no_failure(stored):
    project, _, report = stored
    assert project.rows("select count(*) from mended") == [(3,)]
    assert project.rows("select * from archive, by_request") == [(5, 5)]
    assert "--exclude" in reasons(report)["archive"]
    assert "default selector" in reasons(report)["by_request"]
    assert "stale" in report.findings("by_request", "build")[0]["message"]
    assert not {"purge", "after_purge"} & {model for model, _ in report.having("FAIL", "SKIP")}
    assert not {"purge", "after_purge"} & set(report["built"])


def test_an_edited_seed_is_loaded_for_its_readers_also_with_new_columns(stored):
    project, _, _ = stored
    assert project.rows("select * from rated") == [(1, 5)]
    assert project.rows("select * from coded order by 1") == [(1, 1), (2, 2)]
    assert project.rows("select * from coded_log") == [(1, 1)]


def test_a_dry_run_names_what_the_run_then_builds(stored):
    _, dry, report = stored
    assert "built" not in dry and set(dry["would_build"]) == set(report["built"])
    assert dry["target"] == report["target"] == "dev"
    assert "on target dev, dbt would build mended\n" in dry.run.stderr
    assert "on target dev, dbt builds mended\n" in report.run.stderr


def test_a_model_that_is_called_by_name_is_built_despite_the_default_selector(stored):
    project, _, _ = stored
    assert "Built: purge (target dev)" in project.run("step8", "--select", "purge").stdout


def test_a_default_selector_with_jinja_is_read_as_it_is_now(stored):
    project, _, _ = stored
    default = "{{ (target.name == 'dev') | as_bool }}"
    selector = {"name": "all", "default": default, "definition": "+after_purge"}
    project.write({"selectors.yml": yaml.safe_dump({"selectors": [selector]})})
    project.execute("drop table if exists purge; drop table by_request")
    report = project.verify("--select", "tag:manual")
    assert report.status("purge", "structure.1") == "FAIL"
    assert report.status("by_request", "structure.1") == "N/A"


def test_step8_stops_unless_told_where_and_with_which_vars_to_build(tmp_path):
    project = create(tmp_path / "p", {"orders": ITEMS})
    profile = yaml.safe_load(project.read("profiles.yml"))
    outputs = profile["shop"]["outputs"]
    outputs["draft"] = outputs["dev"] | {"path": "other/shop.duckdb"}
    project.write({"profiles.yml": yaml.safe_dump(profile), "other/.keep": ""})
    project.write(files({"orders": "select {{ var('n', 1) }} as n"}))
    project.dbt("run", "--target", "draft")
    project.dbt("compile")

    stopped = project.step8()
    assert stopped.code == 2 and '"draft"' in stopped["error"]["message"]
    assert '"dev"' in stopped["error"]["message"]
    assert project.rows("select count(*) from orders") == [(3,)]

    project.dbt("run", "--vars", "n: 2")
    assert "--vars" in project.step8()["error"]["message"]
    assert project.rows("select * from orders") == [(2,)]
    assert project.step8("--vars", "{}").code == 0
    assert project.rows("select * from orders") == [(1,)]

    outputs["dev"]["schema"] = "{{ env_var('SCHEMA', 'main') }}"
    project.write({"profiles.yml": yaml.safe_dump(profile)} | files({"orders": "select 3 as n"}))
    project.env["SCHEMA"] = "mine"
    project.dbt("run")
    del project.env["SCHEMA"]
    assert '"mine"."orders"' in project.step8()["error"]["message"]
    assert project.rows("select * from orders") == [(1,)]
