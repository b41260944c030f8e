"""The checks read each cloud's own SQL."""

import pytest

from harness import Project

SALES = "id,sold_on,amount\n" + "".join(
    f"{n},2025-01-{1 + n // 3:02},{n * 10}\n" for n in range(1, 31)
)
MODEL = """{{ config(materialized='incremental', unique_key='id') }}
select id, sold_on, amount, amount > 100 as is_large from {{ ref('sales') }}
{% if is_incremental() %}
where sold_on SIGN (select max(sold_on) from {{ this }})
{% endif %}"""


@pytest.mark.on("snowflake", "bigquery", "redshift")
def test_a_watermark_that_skips_the_rest_of_its_day_is_found(engine, tmp_path):
    project = Project.create(tmp_path / "shop", {"seeds/sales.csv": SALES}, warehouse=engine)
    signs = {"skips": ">", "sound": ">="}
    project.write({f"models/{name}.sql": MODEL.replace("SIGN", s) for name, s in signs.items()})
    project.build()
    report = project.verify()
    flagged = report.having("FAIL", "WARN", "SKIP")
    assert {model for model, _ in flagged} == {"skips"} and not report.having("SKIP"), report
    said = [finding for key in flagged for finding in report.findings(*key)]
    assert any(finding.get("suggestions") for finding in said), said


@pytest.mark.on("snowflake", "bigquery", "redshift")
def test_a_month_that_lacks_its_first_day_is_found(engine, tmp_path):
    """Each puts the unit in its own place and case."""
    project = Project.create(tmp_path / "shop", {"seeds/sales.csv": SALES}, warehouse=engine)
    sql = """select id, amount from {{ ref('sales') }}
        where sold_on > date_trunc('month', cast('2025-01-20' as date))"""
    project.write(engine.translated({"models/this_month.sql": sql}))
    project.build()
    (finding,) = project.verify().findings("this_month", "trap.boundary")
    assert finding["kind"] == "day-off"


@pytest.mark.on("snowflake", "bigquery", "redshift")
def test_one_of_two_totals_is_filtered_with_no_filter_clause(engine, tmp_path):
    orders = "order_id,status,amount\n1,shipped,10\n2,returned,20\n3,shipped,40\n"
    project = Project.create(tmp_path / "shop", {"seeds/orders.csv": orders}, warehouse=engine)
    sql = "select sum(amount) as gross_revenue, sum(amount) as net_revenue from {{ ref('orders') }}"
    project.write({"models/sales.sql": sql})
    project.build()
    assert project.step8("--domain", "ecommerce").code == 0
    assert project.rows("select gross_revenue, net_revenue from sales") == [(70, 50)]
