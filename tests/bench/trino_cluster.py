"""Times verify of a changed TPC-H mart on a coordinator with two workers, beside its build, and
has step8 repair its fault. The tables are Iceberg's."""

import argparse
import tempfile
import time
from pathlib import Path

from bench import VERIFY, show
from harness import BINARY, Project
from on_trino import Trino
from timing import cost, peak_megabytes
from trino_server import cluster

SOURCES = """
sources: [{name: tpch, database: tpch, schema: SCALE, tables: [{name: lineitem}, {name: orders}]}]
models:
  - name: stg_orders
    columns: [{name: orderkey, data_tests: [unique]}]
  - name: fct_lines
    columns: [{name: line_id, data_tests: [unique]}]
"""
STAGING = {
    "dbt_project.yml": "{name: shop, profile: shop, models: {+materialized: table}}",
    "models/stg_lines.sql": """select orderkey, linenumber, partkey, suppkey, quantity,
    extendedprice, discount, shipdate, shipmode from {{ source('tpch', 'lineitem') }}""",
    "models/stg_orders.sql": """select orderkey, custkey, orderdate, orderpriority
from {{ source('tpch', 'orders') }}""",
    # One priority is listed twice.
    "models/priorities.sql": """select * from (values ('1-URGENT', 1), ('2-HIGH', 3),
    ('3-MEDIUM', 7), ('4-NOT SPECIFIED', 14), ('5-LOW', 30), ('1-URGENT', 1))
    as priorities (orderpriority, promised_days)""",
}
MART = """select
    lines.orderkey * 8 + lines.linenumber as line_id,
    lines.orderkey,
    lines.partkey,
    lines.suppkey,
    orders.custkey,
    orders.orderdate,
    lines.shipdate,
    lines.shipmode,
    lines.quantity,
    lines.extendedprice * (1 - lines.discount) as net_price{column}
from {{{{ ref('stg_lines') }}}} as lines
join {{{{ ref('stg_orders') }}}} as orders on orders.orderkey = lines.orderkey{join}
"""
CHANGED = MART.format(
    column=",\n    priorities.promised_days",
    join="\njoin {{ ref('priorities') }} as priorities\n"
    "    on priorities.orderpriority = orders.orderpriority",
)
BUILD = ["dbt", "run", "--select", "fct_lines"]
# Three nodes on a few cores are slow.
OPTIONS = ["--select", "fct_lines", "--query-timeout", "30m", "--worker-timeout", "60m"]
MOST_MEGABYTES = 300
DBT = (b"dbt-workflow shim", b"/bin/dbt")  # in its command line, when forked or started anew


def committed_mart(folder, engine, scale):
    files = STAGING | {"models/tpch.yml": SOURCES.replace("SCALE", scale)}
    files["models/fct_lines.sql"] = MART.format(column="", join="")
    shop = Project.create(folder, files, warehouse=engine)
    shop.build("stg_lines", "stg_orders", "priorities")
    return shop


def build_and_verify(shop, work, code):
    build = cost(BUILD, shop.root, env=shop.env).wall
    ours = cost([*VERIFY, *OPTIONS], shop.root, [code], env=shop.env).wall
    show(work, ours, "dbt run of it", build, at_most=2)


def measure(shop):
    lines = shop.rows("select count(*) from stg_lines")[0][0]
    shop.write({"models/fct_lines.sql": CHANGED})
    build_and_verify(shop, f"verify on Trino, {lines:,} rows, a fault", 1)
    assert shop.rows("select count(*) from fct_lines")[0][0] > lines
    start = time.perf_counter()
    step8 = [BINARY, "step8", *OPTIONS]
    peak = peak_megabytes(step8, shop.root, env=shop.env, apart=DBT)
    show("  step8", time.perf_counter() - start)
    assert shop.rows("select count(*) from fct_lines") == [(lines,)], "it was not repaired"
    outcome = "met" if peak < MOST_MEGABYTES else "MISSED"
    print(f"  its processes but dbt: {peak:.0f} MB   (limit {MOST_MEGABYTES} MB: {outcome})")
    build_and_verify(shop, "  verify of the repaired change", 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scale", default="sf1", help="a schema of the tpch catalog")
    scale = parser.parse_args().scale
    with cluster(workers=2, is_frugal=False) as port, tempfile.TemporaryDirectory() as home:
        measure(committed_mart(Path(home, "shop"), Trino(port, "iceberg"), scale))
