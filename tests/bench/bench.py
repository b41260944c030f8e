"""Times dbt-workflow beside dbt and plain SQL. Every ratio comes from this one run, with all
default checks on and no cached verdicts. dbt is always started cold."""

import argparse
import json
import operator
import os
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import bench_diff
import generated
import vendor
import whole_project
from harness import BINARY, copy_shop
from timing import Cost, cost, middle, peak_megabytes, typical

VERIFY = [BINARY, "verify", "--no-cache"]
FAULT = {
    "models/marts/invoice_counts.sql": "select customer_id, count(distinct invoice_id) as "
    "total_invoices from {{ ref('fct_invoices') }} group by 1\n"
}
STEP8 = [BINARY, "step8", "--accept", "value.2"]
RUN_FAULT = ["dbt", "run", "--select", "invoice_counts"]


def timed(project, command, runs=3, **options):
    return typical(lambda: cost(command, project.root, **options), runs)


def show(work, seconds, beside=None, other=None, at_least=None, at_most=None):
    line = f"{work:44} {seconds:8.3f} s"
    if beside:
        ratio = other / seconds if at_least else seconds / other
        holds, bound = (operator.ge, at_least) if at_least else (operator.le, at_most)
        line += (
            f"   {beside:30} {other:8.3f} s {ratio:6.2f}x {'faster' if at_least else 'its time'}"
        )
        if bound:
            line += f"   (limit {bound}x: {'met' if holds(ratio, bound) else 'MISSED'})"
    print(line, flush=True)


def show_count(what, count, limit):
    print(f"{what:44} {count:8.2f}     (limit {limit}: {'met' if count <= limit else 'MISSED'})")


def small():
    project = generated.example()
    theirs = timed(project, ["dbt", "test"])
    ours = timed(project, VERIFY, runs=11, codes=[1])
    show("verify, 12 small models", ours.wall, "dbt test", theirs.wall, at_least=20)
    again = timed(project, [BINARY, "verify"], runs=11, codes=[1])
    show("  again, with cached verdicts", again.wall)


def built_project(folder):
    """dbt's CPU time is lost to us when verify starts it, so where it may, the clock is used."""
    with whole_project.copied(folder) as project:
        name = project.root.name
        ours, test = whole_project.untouched(project)
        show(f"verify, {name} (CPU)", ours.cpu, "dbt test", test.cpu, at_least=6)
        alone, among_all = whole_project.edited(project)
        show(
            "  one mart edited and built, selected", alone.wall, "dbt test", test.wall, at_least=15
        )
        show("  the same, with every model", among_all.wall, "dbt test", test.wall, at_least=15)
        first, compile_ = whole_project.first_run(project)
        show("  a first run", first.wall, "dbt compile", compile_.wall, at_most=1.2)


def package():
    built_project(vendor.package().root)


def count_distinct(project):
    """One statement for each column of each model, and of each model's upstreams."""
    relations = ["fct_sales", "sales", "stores", "store_totals", "fct_sales"]
    start, used = time.perf_counter(), time.process_time()
    with project.warehouse.connect(project) as db:
        for relation in relations:
            for column, *_ in db.execute(f"describe {relation}").fetchall():
                db.execute(f"select count(distinct {column}) from {relation}").fetchall()
    return Cost(time.perf_counter() - start, time.process_time() - used)


def mart(text_key=False):
    project = generated.mart(text_key=text_key)
    work = f"verify, 5M rows, 20 columns{', text key' * text_key}"
    theirs = timed(project, ["dbt", "test"])
    ours = timed(project, VERIFY)
    plain = count_distinct(project)
    show(
        f"{work} (CPU)",
        ours.cpu,
        "COUNT(DISTINCT) a column",
        plain.cpu,
        at_least=10 if text_key else 50,
    )
    show(work, ours.wall, "dbt test", theirs.wall, at_least=2)
    with tempfile.TemporaryDirectory() as folder:
        committed = project.copy(Path(folder))
        committed.write({".gitignore": "target/\nlogs/\n*.duckdb\n"})
        committed.start_history()
        untouched = timed(committed, VERIFY).cpu
    show(
        "  untouched (CPU)",
        untouched,
        "COUNT(DISTINCT) a column",
        plain.cpu,
        at_least=10 if text_key else 50,
    )


def text_keys():
    mart(text_key=True)


def diff():
    verify, review, by_hand = bench_diff.cpu_seconds()
    show("verify's diff, 5M rows, 20 columns (CPU)", verify, "by hand", by_hand, at_most=0.5)
    show("  review --data, with its reader (CPU)", review, "by hand", by_hand)


def new_mart():
    """dbt's own start is taken out of the build, so that only the warehouse's work is left."""
    project = generated.incremental_mart()
    build = ["dbt", "run", "--full-refresh"]
    idle = timed(project, [*build, "--empty"], runs=1)
    theirs = timed(project, build).cpu - idle.cpu
    ours = timed(project, VERIFY)
    show("verify, a new incremental 5M-row mart (CPU)", ours.cpu, "building it", theirs, at_most=2)


def search():
    """The difference is all that a fault costs: finding it, explaining it and the search."""
    faulty, mended = generated.half_joined(False), generated.half_joined(True)
    reports = [project.verify("--no-cache") for project in (faulty, mended)]
    assert any(f.get("suggestions") for r in reports[0]["results"] for f in r["findings"])
    ours, sound = timed(faulty, VERIFY, codes=[0, 1]), timed(mended, VERIFY)
    show("verify with a search, 1M rows (CPU)", ours.cpu, "the mended model", sound.cpu)
    show_count("  statements added", reports[0]["statements"] - reports[1]["statements"], 30)


def _is_repaired(project):
    return project.rows("select sum(total_invoices) from invoice_counts") == [(8,)]


def one_fault():
    theirs, ours = [], []
    for _ in range(5):
        with tempfile.TemporaryDirectory() as folder:
            project = copy_shop(Path(folder))
            project.write(FAULT)
            project.build()
            theirs.append(cost(RUN_FAULT, project.root))
            ours.append(cost(STEP8, project.root))
            assert _is_repaired(project)
    show("step8, one fault", middle(ours).wall, "dbt run", middle(theirs).wall, at_most=1.3)


def batch():
    jobs = len(os.sched_getaffinity(0))
    with tempfile.TemporaryDirectory() as folder:
        projects = [copy_shop(Path(folder) / f"shop_{n}") for n in range(20)]
        for project in projects:
            project.write(FAULT)
            project.build()
        start = time.perf_counter()
        with ThreadPoolExecutor(jobs) as pool:
            list(pool.map(lambda project: cost(RUN_FAULT, project.root), projects))
        theirs = time.perf_counter() - start
        ours = cost([*STEP8, "--jobs", str(jobs), "."], folder)
        assert all(map(_is_repaired, projects))
    show(f"step8, 20 projects, {jobs} jobs", ours.wall, "dbt run for each", theirs, at_least=3.5)


def _growth(what, make, size):
    tenth, whole = (timed(make(n), VERIFY).wall for n in (size // 10, size))
    show(f"verify, {size:,} {what}", whole, f"{size // 10:,} {what}", tenth, at_most=12)


def models():
    _growth("models", generated.many, 2000)
    peak = peak_megabytes(VERIFY, generated.many(2000).root)
    print(f"{'  memory outside the database engine':44} {peak:8.0f} MB (limit 500)")


def rows():
    _growth("rows", lambda n: generated.mart(rows=n), 50_000_000)


def columns():
    _growth("columns", lambda n: generated.mart(rows=100_000, columns=n), 500)


def views():
    tenth, whole = (timed(generated.view_chain(n), VERIFY).wall for n in (10, 100))
    show("verify, a chain of 100 views", whole, "a chain of 10", tenth)


def growth():
    for what, make, size in [
        ("CTEs", generated.faulty_ctes, 100),
        ("joins", generated.faulty_joins, 50),
        ("UNION branches", generated.faulty_unions, 100),
        ("chained views", generated.faulty_views, 50),
    ]:
        half, whole = (timed(make(n), VERIFY, codes=[1]).wall for n in (size // 2, size))
        show(f"verify, a fault and {size} {what}", whole, f"{size // 2} {what}", half, at_most=3)


NEW_MART = """
    with sales as (select * from {{ ref('fct_0') }} where amount <> 3),
    by_store as (select store_id, count(*) as sales, sum(amount) as takings from sales group by 1)
    select sales.sale_id, sales.amount, sizes.takings, stores.region,
        sum(sales.amount) over (partition by sales.store_id order by sales.sale_id) as so_far
    from sales
    left join by_store as sizes using (store_id)
    left join {{ source('raw', 'stores') }} as stores using (store_id)"""


def statements():
    """Without the three that every run begins with: the gate, and two for the catalog."""

    def sent(project, *args):
        return project.verify("--no-cache", *args)["statements"] - 3

    with tempfile.TemporaryDirectory() as folder:
        project = generated.many(48, rows=5000).copy(Path(folder))
        project.start_history()
        untouched = sent(project) / 48
        project.write(
            {"models/mart.sql": NEW_MART, "models/mart.yml": generated.keyed(mart="sale_id")}
        )
        project.build("mart")
        new = sent(project, "--select", "mart")
    show_count("statements for an untouched sound model", untouched, 2)
    show_count("statements for a new mart", new, 5)


def _mcp_session(tool, arguments, calls):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    call = {"name": tool, "arguments": arguments}
    requests = [("initialize", hello), *[("tools/call", call)] * calls]
    return "".join(
        json.dumps({"jsonrpc": "2.0", "id": n, "method": method, "params": params}) + "\n"
        for n, (method, params) in enumerate(requests)
    )


def _time_commands(project, model):
    """Of a project in which one model is edited and built."""
    for words in [
        *([command, ".", model] for command in ("trace", "map-columns", "verify-values")),
        ["pin", ".", model, "--update"],
        ["review"],
        ["review", "--data"],
        ["step8", "--dry-run"],
        ["doctor"],
    ]:
        spent = timed(project, [BINARY, *words], runs=1, codes=[0, 1, 3])
        show(f"  {' '.join(words)} (CPU)", spent.cpu)
    named = {"model_name": model}
    for tool, arguments in [
        *((tool, named) for tool in ("verify", "trace", "verify_model_values", "map_columns")),
        *((tool, named) for tool in ("check_model_schema", "audit_model_sources")),
        ("query_database", {"sql": f"select count(*) from {model}"}),
        ("list_tables", {}),
    ]:
        spent = cost([BINARY, "mcp"], project.root, stdin=_mcp_session(tool, arguments, 5))
        show(f"  mcp {tool}, each of 5 (CPU)", spent.cpu / 5)


def commands():
    with tempfile.TemporaryDirectory() as folder:
        project = copy_shop(Path(folder))
        project.write(
            {"models/staging/stg_orders.sql": "select order_id from {{ ref('raw_orders') }}"}
        )
        project.build()
        print("commands, on a small project")
        _time_commands(project, "fct_invoices")
    with whole_project.copied(vendor.package().root) as project:
        project.write({"models/mart_0.sql": project.read("models/mart_0.sql") + " where true"})
        project.build("mart_0")
        print("commands, on 240 models")
        _time_commands(project, "mart_0")


BENCHMARKS = [
    small,
    package,
    mart,
    diff,
    new_mart,
    search,
    one_fault,
    batch,
    models,
    rows,
    columns,
    text_keys,
    views,
    growth,
    statements,
    commands,
]

if __name__ == "__main__":
    by_name = {benchmark.__name__: benchmark for benchmark in BENCHMARKS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "names", nargs="*", help=f"folders of built projects, or some of: {' '.join(by_name)}"
    )
    names = parser.parse_args().names or by_name
    if unknown := [
        n for n in names if n not in by_name and not Path(n, "dbt_project.yml").exists()
    ]:
        parser.error(f"no such benchmark or project: {', '.join(unknown)}")
    for name in names:
        by_name[name]() if name in by_name else built_project(Path(name).resolve())
