import signal

import pytest

from harness import copy_shop

# A shell starts a background job with SIGINT ignored. The program would inherit and respect that.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session")
def new_shop(tmp_path_factory):
    """Makes copies of the built base project, for fixtures that several tests share."""

    def make(folder=".", warehouse=None):
        return copy_shop(tmp_path_factory.mktemp("shop") / "repo", folder, warehouse)

    return make


@pytest.fixture
def shop(tmp_path):
    """This test's own copy of tests/e2e/shop, built and committed."""
    return copy_shop(tmp_path / "shop")
