"""Compares our verdict on each data test with `dbt test`'s, on copies of built DuckDB projects:
as they are, and again with rows corrupted.

    PYTHONPATH=tests/e2e .venv/bin/python tests/eval/compare_data_tests.py PROJECT...
"""

import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from harness import Project


def our_verdicts(report):
    """Test id -> (status, failures), in dbt's words."""
    verdicts = {}
    for result in report["results"]:
        for finding in result["findings"] if result["check"] == "tests" else []:
            verdicts |= dict.fromkeys(finding.get("tests", []), ("pass", 0))
            if "test" in finding:
                failures = finding.get("numbers", {}).get("failures")
                verdicts[finding["test"]] = finding["test_status"], failures
    return verdicts


def dbt_verdicts(project):
    folder = project.root / "logs/compared"
    only_ours = ["--select", "package:this,test_type:data", "--indirect-selection", "empty"]
    project.dbt("test", *only_ours, "--target-path", folder, check=False)
    results = json.loads((folder / "run_results.json").read_text())["results"]
    return {
        result["unique_id"]: (result["status"], result["failures"])
        for result in results
        if result["unique_id"].startswith("test.")
    }


def corrupt(project, seed=1):
    """In each table: repeats a row, and in others blanks or changes a few columns."""
    chance = random.Random(seed)
    wrong = {"VARCHAR": "'corrupt'", "INTEGER": "-7", "BIGINT": "-7", "DOUBLE": "-7"}
    with project.warehouse.connect(project, read_only=False) as connection:
        listing = "select schema_name, table_name from duckdb_tables() order by all"
        for schema, name in connection.execute(listing).fetchall():
            table = f'"{schema}"."{name}"'
            columns = connection.execute(f"describe {table}").fetchall()
            if chance.random() < 0.6:
                connection.execute(f"insert into {table} from {table} order by rowid limit 1")
            for row, (column, kind, *_) in enumerate(columns):
                if chance.random() < 0.4:
                    value = chance.choice(["null", wrong.get(kind, "null")])
                    where = f"rowid = {row} % (select count(*) from {table})"
                    connection.execute(f'update {table} set "{column}" = {value} where {where}')


def compare(project, label):
    theirs, report = dbt_verdicts(project), project.verify()
    ours = our_verdicts(report)
    differing = {t for t in theirs.keys() | ours.keys() if theirs.get(t) != ours.get(t)}
    statuses = dict(Counter(status for status, _ in theirs.values()))
    print(
        f"{label}: {len(theirs)} tests {statuses}, {len(differing)} differ; "
        f"{len(report.having('FAIL'))} checks FAIL, {len(report.having('SKIP'))} SKIP"
    )
    for test in sorted(differing):
        print(f"  {test}: dbt {theirs.get(test)}, ours {ours.get(test)}")
    return not differing


def main(folders):
    agreed = []
    for folder in map(Path, folders):
        with tempfile.TemporaryDirectory() as scratch:
            project = Project(folder).copy(Path(scratch) / "copy")
            agreed.append(compare(project, f"{folder.name}, clean"))
            corrupt(project)
            agreed.append(compare(project, f"{folder.name}, corrupted"))
    return 0 if agreed and all(agreed) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
