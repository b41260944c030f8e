"""Where the program is, and an environment that holds nothing of the developer's own."""

import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
BINARY = ROOT / os.environ.get("TEST_BINARY", "build/dbt-workflow")

_FOREIGN = ("DBT_", "ANTHROPIC_", "OPENAI_", "GITHUB_", "GIT_", "PG", "NO_COLOR")
SANITIZER_EXIT = 86


def clean_environment(changes=None):
    """This Python's dbt comes first on PATH. A change to None removes the variable."""
    env = {name: value for name, value in os.environ.items() if not name.startswith(_FOREIGN)}
    env |= {
        "PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}",
        "DBT_SEND_ANONYMOUS_USAGE_STATS": "false",
        "DO_NOT_TRACK": "1",
        "GIT_CONFIG_GLOBAL": os.devnull,
        "GIT_CONFIG_NOSYSTEM": "1",
        "ASAN_OPTIONS": f"exitcode={SANITIZER_EXIT}",
        "UBSAN_OPTIONS": f"exitcode={SANITIZER_EXIT}:print_stacktrace=1",
    }
    env |= changes or {}
    return {name: str(value) for name, value in env.items() if value is not None}
