"""Every case of tests/e2e/cases on DuckDB. `-k NAME` runs a case in a project of its own."""

import pytest

from harness.cases import load_cases
from harness.pack import Packs

pytestmark = pytest.mark.duckdb1
CASES = load_cases()


def pytest_generate_tests(metafunc):
    """From the CASES of the module that is collected, which may have imported these tests."""
    cases = metafunc.module.CASES
    if "case" in metafunc.fixturenames:
        metafunc.parametrize("case", cases, ids=str)
    else:
        metafunc.parametrize("pack", sorted({case.pack for case in cases}))


@pytest.fixture(scope="module")
def packs(request):
    return Packs(request)


def test_case(packs, case):
    packs[case.pack].check(case)
    if case.shows:
        case.check_shown(packs[case.pack].verified)


def test_whole_run(packs, pack):
    if not packs.is_selected(pack):
        pytest.skip("none of its cases is selected")
    packs[pack].check_whole()


@pytest.mark.wide
def test_a_query_that_fails_is_a_skip_and_convicts_nothing(packs, pack):
    if not packs.is_selected(pack):
        pytest.skip("none of its cases is selected")
    *faults, runs = packs[pack].disturbed
    assert not faults and int(runs) > 0
