"""What is verified once is not measured again, and the project's tests guard each repair."""

import re

import pytest
import yaml

from harness import SPEC, Project
from harness.postgres import Postgres

COUNTS = """select customer_id, count(distinct invoice_id) as total_invoices
from {{ ref('fct_invoices') }} group by 1
"""
BLOCKS = {
    "models/steady.sql": "{{ config(materialized='view') }}"
    "select order_id from {{ ref('stg_orders') }}",
    "models/recent.sql": "{{ config(materialized='view') }}"
    "select * from {{ ref('stg_orders') }} where order_date < current_date",
    "models/on_recent.sql": "select order_id from {{ ref('recent') }}",
    "models/from_file.sql": "select * from read_csv('outside.csv')",
    "models/counts.sql": COUNTS,
    "models/on_counts.sql": "select * from {{ ref('counts') }}",
    "models/dated.sql": "select order_id from {{ ref('stg_orders') }}",
    "tests/not_late.sql": "select * from {{ ref('dated') }} where {{ run_started_at.year }} < 2000",
    "outside.csv": "id\n1\n",
}


@pytest.fixture(scope="module")
def blocks(new_shop):
    project = new_shop()
    project.write(BLOCKS)
    project.build("steady dated recent+ from_file counts+")
    return project


def reused(project, *args):
    report = project.verify("--library", *args)
    return {block["model"] for block in report["library"] if block["reused"]}


def test_a_verdict_is_reused_only_while_nothing_that_it_rests_on_can_have_changed(blocks):
    first, again = blocks.verify(), blocks.verify()
    assert (first["reused"], again["results"]) == (0, first["results"])
    kept = reused(blocks)
    assert {"steady", "stg_orders"} <= kept
    assert not kept & {"recent", "dated", "on_recent", "from_file", "counts"}
    assert not reused(blocks, "--no-cache")
    assert not reused(blocks, "--domain", "ecommerce")
    blocks.verify()
    blocks.write({".dbt-workflow/library.json": blocks.read(".dbt-workflow/library.json")[:500]})
    assert not reused(blocks)
    blocks.write({"verified/steady.csv": "order_id\n101\n...\n"})
    assert not reused(blocks)
    blocks.execute("insert into raw_orders select * from raw_orders limit 1")
    report = blocks.verify()
    assert (report["reused"], report.status("stg_orders", "tests")) == (0, "FAIL")
    assert report.findings("steady", "expected")[0]["blamed_on"] == "stg_orders"


def test_the_library_lists_blocks_and_what_they_stand_on(blocks):
    listed = {block["model"]: block for block in blocks.verify("--library")["library"]}
    assert "counts" not in listed
    assert listed["on_counts"]["stands_on"] == listed["on_counts"]["unproved"] == ["counts"]
    assert listed["stg_customers"]["proved_by"] == ["checks", "tests"]
    text = blocks.run("verify", "--library").stdout
    assert re.search(
        r"on_counts  proved \d{4}-\S+ by checks\n +stands on counts \(unproved\)", text
    )


def unit_test(model, total):
    rows = [{"customer_id": 1, "invoice_id": 5}] * 2
    return {
        "name": f"{model}_of_two_lines",
        "model": model,
        "given": [{"input": "ref('fct_invoices')", "rows": rows}],
        "expect": {"rows": [{"customer_id": 1, "total_invoices": total}]},
    }


def test_a_repair_that_breaks_a_test_is_taken_back(shop):
    """Four models have one fault. The tests of three of them insist on the faulty numbers."""
    names = ["mended", "by_unit_test", "by_expected_rows", "by_another_models_test"]
    unit_tests = [unit_test("mended", 2), unit_test("by_unit_test", 1)]
    shop.write({f"models/{name}.sql": COUNTS for name in names})
    shop.write({"models/unit.yml": yaml.safe_dump({"unit_tests": unit_tests})})
    shop.write({"models/z_total.sql": COUNTS.replace("total_invoices", "unique_invoices")})
    shop.write(
        {
            "tests/agree.sql": """select * from {{ ref('by_another_models_test') }}
                except select * from {{ ref('z_total') }}"""
        }
    )
    shop.build(*names, "z_total")
    rows = shop.rows("select * from mended")
    lines = "".join(f"{customer},{total}\n" for customer, total in rows)
    shop.write({"verified/by_expected_rows.csv": "customer_id,total_invoices\n" + lines})
    before = shop.sources()
    assert shop.verify().status("mended", "unit-tests") == "N/A"

    report = shop.step8("--accept", "value.2")
    assert shop.edited(before) == {SPEC, "models/mended.sql"}
    assert report.having("FAIL") == {(name, "value.2") for name in names[1:]}
    assert report.status("mended", "unit-tests") == "PASS"
    reasons = {fix["model"]: fix["reason"].split(":")[0] for fix in report["taken_back"]}
    assert reasons == {
        "by_unit_test": "it made by_unit_test fail unit-tests",
        "by_expected_rows": "it made by_expected_rows fail expected",
        "by_another_models_test": "it made z_total fail tests",
    }


def tree_of_models(count):
    """Model n reads model n // 2, and all but the leaf's parent have a tested key."""
    files = {"models/m1_lines.sql": "select n as id, n / 2 as line_id from generate_series(1, 9) n"}
    for n in range(2, count):
        files[f"models/m{n}_lines.sql"] = (
            f"select id, line_id from {{{{ ref('m{n // 2}_lines') }}}}"
        )
    key = [{"name": "id", "data_tests": ["unique", "not_null"]}]
    names = [f"m{n}_lines" for n in range(1, count) if n != 2] + ["leaf"]
    files["models/keys.yml"] = yaml.safe_dump(
        {"models": [{"name": n, "columns": key} for n in names]}
    )
    files["dbt_project.yml"] = "{name: shop, profile: shop, models: {+materialized: table}}"
    return files


@pytest.mark.parametrize("count", [6, pytest.param(200, marks=pytest.mark.slow)])
def test_the_second_round_queries_only_the_repaired_leaf_and_what_it_reads(tmp_path, count):
    """The server's own log is the witness."""
    leaf = "select id / 4 as id, count({}) as total_lines from {{{{ ref('m2_lines') }}}} group by 1"
    with Postgres() as postgres:
        files = tree_of_models(count) | {"models/leaf.sql": leaf.format("*")}
        project = Project.create(tmp_path, files, warehouse=postgres)
        project.write({"models/leaf.sql": leaf.format("distinct line_id")})
        project.build()
        postgres.stop()
        postgres.start("log_statement=all")
        report = project.step8("--accept", "value.2")
        statements = (postgres.home / "log").read_text().split(" LOG: ")
    assert (report.code, [fix["model"] for fix in report["fixes"]]) == (0, ["leaf"])
    by_dbt = [place for place, text in enumerate(statements) if '"app": "dbt"' in text]
    rounds = [statements[: by_dbt[0]], statements[by_dbt[-1] + 1 :]]
    first, second = (set(re.findall(r'"(m\d+_lines|leaf)"', "".join(texts))) for texts in rounds)
    print(f"statements by round: {[len(texts) for texts in rounds]}")
    assert len(first) == count
    assert second == {"leaf", "m2_lines"}
