"""Where requests go, and the headers that they carry."""

import pytest

from harness import run
from llm_server import PROTOCOLS, Failure, LlmServer, call


def ready(_):
    return call("submit_ready", ready=True)


def doctor(folder, llm, *args, **env):
    return run("doctor", folder, *llm.args, *args, env=llm.env | env).stdout


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_a_query_string_stays_at_the_end(tmp_path, protocol):
    with LlmServer(protocol, ready) as llm:
        llm.args[-1] += "" if "?" in llm.url else "/?api-version=2025-04-01-preview"
        assert "PASS  llm" in doctor(tmp_path, llm)
    assert llm.heads[0][0].endswith("?api-version=2025-04-01-preview")


def test_a_proxy_of_openai_gets_the_responses_api(tmp_path):
    with LlmServer("responses", ready) as llm:
        llm.args[-1] = llm.url.removesuffix("/responses")
        assert "PASS  llm" in doctor(tmp_path, llm)
    assert [path for path, _ in llm.heads] == ["/v1/chat/completions", "/v1/responses"]


def test_custom_headers_are_sent_and_their_secrets_are_not_shown(tmp_path):
    custom = (
        "anthropic-workspace-id: wrkspc_1\r\n\nContent-type:application/json\nX-Auth: a:b-secret"
    )
    with LlmServer("anthropic", lambda _: Failure(400, message="bad a:b-secret")) as llm:
        said = doctor(tmp_path, llm, ANTHROPIC_CUSTOM_HEADERS=custom)
    [(_, headers)] = llm.heads
    assert (headers["anthropic-workspace-id"], headers["x-auth"]) == ("wrkspc_1", "a:b-secret")
    assert len(headers.get_all("content-type")) == 1
    assert "bad [secret]" in said


def test_a_key_that_needs_a_workspace_says_how_to_name_it(tmp_path):
    refusal = Failure(400, message="anthropic-workspace-id is required for this key")
    with LlmServer("anthropic", lambda _: refusal) as llm:
        assert "ANTHROPIC_CUSTOM_HEADERS=" in doctor(tmp_path, llm)
