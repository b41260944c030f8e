"""Times verify on PostgreSQL beside one COUNT(DISTINCT) for each column of each model and upstream.

The project is bench.py's mart. The server is a throwaway one with its default settings."""

import argparse
import tempfile
import time

import generated
from bench import VERIFY, show, timed
from harness import Project
from harness.postgres import Postgres
from timing import Cost, typical

RELATIONS = ["fct_sales", "sales", "stores", "store_totals", "fct_sales"]


def _value(n):
    """As in generated.py: numbers, dates and text, with few to many distinct values."""
    mixed = f"abs(hashint8(i + {n})::bigint)"
    return [
        f"({mixed} % 100000)::integer",
        f"({mixed} % 1000000 / 100.0)::decimal(12, 2)",
        f"date '2020-01-01' + ({mixed} % 2000)::integer",
        f"'label ' || {mixed} % 50",
        f"case when i % 7 > 0 then 'text ' || {mixed} % 500000 end",
    ][n % 5]


def mart(folder, server, rows):
    values = "".join(f", {_value(n)} as c{n}" for n in range(17))
    project = Project(folder, warehouse=server)
    project.write(generated.MART_FILES)
    project.write_profile(server.create(project))
    project.git("init", "-q")
    project.execute(f"""
        create table stores as select i as store_id, 'region ' || i % 20 as region
            from generate_series(0::bigint, 999) as i;
        create table sales as select i as sale_id, i % 1000 as store_id{values}
            from generate_series(0::bigint, {rows - 1}) as i""")
    project.build()
    project.execute("vacuum analyze")  # as autovacuum soon would
    return project


def count_distinct(project):
    start = time.perf_counter()
    with project.warehouse.session(project) as query:
        for relation in RELATIONS:
            for column in query(f"select * from {relation} limit 0")[0]:
                assert query(f"select count(distinct {column}) from {relation}")
    return Cost(time.perf_counter() - start, 0)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=1_000_000)
    rows = parser.parse_args().rows
    with Postgres() as postgres, tempfile.TemporaryDirectory() as home:
        shop = mart(home, postgres, rows)
        ours = timed(shop, VERIFY).wall
        plain = typical(lambda: count_distinct(shop), runs=1).wall
    work = f"verify on PostgreSQL, {rows:,} rows"
    show(work, ours, "COUNT(DISTINCT) a column", plain, at_least=8)
