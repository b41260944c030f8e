#include "orchestrator/mcp/protocol.h"

#include <math.h>

#include "lib/base/escape.h"
#include "lib/base/text.h"
#include "lib/llm/schema.h"
#include "orchestrator/cli/command.h"

#define META "io.modelcontextprotocol/"
#define STATELESS_VERSION "2026-07-28"

static const char *const handshake_versions[] = {"2025-11-25", "2025-06-18", "2025-03-26",
                                                 "2024-11-05", NULL};

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    METHOD_NOT_FOUND = -32601,
    INVALID_PARAMS = -32602,
    UNSUPPORTED_VERSION = -32022,
};

enum { LIST_LIFETIME_MS = 3600 * 1000 };

struct exchange {
    struct arena *arena;
    struct mcp_host *host;
    const cJSON *request, *params, *id;
    bool stateless;
};

static cJSON *reply_new(const struct exchange *exchange)
{
    cJSON *reply = json_object(exchange->arena);
    json_put_text(reply, "jsonrpc", "2.0");
    json_put_copy(reply, "id",
                  exchange->id); /* MCP allows no null id, so an unreadable one is left out */
    return reply;
}

static cJSON *refuse(const struct exchange *exchange, int code, const char *message)
{
    cJSON *reply = reply_new(exchange), *error = json_put_object(reply, "error");
    json_put_int(error, "code", code);
    json_put_text(error, "message", escape_terminal(exchange->arena, message));
    return reply;
}

static void put_identity(cJSON *container, const char *key)
{
    cJSON *identity = json_put_object(container, key);
    json_put_text(identity, "name", "dbt-workflow");
    json_put_text(identity, "version", program_version);
}

static cJSON *put_result(cJSON *reply, const struct exchange *exchange, bool cacheable)
{
    cJSON *result = json_put_object(reply, "result");
    if (!exchange->stateless)
        return result;
    json_put_text(result, "resultType", "complete");
    put_identity(json_put_object(result, "_meta"), META "serverInfo");
    if (cacheable) {
        json_put_int(result, "ttlMs", LIST_LIFETIME_MS);
        json_put_text(result, "cacheScope", "public");
    }
    return result;
}

static void put_offer(cJSON *result, const struct mcp_host *host)
{
    json_put_object(json_put_object(result, "capabilities"), "tools");
    json_put_text(result, "instructions", host->instructions);
}

static void put_versions(cJSON *container, const char *key)
{
    cJSON *versions = json_put_array(container, key);
    json_put_text(versions, NULL, STATELESS_VERSION);
    for (const char *const *version = handshake_versions; *version; version++)
        json_put_text(versions, NULL, *version);
}

static cJSON *initialize(const struct exchange *exchange)
{
    const char *asked = json_text(exchange->params, "protocolVersion");
    if (!asked)
        return refuse(exchange, INVALID_PARAMS, "initialize needs a protocolVersion");
    cJSON *reply = reply_new(exchange), *result = json_put_object(reply, "result");
    json_put_text(result, "protocolVersion",
                  text_among(asked, handshake_versions) ? asked : handshake_versions[0]);
    put_identity(result, "serverInfo");
    put_offer(result, exchange->host);
    exchange->host->shook_hands = true;
    return reply;
}

static cJSON *ping(const struct exchange *exchange)
{
    cJSON *reply = reply_new(exchange);
    put_result(reply, exchange, false);
    return reply;
}

static cJSON *discover(const struct exchange *exchange)
{
    cJSON *reply = reply_new(exchange), *result = put_result(reply, exchange, true);
    put_versions(result, "supportedVersions");
    put_offer(result, exchange->host);
    return reply;
}

static cJSON *list_tools(const struct exchange *exchange)
{
    if (json_get(exchange->params, "cursor"))
        return refuse(exchange, INVALID_PARAMS, "unknown cursor: the list has one page");
    cJSON *reply = reply_new(exchange);
    json_put_copy(put_result(reply, exchange, true), "tools", exchange->host->tools);
    return reply;
}

static cJSON *tool_reply(const struct exchange *exchange, const char *text, bool failed)
{
    cJSON *reply = reply_new(exchange), *result = put_result(reply, exchange, false);
    cJSON *block = json_put_object(json_put_array(result, "content"), NULL);
    json_put_text(block, "type", "text");
    json_put_text(block, "text", escape_terminal_block(exchange->arena, text));
    json_put_bool(result, "isError", failed);
    return reply;
}

static const cJSON *find_tool(const struct mcp_host *host, const char *name)
{
    json_each (tool, host->tools)
        if (json_is(tool, "name", name))
            return tool;
    return NULL;
}

/* Agents write null for an optional argument that they have no use for. */
static cJSON *without_nulls(struct arena *arena, const cJSON *arguments)
{
    cJSON *kept =
        json_own(arena, arguments ? cJSON_Duplicate(arguments, true) : cJSON_CreateObject());
    for (cJSON *argument = json_first(kept), *next; argument; argument = next) {
        next = argument->next;
        if (cJSON_IsNull(argument))
            cJSON_Delete(cJSON_DetachItemViaPointer(kept, argument));
    }
    return kept;
}

static cJSON *call_tool(const struct exchange *exchange)
{
    struct arena *arena = exchange->arena;
    const struct mcp_host *host = exchange->host;
    const char *name = json_text_or(exchange->params, "name", "");
    const cJSON *tool = find_tool(host, name), *arguments = json_get(exchange->params, "arguments");
    if (!tool)
        return refuse(exchange, INVALID_PARAMS,
                      arena_printf(arena, "unknown tool \"%.64s\"", name));
    if (arguments && !cJSON_IsObject(arguments))
        return refuse(exchange, INVALID_PARAMS, "arguments must be an object");

    arguments = without_nulls(arena, arguments);
    struct error err = {0};
    const char *text = NULL;
    if (schema_check(&err, json_get(tool, "inputSchema"), arguments) == 0)
        text = host->call(&err, arena, host->context, exchange->request, name, arguments);
    if (text)
        return tool_reply(exchange, text, false);
    if (!err.message[0])
        return NULL;
    text = arena_printf(arena, "%s%s%s", err.message, err.hint[0] ? "\n" : "", err.hint);
    return tool_reply(exchange, text, true);
}

/* NULL when the request names a generation that we speak. */
static cJSON *refuse_version(const struct exchange *exchange)
{
    const cJSON *meta = json_get(exchange->params, "_meta");
    const char *version = json_text(meta, META "protocolVersion");
    if (version && !text_equal(version, STATELESS_VERSION)) {
        cJSON *reply = refuse(exchange, UNSUPPORTED_VERSION, "unsupported protocol version");
        cJSON *data = json_put_object(json_get(reply, "error"), "data");
        put_versions(data, "supported");
        json_put_text(data, "requested", escape_terminal(exchange->arena, version));
        return reply;
    }
    if (version && cJSON_IsObject(json_get(meta, META "clientCapabilities")))
        return NULL;
    return refuse(exchange, INVALID_PARAMS,
                  "send initialize first, or put " META "protocolVersion and " META
                  "clientCapabilities in _meta");
}

static cJSON *serve(struct exchange *exchange, const char *method)
{
    if (text_equal(method, "initialize"))
        return initialize(exchange);
    bool versioned = json_get(json_get(exchange->params, "_meta"), META "protocolVersion");
    if (text_equal(method, "ping") && !versioned)
        return ping(exchange);
    bool discovers = text_equal(method, "server/discover");
    exchange->stateless = versioned || discovers || !exchange->host->shook_hands;
    cJSON *refusal = exchange->stateless ? refuse_version(exchange) : NULL;
    if (refusal)
        return refusal;
    if (discovers)
        return discover(exchange);
    if (text_equal(method, "tools/list"))
        return list_tools(exchange);
    if (text_equal(method, "tools/call"))
        return call_tool(exchange);
    return refuse(exchange, METHOD_NOT_FOUND,
                  arena_printf(exchange->arena, "unknown method \"%.64s\"", method));
}

static bool is_id(const cJSON *id)
{
    return cJSON_IsString(id) || (cJSON_IsNumber(id) && id->valuedouble == floor(id->valuedouble));
}

static cJSON *answer_one(struct arena *arena, struct mcp_host *host, const cJSON *message)
{
    const cJSON *id = cJSON_GetObjectItemCaseSensitive(message, "id");
    const char *method = json_text(message, "method");
    struct exchange exchange = {.arena = arena,
                                .host = host,
                                .request = message,
                                .params = json_get(message, "params"),
                                .id = is_id(id) ? id : NULL};
    bool is_response = !method && (json_get(message, "result") || json_get(message, "error"));
    if (is_response || (method && !id))
        return NULL;
    if (!method || !exchange.id || !json_is(message, "jsonrpc", "2.0"))
        return refuse(&exchange, INVALID_REQUEST,
                      "a request needs \"jsonrpc\": \"2.0\", a method, and a string or integer id");
    return serve(&exchange, method);
}

cJSON *mcp_answer(struct arena *arena, struct mcp_host *host, const cJSON *message)
{
    if (!message)
        return refuse(&(struct exchange){.arena = arena}, PARSE_ERROR, "the line is not JSON");
    if (!cJSON_IsArray(message) || !json_first(message))
        return answer_one(arena, host, message);
    cJSON *replies = json_array(arena); /* batches are part of 2025-03-26 */
    json_each (request, message)
        json_put_copy(replies, NULL, answer_one(arena, host, request));
    return json_first(replies) ? replies : NULL;
}

bool mcp_calls_tool(const cJSON *message)
{
    if (cJSON_IsArray(message))
        json_each (request, message)
            if (json_is(request, "method", "tools/call"))
                return true;
    return json_is(message, "method", "tools/call");
}

const cJSON *mcp_cancelled_id(const cJSON *message)
{
    bool cancels = json_is(message, "method", "notifications/cancelled");
    return cancels ? json_get(json_get(message, "params"), "requestId") : NULL;
}
