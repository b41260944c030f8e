"""The diff of an edit, beside a comparison of the two built tables as dbt-audit-helper makes it."""

import tempfile
import time
from pathlib import Path

import generated
from harness import BINARY
from timing import cost

ROWS = """
    with a as (select * from old_sales), b as (select * from fct_sales),
    together as (
        select *, true as in_a, true as in_b from (select * from a intersect select * from b)
        union all select *, true, false from (select * from a except select * from b)
        union all select *, false, true from (select * from b except select * from a))
    select in_a, in_b, count(*) from together group by 1, 2"""
COLUMN = """
    select count(*) filter (a.{0} is not distinct from b.{0}), count(*) filter (a.{0} <> b.{0}),
        count(*) filter (a.{0} is null), count(*) filter (b.{0} is null),
        count(*) filter (a.sale_id is null), count(*) filter (b.sale_id is null)
    from old_sales as a full join fct_sales as b on a.sale_id = b.sale_id"""


def _by_hand(project):
    used = time.process_time()
    with project.warehouse.connect(project) as db:
        db.execute("set enable_progress_bar = false")
        db.execute(ROWS).fetchall()
        for column, *_ in db.execute("describe fct_sales").fetchall():
            db.execute(COLUMN.format(column)).fetchall()
    return time.process_time() - used


def cpu_seconds():
    """Of verify with all its checks, of review --data, and by hand. The edit has two parts."""
    with tempfile.TemporaryDirectory() as folder:
        project = generated.mart().copy(Path(folder))
        project.start_history()
        project.execute("create table old_sales as select * from fct_sales")
        model = "models/fct_sales.sql"
        project.write({model: project.read(model) + " where sale_id % 100 > 0 and c0 > 500"})
        project.build()
        (entry,) = project.verify("--select", "fct_sales")["data"]
        assert entry["keys_lost"] and len(entry["parts"]) == 2
        verify = cost([BINARY, "verify", "--no-cache", "--select", "fct_sales"], project.root)
        review = cost([BINARY, "review", "--data"], project.root)
        return verify.cpu, review.cpu, _by_hand(project)
