"""A stand-in for Athena's query API on loopback, which has a Trino run the SQL."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl

from trino_server import run

PAGE_ROWS = 20
# The answer to every other call, as dbt lists the relations before it compiles.
EMPTY_GLUE = {
    "DataCatalog": {"Name": "memory", "Type": "GLUE", "Parameters": {"catalog-id": "1"}},
    "DatabaseList": [],
    "TableList": [],
}
ROUTES = {
    r"/query-executions()": "StartQueryExecution",
    r"/query-executions/(\d+)": "GetQueryExecution",
    r"/query-executions/(\d+)/stop": "StopQueryExecution",
    r"/query-executions/(\d+)/results": "GetQueryResults",
}


def _text(value):
    return value if isinstance(value, str) else json.dumps(value)


def _column(column):
    kind = column["typeSignature"]["rawType"]
    sizes = [a["value"] for a in column["typeSignature"]["arguments"]] if kind == "decimal" else []
    return {"Name": column["name"], "Type": kind} | dict(zip(("Precision", "Scale"), sizes))  # noqa: B905


class Athena:
    def __init__(self, port):
        self.port = port
        self.queries = []  # each with its request, and Trino's answer
        self.stopped = set()
        self.stalls = None  # a query that holds this text never ends

    def StartQueryExecution(self, request):
        sql = request["QueryString"]
        stalls = self.stalls and self.stalls in sql
        query = {"request": request, "answer": None if stalls else run(self.port, sql)}
        self.queries.append(query)
        return {"QueryExecutionId": str(next(n for n, q in enumerate(self.queries) if q is query))}

    def StopQueryExecution(self, request):
        self.stopped.add(int(request["QueryExecutionId"]))
        return {}

    def GetQueryExecution(self, request):
        number = int(request["QueryExecutionId"])
        answer, status = self.queries[number]["answer"], {"State": "SUCCEEDED"}
        if not answer:
            status = {"State": "CANCELLED" if number in self.stopped else "RUNNING"}
        elif error := answer.get("error"):
            status = {
                "State": "FAILED",
                "StateChangeReason": f"{error['errorName']}: {error['message']}",
                "AthenaError": {"ErrorCategory": 2 if error["errorType"] == "USER_ERROR" else 1},
            }
        return {"QueryExecution": {"Status": status, "Statistics": {"DataScannedInBytes": 10}}}

    def GetQueryResults(self, request):
        answer = self.queries[int(request["QueryExecutionId"])]["answer"]
        rows = [[column["name"] for column in answer["columns"]], *answer["data"]]
        start = int(request.get("NextToken", 0))
        cells = (
            [{} if value is None else {"VarCharValue": _text(value)} for value in row]
            for row in rows[start : start + PAGE_ROWS]
        )
        columns = {"ColumnInfo": list(map(_column, answer["columns"]))}
        page = {"Rows": [{"Data": row} for row in cells], "ResultSetMetadata": columns}
        more = {"NextToken": str(start + PAGE_ROWS)} if start + PAGE_ROWS < len(rows) else {}
        return {"ResultSet": page} | more


@contextmanager
def athena_before(trino_port):
    """Gives the stand-in and its address."""
    athena = Athena(trino_port)

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            path, _, options = self.path.partition("?")
            route = next((route for route in ROUTES if re.fullmatch(route, path)), None)
            answer = EMPTY_GLUE
            if route:
                request = json.loads(body or "{}") | dict(parse_qsl(options))
                request["QueryExecutionId"] = re.fullmatch(route, path)[1]
                answer = getattr(athena, ROUTES[route])(request)
            reply = json.dumps(answer).encode()
            self.send_response(200)
            self.send_header("Content-Length", str(len(reply)))
            self.end_headers()
            self.wfile.write(reply)

        do_GET = do_POST

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield athena, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
