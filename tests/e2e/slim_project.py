"""A project that is built in production, and a pull request against it with an empty CI schema."""

import yaml

from harness import Project

SOUND = """select id from {{ ref('people') }}
where id not in (select person_id from {{ ref('visits') }} where person_id is not null)
"""
# The NULL among the visits leaves it with no rows.
FAULTY = """select id from {{ ref('people') }}
where id not in (select person_id from {{ ref('visits') }})
"""
PROPERTIES = """
models:
  - name: people
    columns: [{name: id, data_tests: [unique, not_null]}]
  - name: towns
    columns: [{name: town, data_tests: [unique]}] # fails in production
  - name: absent
    columns:
      - name: id
        data_tests:
          - relationships: {arguments: {to: "ref('people')", field: id}}
unit_tests:
  - name: counts_rows
    model: absent_count
    given: [{input: "ref('absent')", rows: [{id: 1}]}, {input: "ref('towns')", rows: []}]
    expect: {rows: [{absentees: 1}]}
"""
FILES = {
    "dbt_project.yml": "{name: shop, profile: shop, models: {+materialized: table}}",
    ".gitignore": "target\nlogs\nstate\n*.duckdb\n.user.yml\n",
    "macros/columns_of.sql": """{% macro columns_of(relation) %}
        {{- adapter.get_columns_in_relation(relation) | map(attribute='name') | join(', ') -}}
        {% endmacro %}""",
    "seeds/raw_people.csv": "id,town\n1,Ely\n2,Ely\n3,Rye\n",
    "models/people.sql": "select id, town from {{ ref('raw_people') }}",
    "models/towns.sql": "{{ config(materialized='view') }} select town from {{ ref('people') }}",
    "models/visits.sql": "select * from (values (1, 1), (2, null)) as t(visit_id, person_id)",
    "models/inlined.sql": """{{ config(materialized='ephemeral') }}
        select id from {{ ref('people') }}""",
    "models/absent.sql": "select id from {{ ref('people') }} where id > 1\n",
    "models/absent_count.sql": """select count(*) as absentees,
        (select count(*) from {{ ref('towns') }}) as town_rows from {{ ref('absent') }}""",
    "models/absent_people.sql": """select {{ columns_of(ref('people')) }} from {{ ref('people') }}
        where id in (select id from {{ ref('absent') }})""",
    "models/properties.yml": PROPERTIES,
}
CHANGED = ["absent", "absent_count", "absent_people"]


def in_production(repo, warehouse=None):
    """Its artifacts are in state/, and its default target is `ci`."""
    project = Project.create(repo, FILES, warehouse=warehouse)
    output = yaml.safe_load(project.read("profiles.yml"))["shop"]["outputs"]["dev"]
    outputs = {name: output | {"schema": name} for name in ("ci", "prod")}
    project.write({"profiles.yml": yaml.safe_dump({"shop": {"target": "ci", "outputs": outputs}})})
    project.commit()
    project.dbt("build", "--target", "prod", "--exclude", "test_type:data", "test_type:unit")
    (project.root / "target").rename(project.root / "state")
    return project


def tables_in(project, schema):
    listing = f"select table_name from information_schema.tables where table_schema = '{schema}'"
    return sorted(name for (name,) in project.rows(listing))
