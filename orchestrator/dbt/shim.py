"""Import dbt once, and fork for each call, since start-up is most of a small rebuild.

    python shim.py NAME [--warm] [--lazy]

It listens on the abstract Unix socket NAME, prints a line, and serves until stdin ends. --warm
rehearses a build at once, which pays when many calls follow. --lazy waits for a caller before it
imports anything. Each connection is one call, which dies when the caller hangs up:

    {"cwd", "env", "args", "log", and any key of ADJUSTMENTS}
    {"exit": 0, 1 or 2}

No project is ever loaded in the serving process, so nothing passes from one call to the next.
"""

from __future__ import annotations

import atexit
import contextlib
import ctypes
import fcntl
import gc
import importlib
import importlib.util
import json
import multiprocessing
import os
import re
import select
import signal
import socket
import struct
import sys
import tempfile
import time
import traceback
from collections.abc import Callable, Iterator
from typing import IO, Any, NoReturn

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


def module(name: str) -> Any:
    return importlib.import_module(name)


def installed_adapters() -> list[str]:
    return [name for name in OUTPUTS if importlib.util.find_spec(f"dbt.adapters.{name}")]


def dump_at_once(value: object, file: IO[str], **options: Any) -> None:
    """Unlike json.dump, json.dumps has a C encoder, and dbt dumps the manifest twice a call."""
    file.write(json.dumps(value, **options))


def import_dbt() -> None:
    # dbt wants only locks of this context. Those of "spawn" need a tracker process, and leave
    # semaphores behind after a kill.
    module("dbt.mp_context")._MP_CONTEXT = multiprocessing.get_context("fork")
    module("json").dump = dump_at_once
    # A class is compiled for each default of a schema, and dbt's only validate, without them.
    module("mashumaro.jsonschema.schema")._default = ignore
    module("dbt.cli.main")
    module("dbt.task.build")


def invoke(args: list[str]) -> int:
    result = module("dbt.cli.main").dbtRunner().invoke(args)
    if result.exception is not None:
        print(f"Encountered an error:\n{result.exception}")
        return 2
    return 0 if result.success else 1


def ignore(*args: Any, **kwargs: Any) -> None:
    pass


@contextlib.contextmanager
def replaced(owner: object, name: str, value: object) -> Iterator[None]:
    original = getattr(owner, name)
    setattr(owner, name, value)
    try:
        yield
    finally:
        setattr(owner, name, original)


@contextlib.contextmanager
def skimming_macros() -> Iterator[None]:
    """Reading the bodies of dbt's macros and linking them is much of a first parse, and
    generates no code. A macro still runs from its whole text."""
    jinja = module("dbt.parser.macros").jinja
    parse = jinja.parse

    def parse_header(text: str) -> Any:
        header = re.match(r"\s*{%-?\s*macro\s.*?%}", text, re.DOTALL)
        return parse(f"{header[0]}{{% endmacro %}}" if header else text)

    loader = module("dbt.parser.manifest").ManifestLoader
    with replaced(jinja, "parse", parse_header), replaced(loader, "macro_depends_on", ignore):
        yield


def rehearse() -> None:
    """Build a toy project, so that the code that dbt generates on first use is inherited."""
    adapters = installed_adapters()
    if not adapters:
        return
    gc.freeze()  # so that the collection below looks only at what the rehearsal made
    profile = f"rehearsal: {{target: t, outputs: {{t: {OUTPUTS[adapters[0]]}}}}}"
    for name in [name for name in os.environ if name.startswith("DBT_")]:
        del os.environ[name]
    with tempfile.TemporaryDirectory() as folder, skimming_macros():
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
    if adapters[0] == "duckdb":
        module("dbt.adapters.duckdb.connections").DuckDBConnectionManager.close_all_connections()
    module("dbt_common.events.functions").reset_metadata_vars()
    gc.collect()


def open_duckdb_read_only(scratch: str) -> None:
    """The adapter always opens its file for writing, and so creates a missing one."""
    duckdb = module("duckdb")
    connect = duckdb.connect

    def connect_to_read(database: str = ":memory:", **options: Any) -> Any:
        if database.startswith((":memory:", "md:", "motherduck:")) or "://" in database:
            return connect(database, **options)
        if not os.path.exists(database):
            database = os.path.join(scratch, os.path.basename(database))
            connect(database).close()
        return connect(database, **{**options, "read_only": True})

    duckdb.connect = connect_to_read


def compile_past_errors(_: bool) -> None:
    task = module("dbt.task.compile").CompileTask
    task.raise_on_first_error = lambda self: False
    task.MARK_DEPENDENT_ERRORS_STATUSES = []


def replace_files(stand_ins: dict[str, str]) -> None:
    """One file that dbt cannot parse would otherwise leave the whole project without a manifest."""
    reader = module("dbt.parser.read_files")
    load = reader.load_file_contents
    reader.load_file_contents = lambda path, **options: stand_ins.get(
        os.path.realpath(path), load(path, **options)
    )


def assume_incremental(_: bool) -> None:
    """Compile the incremental branch whether or not the table exists."""
    generator = module("dbt.clients.jinja").MacroGenerator
    call = generator.__call__

    def call_macro(self: Any, *args: Any, **kwargs: Any) -> Any:
        if self.macro.name == "is_incremental" and self.context["execute"]:
            return self.context["config"].get("materialized") == "incremental"
        return call(self, *args, **kwargs)

    generator.__call__ = call_macro


def drop_dangling_readers(_: bool) -> None:
    """Disable an exposure or a metric that names a missing node, as dbt does a test."""
    parser = module("dbt.parser.manifest")
    fail = parser.invalid_target_fail_unless_test
    parser.invalid_target_fail_unless_test = lambda node, **details: (
        fail(node=node, **details) if node.resource_type == "model" else None
    )
    parser.ManifestLoader.write_manifest_for_partial_parse = ignore


def write_less(_: bool) -> None:
    """dbt writes the manifest after parsing, and again with the compiled code. We read only the
    second, and a saved parse that served this call will serve the next."""
    parser = module("dbt.parser.manifest")
    parser.write_manifest = parser.write_semantic_manifest = ignore
    save = parser.ManifestLoader.write_manifest_for_partial_parse
    parser.ManifestLoader.write_manifest_for_partial_parse = lambda self: (
        None if self.partially_parsing else save(self)
    )


ADJUSTMENTS: dict[str, Callable[[Any], None]] = {
    "read_only": open_duckdb_read_only,
    "write_less": write_less,
    "past_errors": compile_past_errors,
    "stand_ins": replace_files,
    "incremental": assume_incremental,
    "drop_dangling": drop_dangling_readers,
}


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
    for key, adjust in ADJUSTMENTS.items():
        if request.get(key):
            adjust(request[key])


def answer(caller: socket.socket) -> NoReturn:
    os.setpgid(0, 0)
    try:
        ctypes.CDLL(None).prctl(PR_SET_PDEATHSIG, signal.SIGKILL)
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        request = json.loads(caller.makefile("rb").readline().decode(errors="surrogateescape"))
        die_with(caller)
        enter(request)
        code = invoke(request["args"])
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
