"""The confined gateway process on a real PostgreSQL, as a superuser, spoken to over its pipes."""

import json
import subprocess
import time
from contextlib import contextmanager

import _duckdb
import pytest

from harness import BINARY, clean_environment
from harness.postgres import PASSWORD, Postgres

SETUP = """
    create schema main;
    create table main.orders as select 1 as id, true as paid, 1.50::numeric(5, 2) as total;
    create table main."Orders" as select 'other' as id;
    create table main.payroll as select 1 as pay;
    create view main.pay_total as select sum(pay) as total from main.payroll;
    create sequence main.counter;
    create function main.peek(integer) returns text immutable language sql
        as $$ select pg_read_file('PG_VERSION') $$;
    create operator main.@@@ (rightarg = integer, function = main.peek);
    create role analyst"""
SLEEP = "select pg_sleep(600)"
SLEEPERS = "from pg_stat_activity where wait_event = 'PgSleep'"


@pytest.fixture(scope="module")
def server():
    with Postgres() as postgres:
        postgres.execute(None, SETUP)
        yield postgres


class Gateway:
    def __init__(self, process):
        self.process = process

    def send(self, **message):
        print(json.dumps(message), file=self.process.stdin, flush=True)

    def start_query(self, sql, op="query", max_rows=5):
        self.send(id=1, op=op, sql=sql, max_rows=max_rows)

    def reply(self):
        line = self.process.stdout.readline()
        assert json.dumps(PASSWORD)[1:-1] not in line
        return json.loads(line)

    def ask(self, sql, op="query", max_rows=5):
        self.start_query(sql, op, max_rows)
        return self.reply()


@contextmanager
def gateway(server, timeout_ms=60_000, env=None, **fields):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = clean_environment({"HOME": server.home} | (env or {}))
    with subprocess.Popen([BINARY, "__gateway"], env=env, **pipes) as process:
        one = Gateway(process)
        output = server.output("postgres") | fields
        one.send(output=output, project="/", duckdb=_duckdb.__file__, timeout_ms=timeout_ms)
        allowed = [{"schema": "main", "name": name} for name in ("orders", "pay_total")]
        one.send(notice="allow", relations=allowed)
        yield one
    assert process.returncode == 0


@pytest.fixture(scope="module")
def db(server):
    with gateway(server) as one:
        yield one


def wait_for_sleepers(server, count):
    deadline = time.monotonic() + 30
    while server.rows(None, f"select count(*) {SLEEPERS}") != [(count,)]:
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_values_types_and_caps(db):
    reply = db.ask("select *, null::date as id from main.orders;")
    assert reply["names"] == ["id", "paid", "total", "id"]
    assert reply["values"] == ["1", "true", "1.50", None]
    assert db.ask("select 1 / (id - 1), total from main.orders", "describe")["types"] == [
        "integer",
        "numeric(5,2)",
    ]
    assert db.ask("select id from main.orders where false")["names"] == ["id"]
    many = db.ask("select generate_series(1, 1000000000)", max_rows=2)
    assert (many["values"], many["truncated"]) == (["1", "2"], True)
    wide = db.ask("select repeat('x', 60000) from generate_series(1, 1000)", max_rows=1000)
    assert "larger than 8 MiB" in wide["error"]
    late = db.ask("select 1 / (3 - n) from generate_series(1, 5) as n")
    assert late["error"] == "Data Error: division by zero" and "values" not in late
    assert db.ask(r"select 'a\'")["values"] == ["a\\"]


def test_the_catalog_keeps_case(db):
    relations = db.ask("", "catalog")["relations"]
    assert "t8:postgres4:main6:Ordersc2:id4:text" in relations
    assert "v8:postgres4:main9:pay_total" in relations


@pytest.mark.parametrize(
    "sql",
    [
        "delete from main.orders",
        "select 1) as a; delete from main.orders; select * from (select 1",
        "with gone as (delete from main.orders returning *) select * from gone",
        "select * into main.made from main.orders",
        "select * from main.orders for update",
        "select nextval('main.counter')",
    ],
)
def test_nothing_is_written(server, db, sql):
    assert "error" in db.ask(sql)
    assert server.rows(None, "select count(*) from orders") == [(1,)]


def test_no_setting_outlives_its_statement(db):
    db.ask("select set_config('work_mem', '77MB', false)")
    assert db.ask("select current_setting('work_mem')")["values"] != ["77MB"]


@pytest.mark.parametrize(
    "sql",
    [
        "select id from orders",
        "select max(ID) from postgres.main.ORDERS",
        "select total from pay_total",
        "with Paid as (select * from orders where paid) select count(*) over () from Paid",
        "select n from generate_series(1, 1) as n where random() < 2 and now()::text ~ '^2'",
    ],
)
def test_untrusted_sql_reads_the_project(db, sql):
    assert db.ask(sql, "query_untrusted").get("values") == ["1"]


@pytest.mark.parametrize(
    "sql",
    [
        "select * from payroll",
        'select * from "Orders"',
        'with "PAYROLL" as (select 1) select * from PAYROLL',
        "select * from pg_authid",
        "select pg_read_file('PG_VERSION')",
        "select (name).pg_read_file from (select 'PG_VERSION'::text as name) as t",
        "select lo_import('PG_VERSION')",
        "select pg_terminate_backend(pg_backend_pid())",
        "select set_config('role', 'analyst', false)",
        "select query_to_xml('select * from payroll', true, true, '')",
        "select table_to_xml('payroll', true, true, '')",
        "select brin_summarize_new_values('orders')",
        "select peek(1)",
        "select 1 where (@@@ 1) <> ''",
        "copy orders to program 'true'",
        "delete from orders",
    ],
)
def test_untrusted_sql_reaches_nothing_else(db, sql):
    assert "refused" in db.ask(sql, "query_untrusted")["error"]


def test_the_profile_gives_role_and_search_path(server):
    with gateway(server, role="Analyst", search_path="public, main", host="localhost") as db:
        reply = db.ask("select current_user, current_setting('search_path')")
        assert reply["values"] == ["analyst", "public, main"]
        assert "permission denied" in db.ask("select * from main.orders")["error"]
    with gateway(server, host=str(server.home), port=str(server.port)) as db:
        assert db.ask("select inet_server_addr()")["values"] == [None]


def test_a_timeout_cancels_on_the_server(server):
    with gateway(server, timeout_ms=300) as db:
        assert db.ask(SLEEP)["error"] == "the query was stopped after 0.3 s"
        wait_for_sleepers(server, 0)


def test_leaving_cancels_on_the_server(server):
    with gateway(server) as db:
        db.start_query(SLEEP)
        wait_for_sleepers(server, 1)
    wait_for_sleepers(server, 0)


def test_a_lost_connection_is_retried_and_never_gives_half_an_answer(server, db):
    with server.cursor(None) as holder:
        holder.execute("select pg_advisory_lock(1)")
        waits = "case when n = 3000 then pg_advisory_xact_lock(1)::text else 'x' end"
        db.start_query(f"select {waits} from generate_series(1, 3000) as n", max_rows=9999)
        waiter = "select pg_terminate_backend(pid, 9999) from pg_locks where not granted"
        while not server.rows(None, waiter):
            time.sleep(0.02)
    assert len(db.reply()["values"]) == 3000
    assert "was lost" in db.ask("select pg_terminate_backend(pg_backend_pid())")["error"]


@pytest.mark.parametrize(
    ("fields", "says"),
    [
        ({"password": "wrong"}, "password authentication failed"),
        ({"dbname": "absent"}, '"absent" does not exist'),
        ({"sslmode": "require"}, "does not support SSL"),
        ({"port": "five"}, "not a port number"),
        ({"role": "absent"}, 'role "absent" does not exist'),
    ],
)
def test_a_bad_profile_is_not_waited_for(server, fields, says):
    with gateway(server, **fields) as db:
        reply = db.ask("select 1")
    assert says in reply["error"] and not reply.get("may_clear")


def test_every_field_of_dbts_credentials_at_its_default_or_empty(server):
    defaults = {"connect_timeout": 10, "keepalives_idle": 0, "autocommit": False, "retries": 1}
    texts = ["role", "search_path", "sslmode", "sslcert", "sslkey", "sslrootcert"]
    for blank in (None, ""):
        fields = defaults | dict.fromkeys([*texts, "application_name"], blank)
        with gateway(server, **fields) as db:
            assert db.ask("select 1")["values"] == ["1"]


def test_a_restart_is_waited_for_and_tls_is_verified(server, db):
    certificate = server.data / "server.crt"
    request = "req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=localhost"
    server.as_owner("openssl", *request.split(), "-keyout", "data/server.key", "-out", certificate)
    server.stop()
    with gateway(server) as late:
        assert late.ask("select 1")["may_clear"]
    db.start_query("select 7")
    server.start("ssl=on")
    assert db.reply()["values"] == ["7"]

    tls = {"sslmode": "verify-full", "sslrootcert": str(certificate)}
    with gateway(server, host="localhost", **tls) as secure:
        reply = secure.ask("select ssl from pg_stat_ssl where pid = pg_backend_pid()")
        assert reply["values"] == ["true"]
    with gateway(server, **tls) as misnamed:
        reply = misnamed.ask("select 1")
        assert "does not match host name" in reply["error"] and not reply["may_clear"]

    system = {"sslrootcert": "system", "env": {"SSL_CERT_FILE": str(certificate)}}
    with gateway(server, host="localhost", **system) as secure:
        assert secure.ask("select 1")["values"] == ["1"]
    with gateway(server, **system) as misnamed:
        assert "does not match host name" in misnamed.ask("select 1")["error"]
    with gateway(server, host="localhost", sslrootcert="system") as untrusted:
        assert "certificate verify failed" in untrusted.ask("select 1")["error"]
