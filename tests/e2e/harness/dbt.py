"""Runs the real dbt through the program's own forking shim, so that it is imported only once.

It is the dbt on PATH, or the one in the folder that TEST_DBT_FOLDER names."""

import json
import shutil
import socket
import subprocess
import tempfile
import uuid
from functools import cache

from harness.environment import ROOT, clean_environment


@cache
def _python(path):
    """The interpreter of the dbt on PATH; None when that is a native program, as dbt 2 is."""
    with open(shutil.which("dbt", path=path or clean_environment()["PATH"]), "rb") as program:
        return program.readline().decode().strip() if program.read(2) == b"#!" else None


@cache
def _server(path):
    """It ends with this process, which holds its stdin."""
    env = clean_environment()
    name = f"dbt-workflow-test-{uuid.uuid4()}"
    command = [_python(path), ROOT / "orchestrator/dbt/shim.py", name, "--warm", "--lazy"]
    process = subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdout.readline(), "the dbt shim did not start"
    return name, process


def shared_dbt(env=None):
    """The variables with which the program uses this server in place of starting its own."""
    path = (env or {}).get("TEST_DBT_FOLDER")
    if not _python(path):
        return {}
    return {
        "DBT_WORKFLOW_DBT_SERVER": _server(path)[0],
        "DBT_WORKFLOW_DBT_SERVER_PYTHON": _python(path),
    }


def run_dbt(args, cwd, env):
    """The exit code and the output."""
    path = env.get("TEST_DBT_FOLDER")
    if not _python(path):
        done = subprocess.run(["dbt", *args], cwd=cwd, env=env, capture_output=True, text=True)
        return done.returncode, done.stdout + done.stderr
    with tempfile.NamedTemporaryFile("r") as log, socket.socket(socket.AF_UNIX) as connection:
        connection.connect(f"\0{_server(path)[0]}")
        request = {"cwd": str(cwd), "env": env, "args": args, "log": log.name}
        connection.sendall(json.dumps(request).encode() + b"\n")
        with connection.makefile() as replies:
            reply = replies.read()
        output = log.read()
    assert reply, f"dbt crashed:\n{output}"
    return json.loads(reply)["exit"], output
