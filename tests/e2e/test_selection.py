"""What --select picks, against `dbt ls`; and the checking of a package's models."""

import json
import random
import shutil

import pytest

from harness import Project


def reads(*names, config="enabled=true"):
    tables = " cross join ".join(
        f"{{{{ {name if '(' in name else f'ref({name!r})'} }}}} t{n}"
        for n, name in enumerate(names)
    )
    return f"{{{{ config({config}) }}}} select t0.id from {tables}"


NOT_IN = """
select id from {{ ref('crm', 'customers') }}
where id not in (select id from (values (1), (null)) as t(id))
"""
FILES = {
    "dbt_project.yml": "{name: shop, profile: shop, models: {shop: {marts: {+tags: mart}}}}",
    "packages.yml": "packages: [{local: ../crm}]",
    "../crm/dbt_project.yml": "name: crm",
    "../crm/models/customers.sql": "{{ config(alias='crm') }} select unnest([1, 2]) as id",
    "../crm/models/marts/leads.sql": NOT_IN,
    "../crm/models/crm.yml": "models: [{name: leads, columns: [{name: id, tests: [unique]}]}]",
    "seeds/rates.csv": "id\n1\n",
    "macros/one.sql": "{% macro one() %}1{% endmacro %}",
    "models/staging/stg_orders.sql": reads("source('raw', 'orders')", config="tags='nightly'"),
    "models/staging/stg_lines.sql": reads("source('raw', 'lines')", "rates"),
    "models/staging/web/stg_visits.sql": "select {{ one() }} as id",
    "models/staging/stg.sql": reads("ref('crm', 'customers')", config="materialized='ephemeral'"),
    "models/marts/customers.sql": reads("stg", "stg_visits", config="materialized='table'"),
    "models/marts/leads_daily.sql": reads("leads", config="meta={'team': 'sales'}"),
    "models/marts/orders.sql": reads("stg_orders", "stg_lines", config="group='money'"),
    "models/marts/orders/by_day.sql": reads("orders", "dim", config="tags=['night', 'daily']"),
    "models/marts/log.sql": reads("customers", "ref('dim', v=1)", config="materialized='table'"),
    "models/dim_v1.sql": "select 1 as id",
    "models/dim_v2.sql": reads("rates"),
    "models/broken.sql": "select nonesuch",
    "models/off.sql": reads("orders", config="enabled=false"),
    "models/scored.py": "def model(dbt, session):\n    return dbt.ref('customers')\n",
    "tests/both.sql": reads("orders", "stg_visits") + " where false",
    "models/shapes.yml": """
sources: [{name: raw, schema: main, tables: [{name: orders, identifier: o}, {name: lines}]}]
groups: [{name: money, owner: {name: finance}}]
exposures:
  - {name: board, type: dashboard, owner: {name: finance}, depends_on: ["ref('by_day')"]}
models:
  - {name: customers, config: {access: public}, columns: [{name: id, data_tests: [unique]}]}
  - {name: dim, versions: [{v: 1}, {v: 2}]}
""",
    "selectors.yml": """selectors:
  - name: ci
    definition:
      union: [{method: state, value: modified, children: true}, {exclude: ["tag:daily"]}]
""",
}
CHANGE = {
    "macros/one.sql": "{% macro one() %}(1){% endmacro %}",
    "seeds/rates.csv": "id\n2\n",
    "models/marts/log.sql": reads("customers", "ref('dim', v=1)", config="materialized='view'"),
    "models/marts/fresh.sql": reads("stg_orders"),
}
TERMS = """
orders customers stg_* *s rates dim dim_v2 dim.v1 shop.dim.v1 crm.customers crm.marts marts marts.*
marts.orders shop.staging staging.web.* fqn:*.stg_?i* models/marts path:models/staging models/*.py
path:models/shapes.yml path:models/**/stg_[lv]*.sql file:log.sql orders.sql file:stg* tag:mart
tag:night* tag:daily source:raw source:raw.lines source:shop.raw.* exposure:board group:money
package:this package:crm resource_type:seed resource_type:test config.materialized:table
config.meta.team:sales config.tags:daily
""".split()  # noqa: SIM905
TERMS_OF_DBT = """
state:modified state:modified state:new state:modified.body state:modified.macros state:unmodified
state:modified.configs result:error result:success version:latest access:public test_name:unique
""".split()  # noqa: SIM905
OPERATORS = ["{}"] * 4 + ["+{}", "{}+", "{}+", "+{}+", "1+{}", "{}+1", "2+{}+2", "@{}"]


def seeded(seed):
    chance = random.Random(seed)

    def term():
        terms = TERMS_OF_DBT if chance.random() < 0.15 else TERMS
        return chance.choice(OPERATORS).format(chance.choice(terms))

    def union():
        counts = [chance.choice([1, 1, 2]) for _ in range(chance.choice([1, 1, 2, 3]))]
        return " ".join(",".join(term() for _ in range(count)) for count in counts)

    return ["--select", union(), *(["--exclude", term()] if chance.random() < 0.25 else [])]


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("select") / "repo", FILES, folder="shop")
    project.dbt("deps")
    project.build("rates")
    project.execute("create table o as select 1 as id; create table lines as from o")
    project.build(check=False)
    shutil.copytree(project.root / "target", project.root / "state")
    project.write(CHANGE)
    project.dbt("compile")
    return project


def by_dbt(project, *args):
    options = ["--quiet", "--output", "json", "--output-keys", "unique_id", "--state", "state"]
    lines = project.dbt("ls", *options, "--no-write-json", *args).stdout.splitlines()
    ids = {json.loads(line)["unique_id"] for line in lines if line.startswith("{")}
    names = {"crm.leads": "leads", "crm.customers": "crm.customers"}
    models = {id.removeprefix("model.") for id in ids if id.startswith("model.")}
    return {names.get(model, model.removeprefix("shop.")) for model in models}


def by_us(project, *args):
    report = project.verify(*args, "--state", "state")
    assert report.code != 2 or "picks no model" in report.run.stdout, report
    return {model["name"] for model in report.get("models", [])}


@pytest.mark.parametrize(
    "seed", [pytest.param(n, marks=[pytest.mark.slow] if n >= 30 else []) for n in range(200)]
)
def test_picks_what_dbt_picks(project, seed):
    args = seeded(seed)
    terms = args[1].replace(",", " ").split()
    unasked = {"crm.customers", "leads"} - set(terms) if "package:crm" not in args[1] else set()
    assert by_us(project, *args) == by_dbt(project, *args) - unasked, args


def test_a_named_selector_and_the_change_since_the_base(project):
    named = by_us(project, "--selector", "ci")
    assert named == by_dbt(project, "--selector", "ci") and "log" in named and "by_day" not in named
    assert by_us(project, "--select", "base:modified") == {"stg_visits", "log", "fresh"}
    assert by_us(project, "-s", "base:modified+") == by_dbt(project, "-s", "state:modified+")
    assert "nightly" in project.verify("--selector", "nightly")["error"]["message"]


def test_a_packages_models_are_checked_and_never_edited(project):
    report = project.step8("--select", "package:crm", "--accept", "all")
    assert report.having("FAIL", "SKIP") == {("leads", "trap.not-in-null")}
    (finding,) = report.findings("leads", "trap.not-in-null")
    place = finding["location"]
    assert (place["file"], place["line"]) == ("dbt_packages/crm/models/marts/leads.sql", 3)
    assert place["file"] in {model["file"] for model in report["models"]}
    assert "belongs to the package crm" in finding["hint"]
    assert report.status("leads", "tests") == "PASS"
    assert not report.get("fixes") and not report.get("built")
    assert project.read("../crm/models/marts/leads.sql") == NOT_IN
