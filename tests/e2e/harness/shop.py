"""The sound base project, tests/e2e/shop, which is built once and then copied."""

import fcntl
import hashlib
import shutil
import sys
from functools import cache
from importlib.metadata import distributions

from harness.environment import ROOT
from harness.project import Project

TEMPLATE = ROOT / "tests/e2e/shop"


@cache
def _built_on_duckdb():
    digest = hashlib.sha256(sys.prefix.encode())
    packages = (p for p in distributions() if p.name.startswith(("dbt", "duckdb")))
    digest.update(repr(sorted((p.name, p.version) for p in packages)).encode())
    for path in sorted([*TEMPLATE.rglob("*.*"), ROOT / "tests/e2e/harness/warehouse.py"]):
        digest.update(path.name.encode() + path.read_bytes())
    home = ROOT / "build/e2e" / digest.hexdigest()[:16]
    home.mkdir(parents=True, exist_ok=True)
    with open(home / "lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (home / "built").exists():
            shutil.rmtree(home / "shop", ignore_errors=True)
            Project.create(home / "shop", template=TEMPLATE).build()
            shutil.rmtree(home / "shop/logs", ignore_errors=True)
            (home / "built").touch()
    return Project(home / "shop")


def copy_shop(repo, folder=".", warehouse=None):
    """The base project, built and committed, in `folder` of a new repository."""
    if warehouse and warehouse.name != "duckdb":
        project = Project.create(repo, template=TEMPLATE, folder=folder, warehouse=warehouse)
        project.build()
        return project
    if folder == ".":
        return _built_on_duckdb().copy(repo)
    project = Project(repo, folder)
    shutil.copytree(_built_on_duckdb().root, project.root, ignore=shutil.ignore_patterns(".git"))
    project.start_history()
    return project
