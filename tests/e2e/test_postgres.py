"""The commands on PostgreSQL, with what only it has: its types, its syntax and its server."""

import json
import subprocess

import pytest
import yaml

from harness import BINARY, Project, clean_environment
from harness.postgres import PASSWORD, Postgres

# json, xml and point have no equality; boolean, uuid and jsonb have no min or max.
RAW = """
    create type mood as enum ('sad', 'glad');
    create domain cents as integer;
    create table events as
    select n as event_id, n % 3 as user_id, md5(n::text)::uuid as token, n > 2 as is_late,
        json_build_object('n', n) as payload, jsonb_build_object('a', jsonb_build_array(n)) as doc,
        '<a/>'::xml as page, point(n, 1) as place, array[n] as tags, 'glad'::mood as mood,
        n::cents as price, n::money as fee, 1e300::float8 * n as huge, 1e-300::float8 as tiny,
        'NaN'::numeric as ratio, 'infinity'::timestamptz as ends_at, date '2024-01-01' + n as day,
        '\\x00'::bytea as raw, interval '1 day' as wait, null::json as nothing, n as "Id", -n as id,
        'n/a' as code
    from generate_series(1, 6) as n;
    create table users as
    select n as user_id, 'user ' || n as name, '{}'::json as prefs from generate_series(0, 2) as n;
    create table labels as
    select n / 2 as user_id, 'label' as label, '{}'::json as extra from generate_series(0, 5) as n;
    create table wide as select {wide} from generate_series(1, 3) as n"""
EVENTS, USERS, LABELS, WIDE = (
    f"{{{{ source('raw', '{name}') }}}}" for name in ("events", "users", "labels", "wide")
)
SOUND = {
    "every_type": f"select E.*, Name, U.PREFS from {EVENTS} E left join {USERS} U using (user_id)",
    "own_syntax": f"""
        select distinct on (e.event_id) e.event_id, doc #>> '{{a,0}}' as first, doc ? 'a' as has_a,
            code like any (array['n%']) as is_na, r.a
        from only {EVENTS} as e, jsonb_to_record(doc) as r (a jsonb) order by e.event_id""",
    "per_user": f"""
        select user_id, count(*) as total_events, count(distinct token) as unique_tokens,
            count(*) filter (where is_late) as num_late, sum(fee) as fees, json_agg(payload) as docs
        from {EVENTS} where mood != 'sad' group by 1""",
    "latest": f"""
        select * from (select *, row_number() over (partition by user_id order by is_late) as nth
        from {EVENTS}) as ranked where nth = 1""",
    "unnamed": f"select count(*), max(day), min(price)::text from {EVENTS}",
    "appended": "{{ config(materialized='incremental') }} "
    f"select * from {EVENTS} {{% if is_incremental() %}} "
    "where day > (select max(day) from {{ this }}) {% endif %}",
    "kept_view": f"{{{{ config(materialized='materialized_view') }}}} select * from {USERS}",
    "many_columns": f"select * from {WIDE}",
    "to_events": f"select u.user_id, e.payload from {USERS} u join {EVENTS} e using (user_id)",
}
FAULTY = {
    "to_labels": f"select u.user_id, l.extra from {USERS} u join {LABELS} l using (user_id)",
    "numbered": f"select event_id, payload, huge, row_number() over () as n from {EVENTS}",
    "mistyped": f"select event_id, code from {EVENTS}",
}
PROPERTIES = {
    "sources": [
        {
            "name": "raw",
            "schema": "main",
            "tables": [{"name": name} for name in ("events", "users", "labels", "wide")],
        }
    ],
    "models": [
        {"name": "every_type", "columns": [{"name": "token", "data_tests": ["unique"]}]},
        {"name": "numbered", "columns": [{"name": "event_id", "data_tests": ["unique"]}]},
        {"name": "mistyped", "columns": [{"name": "code", "data_type": "integer"}]},
    ],
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    with Postgres() as server:
        files = {
            "dbt_project.yml": "{name: shop, profile: shop, models: {+materialized: table}}",
            "models/properties.yml": yaml.safe_dump(PROPERTIES),
        }
        made = Project.create(tmp_path_factory.mktemp("postgres") / "shop", files, warehouse=server)
        made.execute(RAW.replace("{wide}", ", ".join(f"1 as c{n}" for n in range(900))))
        made.write({f"models/{name}.sql": sql for name, sql in (SOUND | FAULTY).items()})
        made.build()
        yield made


def alarms(report):
    return {
        key: [finding["message"] for finding in report.findings(*key)]
        for key in report.having("FAIL", "SKIP")
    }


def test_every_check_runs_on_every_type(project):
    report = project.verify()
    assert not {key: why for key, why in alarms(report).items() if key[0] in SOUND}
    assert report.having("FAIL") == {
        ("numbered", "structure.4"),
        ("mistyped", "structure.2"),
        ("to_labels", "structure.3"),
    }
    assert not report.having("SKIP"), alarms(report)


@pytest.mark.parametrize("model", ["every_type", "per_user", "many_columns"])
@pytest.mark.parametrize("command", ["map-columns", "verify-values", "trace"])
def test_a_tool_runs_on_every_type(project, command, model):
    done = project.run(command, model)
    assert done.code == 0 and "does not exist" not in done.stdout, done


def test_a_profile_of_every_type(project):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    requests = [("initialize", hello)]
    for model in ("every_type", "many_columns"):
        arguments = {"model_name": model, "sample_nulls": True}
        requests.append(("tools/call", {"name": "audit_model_sources", "arguments": arguments}))
    stdin = "".join(
        json.dumps({"jsonrpc": "2.0", "id": n, "method": method, "params": params}) + "\n"
        for n, (method, params) in enumerate(requests)
    )
    replies = [json.loads(line) for line in project.run("mcp", stdin=stdin).stdout.splitlines()]
    assert [reply["result"].get("isError", False) for reply in replies[1:]] == [False] * 2, replies


def test_repair_pin_and_undo(project, tmp_path):
    copy = project.copy(tmp_path / "shop")
    before = copy.sources()
    report = copy.step8()
    assert {fix["model"] for fix in report["fixes"]} == {"numbered", "to_labels"}, alarms(report)
    assert report.having("FAIL") == {("mistyped", "structure.2")}
    assert copy.rows("select count(*) from to_labels") == [(3,)]
    assert copy.run("undo").code == 0 and not copy.edited(before)
    assert copy.run("pin", "every_type", "many_columns").code == 0
    assert copy.verify("--select", "every_type", "many_columns").code == 0


def test_review_compares_every_type(project, tmp_path):
    copy = project.copy(tmp_path / "shop")
    copy.commit()
    copy.write({"models/every_type.sql": SOUND["every_type"] + " where not is_late"})
    done = copy.run("review", "--data")
    assert done.code in (0, 1) and "does not exist" not in done.stdout, done


def test_the_gate_waits_for_a_server_that_is_starting(project):
    project.warehouse.stop()
    command = [BINARY, "verify", project.root, "--select", "unnamed"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=clean_environment(), **pipes) as process:
        waiting = next((line for line in process.stderr if "cannot connect" in line), None)
        project.warehouse.start()
        process.communicate()
    assert waiting and process.returncode == 0


def test_the_password_is_nowhere(project, tmp_path):
    copy = project.copy(tmp_path / "shop")
    said = str(copy.run("step8", "--verbose", "--select", "numbered")) + str(copy.run("doctor"))
    output = yaml.safe_load(copy.read("profiles.yml"))["shop"]["outputs"]["dev"]
    copy.write_profile(output | {"password": PASSWORD + "?"})
    refused = copy.run("verify", "--verbose")
    assert refused.code == 2 and "password authentication failed" in refused.stdout + refused.stderr
    assert "battery" not in said + str(refused)
    files = [path for path in copy.root.rglob("*") if path.is_file()]
    assert [path.name for path in files if b"battery" in path.read_bytes()] == ["profiles.yml"]
