"""Wall time, CPU time and memory of a command."""

import resource
import subprocess
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import NamedTuple

from harness import clean_environment
from harness.processes import descendants


class Cost(NamedTuple):
    wall: float
    cpu: float  # of the process and the children that it waited for


def cost(command, cwd, codes=(0,), stdin="", env=None):
    start, used = time.perf_counter(), _children_cpu()
    done = subprocess.run(
        command, cwd=cwd, env=clean_environment(env), input=stdin, capture_output=True, text=True
    )
    spent = Cost(time.perf_counter() - start, _children_cpu() - used)
    assert done.returncode in codes, f"{command}: {done.stdout[-2000:]}{done.stderr[-2000:]}"
    return spent


def _children_cpu():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def middle(costs):
    return Cost(*map(median, zip(*costs, strict=True)))


def typical(measure, runs):
    """The median of some runs, after one that fills the file cache and dbt's saved parse."""
    measure()
    return middle([measure() for _ in range(runs)])


def peak_megabytes(command, cwd, env=None, apart=(b"__gateway",)):
    """The sum of each process's own peak, but for those that `apart` names: by default the
    gateway, which holds DuckDB."""
    peaks = {}
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, cwd=cwd, env=clean_environment(env), **quiet) as process:
        while process.poll() is None:
            for pid, words in {process.pid: b"", **descendants(process.pid)}.items():
                with suppress(OSError, IndexError):
                    status = Path(f"/proc/{pid}/status").read_text()
                    peak = int(status.split("VmHWM:")[1].split()[0])
                    peaks[pid] = 0 if any(name in words for name in apart) else peak
            time.sleep(0.01)
    return sum(peaks.values()) / 1024
