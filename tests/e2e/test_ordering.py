"""What must happen together, and what must happen in order."""

import ctypes
import os
import signal
import struct
import subprocess
import time

from harness import BINARY, SPEC, clean_environment
from harness.dbt import shared_dbt
from harness.processes import descendants

FAULTY = "select count(invoice_id) as unique_invoices from {{ ref('fct_invoices') }}\n"
IN_CLOSE_WRITE, IN_MOVED_TO = 0x8, 0x80


def workers(pid):
    return [child for child, words in descendants(pid).items() if b"__worker" in words]


def test_both_workers_are_alive_at_once(shop):
    """With the first worker frozen, the second can only appear if it does not wait its turn."""
    command = [BINARY, "verify", shop.root, "--no-cache"]
    env = clean_environment(shared_dbt())
    frozen = set()
    with subprocess.Popen(command, env=env, stdout=subprocess.DEVNULL) as supervisor:
        try:
            deadline = time.monotonic() + 60
            while len(alive := workers(supervisor.pid)) < 2:
                assert supervisor.poll() is None and time.monotonic() < deadline
                for worker in set(alive) - frozen:
                    os.kill(worker, signal.SIGSTOP)
                    frozen.add(worker)
                time.sleep(0.001)
        finally:
            for worker in frozen:
                os.kill(worker, signal.SIGCONT)
    assert supervisor.returncode == 0


def files_written(folders, action):
    """The files that `action` finishes or renames into place, in the order it did so."""
    libc = ctypes.CDLL(None)
    with open(libc.inotify_init1(os.O_NONBLOCK | os.O_CLOEXEC), "rb", buffering=0) as watcher:
        for folder in folders:
            mask = IN_CLOSE_WRITE | IN_MOVED_TO
            assert libc.inotify_add_watch(watcher.fileno(), bytes(folder), mask) >= 0
        action()
        events = watcher.read(1 << 20)
    while events:
        end = 16 + struct.unpack_from("iIII", events)[3]
        yield events[16:end].rstrip(b"\0").decode()
        events = events[end:]


def test_spec_is_on_disk_before_the_sql_changes(shop):
    shop.write({"models/marts/counts.sql": FAULTY})
    shop.build("counts")

    written = list(files_written([shop.root, shop.root / "models/marts"], shop.step8))

    assert written.index(SPEC) < written.index("counts.sql")
    assert "## Model: counts" in shop.read(SPEC)
    assert shop.rows("select * from counts") == [(7,)]
