"""Generated projects. Each is built once, under build/bench. None has a git history, so every
model counts as created and is in scope."""

import hashlib
import shutil

import duckdb
import yaml

from harness import ROOT, Project

HOME = ROOT / "build/bench"
_PROJECT = {"dbt_project.yml": "{name: shop, profile: shop, models: {+materialized: table}}"}


def built(name, files, load=None):
    project = Project(HOME / name)
    recipe = hashlib.sha256(repr((files, load)).encode()).hexdigest()
    marker = project.root / f"target/built-{recipe}"
    if not marker.exists():
        shutil.rmtree(project.root, ignore_errors=True)
        project.write(_PROJECT | files)
        project.write_profile(project.warehouse.create(project) | {"threads": 2})
        project.git("init", "-q")
        if load:
            duckdb.connect(project.root / "shop.duckdb").close()
            project.execute(f"set enable_progress_bar = false; {load}")
        project.build()
        marker.touch()
    return project


def keyed(**keys):
    entries = [
        {"name": model, "columns": [{"name": key, "data_tests": ["unique", "not_null"]}]}
        for model, key in keys.items()
    ]
    return yaml.safe_dump({"models": entries})


def loaded(*tables):
    sources = [{"name": "raw", "schema": "main", "tables": [{"name": t} for t in tables]}]
    return {"models/sources.yml": yaml.safe_dump({"sources": sources})}


def _value(n):
    """Numbers, dates and text, with few to many distinct values, some of them nullable."""
    mixed = f"hash(i + {n})"
    return [
        f"({mixed} % 100000)::integer",
        f"({mixed} % 1000000 / 100)::decimal(12, 2)",
        f"date '2020-01-01' + ({mixed} % 2000)::integer",
        f"'label ' || {mixed} % 50",
        f"case when i % 7 > 0 then 'text ' || {mixed} % 500000 end",
    ][n % 5]


def example():
    return built("example", Project(ROOT / "examples/shop").sources())


MART_FILES = (
    _PROJECT
    | loaded("sales", "stores")
    | {
        "models/fct_sales.sql": """
            select sales.*, stores.region
            from {{ source('raw', 'sales') }} as sales
            left join {{ source('raw', 'stores') }} as stores
                on stores.store_id = sales.store_id""",
        "models/store_totals.sql": """
            select store_id, count(*) as total_sales, sum(c1) as takings
            from {{ ref('fct_sales') }} group by 1""",
        "models/models.yml": keyed(fct_sales="sale_id", store_totals="store_id"),
    }
)


def mart(rows=5_000_000, columns=20, text_key=False):
    """A mart that joins a large source to a lookup, and an aggregate on the mart."""
    key = "md5(i::varchar)" if text_key else "i"
    values = "".join(f", {_value(n)} as c{n}" for n in range(columns - 3))
    load = f"""
        create table stores as
            select i as store_id, 'region ' || i % 20 as region from range(1000) t(i);
        create table sales as
            select {key} as sale_id, i % 1000 as store_id{values} from range({rows}) t(i)"""
    return built(f"mart-{rows}-{columns}{'-text' * text_key}", MART_FILES, load)


def incremental_mart(rows=5_000_000):
    """A sound mart with two joins, a window and an incremental step, on its first build."""
    values = "".join(f", {_value(n)} as c{n}" for n in range(8))
    load = f"""
        create table stores as
            select i as store_id, 'region ' || i % 20 as region from range(1000) t(i);
        create table customers as
            select i as customer_id, 'segment ' || i % 7 as segment from range(200000) t(i);
        create table sales as
            select i as sale_id, i % 1000 as store_id, (hash(i) % 200000)::bigint as customer_id,
                timestamp '2020-01-01' + to_seconds(i * 20) as sold_at{values}
            from range({rows}) t(i)"""
    sql = """
        {{ config(materialized='incremental', unique_key='sale_id') }}
        select sales.*, stores.region, customers.segment,
            row_number() over (
                partition by sales.store_id, cast(sales.sold_at as date)
                order by sales.sold_at, sales.sale_id) as nth_of_day
        from {{ source('raw', 'sales') }} as sales
        left join {{ source('raw', 'stores') }} as stores on stores.store_id = sales.store_id
        left join {{ source('raw', 'customers') }} as customers
            on customers.customer_id = sales.customer_id
        {% if is_incremental() %}
        where sales.sold_at >= (select date_trunc('day', max(sold_at)) from {{ this }})
        {% endif %}"""
    files = {"models/fct_sales.sql": sql, "models/models.yml": keyed(fct_sales="sale_id")}
    return built(f"incremental-{rows}", loaded("sales", "stores", "customers") | files, load)


def half_joined(is_mended, rows=1_000_000):
    """A new mart whose join lacks a part of its key, or its mended twin."""
    load = f"""
        create table prices as select i // 3 as product_id, i % 3 as region_id,
            (hash(i) % 90 + 10)::int as price from range(3000) t(i);
        create table sales as select i as sale_id, (hash(i) % 1000)::int as product_id,
            i % 3 as region_id from range({rows}) t(i)"""
    sql = f"""
        select sales.sale_id, prices.price
        from {{{{ source('raw', 'sales') }}}} as sales
        left join {{{{ source('raw', 'prices') }}}} as prices
            on prices.product_id = sales.product_id
            {"and prices.region_id = sales.region_id" * is_mended}"""
    files = loaded("sales", "prices") | {"models/priced_sales.sql": sql}
    return built(f"half-joined-{is_mended}-{rows}", files, load)


def many(models, rows=200):
    """Groups of four: a staging view, a join, an aggregate and a window."""
    load = f"""
        create table stores as
            select i as store_id, 'region ' || i % 3 as region from range(10) t(i);
        create table sales as
            select i as sale_id, i % 10 as store_id, i % 17 as amount from range({rows}) t(i)"""
    files = loaded("sales", "stores")
    for n in range(models // 4):
        group = {
            f"stg_{n}": "{{ config(materialized='view') }} "
            f"select sale_id, store_id, amount + {n} as amount "
            "from {{ source('raw', 'sales') }}",
            f"fct_{n}": f"with sales as (select * from {{{{ ref('stg_{n}') }}}}) "
            "select sales.*, stores.region from sales "
            "left join {{ source('raw', 'stores') }} as stores using (store_id)",
            f"agg_{n}": f"select region, count(*) as total_sales, sum(amount) as takings_{n} "
            f"from {{{{ ref('fct_{n}') }}}} group by 1",
            f"top_{n}": f"select region, rank() over (order by takings_{n}, region) as place "
            f"from {{{{ ref('agg_{n}') }}}}",
        }
        files |= {f"models/{name}.sql": sql for name, sql in group.items()}
        files[f"models/group_{n}.yml"] = keyed(**{f"fct_{n}": "sale_id"})
    return built(f"many-{models}-{rows}", files, load)


def view_chain(depth):
    files = loaded("sales")
    parent = "source('raw', 'sales')"
    for n in range(depth):
        select = f"select sale_id, amount + 1 as amount from {{{{ {parent} }}}}"
        files[f"models/step_{n}.sql"] = "{{ config(materialized='view') }} " + select
        parent = f"ref('step_{n}')"
    load = "create table sales as select i as sale_id, i % 17 as amount from range(100000) t(i)"
    return built(f"chain-{depth}", files, load)


def _with_repeats(name, models):
    """`result` stands on a join to a lookup that has one row twice, and so repeats its key."""
    load = """
        create table stores as
            select i % 10 as store_id, 'region ' || i % 10 as region from range(11) t(i);
        create table sizes as select i as store_id, i * 7 as size from range(10) t(i);
        create table sales as
            select i as sale_id, i % 10 as store_id, i % 17 as amount from range(2000) t(i)"""
    files = {f"models/{model}.sql": sql for model, sql in models.items()}
    keys = {"models/models.yml": keyed(**dict.fromkeys(models, "sale_id"))}
    return built(name, loaded("sales", "stores", "sizes") | files | keys, load)


_REPEATING = (
    "select sales.sale_id, sales.store_id, sales.amount, stores.region "
    "from {{ source('raw', 'sales') }} as sales "
    "left join {{ source('raw', 'stores') }} as stores on stores.store_id = sales.store_id"
)


def _next_step(parent):
    return (
        "select p.sale_id, p.store_id, p.amount + sizes.size as amount, p.region "
        f"from {parent} as p "
        "left join {{ source('raw', 'sizes') }} as sizes on sizes.store_id = p.store_id"
    )


def faulty_ctes(count):
    steps = "".join(f",\nc{n + 1} as ({_next_step(f'c{n}')})" for n in range(count))
    sql = f"with c0 as ({_REPEATING}){steps}\nselect * from c{count}"
    return _with_repeats(f"ctes-{count}", {"result": sql})


def faulty_joins(count):
    joins = "".join(
        f"\nleft join {{{{ source('raw', 'sizes') }}}} as z{n} on z{n}.store_id = sales.store_id"
        for n in range(count)
    )
    sizes = "".join(f", z{n}.size as size_{n}" for n in range(count))
    sql = _REPEATING.replace(" from", f"{sizes} from") + joins
    return _with_repeats(f"joins-{count}", {"result": sql})


def faulty_unions(count):
    branches = (f"{_REPEATING} where sales.sale_id % {count} = {n}" for n in range(count))
    return _with_repeats(f"unions-{count}", {"result": "\nunion all\n".join(branches)})


def faulty_views(count):
    view = "{{ config(materialized='view') }} "
    steps = {f"v{n + 1}": view + _next_step(f"{{{{ ref('v{n}') }}}}") for n in range(count)}
    return _with_repeats(f"views-{count}", {"v0": view + _REPEATING} | steps)
