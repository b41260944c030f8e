"""Times a warm verify of examples/shop on an engine, beside `dbt test`."""

import argparse
import tempfile
from pathlib import Path

import engine as engines
from bench import VERIFY, show, timed
from example import built_example

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="as for the tests of tests/engines")
    name = parser.parse_args().engine
    with engines.start(name) as engine, tempfile.TemporaryDirectory() as home:
        shop = built_example(Path(home, "shop"), engine)
        ours = timed(shop, VERIFY, codes=[1], env=shop.env).wall
        theirs = timed(shop, ["dbt", "test"], env=shop.env).wall
    show(f"verify of the example on {name}", ours, "dbt test", theirs, at_least=2)
