"""One project with every shape that has broken other tools, and our reading of it against dbt's."""

import json
import os
import re

import pytest

from harness import Project

TABLE = "{{ config(materialized='table') }}\n"
FILES = {
    "profiles.yml": """
shop:
  target: "{{ env_var('T', 'dev') }}"
  outputs:
    dev: &dev {type: duckdb, path: "{{ env_var('DB', 'sh') ~ 'op' }}.duckdb", schema: main}
    prod: {<<: *dev, schema: live}
    unused: {type: postgres, host: "{{ env_var('NOT_SET') }}"}
""",
    "packages.yml": "packages: [{local: crm}]",
    "crm/dbt_project.yml": "name: crm",
    "crm/models/customers.sql": "{{ config(alias='crm_customers') }} select 1 as id",
    "macros/names.sql": """{% macro generate_alias_name(custom, node) -%}
        {{ 'dev_' if target.name == 'dev' }}{{ custom or node.name }}{{ node.version or '' }}
        {%- endmacro %}""",
    "models/staging/stg.sql": "{{ config(materialized='ephemeral', tags='nightly') }}\n"
    "select * from {{ ref('crm', 'customers') }}",
    "models/marts/customers.sql": TABLE + "select id from {{ ref('stg') }} where id > 0",
    "models/marts/stamped.sql": TABLE
    + "select id, '{{ run_started_at }}' as at from {{ ref('dim') }}",
    "models/marts/log.sql": "{{ config(materialized='incremental', unique_key='id') }}\n"
    "select id from {{ ref('customers') }} join {{ ref('dim', v=1) }} using (id)\n"
    "{% if is_incremental() %} where id not in (select id from {{ this }}) {% endif %}",
    "models/dim_v1.sql": "select 1 as id",
    "models/dim_v2.sql": 'select 1 as "id", 2 as "Mixed Case"',
    "models/off.sql": "{{ config(enabled=false) }} select 1 as id",
    "models/scored.py": "def model(dbt, session):\n    return dbt.ref('customers')\n",
    "models/shapes.yaml": """
models:
  - name: customers
    columns: [&id {name: id, data_type: text, data_tests: [unique]}]
    config: {meta: {dbt_workflow: {waive: [{check: structure.2, reason: ids become text soon}]}}}
  - {name: stg, columns: [{<<: *id, data_type: integer}]}
  - {name: scored, columns: [{<<: *id, data_type: integer}]}
  - {name: "off", columns: [*id]}
  - {name: forgotten}
  - name: dim
    columns: [{name: ID, data_tests: [unique]}]
    versions:
      - v: 1
      - {v: 2, columns: [{include: all}, {name: Mixed Case, quote: true, data_tests: [unique]}]}
""",
}
MODELS = {"stg", "customers", "stamped", "log", "dim.v1", "dim.v2", "scored"}


@pytest.fixture(scope="module")
def shapes(tmp_path_factory):
    project = Project.create(
        tmp_path_factory.mktemp("shapes") / "repo", FILES, folder="a/transform"
    )
    project.dbt("deps")
    project.build()
    project.build("log")  # its second statement no longer holds its query
    return project


def assert_sound(report):
    assert report.code == 0, report.having("FAIL", "SKIP")
    assert {model["name"] for model in report["models"]} == MODELS
    assert {model["change"] for model in report["models"]} == {"untouched"}
    assert report.having("WARN") == {("forgotten", "structure.1")}


def test_every_shape_is_read(shapes):
    report = shapes.verify()
    assert_sound(report)
    assert report["root"] == "a/transform"
    assert [waiver["check"] for waiver in report["waivers"]] == ["structure.2"]
    assert report.status("dim.v2", "tests") == "PASS"


def test_another_target_has_other_relations(shapes, tmp_path):
    project = shapes.copy(tmp_path / "repo")
    project.env["T"] = "prod"
    assert project.verify().status("customers", "structure.1") == "FAIL"
    project.build()
    assert_sound(project.verify())
    # dbt's records are now of prod, so only its rows can show that a dev table is current.
    dev = project.verify("--target", "dev")
    assert {model for model, _ in dev.having("FAIL", "SKIP")} == {"scored", "stamped"}
    assert not dev.having("FAIL")


def test_a_manifest_written_on_windows(shapes, tmp_path):
    project = shapes.copy(tmp_path / "repo")
    project.build()
    path = project.root / "target/manifest.json"
    manifest, written = json.loads(path.read_text()), path.stat()
    for node in manifest["nodes"].values():
        node["original_file_path"] = node["original_file_path"].replace("/", "\\")
    path.write_text(json.dumps(manifest))
    os.utime(path, ns=(written.st_atime_ns, written.st_mtime_ns))
    report = project.verify()
    assert_sound(report)
    assert "models/marts/log.sql" in {model["file"] for model in report["models"]}


def test_deleting_the_last_clause_makes_a_table_stale(shapes, tmp_path):
    project = shapes.copy(tmp_path / "repo")
    project.write({"models/marts/customers.sql": TABLE + "select id from {{ ref('stg') }} limit 0"})
    project.build("customers")
    project.write({"models/marts/customers.sql": TABLE + "select id from {{ ref('stg') }}"})
    assert project.verify("-s", "customers").status("customers", "structure.3") == "SKIP"


def test_a_query_outside_the_project_reads_the_relations_that_dbt_would(shapes, tmp_path):
    refs = ["ref('dim')", "ref('dim', v=1)", "ref('crm', 'customers')", "ref('customers')"]
    query = "select 1 as n from " + " cross join ".join(f"{{{{ {ref} }}}}" for ref in refs)
    (tmp_path / "q.sql").write_text(query)
    traced = shapes.run("trace", "--sql", tmp_path / "q.sql", "--format", "json").json
    read = {column.split(".")[0] for column in traced["steps"][-2]["sample"]["columns"]}
    theirs = shapes.dbt("compile", "--quiet", "--target-path", "logs/inline", "--inline", query)
    assert len(read) == 4 and read == set(re.findall(r'"main"\."(\w+)"', theirs.stdout))
