"""Past each limit of docs/security.md there is a clear refusal, under a cap on memory."""

import json

import pytest

from harness import BINARY, SPEC, run
from llm_server import Failure, LlmServer

pytestmark = pytest.mark.duckdb1
MIB = 1 << 20
FAULTY = "select count(invoice_id) as unique_invoices from {{ ref('fct_invoices') }}\n"


@pytest.fixture(scope="module")
def capped():
    """ASan reserves terabytes, so the cap applies only when the tests run on a plain build."""
    is_sanitized = b"__asan_init" in BINARY.read_bytes()
    return {"under": [] if is_sanitized else ["prlimit", f"--data={512 * MIB}"], "timeout": 120}


def said(report, model):
    return json.dumps([result for result in report["results"] if result["model"] == model])


def test_a_huge_file_is_not_read(shop, capped):
    shop.write({SPEC: "", "models/marts/counts.sql": FAULTY})
    shop.build("counts")
    with open(shop.root / SPEC, "wb") as sparse:
        sparse.truncate(8192 * MIB)
    report = shop.step8(**capped)
    assert report.code == 2
    assert SPEC in report["error"]["message"] and "limit" in report["error"]["message"]
    assert shop.read("models/marts/counts.sql") == FAULTY


ALIAS_BOMB = "a0: &a0 [x, x]\n" + "".join(
    f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(60)
)


@pytest.mark.parametrize(
    ("text", "cause"),
    [(ALIAS_BOMB, "too much data"), ("a: " + "[" * 100_000, "too deeply")],
    ids=["aliases", "depth"],
)
def test_yaml_that_explodes(shop, capped, text, cause):
    shop.write({"profiles.yml": text})
    report = shop.verify(**capped)
    assert report.code == 2
    assert "profiles.yml" in report["error"]["message"] and cause in report["error"]["message"]


def test_deep_sql_skips_only_its_model(shop, capped):
    deep = f"select {'(' * 250}1{')' * 250} as one"
    shop.write({"models/marts/deep.sql": deep, "models/marts/counts.sql": FAULTY})
    shop.build("deep", "counts")
    report = shop.verify(**capped)
    assert {model for model, _ in report.having("SKIP")} == {"deep"}
    assert "200" in said(report, "deep")
    assert report.having("FAIL") == {("counts", "value.2")}


def test_a_slow_query_is_stopped_and_never_passes(shop, capped):
    endless = "select max(hash(range)) as mixed from range(1000000000000000)"
    shop.write({"models/staging/endless.sql": endless})
    shop.build("endless")
    report = shop.verify("--query-timeout", "1s", **capped)
    assert report.code == 3
    assert {model for model, _ in report.having("SKIP")} == {"endless"}
    assert "--query-timeout" in said(report, "endless")


def test_a_query_returns_few_rows(shop, capped):
    tables = ", ".join(f"raw_payments as t{n}" for n in range(10))
    params = {"name": "query_database", "arguments": {"sql": f"select t0.amount from {tables}"}}
    messages = [("initialize", {"protocolVersion": "2025-11-25"}), ("tools/call", params)]
    stdin = "".join(
        json.dumps({"jsonrpc": "2.0", "id": n, "method": method, "params": params}) + "\n"
        for n, (method, params) in enumerate(messages)
    )
    reply = json.loads(run("mcp", shop.root, stdin=stdin, **capped).stdout.splitlines()[-1])
    answer = json.loads(reply["result"]["content"][0]["text"])
    assert answer["truncated"]
    assert answer["rows"] == 50


def test_a_huge_llm_reply_is_dropped(shop, capped):
    shop.write({"models/marts/amounts.sql": "select order_id, amount from {{ ref('stg_orders') }}"})
    shop.build("amounts")
    with LlmServer("openai", lambda _: Failure(200, body=b" " * (17 * MIB))) as llm:
        report = shop.verify(*llm.args, env=llm.env, **capped)
    assert (report.code, report["judgement"]["state"]) == (3, "degraded")
    assert "16 MiB" in report["judgement"]["reason"]
