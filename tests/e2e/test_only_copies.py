"""Rows that no build could bring back, and edits that no repair may take back unasked."""

import duckdb
import pytest

from harness import Project

RAW = """
    create table items as from (values (1, 'x'), (2, 'y')) t(id, kind);
    create table kinds as from (values ('x', 'soft'), ('x', 'soft'), ('y', 'hard')) t(kind, feel);
    create table inbox as from items;
    create table stock as from items;
    create table budget as select 42 as id;
    create table rates as select 42 as id;
    create table ledger as select 42 as typed_by_hand"""
JOIN = "select i.id, k.feel from {{{{ source('raw', 'items') }}}} i join {} k on k.kind = i.kind"
KINDS = "{{ source('raw', 'kinds') }}"
FANS_OUT = JOIN.format(KINDS)
LOADS_ONCE = """{{ config(materialized='incremental') }} select * from {{ source('raw', 'kinds') }}
    {% if is_incremental() %} where false {% endif %}"""
COLUMNS = "models: [{{name: {}, columns: [{{name: id}}, {{name: kind}}]}}]"
BELOW = "select distinct id from {{ ref('top') }}"
COMMITTED = {
    "top": FANS_OUT,
    "tally": """select count(*) as n from {{ ref('top') }}
        {% if load_relation(this) %} union all select n from {{ this }} {% endif %}""",
    "drains": "{{ config(post_hook='delete from main.inbox') }} select id from main.inbox "
    "where id in (select id from {{ ref('top') }})",
    "tidies": "{{ config(post_hook='delete from {{ this }} where id < 0') }}" + BELOW,
    "ledger": BELOW,
    "history": LOADS_ONCE,
    "lookup": LOADS_ONCE,
    "behind": JOIN.format("{{ ref('lookup') }}"),
    "repeats_on_purpose": JOIN.format(f"(select distinct * from {KINDS})"),
    "old_name": "select id, kind from {{ source('raw', 'items') }}",
}
BUILT = {
    "repeats_on_purpose": FANS_OUT,
    "old_name": None,
    "new_name": "select id from {{ source('raw', 'items') }}",
}
UNBUILT = {
    "budget": "select 1 as id",
    "stock": "select id, kind from {{ source('raw', 'stock') }} where id = 1",
    "history": f"select * from {KINDS} where kind = 'y'",
    "lookup": LOADS_ONCE.replace("select *", "select distinct *"),
}


def files(models):
    return {f"models/{name}.sql": sql for name, sql in models.items()}


@pytest.fixture(scope="module")
def after(tmp_path_factory):
    tables = "[{name: items}, {name: kinds}, {name: stock}]"
    base = {
        "dbt_project.yml": "name: shop\nprofile: shop\nmodels: {shop: {+materialized: table}}",
        "models/raw.yml": f"sources: [{{name: raw, schema: main, tables: {tables}}}]",
        "models/names.yml": COLUMNS.format("old_name"),
        ".gitignore": "target/\nlogs/\n*.duckdb\n.user.yml\n",
    }
    project = Project.create(tmp_path_factory.mktemp("copies") / "p", base | files(COMMITTED))
    duckdb.connect(str(project.root / "shop.duckdb")).close()
    project.execute(RAW)
    # With no remote, the default branch is known by its name alone.
    project.git("branch", "-m", "develop")
    project.git("checkout", "-qb", "work")
    project.write(files(BUILT) | {"models/names.yml": COLUMNS.format("new_name")})
    project.commit()
    project.dbt("run", "--exclude", "ledger")
    project.write(files(UNBUILT) | {"seeds/rates.csv": "id\n1\n"})
    project.write(files({"rated": "select id from {{ ref('rates') }}"}))
    before = project.sources()
    report = project.step8("--vars", "{salt: pepper}")
    return project, report, project.edited(before)


@pytest.mark.parametrize(
    ("table", "reason", "rows"),
    [
        ("tally", "reads its own table", [(3,)]),
        ("drains", "deletes what it reads from inbox", [(1,), (2,)]),
        ("history", "loaded incrementally", [("x", "soft"), ("x", "soft"), ("y", "hard")]),
        ("budget", "nothing shows that dbt made it", [(42,)]),
        ("rates", "nothing shows that dbt made it", [(42,)]),
        ("ledger", "nothing shows that dbt made it", [(42,)]),
        ("stock", "would replace the source", [(1, "x"), (2, "y")]),
    ],
)
def test_an_only_copy_is_kept(after, table, reason, rows):
    project, report, _ = after
    assert project.rows(f"from {table} order by 1") == rows
    assert reason in {entry["model"]: entry["reason"] for entry in report["not_built"]}[table]


def test_the_rest_is_repaired_and_built(after):
    _, report, edited = after
    assert edited == {"models/top.sql", "technical_spec.md"}
    assert "tidies" in report["built"]
    assert report.status("behind", "structure.3") == "FAIL"


@pytest.mark.parametrize(
    ("model", "check"), [("repeats_on_purpose", "structure.3"), ("new_name", "structure.2")]
)
def test_taking_back_an_edit_is_only_suggested(after, model, check):
    _, report, _ = after
    suggestion = report.findings(model, check)[0]["suggestions"][0]
    assert "pepper" in suggestion["command"]
    assert "--vars" in suggestion["public_command"]
    assert "pepper" not in suggestion["public_command"]
    assert "withheld" not in suggestion


def test_a_suggestion_says_that_it_would_be_withheld(after):
    project, _, _ = after
    project.execute("create index by_hand on repeats_on_purpose(id)")
    options = ["--dry-run", "--vars", "{salt: pepper}", "--format", "markdown"]
    said = project.run("step8", "-s", "repeats_on_purpose", *options).stdout
    assert "Would be withheld" in said
    assert "hand" in said
    assert "pepper" not in said


def test_a_table_with_its_models_rows_needs_no_record(after):
    project, _, _ = after
    project.write(files({"built_elsewhere": FANS_OUT}))
    project.execute(
        "create table built_elsewhere as select id, feel from items join kinds using (kind)"
    )
    report = project.step8("-s", "built_elsewhere", "--dry-run", "--vars", "{salt: pepper}")
    assert report["would_build"] == ["built_elsewhere"]
