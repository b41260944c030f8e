"""dbt-bigquery, on the stand-in crucible."""

from contextlib import contextmanager

from sqlglot import exp

from bigquery_front import BigQueryFront
from engine import Engine
from stand_in import stand_in

SHARE = 0.1


class BigQuery(Engine):
    name = dialect = "bigquery"
    written_floor = 0.6

    def __init__(self, front):
        super().__init__()
        self.front = front

    def output(self, schema):
        return {
            "type": "bigquery",
            "method": "oauth-secrets",
            "token": "dummy",
            "api_endpoint": f"http://127.0.0.1:{self.front.port}",
            "project": "shop",
            "dataset": schema,
            "threads": 4,
            "job_retries": 0,
        }

    def adapt(self, tree):
        """A cast takes no precision or length."""
        for type_ in tree.find_all(exp.DataType):
            if type_.is_type("decimal", "varchar"):
                type_.set("expressions", [])
        return tree


@contextmanager
def start(variant):
    with stand_in("crucible", "serve", "--dialect", "bigquery") as port:
        yield BigQuery(BigQueryFront(port))
