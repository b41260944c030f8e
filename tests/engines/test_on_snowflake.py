"""Snowflake's case, session and roles, and every statement that the other tests have sent."""

import json

import pytest

from harness import SPEC, Project
from vendor_rules import our_breaches

pytestmark = pytest.mark.on("snowflake")

ORDERS = """{{ config(materialized='table') }}
select id::number(38, 0) as order_id, label as "Label", amount::number(10, 2) as amount
from (values (1, 'a', 1.5), (2, 'b', 2.5)) as given (id, label, amount)"""
YML = """models:
  - name: orders
    columns:
      - {name: order_id, data_type: int, data_tests: [unique]}
      - {name: Label, quote: true, data_type: varchar}
      - {name: amount, data_type: number}
"""
GRANTS = ["privilege", "granted_on", "name"]
ROLES = {
    "current_role": [["NAME"], ["ANALYST"]],
    "current_secondary_roles": [["JSON"], [json.dumps({"roles": "", "value": ""})]],
    'to role "ANALYST"': [GRANTS, ["SELECT", "TABLE", "D.S.T"], ["USAGE", "ROLE", "LOADER"]],
    'to role "PUBLIC"': [GRANTS, ["USAGE", "DATABASE_ROLE", "ALERT_VIEWER"]],
}


@pytest.fixture(scope="module")
def built(engine, tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("upper") / "shop", {}, warehouse=engine)
    project.write({"models/orders.sql": ORDERS, "models/orders.yml": YML})
    project.build()
    return project


@pytest.fixture
def front(engine):
    yield engine.front
    engine.front.answers, engine.front.stalls = {}, None


def test_lower_case_in_the_yml_the_spec_and_expected_rows_means_upper_case(built):
    rows = "order_id,Label,amount\n1,a,1.5\n2,b,{}\n"
    built.write(
        {SPEC: "## Model: orders\n- Expected grain: one row per order_id\n- Expected rows: 2\n"}
    )
    built.write({"verified/orders.csv": rows.format(2.5)})
    report = built.verify()
    assert not report.having("FAIL", "WARN", "SKIP"), report
    assert report.status("orders", "expected") == "PASS"
    built.write({"verified/orders.csv": rows.format(3.5)})
    assert built.verify().having("FAIL") == {("orders", "expected")}
    built.write({"verified/orders.csv": None, SPEC: None})


@pytest.mark.parametrize(("privilege", "warns"), [("INSERT", True), ("SELECT", False)])
def test_doctor_says_when_the_role_can_write(built, front, privilege, warns):
    front.answers = ROLES | {"to role LOADER": [GRANTS, [privilege, "TABLE", "D.S.T"]]}
    said = built.run("doctor").stdout
    assert ("ANALYST can write: role LOADER has INSERT on table D.S.T" in said) == warns, said
    assert "cannot tell" not in said


def test_a_rebuild_that_would_lose_a_grant_is_withheld(built, front):
    names = ["TABLE_SCHEMA", "TABLE_NAME", "PRIVILEGE_TYPE", "GRANTEE", "OWN_ROLE"]
    schema = built.warehouse.schema(built).upper()
    front.answers = {"table_privileges": [names, [schema, "ORDERS", "SELECT", "BI", "DBT"]]}
    built.write({"models/orders.sql": ORDERS.replace("2.5", "3.5")})
    assert "lose the grant of select" in json.dumps(built.step8())
    future = [["privilege", "grant_on", "grantee_name"], ["SELECT", "TABLE", "BI"]]
    front.answers["show future grants in schema"] = future
    assert built.step8().code == 0


def test_a_slow_query_is_cancelled(built, front):
    front.stalls = '"ORDERS"'
    report = built.verify("--query-timeout", "3s")
    assert report.code == 3 and not report.having("FAIL")
    assert front.stalled and all(stopped.is_set() for stopped in front.stalled.values())


def test_every_statement_is_tagged_and_keeps_to_the_reference(front):
    assert all(body["parameters"]["STATEMENT_TIMEOUT_IN_SECONDS"] for body in front.ours)
    ours, dbts = ({body["sqlText"] for body in side} for side in (front.ours, front.dbts))
    print(f"{len(ours)} statements")
    assert ours and not our_breaches(ours, dbts, "snowflake")
