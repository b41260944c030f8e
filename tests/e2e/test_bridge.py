"""The bridge's own process, over a stub of an adapter. tests/engines has it on real ones."""

import json
import os
import socket
import subprocess
import sys
import time

import pytest

from harness import Project
from harness.environment import ROOT, clean_environment

# A statement is Python, which gives the rows.
ENGINE = """
import itertools, pathlib, threading
from datetime import datetime, timezone
from decimal import Decimal
from bridge_engine import *

losses = iter([True, True])

def fail(error):
    raise error

class Stub(Engine):
    def open(self):
        self.cancelled = threading.Event()
    def query(self, sql):
        self.count(engine_ms=2, bytes_read=3)
        return Result(["a"], eval(sql))
    def wait(self, path):
        pathlib.Path(path).write_text("running")
        self.cancelled.wait()
        pathlib.Path(path).write_text("cancelled")
    def cancel(self):
        self.cancelled.set()
    def explain(self, error):
        return Failure(str(error))
    describe = catalog = None

ENGINE = Stub
"""
DBT = {
    "dbt/__init__.py": "",
    "dbt/adapters/stub.py": """
from types import SimpleNamespace as Of
credentials = Of(translate_aliases=dict, from_dict=lambda output: Of(**output))
Plugin = Of(credentials=credentials, adapter=lambda config, context: Of(config=config))
""",
    "dbt_common/__init__.py": "",
    "dbt_common/events/event_manager_client.py": "def cleanup_event_logger(): pass",
}
OUTPUT = {"type": "stub", "database": "lake", "login": {"password": "hunter2"}}


class Caller:
    def __init__(self, address):
        self.socket = socket.socket(socket.AF_UNIX)
        self.socket.settimeout(60)
        self.socket.connect(address)
        self.replies = self.socket.makefile()
        self.send(output=OUTPUT, run="r", timeout_ms=1000)

    def send(self, **message):
        self.socket.sendall(json.dumps(message).encode() + b"\n")

    def start(self, sql, **caps):
        caps = {"max_rows": 9, "max_value_bytes": 99, "max_bytes": 999} | caps
        self.send(op="query", sql=sql, **caps)

    def reply(self):
        return json.loads(self.replies.readline())

    def ask(self, sql, **caps):
        self.start(sql, **caps)
        return self.reply()

    def wait(self, path):
        self.start(f"self.wait({str(path)!r})")
        becomes(path, "running")


def becomes(path, text):
    deadline = time.monotonic() + 60
    while not path.exists() or path.read_text() != text:
        assert time.monotonic() < deadline
        time.sleep(0.01)


@pytest.fixture
def bridge(tmp_path):
    for name, text in {"bridge_stub.py": ENGINE, **DBT}.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    env = clean_environment({"PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}/orchestrator/bridge"})
    with socket.socket(socket.AF_UNIX) as listener:
        listener.bind("")
        listener.listen()
        script = f"import bridge_server; bridge_server.main({listener.fileno()}, 'stub')"
        command = [sys.executable, "-BSc", script]
        fds = [listener.fileno()]
        with subprocess.Popen(command, env=env, stdin=subprocess.PIPE, pass_fds=fds) as process:
            process.address = listener.getsockname()
            yield process


def test_values_are_text_within_their_caps(bridge):
    caller = Caller(bridge.address)
    noon = "datetime(2024, 1, 2, 12, 0, 0, 500000, timezone.utc)"
    reply = caller.ask(f"[[v] for v in (None, True, Decimal('1E+2'), {noon}, 'a\\0b', [1])]")
    assert reply["values"] == [None, "true", "100", "2024-01-02 12:00:00.5+00", "a\x1ab", "[1]"]
    assert reply["usage"] == {"statements": 1, "engine_ms": 2, "bytes": 3}
    assert not reply["truncated"]

    endless = "itertools.repeat(['x' * 1000])"
    reply = caller.ask(endless, max_rows=2, max_value_bytes=3)
    assert reply["values"] == ["xxxx"] * 2 and reply["truncated"]
    assert len(caller.ask(endless, max_rows=10**9, max_bytes=200)["values"]) == 2


def test_errors_keep_their_kind_and_lose_their_secrets(bridge):
    caller = Caller(bridge.address)
    assert caller.ask("fail(Unreachable('down'))")["may_clear"]  # at once, for the gate
    reply = caller.ask("fail(BadData('not a number'))")
    assert reply["error"] == "Data Error: not a number" and reply["is_refusal"]
    reply = caller.ask("fail(ValueError(self.credentials.login))")
    assert reply["error"] == "{'password': '*****'}" and not reply["is_refusal"]

    assert caller.ask("[[1]]")["values"] == ["1"]
    reply = caller.ask("fail(Unreachable('down')) if next(losses, False) else [[2]]")
    assert reply["values"] == ["2"] and reply["usage"]["statements"] == 3


def test_a_query_ends_with_a_cancellation_its_caller_or_the_program(bridge, tmp_path):
    callers = {name: Caller(bridge.address) for name in ("cancels", "hangs_up", "stays")}
    for name, caller in callers.items():
        caller.wait(tmp_path / name)

    callers["cancels"].send(op="cancel")
    assert callers["cancels"].reply()["error"] == "the query was cancelled"
    assert callers["cancels"].ask("[[1]]")["values"] == ["1"]
    callers["hangs_up"].socket.shutdown(socket.SHUT_RDWR)
    becomes(tmp_path / "cancels", "cancelled")
    becomes(tmp_path / "hangs_up", "cancelled")
    assert (tmp_path / "stays").read_text() == "running"

    bridge.stdin.close()
    bridge.wait(60)
    assert (tmp_path / "stays").read_text() == "cancelled"


def on_trino(folder, adapter):
    """A project whose dbt-trino is this text."""
    project = Project.create(folder / "shop")
    project.write_profile({"type": "trino", "host": "127.0.0.1", "password": "hunter2"})
    project.write({"site/dbt/__init__.py": "", "site/dbt/adapters/trino.py": adapter})
    project.env["PYTHONPATH"] = project.root / "site"
    return project


def warehouse_check(project):
    done = project.run("doctor", "--format", "json", own_dbt=True)
    [check] = [check for check in done.json["checks"] if check["check"] == "warehouse"]
    assert check["status"] == "FAIL"
    return str(check)


def test_the_adapter_cannot_write_to_the_project(tmp_path):
    project = on_trino(tmp_path, "open('written_by_' + __import__('sys').argv[-1], 'w')")
    assert "Permission denied: 'written_by_trino'" in warehouse_check(project)


def test_a_login_gets_the_variables_that_dbt_takes_from_dotenv(tmp_path):
    adapter = "import os; raise Exception([name for name in os.environ if '_OF_' in name])"
    project = on_trino(tmp_path, adapter)
    manifest = {"metadata": {"dbt_version": "1.12.0"}}
    dotenv = "ROLE_OF_LOGIN=a\nLD_OF_LOADER=b\n"
    project.write({".env": dotenv, "target/manifest.json": json.dumps(manifest)})
    assert "['ROLE_OF_LOGIN']" in warehouse_check(project)


@pytest.mark.parametrize(
    ("adapter", "cause"),
    [
        ("import absent_client", "-m pip install dbt-trino"),
        ("import os; os.write(2, b'no luck'); os._exit(7)", "exited with 7: no luck"),
    ],
)
def test_an_adapter_that_does_not_load_is_named(tmp_path, adapter, cause):
    assert cause in warehouse_check(on_trino(tmp_path, adapter))
