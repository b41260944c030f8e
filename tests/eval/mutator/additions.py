"""Faults in new models written on top of a project's tables, for the shapes of SQL that few
projects have. Each is a sound query and the same query with one mistake, in a random style."""

from mutator.data import quote
from mutator.models import Mutant
from mutator.rewrites import LAYOUTS

_NUMBERS = ("INTEGER", "BIGINT", "HUGEINT", "DECIMAL", "DOUBLE", "FLOAT")


def _styled(kind, model, random, template, right, wrong, helpers=None, **options):
    """`template` has {} where the versions differ, and @name for each table that it reads."""
    tables = [name for name in [model.name, *(helpers or {})] if f"@{name} " in template]
    imports = random.random() < 0.5
    for n, name in enumerate(tables):
        ref = f"{{{{{{{{ ref('{name}') }}}}}}}}"
        template = template.replace(f"@{name} ", f"import_{n} " if imports else f"{ref} ")
        if imports:
            template = f"import_{n} as (select * from {ref}),\n{template}"
    body = template.rpartition("),\n")
    if imports:
        template = f"with {body[0]}),\nfinal as (\n{body[2]}\n)\nselect * from final\n"
    sql = random.choice(LAYOUTS)(template.format(wrong), random)
    right = template.format(right)
    return Mutant(kind, model, sql, right, modified=False, helpers=helpers or {}, **options)


def _columns(model, *types):
    return [
        quote(c) for c, kind in model.types.items() if kind.startswith(types) and c != model.key
    ]


def _some(random, columns):
    return random.sample(columns, min(1, len(columns)))


def _numbered(model, columns):
    """The columns with a row number `n` that is the same in every build."""
    listed = ", ".join(columns)
    numbered = f"select {listed}, row_number() over (order by {listed}) as n"
    return f"({numbered} from {{{{ ref('{model.name}') }}}}) as numbered"


def unordered_window(model, _, random):
    """With two keys, there would be two right answers."""
    if model.key and len(model.declared_keys) == 1:
        key = quote(model.key)
        template = f"select row_number() over ({{}}) as row_key, t.{key}\nfrom @{model.name} t"
        wrong = random.choice(["", "order by null"])
        options = {"holds": lambda change: change.exists}
        yield _styled(
            "unordered-window", model, random, template, f"order by {key}", wrong, **options
        )


def total_undercounts(model, _, random):
    for group in _some(random, _columns(model, "VARCHAR", "BOOLEAN", "DATE")):
        one, many = random.choice([("event", "events"), ("entry", "entries"), ("batch", "batches")])
        name = f"{model.name}_{many}"
        rows = f"select n // 3 as {one}_id, n, {group} as bucket from {_numbered(model, [group])}"
        template = f"select bucket, count({{}}) as total_{many}\nfrom @{name} t\ngroup by 1"
        wrong = f"distinct {one}_id"
        yield _styled("total-undercounts", model, random, template, "*", wrong, {name: rows})


def unique_overcounts(model, _, random):
    ids = [c for c in model.types if c.endswith("_id") and c != model.key and c.isidentifier()]
    for column in _some(random, ids):
        name = f"{random.choice(['unique', 'distinct'])}_{column.removesuffix('_id')}s"
        template = f"select count({{}}t.{column}) as {name}\nfrom @{model.name} t"
        yield _styled("unique-overcounts", model, random, template, "distinct ", "")


def excluded_statuses(model, _, random):
    for number in _some(random, _columns(model, *_NUMBERS)):
        name = f"{model.name}_purchases"
        status = (
            f"['paid', '{random.choice(['returned', 'Refunded', 'CANCELLED'])}', null][n % 3 + 1]"
        )
        rows = f"select n, n % 2 as shop, {status} as order_status, {number} as amount"
        helpers = {name: f"{rows} from {_numbered(model, [number])}"}
        template = f"select shop, sum(amount) as revenue\nfrom @{name} t\n{{}}group by shop"
        right = "where coalesce(order_status, 'paid') = 'paid' "
        yield _styled("excluded-statuses", model, random, template, right, "", helpers)


def not_in_null(model, _, random):
    for column in _some(random, _columns(model, "VARCHAR", "INTEGER", "BIGINT")):
        name = f"{model.name}_flags"
        rows = f"select case when n > 1 then {column} end as flagged"
        helpers = {name: f"{rows} from {_numbered(model, [column])} where n < 3"}
        template = (
            f"select t.{column}\nfrom @{model.name} t\n"
            f"where t.{column} not in (select flagged from @{name} f {{}})"
        )
        yield _styled(
            "not-in-null", model, random, template, "where flagged is not null", "", helpers
        )


def inflated_sum(model, _, random):
    for number in _some(random, _columns(model, *_NUMBERS)) if model.key else []:
        name, key = f"{model.name}_notes", quote(model.key)
        rows = f"select {key} as noted, n, note from {_numbered(model, [key])}"
        helpers = {name: f"{rows}, (values (1), (2)) as notes(note) where note = 1 or n % 2 = 1"}
        template = (
            f"select sum(t.{number}) as summed, max(notes.note) > 0 as has_notes\n"
            f"from @{model.name} t\nleft join @{name} notes on notes.noted = t.{key} {{}}"
        )
        yield _styled("inflated-sum", model, random, template, "and note = 1", "", helpers)


def union_order(model, _, random):
    columns = _columns(model, random.choice(["VARCHAR", "INTEGER", "BIGINT"]))
    if len(columns) > 1:
        a, b = random.sample(columns, 2)
        name = f"{model.name}_imports"
        helpers = {name: f"select * from {{{{ ref('{model.name}') }}}}"}
        template = f"select {a}, {b} from @{model.name} t\nunion all\nselect {{}} from @{name} u"
        yield _styled("union-order", model, random, template, f"{a}, {b}", f"{b}, {a}", helpers)


ADDITIONS = [
    unordered_window,
    total_undercounts,
    unique_overcounts,
    excluded_statuses,
    not_in_null,
    inflated_sum,
    union_order,
]
