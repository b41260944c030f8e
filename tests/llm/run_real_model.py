"""Runs real bugs and their fixed twins past a real model, served by llama.cpp on loopback.

Nothing is accepted, so a repair needs the model's choice and a true quote, or is a rule's. It
prints what was repaired, and fails if a twin was edited. LLM_GGUF names another model's file."""

import argparse
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.error
import urllib.request
from collections import Counter
from contextlib import contextmanager
from pathlib import Path

import run as field

HERE = Path(__file__).resolve().parent
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "dbt-workflow"
DEFAULT_MODEL = CACHE / "SmolLM3-3B-Q4_K_M.gguf"
LIMITS = ["--llm-reply-tokens", "400", "--llm-attempts", "1", "--llm-timeout", "1h"]
UNJUDGED = "+meta: {dbt_workflow: {waive: [{check: judgement, reason: too slow on a CPU}]}}, "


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


def run_side(case_set, folder, version, url):
    """The tables before and after, the cases that were edited, and the report."""
    project = case_set.build(folder / version, version)
    sources, built = project.sources(), case_set.tables(project)
    llm = ["--llm", "openai", "--llm-url", url, "--llm-model", "local", *LIMITS]
    report = project.step8(*llm, "--full-refresh", timeout=None)
    used = report["judgement"]
    print(
        f"{version}: {used['calls']} calls to {used['model']}, {used['input_tokens']} + "
        f"{used['output_tokens']} tokens, {used['seconds']:.0f} s. {used['reason']}",
        flush=True,
    )
    edited = {Path(name).parent.name for name in project.edited(sources)}
    return built, case_set.tables(project), edited, report


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", default=["everyday"], help="cases or groups")
    parser.add_argument("--set", type=Path, default=field.HERE / "cases", help="other cases")
    parser.add_argument("--judge", action="store_true", help="have it judge every model too")
    options = parser.parse_args()
    if not options.judge:
        field.PROJECT = field.PROJECT.replace("models: {", "models: {" + UNJUDGED)
    case_set = field.CaseSet(options.set, options.names)
    names = [case["name"] for case in case_set.cases]
    if not names:
        return "No case has such a name or group."
    folder = Path(tempfile.mkdtemp(prefix="test-llm-"))
    print(f"The projects, their transcripts and the server's log are kept in {folder}", flush=True)
    with llama_server(folder / "llama-server.log") as url:
        _, repaired, edited, report = run_side(case_set, folder, "bugs", url)
        right, _, twins, _ = run_side(case_set, folder, "fixed", url)
    verdicts = Counter()
    for name in names:
        verdict = "repaired" if repaired[name] == right[name] else "misrepaired"
        verdict = verdict if name in edited else "left"
        fixes = [fix for fix in report["fixes"] if case_set.owner(fix["model"]) == name]
        verdicts[verdict] += 1
        verdicts["by the LLM"] += verdict == "repaired" and any(
            fix["by"] == "llm" or "backed_by" in fix for fix in fixes
        )
        print(f"{name:30} {verdict}{'; TWIN EDITED' * (name in twins)}")
        for fix in fixes:
            print(f"    {fix['summary']} ({fix.get('backed_by', fix['by'])})")
    harmed = twins & set(names)
    print(
        f"Of {len(names)}: {verdicts['repaired']} repaired ({verdicts['by the LLM']} by the LLM), "
        f"{verdicts['misrepaired']} misrepaired, {len(harmed)} twins edited"
    )
    return bool(harmed)


if __name__ == "__main__":
    sys.exit(main())
