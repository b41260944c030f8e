"""Spark, with ANSI mode off as dbt-spark sets it, or (`spark-ansi`) on as Databricks has it."""

import os
from contextlib import contextmanager, nullcontext

from sqlglot import exp

from engine import Engine
from spark_server import server

SHARE = 0.05


class Spark(Engine):
    name = dialect = "spark"
    written_floor = 0.6

    def __init__(self, port, is_ansi):
        super().__init__()
        self.port, self.is_ansi = port, is_ansi

    def output(self, schema):
        # dbt-spark overwrites the plain setting. Spark applies a session's variables after it.
        ansi = {"set:hivevar:spark.sql.ansi.enabled": "true"} if self.is_ansi else {}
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

    def adapt(self, tree):
        for window in tree.find_all(exp.Window):
            if isinstance(window.this, exp.RowNumber) and not window.args.get("order"):
                window.set("order", exp.Order(expressions=[exp.Null()]))
        return tree


@contextmanager
def start(variant):
    running = os.environ.get("SPARK_TEST_PORT")
    with nullcontext(int(running)) if running else server() as port:
        yield Spark(port, variant == "ansi")
