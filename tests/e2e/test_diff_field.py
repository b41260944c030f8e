"""Real bugs that came in by an edit: the diff's figures are those of two real builds, and it names
the line."""

from collections import Counter
from pathlib import Path

import pytest

from harness import Project

CASES = Path(__file__).parents[1] / "eval/field/cases"
# For each case, the model whose edit brought the bug, and text on the line that did.
CULPRITS = {
    "cross_join_grows": ("stg_club_settings", "from {{ ref('raw_club_settings') }}"),
    "dedupe_key_drift": ("stg_payouts", "|| payout_status"),
    "incremental_key_changes": ("int_claim_lines_costed", None),  # a full build is the same
    "json_key_case": ("request_file_access", "'filename'"),
    "null_join_key": ("fund_month_changes", "monthly.project_id = spine.project_id"),
    "rate_rows_fanout": ("hourly_utility_cost", "readings.utility = tariffs.utility"),
    "rounded_bucket": ("dim_battery_status", "in (0.9, 1.0)"),
}


def files(part, folder):
    paths = (path for case in CULPRITS for path in (CASES / part / case).glob("*"))
    return {f"{folder}/{p.parent.name}/{p.name}": p.read_bytes() for p in paths}


def build(project):
    project.dbt("run", "--full-refresh")
    with project.warehouse.session(project) as query:
        tables = {path.stem: query(f"from {path.stem}") for path in CASES.glob("before/*/*.sql")}
    return {
        model: [dict(zip(names, row, strict=True)) for row in rows]
        for model, (names, rows) in tables.items()
    }


@pytest.fixture(scope="module")
def edited(tmp_path_factory):
    base = files("seeds", "seeds") | files("staging", "models/staging") | files("before", "models")
    base["dbt_project.yml"] = "{name: shop, profile: shop, models: {+materialized: table}}"
    project = Project.create(tmp_path_factory.mktemp("field") / "shop", base)
    project.dbt("seed")
    before = build(project)
    project.write(files("bugs", "models"))
    after = build(project)
    reports = [project.verify(), project.report("review", "--data")]
    return project, before, after, *({e["model"]: e for e in r["data"]} for r in reports)


def total(rows, column):
    values = [row[column] for row in rows if row[column] is not None]
    return pytest.approx(float(sum(values))) if values else None


def check_against_builds(entry, old, new):
    assert (entry["rows_before"], entry["rows_after"]) == (len(old), len(new))
    for moved in entry["totals"]:
        said = [moved.get(side) and float(moved[side]) for side in ("before", "after")]
        assert said == [total(old, moved["column"]), total(new, moved["column"])]
    for column in entry.get("totals_kept", []):
        assert float(sum(row[column] for row in old)) == total(new, column)
    shared = [name for name in old[0] if name not in entry.get("columns_removed", [])]
    was, now = (Counter(tuple(row[c] for c in shared) for row in rows) for rows in (old, new))
    assert entry["same"] == (was == now)
    if "only_before" in entry:
        assert (entry["only_before"], entry["only_after"]) == (
            (was - now).total(),
            (now - was).total(),
        )
    if "key" in entry:
        was, now = ({tuple(row[c] for c in entry["key"]) for row in rows} for rows in (old, new))
        assert (entry["keys_lost"], entry["keys_gained"]) == (len(was - now), len(now - was))


def test_every_case_is_here():
    assert set(CULPRITS) == {path.name for path in (CASES / "before").iterdir()}


@pytest.mark.parametrize("case", CULPRITS)
def test_the_figures_and_the_line(edited, case):
    project, before, after, verified, reviewed = edited
    for path in (CASES / "before" / case).glob("*.sql"):
        check_against_builds(reviewed[path.stem], before[path.stem], after[path.stem])

    model, text = CULPRITS[case]
    check_against_builds(verified[model], before[model], after[model])
    lines = project.read(f"models/{case}/{model}.sql").splitlines()
    for entry in (verified[model], reviewed[model]):
        movers = [part for part in entry.get("parts", []) if not part["same"]]
        named = [part for part in movers if text in lines[part["line"] - 1]]
        assert named if text else entry["same"] and entry["full_build"]
        for moved in entry["totals"]:
            assert any(t["column"] == moved["column"] for p in movers for t in p["totals"])
