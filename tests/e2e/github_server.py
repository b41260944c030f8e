"""GitHub's issue comments, on loopback, with its paging, size limit and required headers."""

import json
import re
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit

TOKEN = "ghs_test0123456789"
BOT = {"login": "github-actions[bot]", "type": "Bot"}
LIST = r"/(repos/acme/data|repositories/7)/issues/42/comments"


class Handler(BaseHTTPRequestHandler):
    def serve(self):
        raw = self.rfile.read(int(self.headers.get("content-length", 0)))
        status, headers, body = self.server.answer(self, json.loads(raw) if raw else None)
        data = json.dumps(body).encode()
        self.send_response(status)
        for name, value in (headers | {"content-length": len(data)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST = do_PATCH = serve  # noqa: N815

    def log_message(self, *_):
        pass


class GitHub(ThreadingHTTPServer):
    """Pull request 42 of acme/data. `interfere(method)` may answer in its place."""

    def __init__(self, user=None):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = self.link_base = f"http://127.0.0.1:{self.server_port}"
        self.env = {
            "GITHUB_API_URL": self.url,
            "GITHUB_TOKEN": TOKEN,
            "GITHUB_REPOSITORY": "acme/data",
        }
        self.user = user  # None for an app's token
        self.comments, self.methods = [], []
        self.interfere = lambda method: None

    def add(self, body, user=None):
        comment = {"id": 5_000_000_000 + len(self.comments), "body": body}
        self.comments.append(comment | {"user": user or self.user or BOT})
        return self.comments[-1]

    def page(self, query):
        size, page = min(int(query.get("per_page", [30])[0]), 100), int(query.get("page", [1])[0])
        url = f"{self.link_base}/repositories/7/issues/42/comments?per_page={size}&page="
        links = [f'<{url}1>; rel="first"']
        if page * size < len(self.comments):
            links.append(f'<{url}{page + 1}>; rel="next"')
        return 200, {"link": ", ".join(links)}, self.comments[(page - 1) * size : page * size]

    def answer(self, request, payload):
        method, url = request.command, urlsplit(request.path)
        self.methods.append(method)
        if request.headers["authorization"] != f"Bearer {TOKEN}":
            return 401, {}, {"message": "Bad credentials"}
        if not request.headers["user-agent"] or "github" not in request.headers["accept"]:
            return 403, {}, {"message": "Request forbidden by administrative rules"}
        if other := self.interfere(method):
            return other
        if payload and len(payload["body"]) > 65536:
            return 422, {}, {"message": "Body is too long (maximum is 65536 characters)"}
        if url.path == "/user":
            refusal = 403, {}, {"message": "Resource not accessible by integration"}
            return (200, {}, self.user) if self.user else refusal
        if re.fullmatch(LIST, url.path) and method == "GET":
            return self.page(parse_qs(url.query))
        if re.fullmatch(LIST, url.path) and method == "POST":
            return 201, {}, self.add(payload["body"])
        for comment in self.comments:
            if (method, url.path) == ("PATCH", f"/repos/acme/data/issues/comments/{comment['id']}"):
                comment["body"] = payload["body"]
                return 200, {}, comment
        return 404, {}, {"message": "Not Found"}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
