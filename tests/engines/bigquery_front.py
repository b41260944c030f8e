"""What Google's REST reference says of dry runs, bills and cancellation, which the stand-in lacks.

A dry run is the real analyser's. A query is billed for the whole of each table that it names."""

import json
import pickle
import re
import subprocess
import threading
from dataclasses import dataclass
from pathlib import Path

from engine import INSTALLED, Refused
from stand_in import Front

MIB = 1 << 20
_JOB = re.compile(r"/(?:jobs|queries)/([\w-]+)(/cancel)?")
_BUILD = re.compile(r"create or replace (?:table|view) .*?\bas\s+(.*?)[;\s]*\Z", re.DOTALL)
_OTHER_STATEMENT = re.compile(r"Statement not supported: (\w+?)Statement")
_NOT_IN_A_NAME = re.compile(r"[^\w &%=+:'<>#|-]")


class Analyser:
    """It ends with this process, which holds its stdin."""

    def __init__(self):
        program = [INSTALLED / "zetasql/bin/python", "-I"]
        program += [Path(__file__).with_name("zetasql_server.py")]
        self._process = subprocess.Popen(program, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        self._lock = threading.Lock()

    def __call__(self, method, *arguments):
        with self._lock:
            pickle.dump((method, arguments), self._process.stdin)
            self._process.stdin.flush()
            answer = pickle.load(self._process.stdout)
        if isinstance(answer, str):
            raise Refused(answer)
        return answer


@dataclass
class Job:
    """One of the program's."""

    sql: str
    configuration: dict
    billed: int = 0
    state: str = "DONE"  # or RUNNING, or CANCELLED


def _error(status, reason, message):
    errors = [{"reason": reason, "message": message}]
    return status, {"error": {"code": status, "message": message, "errors": errors}}


class BigQueryFront(Front):
    def __init__(self, behind):
        super().__init__(behind)
        self.analyser = Analyser()
        self.dry_runs = {}  # SQL -> the analyser's refusal, or None
        self.jobs = {}
        self.previewed = []  # the tables whose rows were listed
        # A test sets these. Tables go by their bare names.
        self.sizes = {}
        self.hidden_sizes = {}  # which no dry run shows, as under row-level security
        self.required_filters = {}  # table -> column
        self.stalls = None  # a pattern of the SQL that runs until it is cancelled
        self._tables, self._stalled = {}, {}

    def answer(self, request):
        path = request.path.partition("?")[0]
        if path.endswith("/jobs") and not path.startswith("/upload"):
            return self._insert(request, json.loads(request.body))
        found = _JOB.search(path)
        if found and found[1] in self._stalled:
            return self._about_stalled(found[1], path)
        if request.command == "GET" and path.split("/")[-2] == "tables":
            return self._get_table(path)
        if path.endswith("/data"):
            self.previewed.append(path.split("/")[-2])
        status, reply = self.forward(request)
        if request.command != "GET":
            self._forget(f"{path} {reply}")
        return status, self._with_bill(reply, self.jobs.get(found and found[1]))

    def _get_table(self, url):
        """The stand-in is slow at this, so an answer is kept until dbt names the table."""
        if not (answer := self._tables.get(url)):
            answer = self._tables[url] = self.ask("GET", url)[:2]
        return answer

    def _forget(self, text):
        for url in list(self._tables):
            if url.rpartition("/")[2] in text:
                self._tables.pop(url, None)

    def _table(self, path):
        project, dataset, name = ("shop", *".".join(path).split("."))[-3:]
        url = f"/bigquery/v2/projects/{project}/datasets/{dataset}/tables/{name}"
        status, table = self._get_table(url)
        if status != 200:
            raise Refused(f"Not found: Table {project}:{dataset}.{name} was not found")
        return table

    def _analyse(self, sql):
        """The result's fields, and the tables."""
        paths = self.analyser("table_names", sql)
        tables = {path: self._table(path) for path in paths if "." in ".".join(path)}
        schemas = {path: table["schema"]["fields"] for path, table in tables.items()}
        fields = self.analyser("analyse", sql, schemas)
        for n, field in enumerate(f for f in fields if f["name"].startswith("$")):
            field["name"] = f"f{n}_"
        names = [field["name"].lower() for field in fields]
        if odd := next(filter(_NOT_IN_A_NAME.search, names), None):
            raise Refused(f'Invalid field name "{odd}"')
        return fields, [table["tableReference"] for table in tables.values()]

    def _require_filters(self, sql, tables):
        for name in (table["tableId"] for table in tables):
            column = self.required_filters.get(name)
            if column and not re.search(rf"where .*\b{column}\b\W* (>=|>|=) ", sql):
                raise Refused(
                    f"Cannot query over table '{name}' without a filter over column(s) '{column}' "
                    "that can be used for partition elimination"
                )

    def _dry_run(self, job, sql):
        try:
            self.dry_runs[sql] = None
            fields, tables = self._analyse(sql)
            self._require_filters(sql, tables)
        except Refused as refusal:
            self.dry_runs[sql] = message = str(refusal)
            if other := _OTHER_STATEMENT.search(message):
                statistics = {"query": {"statementType": other[1].upper()}}
                return 200, job | {"status": {"state": "DONE"}, "statistics": statistics}
            is_missing = message.startswith("Not found")
            return _error(*((404, "notFound") if is_missing else (400, "invalidQuery")), message)
        query = {
            "statementType": "SELECT",
            "schema": {"fields": fields},
            "referencedTables": tables,
            "totalBytesProcessed": str(sum(self.sizes.get(t["tableId"], 1000) for t in tables)),
        }
        return 200, job | {"status": {"state": "DONE"}, "statistics": {"query": query}}

    def _insert(self, request, job):
        configuration = job["configuration"]
        sql, name = configuration["query"]["query"], job["jobReference"].get("jobId")
        if configuration.get("dryRun"):
            return self._dry_run(job, sql)
        if "dbt-workflow" not in configuration.get("labels", {}):
            return self._run_for_dbt(request, sql)
        record = self.jobs[name] = Job(sql, configuration)
        sizes = self.sizes | self.hidden_sizes
        tables = {".".join(path).split(".")[-1] for path in self.analyser("table_names", sql)}
        bill = max(sum(sizes.get(table, 0) for table in tables), 10 * MIB * len(tables))
        if bill > int(configuration["query"].get("maximumBytesBilled", bill)):
            return _error(400, "bytesBilledLimitExceeded", "Query exceeded limit for bytes billed")
        record.billed = bill
        if self.stalls and re.search(self.stalls, sql):
            record.state = "RUNNING"
            self._stalled[name] = job, threading.Event()
            return 200, job | {"status": {"state": "RUNNING"}}
        status, reply = self.forward(request)
        return status, self._with_bill(reply, record)

    def _run_for_dbt(self, request, sql):
        """The stand-in would build models that BigQuery refuses."""
        try:
            if build := _BUILD.search(sql):
                self._analyse(build[1])
        except Refused as refusal:
            return _error(400, "invalidQuery", str(refusal))
        answer = self.forward(request)
        self._forget(sql[: build.start(1)] if build else sql)
        return answer

    def _about_stalled(self, name, path):
        job, stopped = self._stalled[name]
        if path.endswith("/cancel"):
            self.jobs[name].state = "CANCELLED"
            stopped.set()
            return 200, {"job": job | {"status": {"state": "RUNNING"}}}
        if stopped.wait(1):
            error = {"reason": "stopped", "message": "Job execution was cancelled"}
            status = {"state": "DONE", "errorResult": error, "errors": [error]}
            return (200, job | {"status": status}) if "/jobs/" in path else _error(400, **error)
        waiting = {"jobComplete": False, "status": {"state": "RUNNING"}}
        return 200, job | waiting

    @staticmethod
    def _with_bill(reply, record):
        if record and "statistics" in reply:
            reply["statistics"].setdefault("query", {})["totalBytesBilled"] = str(record.billed)
        return reply
