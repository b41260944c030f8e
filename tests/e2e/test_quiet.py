"""Few, true findings: one for each cause, the worst first, and none that the author cannot mend."""

import pytest

KEYED = "{{name: {}, columns: [{{name: id, data_tests: [unique]}}]}}"
ORDERS = "{{ ref('stg_orders') }}"
FILES = {
    "dbt_packages/kit/dbt_project.yml": "{name: kit}",
    "dbt_packages/kit/macros/kit.sql": """
        {% macro whole(column) %} cast({{ column }} / 7.0 as integer) {% endmacro %}
        {% macro same(sql) %} {{ sql }} {% endmacro %}""",
    "macros/own.sql": """
        {% macro through(column) %} {{ kit.whole(column) }} {% endmacro %}
        {% macro own(column) %} cast({{ column }} / 7.0 as integer) {% endmacro %}""",
    "models/quiet/quiet.yml": f"""
models:
  - {KEYED.format("left_twin")}
  - {KEYED.format("right_twin")}
  - {KEYED.format("only_mentions")}
  - {{name: stale, columns: [{{name: id}}, {{name: gone}}, {{name: also_gone}}]}}
  - {{name: switched, columns: [{{name: channel}}]}}
  - {{name: below_switched, columns: [{{name: channel}}]}}
  - {{name: commented, columns: [{{name: channel}}]}}
""",
}
MODELS = {
    "by_package": "select {{ kit.whole('amount') }} as weeks from " + ORDERS,
    "through_own": "select {{ through('amount') }} as weeks from " + ORDERS,
    "by_own_macro": "select {{ own('amount') }} as weeks from " + ORDERS,
    "passed_to_package": "select {{ kit.same('cast(amount / 7.0 as integer)') }} as weeks from "
    + ORDERS,
    "few_odd": "select 1 as n, date '1800-01-01' as day",
    "many_odd": "select n, date '1800-01-01' as day from range(50) t(n)",
    "odd_child": "select n, day as since from {{ ref('many_odd') }}",
    "odd_grandchild": "select since, date '1700-01-01' as own from {{ ref('odd_child') }}",
    "nothing": f"select order_id from {ORDERS} where amount < 0",
    "below_nothing": "select * from {{ ref('nothing') }}",
    "far_below_nothing": "select * from {{ ref('below_nothing') }}",
    "placeholder": "select 1 as n where false",
    "left_twin": f"select order_id as id, amount as a, amount as b from {ORDERS}",
    "right_twin": f"select order_id as id, amount + 1 as a, amount + 2 as b from {ORDERS}",
    "only_mentions": f"-- depends_on: {ORDERS}\nselect 101 as id, -1 as a",
    "commented": f"-- depends_on: {ORDERS}\nselect 1 as lone",
    "stale": "select 1 as id",
    "switched": "select order_id as n {% if var('wide', false) %}, channel {% endif %} from "
    + ORDERS,
    "below_switched": "select * from {{ ref('switched') }}",
    "broken": f"select day_of_purchase from {ORDERS}",
    "waiting": "select * from {{ ref('broken') }}",
}


@pytest.fixture(scope="module")
def project(new_shop):
    project = new_shop()
    project.write(FILES | {f"models/quiet/{name}.sql": sql for name, sql in MODELS.items()})
    project.build("path:models/quiet", check=False)
    return project


@pytest.fixture(scope="module")
def report(project):
    return project.verify()


def alarms(report, model):
    return [
        finding
        for result in report["results"]
        if result["model"] == model
        for finding in result["findings"]
        if finding["status"] in ("WARN", "FAIL", "SKIP")
    ]


def only(report, model, check, kind):
    (finding,) = (f for f in report.findings(model, check) if f["kind"] == kind)
    return finding


def test_what_a_package_writes_is_not_the_authors_fault(report):
    assert not alarms(report, "by_package") and not alarms(report, "through_own")
    for model in ("by_own_macro", "passed_to_package"):
        assert [finding["kind"] for finding in alarms(report, model)] == ["lossy-number"]


def test_an_inherited_warning_is_a_note_that_names_its_origin(project, report):
    for again in (report, project.verify()):  # the second has its verdicts from the library
        note = only(again, "odd_child", "value.1", "implausible-date")
        assert (note["status"], note["blamed_on"]) == ("INFO", "many_odd")
        assert again.status("odd_child", "value.1") == "PASS"
        assert [finding["columns"] for finding in alarms(again, "odd_grandchild")] == [["own"]]
        assert only(again, "far_below_nothing", "structure.3", "empty")["blamed_on"] == "nothing"
        assert alarms(again, "nothing") and not alarms(again, "below_nothing")
    assert not alarms(report, "placeholder")
    assert alarms(project.verify("--select", "odd_child"), "odd_child")


def test_two_siblings_that_differ_are_one_finding(report):
    (finding,) = alarms(report, "left_twin") + alarms(report, "right_twin")
    assert finding["message"].endswith("has other values of a, b")
    assert not alarms(report, "only_mentions")


def test_stale_yml_is_one_line_and_a_switched_off_column_none(report):
    (finding,) = alarms(report, "stale")
    assert "gone, also_gone" in finding["message"]
    assert [finding["kind"] for finding in alarms(report, "commented")] == ["aspirational-column"]
    assert not alarms(report, "switched") and not alarms(report, "below_switched")


@pytest.mark.parametrize("form", ["text", "markdown", "sarif", "junit", "html"])
def test_the_worst_comes_first(project, form):
    text = project.run("verify", "--format", form).stdout.replace("\\_", "_")
    marks = ["dbt cannot build it: ", "after 2099 in 50 rows", "after 2099 in 1 row"]
    places = [text.index(mark) for mark in marks]
    assert places == sorted(places)


def test_an_unbuilt_model_is_one_skip_that_says_what_broke(project, report):
    skips = [finding for finding in alarms(report, "waiting") if finding["status"] == "SKIP"]
    assert len(skips) > 10
    assert all("broken" in s["message"] and "day_of_purchase" in s["message"] for s in skips)
    for form in ("text", "markdown", "sarif", "html"):
        text = project.run("verify", "--select", "waiting", "--format", form).stdout
        assert text.count("it waits for") == 1, form
