"""A disposable dbt project in its own git repository."""

import shutil
import subprocess
from pathlib import Path

import yaml

from harness.dbt import run_dbt
from harness.environment import clean_environment
from harness.product import Run, run
from harness.warehouse import DuckDB

SPEC = "technical_spec.md"
_GENERATED = {"target", "logs", ".git", ".dbt-workflow", ".user.yml"}


class Project:
    def __init__(self, repo, folder=".", warehouse=None):
        self.repo = Path(repo)
        self.folder = folder
        self.root = self.repo / folder
        self.warehouse = warehouse or DuckDB()
        self.env = {}  # added to the environment of dbt and of the program

    @classmethod
    def create(cls, repo, files=None, *, template=None, folder=".", warehouse=None):
        """A committed, unbuilt project. A missing dbt_project.yml or profile is supplied."""
        project = cls(repo, folder, warehouse)
        project.root.mkdir(parents=True, exist_ok=True)
        if template:
            shutil.copytree(template, project.root, dirs_exist_ok=True)
        project.write(files or {})
        if not (project.root / "dbt_project.yml").exists():
            project.write({"dbt_project.yml": "name: shop\nprofile: shop\n"})
        if not (project.root / "profiles.yml").exists():
            project.write_profile(project.warehouse.create(project))
        project.start_history()
        return project

    def copy(self, repo):
        """An independent copy, with the history, dbt's artifacts and the data."""
        shutil.copytree(self.repo, repo, symlinks=True, dirs_exist_ok=True)
        project = Project(repo, self.folder, self.warehouse)
        project.env = dict(self.env)
        self.warehouse.copy(self, project)
        return project

    def write(self, files, newline="\n"):
        """Maps each path to its text or bytes, or to None to remove the file."""
        for name, content in files.items():
            path = self.root / name
            if content is None:
                path.unlink()
                continue
            path.parent.mkdir(parents=True, exist_ok=True)
            is_text = isinstance(content, str)
            path.write_bytes(content.replace("\n", newline).encode() if is_text else content)

    def write_profile(self, output):
        profile = {"shop": {"target": "dev", "outputs": {"dev": output}}}
        self.write({"profiles.yml": yaml.safe_dump(profile)})

    def read(self, name):
        """The text, with its line ends as they are."""
        return (self.root / name).read_bytes().decode()

    def sources(self):
        """The bytes of every file but the database and what tools generate."""
        files = (path.relative_to(self.root) for path in self.root.rglob("*") if path.is_file())
        return {
            str(name): (self.root / name).read_bytes()
            for name in files
            if ".duckdb" not in name.name and _GENERATED.isdisjoint(name.parts)
        }

    def edited(self, before):
        """The files added, changed or removed since `before = project.sources()`."""
        return {name for name, _ in before.items() ^ self.sources().items()}

    def git(self, *args):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
        command = ["git", *identity, *args]
        env = clean_environment()
        return subprocess.check_output(command, cwd=self.repo, env=env, text=True)

    def start_history(self):
        self.git("init", "-q", "--template=", "--initial-branch=main")
        self.commit()

    def commit(self, message="base"):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", message)

    def dbt(self, *args, check=True):
        code, output = run_dbt([str(arg) for arg in args], self.root, clean_environment(self.env))
        assert code == 0 or not check, f"dbt {args}:\n{output[-3000:]}"
        return Run(code, output, "")

    def build(self, *select, check=True):
        """Builds the selected seeds, models and snapshots (all by default); runs no tests."""
        selection = ["--select", *select] if select else []
        no_tests = ["--exclude-resource-type", "test", "--exclude-resource-type", "unit_test"]
        return self.dbt("build", *no_tests, *selection, check=check)

    def rows(self, sql):
        return self.warehouse.rows(self, sql)

    def execute(self, sql):
        self.warehouse.execute(self, sql)

    def run(self, command, *args, env=None, **options):
        """`dbt-workflow COMMAND DIR ARGS...`, from outside the project folder."""
        options.setdefault("cwd", self.repo.parent)
        options.setdefault("timeout", getattr(self.warehouse, "patience_s", 600))
        return run(command, self.root, *args, env=self.env | (env or {}), **options)

    def report(self, command, *args, **options):
        return self.run(command, *args, "--format", "json", **options).reports[0]

    def verify(self, *args, **options):
        return self.report("verify", *args, **options)

    def step8(self, *args, **options):
        return self.report("step8", *args, **options)
