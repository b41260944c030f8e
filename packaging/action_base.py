"""Prints the revision that a GitHub event's change starts from, and fetches it if need be.

It prints nothing for an event that has no change; dbt-workflow then uses the default branch.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any


def git(*words: str) -> str | None:
    """Its output, or None if it fails."""
    command = ["git", "-c", "safe.directory=*", "-C", sys.argv[1], *words]
    done = subprocess.run(command, capture_output=True, text=True, errors="replace", check=False)
    return None if done.returncode else done.stdout.strip()


def parents() -> list[str]:
    """Those of HEAD, which a shallow clone hides from all but the commit's own text."""
    heading = (git("cat-file", "commit", "HEAD") or "").split("\n\n")[0]
    return [line.split()[1] for line in heading.splitlines() if line.startswith("parent ")]


def fetch(what: str, *options: str) -> None:
    git("fetch", "--quiet", "--no-tags", *options, "origin", what)


def reached(revision: str, refspec: str | None = None) -> str | None:
    """The revision, if the clone shows where HEAD left it, or can be made to."""
    if git("merge-base", "HEAD", revision):
        return revision
    if revision in parents():
        fetch(revision, "--depth=1")
        return revision if git("cat-file", "-e", revision) is not None else None
    if git("rev-parse", "--is-shallow-repository") == "true":
        fetch(git("rev-parse", "HEAD") or "HEAD", "--unshallow")
    fetch(refspec or revision)
    return revision if git("merge-base", "HEAD", revision) else None


def branch(name: str | None) -> str | None:
    ref = f"refs/remotes/origin/{name}"
    return reached(ref, f"+refs/heads/{name}:{ref}") if name else None


def of_pull_request(request: dict[str, Any]) -> str | None:
    # The event's base.sha can be older than the commit that GitHub merged the request into.
    if parents()[1:] == [request["head"]["sha"]]:
        return reached(parents()[0]) or parents()[0]
    base = request["base"]
    return branch(base.get("ref")) or reached(base["sha"]) or base["sha"]


def of_push(event: dict[str, Any]) -> str | None:
    before: str | None = event["before"] if event["before"].strip("0") else None
    default = event.get("repository", {}).get("default_branch")
    if before and not event.get("forced") and reached(before):
        return before
    # A rebased branch has left its old commits far behind, with the default branch's in between.
    if event.get("ref") != f"refs/heads/{default}":
        return branch(default)
    if before:
        return reached(before) or next(filter(None, map(reached, parents())), None)
    return None


def base_of(event: dict[str, Any]) -> str | None:
    if "pull_request" in event:
        return of_pull_request(event["pull_request"])
    if "merge_group" in event:
        return reached(event["merge_group"]["base_sha"]) or event["merge_group"]["base_sha"]
    return of_push(event) if "before" in event else None


if path := os.environ.get("GITHUB_EVENT_PATH"):
    print(base_of(json.loads(Path(path).read_text(encoding="utf-8"))) or "")
