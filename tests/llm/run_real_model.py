"""Runs the faults that no rule can repair against a real model, served by llama.cpp on loopback.

It prints what was repaired, and fails only if a model was left worse than it was found.
LLM_GGUF names another model's file; arguments name the cases to run."""

import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from contextlib import contextmanager
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path.insert(0, str(HERE.parent / "e2e"))

from harness import SPEC, copy_shop  # noqa: E402
from llm_cases import CASES, add_cases  # noqa: E402

CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "dbt-workflow"
DEFAULT_MODEL = CACHE / "SmolLM3-3B-Q4_K_M.gguf"
LIMITS = ["--llm-reply-tokens", "500", "--llm-budget", "300000", "--llm-timeout", "1h"]


def model_options():
    if "LLM_GGUF" in os.environ:
        return ["--model", os.environ["LLM_GGUF"]]
    if not DEFAULT_MODEL.exists():
        subprocess.run([sys.executable, HERE / "prepare_model.py", DEFAULT_MODEL], check=True)
    return ["--model", DEFAULT_MODEL, "--chat-template-file", HERE / "chat_template.jinja"]


def is_ready(url):
    try:
        return urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}/health")
    except urllib.error.URLError:
        return False


@contextmanager
def llama_server(log):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["llama-server", *model_options(), "--host", "127.0.0.1", "--port", str(port)]
    command += ["--jinja", "--ctx-size", "16384", "--parallel", "1", "--temp", "0", "--seed", "1"]
    with open(log, "w") as out, subprocess.Popen(command, stdout=out, stderr=out) as server:
        try:
            while not is_ready(f"http://127.0.0.1:{port}"):
                assert server.poll() is None, f"llama-server ended; see {log}"
                time.sleep(1)
            yield f"http://127.0.0.1:{port}/v1"
        finally:
            server.kill()


def run_case(case, folder, url):
    project = add_cases(copy_shop(folder / case.name), [case])
    files, data = project.sources(), case.data(project)
    llm = ["--llm", "openai", "--llm-url", url, "--llm-model", "local", *LIMITS]
    report = project.step8(*llm, timeout=None)
    edited = project.edited(files) - {SPEC}
    if edited == {case.path} and case.is_right(project):
        verdict = "repaired"
    else:
        verdict = "left alone" if not edited and case.data(project) == data else "WORSE"
    used = report["judgement"]
    print(
        f"{case.name}: {verdict} by {used['model']}; exit {report.code}; {used['calls']} calls, "
        f"{used['input_tokens']} + {used['output_tokens']} tokens, {used['seconds']:.0f} s"
    )
    remarks = [f"degraded: {used['reason']}"] if used["state"] == "degraded" else []
    remarks += [f"kept ({fix['by']}): {fix.get('new')}" for fix in report["fixes"]]
    remarks += [f"{fix['reason']}: {fix.get('new')}" for fix in report.get("taken_back", [])]
    print("".join(f"    {line!r}\n" for line in remarks + report.get("notes", [])), flush=True)
    return verdict


def main(names):
    by_name = {case.name: case for case in CASES}
    chosen = [by_name[name] for name in names or by_name]
    folder = Path(tempfile.mkdtemp(prefix="test-llm-"))
    print(f"The projects, their transcripts and the server's log are kept in {folder}", flush=True)
    with llama_server(folder / "llama-server.log") as url:
        verdicts = [run_case(case, folder, url) for case in chosen]
    print(
        f"{verdicts.count('repaired')} of {len(verdicts)} repaired; {verdicts.count('WORSE')} worse"
    )
    return "WORSE" in verdicts


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
