"""Spark, with ANSI mode on as in Spark 4 and Databricks, or (`spark-legacy`) off as in Spark 3."""

import json
import os
import re
import urllib.request
from contextlib import contextmanager, nullcontext, suppress
from datetime import date
from pathlib import Path

import sqlglot
from sqlglot import exp

from engine import Engine, Refused, by_name
from engine_pack import needs_updates
from harness import ROOT
from harness.cases import load_cases
from spark_server import server

SHARE = 0.02

UPDATES = re.compile(r"unique_key|snapshot|merge|delete\+insert|microbatch|\A(update|delete) ")


def cases_that_update():
    for case in load_cases():
        texts = [case.sql, case.base, case.after_build, *(case.files | case.committed).values()]
        if needs_updates(case) and any(UPDATES.search(text or "") for text in texts):
            yield case.name
    for path in (ROOT / "tests/eval/field/cases").glob("*/*/*.sql"):
        if "incremental" in path.read_text() and UPDATES.search(path.read_text()):
            yield path.parent.name


def _typed(value):
    """PyHive gives a date as text."""
    is_day = isinstance(value, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", value)
    return date.fromisoformat(value) if is_day else value


def _range_for_series(series):
    if isinstance(series, exp.GenerateSeries) and not series.args.get("step"):
        start, end = series.args.get("start") or exp.Literal.number(0), series.args["end"]
        end = end if series.args.get("is_end_exclusive") else end + 1
        series.replace(exp.Anonymous(this="range", expressions=[start, end]))


class Spark(Engine):
    name = dialect = "spark"
    written_floor = 0.6
    differs = dict.fromkeys(cases_that_update(), "it merges or deletes rows, and Parquet cannot")
    differs |= by_name(
        {
            "every TIMESTAMP is read in the zone that the server sets": """
                zone_named_in_a_text zone_of_the_session""",
            "regexp_replace replaces every match": "first_match_only",
            "collect_list leaves NULL out": "null_in_membership all_null_list_escapes",
            "its translation groups by position, and has no bug": "vendrix_group_by_shadowed_alias",
        }
    )

    def __init__(self, port, is_ansi):
        super().__init__()
        self.port, self.is_ansi = port, is_ansi

    def output(self, schema):
        # dbt-spark always asks for it off, but without the prefix that this server heeds.
        ansi = {"set:hiveconf:spark.sql.ansi.enabled": str(self.is_ansi).lower()}
        return {
            "type": "spark",
            "method": "thrift",
            "auth": "NOSASL",
            "host": "127.0.0.1",
            "port": self.port,
            "schema": schema,
            "threads": 2,
            "poll_interval": 0,
            "server_side_parameters": ansi,
        }

    def query(self, project, sql):
        """A session remembers a table's files, which another may have replaced."""
        for table in sqlglot.parse_one(sql, "duckdb").find_all(exp.Table):
            with suppress(Refused):
                self.native(f"refresh table {table.db or self.schema(project)}.`{table.name}`")
        names, rows = super().query(project, sql)
        return names, [tuple(map(_typed, row)) for row in rows]

    def adapt(self, tree):
        for order in tree.find_all(exp.Ordered):  # or sqlglot adds NULLS LAST to each
            order.set("nulls_first", order.args["nulls_first"] or not order.args.get("desc"))
        for window in tree.find_all(exp.Window):
            if isinstance(window.this, exp.RowNumber) and not window.args.get("order"):
                window.set("order", exp.Order(expressions=[exp.Null()]))
        for table in tree.find_all(exp.Table):
            _range_for_series(table.this)
        return tree

    def setting(self, name):
        return self.native(f"set {name}")[1][0][1]

    def running_jobs(self):
        """The statement of each, from Spark's own list."""
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        home = f"http://127.0.0.1:{self.setting('spark.ui.port')}/api/v1/applications"
        with direct.open(f"{home}/{self.setting('spark.app.id')}/jobs", timeout=60) as reply:
            return [job.get("description", "") for job in json.load(reply) if job["numActiveTasks"]]

    def statements(self):
        """Those that the program has sent, which bear its tag."""
        log = Path(self.setting("spark.test.log")).read_text(errors="replace")
        sent = re.findall(r"Submitting query '(.*?)' with [0-9a-f-]{36}", log, re.DOTALL)
        return [sql for sql in sent if re.search(r"/\* dbt-workflow-[\w-]+ \*/\Z", sql)]


@contextmanager
def start(variant):
    running = os.environ.get("SPARK_TEST_PORT")
    with nullcontext(int(running)) if running else server() as port:
        spark = Spark(port, variant != "legacy")
        earlier = len(spark.statements())
        yield spark
        # With no Databricks to ask, sqlglot's reading of its SQL must do.
        for sql in set(spark.statements()[earlier:]):
            if not sql.startswith("show "):
                sqlglot.parse_one(sql.removeprefix("describe query "), "databricks")
