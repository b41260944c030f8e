"""Writes a model again as another author might. Each style must leave its rows as they were."""

import logging
import re
import zlib

import sqlglot
from sqlglot import exp, transforms
from sqlglot.errors import SqlglotError

logging.getLogger("sqlglot").setLevel(logging.ERROR)

CONFIG = re.compile(r"\{\{\s*config\(.*?\)\s*\}\}", re.DOTALL)
REF = re.compile(r"""\{\{\s*ref\(['"](\w+)['"]\)\s*\}\}""")
REF_SCHEMA = "by_ref"
MIRRORS = {exp.EQ: exp.EQ, exp.NEQ: exp.NEQ, exp.LT: exp.GT, exp.GT: exp.LT}
MIRRORS |= {exp.LTE: exp.GTE, exp.GTE: exp.LTE}


def innermost_first(tree, *kinds):
    return reversed(list(tree.find_all(*kinds)))


def with_ctes(query, ctes):
    query.set("with_", exp.With(expressions=ctes) if ctes else None)
    return query


def cte(name, query):
    return exp.CTE(this=query, alias=exp.TableAlias(this=exp.to_identifier(name)))


def is_recursive(tree):
    return any(clause.args.get("recursive") for clause in tree.find_all(exp.With))


def import_and_final(tree):
    if is_recursive(tree):
        return tree
    own, imports = list(tree.ctes), {}
    taken = {one.alias for one in own}
    for table in list(tree.find_all(exp.Table)):
        if table.db == REF_SCHEMA and table.name not in taken:
            imports[table.name] = cte(
                table.name, exp.select("*").from_(f"{REF_SCHEMA}.{table.name}")
            )
            table.set("db", None)
    last = cte("finished", with_ctes(tree, []))
    return with_ctes(exp.select("*").from_("finished"), [*imports.values(), *own, last])


def groups_by_position(tree):
    for select in tree.find_all(exp.Select):
        places = {item.unalias(): n for n, item in enumerate(select.expressions, 1)}
        for key in list((select.args.get("group") or exp.Group()).expressions):
            if key in places and not key.is_int:
                key.replace(exp.Literal.number(places[key]))
    return tree


def groups_by_all(tree):
    for group in list(groups_by_position(tree).find_all(exp.Group)):
        keys = [i for i in group.parent.expressions if not i.find(exp.AggFunc, exp.Window)]
        if len(keys) == len(group.expressions) and all(k.is_int for k in group.expressions):
            group.replace(exp.Group(all=True))
    return tree


def ctes_as_subqueries(tree):
    if is_recursive(tree):
        return tree
    for one in list(tree.ctes):
        one.pop()
        for table in list(tree.find_all(exp.Table)):
            if table.name == one.alias and not table.db:
                alias = one.args["alias"].copy()
                alias.set("this", exp.to_identifier(table.alias_or_name))
                table.replace(exp.Subquery(this=one.this.copy(), alias=alias))
    return with_ctes(tree, [])


def conditions_in_brackets(tree):
    for where in list(tree.find_all(exp.Where)):
        if isinstance(where.parent, exp.Select):
            terms = where.this.flatten() if isinstance(where.this, exp.And) else [where.this]
            where.set("this", exp.and_("1 = 1", *map(exp.paren, terms), wrap=False))
    for join in tree.find_all(exp.Join):
        if join.args.get("on"):
            join.set("on", exp.paren(join.args["on"]))
    return tree


def comparisons_mirrored(tree):
    for test in innermost_first(tree, *MIRRORS):
        if not isinstance(test.right, exp.Any | exp.All):
            test.replace(MIRRORS[type(test)](this=test.right, expression=test.left))
    return tree


def counts_of_one(tree):
    for count in tree.find_all(exp.Count):
        if isinstance(count.this, exp.Star):
            count.set("this", exp.Literal.number(1))
    return tree


def shorthand_spelled_out(tree):
    for between in innermost_first(tree, exp.Between):
        value, low, high = (between.args[part] for part in ("this", "low", "high"))
        ends = [exp.GTE(this=value.copy(), expression=low), exp.LTE(this=value, expression=high)]
        between.replace(exp.paren(exp.and_(*ends)))
    for case in innermost_first(tree, exp.Case):
        for arm in case.args["ifs"] if case.this else []:
            arm.set("this", exp.EQ(this=case.this.copy(), expression=arm.this))
        case.set("this", None)
    return tree


def functions_for_syntax(tree):
    for case in innermost_first(tree, exp.Case):
        arm, *more = case.args["ifs"]
        if not more and not case.this:
            values = [arm.this, arm.args["true"], case.args.get("default") or exp.Null()]
            case.replace(exp.Anonymous(this="if", expressions=values))
    for call in innermost_first(tree, exp.Coalesce):
        if len(call.expressions) == 1:
            call.replace(exp.Anonymous(this="ifnull", expressions=[call.this, *call.expressions]))
    return tree


def names_in_capitals(tree):
    for name in tree.find_all(exp.Identifier):
        if not (isinstance(name.parent, exp.Table) and name.parent.db == REF_SCHEMA):
            name.set("this", name.this.upper())
            name.set("quoted", True)
    return tree


def picks_as_subqueries(tree):
    return tree.transform(transforms.eliminate_distinct_on).transform(transforms.eliminate_qualify)


def filters_as_cases(tree):
    for call in innermost_first(tree, exp.Filter):
        if isinstance(call.this, exp.Count | exp.Sum | exp.Min | exp.Max | exp.Avg):
            holder = call.this.this if isinstance(call.this.this, exp.Distinct) else call.this
            value = holder.expressions[0] if holder.expressions else holder.this
            chosen = "1" if value.is_star else value.copy()
            value.replace(exp.case().when(call.expression.this, chosen))
            call.replace(call.this)
    return tree


def lists_as_alternatives(tree):
    for test in innermost_first(tree, exp.In):
        if 0 < len(test.expressions) <= 3:
            equals = (exp.EQ(this=test.this.copy(), expression=v) for v in test.expressions)
            test.replace(exp.paren(exp.or_(*equals)))
    return tree


def distinct_as_groups(tree):
    for select in tree.find_all(exp.Select):
        is_plain = not select.is_star and not select.find(exp.AggFunc, exp.Window, exp.Group)
        if select.args.get("distinct") and is_plain:
            select.set("distinct", None)
            select.group_by(*map(str, range(1, len(select.expressions) + 1)), copy=False)
    return tree


def cases_as_filters(tree):
    for call in innermost_first(tree, exp.Sum, exp.Count, exp.Min, exp.Max):
        case = call.this
        if not isinstance(case, exp.Case) or case.this or len(case.args["ifs"]) > 1:
            continue
        arm, rest = case.args["ifs"][0], case.args.get("default")
        if not rest:
            only = type(call)(this=arm.args["true"])
            call.replace(exp.Filter(this=only, expression=exp.Where(this=arm.this)))
        elif isinstance(call, exp.Sum) and (arm.args["true"].sql(), rest.sql()) == ("1", "0"):
            call.replace(exp.Anonymous(this="count_if", expressions=[arm.this]))
    return tree


def joins_by_using(tree):
    for join in tree.find_all(exp.Join):
        on = join.args.get("on")
        terms = list(on.flatten()) if isinstance(on, exp.And) else [on]
        sides = [term.unnest_operands() if isinstance(term, exp.EQ) else () for term in terms]
        if all(
            len(s) == 2 and {(type(c), c.name) for c in s} == {(exp.Column, s[0].name)}
            for s in sides
        ):
            join.set("on", None)
            join.set("using", [exp.to_identifier(one.name) for one, _ in sides])
    return tree


def lone_join_turned(tree):
    """A LEFT JOIN becomes a RIGHT JOIN, and an inner one a comma with its keys in WHERE."""
    for select in list(tree.find_all(exp.Select)):
        join, *more = select.args.get("joins") or [None]
        if not join or more or join.method or not join.args.get("on") or select.is_star:
            continue
        if join.side == "LEFT" and not join.kind:
            first, second = select.args["from_"].this, join.this
            select.args["from_"].set("this", second)
            join.set("this", first)
            join.set("side", "RIGHT")
        elif not join.side and join.kind in ("", "INNER"):
            select.where(join.args["on"].pop(), copy=False)
            join.set("kind", None)
    return tree


# sqlglot also prints its own way: keywords in capitals, CAST, and NOT before IN, LIKE and IS NULL.
STYLES = {
    "layered": [import_and_final, groups_by_position, shorthand_spelled_out],
    "nested": [ctes_as_subqueries, conditions_in_brackets, groups_by_all],
    "mirrored": [comparisons_mirrored, counts_of_one, functions_for_syntax, names_in_capitals],
    "portable": [picks_as_subqueries, filters_as_cases, lists_as_alternatives, distinct_as_groups],
    "terse": [cases_as_filters, joins_by_using],
    "turned": [lone_join_turned],
}


def choose(style, case):
    return list(STYLES)[zlib.crc32(case.encode()) % len(STYLES)] if style == "mixed" else style


def restyled(source, style):
    """A model with other Jinja than ref() and config(), or that sqlglot cannot read, stays."""
    sql = REF.sub(rf"{REF_SCHEMA}.\1", CONFIG.sub("", source))
    if re.search(r"\{[{%#]", sql):
        return source
    try:
        tree = sqlglot.parse_one(sql, "duckdb")
        for change in STYLES[style]:
            tree = change(tree)
        sql = tree.sql("duckdb", pretty=True)
    except SqlglotError:
        return source
    sql = re.sub(rf"\b{REF_SCHEMA}\.(\w+)", r"{{ ref('\1') }}", sql)
    return "\n".join([*CONFIG.findall(source), sql, ""])
