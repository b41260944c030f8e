"""Runs the real dbt through the program's own forking shim, so that it is imported only once."""

import json
import shutil
import socket
import subprocess
import tempfile
import uuid
from functools import cache
from pathlib import Path

from harness.environment import ROOT, clean_environment


@cache
def _server():
    """It ends with this process, which holds its stdin."""
    env = clean_environment()
    python = Path(shutil.which("dbt", path=env["PATH"])).read_text().splitlines()[0][2:]
    name = f"dbt-workflow-test-{uuid.uuid4()}"
    command = [python, ROOT / "orchestrator/dbt/shim.py", name, "--warm", "--lazy"]
    process = subprocess.Popen(command, env=env, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdout.readline(), "the dbt shim did not start"
    return name, python, process


def shared_dbt():
    """The variables with which the program uses this server in place of starting its own."""
    name, python, _ = _server()
    return {"DBT_WORKFLOW_DBT_SERVER": name, "DBT_WORKFLOW_DBT_SERVER_PYTHON": python}


def run_dbt(args, cwd, env):
    """The exit code and the output."""
    with tempfile.NamedTemporaryFile("r") as log, socket.socket(socket.AF_UNIX) as connection:
        connection.connect(f"\0{_server()[0]}")
        request = {"cwd": str(cwd), "env": env, "args": args, "log": log.name}
        connection.sendall(json.dumps(request).encode() + b"\n")
        with connection.makefile() as replies:
            reply = replies.read()
        output = log.read()
    assert reply, f"dbt crashed:\n{output}"
    return json.loads(reply)["exit"], output
