"""The database under a test project."""

from contextlib import contextmanager
from typing import Protocol

import duckdb


class Warehouse(Protocol):
    name: str  # the dbt adapter type

    def create(self, project):
        """Gives the project an empty database. Returns the `outputs` entry of its profile."""

    def copy(self, source, project):
        """Gives `project`, a copy of the files of `source`, its own copy of the data."""

    def rows(self, project, sql):
        """A list of tuples."""

    def execute(self, project, sql):
        """Runs statements that write."""

    def session(self, project):
        """A context that gives a function: SQL -> (column names, rows), or None if it fails."""


class DuckDB:
    name = "duckdb"
    _OFFLINE = {"autoinstall_known_extensions": False}

    def create(self, project):
        return {
            "type": "duckdb",
            "path": "shop.duckdb",
            "threads": 1,
            "config_options": dict(self._OFFLINE),
        }

    def copy(self, source, project):
        """The database is one of the project's files."""

    def file(self, project):
        return next(project.root.glob("*.duckdb"))

    def connect(self, project, read_only=True):
        config = self._OFFLINE | {"file_search_path": str(project.root)}
        return duckdb.connect(str(self.file(project)), read_only=read_only, config=config)

    def rows(self, project, sql):
        with self.connect(project) as connection:
            return connection.execute(sql).fetchall()

    def execute(self, project, sql):
        with self.connect(project, read_only=False) as connection:
            connection.execute(sql)

    @contextmanager
    def session(self, project):
        def query(sql):
            try:
                rows = connection.execute(sql).fetchall()
            except duckdb.Error:
                return None
            return [column[0] for column in connection.description], rows

        with self.connect(project) as connection:
            yield query
