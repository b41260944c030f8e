"""Small projects with one fault each, and a view of the processes that a run leaves."""

import os
import subprocess
import time
import uuid
from contextlib import suppress
from pathlib import Path

from harness import BINARY, SPEC, Project, clean_environment
from harness.dbt import shared_dbt

MODEL = "models/people_towns.sql"
FAULTY = """\
select p.person_id, t.town_name
from {{ ref('people') }} as p
left join {{ ref('towns') }} as t on p.town_id = t.town_id
"""
FILES = {
    ".gitignore": "target\nlogs\n*.duckdb*\n",
    "dbt_project.yml": "name: shop\nprofile: shop\nmodels: {+materialized: table}\n",
    "models/people.sql": "select * from (values (1, 1), (2, 1), (3, 2)) as t (person_id, town_id)",
    "models/towns.sql": (
        "select * from (values (1, 'Ely'), (1, 'Ely'), (2, 'Rye')) as t (town_id, town_name)"
    ),
    "models/people.yml": "models: [{name: people, columns: [{name: person_id, tests: [unique]}]}]",
}
RIGHT_ROWS = [(1, "Ely"), (2, "Ely"), (3, "Rye")]
WRONG_ROWS = [(1, "Ely"), (1, "Ely"), (2, "Ely"), (2, "Ely"), (3, "Rye")]


def faulty_project(folder, files=None):
    """Built, with a new model whose join repeats two of its three rows."""
    project = Project.create(folder, FILES | (files or {}))
    project.write({MODEL: FAULTY})
    project.dbt("run")
    return project


def rows(project):
    return sorted(project.rows("select * from people_towns"))


def assert_repaired(project):
    assert rows(project) == RIGHT_ROWS
    assert project.read(MODEL) != FAULTY
    assert project.read(SPEC).count("## Model: people_towns") == 1


# Below the faulty model, so that a test can catch the rebuild in the act: while the project has a
# file `hold`, dbt writes its process id to `reached` and waits.
GATE = {
    "models/gate.py": """\
import os, pathlib, time

def model(dbt, session):
    if os.path.exists("hold"):
        pathlib.Path("reached").write_text(str(os.getpid()))
    while os.path.exists("hold"):
        time.sleep(0.02)
    return dbt.ref("people_towns")
"""
}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.005)


class Started:
    """The program in the background. Its descendants are known by a mark in their environment,
    and those with an empty one by their parent."""

    def __init__(self, *args, own_dbt=False, env=None, **options):
        self.mark = f"MARK_{uuid.uuid4().hex}"
        env = ({} if own_dbt else shared_dbt()) | {self.mark: "1"} | (env or {})
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        command = [BINARY, *map(str, args)]
        self.process = subprocess.Popen(command, env=clean_environment(env), text=True, **options)
        self._seen = set()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        with self.process:
            self.process.kill()

    def family(self):
        """Each live process of the run, as (pid, start time)."""
        parents, marked = {}, set()
        for folder in Path("/proc").glob("[0-9]*"):
            with suppress(OSError):
                fields = (folder / "stat").read_text().rpartition(")")[2].split()
                if fields[0] != "Z":
                    process = (int(folder.name), fields[19])
                    parents[process] = int(fields[1])
                    if self.mark.encode() in (folder / "environ").read_bytes():
                        marked.add(process)
        family = marked | (self._seen & parents.keys())
        pids = {pid for pid, _ in family}
        family |= {process for process, parent in parents.items() if parent in pids}
        self._seen |= family
        return family

    def assert_nothing_is_left(self):
        assert self.process.poll() is not None
        wait_until(lambda: not self.family(), 10)

    def descriptors(self):
        return len(os.listdir(f"/proc/{self.process.pid}/fd"))

    def peak_megabytes(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.partition("VmHWM:")[2].split()[0]) / 1024
