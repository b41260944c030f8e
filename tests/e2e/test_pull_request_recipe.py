"""The recipe of docs/pull-requests.md, run as it is written."""

import re
import subprocess

from github_server import GitHub
from harness import BINARY, ROOT, clean_environment
from harness.dbt import shared_dbt
from slim_project import CHANGED, FAULTY, in_production, tables_in


def test_from_checkout_to_comment(tmp_path):
    origin = in_production(tmp_path / "origin")
    database = str(origin.root / "shop.duckdb")
    origin.write({"profiles.yml": origin.read("profiles.yml").replace("shop.duckdb", database)})
    origin.commit()
    origin.git("checkout", "-q", "-b", "absentees")
    origin.write({"models/absent.sql": FAULTY})
    origin.commit("change")
    origin.git("checkout", "-q", "main")

    page = (ROOT / "docs/pull-requests.md").read_text()
    recipe = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)[0]
    job = {"BRANCH": "absentees", "REPOSITORY": origin.repo, "PULL_REQUEST": 42}
    with GitHub() as github:
        env = clean_environment(job | github.env | shared_dbt())
        env["PATH"] = f"{BINARY.parent}:{env['PATH']}"
        done = subprocess.run(
            ["sh", "-c", recipe], cwd=tmp_path, env=env, capture_output=True, text=True, timeout=300
        )

    assert done.returncode == 1, done.stdout + done.stderr
    assert "ERROR=0 SKIP=0" in done.stdout  # dbt's own tests see nothing
    assert "trap.not-in-null" in done.stdout
    assert tables_in(origin, "ci") == CHANGED
    (comment,) = github.comments
    assert re.search(r"absent\b.*\b2\b.*\b0\b", comment["body"]), "2 rows before, and none after"
    assert "towns" not in comment["body"]
