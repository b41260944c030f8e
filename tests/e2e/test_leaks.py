"""Personal values and the values of variables reach no report and no file that is shared."""

import json
import shutil
import stat

import pytest

from harness import Project

pytest_plugins = ["warehouse_fixture"]

VARIABLES = {
    "SALT": "pepper-31337",
    "OLD_SALT": "an 'earlier' pepper/4711",
    "IN_MACRO": "macro-held-0451",
    "IN_VARS": "vars-held-2112",
    "SHORT_CODE": "zq9x",
    "COUNT": "1",
    "LEVEL": "rows",
    "SCHEMA": "main",
}
PERSONAL = ["ann@", "bob@", "o'hara@", "hara@", "71234", "82345", "93456", "247035", "175801"]
SECRET = ["pepper", "macro-held", "vars-held", "zq9x"]
PEOPLE, TAGS = "{{ source('raw', 'people') }}", "{{ source('raw', 'tags') }}"
RAW = """
    create table people as select * from (values (1, 'ann@example.com', 71234, 'red'),
        (2, 'bob@example.com', 82345, 'blue'), (3, 'o''hara@example.com', 93456, 'blue'))
        as t (id, email, salary, team);
    create table tags as select * from (values ('ann@example.com', 'a'), ('ann@example.com', 'a'),
        ('bob@example.com', 'b')) as t (address, tag)"""
FILES = {
    "dbt_project.yml": """{name: shop, profile: shop, models: {+materialized: table},
        vars: {key: "{{ env_var('IN_VARS') }}"}}""",
    "macros/keyed.sql": "{% macro keyed() %}'{{ env_var('IN_MACRO') }}'{% endmacro %}",
    "models/properties.yml": """
sources:
  - name: raw
    schema: "{{ env_var('SCHEMA') }}"
    tables:
      - name: people
        columns: [{name: email, config: {tags: [pii]}}, {name: salary, config: {tags: [pii]}}]
      - {name: tags, columns: [{name: address, config: {tags: [pii]}, data_tests: [unique]}]}
""",
    "models/staff.sql": f"""select id, upper(email) as contact, team,
        cast(salary as double precision) as pay, '{{{{ env_var("SALT") }}}}' as batch
        from {PEOPLE}""",
    "models/everyone.sql": f"select id, salary from {PEOPLE}",
    "models/payroll.sql": "select id, salary from {{ ref('everyone') }}",
    "models/blues.sql": f"select id, salary from {PEOPLE} where team = 'blue'",
    "models/first.sql": "select 1 as id",
    "models/many.sql": f"""select n, cast(salary as double precision) as pay
        from {PEOPLE}, generate_series(1, 200) as t(n)""",
    "models/reached.sql": f"select id, email as way, salary as figure from {PEOPLE}",
    "models/hashed.sql": f"""select id,
        md5(team || '{{{{ env_var("OLD_SALT") | replace("'", "''") }}}}') as h from {PEOPLE}""",
}
CHANGES = {
    "models/reached.sql": f"select id, team as way, id as figure from {PEOPLE}",
    "models/hashed.sql": f"""select id, md5('{{{{ env_var("SALT") | upper }}}}' || {{{{ keyed() }}}}
        || '{{{{ var("key") }}}}' || '{{{{ env_var("SHORT_CODE") }}}}' || team) as h
        from {PEOPLE} where id >= {{{{ env_var("COUNT") }}}} -- {{{{ env_var("LEVEL") }}}}""",
    "models/tagged.sql": f"""select p.id, p.email, p.salary, p.team, t.tag from {PEOPLE} p
        left join {TAGS} t on t.address = p.email where p.email <> '{{{{ env_var("SALT") }}}}'""",
    "models/payroll.sql": "select id, salary from {{ ref('blues') }}",
    "models/cast_view.sql": "{{ config(materialized='view') }} "
    f"select id, cast(email as integer) as n from {PEOPLE}",
    "models/cast_table.sql": f"select id, cast(email as date) as day from {PEOPLE}",
    "models/plain_cast.sql": "select cast(w as integer) as n from (values ('seven')) as t (w)",
    "models/salt_cast.sql": """select cast(word as integer) as n
        from (values ('{{ env_var("SALT") }}')) as t (word)""",
    "models/misspelt.sql": f"select id from {PEOPLE} where email = 'anne@example.com'",
    "verified/staff.csv": "contact,team\nANN@EXAMPLE.COM,green\n...\n",
}


def leaks_in(text):
    return [value for value in PERSONAL + SECRET if value in text.lower()]


@pytest.fixture(scope="module")
def base(warehouse, tmp_path_factory):
    made = Project.create(tmp_path_factory.mktemp("leaks") / "shop", FILES, warehouse=warehouse)
    made.env |= VARIABLES
    made.build("first")
    made.execute(RAW)
    made.build()
    return made


@pytest.fixture(scope="module")
def changed(base, tmp_path_factory):
    project = base.copy(tmp_path_factory.mktemp("changed") / "shop")
    project.write(CHANGES)
    project.build(check=False)
    return project


def test_no_report_holds_a_value_and_the_rest_is_still_told(changed):
    report = changed.verify("--task", "Tidy up")
    assert not leaks_in(report.run.stdout + report.run.stderr)
    failed = {model for model, _ in report.having("FAIL")}
    assert {"tagged", "cast_table", "salt_cast", "staff", "raw.tags"} <= failed

    def said(model):
        return json.dumps([result for result in report["results"] if result["model"] == model])

    assert "[withheld]" in said("tagged") and "red" in said("tagged")
    assert "could not be converted" in said("cast_table")
    assert "could not be converted" in said("cast_view")
    assert '"column": "salary", "before": "[withheld]"' in said("payroll")
    assert "seven" in said("plain_cast")
    assert "{{ env_var('SALT') }}" in said("salt_cast")
    assert '["changed", "[withheld]", "green' in said("staff")
    assert not any(
        f"env_var('{name}')" in report.run.stdout for name in ("COUNT", "LEVEL", "SCHEMA")
    )


@pytest.mark.parametrize(
    "words", ["trace tagged", "trace cast_view", "verify-values tagged", "map-columns tagged"]
)
def test_no_other_command_prints_one(changed, words):
    done = changed.run(*words.split(), "--format", "json")
    assert done.stdout and not leaks_in(done.stdout + done.stderr)


def test_a_review_withholds_what_either_revision_holds(changed):
    report = changed.report("review", "--data")
    assert not leaks_in(report.run.stdout)
    compared = {entry["model"]: entry for entry in report["data"]}
    assert {row[0] for row in compared["reached"]["sample"]["rows"]} == {"-", "+"}
    assert "{{ env_var('OLD_SALT') }}" in report.run.stdout


def test_a_review_of_manifests_from_another_environment(base, tmp_path):
    project = base.copy(tmp_path / "shop")
    shutil.copy(project.root / "target/manifest.json", tmp_path / "old.json")
    project.write(
        {"models/staff.sql": project.read("models/staff.sql").replace("' as b", "x' as b")}
    )
    project.dbt("compile")
    manifests = ["--base-manifest", tmp_path / "old.json"]
    manifests += ["--manifest", project.root / "target/manifest.json"]
    said = project.run("review", *manifests, env={"SALT": "another-one"}).stdout
    assert "{{ env_var('SALT') }}" in said and not leaks_in(said)


def test_step8_writes_none_and_its_state_is_private(changed, tmp_path):
    project = changed.copy(tmp_path / "shop")
    state = project.root / ".dbt-workflow"
    (state / "old").mkdir(parents=True)
    (state / "old/left.json").write_text("{}")
    state.chmod(0o755)
    before = project.sources()
    report = project.step8("--accept", "all")
    assert {"models/tagged.sql", "technical_spec.md"} <= project.edited(before)
    assert """p.email <> '{{ env_var("SALT") }}'""" in project.read("technical_spec.md")
    written = [project.read(name) for name in project.edited(before)]
    kept = [path.read_text() for path in [*state.glob("*.json"), *state.glob("originals/*")]]
    assert not leaks_in("".join([report.run.stdout, report.run.stderr, *written, *kept]))
    paths = [path for path in [state, *state.rglob("*")] if not path.is_symlink()]
    assert not [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077]


def test_a_pin_holds_digests_and_still_sees_drift(base, tmp_path):
    project = base.copy(tmp_path / "shop")
    refused = project.run("pin", "reached", "--where", "way = 'ann@example.com'")
    assert refused.code == 2 and "another column" in refused.stderr
    assert project.run("pin", "staff", "many").code == 0
    text = project.read("verified/staff.pin.json")
    pin = json.loads(text)
    assert (pin["version"], pin["digested"]) == (2, ["contact", "pay", "batch"])
    assert not leaks_in(text) and '"blue"' in text
    large = json.loads(project.read("verified/many.pin.json"))
    assert "~" not in large["digests"]["pay"] and large["salt"] != pin["salt"]
    assert project.run("pin", "staff", "--update").code == 0
    assert project.read("verified/staff.pin.json") == text
    assert not project.verify("--select", "staff", "many").having("FAIL", "SKIP")

    project.execute("update people set salary = salary + 1, email = 'b' || email where id = 2")
    project.build("staff", "many")
    report = project.verify("--select", "staff", "many")
    assert report.findings("staff", "pin")[0]["moved"] == ["contact", "pay"]
    assert report.findings("many", "pin")[0]["moved"] == ["pay"]
    assert not leaks_in(report.run.stdout)
