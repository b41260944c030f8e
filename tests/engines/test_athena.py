"""The real dbt-athena and boto3, on a stand-in for the API. dbt-trino builds the tables."""

import pytest

from athena_server import athena_before
from engine import INSTALLED
from example import built_example

pytestmark = pytest.mark.on("athena")


@pytest.fixture(scope="module")
def on_athena(engine, tmp_path_factory):
    """The project, the stand-in, and the report of the same tables through Trino's adapter."""
    shop = built_example(tmp_path_factory.mktemp("athena") / "shop", engine)
    on_trino = shop.verify()
    with athena_before(engine.port) as (athena, address):
        output = {
            "type": "athena",
            "endpoint_url": address,
            "region_name": "us-east-1",
            "aws_access_key_id": "dummy",
            "aws_secret_access_key": "dummy-secret",
            "s3_staging_dir": "s3://results/",
            "work_group": "analysts",
            "database": engine.catalog,
            "schema": engine.schema(shop),
            "num_retries": 1,
        }
        shop.write_profile(output)
        dbt = str(INSTALLED / "athena/bin")
        shop.env |= {"PATH": f"{dbt}:{shop.env['PATH']}", "TEST_DBT_FOLDER": dbt}
        shop.env |= {"AWS_ENDPOINT_URL": address, "AWS_EC2_METADATA_DISABLED": "true"}
        yield shop, athena, on_trino


def test_verify_gives_trinos_verdicts(on_athena):
    shop, athena, on_trino = on_athena
    report = shop.verify("--no-cache")
    assert "error" not in report, report["error"]
    for status in ("FAIL", "WARN", "SKIP"):
        assert report.having(status) == on_trino.having(status)
    assert len(report.having("FAIL")) == 7 and report["bytes"] > 0
    for request in (query["request"] for query in athena.queries):
        assert "/* dbt-workflow-" in request["QueryString"] and request["WorkGroup"] == "analysts"


def test_a_slow_query_is_stopped(on_athena):
    shop, athena, _ = on_athena
    athena.stalls = "count("
    report = shop.verify("--no-cache", "--select", "dim_products", "--query-timeout", "5s")
    athena.stalls = None
    stalled = {number for number, query in enumerate(athena.queries) if not query["answer"]}
    assert "error" not in report and stalled and stalled <= athena.stopped
