"""The GitHub Action's step, given what a runner gives it."""

import json
import subprocess
from pathlib import Path

import pytest
import yaml

from harness import BINARY, ROOT, clean_environment
from harness.dbt import shared_dbt


@pytest.fixture
def step(shop, tmp_path):
    """Runs the step on `shop`. Gives the process, its outputs and the job summary."""
    action = yaml.safe_load((ROOT / "action.yml").read_text())["runs"]["steps"][-1]
    outputs, summary = tmp_path / "outputs", tmp_path / "summary"

    def run_step(command, base, args=""):
        inputs = {"COMMAND": command, "PROJECT": ".", "BASE": base, "ARGS": args}
        env = {f"INPUT_{name}": value for name, value in inputs.items()}
        assert set(env) <= set(action["env"])
        env |= {"GITHUB_OUTPUT": outputs, "GITHUB_STEP_SUMMARY": summary, "RUNNER_TEMP": tmp_path}
        env = clean_environment(env | shared_dbt() | {"GITHUB_ACTION_PATH": ROOT})
        env["PATH"] = f"{BINARY.parent}:{env['PATH']}"
        summary.touch()
        done = subprocess.run(
            ["bash", "-c", action["run"]], cwd=shop.root, env=env, capture_output=True, text=True
        )
        written = dict(line.split("=", 1) for line in outputs.read_text().splitlines())
        return done, written, summary.read_text()

    return run_step


def test_a_fail_fails_the_step_and_leaves_every_report(shop, step):
    yml = "models: [{name: thin, columns: [{name: order_id}, {name: status}]}]"
    sql = "select order_id from {{ ref('stg_orders') }}"
    shop.write({"models/thin.sql": sql, "models/thin.yml": yml})
    shop.build("thin")
    shop.commit()

    done, outputs, summary = step("verify", "HEAD~1", '--task "list orders" --task $(touch${IFS}x)')

    assert (done.returncode, outputs["exit-code"]) == (1, "1"), done.stderr
    assert "thin" in summary
    assert "FAIL" in done.stdout
    assert json.loads(Path(outputs["json"]).read_text())["projects"][0]["outcome"] == "fail"
    assert json.loads(Path(outputs["sarif"]).read_text())["runs"][0]["results"]
    assert not (shop.root / "x").exists()


def test_review_writes_its_comment_to_the_summary(shop, step):
    shop.write({"models/staging/stg_orders.sql": "select order_id from {{ ref('raw_orders') }}"})
    done, outputs, summary = step("review", "0" * 40, "--fail-on never")
    assert (done.returncode, outputs["exit-code"]) == (0, "0"), done.stderr
    assert "column-removed" in summary and "stg_orders" in summary


def test_a_usage_error_is_passed_on(step):
    done, outputs, _ = step("verify", "", "--selct a")
    assert (done.returncode, outputs) == (2, {"exit-code": "2"})
    assert "Did you mean --select?" in done.stderr
