"""dbt-redshift, on a PostgreSQL that is dressed as Redshift. It tests the bridge, and says little
of Redshift's SQL: see vendor_rules.py for that."""

import re
import socket
import struct
import threading
import uuid
from contextlib import contextmanager, suppress
from pathlib import Path
from socketserver import StreamRequestHandler, ThreadingTCPServer

import sqlglot

from engine import Engine, by_name
from harness.postgres import PASSWORD, Postgres
from stand_in import require_only_loopback

SHARE = 0.1
PARSE = b"P"
VERSION = re.compile(rb"S\0\0\0.server_version\0[^\0]*\0", re.DOTALL)
SHIMS = Path(__file__).with_name("redshift_on_postgres.sql")


def _framed(body):
    return struct.pack("!i", len(body) + 4) + body


def _for_postgres(sql):
    if " qualify " in " ".join(sql.lower().split()):
        return sqlglot.transpile(sql, "redshift", "postgres")[0]
    return sql.replace("set query_group", "set redshift.query_group")


class Relay(StreamRequestHandler):
    """Takes out of the greeting what PostgreSQL does not know, and keeps each statement."""

    disable_nagle_algorithm = True

    def _body(self):
        return self.rfile.read(struct.unpack("!i", self.rfile.read(4))[0] - 4)

    def _relay_replies(self, server):
        with suppress(OSError):
            while data := server.recv(1 << 16):
                self.request.sendall(
                    VERSION.sub(b"S" + _framed(b"server_version\0008.0.2\0"), data)
                )
            self.request.shutdown(socket.SHUT_RDWR)

    def handle(self):
        with socket.create_connection(("127.0.0.1", self.server.behind)) as server:
            server.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            threading.Thread(target=self._relay_replies, args=[server], daemon=True).start()
            server.sendall(_framed(self._body()[:4] + b"user\0dbt\0database\0postgres\0\0"))
            with suppress(OSError):
                while kind := self.rfile.read(1):
                    body = self._body()
                    if kind == PARSE:
                        name, sql, rest = body.split(b"\0", 2)
                        self.server.statements.append(sql.decode())
                        body = b"\0".join([name, _for_postgres(sql.decode()).encode(), rest])
                    server.sendall(kind + _framed(body))


class Redshift(Engine):
    name = dialect = "redshift"
    written_floor = 0.6
    differs = by_name(
        {
            "no repair can be written without a series, a RANGE frame or MAX_BY": """
                lag_with_zeros lag_over_missing_days rows_over_missing_days
                status_of_another_row""",
            "it has no arrays to sort or index": "dedupe_of_unsorted_lists order_list_then_used",
            "its translation means something else": "integer_division rounded_before_the_threshold",
            "the stand-in keeps the case of a quoted name": "unordered_with_renamed_key",
            "the stand-in's series gives instants": "spine_count_star between_takes_both_versions",
            "the stand-in takes a backslash as it is": "iskarn_games_without_moves",
        }
    )

    def __init__(self, postgres):
        super().__init__()
        self.postgres = postgres
        self.front = ThreadingTCPServer(("127.0.0.1", 0), Relay)
        self.front.daemon_threads, self.front.behind, self.front.statements = (
            True,
            postgres.port,
            [],
        )
        threading.Thread(target=self.front.serve_forever, daemon=True).start()

    def native(self, sql):
        """The client keeps a prepared statement for each text, which a rebuild would spoil."""
        return super().native(f"{sql}\n-- {uuid.uuid4()}")

    def output(self, schema):
        return {
            "type": "redshift",
            "host": "127.0.0.1",
            "port": self.front.server_address[1],
            "user": "dbt",
            "password": PASSWORD,
            "dbname": "postgres",
            "sslmode": "disable",
            "region": "us-east-1",
            "schema": schema,
            "threads": 1,
        }


@contextmanager
def start(variant):
    require_only_loopback()
    with Postgres() as postgres:
        (postgres.data / "pg_hba.conf").write_text("host all all 127.0.0.1/32 trust")  # not SCRAM
        postgres.execute(None, f"set search_path = public; {SHIMS.read_text()}")
        postgres.execute(None, "select pg_reload_conf()")
        yield Redshift(postgres)
