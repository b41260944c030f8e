"""What we read in dbt's place, against dbt's own reading. What we do not know, dbt is asked."""

import json

import pytest
import yaml

from harness import ROOT, Project

DATA = ROOT / "tests/unit/data"
PROFILE = """
shop:
  target: "{target}"
  outputs:
    dev: &dev {{type: duckdb, path: "{path}", schema: dev}}
    Prod: {{<<: *dev, schema: prod}}
"""
MODEL = {"models/a.sql": "select 1 as id"}


def test_dbt_renders_the_jinja_cases_as_we_do():
    """tests/unit/test_profile.c holds our renderer to the same file."""
    renderer = pytest.importorskip("dbt.config.renderer")
    variables = {"HOST": "Db.Example", "PORT": "5433", "EMPTY": "", "DBT_ENV_SECRET_A": "Hush"}
    pytest.importorskip("dbt_common.context").set_invocation_context(variables)
    render = renderer.ProfileRenderer({"n": 3}).render_value
    for cases in yaml.safe_load((DATA / "jinja.yml").read_text()).values():
        assert [[template, render(template)] for template, _ in cases] == cases


def test_dbts_reader_takes_the_same_from_a_dotenv_file(tmp_path):
    dotenv = pytest.importorskip("dotenv", reason="it comes with dbt 1.12")
    sample = yaml.safe_load((DATA / "dotenv.yml").read_text())
    (tmp_path / ".env").write_bytes(sample["text"].encode())
    found = dotenv.dotenv_values(tmp_path / ".env")
    assert {name: text for name, text in found.items() if text is not None} == sample["variables"]


def test_a_dotenv_file_counts_if_it_does_for_this_dbt(tmp_path):
    profile = PROFILE.format(target="{{ env_var('T', 'dev') }}", path="shop.duckdb")
    project = Project.create(tmp_path, MODEL | {"profiles.yml": profile, ".env": "T=Prod"})
    project.dbt("run")
    theirs = json.loads(project.read("target/manifest.json"))["nodes"]["model.shop.a"]["schema"]
    assert project.verify()["target"].lower() == theirs


def test_jinja_that_we_do_not_know_is_rendered_by_dbt(tmp_path):
    pytest.importorskip("dbt.config.renderer")
    path = "{% for part in ['sh', 'op'] %}{{ part }}{% endfor %}.duckdb"
    files = MODEL | {"profiles.yml": PROFILE.format(target="{{ env_var('T') | title }}", path=path)}
    project = Project.create(tmp_path, files)
    project.env["T"] = "prod"
    project.dbt("run")
    report = project.verify()
    assert report.code == 0 and report["target"] == "Prod"

    project.write({"profiles.yml": PROFILE.format(target="dev", path="{{ env_var('T')|as_bool }}")})
    error = project.verify(env={"T": "hush"})["error"]
    assert "`path`: dbt cannot render" in error["message"] and "hush" not in json.dumps(error)
