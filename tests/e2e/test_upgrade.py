"""What version 0.2.0 stored opens whole.

written_by_0.2.0/written holds what that program left in written_by_0.2.0/project after `dbt build`,
`step8 --format json`, `pin . dim_customers numbers` and `verify`. Only the project's folder, in the
journal, has been replaced. Never write these files again with a later version.
"""

import json
import shutil
from pathlib import Path

import pytest

from harness import Project, run

STORED = Path(__file__).parent / "written_by_0.2.0"
WRITTEN = STORED / "written"
REPAIRED = ["models/dim_customers.sql", "models/customer_takings.sql"]
SPEC = "technical_spec.md"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    made = Project.create(tmp_path_factory.mktemp("old") / "shop", template=STORED / "project")
    shutil.copytree(WRITTEN / "state", made.root / ".dbt-workflow")
    made.write({".dbt-workflow/.gitignore": "*\n"})
    shutil.copytree(WRITTEN / "verified", made.root / "verified")
    made.write({name: (WRITTEN / name).read_bytes() for name in [*REPAIRED, SPEC]})
    made.build()
    return made


@pytest.fixture
def project(upgraded, tmp_path):
    return upgraded.copy(tmp_path / "shop")


def test_the_journal_is_undone_and_the_settings_and_the_domain_apply(project):
    assert project.run("undo").code == 0
    assert not (project.root / SPEC).exists()
    for name in REPAIRED:
        assert project.read(name) == (STORED / "project" / name).read_text()
    assert project.rows("select count(*) from dim_customers") == [(5,)]

    report = project.verify("--select", "customer_takings", "draft")
    assert [model["name"] for model in report["models"]] == ["customer_takings"]
    assert "spoiled" in report.findings("customer_takings", "value.3")[0]["message"]


def test_the_pins_and_the_spec_still_hold_the_models(project):
    report = project.verify()
    assert report.code == 0
    assert {report.status(model, "pin") for model in ("dim_customers", "numbers")} == {"PASS"}
    assert "email" in report.findings("dim_customers", "pin")[0]["message"]

    project.execute("""update dim_customers set email = 'eve@example.com' where customer_id = 1;
        update numbers set share = share + 1 where n = 7""")
    report = project.verify()
    assert report.findings("dim_customers", "pin")[-1]["moved"] == ["email"]
    assert report.findings("numbers", "pin")[0]["moved"] == ["share"]
    assert "@example.com" not in report.run.stdout


def test_a_repair_keeps_every_line_of_the_spec(project):
    project.write({REPAIRED[0]: (STORED / "project" / REPAIRED[0]).read_text()})
    project.build("dim_customers")
    assert [fix["model"] for fix in project.step8()["fixes"]] == ["dim_customers"]
    assert set((WRITTEN / SPEC).read_text().splitlines()) <= set(project.read(SPEC).splitlines())


def test_the_library_is_measured_anew_and_yet_can_be_read(project):
    path = project.root / ".dbt-workflow/library.json"
    old = json.loads(path.read_text())
    assert project.verify()["reused"] == 0
    assert "@example.com" not in path.read_text()

    # As if the program and the data had been the same.
    new = json.loads(path.read_text())
    old["setting"] = new["setting"]
    for key, block in old["blocks"].items():
        block["brief"] = new["blocks"][key]["brief"]
    path.write_text(json.dumps(old))
    report = project.verify()
    assert report["reused"] == len(old["blocks"]) == 3
    for block in old["blocks"].values():
        for result in block["results"]:
            recalled = report.findings(result["model"], result["check"])
            for now, stored in zip(recalled, result["findings"], strict=True):
                assert stored.items() <= now.items()


def test_the_report_is_shown_in_every_format():
    path = WRITTEN / "step8.json"
    stored = json.loads(path.read_text())
    assert run("report", path, "--format", "json").json["projects"] == stored["projects"]
    for form in ("text", "markdown", "html"):
        done = run("report", path, "--format", form)
        assert done.code == 0
        assert "deduplicate countries before the join" in done.stdout
        assert "leave excluded statuses of orders out of takings" in done.stdout
    assert 'name="structure.3' in run("report", path, "--format", "junit").stdout
    assert run("report", path, "--format", "sarif").json["runs"][0]["results"] == []
