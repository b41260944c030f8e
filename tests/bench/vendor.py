"""A project shaped like a vendor's package: small wide tables behind two views each, macros that
ask the database in most models, and marts of a dozen CTEs."""

import generated

_MACROS = """
{% macro fill_columns(relation, wanted) %}
{% set present = adapter.get_columns_in_relation(relation) | map(attribute='name') | list %}
{% for name in wanted %}
    {{ name if name in present else 'cast(null as varchar)' }} as {{ name }},
{% endfor %}
    cast('' as varchar) as source_relation
{% endmacro %}
{% macro days_between(first, second) %}{{ dbt.datediff(first, second, 'day') }}{% endmacro %}
"""
_VALUES = ["'text ' || i", "i * 7", "timestamp '2024-01-01' + to_days(i::int)", "i % 2 = 0"]
_VIEW = "{{ config(materialized='view') }}\n"


def _width(table):
    return (8, 12, 20, 60)[table % 4]


def _staging(table):
    """The last column is one that the source lacks."""
    fields = [f"field_{n}" for n in range(_width(table) + 1)]
    renamed = "".join(f"{field} as t{table}_{field},\n" for field in fields)
    return f"""{_VIEW}
        with base as (select * from {{{{ ref('stg_{table}_tmp') }}}}),
        fields as (
            select {{{{ fill_columns(ref('stg_{table}_tmp'), {["id", "parent_id", *fields]}) }}}}
            from base),
        final as (select id as t{table}_id, parent_id, {renamed} source_relation from fields)
        select * from final"""


def _summary(table):
    return f"""
        select parent_id, source_relation, count(*) as t{table}_rows,
            sum(t{table}_field_1) as t{table}_amount, max(t{table}_field_2) as t{table}_last_at
        from t{table} group by 1, 2"""


def _mart(number, tables):
    main, *others = ((number * 3 + n * 7) % tables for n in range(6))
    lookups, children = others[:2], others[2:]
    ctes = [f"t{t} as (select * from {{{{ ref('stg_{t}') }}}})" for t in (main, *others)]
    ctes += [f"sum_{t} as ({_summary(t)})" for t in children]
    ctes.append(f"""latest as (
        select * from (
            select *, row_number() over (
                partition by parent_id
                order by t{children[0]}_field_2 desc, t{children[0]}_id) as nth
            from t{children[0]}) as ranked
        where nth = 1)""")
    items = [f"t{main}.*", f"latest.t{children[0]}_field_0"]
    items += [f"t{t}.t{t}_field_{n}" for t in lookups for n in (0, 1, _width(t))]
    items += [f"coalesce(sum_{t}.t{t}_amount, 0) as t{t}_amount" for t in children]
    items += [
        f"{{{{ days_between('t{main}_field_2', 't{t}_last_at') }}}} as t{t}_days" for t in children
    ]
    joins = [(f"t{t}", f"t{t}_id", "parent_id") for t in lookups]
    joins += [
        (name, "parent_id", f"t{main}_id") for name in [*map("sum_{}".format, children), "latest"]
    ]
    joined = "".join(
        f"\nleft join {name} on {name}.{theirs} = t{main}.{ours} "
        f"and {name}.source_relation = t{main}.source_relation"
        for name, theirs, ours in joins
    )
    ctes.append(f"joined as (select {', '.join(items)} from t{main} {joined})")
    return "with " + ",\n".join(ctes) + "\nselect * from joined", f"t{main}_id"


def package(tables=100, marts=40):
    files = generated.loaded(*(f"raw_{t}" for t in range(tables))) | {"macros/all.sql": _MACROS}
    load = []
    for t in range(tables):
        values = "".join(f", {_VALUES[n % 4]} as field_{n}" for n in range(_width(t)))
        load.append(
            f"create table raw_{t} as "
            f"select i as id, i // 2 as parent_id{values} from range(12) r(i)"
        )
        files[f"models/stg_{t}_tmp.sql"] = (
            f"{_VIEW}select * from {{{{ source('raw', 'raw_{t}') }}}}"
        )
        files[f"models/stg_{t}.sql"] = _staging(t)
    keys = {f"stg_{t}": f"t{t}_id" for t in range(tables - marts)}
    for n in range(marts):
        files[f"models/mart_{n}.sql"], keys[f"mart_{n}"] = _mart(n, tables)
    files["models/models.yml"] = generated.keyed(**keys)
    return generated.built("vendor", files, ";".join(load))
