"""What is Spark's own: its ways out of a SELECT, its types and names, and stopping a query."""

import json
import signal
import subprocess
import time

import pytest
import sqlglot

from engine import Refused
from harness import Project
from harness.environment import BINARY, clean_environment
from mcp_client import call_tools
from test_on_cloud_forms import statements

pytestmark = pytest.mark.on("spark")

TABLE = "{{ config(materialized='table') }} "
SET = "reflect('java.lang.System', 'setProperty', 'dbt.workflow.test', 'set')"
# Each is a call of Java, though most hide it from a tokeniser that is not quite Spark's.
ESCAPES = {
    "plain": f"select {SET} as a",
    "quoted": f"select {SET.replace('reflect', '`Java_Method`')} as a",
    "named": "select " + SET.replace("reflect", "identifier('ref' || 'lect')") + " as a",
    "raw": f"select r'a''\\', ' as b, {SET} as a -- '",
    "continued": f"select 1 as b -- \\\n'\n, {SET} as a -- '",
    "hinted": f"select /*+ repartition(1, {SET}) */ id from range(2)",
    "replaced": "select " + SET.replace("reflect", "ref${hivevar:none}lect") + " as a",
}
NOT_ADMITTED = {"reflect", "try_reflect", "java_method", "python_worker_logs"}
NOT_ADMITTED |= {"from_avro", "to_avro", "schema_of_avro", "from_protobuf", "to_protobuf"}


def create(folder, engine, models):
    """The models are in Spark's SQL already."""
    project = Project.create(folder / "shop", warehouse=engine)
    project.write({f"models/{name}.sql": sql for name, sql in models.items()})
    return project


def java_was_called(engine):
    clear = "select reflect('java.lang.System', 'clearProperty', 'dbt.workflow.test') = 'set'"
    return engine.native(clear)[1] == [(True,)]


def test_ansi_mode_is_as_the_variant_says(engine):
    assert engine.setting("spark.sql.ansi.enabled") == str(engine.is_ansi).lower()


def test_every_built_in_function_that_only_computes_is_admitted(engine):
    def is_admitted(names):
        calls = ", ".join(f"`{name}`(a)" for name in names)
        command = [BINARY, "__read_only", "spark"]
        done = subprocess.run(command, input=f"show {calls}".encode(), capture_output=True)
        return done.returncode == 0

    listed = {name for (name,) in engine.native("show system functions")[1] if name[0].isalpha()}
    assert len(listed) > 500 and is_admitted(listed - NOT_ADMITTED)
    assert not any(is_admitted([name]) for name in NOT_ADMITTED)


SAMPLE = """with t as (
    select 7 as i, 1.50 as n, 2.5e0 as f, '007' as s, true as b, array(2, 1) as l,
    date '2024-03-01' as d, timestamp_ntz '2024-03-01 10:00:00' as w, x'ff' as y,
    timestamp '2024-03-01 10:00:00' as z, parse_json('[1]') as j)"""


@pytest.mark.parametrize("adapter", ["spark", "databricks"])
def test_every_form_passes_the_guard_and_sparks_analyser(engine, adapter):
    others = set(statements("spark")) if adapter == "databricks" else set()
    refused = {}
    for sql in set(statements(adapter)) - others:
        whole = f"{SAMPLE} select * from ({sql})"
        sqlglot.parse_one(whole, "databricks")
        guard = subprocess.run([BINARY, "__read_only", adapter], input=whole.encode())
        assert guard.returncode == 0, sql
        try:
            engine.native(f"describe query {whole}")
        except Refused as refusal:
            refused[sql] = str(refusal)[:400]
    assert not refused


@pytest.mark.parametrize("name", ["plain", "quoted", "named", "raw", "continued"])
def test_spark_itself_lets_a_select_call_java(engine, name):
    engine.native(ESCAPES[name])
    assert java_was_called(engine)


def test_no_client_model_or_macro_gets_out_of_a_select(engine, tmp_path):
    secret = tmp_path / "secret.txt"
    secret.write_text("hunter2")
    escapes = ESCAPES | {
        "file": f"select * from text.`{secret}`",
        "script": f"select transform(id) using 'touch {tmp_path}/touched' from range(1)",
        "immediate": f'execute immediate "select {SET}"',
    }
    assert engine.native(escapes["file"])[1] == [("hunter2",)]
    models = {name: "{% raw %}" + sql + "{% endraw %}" for name, sql in escapes.items()}
    project = create(tmp_path, engine, models)
    project.write(
        {
            f"models/runs_{name}.sql": f"{{% set sql %}}{sql}{{% endset %}}"
            "{% do run_query(sql) %} select 1 as id"
            for name, sql in models.items()
        }
    )
    calls = [("query_database", {"sql": sql}) for sql in escapes.values()]
    calls += [("trace", {"model_name": name}) for name in escapes]
    answers = call_tools(project, calls)
    assert all(failed for failed, _ in answers[: len(escapes)]), answers
    review = project.run("review", "--data")
    nodes = json.loads(project.read(".dbt-workflow/manifest/manifest.json"))["nodes"].values()
    withheld = {node["name"] for node in nodes if node.get("compile_withheld")}
    assert withheld == {f"runs_{name}" for name in escapes}
    assert "hunter2" not in f"{answers}{review}"
    assert not java_was_called(engine) and not (tmp_path / "touched").exists()


def test_a_model_that_is_not_sent_is_a_skip_that_says_why(engine, tmp_path):
    idle = f"select id from range(3) where id not in (select length({SET}) from range(2))"
    project = create(tmp_path, engine, {"idle": TABLE + idle})
    project.build()
    assert java_was_called(engine)
    report = project.verify()
    assert report.code == 3 and not report.having("FAIL"), report.run
    assert "a call of reflect()" in str(report.findings("idle", "trap.not-in-null"))
    assert not java_was_called(engine)


def test_a_view_of_files_is_read_as_any_view(engine, tmp_path):
    (tmp_path / "notes.txt").write_text("a\nb\n")
    project = create(tmp_path, engine, {"notes": f"select * from text.`{tmp_path}/notes.txt`"})
    project.build()
    sql = "select count(*) * 1001 from {{ ref('notes') }}"
    [(failed, text)] = call_tools(project, [("query_database", {"sql": sql})])
    assert not failed and "2002" in text, text


ORDERLESS = {
    "listed": "collect_list(id)[0]",
    "set": "collect_set(id)[0]",
    "joined": "left(listagg(cast(id as string), ','), 1)",
    "any": "any_value(id)",
    "tied": "max_by(id, day)",
}
ORDERED = {
    "shown": "array_join(collect_list(id), ',')",
    "sorted": "sort_array(collect_list(id))[0]",
    "untied": "max_by(day, id)",
}


def test_an_aggregate_that_depends_on_order_is_found_and_given_one(engine, tmp_path):
    calls = "select id, id % 2 as desk, date '2024-03-01' as day from range(6)"
    models = {
        name: f"select desk, {value} as picked from {{{{ ref('calls') }}}} group by desk"
        for name, value in (ORDERLESS | ORDERED).items()
    }
    models = {f"by_{name}": sql for name, sql in models.items()}
    project = create(tmp_path, engine, models | {"calls": TABLE + calls})
    project.build()
    report = project.verify()
    warned = {(f"by_{name}", "trap.order-dependent") for name in ORDERLESS}
    assert report.having("FAIL", "WARN", "SKIP") == warned, report.run
    before = project.sources()
    report = project.step8("--accept", "trap.order-dependent")
    assert not report.having("FAIL", "WARN", "SKIP"), report.run
    assert project.edited(before) >= {f"models/by_{name}.sql" for name in ORDERLESS}


ODD = """select id, map('k', id) as pairs, array(map(1, id)) as maps, named_struct('a', id) as one,
    array(id, null) as list, cast(concat('x', id) as binary) as bytes, id * 1e20 as huge,
    cast(id / 1e8 as decimal(20, 10)) as tiny, make_dt_interval(id) as span,
    timestamp_ntz '2024-03-01 10:00:00.5' + make_dt_interval(id) as local_at,
    parse_json(concat('{"a":', id, '}')) as anything, concat('it\\'s \\\\', id) as `odd ``name`
from range(ROWS)"""


@pytest.mark.parametrize("rows", [5, 3000], ids=["rows", "digests"])
def test_every_type_is_verified_pinned_and_compared(engine, tmp_path, rows):
    sql = TABLE + ODD.replace("ROWS", str(rows))
    project = create(tmp_path, engine, {"odd": sql})
    project.build()
    done = project.run("pin", "odd")
    assert done.code == 0, done
    project.commit()
    project.write({"models/odd.sql": sql.replace("'k', id", "'k', id + 1")})
    project.build()
    report = project.verify()
    assert report.having("FAIL", "SKIP") == {("odd", "pin")}, report.run
    assert "pairs" in str(report.findings("odd", "pin"))
    review = project.run("review", "--data")
    assert review.code in (0, 1) and "pairs" in review.stdout, review


def test_a_catalog_in_the_schema_and_a_broken_view(engine, tmp_path):
    idle = "select id from range(3) where id not in (select id from {{ ref('buyers') }})"
    models = {"buyers": TABLE + "select nullif(id, 0) as id from range(2)", "idle": idle}
    models |= {"lost": TABLE + "select 1 as id", "broken": "select * from {{ ref('lost') }}"}
    project = create(tmp_path, engine, models)
    schema = engine.schema(project)
    project.write_profile(engine.output(f"spark_catalog.{schema}"))
    project.build()
    engine.native(f"drop table {schema}.lost")
    report = project.step8("--select", "idle")
    assert report.code == 0, report.run
    assert sorted(engine.native(f"select id from {schema}.idle")[1]) == [(0,), (2,)]
    [(failed, text)] = call_tools(
        project, [("query_database", {"sql": "select count(*) * 1001 from {{ ref('buyers') }}"})]
    )
    assert not failed and "2002" in text, text
    with pytest.raises(Refused):
        engine.native(f"select * from {schema}.lost")


@pytest.fixture(scope="module")
def slow(engine, tmp_path_factory):
    models = {
        "buyers": "select max(nullif(id, id)) as id from range(100000000000000)",
        "idle": "select id from range(3) where id not in (select id from {{ ref('buyers') }})",
    }
    project = create(tmp_path_factory.mktemp("slow"), engine, models)
    project.commit()
    project.build()
    return project


def wait_for(condition):
    deadline = time.monotonic() + 120  # less than any timeout of the engine's
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.5)
    return found


def test_a_slow_query_is_a_skip_and_is_stopped(engine, slow):
    before = slow.sources()
    report = slow.step8("--select", "idle", "--query-timeout", "2")
    assert report.code == 3 and not report.having("FAIL"), report.run
    assert "stopped after 2 s" in str(report.findings("idle", "trap.not-in-null"))
    assert not slow.edited(before)
    wait_for(lambda: not engine.running_jobs())


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_leaves_no_query(engine, slow, how):
    command = [BINARY, "verify", slow.root, "--select", "idle", "--query-timeout", "600"]
    with subprocess.Popen(command, env=clean_environment(slow.env)) as process:
        try:
            assert "/* dbt-workflow-" in wait_for(engine.running_jobs)[0]
        finally:
            process.send_signal(how)
    wait_for(lambda: not engine.running_jobs())


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"port": 1}, "cannot reach Spark at 127.0.0.1:1"), ({"method": "session"}, "session")],
    ids=["down", "session"],
)
def test_a_target_that_cannot_be_used_is_named(engine, tmp_path, change, cause):
    project = create(tmp_path, engine, {"one": "select 1 as id"})
    project.write_profile(engine.output("main") | change)
    done = project.run("verify", "--gate-timeout", "1")
    assert done.code == 2 and cause in done.stdout + done.stderr, done
