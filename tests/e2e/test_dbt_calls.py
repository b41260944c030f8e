"""Finding dbt, what it is given, and what is said when it misbehaves."""

import json
import os
import shutil
import sys

import pytest

import fleet
from harness import Project, clean_environment
from renamed_dbt import renaming

DBT = shutil.which("dbt", path=clean_environment()["PATH"])
NO_DBT = "/usr/bin:/bin"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    return fleet.faulty_project(tmp_path_factory.mktemp("calls") / "p")


@pytest.fixture
def project(built, tmp_path):
    return built.copy(tmp_path / "p")


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


def fake_dbt(path, body):
    """A command in the tests' own Python, so that the gateway still finds DuckDB."""
    return script(path, f"#!{sys.executable}\nimport json, os, sys, time\n{body}\n")


@pytest.mark.parametrize(
    "body, said, advised",
    [
        ("time.sleep(600)", "did not end within 1 s", "--dbt-timeout"),
        ("os.kill(os.getpid(), 9)", "signal 9", "dbt.log"),
        ("sys.exit('No module named dbt')", "No module named dbt", "dbt compile"),
        ("pass", "exited with 0", "dbt compile"),
    ],
)
def test_a_dbt_that_misbehaves_is_named(project, tmp_path, body, said, advised):
    before = project.sources()
    command = fake_dbt(tmp_path / "bin/dbt", body)
    report = project.step8("--dbt-command", command, "--dbt-timeout", "1s")
    assert report.code == 2 and not project.edited(before)
    assert said in report["error"]["message"] and advised in report["error"]["hint"]


def test_a_dbt_behind_a_wrapper_dies_with_the_run(project, tmp_path):
    inner = fake_dbt(tmp_path / "bin/dbt", "open('reached', 'w').close(); time.sleep(60)")
    wrapper = script(tmp_path / "wrapper", f'#!/bin/sh\n{inner} "$@"\necho ended\n')
    with fleet.Started("verify", project.root, "--dbt-command", wrapper) as run:
        fleet.wait_until((project.root / "reached").exists)
        run.process.kill()
        run.process.wait()
        run.assert_nothing_is_left()


def test_dbt_gets_the_users_flags_and_no_secrets(project, tmp_path):
    seen = tmp_path / "seen.json"
    body = f"json.dump([sys.argv, dict(os.environ), os.getcwd()], open({str(seen)!r}, 'w'))"
    command = fake_dbt(tmp_path / "my tools/dbt", body)
    dropped = ["ANTHROPIC_API_KEY", "OPENAI_API_KEY", "GITHUB_TOKEN", "DBT_ENGINE_EMPTY"]
    env = dict.fromkeys([*dropped, "DBT_FULL_REFRESH", "MINE"], "true")
    project.verify("--dbt-command", f"'{command}' first", "--vars", "{a: $(b)}", env=env)
    argv, given, cwd = json.loads(seen.read_text())
    assert argv[1:3] == ["first", "parse"] and argv[argv.index("--vars") + 1] == "{a: $(b)}"
    assert argv[argv.index("--target-path") + 1].startswith(f"{project.root}/.dbt-workflow/")
    assert env.keys() & given.keys() == {"MINE"} and cwd == str(project.root)


def test_a_project_that_needs_a_withheld_variable_is_told_why(project):
    project.write({"packages.yml": "packages: [{local: \"{{ env_var('GITHUB_TOKEN') }}\"}]"})
    error = project.verify(env={"GITHUB_TOKEN": "hush"})["error"]
    assert "GITHUB_TOKEN" in error["message"] and "another name" in error["hint"]


def test_dbt_is_found_wherever_people_keep_it(project, tmp_path):
    def found(**env):
        report = project.verify(env={"PATH": NO_DBT} | env)
        return json.dumps(report.get("error"))

    def marked(path, first_lines=None):
        body = f"sys.exit('ran {path.parent.parent.name}')"
        if first_lines:
            return script(path, f"{first_lines}\nimport sys\n{body}\n")
        return fake_dbt(path, body)

    assert "dbt is not on PATH" in found()
    marked(tmp_path / ".venv/bin/dbt")
    assert "ran .venv" in found()

    launcher = f"#!/bin/sh\n'''exec' \"{sys.executable}\" \"$0\" \"$@\"\n' '''"
    marked(tmp_path / "with space/bin/dbt", launcher)
    assert "ran with space" in found(PATH=f"{tmp_path}/with space/bin:{NO_DBT}")

    script(tmp_path / "pyenv/shims/dbt", '#!/bin/bash\nexec "/nowhere/pyenv" exec dbt "$@"\n')
    marked(tmp_path / "pyenv/versions/3.12.1/bin/dbt")
    project.write({".python-version": "3.12.1\r\n"})
    assert "ran 3.12.1" in found(PATH=f"{tmp_path}/pyenv/shims:{NO_DBT}", PYENV_VERSION=None)


def test_a_rebuild_touches_exactly_its_nodes(tmp_path):
    namesake = {"models/people_towns/bystander.sql": "select random() as r"}
    project = fleet.faulty_project(tmp_path / "p", namesake)
    bystander = project.rows("select * from bystander")
    theirs = (project.root / "target/manifest.json").read_bytes()
    project.write({"json.py": "raise SystemExit('imported from the project')"})

    report = project.step8(own_dbt=True, cwd=project.root, env={"DBT_EMPTY": "true"})
    assert report.code == 0
    fleet.assert_repaired(project)
    assert project.rows("select * from bystander") == bystander
    assert (project.root / "target/manifest.json").read_bytes() == theirs
    log = project.read(".dbt-workflow/logs/dbt.log")
    assert log.count("Running with dbt=") == 1, "one repair costs one dbt call"
    assert not list(project.root.glob("*.wal"))


def test_a_warm_dbt_that_hangs_is_stopped(tmp_path):
    project = fleet.faulty_project(tmp_path / "p", fleet.GATE)
    assert project.verify().code == 1
    project.write({"hold": ""})
    report = project.step8("--dbt-timeout", "2s")
    assert "did not end within 2 s" in json.dumps(report) and report.code != 0
    assert project.read(fleet.MODEL) == fleet.FAULTY
    if (project.root / "reached").exists():
        fleet.wait_until(lambda: not os.path.exists(f"/proc/{project.read('reached')}"), 10)


@pytest.mark.slow
def test_dbt_as_a_command_compiles_past_an_error_and_repairs(project):
    broken = "{% if execute %}{{ exceptions.raise_compiler_error('oh') }}{% endif %} select 1 as x"
    project.write({"models/broken.sql": broken})
    assert project.verify("--dbt-command", DBT).status("people_towns", "structure.3") == "FAIL"
    project.write({"models/broken.sql": None})
    assert project.step8("--dbt-command", DBT).code == 0
    fleet.assert_repaired(project)


def test_a_dbt_whose_private_names_have_changed_still_repairs(project, tmp_path):
    names = ["_MP_CONTEXT", "macro_depends_on", "write_manifest_for_partial_parse"]
    names += ["raise_on_first_error", "load_file_contents", "MacroGenerator"]
    names += ["invalid_target_fail_unless_test", "close_all_connections"]
    broken = "{% if execute %}{{ exceptions.raise_compiler_error('oh') }}{% endif %} select 1 as x"
    project.write({"models/broken.sql": broken})
    report = project.step8(own_dbt=True, env=renaming(tmp_path / "site", *names))
    assert {model for model, _ in report.having("FAIL")} == {"broken"}
    fleet.assert_repaired(project)


def test_no_default_selector_or_variable_chooses_what_is_compiled(tmp_path):
    files = {
        "dbt_project.yml": "{name: shop, profile: shop, target-path: ../out}",
        "selectors.yml": "selectors: [{name: d, default: true, definition: 'tag:none'}]",
        "models/a.sql": "select {{ 1 }} as id",
        "models/b.py": "def model(dbt, session):\n    return dbt.ref('a')",
    }
    project = Project.create(tmp_path / "p", files)
    project.dbt("run", "--select", "a", "b")
    project.write({"models/a.sql": files["models/a.sql"]})
    env = {"DBT_RESOURCE_TYPES": "seed", "DBT_INTROSPECT": "false", "DBT_WARN_ERROR": "true"}
    report = project.verify("--select", "a b", env=env)
    assert report.code == 0 and report.status("b", "build") == "PASS"
    assert project.read(".dbt-workflow/logs/dbt.log").count("Running with dbt=") == 1


def test_a_dotenv_file_cannot_bring_back_a_dropped_variable(project, tmp_path):
    seen = tmp_path / "seen.json"
    command = fake_dbt(tmp_path / "bin/dbt", f"json.dump(dict(os.environ), open('{seen}', 'w'))")
    project.write({".env": "DBT_ENGINE_FULL_REFRESH=true\nDBT_MINE=1\n"})
    project.verify("--dbt-command", command)
    given = json.loads(seen.read_text())
    assert given["DBT_ENGINE_FULL_REFRESH"] == "" and "DBT_MINE" not in given
