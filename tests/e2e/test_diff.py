"""What an edit did to the numbers, and which part of it did that."""

import json
import re
import xml.etree.ElementTree as ET

import pytest

from harness import Project, run
from harness.postgres import Postgres

LINES = """select * from (values
    (1, 1, 'FOOD', 700, 10), (2, 1, 'FUEL', 300, 20), (3, 2, 'FOOD', 1000, 30),
    (4, 3, 'FUEL', 50, 40), (5, 2, cast(null as varchar), 5, 50)
) as t(line_id, store_id, dept, amount, wage)"""
FROM = "from {{ ref('lines') }}"
STORES = f"select store_id, sum(amount) as sales, count(*) as n\n{FROM}\n[]group by 1"
SCHEMA = "models: [{name: lines, columns: [{name: wage, meta: {pii: true}}]}]"
EDITS = {
    "stores": (STORES.replace("[]", ""), STORES.replace("[]", "where dept <> 'FUEL'\n")),
    "tidied": (
        f"select store_id, sum(amount) as sales, random() as luck {FROM} group by 1",
        f"with l as (select * {FROM} where amount > 0)\nselect store_id,"
        " cast(sum(amount) as decimal(12, 2)) as sales, random() as luck from l group by store_id",
    ),
    "several": (
        f"select l.line_id, l.amount, l.amount * 2 as doubled\n{FROM} as l\nwhere l.amount > 0",
        f"""
select l.line_id, l.amount,
    l.amount * 3 as doubled,
    r.region
{FROM} as l
left join {{{{ ref('regions') }}}} as r on r.store_id = l.store_id
where l.amount > 0
    and l.line_id <> 4""",
    ),
    "fanned": (
        f"select l.line_id, l.amount\n{FROM} as l",
        f"select l.line_id, l.amount, o.dept\n{FROM} as l\n"
        "join {{ ref('lines') }} as o on o.store_id = l.store_id\nwhere o.line_id <> 4",
    ),
    "paid": (
        f"select store_id, sum(wage) as pay, sum(wage) as cost {FROM} group by 1",
        f"select store_id, sum(wage + 1) as pay, sum(amount) as cost {FROM} group by 1",
    ),
    "sorted": (
        f"select line_id, lower(dept) as kind {FROM} group by 1, 2",
        f"select line_id, lower(nullif(dept, 'FUEL')) as kind {FROM} group by 1, 2",
    ),
    "commented": (
        f"select line_id {FROM} order by random() limit 2",
        f"-- Any two\nSELECT line_id {FROM} ORDER BY random() LIMIT 2",
    ),
    "regions": (
        "select 1 as store_id, 'north' as region, 1 as gone",
        "select 1 as store_id, 'north' as region",
    ),
    "mended": ("select gone from {{ ref('regions') }}", "select region from {{ ref('regions') }}"),
    "stamped": (
        f"select line_id, '{{{{ run_started_at }}}}' as run_at {FROM}",
        f"select line_id, '{{{{ run_started_at }}}}' as run_at {FROM} where true",
    ),
}


def edited_project(root, warehouse=None):
    base = {f"models/{name}.sql": sql for name, (sql, _) in EDITS.items()} | {
        "dbt_project.yml": "{name: shop, profile: shop, models: {+materialized: table}}",
        "models/lines.sql": LINES,
        "models/schema.yml": SCHEMA,
        "models/total.sql": "select sum(sales) as sales from {{ ref('stores') }}",
    }
    project = Project.create(root, base, warehouse=warehouse)
    project.write({f"models/{name}.sql": sql for name, (_, sql) in EDITS.items()})
    project.build()
    return project


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return edited_project(tmp_path_factory.mktemp("diff") / "shop")


@pytest.fixture(scope="module")
def verified(project):
    return project.verify()


@pytest.fixture(scope="module")
def reviewed(project):
    return project.report("review", "--data")


def data_of(report):
    return {entry["model"]: entry for entry in report["data"]}


def moves(entry):
    """Rows, and the totals that moved, each as its step."""
    steps = {t["column"]: float(t["after"]) - float(t["before"]) for t in entry["totals"]}
    return {"rows": entry["rows_after"] - entry["rows_before"]} | steps


def parts(entry):
    return {(part.get("line"), part["kind"]): moves(part) for part in entry["parts"]}


def rendered(report, form, tmp_path):
    (tmp_path / "run.json").write_text(report.run.stdout)
    text = run("report", tmp_path / "run.json", "--format", form).stdout
    if form == "sarif":
        return json.dumps(json.loads(text), ensure_ascii=False)
    return "".join(ET.fromstring(text).itertext()) if form == "junit" else text


def check_figures(report):
    data = data_of(report)
    stores = data["stores"]
    assert moves(stores) == {"rows": -1, "sales": -355, "n": -3}
    assert (stores["key"], stores["keys_gained"], stores["keys_lost"]) == (["store_id"], 0, 1)
    assert parts(stores) == {(3, "filter"): moves(stores)}
    assert data["tidied"]["same"] and data["tidied"]["columns_skipped"] == ["luck"]
    assert data["stamped"]["same"] and data["stamped"]["columns_skipped"] == ["run_at"]
    assert parts(data["several"]) == {
        (6, "join"): {"rows": 0},
        (8, "filter"): {"rows": -1, "amount": -50, "doubled": -150},
        (3, "expression"): {"rows": 0, "doubled": 2005},
    }
    assert parts(data["fanned"]) == {
        (3, "join"): {"rows": 4, "amount": 2005},
        (4, "filter"): {"rows": -1, "amount": -50},
    }


def test_verify_and_review_give_the_figures_and_their_lines(verified, reviewed):
    check_figures(verified)
    check_figures(reviewed)
    assert data_of(verified)["commented"]["same"]
    assert set(data_of(verified)) == set(EDITS)
    assert parts(data_of(reviewed)["total"]) == {(None, "upstream"): {"rows": 0, "sales": -355}}


def test_the_same_on_postgres(tmp_path):
    with Postgres() as server:
        project = edited_project(tmp_path / "shop", server)
        check_figures(project.verify())
        review = project.report("review", "--data")
    check_figures(review)
    assert not [entry for entry in review["data"] if "error" in entry]


def test_old_sql_that_no_longer_runs_is_no_skip(verified):
    assert "does not run" in data_of(verified)["mended"]["error"]
    assert verified.status("mended", "diff") == "PASS"
    assert "SKIP" not in {result["status"] for result in verified["results"]}


@pytest.mark.parametrize("form", ["text", "junit", "sarif", "markdown", "html"])
def test_every_format_has_them(verified, form, tmp_path):
    text = rendered(verified, form, tmp_path)
    assert "same rows" in text
    if form in ("markdown", "html"):
        assert all(figure in text for figure in ("2,055", "1,700", "−17.3%", "line 3"))
    else:
        assert "sales 2,055 → 1,700 (−17.3%)" in text and "models/stores.sql:3" in text


def test_a_marked_column_has_no_total_in_either_version(verified, reviewed, tmp_path):
    for report in (verified, reviewed):
        said = json.dumps(data_of(report)["paid"])
        assert not data_of(report)["paid"]["same"] and "150" not in said and "155" not in said
    assert "| pay " not in rendered(reviewed, "markdown", tmp_path)


def test_review_adds_nulls_categories_and_rows_but_not_to_the_comment(reviewed, tmp_path):
    fanned = data_of(reviewed)["fanned"]
    assert (fanned["only_before"], fanned["only_after"]) == (1, 4)
    comment = rendered(reviewed, "markdown", tmp_path)
    assert "|  | sales | 2,055 | 1,700 | −17.3% | line 3 |" in comment

    sorted_ = data_of(reviewed)["sorted"]
    assert sorted_["nulls"] == [{"column": "kind", "before": 1, "after": 3}]
    assert [(c.get("category"), c["before"], c["after"]) for c in sorted_["categories"]] == [
        ("fuel", 2, 0),
        (None, 1, 3),
    ]
    assert sorted_["sample"]["rows"][:2] == [["-", "2", "fuel"], ["+", "2", None]]
    assert "where kind is 'fuel': rows 2 → 0" in rendered(reviewed, "text", tmp_path)
    assert "fuel" not in comment


def test_a_change_that_alters_nothing_is_lowered(reviewed):
    found = {(f["model"], f["rule"]): f for f in reviewed["findings"]}
    assert found["tidied", "filter-changed"]["severity"] == "low"
    assert "same rows" in found["tidied", "filter-changed"]["lowered_by"]
    assert found["stores", "filter-changed"]["severity"] == "medium"


def test_the_graph_of_100_models_fits_the_page(verified, tmp_path):
    result = json.loads(verified.run.stdout)
    for parent_of in (lambda n: n - 1, lambda n: 0):
        result["projects"][0]["models"] = [
            {"name": f"fct_model_{n}", "in_scope": True, "parents": [f"fct_model_{parent_of(n)}"]}
            for n in range(1, 100)
        ]
        (tmp_path / "run.json").write_text(json.dumps(result))
        page = run("report", tmp_path / "run.json", "--format", "html").stdout
        width, height = re.search(r"viewBox='0 0 (\d+) (\d+)'", page).groups()
        assert page.count("<rect") >= 99 and int(width) <= 990 and int(height) <= 900


def test_a_refactor_must_keep_the_data(project):
    task = ("--task", "Refactor stores and tidied")
    report = project.verify(*task, "--select", "stores", "tidied")
    assert (report.code, report.status("tidied", "diff")) == (1, "PASS")
    (finding,) = report.findings("stores", "diff")
    assert (finding["status"], finding["location"]["line"]) == ("FAIL", 3)

    before = project.sources()
    assert project.step8(*task, "--select", "stores", "--dry-run").code == 1
    assert not project.edited(before)

    review = project.report("review", "--data", *task)
    broken = {f["model"] for f in review["findings"] if f["rule"] == "refactor-changes-data"}
    assert review.code == 1 and "stores" in broken and not broken & {"tidied", "total"}


def test_inputs_that_moved_after_the_build_are_not_the_edits_doing(project, tmp_path):
    copy = project.copy(tmp_path / "shop")
    copy.execute("update lines set amount = amount + 1")
    assert data_of(copy.verify("--select", "tidied"))["tidied"]["same"]
