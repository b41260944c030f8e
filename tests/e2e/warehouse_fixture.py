"""Runs a module's tests on each warehouse."""

from contextlib import nullcontext

import pytest

from harness import DuckDB
from harness.postgres import Postgres


@pytest.fixture(scope="module", params=["duckdb", "postgres"])
def warehouse(request):
    with Postgres() if request.param == "postgres" else nullcontext(DuckDB()) as one:
        yield one
