"""Trino, with tables in memory or (`trino-iceberg`) in Iceberg."""

import os
from contextlib import contextmanager, nullcontext
from functools import cache

from engine import Engine
from trino_server import cluster

SHARE = 0.1


class Trino(Engine):
    name = dialect = "trino"
    written_floor = 0.8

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

    def that_updates(self):
        return trino(self.port, "iceberg")


trino = cache(Trino)


@contextmanager
def start(variant):
    running = os.environ.get("TRINO_TEST_PORT")
    with nullcontext(int(running)) if running else cluster() as port:
        yield trino(port, variant or "memory")
