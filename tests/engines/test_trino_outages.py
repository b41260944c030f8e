"""An engine that is slow or dies, and a run that is killed: a cause, no edit, no query left."""

import json
import os
import signal
import socket
import subprocess
import threading
import time
from contextlib import ExitStack, contextmanager, suppress

import pytest

from harness import Project
from harness.environment import BINARY, ROOT, clean_environment
from harness.processes import descendants
from on_trino import Trino
from trino_server import ask, cluster

pytestmark = pytest.mark.on("trino")

# `idle` has a fault that step8 repairs, once it has seen the NULL in `buyers`.
QUICK = "select * from (values 1, null) as t (id)"
ENDLESS = "select max(nullif(orderkey, orderkey)) as id from tpch.sf100000.orders"
IDLE = "select id from (values 1, 2) as t (id) where id not in (select id from {{ ref('buyers') }})"


def create(folder, engine, buyers):
    project = Project.create(folder / "shop", warehouse=engine)
    project.write({"models/buyers.sql": buyers, "models/idle.sql": IDLE})
    project.commit()
    project.build()
    return project


@pytest.fixture(scope="module")
def slow(engine, tmp_path_factory):
    return create(tmp_path_factory.mktemp("slow"), engine, ENDLESS)


def our_queries(project):
    """From the engine's own list."""
    schema = project.warehouse.schema(project)
    return [
        query
        for query in ask(project.warehouse.port, "query")
        if query["session"].get("schema") == schema
        and "dbt-workflow" in query["session"]["clientTags"]
    ]


def running(project):
    return [q for q in our_queries(project) if q["state"] not in ("FINISHED", "FAILED")]


def wait_for(condition):
    deadline = time.monotonic() + 120  # less than any timeout of the engine's
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.3)
    return found


def scans(project):
    return [q for q in running(project) if q["queryStats"]["rawInputPositions"] > 1000]


@contextmanager
def step8_in_mid_query(project):
    before = project.sources()
    command = [BINARY, "step8", project.root, "--select", "idle", "--format", "json"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=clean_environment(project.env), **pipes) as process:
        try:
            wait_for(lambda: scans(project))
            yield process
        finally:
            process.kill()
    assert not project.edited(before)


def test_a_slow_engine_gives_skips_that_name_the_timeout(slow):
    before = slow.sources()
    report = slow.step8("--select", "idle", "--query-timeout", "8")
    assert report.code == 3 and not report.having("FAIL"), report.run
    assert "the query was stopped after 8 s" in str(report.findings("idle", "trap.not-in-null"))
    assert not slow.edited(before)
    wait_for(lambda: not running(slow))
    sessions = [query["session"] for query in our_queries(slow)]
    assert {"query_max_run_time": "8s"} in [session["systemProperties"] for session in sessions]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_leaves_no_query_and_no_process(slow, how):
    with step8_in_mid_query(slow) as process:
        children = descendants(process.pid)
        process.send_signal(how)
        process.wait()
    wait_for(lambda: not running(slow))
    wait_for(lambda: not any(map(is_alive, children)))


def is_alive(pid):
    with suppress(OSError), open(f"/proc/{pid}/stat") as status:
        return status.read().rpartition(") ")[2][0] != "Z"
    return False


@pytest.mark.parametrize(
    ("part", "how"), [(b"__gateway", signal.SIGKILL), (b"bridge_server", signal.SIGTERM)]
)
def test_a_part_that_ends_has_its_queries_cancelled_and_asked_again(slow, part, how):
    with step8_in_mid_query(slow) as process:
        first = {query["queryId"] for query in scans(slow)}
        [pid] = [pid for pid, line in descendants(process.pid).items() if part in line]
        os.kill(pid, how)
        wait_for(lambda: first.isdisjoint(query["queryId"] for query in running(slow)))
        wait_for(lambda: scans(slow))
    wait_for(lambda: not running(slow))


def test_an_mcp_server_keeps_its_bridge_and_cancels_the_query_of_a_cancelled_call(slow):
    def send(**message):
        server.stdin.write(json.dumps({"jsonrpc": "2.0", **message}) + "\n")
        server.stdin.flush()

    def query(number, sql):
        call = {"name": "query_database", "arguments": {"sql": sql}}
        send(id=number, method="tools/call", params=call)

    def bridges():
        return [pid for pid, line in descendants(server.pid).items() if b"bridge_server" in line]

    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    command = [BINARY, "mcp", slow.root]
    with subprocess.Popen(command, env=clean_environment(slow.env), **pipes) as server:
        send(id=0, method="initialize", params={"protocolVersion": "2025-06-18"})
        assert "result" in json.loads(server.stdout.readline())
        query(1, "select id from buyers")
        wait_for(lambda: scans(slow))
        [bridge] = bridges()
        send(method="notifications/cancelled", params={"requestId": 1})
        wait_for(lambda: not running(slow))
        query(2, "select 41 + 1 as n")
        assert "42" in server.stdout.readline()
        assert bridges() == [bridge]
    assert not is_alive(bridge)


def test_a_killed_engine_is_named(tmp_path):
    with ExitStack() as server:
        port = server.enter_context(cluster())
        project = create(tmp_path, Trino(port, "memory"), ENDLESS)
        with step8_in_mid_query(project) as process:
            server.close()
            output, _ = process.communicate(timeout=120)
    assert process.returncode in (2, 3)
    assert f"cannot reach Trino at 127.0.0.1:{port}" in output.decode()
    assert not [r for r in json.loads(output)["projects"][0]["results"] if r["status"] == "FAIL"]


@contextmanager
def relay(port, hangs_up):
    """A port that leads to Trino, except for the bytes that `hangs_up` picks."""

    def carry(source, sink):
        with suppress(OSError):
            while data := source.recv(1 << 16):
                if hangs_up(data):
                    break
                sink.sendall(data)
        for end in (source, sink):
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while near := listener.accept()[0]:
                far = socket.create_connection(("127.0.0.1", port))
                for ends in ((near, far), (far, near)):
                    threading.Thread(target=carry, args=ends, daemon=True).start()

    with socket.create_server(("127.0.0.1", 0)) as listener:
        threading.Thread(target=accept, daemon=True).start()
        yield listener.getsockname()[1]


def test_lost_connections_are_made_again_and_every_statement_is_read_only(engine, tmp_path):
    project, cuts = create(tmp_path, engine, QUICK), [1] * 3

    def at_first_reads(data):
        return b'"buyers"' in data and b"dbt-workflow-" in data and cuts and cuts.pop()

    with relay(engine.port, at_first_reads) as port:
        project.write_profile(engine.output(engine.schema(project)) | {"port": port, "retries": 1})
        report = project.verify("--select", "idle")
    assert not cuts and not report.having("SKIP"), report.run
    assert report.status("idle", "trap.not-in-null") == "FAIL"
    assert report["engine_ms"] > 0 and report["bytes"] >= 0
    queries = sorted(our_queries(project), key=lambda query: query["queryId"])
    selects = [q for q in queries if q.get("queryType") == "SELECT"]
    assert 0 < len(selects) <= report["statements"]
    # Outside a transaction of ours, each would have one of its own.
    assert len({query["session"]["transactionId"] for query in selects}) < len(selects)


def test_a_repair_is_taken_back_when_the_engine_goes_as_it_is_built(engine, tmp_path):
    project, outage = create(tmp_path, engine, QUICK), {"is_over": False, "began": False}

    def from_the_build_on(data):
        outage["began"] |= b"create or replace view" in data
        return outage["began"] and not outage["is_over"]

    with relay(engine.port, from_the_build_on) as port:
        project.write_profile(engine.output(engine.schema(project)) | {"port": port, "retries": 1})
        project.commit()
        before = project.sources()
        done = project.run("step8", "--select", "idle", "--gate-timeout", "1s")
        assert outage["began"] and done.code == 2, done
        assert f"cannot reach Trino at 127.0.0.1:{port}" in done.stdout + done.stderr
        assert "models/idle.sql" not in project.edited(before)
        outage["is_over"] = True
        assert project.step8("--select", "idle").code == 0
    assert project.rows("select id from idle") == [(2,)]


PAST_THE_PARSER = """
import json, sys
sys.path.append(sys.argv[1])
from bridge_engine import Run
from bridge_login import log_in
greeting = {"output": json.loads(sys.argv[2]), "run": "test", "timeout_ms": 60000}
adapter, kind = log_in(greeting)
engine = kind(adapter, Run(greeting))
engine.open()
for sql in sys.argv[3:]:
    try:
        print(engine.all_rows(sql)[1])
    except Exception as error:
        print(error.error_name)
engine.close()
"""


def test_the_transaction_alone_refuses_a_write(engine, tmp_path):
    project = Project.create(tmp_path / "shop", warehouse=engine)
    schema = engine.schema(project)
    engine.native(f"create schema {schema}")
    engine.native(f"create table {schema}.kept as select 1 as id")
    writes = ["insert into kept select 2", "create table made as select 1 as id", "drop table kept"]
    python = f"{engine.env['TEST_DBT_FOLDER']}/python"
    modules = ROOT / "orchestrator/bridge"
    command = [python, "-B", "-c", PAST_THE_PARSER, modules, json.dumps(engine.output(schema))]
    said = subprocess.check_output([*command, *writes, "select id from kept"], text=True)
    assert said.split() == ["READ_ONLY_VIOLATION"] * len(writes) + ["[[1]]"]
