"""The LLM chooses before it writes, and what it finds is kept even when it may not be made."""

import re

import pytest

from harness import SPEC
from llm_cases import ORDERS_PAID
from llm_server import call
from test_llm_backing import TALLY, asked_about, choosing
from test_llm_repair import GROUPED, JOIN, PAID, in_turn, model_under_repair, repair, step8

ORDERS, LOG = "{{ ref('stg_orders') }}", "{{ ref('status_log') }}"
LATEST = "select ticket_id, status, fee, changed_at from " + LOG
MARKS = f"select ticket_id, queue, changed_at from {LOG}"
ONLINE = f"select order_id, amount from {ORDERS}\nwhere amount is not null\n"
FILES = {
    "seeds/status_log.csv": """ticket_id,queue,status,fee,changed_at
1,a,open,5,2024-01-01 10:00:00
1,a,done,7,2024-01-02 10:00:00
2,b,open,3,2024-01-01 11:00:00
2,b,held,3,2024-01-03 09:00:00
3,b,open,4,2024-01-03 12:00:00
""",
    "models/ranked.sql": LATEST,
    "models/configured.sql": "{{ config(materialized='incremental', unique_key='ticket_id') }}"
    + LATEST,
    "models/newest.sql": LATEST,
    "models/marks.sql": MARKS,
    "models/fees.sql": """{{ config(materialized='incremental', unique_key='day') }}
select cast(changed_at as date) as day, sum(fee) as fees, max(changed_at) as last_at
from {{ ref('status_log') }}
{% if is_incremental() %}
where changed_at > (select max(last_at) from {{ this }})
{% endif %}
group by 1
""",
    "models/credits.sql": f"select order_id, -amount as credit from {ORDERS} o",
    "tests/positive.sql": "select * from {{ ref('credits') }} where credit < 0",
    "models/tally.sql": TALLY,
    "models/online.sql": ONLINE,
    "models/tickets.yml": "models:\n"
    + "".join(
        f"  - {{name: {name}, columns: [{{name: ticket_id, data_tests: [unique]}}]}}\n"
        for name in ("ranked", "newest", "marks")
    ),
    ORDERS_PAID.path: ORDERS_PAID.sql,
} | ORDERS_PAID.files


@pytest.fixture(scope="module")
def built(new_shop):
    project = new_shop()
    project.write(FILES)
    project.build("status_log+", "tally", "online", "credits", "orders_paid", check=False)
    return project


@pytest.fixture
def project(built, tmp_path):
    return built.copy(tmp_path / "shop")


def suggestions(report, model):
    results = [result for result in report["results"] if result["model"] == model]
    findings = [finding for result in results for finding in result["findings"]]
    return [each for finding in findings for each in finding.get("suggestions", [])]


def accepted_id(suggestion):
    return suggestion["command"].split()[-1]


def test_picks_are_judged_by_what_they_do(project):
    def ranked(order):
        return [(LOG, f"{LOG} qualify row_number() over (partition by ticket_id{order}) = 1")]

    def unless_later(column):
        other = f"(select * from {LOG}) o where o.ticket_id = t.ticket_id"
        return [
            (LOG, f"{LOG} t where not exists (select 1 from {other} and o.{column} > t.{column})")
        ]

    def grouped(items):
        return [("queue, changed_at", items), (LOG, f"{LOG} group by all")]

    latest = " order by changed_at desc"
    drafts = {
        "ranked": [ranked(" order by queue"), ranked(latest)],
        "configured": [ranked(latest)],
        "newest": [unless_later("status"), unless_later("changed_at")],
        "marks": [
            grouped("queue, any_value(changed_at) as changed_at"),
            grouped("queue, max(changed_at) as changed_at"),
        ],
    }
    selected = [word for model in drafts for word in ("-s", model)]
    report, llm = step8(project, in_turn(drafts), *selected, "--full-refresh")
    doubted = sorted((fix["model"], fix.get("guard")) for fix in report["taken_back"])
    assert doubted == [(model, "arbitrary-row") for model in ("marks", "newest", "ranked")]
    assert (report.code, {fix["by"] for fix in report["fixes"]}) == (0, {"llm"})
    for model in ("ranked", "configured", "newest"):
        assert project.rows(f"select sum(fee), count(*) from {model}") == [(14, 3)]
    assert re.findall(r"Expected rows\D*(\d+)", project.read(SPEC)) == ["3"] * 4
    opening = next(r.opening for r in llm.requests if model_under_repair(r) == "marks")
    repeated = opening.split("<rows_of_repeated_keys>")[1].split("</")[0]
    assert "2024-01-02" in repeated and "12:00" not in repeated
    assert "unused: status, fee" in opening and "<upstream_rows>" in opening


def test_a_doubted_edit_is_accepted_later_without_the_llm(project):
    largest, empty = [(PAID, "max(p.amount) as amount_paid"), GROUPED], [(JOIN, f"{JOIN} limit 0")]
    before = project.sources()
    report, _ = step8(project, in_turn({"orders_paid": [largest, empty]}), "-s", "orders_paid")
    assert (report.code, project.edited(before)) == (1, set())
    first, second = [s for s in suggestions(report, "orders_paid") if s["by"] == "llm"]
    assert "max()" in first["doubt"] and "empty" in second["doubt"]
    assert first["effect"]["rows_after"] == 12
    assert first["doubt"] in " ".join(project.run("verify", "-s", "orders_paid").stdout.split())
    [fix] = project.step8("-s", "orders_paid", "--accept", accepted_id(first))["fixes"]
    assert (fix["by"], fix["diff"], fix["doubt"]) == ("llm", first["diff"], first["doubt"])
    assert "(suggested, and accepted)" in project.read(SPEC)


def test_an_edit_that_empties_the_table_is_not_among_all_and_ends_with_its_source(project):
    script = in_turn({"credits": [[("}} o", "}} o where false")]]})
    report, _ = step8(project, script, "-s", "credits", "--accept", "all", "--dry-run")
    assert not report["fixes"]
    [shown] = suggestions(report, "credits")
    assert project.step8("-s", "credits", "--accept", accepted_id(shown), "--dry-run")["fixes"]
    project.write({"models/credits.sql": FILES["models/credits.sql"] + "\n"})
    assert not suggestions(project.verify("-s", "credits"), "credits")


def test_the_llms_own_finding_and_edit_outlast_the_run_when_nothing_is_written(project):
    query = "select * from online join stg_orders using (order_id) where channel <> 'web'"
    findings = [{"model": "online", "message": "it keeps store orders", "query": query}]
    repairs = in_turn({"online": [[("amount is not null", "channel = 'web'")]]})

    def script(request):
        if "You judge values" in request.system and request.turn == 0:
            return call("query_database", sql="select 40 + 2 as n from online limit 1")
        return repairs(request) or call("submit_findings", findings=findings)

    report, llm = step8(project, script, "-s", "online")
    [shown] = suggestions(report, "online")
    assert "quotes no words" in shown["doubt"] and project.read("models/online.sql") == ONLINE
    assert '[["42"]]' in next(r.opening for r in llm.requests if model_under_repair(r))
    assert project.verify("-s", "online").code == 0
    assert project.step8("-s", "online", "--accept", accepted_id(shown)).code == 0
    assert project.rows("select count(*) from online") == [(6,)]


def test_it_writes_only_when_none_fits_and_then_needs_backing(project):
    def script(quote):
        none_fits = choosing({"tally": ""}, choice=0)
        own = repair([("distinct invoice_id", "1")], quote=quote)
        return lambda request: own if model_under_repair(request) else none_fits(request)

    args = "-s", "tally", "--dry-run", "--no-cache"
    report, llm = step8(project, choosing({"tally": ""}), *args)
    assert not report["fixes"] and not any(map(model_under_repair, llm.requests))
    report, llm = step8(project, script(""), *args)
    assert [each["by"] for each in suggestions(report, "tally")] == ["llm", "rule"]
    assert asked_about(llm.requests[-2]) and "does_not_fit>" in llm.requests[-1].opening
    report, _ = step8(project, script("total_invoices"), *args)
    assert ["count(1)" in fix["diff"] for fix in report["fixes"]] == [True]


def test_it_chooses_among_several(project):
    shown = suggestions(project.verify("-s", "fees"), "fees")
    assert len(shown) > 1
    args = (
        "-s",
        "fees",
        "--no-cache",
        "--full-refresh",
        "--task",
        "Tickets, for the board. Show what each has cost.",
    )
    report, _ = step8(project, choosing({"fees": "has cost"}, choice=2), *args, "--dry-run")
    [fix] = report["fixes"]
    assert fix["diff"] == shown[1]["diff"]
    assert fix["backed_by"] == 'the LLM, from the task: "Show what each has cost."'
    report, llm = step8(project, choosing({"fees": ""}, choice=2), *args)
    assert not report["fixes"] and not any(map(model_under_repair, llm.requests))
    [fix] = project.step8("-s", "fees", "--accept", "all", "--full-refresh", "--dry-run")["fixes"]
    assert fix["diff"] == shown[1]["diff"]


def test_to_choose_a_warnings_repair_confirms_it(project):
    project.write({"models/offline.sql": f"select * from {ORDERS} where nullif(amount, 90) <> 45"})
    project.build("offline")
    args = "-s", "offline", "--no-cache", "--dry-run", "--task", "All but the orders of 45."
    report, llm = step8(project, lambda _: None, *args)
    assert any(map(asked_about, llm.requests)) and not any(map(model_under_repair, llm.requests))
    assert not report["fixes"]
    report, _ = step8(project, choosing({"offline": "All but"}), *args)
    assert [fix["finding"]["status"] for fix in report["fixes"]] == ["WARN"]


def test_an_incremental_branch_is_judged_by_replay(project):
    gate = "changed_at > (select max(changed_at) from {{ this }})"
    sql = "{{ config(materialized='incremental') }}\nselect ticket_id, status, changed_at from "
    project.write(
        {"models/loads.sql": f"{sql}{LOG}\n{{% if is_incremental() %}}where fee > 4{{% endif %}}"}
    )
    for _ in range(2):
        project.build("loads")
    query = "select status, changed_at from loads group by all having count(*) > 1"
    findings = [{"model": "loads", "message": "rows are loaded again", "query": query}]
    tried = ["fee > (select count(*) from read_csv('x'))", gate.replace(">", ">="), gate]
    repairs = in_turn({"loads": [[("fee > 4", new)] for new in tried]}, quote="each change once")

    def script(request):
        is_judging = request.tools[-1] == "submit_findings" and "fee > 4" in request.opening
        return call("submit_findings", findings=findings) if is_judging else repairs(request)

    args = "-s", "loads", "--task", "Load each change once.", "--full-refresh"
    report, _ = step8(project, script, *args)
    assert [fix.get("guard") for fix in report["taken_back"]] == ["runs", "replay"]
    assert gate in project.read("models/loads.sql")
