"""examples/shop gets the same verdicts and repairs as on DuckDB, and ends with the same data."""

from collections import Counter
from pathlib import Path

import pytest

from example import built_example


class Repair:
    def __init__(self, repo, warehouse=None):
        shop = built_example(repo, warehouse)
        sources = shop.sources()
        self.verdicts = self._verdicts(shop.verify())
        self.proven = {(f["model"], f["check"]) for f in shop.step8(own_dbt=True)["fixes"]}
        self.last = self._verdicts(shop.step8("--accept", "trap.union-order"))
        self.edited = shop.edited(sources)
        marts = (Path(name).stem for name in sources if name.endswith(".sql") and "marts" in name)
        self.data = {mart: Counter(shop.rows(f"select * from {mart}")) for mart in marts}

    @staticmethod
    def _verdicts(report):
        assert "error" not in report, report["error"]
        return report.code, {
            key: report.status(*key) for key in report.having("FAIL", "WARN", "SKIP")
        }


@pytest.fixture(scope="module")
def on_duckdb(tmp_path_factory):
    return Repair(tmp_path_factory.mktemp("duckdb") / "shop")


@pytest.mark.parametrize("updates", [False, True])
def test_it_is_repaired_to_the_same_data(engine, on_duckdb, tmp_path, updates):
    if updates and engine.that_updates() is engine:
        pytest.skip("it has one kind of table")
    here = Repair(tmp_path / "shop", engine.that_updates() if updates else engine)
    assert on_duckdb.last[0] == 0 and len(on_duckdb.proven) == 6
    assert vars(here) == vars(on_duckdb)
