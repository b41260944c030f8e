"""A throwaway PostgreSQL server on loopback, and the warehouse that it serves."""

import glob
import os
import pwd
import shutil
import signal
import socket
import subprocess
import tempfile
import time
import uuid
from contextlib import closing, contextmanager
from pathlib import Path

import psycopg2

PASSWORD = "correct horse's \\ battery"


def _program(name):
    """Debian keeps the server's programs off PATH."""
    found = sorted(glob.glob(f"/usr/lib/postgresql/*/bin/{name}"))
    return found[-1] if found else name


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Postgres:
    """A context manager. Its one user is a superuser with a password. Each project gets a
    database, in which dbt builds into the schema `main`, as it does on DuckDB."""

    name = "postgres"

    def __enter__(self):
        self.home = Path(tempfile.mkdtemp(prefix="dbt-workflow-postgres-"))
        self.data = self.home / "data"
        self.port = free_port()
        self._databases = {}
        self._server = None
        self._owner = {}
        if os.getuid() == 0:  # the server refuses to run as root
            nobody = pwd.getpwnam("nobody")
            self._owner = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            os.chown(self.home, nobody.pw_uid, nobody.pw_gid)
        (self.home / "password").write_text(PASSWORD)
        options = ["--no-sync", "--locale=C", "--encoding=UTF8", "--auth=scram-sha-256"]
        self.as_owner(_program("initdb"), *options, "-U", "dbt", "--pwfile=password", self.data)
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.home)

    def as_owner(self, *command):
        subprocess.run(command, cwd=self.home, check=True, capture_output=True, **self._owner)

    def start(self, *settings):
        settings = ["fsync=off", "autovacuum=off", "listen_addresses=127.0.0.1", *settings]
        # setpriv ends the server if the tests are killed.
        command = ["setpriv", "--pdeathsig", "QUIT", _program("postgres"), "-D", self.data]
        command += ["-p", str(self.port), "-k", self.home, *(f"-c{s}" for s in settings)]
        with open(self.home / "log", "a") as log:
            self._server = subprocess.Popen(command, cwd=self.home, stderr=log, **self._owner)
        while True:
            try:
                return self.connect().close()
            except psycopg2.OperationalError:
                assert self._server.poll() is None, (self.home / "log").read_text()
                time.sleep(0.02)

    def stop(self):
        self._server.send_signal(signal.SIGINT)
        self._server.wait()

    def output(self, database):
        """A profile's entry."""
        return {
            "type": "postgres",
            "host": "127.0.0.1",
            "port": self.port,
            "user": "dbt",
            "password": PASSWORD,
            "dbname": database,
            "schema": "main",
            "threads": 1,
        }

    def connect(self, project=None):
        database = self._databases[project.root] if project else "postgres"
        fields = {key: self.output(database)[key] for key in ("host", "port", "user", "password")}
        connection = psycopg2.connect(dbname=database, options="-c search_path=main", **fields)
        connection.autocommit = True
        return connection

    def _new_database(self, project, template):
        database = self._databases[project.root] = f"shop_{uuid.uuid4().hex[:8]}"
        self.execute(None, f"create database {database} template {template}")
        return database

    def create(self, project):
        output = self.output(self._new_database(project, "template1"))
        self.execute(project, "create schema main")
        return output

    def copy(self, source, project):
        old = self._databases[source.root]
        new = self._new_database(project, old)
        for path in [project.root / "profiles.yml", *project.root.glob("target/**/*.*")]:
            if path.is_file():
                path.write_bytes(path.read_bytes().replace(old.encode(), new.encode()))

    @contextmanager
    def cursor(self, project):
        with closing(self.connect(project)) as connection:
            yield connection.cursor()

    def rows(self, project, sql):
        with self.cursor(project) as cursor:
            cursor.execute(sql)
            return cursor.fetchall()

    def execute(self, project, sql):
        with self.cursor(project) as cursor:
            cursor.execute(sql)

    @contextmanager
    def session(self, project):
        def query(sql):
            try:
                cursor.execute(sql)
            except psycopg2.Error:
                return None
            return [column.name for column in cursor.description], cursor.fetchall()

        with self.cursor(project) as cursor:
            yield query
