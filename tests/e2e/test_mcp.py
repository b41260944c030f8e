"""The MCP server, with the official SDK as its client and then line by line."""

import asyncio
import json
import re
import subprocess
from contextlib import contextmanager

import pytest
from mcp import Client, StdioServerParameters

from harness import BINARY, clean_environment, run
from harness.dbt import shared_dbt

pytest_plugins = ["warehouse_fixture"]

FAN_OUT = """select o.order_id, o.status, o.amount
from {{ ref('stg_orders') }} as o
join {{ ref('stg_payments') }} as p on p.order_id = o.order_id
"""
TALLY = "select count(*) as total_orders from {{ ref('stg_orders') }}"
KEY_TEST = "models:\n  - name: paid\n    columns: [{name: order_id, data_tests: [unique]}]\n"
# Each tool's arguments, and something that its answer holds.
CALLS = {
    "list_tables": ({}, "stg_payments"),
    "check_model_schema": ({"model_name": "paid"}, "order_id"),
    "audit_model_sources": ({"model_name": "paid", "sample_nulls": True}, "stg_payments"),
    "verify_model_values": ({"model_name": "tally", "connection_name": "dev"}, "total_orders"),
    "query_database": (
        {"sql": "select count(*) * 1001 as n from {{ ref('stg_orders') }}"},
        "12012",
    ),
    "map_columns": ({"model_name": "paid"}, "customer_id"),
    "verify": ({"model_name": "paid"}, "FAIL"),
    "review": ({"data": True}, "paid"),
    "trace": ({"model_name": "paid", "where": "order_id = 101"}, "stg_payments"),
}
SLOW_SQL = "select count(*) from {} where {} < 0".format(
    ", ".join(f"raw_payments p{i}" for i in range(12)),
    " + ".join(f"p{i}.order_id" for i in range(12)),
)
META = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


@pytest.fixture(scope="module")
def faulty_shop(new_shop, warehouse):
    shop = new_shop(warehouse=warehouse)
    shop.write({"models/paid.sql": FAN_OUT, "models/paid.yml": KEY_TEST, "models/tally.sql": TALLY})
    shop.build("paid", "tally")
    return shop


def environment(project):
    return clean_environment(shared_dbt() | project.env)


def as_client(project, conversation, mode="auto"):
    async def connected():
        args = ["mcp", str(project.root)]
        server = StdioServerParameters(command=str(BINARY), args=args, env=environment(project))
        async with Client(server, mode=mode, read_timeout_seconds=300) as client:
            await conversation(client)

    asyncio.run(connected())


async def answer(client, tool, failed=False, **arguments):
    result = await client.call_tool(tool, arguments)
    assert result.is_error == failed, (tool, arguments, result.content)
    return result.content[0].text


@pytest.mark.parametrize(("mode", "version"), [("auto", "2026-07-28"), ("legacy", "2025-11-25")])
def test_the_sdk_lists_and_calls_every_tool(faulty_shop, mode, version):
    async def conversation(client):
        assert client.protocol_version == version
        tools = (await client.list_tools()).tools
        assert [tool.name for tool in tools] == list(CALLS)
        for tool in tools:
            assert tool.annotations.read_only_hint
            assert "connection_name" in tool.input_schema["properties"]
            arguments, expected = CALLS[tool.name]
            assert expected in await answer(client, tool.name, **arguments)

    before = faulty_shop.sources()
    as_client(faulty_shop, conversation, mode)
    assert faulty_shop.edited(before) == set()


def test_a_client_can_neither_write_nor_read_files(faulty_shop):
    copy, notes = faulty_shop.root / "copy.csv", faulty_shop.root / "notes.csv"
    notes.write_text("order_id\n101\n")
    read_notes = {
        "duckdb": f"select order_id from read_csv('{notes}')",
        "postgres": f"select length(pg_read_file('{notes}'))",
    }[faulty_shop.warehouse.name]

    async def conversation(client):
        for sql in [
            "delete from raw_orders",
            "create table made as select 1 as one",
            "select 1; delete from raw_orders",
            "with gone as (delete from raw_orders returning *) select * from gone",
            f"copy raw_orders to '{copy}'",
            read_notes,
        ]:
            await answer(client, "query_database", failed=True, sql=sql)
        where = f"order_id in ({read_notes})"
        await answer(client, "trace", failed=True, model_name="paid", where=where)
        assert "made" not in await answer(client, "list_tables")

    as_client(faulty_shop, conversation)
    assert faulty_shop.rows("select count(*) from raw_orders") == [(12,)]
    assert not copy.exists()


def test_dbt_runs_between_calls_and_the_server_sees_it(shop):
    async def conversation(client):
        query = {"sql": "select answer from fresh"}
        await answer(client, "query_database", failed=True, **query)
        for number in ("4101", "4102"):
            shop.write({"models/fresh.sql": f"select {number} as answer"})
            shop.build("fresh")
            assert number in await answer(client, "query_database", **query)

    as_client(shop, conversation)


def test_mistakes_come_back_as_text_that_helps(shop):
    async def conversation(client):
        assert "stg_orders" in await answer(client, "map_columns", True, model_name="stg_order")
        assert "stg_orders" in await answer(client, "trace", True, model_name="stg_order")
        assert "model_name" in await answer(client, "map_columns", True)
        assert "dev" in await answer(client, "list_tables", True, connection_name="prod")
        assert "dev" in await answer(client, "verify", True, connection_name="prod")
        await answer(client, "list_tables", connection_name=None)

    as_client(shop, conversation)


def test_personal_values_are_withheld_by_every_tool(shop):
    people = """select customer_id, 'secret' || length(email) as phone, name
        from {{ ref('stg_customers') }}"""
    calls = """select p.phone, count(o.customer_id) as unique_customers
        from {{ ref('people') }} as p join {{ ref('stg_orders') }} as o using (customer_id)
        group by p.phone, o.order_id"""
    yml = """models:
      - {name: people, columns: [{name: phone, tags: [pii]}]}
      - {name: calls, columns: [{name: phone, data_tests: [unique]}]}"""
    shop.write({"models/people.sql": people, "models/calls.sql": calls, "models/people.yml": yml})
    # The model reads nothing personal, but its test does.
    test = """select phone as customer_id
        from {{ ref('people') }} join {{ ref('buyers') }} using (customer_id)"""
    buyers = "select distinct customer_id from {{ ref('stg_orders') }}"
    shop.write({"models/buyers.sql": buyers, "tests/none.sql": test})
    shop.build("people", "calls", "buyers")
    assert "secret1" in str(shop.rows("select * from calls"))

    async def conversation(client):
        for tool, arguments in [
            ("query_database", {"sql": "select upper(phone), unique_customers from calls"}),
            ("verify_model_values", {"model_name": "calls"}),
            ("verify", {}),
            ("verify", {"model_name": "buyers"}),
            ("trace", {"model_name": "calls"}),
            ("query_database", {"sql": "select phone::int from people"}),
        ]:
            text = (await client.call_tool(tool, arguments)).content[0].text
            assert "[withheld]" in text, text
            assert not re.search(r"secret\d", text, re.IGNORECASE), tool
        for where, shown in [("customer_id = 1", True), ("phone like '%3'", False)]:
            text = await answer(client, "trace", model_name="people", where=where)
            assert ("Customer A" in text) == shown, text

    as_client(shop, conversation)


def test_a_long_answer_is_cut_and_says_so(shop):
    columns = ", ".join(f"repeat('é', 90) as c{i}" for i in range(30))

    async def conversation(client):
        sql = f"select {columns} from raw_orders, raw_payments"
        text = await answer(client, "query_database", sql=sql)
        assert len(text.encode()) <= 24000
        assert json.loads(text)["truncated"]

    as_client(shop, conversation)


def request(number, method, **params):
    return {"jsonrpc": "2.0", "id": number, "method": method, "params": params}


def exchange(folder, *messages):
    lines = [text if isinstance(text, str) else json.dumps(text) for text in messages]
    done = run("mcp", folder, stdin="\r\n".join(lines))
    assert (done.code, done.stderr) == (0, "")
    return [json.loads(line) for line in done.stdout.splitlines()]


@pytest.mark.parametrize(
    ("asked", "offered"),
    [(version, version) for version in ("2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25")]
    + [("1999-01-01", "2025-11-25")],
)
def test_the_handshake_settles_on_a_version(tmp_path, asked, offered):
    notification = {"jsonrpc": "2.0", "method": "notifications/initialized"}
    hello, batch = exchange(
        tmp_path,
        request(0, "initialize", protocolVersion=asked),
        notification,
        "",
        [request("a", "ping"), notification, request("b", "tools/list")],
    )
    assert (hello["id"], hello["result"]["protocolVersion"]) == (0, offered)
    assert [reply["id"] for reply in batch] == ["a", "b"]
    assert batch[0]["result"] == {}
    assert list(batch[1]["result"]) == ["tools"]


def test_a_bad_request_gets_its_error_code_and_the_server_goes_on(tmp_path):
    future = META | {"io.modelcontextprotocol/protocolVersion": "2099-01-01"}
    cases = [
        ("{not json", -32700),
        ("[" * 5000, -32700),
        ([], -32600),
        (7, -32600),
        (request(None, "ping"), -32600),
        (request(1, "tools/list"), -32602),
        (request(2, "tools/list", _meta=dict(list(META.items())[:1])), -32602),
        (request(3, "ping", _meta=META), -32601),
        (request(4, "tools/list", _meta=future), -32022),
        (request(5, "tools/call", name="step8", _meta=META), -32602),
        (request(6, "tools/call", name="verify", arguments=[], _meta=META), -32602),
    ]
    last = request(7, "tools/call", name="list_tables", _meta=META)
    *errors, no_project = exchange(tmp_path, *(message for message, _ in cases), last)
    assert [reply["error"]["code"] for reply in errors] == [code for _, code in cases]
    assert ["id" in reply for reply in errors[:6]] == [False] * 5 + [True]
    assert errors[8]["error"]["data"]["requested"] == "2099-01-01"
    assert "2026-07-28" in errors[8]["error"]["data"]["supported"]
    assert no_project["result"]["isError"]
    assert "dbt_project.yml" in no_project["result"]["content"][0]["text"]


def test_an_endless_line_is_refused(tmp_path):
    done = run("mcp", tmp_path, stdin="x" * (5 << 20))
    assert done.code == 2
    assert "longer than 4 MiB" in done.stderr


@contextmanager
def server_process(project):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "bufsize": 1}
    command = [BINARY, "mcp", project.root]
    with subprocess.Popen(command, env=environment(project), **pipes) as server:
        try:
            yield server
        finally:
            server.kill()


def test_a_cancelled_call_is_stopped_and_never_answered(shop):
    def query(number, sql):
        return request(number, "tools/call", name="query_database", arguments={"sql": sql})

    def cancel(number):
        return {
            "jsonrpc": "2.0",
            "method": "notifications/cancelled",
            "params": {"requestId": number},
        }

    with server_process(shop) as server:

        def answered_after(*messages):
            server.stdin.writelines(json.dumps(message) + "\n" for message in messages)
            return json.loads(server.stdout.readline())["id"]

        assert answered_after(request(0, "initialize", protocolVersion="2025-11-25")) == 0
        assert answered_after(query(1, "select 1"), query(2, SLOW_SQL), query(3, SLOW_SQL)) == 1
        assert answered_after(request(4, "ping")) == 4
        assert answered_after(cancel(3), cancel(2), query(5, "select 1")) == 5
        shop.execute("create table unlocked as select 1 as one")
        server.stdin.close()
        assert (server.stdout.read(), server.wait()) == ("", 0)


def test_a_slow_call_sends_progress(shop):
    async def conversation(client):
        seen = asyncio.Queue()

        async def on_progress(progress, total, message):
            seen.put_nowait((progress, message))

        endless = "with recursive r(n) as (select 1 union all select n from r) select sum(n) from r"
        arguments = {"sql": endless}
        call = asyncio.create_task(
            client.call_tool("query_database", arguments, progress_callback=on_progress)
        )
        first, second = [await asyncio.wait_for(seen.get(), 30) for _ in range(2)]
        call.cancel()
        assert first[0] < second[0] and second[1] == "running"

    as_client(shop, conversation)
