"""The LLM decides what the task, the spec and the YML ask for, and names the words."""

import re

import pytest

from harness import SPEC
from llm_server import Failure, LlmServer, call
from test_llm_repair import in_turn, model_under_repair, repair, step8

ORDERS, PAYMENTS = "{{ ref('stg_orders') }}", "{{ ref('stg_payments') }}"
TALLY = "select count(distinct invoice_id) as total_invoices from {{ ref('fct_invoices') }}\n"
AT_BASE = {
    "amounts": f"select order_id, sum(amount) as amount from {ORDERS} group by 1\n",
    "listing": f"select order_id, channel, status from {ORDERS}\n",
    "people": "select customer_id, name from {{ ref('stg_customers') }}\n",
    "credits": f"select order_id, amount as credit from {ORDERS}\n",
}
EDITED = {
    "amounts": AT_BASE["amounts"].replace(ORDERS, PAYMENTS),
    "listing": AT_BASE["listing"].replace(" channel,", ""),
    "people": AT_BASE["people"].replace(", name", ""),
    "credits": AT_BASE["credits"].replace("amount as", "0 - amount as"),
    "tally": TALLY,
}
YML = """
models:
  - {name: listing, columns: [{name: channel}]}
  - {name: people, columns: [{name: name, config: {meta: {pii: true}}}]}
  - {name: credits, description: A credit is never negative.}
"""
TASK = "Keep to what was\nordered. Count what was really paid. Nobody needs the sales route."


def files(models):
    return {f"models/{name}.sql": sql for name, sql in models.items()}


@pytest.fixture(scope="module")
def edited(new_shop):
    project = new_shop()
    positive = "select * from {{ ref('credits') }} where credit < 0"
    project.write(files(AT_BASE) | {"models/edited.yml": YML, "tests/positive.sql": positive})
    project.commit()
    project.write(files(EDITED))
    project.build(*EDITED)
    return project


@pytest.fixture
def project(edited, tmp_path):
    return edited.copy(tmp_path / "shop")


def asked_about(request):
    return request.tools == ["submit_choices"] and re.search(r"# Model (\S+)", request.opening)[1]


def sentence_with(request, words):
    """The number of the last of the author's sentences that has these words; 99 if none does."""
    sentences = re.findall(r"^Sentence (\d+) \(.*?\): (.*)", request.opening, re.M)
    found = [int(number) for number, sentence in sentences if words.lower() in sentence.lower()]
    return (found or [99])[-1] if words else 0


def choosing(quotes, *, of_task=False, choice=1):
    """A script that backs each of these models' first question with its quote."""

    def script(request):
        model = asked_about(request)
        if model in quotes and ("the task asks for this" in request.opening) == of_task:
            answer = {
                "question": 1,
                "choice": choice,
                "sentence": sentence_with(request, quotes[model]),
            }
            return call("submit_choices", answers=[answer])
        return model_under_repair(request) and repair([])

    return script


def test_backed_suggestions_are_made_with_their_words(project):
    quotes = {"tally": "total_invoices", "amounts": "keep to what was ordered"}
    quotes |= {"listing": "channel", "people": "name"}
    before = project.sources()
    report, llm = step8(project, choosing(quotes), "--task", TASK)
    assert {fix["model"]: fix["backed_by"] for fix in report["fixes"]} == {
        "tally": 'the LLM, from the column\'s name: "total_invoices"',
        "amounts": 'the LLM, from the task: "Keep to what was ordered."',
        "listing": 'the LLM, from the column\'s name: "channel"',
    }
    assert project.edited(before) == {SPEC, *files(dict.fromkeys(quotes.keys() - {"people"}))}
    [opening] = [r.opening for r in llm.requests if asked_about(r) == "tally"]
    assert (
        "+select count(*) as total_invoices" in opening
        and "the total of total_invoices goes" in opening
    )


DOUBTS = {
    "no answer": lambda request: asked_about(request) and call("submit_choices", answers=[]),
    "no such sentence": choosing({"tally": "count every invoice row"}),
    "no sentence": choosing({"tally": ""}),
    "no such choice": choosing({"tally": "total_invoices"}, choice=2),
    "two answers": lambda request: (
        asked_about(request)
        and call(
            "submit_choices",
            answers=[{"question": 1, "choice": n, "sentence": 1} for n in (1, 0)],
        )
    ),
    "a failure": lambda request: asked_about(request) and Failure(400),
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_doubt_backs_nothing_and_the_repairer_is_not_asked(edited, doubt):
    args = "-s", "tally", "--task", TASK, "--no-cache", "--dry-run"
    report, llm = step8(edited, DOUBTS[doubt], *args)
    assert (report.code, report["fixes"]) == (1, [])
    assert any(map(asked_about, llm.requests)) and not any(map(model_under_repair, llm.requests))


def test_an_answer_is_cached_and_totals_are_withheld(edited):
    with LlmServer("openai", choosing({"tally": "total_invoices"})) as llm:
        args = *llm.args, "-s", "tally", "--dry-run", "--llm-no-rows"
        reports = [edited.step8(*args, env=llm.env) for _ in range(2)]
    assert [len(report["fixes"]) for report in reports] == [1, 1]
    [opening] = [r.opening for r in llm.requests if asked_about(r)]
    assert "1 rows become 1" in opening and "the total of" not in opening


def test_a_change_that_the_task_asks_for_is_no_fail(project):
    quotes = {"amounts": "what was really paid", "listing": "Nobody needs the sales route"}
    args = "-s", "amounts", "-s", "listing", "--task", TASK
    before = project.sources()
    report, _ = step8(project, choosing(quotes, of_task=True), *args, "--accept", "all")
    assert (report.code, project.edited(before)) == (0, set())
    assert quotes["amounts"] in report.findings("amounts", "structure.5")[0]["hint"]
    assert report.status("listing", "structure.2") == "WARN"
    not_the_task = choosing({"listing": "channel"}, of_task=True)
    with LlmServer("openai", not_the_task) as llm:
        report = project.verify(*llm.args, *args, env=llm.env)
    assert report.having("FAIL") == {("amounts", "structure.5"), ("listing", "structure.2")}


def test_the_authors_edit_is_taken_back_only_with_a_quote(project):
    quotes = iter(["", "credits are positive", "A credit is never negative"])

    def script(request):
        return model_under_repair(request) and repair([("0 - ", "")], quote=next(quotes))

    report, _ = step8(project, script, "-s", "credits")
    assert [fix["guard"] for fix in report["taken_back"]] == ["authors-edit"] * 2
    [fix] = report["fixes"]
    assert fix["backed_by"] == 'the LLM, from the YML: "A credit is never negative"'


def test_a_free_repair_brings_back_neither_personal_data_nor_an_unbacked_suggestion(edited):
    claims = {"people": "customer_id > 1", "tally": "total_invoices < 100"}
    findings = [
        {"model": model, "message": "wrong", "query": f"select * from {model} where {condition}"}
        for model, condition in claims.items()
    ]
    repairs = in_turn(
        {
            "people": [[("_id", "_id, name")], [("_id", "_id, upper(name) as label")]],
            "tally": [[("distinct invoice_id", "1")]],
        }
    )

    def script(request):
        is_judging = request.tools[-1] == "submit_findings"
        return call("submit_findings", findings=findings) if is_judging else repairs(request)

    args = "-s", "people", "-s", "tally", "--task", TASK, "--dry-run", "--no-cache"
    report, _ = step8(edited, script, *args)
    assert sorted(fix["guard"] for fix in report["taken_back"]) == ["personal"] * 2 + ["unbacked"]
    assert not report["fixes"]


def test_a_query_that_times_out_admits_no_edit_and_proves_no_finding(shop):
    sql = f"select order_id, -amount as credit from {ORDERS}"
    positive = "select * from {{ ref('credits') }} where credit < 0"
    shop.write({"models/credits.sql": sql, "tests/positive.sql": positive})
    shop.build("credits")
    endless = ", ".join(f"stg_orders o{n}" for n in range(12))
    total = ", ".join(f"o{n}.amount" for n in range(12))
    query = f"select * from credits where 0 < (select sum(hash({total})) from {endless})"
    findings = [{"model": "credits", "message": "wrong", "query": query}]
    with LlmServer("openai", lambda _: call("submit_findings", findings=findings)) as llm:
        report = shop.verify(*llm.args, "--query-timeout", "500ms", env=llm.env)
    assert report.status("credits", "judgement") == "SKIP"
    copies = "".join(f", {ORDERS} o{n}" for n in range(12))
    draft = f"select o.order_id, o.amount as credit from {ORDERS} o{copies}"
    report, _ = step8(shop, in_turn({"credits": [[(sql, draft)]]}), "--query-timeout", "500ms")
    assert [fix["guard"] for fix in report["taken_back"]] == ["runs"]
    assert (report["fixes"], shop.read("models/credits.sql")) == ([], sql)
    assert "could not be measured" in report["judgement"]["reason"]
