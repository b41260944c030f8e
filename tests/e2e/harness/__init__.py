"""What the end-to-end tests, the evaluation and the benchmarks share."""

from harness.environment import BINARY, ROOT, clean_environment
from harness.product import Report, Run, run
from harness.project import SPEC, Project
from harness.shop import copy_shop
from harness.warehouse import DuckDB

__all__ = [
    "BINARY",
    "ROOT",
    "SPEC",
    "DuckDB",
    "Project",
    "Report",
    "Run",
    "clean_environment",
    "copy_shop",
    "run",
]
