"""What Snowflake's and Redshift's references refuse, and their stand-ins do not."""

import re
from contextlib import suppress

import sqlglot
from sqlglot import exp

# Before adding one that is not standard SQL's, look it up in the vendor's reference.
_BOTH = """abs avg cast coalesce count date_trunc decimal extract floor greatest grouping lag
    last_value lead least left length listagg lower ltrim max md5 min nullif position rank right
    replace round row_number rtrim sqrt sum translate trim upper"""
FUNCTIONS = {
    "snowflake": f"""{_BOTH} array_agg array_sort array_to_string concat_ws convert_timezone
        date_part datediff dayofweekiso greatest_ignore_nulls hash least_ignore_nulls log max_by
        min_by power regexp_like regexp_substr_all substr try_cast""".split(),
    "redshift": f"{_BOTH} btrim fnv_hash json_serialize mod strtol substring to_hex".split(),
}
_KEYWORDS = "and as by else exists from in not or over select then using when where distinct rollup"
_WORDS = {
    "snowflake": r"\bis (not )?(true|false)\b|\bdistinct on\b|\bsimilar to\b|\bas materialized\b"
    r"|\bfilter \(where\b|\b(row_number|rank)\(\) over \((?![^)]*order by|[^)]*\()",
    "redshift": r"\bis (not )?distinct from\b|\bdistinct on\b|\bas materialized\b|\(values\b"
    r"|\bfilter \(where\b|\brange between\b|\bsubstr\(|\bstring_agg\(|\bgenerate_series\(",
}


def unknown_functions(sql, dialect):
    called = re.findall(r"\b([a-z]\w*)\(", re.sub(r"'[^']*'", "", sql))
    return set(called) - {*FUNCTIONS[dialect], *_KEYWORDS.split()}


def _is_outside_where(node):
    return not isinstance(node.find_ancestor(exp.Where, exp.Select, exp.Join), exp.Where)


def _stored(name):
    return name.name if name.quoted else name.name.upper()


def _wrong_case(tree):
    """A bare name is in upper case, as dbt's columns are unless a statement says otherwise."""
    defined = {_stored(alias.args["alias"]) for alias in tree.find_all(exp.Alias)}
    defined |= {
        _stored(name)
        for alias in tree.find_all(exp.TableAlias)
        for name in [alias.this, *alias.columns]
        if name
    }
    for node in tree.find_all(exp.Column, exp.Table):
        for name in node.parts:
            stored = _stored(name) if isinstance(name, exp.Identifier) else ""
            if stored != stored.upper() and stored not in defined:
                yield f"no such name: {name.sql()}"


def _correlated_in_aggregate(tree):
    for test in tree.find_all(exp.Exists):
        inside = {table.alias_or_name for table in test.find_all(exp.Table, exp.Subquery)}
        is_correlated = any(c.table and c.table not in inside for c in test.find_all(exp.Column))
        if is_correlated and _is_outside_where(test):
            yield f"a correlated subquery outside WHERE: {test.sql()}"


def _rows_as_values(tree):
    for row in tree.find_all(exp.Tuple):
        if not isinstance(row.parent, exp.In | exp.Values | exp.GroupingSets | exp.Rollup):
            yield f"a row as a value: {row.sql()}"


def breaches(sql, dialect):
    """It also raises if sqlglot cannot parse the statement."""
    tree = sqlglot.parse_one(sql, dialect)
    bare = re.sub(r"'[^']*'|--[^\n]*", "''", sql.lower())
    found = {match[0] for match in re.finditer(_WORDS[dialect], bare)}
    found.update(_rows_as_values(tree))
    if dialect == "snowflake":
        found.update(_wrong_case(tree), _correlated_in_aggregate(tree))
    else:
        tests = (test for test in tree.find_all(exp.Is) if isinstance(test.expression, exp.Boolean))
        found.update(f"outside WHERE: {test.sql()}" for test in tests if _is_outside_where(test))
    return found


def _part(breach):
    kind, _, text = breach.partition(": ")
    return f" AS {text}" if kind == "no such name" else text or breach


def _is_models(breach, own, text):
    """A repair may have put a wrong name in a model, so only one that it defines counts."""
    return _part(breach) in text or (breach in own and not breach.startswith("no such name"))


def our_breaches(ours, dbts, dialect):
    """Each with a statement that has it. What a model already had is not ours."""
    found = {
        breach: sql
        for sql in ours
        if not sql.startswith("show ")
        for breach in breaches(sql, dialect)
    }
    for sql in dbts if found else []:
        with suppress(sqlglot.errors.SqlglotError):
            own, text = breaches(sql, dialect), sqlglot.parse_one(sql, dialect).sql()
            found = {b: s for b, s in found.items() if not _is_models(b, own, text)}
    return found
