"""Each command, on one project. The tests run in order, and each leaves it as the next expects."""

import json

import pytest

from harness import copy_shop
from mcp_client import call_tools

PAID = """select o.order_id, o.status, o.order_date, o.amount
from {{ ref('stg_orders') }} as o
join {{ ref('stg_payments') }} as p on p.order_id = o.order_id
"""
MODELS = {
    "models/paid.sql": PAID,
    "models/paid.yml": "models: [{name: paid, columns: [{name: order_id, data_tests: [unique]}]}]",
    "models/tally.sql": """select count(*) as total_orders, count(customer_id) as unique_customers
from {{ ref('stg_orders') }}""",
}
SIZES = """select order_id, channel, order_date, amount,
    amount * 1.5e0 as weight, amount > 30 as is_big
from {{ ref('stg_orders') }}"""
# More rows than a pin holds, so that it takes digests.
PAIRS = """select a.payment_id as a, b.payment_id as b, c.order_id, c.order_date, c.channel,
    c.amount * 1.5e0 as weight, cast(c.order_date as timestamp) as placed_at,
    c.amount > 30 as is_big
from {{ ref('stg_payments') }} as a cross join {{ ref('stg_payments') }} as b
cross join {{ ref('stg_orders') }} as c"""
# Each tool's arguments, and something that its answer holds.
TOOLS = {
    "list_tables": ({}, "stg_payments"),
    "check_model_schema": ({"model_name": "paid"}, "order_id"),
    "audit_model_sources": ({"model_name": "paid", "sample_nulls": True}, "stg_payments"),
    "verify_model_values": ({"model_name": "tally"}, "total_orders"),
    "query_database": ({"sql": "select count(*) * 1001 from {{ ref('stg_orders') }}"}, "12012"),
    "map_columns": ({"model_name": "paid"}, "customer_id"),
    "verify": ({"model_name": "paid"}, "FAIL"),
    "review": ({"data": True}, "paid"),
    "trace": ({"model_name": "paid", "where": "order_id = 101"}, "stg_payments"),
}


def rebuild(shop, files):
    shop.write(shop.warehouse.translated(files))
    shop.build(*(name.split("/")[1].removesuffix(".sql") for name in files if ".sql" in name))


@pytest.fixture(scope="module")
def shop(engine, tmp_path_factory):
    shop = copy_shop(tmp_path_factory.mktemp("commands") / "shop", warehouse=engine)
    rebuild(shop, {"models/sizes.sql": SIZES, "models/pairs.sql": PAIRS})
    shop.commit()
    rebuild(shop, MODELS)
    return shop


def test_doctor(shop):
    done = shop.run("doctor")
    assert done.code == 0, done


def test_every_mcp_tool(shop):
    answers = call_tools(shop, [(name, given) for name, (given, _) in TOOLS.items()])
    for (failed, text), (_, expected) in zip(answers, TOOLS.values(), strict=True):
        assert not failed and expected in text.lower() + text, text


def test_trace_counts_the_rows_of_each_step(shop):
    done = shop.run("trace", "paid")
    joined = shop.rows("select count(*) from paid")[0][0]
    assert done.code == 0 and all(f"{rows} rows" in done.stdout for rows in (12, joined)), done


def test_step8_repairs_and_undo_takes_it_back(shop):
    sources, counted = shop.sources(), "select unique_customers from tally"
    wrong, right = (
        shop.rows(counted),
        shop.rows("select count(distinct customer_id) from raw_orders"),
    )
    report = shop.step8("--select", "tally")
    assert report.code == 0 and shop.rows(counted) == right != wrong, report
    assert shop.run("undo").code == 0
    assert not shop.edited(sources) and shop.rows(counted) == wrong


@pytest.mark.parametrize(
    ("model", "sql"), [("sizes", SIZES), ("pairs", PAIRS)], ids=["rows", "digests"]
)
def test_a_pin_holds_until_the_data_drifts(shop, model, sql):
    done = shop.run("pin", model)
    assert done.code == 0, done
    shop.build(model)
    report = shop.verify("--select", model)
    assert report.status(model, "pin") == "PASS", report
    rebuild(shop, {f"models/{model}.sql": sql.replace("1.5e0", "1.6e0")})
    report = shop.verify("--select", model)
    assert report.status(model, "pin") == "FAIL", report
    assert "weight" in json.dumps(report.findings(model, "pin")).lower()


def test_the_data_diff_names_the_column_that_changed(shop):
    shop.write(shop.warehouse.translated({"models/sizes.sql": SIZES.replace("> 30", "> 45")}))
    changed = shop.rows("select count(*) from raw_orders where amount > 30 and amount <= 45")[0][0]
    done = shop.run("review", "--data")
    lines = [line for line in done.stdout.lower().splitlines() if "is_big" in line]
    assert done.code in (0, 1) and any(f"{changed} " in line for line in lines), done
