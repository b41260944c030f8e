"""Running dbt-workflow and reading what it reports."""

import json
import subprocess
from dataclasses import dataclass

from harness.dbt import shared_dbt
from harness.environment import BINARY, SANITIZER_EXIT, clean_environment

_SANITIZER_MARKS = ("ERROR: AddressSanitizer", "ERROR: LeakSanitizer", ": runtime error: ")


class Report(dict):
    """One project of the JSON report. `code` is the exit code of the `run` that made it."""

    def __init__(self, project, run):
        super().__init__(project)
        self.run = run
        self.code = run.code
        self._results = {(r["model"], r["check"]): r for r in project.get("results", [])}

    def status(self, model, check):
        return self._results.get((model, check), {}).get("status")

    def findings(self, model, check):
        return self._results[model, check]["findings"]

    def having(self, *statuses):
        """The (model, check) pairs with one of these statuses."""
        return {key for key, result in self._results.items() if result["status"] in statuses}


@dataclass
class Run:
    code: int
    stdout: str
    stderr: str

    @property
    def json(self):
        try:
            return json.loads(self.stdout)
        except ValueError:
            raise AssertionError(f"no JSON report: {self}") from None

    @property
    def reports(self):
        return [Report(project, self) for project in self.json["projects"]]


def run(*args, cwd=None, env=None, stdin="", timeout=600, own_dbt=False, under=()):
    """Runs the program. `env` holds changes to the clean environment. A crash fails the test.

    It shares the tests' warm dbt, unless `own_dbt` has it start one as it does for a user.
    `under` is a command that runs it.
    """
    env = ({} if own_dbt else shared_dbt(env)) | (env or {})
    done = subprocess.run(
        [*under, BINARY, *map(str, args)],
        cwd=cwd,
        env=clean_environment(env),
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        errors="backslashreplace",
        timeout=timeout,
    )
    crashed = done.returncode < 0 or done.returncode == SANITIZER_EXIT
    if crashed or any(mark in done.stderr for mark in _SANITIZER_MARKS):
        raise AssertionError(f"crash (exit {done.returncode}) in {args}:\n{done.stderr}")
    return Run(done.returncode, done.stdout, done.stderr)
