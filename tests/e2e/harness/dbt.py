"""Running the real dbt."""

import subprocess

from harness.product import Run


def run_dbt(args, cwd, env):
    done = subprocess.run(["dbt", *args], cwd=cwd, env=env, capture_output=True, text=True)
    return Run(done.returncode, done.stdout, done.stderr)
