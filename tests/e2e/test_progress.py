"""Long work says on a terminal what it is doing, and leaves nothing of that behind."""

import os
import pty
import subprocess
from contextlib import suppress

import pytest

from harness import BINARY, Project, clean_environment

pytestmark = pytest.mark.wide


def test_a_slow_step_is_shown_only_on_a_terminal(tmp_path):
    project = Project.create(tmp_path / "p", {"models/a.sql": "select {{ 1 }} as id"})
    slow = tmp_path / "slow-dbt"
    slow.write_text('#!/bin/sh\nsleep 3\nexec dbt "$@"\n')
    slow.chmod(0o755)
    command = [BINARY, "verify", "--dbt-command", slow]
    env = clean_environment({"TERM": "xterm"})
    screen, terminal = pty.openpty()
    shown = b""
    with subprocess.Popen(
        command, cwd=project.root, env=env, stdout=subprocess.DEVNULL, stderr=terminal
    ):
        os.close(terminal)
        with suppress(OSError):
            while chunk := os.read(screen, 4096):
                shown += chunk
    os.close(screen)
    assert b"running dbt" in shown and shown.endswith(b"\r\033[K")
    project.write({"models/a.sql": "select {{ 2 }} as id"})
    piped = subprocess.run(command, cwd=project.root, env=env, capture_output=True)
    assert b"running dbt" not in piped.stdout + piped.stderr
