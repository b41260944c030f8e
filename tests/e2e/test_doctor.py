"""doctor names each fault of a set-up, with its cure, and goes on to the rest."""

import pytest

from harness import run
from llm_server import LlmServer, call

SUBJECTS = ["project", "profile", "adapter", "dbt", "sandbox", "warehouse", "git", "llm"]


def examine(project, *args, **options):
    """The exit code, and the checks that did not pass."""
    done = project.run("doctor", "--format", "json", "--gate-timeout", "1ms", *args, **options)
    checks = done.json["checks"]
    assert [check["check"] for check in checks] == SUBJECTS
    return done.code, {check["check"]: check for check in checks if check["status"] != "PASS"}


def test_a_sound_set_up_is_ready(shop):
    before = shop.sources()
    done = shop.run("doctor")
    assert done.code == 0
    assert [line.split()[:2] for line in done.stdout.splitlines()[:8]] == [
        ["PASS", subject] for subject in SUBJECTS
    ]
    assert "12 tables and views" in done.stdout
    assert shop.edited(before) == set()


@pytest.mark.parametrize(
    ("files", "args", "subject", "cause"),
    [
        ({"dbt-workflow.yml": "selct: a"}, [], "project", "selct"),
        ({}, ["--target", "prod"], "profile", "prod"),
        (
            {"profiles.yml": "shop: {target: a, outputs: {a: {type: clickhouse}}}"},
            [],
            "adapter",
            "clickhouse",
        ),
        ({}, ["--dbt-command", "no-such-dbt"], "dbt", "no-such-dbt"),
        ({"models/lost.sql": "select * from {{ ref('nowhere') }}"}, [], "dbt", "nowhere"),
        ({"shop.duckdb": None}, [], "warehouse", "shop.duckdb"),
        ({}, ["--base", "no-such-branch"], "git", "no-such-branch"),
        ({}, ["--llm", "anthropic"], "llm", "ANTHROPIC_API_KEY"),
    ],
)
def test_one_fault_is_blamed_on_its_own_subject(shop, files, args, subject, cause):
    shop.write(files)
    code, troubles = examine(shop, *args)
    assert code == 1
    assert [name for name, check in troubles.items() if check["status"] == "FAIL"] == [subject]
    assert cause in troubles[subject]["message"]
    assert troubles[subject]["hint"]


def test_what_only_weakens_a_run_is_a_warning(shop):
    (shop.repo / ".git").rename(shop.repo / "history")
    code, troubles = examine(shop, "--no-sandbox")
    assert code == 0
    assert {name: check["status"] for name, check in troubles.items()} == {
        "git": "WARN",
        "sandbox": "WARN",
    }


def test_the_llm_is_examined_even_without_a_project(tmp_path):
    with LlmServer("openai", lambda request: call("submit_ready", ready=True)) as llm:
        done = run("doctor", tmp_path, *llm.args, env=llm.env)
    assert done.code == 1
    assert "FAIL  project" in done.stdout
    assert "PASS  llm" in done.stdout


def test_the_duckdb_is_the_one_that_dbt_would_import(shop, tmp_path):
    (tmp_path / "first/duckdb").mkdir(parents=True)
    (tmp_path / "first/duckdb/__init__.py").touch()
    (tmp_path / "first/_duckdb.abi3.so").write_text("no library")
    _, faults = examine(shop, env={"PYTHONPATH": str(tmp_path / "first")})
    assert "first/_duckdb.abi3.so" in faults["warehouse"]["message"]
