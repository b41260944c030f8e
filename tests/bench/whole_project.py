"""What a built project costs: as it is, on a first run, and after an edit. It is copied first."""

import json
import shutil
import tempfile
from contextlib import contextmanager
from pathlib import Path

from harness import BINARY, Project
from timing import cost, typical

VERIFY = [BINARY, "verify", "--no-cache"]
ANY = (0, 1)


@contextmanager
def copied(folder):
    """With all its files committed, and built again so that dbt's artifacts are its own."""
    with tempfile.TemporaryDirectory() as home:
        project = Project(Path(home) / Path(folder).name)
        left_out = shutil.ignore_patterns(".git", ".dbt-workflow", "target", "logs")
        shutil.copytree(folder, project.root, symlinks=True, ignore=left_out)
        project.write({".gitignore": "target/\nlogs/\ndbt_packages/\n*.duckdb*\n.user.yml\n"})
        project.start_history()
        project.dbt("run")
        yield project


def untouched(project):
    """Of verify, and of dbt test."""
    ours = typical(lambda: cost(VERIFY, project.root, ANY), 3)
    return ours, cost(["dbt", "test"], project.root, ANY)


def _last_mart(project):
    """The table with the most SQL that no model reads."""
    manifest = json.loads(project.read("target/manifest.json"))
    models = [node for node in manifest["nodes"].values() if node["resource_type"] == "model"]
    read = {parent for node in models for parent in node["depends_on"]["nodes"]}
    marts = [
        n for n in models if n["unique_id"] not in read and n["config"]["materialized"] == "table"
    ]
    return max(marts, key=lambda node: len(node["raw_code"]))


def edited(project):
    """Of the first verify after a mart has gained a column and is built: of it, and of all."""
    mart = _last_mart(project)
    file, costs = mart["original_file_path"], []
    source = project.read(file)
    cost(VERIFY, project.root, ANY)
    for n, selection in enumerate([["--select", mart["name"]], []]):
        project.write({file: f"select *, {n} as added from (\n{source}\n) as unchanged"})
        project.dbt("run", "--select", mart["name"])
        costs.append(cost([*VERIFY, *selection], project.root, ANY))
    project.write({file: source})
    project.dbt("run", "--select", mart["name"])
    return costs


def first_run(project):
    """Of verify with no compiled SQL at hand, and of dbt compile. Both have dbt's saved parse."""
    theirs = cost(["dbt", "compile"], project.root)
    shutil.rmtree(project.root / ".dbt-workflow")
    (project.root / "target/manifest.json").unlink()
    return cost(VERIFY, project.root, ANY), theirs
