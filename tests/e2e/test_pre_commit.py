"""The hook of .pre-commit-hooks.yaml, run by git itself, which sets GIT_INDEX_FILE and its like."""

import os
import subprocess

import yaml

from harness import BINARY, ROOT
from harness.dbt import shared_dbt
from harness.environment import clean_environment


def test_a_commit_that_breaks_a_child_is_stopped_with_nothing_built(shop):
    shop.write({"models/names.sql": "select name from {{ ref('stg_customers') }}"})
    shop.commit()
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    shop.write({".git/hooks/pre-commit": f"#!/bin/sh\nexec {hook['entry']}\n"})
    (shop.root / ".git/hooks/pre-commit").chmod(0o755)
    env = clean_environment(shared_dbt())
    env["PATH"] = f"{BINARY.parent}{os.pathsep}{env['PATH']}"

    def commit(sql):
        shop.write({"models/staging/stg_customers.sql": sql})
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        command = ["git", *identity, "commit", "--all", "--message", "Change"]
        return subprocess.run(command, cwd=shop.root, env=env, capture_output=True, text=True)

    original = shop.read("models/staging/stg_customers.sql")
    stopped = commit("select id as customer_id from {{ ref('raw_customers') }}")
    assert stopped.returncode == 1 and "names" in stopped.stderr
    assert commit(f"-- The customers.\n{original}").returncode == 0
