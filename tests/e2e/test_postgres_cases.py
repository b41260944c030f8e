"""The cases of tests/e2e/cases on PostgreSQL, from the same files as on DuckDB."""

import pytest

from harness.cases import load_cases
from harness.pack import Packs
from harness.postgres import Postgres

CASES = load_cases("postgres")


@pytest.fixture(scope="module")
def packs(request):
    with Postgres() as postgres:
        yield Packs(request, postgres)


@pytest.mark.parametrize("case", CASES, ids=str)
def test_case(packs, case):
    packs[case.pack].check(case)


@pytest.mark.parametrize("pack", sorted({case.pack for case in CASES}))
def test_whole_run(packs, pack):
    if not packs.is_selected(pack):
        pytest.skip("none of its cases is selected")
    packs[pack].check_whole()
