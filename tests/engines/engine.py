"""A warehouse that is reached through its dbt adapter, with the methods of harness/warehouse.py."""

import os
import pickle
import subprocess
import sys
import threading
import uuid
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path

import yaml

from harness import clean_environment
from translate import translate_file, translate_query

INSTALLED = Path(os.environ.get("ENGINES_HOME", Path.home() / ".cache/dbt-workflow-engines"))


class Refused(Exception):
    """The engine's answer to a statement."""


def by_name(reasons):
    """Turns each reason, with the names of its cases, into `differs`."""
    return {name: why for why, names in reasons.items() for name in names.split()}


class Engine:
    """on_NAME.py has a subclass; `start(variant)`, a context manager that gives one; and SHARE,
    the part of the cases that runs without --all.

    Each project gets a schema. `rows`, `execute` and `session` take DuckDB's SQL with bare table
    names, so that one test serves every engine.
    """

    name = None  # the dbt adapter type, and its virtual environment's folder in INSTALLED
    dialect = None  # sqlglot's name for it
    unread = r",\s*from\b|\A\s*from\b"  # DuckDB's syntax that sqlglot reads, and it does not
    written_floor = 1.0  # the least share of the cases whose SQL the engine must take
    differs = {}  # a case that the engine rightly sees otherwise than DuckDB -> why
    model_settings = {}  # for every model, as in dbt_project.yml
    patience_s = 3 * 3600  # for one command, which may be about every case
    variables = {}  # added to the environment of dbt and of the program

    def output(self, schema):
        """A profile's entry."""
        raise NotImplementedError

    def that_updates(self):
        """The engine for tables in which rows are merged and deleted."""
        return self

    def adapt(self, tree):
        """Mends a sqlglot tree where sqlglot's own translation falls short."""
        return tree

    def __init__(self):
        self._client = None
        self._lock = threading.Lock()

    @property
    def env(self):
        """The adapter's environment has no DuckDB, and the tests' own is left off PATH."""
        own = str(Path(sys.executable).parent)
        folders = [f for f in os.environ["PATH"].split(os.pathsep) if f != own]
        dbt = str(INSTALLED / self.name / "bin")
        return self.variables | {"PATH": os.pathsep.join([dbt, *folders]), "TEST_DBT_FOLDER": dbt}

    def translated(self, files):
        return {name: translate_file(name, text, self) for name, text in files.items()}

    def create(self, project):
        """Also translates the files that the project already has."""
        project.env |= self.env
        project.write(self.translated({n: t.decode() for n, t in project.sources().items()}))
        settings = yaml.safe_load(project.read("dbt_project.yml"))
        if self.model_settings:
            settings["models"] = self.model_settings | settings.get("models", {})
        project.write({"dbt_project.yml": yaml.safe_dump(settings, sort_keys=False)})
        return self.output(f"shop_{uuid.uuid4().hex[:8]}")

    @staticmethod
    def schema(project):
        output = yaml.safe_load(project.read("profiles.yml"))["shop"]["outputs"]["dev"]
        return output.get("schema") or output["dataset"]

    def native(self, sql):
        """The column names and the rows of a statement in the engine's own SQL."""
        with self._lock:
            if not self._client:
                program = [INSTALLED / self.name / "bin/python", "-I"]
                program += [Path(__file__).with_name("client.py")]
                pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
                self._client = subprocess.Popen(program, env=clean_environment(self.env), **pipes)
                pickle.dump(self.output("main"), self._client.stdin)
            pickle.dump(sql, self._client.stdin)
            self._client.stdin.flush()
            answer = pickle.load(self._client.stdout)
        if isinstance(answer, str):
            raise Refused(f"{answer}\n{sql}")
        return answer

    def query(self, project, sql):
        return self.native(translate_query(sql, self, self.schema(project)))

    def rows(self, project, sql):
        return self.query(project, sql)[1]

    def execute(self, project, sql):
        self.query(project, sql)

    @contextmanager
    def session(self, project):
        def query(sql):
            try:
                return self.query(project, sql)
            except Refused:
                return None

        yield query


def share(name):
    return import_module(f"on_{name}").SHARE


def start(name):
    """`trino-iceberg` is the variant `iceberg` of on_trino.py."""
    module, _, variant = name.partition("-")
    return import_module(f"on_{module}").start(variant)
