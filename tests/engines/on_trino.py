"""Trino, with tables in memory or (`trino-iceberg`) in Iceberg."""

import os
import re
from contextlib import contextmanager, nullcontext
from functools import cache

import sqlglot
from sqlglot import exp

from engine import Engine, by_name
from trino_server import cluster

SHARE = 0.05


_DAY = re.compile(r"(.*_|^)(date|day|on)")


def _is_day(value):
    """The cases' tables are not at hand, so a column's name must tell."""
    if isinstance(value, exp.Cast):
        return value.to.is_type("date")
    if isinstance(value, exp.Window | exp.Lead | exp.Lag | exp.Min | exp.Max | exp.Paren):
        return _is_day(value.this)
    return isinstance(value, exp.CurrentDate) or bool(_DAY.fullmatch(value.name))


def _shift_days(node):
    """DuckDB adds days and hours to a date, and subtracts dates."""
    if not isinstance(node, exp.Add | exp.Sub) or not _is_day(node.left):
        return
    day, amount = node.left.copy(), node.right.copy()
    if isinstance(amount, exp.Interval):
        if amount.text("unit").lower().startswith(("hour", "minute", "second")):
            node.left.replace(exp.cast(day, "timestamp"))
    elif _is_day(amount):
        node.replace(
            exp.Anonymous(this="date_diff", expressions=[exp.Literal.string("day"), amount, day])
        )
    else:
        days = amount if isinstance(node, exp.Add) else exp.Neg(this=exp.paren(amount))
        node.replace(
            exp.Anonymous(this="date_add", expressions=[exp.Literal.string("day"), days, day])
        )


def _unnest_series(table):
    series = table.this
    if isinstance(series, exp.GenerateSeries) and table.alias_column_names:
        start, end = series.args.get("start") or exp.Literal.number(0), series.args["end"]
        end = end - 1 if series.args.get("is_end_exclusive") else end
        steps = [series.args["step"]] if series.args.get("step") else []
        values = exp.Anonymous(this="sequence", expressions=[start, end, *steps])
        table.replace(exp.Unnest(expressions=[values], alias=table.args["alias"]))


def _unqualify_using(join):
    """A USING column has only its bare name, which is that of a side that is never padded."""
    names = {name.name for name in join.args.get("using") or []}
    for column in join.parent.find_all(exp.Column) if join.side in ("", "LEFT") else []:
        is_padded = join.side and column.table == join.alias_or_name
        if column.name in names and column.parent_select is join.parent and not is_padded:
            column.set("table", None)


def _call(node, sql, *values):
    node.replace(exp.replace_placeholders(sqlglot.parse_one(sql, "trino"), *values))


def _is_any_of_list(node):
    return isinstance(node, exp.Any) and not node.find(exp.Select)


def _respell_call(node):
    if isinstance(node, exp.Extract) and node.name.lower() == "epoch":
        if isinstance(node.expression.unnest(), exp.Sub):
            _call(node, "(to_milliseconds(?) / 1e3)", node.expression)
    elif isinstance(node, exp.DateFromParts):
        parts = (node.args[part] for part in ("year", "month", "day"))
        _call(node, "cast(format('%d-%d-%d', ?, ?, ?) as date)", *parts)
    elif isinstance(node, exp.IntDiv):
        _call(node, "cast(? as bigint) / ?", node.left, node.right)
    elif isinstance(node, exp.Dayname):
        _call(node, "format_datetime(?, 'EEEE')", node.this)
    elif isinstance(node, exp.EQ) and _is_any_of_list(node.right):
        _call(node, "contains(?, ?)", node.right.this.unnest(), node.left)


class Trino(Engine):
    name = dialect = "trino"
    unread = Engine.unread + r"|::|\binterval\s+\d"
    written_floor = 0.8
    differs = by_name(
        {
            "past the last part, split_part gives NULL": """
                blank_defeats_the_fallback split_gives_blank""",
            "the default strategy merges, so the key names one row": """
                unique_key_names_a_day unique_key_names_a_parent""",
            "its config compares a date with a text": "replay_predicate",
            "its translation asks for the fraction": """
                hours_with_a_fraction holvex_float_division_clock""",
            "after USING, t.* lacks the key": "skeldon_churn_needs_zero_day",
            "a text that is cast to JSON is one string, with no keys": """
                combwick_keeper_contacts cisterna_site_logins""",
            "its test joins a number to a text, which Trino refuses": """
                yestrel_header_amount_on_each_line zolbrin_valued_at_intake_price
                zennick_code_lost_leading_zero""",
        }
    )

    def __init__(self, port, catalog):
        super().__init__()
        self.port, self.catalog = port, catalog
        if catalog == "iceberg":
            self.model_settings = {"+incremental_strategy": "merge"}

    def output(self, schema):
        return {
            "type": "trino",
            "method": "none",
            "http_scheme": "http",
            "host": "127.0.0.1",
            "port": self.port,
            "user": "dbt",
            "database": self.catalog,
            "schema": schema,
            "threads": 4,
        }

    def adapt(self, tree):
        for node in reversed(list(tree.find_all(exp.Func, exp.EQ, exp.IntDiv))):
            _respell_call(node)
        for node in reversed(list(tree.find_all(exp.Add, exp.Sub))):
            _shift_days(node)
        for table in list(tree.find_all(exp.Table)):
            _unnest_series(table)
        for join in tree.find_all(exp.Join):
            _unqualify_using(join)
        return tree

    def that_updates(self):
        return trino(self.port, "iceberg")


trino = cache(Trino)


@contextmanager
def start(variant):
    running = os.environ.get("TRINO_TEST_PORT")
    with nullcontext(int(running)) if running else cluster() as port:
        yield trino(port, variant or "memory")
