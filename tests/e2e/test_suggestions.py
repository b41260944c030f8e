"""Repairs that guess at intent: how they are shown, and what it takes to have them made."""

import json
import shlex
import xml.etree.ElementTree as ET

import pytest

from harness import SPEC, copy_shop, run

COUNTS = "models/marts/counts.sql"
GUESS = (
    "select customer_id, count(distinct invoice_id) as total_invoices\n"
    "from {{ ref('fct_invoices') }} group by 1\n"
)
CERTAIN = "select count(customer_id) as unique_customers from {{ ref('fct_invoices') }}\n"
BELOW = "select row_number() over () as n, customer_id from {{ ref('counts') }} group by 2\n"
TOTAL = "select sum(total_invoices) from counts"


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    project = copy_shop(tmp_path_factory.mktemp("suggestions") / "it's a shop")
    project.write({COUNTS: GUESS, "models/marts/below.sql": BELOW, "models/marts/by.sql": CERTAIN})
    project.build("counts+", "by")
    return project


@pytest.fixture
def project(built, tmp_path):
    return built.copy(tmp_path / "it's a shop")


def the_guess(report):
    (finding,) = (f for f in report.findings("counts", "value.2") if "suggestions" in f)
    return finding


def test_every_format_shows_the_diff_the_effect_and_the_command(built, tmp_path):
    report = built.verify()
    finding = the_guess(report)
    (suggestion,) = finding["suggestions"]
    ids = [f["id"] for result in report["results"] for f in result["findings"]]
    assert len(ids) == len(set(ids))
    assert "suggestions" not in report.findings("by", "value.2")[0]
    assert suggestion["effect"]["totals"] == [
        {"column": "total_invoices", "before": "7", "after": "8"}
    ]
    saved = tmp_path / "run.json"
    saved.write_text(report.run.stdout)

    for form in ("text", "markdown", "html", "junit", "sarif"):
        text = run("report", saved, "--format", form).stdout
        if form == "sarif":
            text = json.dumps(json.loads(text), ensure_ascii=False)
        if form == "junit":
            text = "".join(ET.fromstring(text).itertext())
        assert "+select customer_id, count(*) as total_invoices" in text, form
        assert "total_invoices 7 → 8" in text.replace("\\_", "_"), form
        assert f"--accept {finding['id']}" in text, form


def test_step8_makes_the_proven_repairs_and_its_command_makes_the_rest(project):
    before = project.sources()

    report = project.step8("--select", "counts+", "by", '--task=-it\'s "$HOME"')

    assert {(fix["model"], fix["grade"]) for fix in report["fixes"]} == {
        ("below", "proven"),
        ("by", "proven"),
    }
    assert report.having("FAIL") == {("counts", "value.2")}
    assert "only suggestions are left" in report["stopped"]
    assert COUNTS not in project.edited(before) and project.rows(TOTAL) == [(7,)]
    finding = the_guess(report)
    program, *words = shlex.split(finding["suggestions"][0]["command"])
    assert (program, words) == (
        "dbt-workflow",
        [
            *("step8", str(project.root), "--select", "counts+", "--select", "by"),
            *('--task=-it\'s "$HOME"', "--accept", finding["id"]),
        ],
    )

    project.write({COUNTS: "-- The id outlives a moved line.\n\n" + GUESS})
    (accepted,) = run(*words, "--format", "json").reports

    (fix,) = accepted["fixes"]
    assert (accepted.code, fix["grade"], fix["finding"]["id"]) == (0, "suggested", finding["id"])
    assert project.rows(TOTAL) == [(8,)]
    assert "suggested, and accepted" in project.read(SPEC)
    assert not any("--accept" in note for note in accepted.get("notes", []))
    again = run(*words, "--format", "json").reports[0]
    assert again.code == 0
    assert any(f"{finding['id']} matches no finding" in note for note in again["notes"])


def test_what_each_value_of_accept_covers(project):
    def proposed(*options):
        report = project.step8("--dry-run", *options)
        is_proposed = "counts" in {fix["model"] for fix in report["fixes"]}
        assert is_proposed != any("suggestions" in f for f in report.findings("counts", "value.2"))
        return is_proposed

    assert not proposed()
    assert not proposed("--accept", "trap.*,value.1", "--accept", "f-00000000")
    assert proposed("--accept", "trap.*,value.2")
    assert proposed("--accept", "value.*", "--accept", "build")
    assert proposed("--accept", "all")
    project.write({"dbt-workflow.yml": "accept: [value.2]\n"})
    assert proposed()
    assert the_guess(project.verify())

    project.write({"dbt-workflow.yml": "accept: [valeu.2]\n"})
    error = project.step8()["error"]
    assert "valeu.2" in error["message"] and "value.2" in error["hint"]
    assert "does not take --accept" in project.run("verify", "--accept", "all").stderr


def test_accepting_a_warning_confirms_it_though_nothing_fails(shop):
    pairs = "models/marts/pairs.sql"
    branch = "select {} from {{{{ ref('fct_invoices') }}}}"
    orders = ("invoice_id, customer_id", "customer_id, invoice_id")
    shop.write({pairs: "\nunion all\n".join(map(branch.format, orders))})
    before = shop.sources()
    report = shop.step8()
    (warning,) = report.findings("pairs", "trap.union-order")
    assert (report.code, warning["status"], shop.edited(before)) == (0, "WARN", set())

    report = shop.step8("--accept", warning["id"])

    assert report.code == 0 and report.status("pairs", "trap.union-order") == "PASS"
    assert shop.edited(before) == {SPEC, pairs}
    assert (
        shop.rows("select * from pairs except select invoice_id, customer_id from fct_invoices")
        == []
    )
    assert "trap.union-order warned" in shop.read(SPEC)


def test_a_new_section_of_the_spec_describes_the_repaired_model(shop):
    model = "models/marts/billed.sql"
    sql = (
        "select 2000 + c.customer_id as cohort, count(i.invoice_id) as invoices\n"
        "from {{ ref('stg_customers') }} c\n"
        "left join {{ ref('fct_invoices') }} i\n"
        "    on i.customer_id = c.customer_id and i.customer_id > 1\n"
        "group by 1\n"
    )
    shop.write({model: sql})
    shop.commit()
    shop.write({model: sql.replace("left join", "join")})
    shop.build("billed")

    (fix,) = shop.step8("--accept", "structure.3")["fixes"]

    assert shop.read(model) == sql
    assert "- Joins: LEFT JOIN fct_invoices on" in shop.read(SPEC)
    assert "- Expected grain: one row per cohort\n" in shop.read(SPEC)
    assert fix["effect"]["rows_after"] > fix["effect"]["rows_before"]
    assert fix["effect"]["totals"] == []  # cohort is a key


def test_an_effect_names_the_columns_that_it_could_not_compare(shop):
    sql = GUESS.replace("customer_id,", "customer_id, current_date as seen_on,")
    shop.write({COUNTS: sql})
    shop.build("counts")
    text = shop.run("verify", "--select", "counts").stdout
    assert "total_invoices 7 → 8; not compared, as they vary by run: seen_on" in text
