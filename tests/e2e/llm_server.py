"""A scripted LLM on loopback. It speaks each protocol and rejects what the vendors reject.

    with LlmServer("anthropic", script) as llm:
        project.step8(*llm.args, env=llm.env)

`script(request)` gives a Reply, a Failure, or None for "no findings" and "none of these". A
broken rule is answered with 400, as the vendor would, and fails the test when the block ends.
"""

import json
import re
import ssl
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

KEY = "sk-test-0123456789abcdef"
VENDORS = ("anthropic", "openai", "azure")  # one for each protocol


@dataclass
class Reply:
    calls: list = field(default_factory=list)  # (name, arguments); a str is sent as it is
    text: str = ""
    stop: str = ""  # "refusal" or "length"
    delay: float = 0
    tokens: tuple = (1000, 50)


@dataclass
class Failure:
    status: int  # 0 closes the connection
    kind: str = "api_error"
    message: str = "scripted failure"
    headers: dict = field(default_factory=dict)
    body: bytes = None


def call(name, /, **arguments):
    return Reply([(name, arguments)])


@dataclass
class Request:
    """What was asked, in neither vendor's form."""

    body: dict
    system: str
    tools: list  # their names; the last ends the conversation
    opening: str
    results: list  # the texts of the latest tool results
    turn: int  # how many replies came before
    time: float = field(default_factory=time.monotonic)


def nothing_to_say(request):
    if request.tools == ["submit_choices"]:
        numbers = map(int, re.findall(r"^## Question (\d+)", request.opening, re.M))
        answers = [{"question": number, "choice": 0, "sentence": 0} for number in numbers]
        return call("submit_choices", answers=answers)
    return call("submit_findings", findings=[])


class Broken(Exception):
    pass


def rule(holds, message):
    if not holds:
        raise Broken(message)


def check_tools(names, schemas):
    rule(len(set(names)) == len(names), "tool names must be unique")
    rule(all(re.fullmatch(r"[a-zA-Z0-9_-]{1,64}", name) for name in names), "bad tool name")
    rule(all(schema["type"] == "object" for schema in schemas), "a tool takes an object")


class Anthropic:
    path, suffix, variable = "/v1/messages", "", "ANTHROPIC_API_KEY"

    def __init__(self):
        self.signed = {}  # a thinking signature -> all that came before it, and its content

    @staticmethod
    def key(headers):
        rule(headers["anthropic-version"] == "2023-06-01", "anthropic-version is required")
        rule(not (headers["x-api-key"] and headers["authorization"]), "two credentials")
        return headers["x-api-key"] or headers.get("authorization", "").removeprefix("Bearer ")

    def read(self, body):
        known = {"model", "max_tokens", "messages", "system", "tools", "cache_control"}
        rule(set(body) <= known | {"tool_choice"}, f"unsupported: {set(body) - known}")
        rule(body["model"] and 0 < body["max_tokens"] <= 21333, "max_tokens needs streaming")
        rule(body.get("tool_choice", {"type": "auto"})["type"] == "auto", "forced tool_choice")
        rule(json.dumps(body).count('"cache_control": {') <= 4, "too many cache breakpoints")
        names, messages = [tool["name"] for tool in body["tools"]], body["messages"]
        check_tools(names, [tool["input_schema"] for tool in body["tools"]])
        rule(messages[0]["role"] == messages[-1]["role"] == "user", "start and end as the user")
        waiting, results = [], []
        for index, message in enumerate(messages):
            rule(message["content"], "empty content")
            blocks = message["content"] if isinstance(message["content"], list) else []
            results = [block for block in blocks if block["type"] == "tool_result"]
            rule(blocks[: len(results)] == results, "tool results come first")
            rule([r["tool_use_id"] for r in results] == waiting, "answer every call at once")
            waiting = [block["id"] for block in blocks if block["type"] == "tool_use"]
            if message["role"] == "assistant":
                history = (body["system"], body["tools"], messages[:index], blocks)
                rule(self.signed.get(blocks[0].get("signature")) == history, "history was changed")
        texts, system = [result["content"] for result in results], body["system"][0]["text"]
        turn = sum(message["role"] == "user" for message in messages) - 1
        return Request(body, system, names, messages[0]["content"], texts, turn)

    def write(self, body, reply, serial):
        content = [{"type": "text", "text": reply.text}] if reply.text else []
        for n, (name, arguments) in enumerate(reply.calls):
            use = {"type": "tool_use", "id": f"toolu_{serial}_{n}", "name": name}
            content.append(use | {"input": arguments})
        if content:
            content.insert(0, {"type": "thinking", "thinking": "", "signature": f"sig{serial}"})
            content.insert(1, {"type": "redacted_thinking", "data": "opaque"})
        self.signed[f"sig{serial}"] = (body["system"], body["tools"], body["messages"], content)
        stop = reply.stop.replace("length", "max_tokens")
        usage = {
            "input_tokens": reply.tokens[0] - reply.tokens[0] // 2,
            "cache_read_input_tokens": reply.tokens[0] // 2,
            "cache_creation_input_tokens": None,
            "output_tokens": reply.tokens[1],
        }
        stop = stop or ("tool_use" if reply.calls else "end_turn")
        return {"model": body["model"], "content": content, "stop_reason": stop, "usage": usage}


class OpenAI:
    path, suffix, variable = "/v1/chat/completions", "/v1", "OPENAI_API_KEY"
    cap = "max_tokens"

    @staticmethod
    def key(headers):
        return headers.get("authorization", "").removeprefix("Bearer ")

    def read(self, body):
        cap = self.cap
        known = {"model", "messages", "tools", "tool_choice", "parallel_tool_calls", cap}
        rule(set(body) <= known, f"unsupported: {set(body) - known}")
        rule(body[cap] > 0, f"{cap} must be positive")
        rule(isinstance(body.get("tool_choice", ""), str), "llama.cpp takes only strings here")
        rule(all(tool["type"] == "function" for tool in body["tools"]), "a tool is a function")
        functions, messages = [tool["function"] for tool in body["tools"]], body["messages"]
        names = [function["name"] for function in functions]
        check_tools(names, [function["parameters"] for function in functions])
        waiting, results = [], []
        for message in messages:
            if message["role"] == "tool":
                rule(waiting and message["tool_call_id"] == waiting.pop(0), "a stray result")
                results.append(message["content"])
                continue
            rule(not waiting, "answer every call at once")
            rule(message.get("tool_calls") or isinstance(message["content"], str), "no content")
            rule(message.get("tool_calls") != [], "an empty list of calls")
            rule(message["role"] != "assistant" or message["reasoning"], "reasoning was dropped")
            waiting, results = [used["id"] for used in message.get("tool_calls", [])], []
            for used in message.get("tool_calls", []):
                json.loads(used["function"]["arguments"])  # Ollama parses what is replayed
        rule(not waiting and messages[-1]["role"] != "assistant", "nothing to answer")
        turn = sum(message["role"] == "assistant" for message in messages)
        return Request(body, messages[0]["content"], names, messages[1]["content"], results, turn)

    @staticmethod
    def write(body, reply, serial):
        calls = []
        for n, (name, arguments) in enumerate(reply.calls):
            text = arguments if isinstance(arguments, str) else json.dumps(arguments)
            function = {"name": name, "arguments": text}
            calls.append({"id": f"call_{serial}_{n}", "type": "function", "function": function})
        message = {"role": "assistant", "content": reply.text or None, "reasoning": "hm"}
        stop = reply.stop.replace("refusal", "content_filter")
        choice = {
            "message": message | {"tool_calls": calls},
            "finish_reason": stop or ("tool_calls" if calls else "stop"),
        }
        usage = {
            "prompt_tokens": reply.tokens[0],
            "prompt_tokens_details": {"cached_tokens": reply.tokens[0] // 2},
            "completion_tokens": reply.tokens[1],
        }
        return {"model": body["model"], "choices": [choice], "usage": usage}


class Responses(OpenAI):
    path, suffix = "/v1/responses", "/v1/responses"

    def __init__(self):
        self.given = {}  # a reasoning item's id -> the whole output that it began

    def read(self, body):
        known = {"model", "input", "instructions", "tools", "tool_choice", "store"}
        rule(set(body) == known | {"max_output_tokens"}, f"unexpected: {set(body) ^ known}")
        rule(body["store"] is False, "the conversation would be kept by the vendor")
        rule(body["max_output_tokens"] >= 16, "max_output_tokens is below the minimum")
        tools, items = body["tools"], body["input"]
        rule(all(t["type"] == "function" and t["strict"] is False for t in tools), "strict")
        names = [tool["name"] for tool in tools]
        check_tools(names, [tool["parameters"] for tool in tools])
        waiting, results, turn = [], [], 0
        for index, item in enumerate(items):
            if item.get("type") == "reasoning":
                replayed = [part["id"] for part in items[index:] if "id" in part]
                given = self.given[item["id"]]
                rule(item == given[0], "the reasoning was changed")
                rule(replayed[: len(given)] == [part["id"] for part in given], "an item is missing")
                results, turn = [], turn + 1
            elif item.get("type") == "function_call":
                rule(turn, "a call without its reasoning")
                waiting.append(item["call_id"])
            elif item.get("type") == "function_call_output":
                rule(waiting and item["call_id"] == waiting.pop(0), "a stray result")
                results.append(item["output"])
        rule(not waiting, "answer every call at once")
        return Request(body, body["instructions"], names, items[0]["content"], results, turn)

    def write(self, body, reply, serial):
        output = [{"type": "reasoning", "summary": [], "encrypted_content": "opaque"}]
        parts = [{"type": "output_text", "text": reply.text, "annotations": []}] * bool(reply.text)
        parts += [{"type": "refusal", "refusal": "No."}] * (reply.stop == "refusal")
        if parts:
            message = {"type": "message", "role": "assistant", "status": "completed"}
            output.append(message | {"content": parts})
        for n, (name, arguments) in enumerate(reply.calls):
            text = arguments if isinstance(arguments, str) else json.dumps(arguments)
            used = {"call_id": f"call_{serial}_{n}", "name": name, "arguments": text}
            output.append({"type": "function_call"} | used)
        output = [item | {"id": f"item_{serial}_{n}"} for n, item in enumerate(output)]
        self.given[output[0]["id"]] = output
        usage = {
            "input_tokens": reply.tokens[0],
            "input_tokens_details": {"cached_tokens": reply.tokens[0] // 2},
            "output_tokens": reply.tokens[1],
        }
        ending = {"status": "completed"}
        if reply.stop == "length":
            ending = {"status": "incomplete", "incomplete_details": {"reason": "max_output_tokens"}}
        return {"model": body["model"], "output": output, "usage": usage} | ending


class Azure(Responses):
    path, suffix, variable = "/openai/v1/responses", "", "AZURE_OPENAI_API_KEY"

    @staticmethod
    def key(headers):
        return headers.get("api-key", "")


class AzureDeployment(OpenAI):
    suffix = "/openai/deployments/mine?api-version=2025-04-01-preview"
    path = suffix.replace("?", "/chat/completions?")
    variable, cap, key = Azure.variable, "max_completion_tokens", staticmethod(Azure.key)


# name: what --llm is given, the protocol
PROTOCOLS = {
    "anthropic": ("anthropic", Anthropic),
    "openai": ("openai", OpenAI),
    "responses": ("openai", Responses),
    "azure": ("azure", Azure),
    "deployment": ("azure", AzureDeployment),
}
NO_MAX_TOKENS = (
    "'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."
)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        raw = self.rfile.read(int(self.headers["content-length"]))
        status, headers, body = self.server.answer(self.path, self.headers, raw)
        self.close_connection = not status
        if not status:
            return
        self.send_response(status)
        for name, value in (headers | {"content-length": len(body)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


class LlmServer(ThreadingHTTPServer):
    def __init__(self, vendor="anthropic", script=lambda request: None, key=KEY, tls=None):
        """With `tls`, the files of a certificate and its key, it speaks HTTPS."""
        super().__init__(("127.0.0.1", 0), Handler)
        if tls:
            context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
            context.load_cert_chain(*tls)
            self.socket = context.wrap_socket(self.socket, server_side=True)
        vendor, protocol = PROTOCOLS[vendor]
        self.protocol, self.heads = protocol(), []  # the path and headers of each request
        self.script, self.key = script, key
        self.requests, self.broken_rules = [], []
        scheme = "https" if tls else "http"
        self.url = f"{scheme}://127.0.0.1:{self.server_port}{self.protocol.suffix}"
        self.args = ["--llm", vendor, "--llm-url", self.url]
        self.env = {self.protocol.variable: key}
        self.lock, self.ended = threading.Lock(), threading.Event()

    @property
    def received(self):
        """Everything that left the program, as one text."""
        return json.dumps([request.body for request in self.requests], ensure_ascii=False)

    def answer(self, path, headers, raw):
        try:
            reply, body, serial = self.consult(path, headers, raw)
        except Exception as problem:
            self.broken_rules.append(repr(problem))
            reply = Failure(400, "invalid_request_error", repr(problem))
        if isinstance(reply, Failure):
            error = {"type": "error", "error": {"type": reply.kind, "message": reply.message}}
            return reply.status, reply.headers, reply.body or json.dumps(error).encode()
        self.ended.wait(reply.delay)
        return 200, {}, json.dumps(self.protocol.write(body, reply, serial)).encode()

    def consult(self, path, headers, raw):
        self.heads.append((path, headers))
        if (path, self.protocol.path) == (OpenAI.path, Responses.path):
            return Failure(400, "invalid_request_error", NO_MAX_TOKENS), None, 0
        if self.protocol.path not in (path, path.partition("?")[0]):
            return Failure(404, "not_found_error", "no such path"), None, 0
        rule(headers["content-type"] == "application/json", "the body must be JSON")
        if (given := self.protocol.key(headers)) != self.key:
            return Failure(401, "authentication_error", f"Incorrect API key: {given}"), None, 0
        request = self.protocol.read(json.loads(raw.decode()))
        with self.lock:
            self.requests.append(request)
            reply = self.script(request) or nothing_to_say(request)
            return reply, request.body, len(self.requests)

    def handle_error(self, *_):
        """The program may hang up, as it does on a timeout."""

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.ended.set()
        self.shutdown()
        self.server_close()
        assert not self.broken_rules, self.broken_rules
