"""The loop's own decisions: what it proposes, takes back, leaves stale, and when it stops."""

import json

from harness import SPEC

COUNTS = "models/marts/counts.sql"
FAULTY = (
    "select customer_id, count(distinct invoice_id) as total_invoices\n"
    "from {{ ref('fct_invoices') }} group by 1\n"
)
ACCEPT = ("--accept", "value.2")
FROM_COUNTS = "select total_invoices from counts where customer_id = 2"


def test_dry_run_shows_the_diffs_and_changes_nothing(shop):
    shop.write({COUNTS: FAULTY})
    shop.build("counts")
    before = shop.sources()

    report = shop.step8("--dry-run", *ACCEPT)

    (fix,) = report["fixes"]
    assert report.code == 1
    assert (fix["file"], fix["line"]) == (COUNTS, 1)
    assert "+select customer_id, count(*) as total_invoices" in fix["diff"]
    assert "+## Model: counts" in report["spec_diff"]
    assert not shop.edited(before)
    assert shop.rows(FROM_COUNTS) == [(1,)]


def test_only_the_repair_that_breaks_a_child_is_taken_back(shop):
    guard = (
        "select case when sum(total_invoices) > 7 then error('too many') else 1 end as fine\n"
        "from {{ ref('counts') }}\n"
    )
    shop.write({COUNTS: FAULTY, "models/marts/guard.sql": guard, "models/marts/other.sql": FAULTY})
    shop.build("counts", "guard", "other")
    before = shop.sources()

    report = shop.step8(*ACCEPT)

    assert report.having("FAIL", "SKIP") == {("counts", "value.2")}
    assert [fix["model"] for fix in report["fixes"]] == ["other"]
    (taken_back,) = report["taken_back"]
    assert taken_back["model"] == "counts" and "too many" in taken_back["reason"]
    assert "suggestions" not in report.findings("counts", "value.2")[0]
    assert shop.edited(before) == {SPEC, "models/marts/other.sql"}
    assert "counts" not in shop.read(SPEC).replace("counts distinct", "")
    assert shop.rows(FROM_COUNTS) == [(1,)]
    assert shop.rows("select * from guard") == [(1,)]


def test_tables_with_history_or_chance_keys_are_left_stale(shop):
    children = {
        "models/marts/keyed.sql": "select uuid() as token, * from {{ ref('counts') }}",
        "models/marts/history.sql": "{{ config(materialized='incremental') }}\n"
        "select * from {{ ref('counts') }}",
    }
    shop.write(children)
    shop.commit()
    shop.write({COUNTS: FAULTY})
    shop.build("counts+")
    frozen = {
        name: shop.rows(f"select * from {name} order by all") for name in ("keyed", "history")
    }

    report = shop.step8(*ACCEPT)

    assert shop.rows(FROM_COUNTS) == [(2,)]
    for name, rows in frozen.items():
        assert shop.rows(f"select * from {name} order by all") == rows
        assert "stale" in report.findings(name, "build")[0]["message"]


def test_full_refresh_allows_repairing_an_incremental_model(shop):
    shop.write({COUNTS: "{{ config(materialized='incremental') }}\n" + FAULTY})
    shop.build("counts")

    assert "--full-refresh" in shop.step8(*ACCEPT)["withheld"][0]["reason"]
    assert shop.step8("--full-refresh", *ACCEPT).code == 0
    assert shop.rows(FROM_COUNTS) == [(2,)]


def test_a_child_waits_for_its_parent_and_max_rounds_stops_the_loop(shop):
    child = "select row_number() over () as n, customer_id from {{ ref('counts') }} group by 2"
    shop.write({COUNTS: FAULTY, "models/marts/child.sql": child})
    shop.build("counts+")

    report = shop.step8("--max-rounds", "1", *ACCEPT)

    assert report.having("FAIL") == {("child", "structure.4")}
    assert "--max-rounds" in report["stopped"]


def test_a_build_error_in_a_package_is_reported_and_not_edited(shop):
    shop.write(
        {
            "dbt_packages/extra/dbt_project.yml": "name: extra\nversion: '1.0'\n",
            "dbt_packages/extra/models/supplied.sql": "select no_such_column from range(1)",
            "models/marts/reader.sql": "select * from {{ ref('supplied') }}",
        }
    )
    before = shop.sources()

    report = shop.step8()

    assert report.having("FAIL") == {("supplied", "build"), ("reader", "structure.1")}
    assert "no_such_column" in report.findings("supplied", "build")[0]["message"]
    assert not shop.edited(before)


def test_the_two_tool_commands(shop):
    shop.write({COUNTS: FAULTY})
    shop.build("counts")

    mapped = json.loads(shop.run("map-columns", "counts", "--format", "json").stdout)
    assert {column["column"]: column["label"] for column in mapped["columns"]} == {
        "invoice_id": "MAPPED",
        "customer_id": "MAPPED",
        "invoice_date": "UNMAPPED-INCLUDE",
        "amount": "UNMAPPED-INCLUDE",
    }
    row = shop.run("verify-values", "counts").stdout.splitlines()[1]
    assert row.split() == [
        "total_invoices",
        "count(distinct",
        "invoice_id)",
        "7",
        "8",
        "7",
        "4",
        "1",
    ]
    assert "counts" in shop.run("verify-values", "cuonts").stderr


def test_a_child_that_a_lost_column_broke_is_built_after_the_repair(shop):
    parent = "models/marts/parent.sql"
    shop.write({parent: "select order_id, amount * 2 as doubled from {{ ref('stg_orders') }}"})
    shop.write({"models/marts/child.sql": "select max(doubled) as top from {{ ref('parent') }}"})
    shop.commit()
    shop.write({parent: "select order_id from {{ ref('stg_orders') }}"})

    report = shop.step8("--accept", "structure.2")

    assert report.code == 0
    assert [fix["model"] for fix in report["fixes"] if "file" in fix] == ["parent"]
    assert shop.rows("select * from child") == [(180,)]


def test_a_yml_entry_without_a_model_is_a_warning(shop):
    shop.write({"models/marts/gone.yml": "models:\n  - name: gone\n"})

    report = shop.verify()

    assert report.code == 0
    assert [report.status("gone", check) for check in ("structure.1", "value.1")] == ["WARN", "N/A"]


def test_a_base_that_dbt_cannot_compile_is_a_skip(shop):
    model = "models/marts/ids.sql"
    shop.write({model: "select {{ 'order_id' }}, amount from {{ ref('stg_orders') }}"})
    shop.write({"models/marts/bad.yml": "models: ["})
    shop.commit()
    shop.write({model: "select order_id from {{ ref('stg_orders') }}"})
    shop.write({"models/marts/bad.yml": None})
    shop.build("ids")

    assert shop.verify().having("FAIL", "SKIP") == {("ids", "structure.2"), ("ids", "structure.5")}


def test_one_repeat_in_a_large_table_is_found_by_each_shortcut(shop):
    keys = {"dense": "n", "sparse": "n * 1000", "worded": "'key ' || n"}
    for name, key in keys.items():
        for model, last in ((name, 7), (f"{name}_sound", -1)):
            numbers = f"(select range as n from range(120000) union all select {last})"
            yml = f"models: [{{name: {model}, columns: [{{name: id, data_tests: [unique]}}]}}]"
            shop.write({f"models/marts/{model}.sql": f"select {key} as id from {numbers}"})
            shop.write({f"models/marts/{model}.yml": yml})
    shop.build("path:models/marts")

    failing = shop.verify().having("FAIL", "SKIP")

    assert failing == {(name, check) for name in keys for check in ("structure.3", "tests")}
