"""The workers as agents: the wire, the findings, the cost, and every way to degrade."""

import json
import socket
import subprocess
from itertools import pairwise

import pytest

from harness import SPEC
from llm_server import KEY, VENDORS, Failure, LlmServer, Reply, call

ORDERS = "{{ ref('stg_orders') }}"
SOUND = {
    f"models/sound_{n}.sql": f"select order_id, amount + {n} as amount from {ORDERS}"
    for n in range(10)
}
ONE = ("--select", "sound_0", "--no-cache")
AT_ONCE = {"retry-after-ms": 1}


@pytest.fixture(scope="module")
def sound(new_shop):
    project = new_shop()
    project.write(SOUND)
    project.build("path:models/sound_*.sql")
    return project


def judged(project, vendor, script, *args):
    with LlmServer(vendor, script) as llm:
        return project.verify(*llm.args, *args, env=llm.env), llm


def only_for_structure(script):
    return lambda request: script(request) if "You judge structure" in request.system else None


def test_off_unless_asked(sound):
    report = sound.verify(env={"ANTHROPIC_API_KEY": KEY})
    assert (report.code, report["judgement"]["state"]) == (0, "off")
    assert not report.status("sound_0", "judgement")


@pytest.mark.parametrize("vendor", VENDORS)
def test_ten_sound_models_cost_two_calls_and_then_none(sound, vendor):
    with LlmServer(vendor) as llm:
        first = sound.step8(*llm.args, env=llm.env)
        second = sound.step8(*llm.args, env=llm.env)
    assert (first.code, second.code, len(llm.requests)) == (0, 0, 2)
    assert all(f"# Model sound_{n} " in r.opening for n in range(10) for r in llm.requests)
    assert "# Model stg_orders" not in llm.received
    used = first["judgement"]
    counted = [used[key] for key in ("calls", "input_tokens", "cached_tokens", "output_tokens")]
    assert (used["state"], counted) == ("on", [2, 2000, 1000, 100])
    assert (second["judgement"]["calls"], second["judgement"]["reused"]) == (0, 20)
    assert second.status("sound_9", "judgement") == "PASS"
    lines = [json.loads(line) for line in sound.read(used["transcript"]).splitlines()]
    assert {line["sent"]["text"] for line in lines} == {r.opening for r in llm.requests}


def test_only_what_changed_is_judged_again(sound, tmp_path):
    project = sound.copy(tmp_path / "shop")
    with LlmServer() as llm:
        project.verify(*llm.args, env=llm.env)
        project.execute("update sound_3 set amount = 1 where order_id = 112")
        project.verify(*llm.args, env=llm.env)
        project.verify(*llm.args, "--task", "Something else.", env=llm.env)
    assert [r.opening.count("# Model ") for r in llm.requests] == [10, 10, 1, 1, 10, 10]


@pytest.mark.parametrize("vendor", VENDORS)
def test_tools_run_in_parallel_and_stay_read_only(sound, vendor):
    model = {"model_name": "sound_0"}
    calls = [
        ("list_tables", {}),
        ("check_model_schema", model),
        ("audit_model_sources", model),
        ("verify_model_values", model),
        ("map_columns", model),
        ("query_database", {"sql": "select sum(amount) as total from sound_0"}),
        ("query_database", {"sql": "drop table sound_0"}),
        ("query_database", {"sql": "select * from read_text('profiles.yml')"}),
        ("query_database", {"query": "select 1"}),
        ("query_database", '{"sql": '),
        ("write_file", {}),
    ]
    turns = [Reply(calls, text="Let me look."), Reply(), None]
    script = only_for_structure(lambda request: turns[request.turn])
    report, llm = judged(sound, vendor, script, *ONE, "--domain", "ecommerce")
    assert (report.code, report["judgement"]["state"]) == (0, "on")
    results = next(request.results for request in llm.requests if request.results)
    assert [text.startswith("Error") for text in results] == [False] * 6 + [True] * 5
    assert '"505"' in results[5]
    assert all("The domain is ecommerce" in request.system for request in llm.requests)


def test_a_finding_fails_only_on_rows_that_the_supervisor_sees(sound):
    queries = {
        "sound_0": "select order_id from sound_0 where amount > 85",
        "sound_1": None,
        "sound_2": "select * from sound_2 where amount < 0",
        "sound_3": "select * from stg_orders where amount > 0",
        "sound_4": "select * from sound_4",
        "sound_5": "select count(*) from sound_5 where amount < 0",
        "sound_6": "delete from sound_6 returning *",
        "sound_7": "select nothing from sound_7 where true",
        "sound_8": "select * from sound_8 where 1 = 1",
    }
    findings = [
        {"model": model, "message": "too\nlarge", "excerpt": "amount +"}
        | ({"query": sql} if sql else {})
        for model, sql in queries.items()
    ]
    report, _ = judged(sound, "openai", lambda _: call("submit_findings", findings=findings))
    assert report.code == 1
    assert report.having("FAIL") == {("sound_0", "judgement")}
    assert report.having("WARN") >= {(f"sound_{n}", "judgement") for n in range(1, 9)}
    [finding] = report.findings("sound_0", "judgement")
    assert (finding["by"], finding["message"]) == ("llm", "too large")
    assert (finding["sample"]["rows"], finding["location"]["column"]) == ([["109"]], 18)


def stranger(_):
    return call("submit_findings", findings=[{"model": "stg_orders", "message": "wrong"}])


# name: the script, the reason, the most requests from one worker, more options
FAILURES = {
    "timeout": (lambda _: Reply(delay=30), "timed out", 2, "--llm-timeout", "1s"),
    "rate limit": (lambda _: Failure(429, headers=AT_ONCE), "rate limit", 4),
    "long wait": (lambda _: Failure(429, headers={"retry-after": 3600}), "rate limit", 1),
    "overloaded": (lambda _: Failure(529, headers=AT_ONCE), "server failed", 4),
    "billing": (lambda _: Failure(429, "insufficient_quota"), "billing", 1),
    "no such model": (lambda _: Failure(404), "no such model", 1),
    "not json": (lambda _: Failure(200, body=b"<html>"), "does not follow", 1),
    "refusal": (lambda _: Reply(stop="refusal"), "refused to answer", 1),
    "cut off": (
        lambda _: Reply([("submit_findings", {"findings": []})], stop="length"),
        "cut off",
        1,
    ),
    "prose": (lambda _: Reply(text="All is well."), "prose", 2),
    "invalid twice": (lambda _: call("submit_findings", findings="none"), "invalid twice", 2),
    "another model": (stranger, "invalid twice", 2),
    "never ends": (lambda _: call("list_tables"), "no answer in 12 turns", 12),
    "budget": (
        lambda _: Reply([("list_tables", {})], tokens=(20000, 10)),
        "budget is spent",
        2,
        "--llm-budget",
        "40000",
    ),
}


def assert_degraded(report, reason):
    assert (report.code, report["outcome"]) == (3, "incomplete")
    assert report["judgement"]["state"] == "degraded"
    assert reason in report["judgement"]["reason"]


OF_THE_PROTOCOL = ("not json", "refusal", "cut off", "prose", "invalid twice")


@pytest.mark.parametrize(
    ("vendor", "failure"),
    [(v, f) for v in VENDORS for f in FAILURES if v == "anthropic" or f in OF_THE_PROTOCOL],
)
def test_failure_degrades(sound, vendor, failure):
    script, reason, most_requests, *options = FAILURES[failure]
    report, llm = judged(sound, vendor, script, *ONE, *options)
    assert_degraded(report, reason)
    assert report.status("sound_0", "structure.3") == "PASS"
    assert report.status("sound_0", "judgement") != "PASS"
    assert most_requests <= len(llm.requests) <= 2 * most_requests


@pytest.fixture(scope="module")
def faulty(new_shop):
    project = new_shop()
    sql = "select count(customer_id) as unique_customers from {{ ref('fct_invoices') }}"
    project.write({"models/tally.sql": sql})
    project.build("tally")
    return project


@pytest.mark.parametrize(
    "failure",
    [pytest.param(name, marks=[] if name == "prose" else pytest.mark.slow) for name in FAILURES],
)
def test_rule_repairs_finish_when_degraded(faulty, tmp_path, failure):
    script, reason, _, *options = FAILURES[failure]
    project = faulty.copy(tmp_path / "shop")
    with LlmServer("anthropic", script) as llm:
        report = project.step8(*llm.args, *options, env=llm.env)
    assert_degraded(report, reason)
    assert [fix["by"] for fix in report["fixes"]] == ["rule"]
    assert project.rows("select * from tally") == [(4,)]
    assert all(request.tools[-1] == "submit_findings" for request in llm.requests)


def test_no_key_is_said_in_the_first_lines(faulty, tmp_path):
    with LlmServer() as llm:
        done = faulty.copy(tmp_path / "shop").run("step8", *llm.args)
    assert (done.code, llm.requests) == (3, [])
    assert "ANTHROPIC_API_KEY is not set" in "".join(done.stdout.splitlines()[:5])
    assert "distinct" in (tmp_path / "shop/models/tally.sql").read_text()


@pytest.mark.parametrize("vendor", VENDORS)
def test_a_wrong_key_is_not_retried_or_repeated(sound, vendor):
    wrong = "sk-wrong-9876543210"
    with LlmServer(vendor) as llm:
        report = sound.verify(*llm.args, *ONE, env=dict.fromkeys(llm.env, wrong))
    assert_degraded(report, "refused the key")
    assert report["judgement"]["calls"] <= 2
    kept = sound.read(report["judgement"]["transcript"])
    assert wrong not in report.run.stdout + report.run.stderr + kept


def test_no_server(sound):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{unused.getsockname()[1]}/v1"
        assert_degraded(sound.verify("--llm", "openai", "--llm-url", url, *ONE), "gave no answer")


def certificate(folder, address):
    files = folder / f"{address}.crt", folder / f"{address}.key"
    command = "openssl req -x509 -nodes -newkey ec -pkeyopt ec_paramgen_curve:P-256 -subj /CN=test"
    names = ["-addext", f"subjectAltName=IP:{address}", "-out", files[0], "-keyout", files[1]]
    subprocess.run([*command.split(), *names], check=True, capture_output=True)
    return files


@pytest.mark.parametrize("vendor", VENDORS)
def test_https_needs_a_trusted_certificate_for_that_address(sound, tmp_path, vendor):
    right, misnamed = certificate(tmp_path, "127.0.0.1"), certificate(tmp_path, "127.0.0.2")
    with LlmServer(vendor, tls=right) as llm:
        report = sound.verify(*llm.args, *ONE, env=llm.env | {"SSL_CERT_FILE": str(right[0])})
    assert (report.code, len(llm.requests)) == (0, 2)
    for served, trusted in [(right, ""), (misnamed, misnamed[0]), (right, tmp_path / "absent")]:
        with LlmServer(vendor, tls=served) as llm:
            env = llm.env | {"SSL_CERT_FILE": str(trusted)}
            done = sound.run("verify", *llm.args, *ONE, env=env)
        assert (done.code, llm.requests) == (3, [])
        assert "certificate is not trusted" in done.stdout and "SSL_CERT_FILE" in done.stdout


def test_a_connection_that_stalls_is_not_blamed_on_a_slow_model(sound):
    with socket.create_server(("127.0.0.1", 0)) as mute:
        url = f"https://127.0.0.1:{mute.getsockname()[1]}/v1"
        report = sound.verify("--llm", "openai", "--llm-url", url, "--llm-timeout", "100ms", *ONE)
    assert_degraded(report, "gave no answer")


def test_passing_failures_are_overcome(sound):
    answers = [Failure(0), Failure(429, headers={"retry-after": 1}), call("submit_findings"), None]
    report, llm = judged(sound, "anthropic", only_for_structure(lambda _: answers.pop(0)), *ONE)
    assert (report.code, report["judgement"]["state"], answers) == (0, "on", [])
    times = [request.time for request in llm.requests if "You judge structure" in request.system]
    assert times[2] - times[1] >= 1


def test_bytes_that_are_not_utf8_do_not_spoil_a_request(sound, tmp_path):
    project = sound.copy(tmp_path / "shop")
    project.write({SPEC: b"## Model: sound_0\n- Filters: caf\xe9\n"})
    report, llm = judged(project, "openai", lambda _: None, *ONE)
    assert report.code == 0 and "caf\ufffd" in llm.received


def test_a_local_server_needs_no_key(sound):
    with LlmServer("openai", key="") as llm:
        report = sound.verify(*llm.args, "--llm-model", "qwen3:8b", *ONE)
    assert (report.code, report["judgement"]["model"]) == (0, "qwen3:8b")


def test_one_budget_and_rate_cover_a_batch(sound, tmp_path):
    projects = [sound.copy(tmp_path / name).root for name in "ab"]
    limits = ["--llm-budget", "30000", "--llm-reply-tokens", "600", "--llm-rate", "200"]
    costly = Reply([("submit_findings", {"findings": []})], tokens=(14000, 10))
    with LlmServer("openai", lambda _: costly) as llm:
        done = sound.run(
            "verify", *projects, *llm.args, *limits, *ONE, "--format", "json", env=llm.env
        )
    assert (done.code, len(llm.requests)) == (3, 2)
    assert all(after.time - before.time > 0.1 for before, after in pairwise(llm.requests))
    assert sum(report["judgement"]["calls"] for report in done.reports) == 2
