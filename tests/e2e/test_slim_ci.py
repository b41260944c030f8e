"""After dbt's deferred build, what was not built is read from production, and left alone."""

import pytest

from harness.postgres import Postgres
from slim_project import CHANGED, FAULTY, SOUND, in_production, tables_in

DEFER = ["--defer", "--state", "state"]


@pytest.fixture(scope="module")
def production(tmp_path_factory):
    return in_production(tmp_path_factory.mktemp("slim") / "repo")


@pytest.fixture
def project(production, tmp_path):
    return production.copy(tmp_path / "repo")


def checked(report):
    return sorted(model["name"] for model in report["models"])


def check_repair_and_undo(project):
    project.write({"models/absent.sql": FAULTY})
    project.dbt("run", "--select", "state:modified+", *DEFER)
    report = project.verify()
    assert checked(report) == CHANGED
    assert sorted(report["deferred"]) == ["inlined", "people", "towns", "visits"]
    assert report.having("FAIL") == {("absent", "trap.not-in-null")}
    assert not report.having("SKIP")
    assert report.status("absent", "tests") == "PASS"
    assert [finding["rule"] for finding in project.report("review")["findings"]] == [
        "filter-changed"
    ]

    project.execute("delete from prod.absent_count")  # a build there would put the row back
    report = project.step8()
    assert report.code == 0 and sorted(report["built"]) == CHANGED
    assert report.status("absent_count", "unit-tests") == "PASS"
    assert project.rows("select * from ci.absent_people order by 1") == [
        (2, "Ely"),
        (3, "Rye"),
    ]

    assert project.run("undo").code == 0
    assert project.read("models/absent.sql") == FAULTY
    assert project.rows("select * from ci.absent_count") == [(0, 3)]
    assert tables_in(project, "ci") == CHANGED
    assert project.rows("select * from prod.absent_count") == []


def test_follows_a_deferred_build(project):
    check_repair_and_undo(project)


def test_follows_a_deferred_build_on_postgres(tmp_path):
    with Postgres() as server:
        check_repair_and_undo(in_production(tmp_path / "repo", server))


def test_favor_state_passes_over_a_leftover_table(project):
    project.execute("create schema ci; create table ci.people as select 9 as id, 0 as leftover")
    project.write({"models/absent.sql": SOUND, "models/absent_people.sql": FAULTY})
    project.dbt("run", "--select", "state:modified+", *DEFER, "--favor-state")
    project.dbt("compile", "--select", "visits")  # so only the log tells of the build
    report = project.step8()
    assert (report.code, checked(report), report["built"]) == (0, CHANGED, ["absent_people"])
    assert project.rows("from ci.absent_people order by 1") == [(2,), (3,)]
    assert project.rows("from ci.people") == [(9, 0)]
    assert checked(project.verify()) == CHANGED
    assert "people" in checked(project.verify("--no-favor-state"))


def test_an_edit_that_dbt_has_not_built_is_not_deferred(project):
    project.write({"models/absent.sql": SOUND})
    env = {"DBT_ENGINE_DEFER": "True", "DBT_STATE": "nowhere", "DBT_DEFER_STATE": "state"}
    assert project.verify(env=env).having("FAIL") == {("absent", "structure.1")}
    assert project.step8("--target", "ci", env=env).code == 0
    assert tables_in(project, "ci") == ["absent"]
    report = project.verify()  # follows that build
    assert (report.code, checked(report)) == (0, ["absent"])
    assert ("people", "structure.1") in project.verify("--no-defer").having("FAIL")


def test_a_failed_build_is_not_deferred(project):
    project.write({"macros/columns_of.sql": "{% macro columns_of(r) %} nonesuch {% endmacro %}"})
    project.dbt("run", "--select", "state:modified+", *DEFER, check=False)
    report = project.verify("--select", "base:modified+")
    assert checked(report) == ["absent_people"]
    assert report.status("absent_people", "build") == "FAIL"
    assert "is deferred" in project.run("pin", "people").stderr

    (project.root / "state").rename(project.root / "moved")
    assert "--state names one" in project.step8()["error"]["message"]
    assert tables_in(project, "ci") == []


def test_no_change_and_no_state(project):
    report = project.verify("--select", "state:modified+", *DEFER)
    assert (report.code, report.get("models", [])) == (0, [])
    for args, says in [
        (["--defer"], "--defer needs a state"),
        (["--defer", "--state", "models"], "no manifest.json to defer to"),
        (["--select", "state:modified"], "--state"),
        (["--select", "base:new"], "Write base:modified"),
    ]:
        run = project.run("verify", *args)
        assert run.code == 2 and says in run.stdout + run.stderr, args
