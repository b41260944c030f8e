"""Import dbt once, and fork for each call, since start-up is most of a small rebuild.

    python shim.py NAME [--warm] [--lazy]

It listens on the abstract Unix socket NAME, prints a line, and serves until stdin ends. --warm
rehearses a build at once, which pays when many calls follow. --lazy waits for a caller before it
imports anything. Each connection is one call, which dies when the caller hangs up:

    {"cwd", "env", "args", "log", "read_only": {"adapter", "scratch"}, any key of ON_REQUEST}
    {"exit": dbt's 0, 1 or 2, or 3 when the call was not made since it cannot be held read-only}

No project is ever loaded in the serving process, so nothing passes from one call to the next.
"""

from __future__ import annotations

import atexit
import contextlib
import ctypes
import fcntl
import gc
import importlib.util
import json
import os
import select
import signal
import socket
import struct
import sys
import tempfile
import time
import traceback
from typing import Any, NoReturn

from shim_guard import guard
from shim_patches import AT_IMPORT, ON_REQUEST, applied, apply, module, skim_macros

CANNOT_GUARD = 3
PR_SET_PDEATHSIG = 1
CALLS_BEFORE_REHEARSAL = 2  # a rehearsal costs about one call, and makes later ones thrice as fast

OUTPUTS = {
    "duckdb": "{type: duckdb, path: ':memory:'}",
    "postgres": "{type: postgres, host: h, port: 1, user: u, pass: p, dbname: d, schema: s}",
}
REHEARSAL = {
    "dbt_project.yml": "{name: rehearsal, profile: rehearsal}",
    "models/a.sql": "select 1 as id",
    "models/b.sql": "{{ config(materialized='table') }} select id from {{ ref('a') }}",
    "models/b.yml": "models: [{name: b, columns: [{name: id, tests: [unique, not_null]}]}]",
    "models/c.yml": "sources: [{name: c, tables: [{name: c}]}]",
    "seeds/d.csv": "id",
}


def installed_adapters() -> list[str]:
    return [name for name in OUTPUTS if importlib.util.find_spec(f"dbt.adapters.{name}")]


def import_dbt() -> None:
    for patch in AT_IMPORT:
        apply(patch)
    module("dbt.cli.main")
    with contextlib.suppress(ImportError):  # so that the forks need not
        module("dbt.task.build")


def invoke(args: list[str]) -> int:
    result = module("dbt.cli.main").dbtRunner().invoke(args)
    if result.exception is not None:
        print(f"Encountered an error:\n{result.exception}")
        return 2
    return 0 if result.success else 1


def rehearse() -> None:
    """Build a toy project, so that the code that dbt generates on first use is inherited."""
    adapters = installed_adapters()
    if not adapters:
        return
    # Found first, since a rehearsal that could not be cleared away would reach the calls.
    clear_away = [module("dbt_common.events.functions").reset_metadata_vars]
    if adapters[0] == "duckdb":
        manager = module("dbt.adapters.duckdb.connections").DuckDBConnectionManager
        clear_away.insert(0, manager.close_all_connections)
    gc.freeze()  # so that the collection below looks only at what the rehearsal made
    profile = f"rehearsal: {{target: t, outputs: {{t: {OUTPUTS[adapters[0]]}}}}}"
    for name in [name for name in os.environ if name.startswith("DBT_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder, applied(skim_macros):
        os.mkdir(f"{folder}/models")
        os.mkdir(f"{folder}/seeds")
        for name, text in {**REHEARSAL, "profiles.yml": profile}.items():
            with open(f"{folder}/{name}", "w") as file:
                file.write(text)
        # The static parser starts threads, on whose locks a fork would wait for ever.
        flags = ["--no-static-parser", "--no-send-anonymous-usage-stats"]
        flags += ["--log-level", "none", "--log-level-file", "none"]
        flags += ["--project-dir", folder, "--profiles-dir", folder]
        invoke([*(["build", "--select", "+b"] if adapters[0] == "duckdb" else ["parse"]), *flags])
        invoke(["parse", "--no-write-json", *flags])  # this one reads the saved parse
    for step in clear_away:
        step()
    gc.collect()


def die_with(caller: socket.socket) -> None:
    """Have the kernel kill this call, and all that it starts, when the caller hangs up."""
    fcntl.fcntl(caller, fcntl.F_SETOWN, -os.getpid())
    fcntl.fcntl(caller, fcntl.F_SETSIG, signal.SIGKILL)
    fcntl.fcntl(caller, fcntl.F_SETFL, os.O_ASYNC)
    if select.select([caller], [], [], 0)[0]:
        os._exit(0)


def enter(request: dict[str, Any]) -> None:
    log = os.open(request["log"], os.O_WRONLY | os.O_CREAT | os.O_TRUNC | os.O_NOFOLLOW, 0o666)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(log, 1)
    os.dup2(log, 2)
    os.chdir(request["cwd"])
    os.environ.clear()
    os.environ.update(request["env"])
    time.tzset()
    tempfile.tempdir = None
    sys.argv = ["dbt", *request["args"]]


def call(request: dict[str, Any]) -> int:
    sys.dont_write_bytecode = True  # a plugin's would land in the project
    if request.get("read_only") and not apply(guard, request["read_only"]):
        return CANNOT_GUARD
    for key, patch in ON_REQUEST.items():
        if request.get(key):
            apply(patch, request[key])
    return invoke(request["args"])


def answer(caller: socket.socket) -> NoReturn:
    os.setpgid(0, 0)
    try:
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        request = json.loads(caller.makefile("rb").readline().decode(errors="surrogateescape"))
        die_with(caller)
        enter(request)
        code = call(request)
        atexit._run_exitfuncs()  # the adapter closes its database here
        sys.stdout.flush()
        caller.sendall(b'{"exit": %d}\n' % code)
    except BaseException:
        traceback.print_exc()
    finally:
        os.killpg(0, signal.SIGKILL)  # itself, and whatever a hook or a Python model left running
        os._exit(1)


def is_own_user(caller: socket.socket) -> bool:
    credentials = caller.getsockopt(socket.SOL_SOCKET, socket.SO_PEERCRED, struct.calcsize("iII"))
    return bool(struct.unpack("iII", credentials)[1] == os.geteuid())


def wait_for_caller(listener: socket.socket) -> None:
    if 0 in select.select([0, listener.fileno()], [], [])[0]:
        os._exit(0)


def is_time_to_rehearse(listener: socket.socket, calls: int, warm: bool) -> bool:
    """A rehearsal takes one core, so callers that are already waiting get the others first."""
    if not warm:
        return calls >= CALLS_BEFORE_REHEARSAL
    spare_cores = len(os.sched_getaffinity(0)) - 1
    return calls >= spare_cores or not select.select([listener], [], [], 0)[0]


def serve(name: str, warm: bool, lazy: bool) -> NoReturn:
    listener = socket.socket(socket.AF_UNIX)
    listener.bind(f"\0{name}")
    listener.listen(socket.SOMAXCONN)
    print('{"listening": true}', flush=True)
    if lazy:
        wait_for_caller(listener)
    gc.disable()  # imports make little garbage, and looking for it is a third of their time
    import_dbt()
    calls, rehearsed = 0, False
    while True:
        if not rehearsed and is_time_to_rehearse(listener, calls, warm):
            rehearsed = True
            with contextlib.suppress(Exception):  # calls are only slower without it
                rehearse()
        gc.freeze()
        signal.signal(signal.SIGCHLD, signal.SIG_IGN)
        wait_for_caller(listener)
        with listener.accept()[0] as caller:
            sys.stdout.flush()
            if is_own_user(caller) and os.fork() == 0:
                listener.close()
                gc.set_threshold(50_000)
                gc.enable()
                answer(caller)
        calls += 1


if __name__ == "__main__":
    serve(sys.argv[1], "--warm" in sys.argv, "--lazy" in sys.argv)
