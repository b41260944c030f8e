"""Calls to the MCP server, in one conversation."""

import json


def call_tools(project, calls):
    """For each (tool, arguments): whether it failed, and its text."""
    requests = [("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}})]
    requests += [("tools/call", {"name": name, "arguments": given}) for name, given in calls]
    stdin = "".join(
        json.dumps({"jsonrpc": "2.0", "id": n, "method": method, "params": params}) + "\n"
        for n, (method, params) in enumerate(requests)
    )
    replies = map(json.loads, project.run("mcp", stdin=stdin).stdout.splitlines())
    results = {reply["id"]: reply["result"] for reply in replies if "id" in reply}
    results = [results[n + 1] for n in range(len(calls))]
    return [(result.get("isError", False), result["content"][0]["text"]) for result in results]
