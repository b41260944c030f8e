"""The cases of tests/e2e/cases on PostgreSQL, from the same files as on DuckDB."""

import pytest

from harness.cases import load_cases
from harness.pack import Packs
from harness.postgres import Postgres
from test_cases import pytest_generate_tests, test_case, test_whole_run  # noqa: F401

pytestmark = pytest.mark.wide
CASES = load_cases("postgres")


@pytest.fixture(scope="module")
def packs(request):
    with Postgres() as postgres:
        yield Packs(request, postgres)
