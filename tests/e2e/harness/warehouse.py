"""The default database under a test project. harness/postgres.py has the same methods."""

from contextlib import contextmanager

import duckdb


class DuckDB:
    name = "duckdb"  # the dbt adapter type
    _OFFLINE = {"autoinstall_known_extensions": False}

    def create(self, project):
        """The `outputs` entry of a profile, for an empty database."""
        return {
            "type": "duckdb",
            "path": "shop.duckdb",
            "threads": 1,
            "config_options": dict(self._OFFLINE),
        }

    def copy(self, source, project):
        """Nothing to do: the database is among the files that were copied from `source`."""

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
        """Gives a function: SQL -> (column names, rows), or None if it fails."""

        def query(sql):
            try:
                rows = connection.execute(sql).fetchall()
            except duckdb.Error:
                return None
            return [column[0] for column in connection.description], rows

        with self.connect(project) as connection:
            yield query
