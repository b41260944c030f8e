"""The sample of a large diff is its first rows by key, wherever the differences lie."""

import pytest

from harness import Project

pytestmark = pytest.mark.wide
SQL = "select i as id, i % 7 as kind from range(200000) as t(i)"
YML = "models: [{name: big, columns: [{name: id, data_tests: [unique, not_null]}]}]"


@pytest.mark.parametrize(
    ("kept", "first_lost"), [("i % 10 > 0", range(0, 60, 10)), ("i < 9000", range(9000, 9006))]
)
def test_the_sample_has_the_lowest_keys(tmp_path, kept, first_lost):
    project = Project.create(tmp_path / "p", {"models/big.sql": SQL, "models/big.yml": YML})
    project.build()
    project.write({"models/big.sql": f"{SQL} where {kept}"})
    (entry,) = project.report("review", "--data")["data"]
    assert [row[:2] for row in entry["sample"]["rows"]] == [["-", str(n)] for n in first_lost]
