"""A cloud warehouse's stand-in, behind a front of ours that adds what the stand-in lacks."""

import gzip
import http.client
import json
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from engine import INSTALLED

START_SECONDS = 120


def require_only_loopback():
    names = [name for _, name in socket.if_nameindex()]
    assert names == ["lo"], "run a cloud's client only under scripts/loopback-only.sh"


@contextmanager
def stand_in(name, *arguments):
    """Gives the port of the program `name`, which is in the environment of that name."""
    require_only_loopback()
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    # setpriv ends the server if the tests are killed.
    command = ["setpriv", "--pdeathsig", "KILL", INSTALLED / name / "bin" / name, *arguments]
    command += ["--host", "127.0.0.1", "--port", str(port)]
    with (
        tempfile.TemporaryFile("w+") as log,
        subprocess.Popen(command, stdout=log, stderr=log) as process,
    ):
        try:
            deadline = time.monotonic() + START_SECONDS
            while not _listens(port):
                log.seek(0)
                assert process.poll() is None and time.monotonic() < deadline, log.read()
                time.sleep(0.2)
            yield port
        finally:
            process.kill()


def _listens(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


class Request(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def _serve(self):
        self.body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.headers.get("Content-Encoding") == "gzip":
            self.body = gzip.decompress(self.body)
        self.extra_headers = {}
        status, reply = self.server.answer(self)
        body = b"" if reply is None else json.dumps(reply).encode()
        with suppress(OSError):  # a client that was cancelled has gone
            self.send_response(status)
            for name, value in self.extra_headers.items():
                self.send_header(name, value)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    do_GET = do_POST = do_PUT = do_PATCH = do_DELETE = _serve

    def log_message(self, *_):
        pass


class Front(ThreadingHTTPServer):
    """A subclass has `answer(request)`, which gives a status and JSON."""

    def __init__(self, behind):
        super().__init__(("127.0.0.1", 0), Request)
        self.behind, self.port = behind, self.server_address[1]
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def ask(self, method, path, body=None, headers=None):
        """The stand-in's status, JSON and headers."""
        connection = http.client.HTTPConnection("127.0.0.1", self.behind)
        try:
            connection.request(method, path, body, headers or {})
            reply = connection.getresponse()
            return reply.status, json.loads(reply.read() or "null"), reply.headers
        finally:
            connection.close()

    def forward(self, request):
        dropped = ("content-encoding", "content-length", "accept-encoding")
        headers = {k: v for k, v in request.headers.items() if k.lower() not in dropped}
        status, reply, given = self.ask(request.command, request.path, request.body, headers)
        request.extra_headers = {k: given[k] for k in ("Location", "Range") if k in given}
        return status, reply
