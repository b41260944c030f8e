"""dbt-snowflake, on the stand-in fakesnow."""

import json
import re
import threading
from contextlib import contextmanager
from decimal import Decimal

from engine import Engine, by_name
from stand_in import Front, stand_in

SHARE = 0.1


def _rows(names, *rows):
    columns = [
        dict.fromkeys(("length", "precision", "scale"))
        | {"name": name, "type": "text", "nullable": True}
        for name in names
    ]
    data = {"rowtype": columns, "rowset": rows, "total": len(rows), "queryResultFormat": "json"}
    return 200, {"success": True, "data": data | {"queryId": "0"}}


class SnowflakeFront(Front):
    """Keeps each statement, and answers those that a test has an answer for."""

    def __init__(self, behind):
        super().__init__(behind)
        self.ours, self.dbts = [], []  # the bodies of the requests
        self.answers = {}  # a pattern of the SQL -> the columns' names, and then the rows
        self.stalls = None  # a pattern of the SQL that runs until it is cancelled
        self.stalled = {}  # by session
        self._sessions = {}

    def answer(self, request):
        if "login-request" in request.path:
            status, reply = self.forward(request)
            token = reply["data"]["token"]
            reply["data"]["sessionId"] = self._sessions.setdefault(token, len(self._sessions) + 1)
            return status, reply
        if "query-request" not in request.path:
            return self.forward(request)
        body = json.loads(request.body)
        sql, is_ours = body["sqlText"], "dbt-workflow" in str(body.get("parameters"))
        if cancel := re.fullmatch(r"select system\$cancel_all_queries\((\d+)\)", sql):
            self.stalled.get(int(cancel[1]), threading.Event()).set()
            return _rows(["STATUS"], ["cancelled"])
        (self.ours if is_ours else self.dbts).append(body)
        if is_ours and self.stalls and re.search(self.stalls, sql):
            session = self._sessions[request.headers["Authorization"].split('"')[1]]
            self.stalled.setdefault(session, threading.Event()).wait(120)
            error = {"code": "000604", "message": "SQL execution canceled", "success": False}
            return 200, error | {"data": {"sqlState": "57014"}}
        for pattern, answer in self.answers.items():
            if re.search(pattern, sql):
                return _rows(*answer)
        status, reply = self.forward(request)
        if status == 500:  # the client would try it again and again
            error = {"code": "000603", "message": reply["message"][-200:], "success": False}
            return 200, error | {"data": {"sqlState": "XX000"}}
        return status, reply


class Snowflake(Engine):
    name = dialect = "snowflake"
    shouts_names = True  # so a message has them in upper case
    written_floor = 0.7
    differs = by_name(
        {
            "a window must have an order, and is given its partition for one": """
                order_lost_in_the_edit unordered_partition unordered_named_window
                unordered_in_qualify first_of_identical_rows""",
            "the default strategy merges, so the key names one row": """
                unique_key_names_a_day unique_key_names_a_parent""",
            "its translation means something else": """
                integer_division order_list_then_used zone_of_the_session
                last_value_of_default_frame""",
            "MAX_BY is not replayed": "order_arg_max",
            "only the stand-in takes this SQL": "pivot_statement date_with_a_time_after_it",
            "the stand-in fails on arrays, microbatches, LTRIM or an exact sum": """
                gross_margin_of_all_time inflated_cost_of_an_order inflated_by_tags
                replay_microbatch code_short_of_a_zero desk_with_and_without_a_zero
                column_that_follows_the_group""",
        }
    )

    def __init__(self, front):
        super().__init__()
        self.front = front

    def native(self, sql):
        """The stand-in adds decimals up as floats."""
        names, rows = super().native(sql)
        return names, [
            tuple(round(value, 9) if isinstance(value, Decimal) else value for value in row)
            for row in rows
        ]

    def output(self, schema):
        return {
            "type": "snowflake",
            "account": "dummy",
            "user": "dummy",
            "password": "no-password",
            "host": "127.0.0.1",
            "port": self.front.port,
            "protocol": "http",
            "insecure_mode": True,
            "database": "shop",
            "schema": schema,
            "threads": 1,
        }


@contextmanager
def start(variant):
    with stand_in("fakesnow", "--server") as port:
        yield Snowflake(SnowflakeFront(port))
