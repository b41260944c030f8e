"""Data tests, expected rows and pins, on both warehouses."""

import json
import unicodedata

import pytest

from compare_data_tests import dbt_verdicts, our_verdicts
from harness import Project

pytest_plugins = ["warehouse_fixture"]

TABLE = "{{ config(materialized='table') }}\n"
FILES = {
    "seeds/raw.csv": "id,kind,owner\n1,a,1\n2,b,1\n2,c,9\n4,,2\n",
    "macros/cents.sql": "{% macro cents(value) %}{{ value }} * 100{% endmacro %}",
    "models/hidden.sql": "{{ config(materialized='ephemeral') }} select * from {{ ref('raw') }}",
    "models/things.sql": TABLE + "select id as thing_id, kind, owner from {{ ref('hidden') }}",
    "models/kinds.sql": TABLE + "select distinct owner, kind from {{ ref('things') }}",
    "models/numbers.sql": TABLE + "select n from generate_series(1, 2000) as t(n)",
    "models/large.sql": TABLE
    + """select n, {{ cents('n') }} as cents, 'row ' || n as label, now() as loaded_at,
        cast(n as double precision) / 7 as share,
        timestamptz '2024-01-01 00:00:00+00' + n * interval '1 hour' as seen_at
        from {{ ref('numbers') }}""",
    "models/small.sql": TABLE
    + """select n as id, 'Zoë ' || n as name, cast(n * 1000.5 as decimal(10, 2)) as amount,
        cast(n as double precision) / 3 as share, date '2024-01-30' + cast(n as int) as day,
        n > 1 as paid from {{ ref('numbers') }} where n <= 3""",
    "tests/no_stray_owner.sql": "select * from {{ ref('things') }} where owner > 5 -- stray",
    "tests/reads_nothing.sql": "select 1 as one where false",
    "tests/broken.sql": "select nothing from {{ ref('kinds') }}",
    "models/tests.yml": """
sources:
  - name: loaded
    schema: main
    tables: [{name: raw, columns: [{name: kind, data_tests: [not_null]}]}]
seeds:
  - {name: raw, columns: [{name: id, data_tests: [unique]}]}
models:
  - {name: hidden, columns: [{name: owner, data_tests: [not_null]}]}
  - name: things
    columns:
      - name: thing_id
        data_tests:
          - unique
          - not_null
          - unique: {name: only_some, config: {where: "kind <> 'c'"}}
      - name: kind
        data_tests:
          - unique
          - not_null: {config: {severity: warn}}
          - not_null: {name: tolerated, config: {warn_if: "> 1", error_if: "> 2"}}
          - not_null: {name: never_errs, config: {severity: warn, warn_if: "> 1"}}
          - accepted_values: {name: warned, arguments: {values: [a]}, config: {error_if: "> 2"}}
          - accepted_values: {name: limited, arguments: {values: [a]}, config: {limit: 1}}
      - name: owner
        data_tests:
          - not_null
          - not_null: {name: wants_some, config: {error_if: "= 0"}}
          - unique: {config: {fail_calc: "coalesce(sum(n_records), 0)", severity: warn}}
          - relationships: {arguments: {to: "ref('small')", field: id}}
      - {name: planned, data_tests: [not_null]}
""",
}
SMALL = "id,name,amount\n3,Zoë 3,3001.50\n1,Zoë 1,1000.5\n2,Zoë 2,2001\n"


@pytest.fixture(scope="module")
def built(warehouse, tmp_path_factory):
    project = Project.create(tmp_path_factory.mktemp("proofs"), FILES, warehouse=warehouse)
    project.build()
    project.verify()  # compiles the tests once, for every copy
    return project


@pytest.fixture
def project(built, tmp_path):
    return built.copy(tmp_path / "copy")


def only(report, model, check):
    (finding,) = report.findings(model, check)
    return finding


def by_test(report, model):
    findings = report.findings(model, "tests")
    return {finding["test"].split(".")[2]: finding for finding in findings if "test" in finding}


def test_each_data_test_gets_dbts_verdict(project):
    report, theirs = project.verify(), dbt_verdicts(project)
    assert our_verdicts(report) == theirs
    assert {status for status, _ in theirs.values()} == {"pass", "warn", "fail", "error"}
    assert report.status("loaded.raw", "tests") == "FAIL"
    assert report.status("kinds", "tests") == "SKIP"
    assert report.status("small", "tests") == "N/A"
    tests = by_test(report, "things")
    assert tests["warned"]["status"] == tests["not_null_things_planned"]["status"] == "WARN"
    assert tests["no_stray_owner"]["sample"]["rows"] == [["2", "c", "9"]]


def test_a_fault_is_blamed_on_the_first_node_that_has_it(built):
    report = built.verify()
    tests = by_test(report, "things")
    grain = next(f for f in report.findings("things", "structure.3") if f["kind"] == "grain")
    assert tests["unique_things_thing_id"]["blamed_on"] == grain["blamed_on"] == "raw"
    assert "blamed_on" not in tests["relationships_things_owner__id__ref_small_"]
    assert "blamed_on" not in by_test(report, "raw")["unique_raw_id"]


def expect(project, text, model="small"):
    project.write({f"verified/{model}.csv": text})
    return only(project.verify("-s", model.lower()), model.lower(), "expected")


def test_expected_rows_from_a_spreadsheet(project):
    sheet = (
        "\ufeffWhat finance signed off;;;;;\r\n;;;;;\r\nID;Name;Amount;Share;Day;Paid\r\n"
        "3;Zoë 3;3.001,50;1;02.02.2024;TRUE\r\n1;Zoë 1;1.000,50;0,3333;31.01.2024;FALSE\r\n"
        "2;Zoë 2;2.001,00;0,666666667;01.02.2024;TRUE\r\n"
    )
    assert expect(project, sheet.encode())["status"] == "PASS"


def test_what_nobody_can_see_in_a_file_is_no_difference(project):
    decomposed = unicodedata.normalize("NFD", SMALL)
    assert expect(project, decomposed, "Small")["status"] == "PASS"
    assert "not checked" not in project.run("verify", "-s", "small").stdout
    by_name = "name (key),id\n Zoe\u0308\u00a01,1\nZoë 2,5\n...\n"
    assert expect(project, by_name)["sample"]["rows"] == [["changed", "Zoë 2", "5 → 2"]]
    project.execute("update small set name = replace(name, 'ë', 'e\u0308''s')")
    assert expect(project, SMALL.replace("ë", "ë\u2019s"))["status"] == "PASS"


def test_a_difference_shows_missing_extra_and_changed_rows(project):
    finding = expect(project, SMALL.replace("2001", "2002").replace("3,Zoë 3", "4,Zoë 4"))
    assert finding["status"] == "FAIL"
    assert finding["sample"]["rows"] == [
        ["changed", "2", "Zoë 2", "2002 → 2001.00"],
        ["missing", "4", "Zoë 4", "3001.50"],
        ["extra", "3", "Zoë 3", "3001.50"],
    ]


def test_some_keys_of_a_large_model(project):
    some = "label (key),seen_at (key),cents\nrow 2,2024-01-01 02:00,200\n"
    assert expect(project, some + "...\n", "large")["status"] == "PASS"
    assert expect(project, some, "large")["numbers"]["extra rows"] == 1999
    quoted = expect(project, some + "it's'); --,2024-01-01,1\n...\n", "large")
    assert quoted["numbers"] == {"missing rows": 1, "extra rows": 0, "changed rows": 0}


def test_a_file_that_cannot_be_used_is_never_a_pass(project):
    project.write({"verified/Smal.csv": SMALL, "verified/small.csv": "id,day\n1,01/02/2024\n"})
    report = project.verify("-s", "small")
    assert "line 2" in only(report, "small", "expected")["message"]
    assert report.code == 3
    assert "verified/Smal.csv is not checked: name it small.csv" in report["notes"]


def drift(project, model, *args):
    return only(project.verify("-s", model, *args), model, "pin")


def test_a_small_pin_holds_rows_and_drift_is_only_accepted_by_update(project):
    assert project.run("pin", "small").code == 0
    pinned = project.read("verified/small.pin.json")
    assert json.loads(pinned)["rows"][0][:3] == ["1", "Zoë 1", "1000.50"]
    project.execute("update small set amount = 5 where id = 2")
    before = project.sources()
    report = project.step8("-s", "small")
    finding = only(report, "small", "pin")
    assert (report.code, finding["moved"]) == (1, ["amount"])
    assert finding["message"].endswith("only the data changed")
    assert project.run("pin", "small").code == 1
    assert not project.edited(before)
    assert project.run("pin", "small", "--update").code == 0
    assert drift(project, "small")["status"] == "PASS"


def test_a_large_pin_holds_digests_that_ignore_order_noise_and_the_clock(project):
    assert "column digests of 2000 rows" in project.run("pin", "large").stdout
    project.execute(
        """create table turned as select * from large order by n desc; delete from large;
        insert into large select * from turned;
        update large set share = share * (1 + 1e-15), loaded_at = loaded_at + interval '1 day'"""
    )
    assert drift(project, "large")["status"] == "PASS"
    project.execute("update large set share = 3.0 / 7 - share where n <= 2")
    assert drift(project, "large")["moved"] == ["share"]
    project.execute("update large set share = 3.0 / 7 - share, cents = 300 - cents where n <= 2")
    assert "the same values are now in other rows" in drift(project, "large")["message"]


def test_a_pin_holds_after_a_formatter_sorts_its_keys_and_without_column_order(project):
    assert project.run("pin", "small", "large").code == 0
    for model in ("small", "large"):
        file = f"verified/{model}.pin.json"
        pin = json.loads(project.read(file))
        project.write({file: json.dumps(pin, sort_keys=True)})
        assert drift(project, model)["status"] == "PASS"
        del pin["column_order"]
        project.write({file: json.dumps(pin)})
        assert drift(project, model)["status"] == "PASS"


def test_a_slice_ignores_the_rows_that_come_later(project):
    assert project.run("pin", "large", "--where", "n <= 600 -- closed").code == 0
    project.execute("insert into large (n) values (2001)")
    assert drift(project, "large")["status"] == "PASS"
    project.execute("delete from large where n = 7")
    assert "599 rows, not 600" in drift(project, "large")["message"]
    assert project.run("pin", "large", "--update").code == 0
    assert json.loads(project.read("verified/large.pin.json"))["row_count"] == 599


def test_drift_names_its_cause(project):
    assert project.run("pin", "large", "small").code == 0
    project.write({"macros/cents.sql": FILES["macros/cents.sql"].replace("100", "1000")})
    project.write({"models/small.sql": FILES["models/small.sql"].replace("as paid", "as settled")})
    project.build("large", "small")
    report = project.verify("-s", "large small")
    assert (
        "(columns that moved: cents), and macro cents changed"
        in (only(report, "large", "pin")["message"])
    )
    assert (
        "gone: paid; columns added: settled), and its SQL changed"
        in (only(report, "small", "pin")["message"])
    )
    project.write(FILES | {"models/numbers.sql": FILES["models/numbers.sql"].replace("(1", "(2")})
    project.build("numbers+")
    assert drift(project, "small")["message"].endswith("1 missing), and upstream numbers changed")


def test_pin_refuses_a_failing_model_and_a_damaged_pin(project):
    refused = project.run("pin", "small", "things")
    assert (refused.code, (project.root / "verified").exists()) == (1, False)
    assert "FAIL things tests" in refused.stdout
    assert project.run("pin", "small", "--where", "no_such_column").code == 2
    project.write({"verified/small.pin.json": "<<<<<<< HEAD\n{}"})
    assert project.run("pin", "small").code == 3
    assert project.run("pin", "small", "--update").code == 0
