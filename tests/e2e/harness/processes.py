"""Looking at a process that a test started."""

from contextlib import suppress
from pathlib import Path


def descendants(pid):
    """Process id -> command line."""
    found = {}
    with suppress(OSError):
        for task in Path(f"/proc/{pid}/task").glob("*/children"):
            for child in map(int, task.read_text().split()):
                found[child] = Path(f"/proc/{child}/cmdline").read_bytes()
                found |= descendants(child)
    return found
