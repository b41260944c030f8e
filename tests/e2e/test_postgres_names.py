"""PostgreSQL cuts a name to 63 bytes, and dbt does not."""

import yaml

from harness import Project
from harness.postgres import Postgres

SCHEMA, TABLE, KEY = ("a_very_long_" * 6 + end for end in ("schema", "table", "key"))
COLUMN = "é" * 40  # the cut falls inside a character
SOURCE = {"name": "raw", "schema": SCHEMA, "tables": [{"name": "things", "identifier": TABLE}]}
COLUMNS = [{"name": KEY, "data_tests": ["unique", "not_null"]}, {"name": COLUMN}]
FILES = {
    "models/properties.yml": yaml.safe_dump(
        {"sources": [SOURCE], "models": [{"name": "wide", "columns": COLUMNS}]}
    ),
    "models/wide.sql": f"""{{{{ config(materialized='table', schema='{SCHEMA}') }}}}
        select {KEY}, kind as {COLUMN} from {{{{ source('raw', 'things') }}}}""",
    "models/kinds.sql": f"""select w.{KEY}, w.{COLUMN}, t.kind from {{{{ ref('wide') }}}} as w
        left join {{{{ source('raw', 'things') }}}} as t on t.{KEY} = w.{KEY}""",
    "verified/wide.csv": f"{KEY},{COLUMN}\n1,a\n2,b\n",
}


def test_long_names_pass_and_a_fault_among_them_is_repaired(tmp_path):
    with Postgres() as server:
        project = Project.create(tmp_path / "shop", warehouse=server)
        project.write(FILES)
        project.execute(f"""create schema {SCHEMA};
            create table {SCHEMA}.{TABLE} ({KEY}, kind) as values (1, 'a'), (2, 'b')""")
        project.build()
        report = project.verify()
        assert {key: report.findings(*key) for key in report.having("FAIL", "SKIP", "WARN")} == {}
        assert report.status("wide", "expected") == "PASS"

        project.execute(f"insert into {SCHEMA}.{TABLE} values (2, 'b')")
        report = project.step8("--select", "kinds")
        assert [(fix["model"], fix["check"]) for fix in report["fixes"]] == [
            ("kinds", "structure.3")
        ]
        assert project.rows("select count(*) from kinds") == [(2,)]
