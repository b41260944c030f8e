#include "orchestrator/mcp/call.h"

#include "agents/facts/base_version.h"
#include "lib/base/text.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/mcp/answer.h"
#include "orchestrator/report/evidence.h"
#include "orchestrator/report/report.h"
#include "orchestrator/session/dispatch.h"

struct call {
    struct error *err;
    struct arena *arena;
    struct session *session;
    const cJSON *arguments;
};

static cJSON *new_job(struct call call)
{
    if (session_refresh(call.err, call.session) < 0)
        return NULL;
    return session_job(call.err, call.arena, call.session);
}

static const char *call_tool(struct call call, const char *name)
{
    cJSON *job = new_job(call);
    if (!job)
        return NULL;
    json_put_text(job, "tool", name);
    cJSON *arguments = json_put_copy(job, "arguments", call.arguments);
    cJSON_DeleteItemFromObjectCaseSensitive(arguments, "connection_name");
    /* Other Jinja stays as it is, for the guard to refuse. */
    if (json_text(arguments, "sql"))
        json_put_text(arguments, "sql",
                      render_plain(call.arena, call.session->manifest, &(struct dbt_node){0},
                                   json_text(arguments, "sql")));
    cJSON *result = dispatch_one(call.err, call.arena, call.session, "client-tool", job);
    return result ? answer_from_json(call.arena, result) : NULL;
}

static const char *call_trace(struct call call)
{
    cJSON *job = new_job(call);
    if (!job)
        return NULL;
    const struct dbt_node *node = manifest_require_model(
        call.err, call.arena, call.session->manifest, json_text(call.arguments, "model_name"));
    if (!node)
        return NULL;
    json_put_text(json_put_object(json_list(job, "models"), NULL), "id", node->id);
    json_put_text(job, "where", json_text(call.arguments, "where"));
    const cJSON *trace = dispatch_one(call.err, call.arena, call.session, "trace", job);
    struct error failure = trace ? (struct error){0} : *call.err;
    if (trace)
        json_put_copy(job, "shown", trace);
    else
        json_put_text(json_put_object(job, "shown"), "error", failure.message);
    if (!(trace = dispatch_one(call.err, call.arena, call.session, "censor", job)))
        return NULL;
    if (json_text(trace, "error")) {
        error_format(call.err, "%s", json_text(trace, "error"));
        if (json_is(trace, "error", failure.message))
            error_format_hint(call.err, "%s", failure.hint);
        return NULL;
    }
    struct buf out = buf_new(call.arena);
    evidence_write_steps((struct pen){.out = &out}, json_get(trace, "steps"));
    return out.text;
}

/* Runs a command on the project, and gives its result object. */
static cJSON *run_command(struct call call, const char *name)
{
    struct options options = call.session->options;
    options.command = name;
    options.task = json_text_or(call.arguments, "task", options.task);
    options.data = json_true(call.arguments, "data");
    if (json_text(call.arguments, "model_name")) {
        options.select = json_strings(call.arena, json_get(call.arguments, "model_name"));
        options.given |= OPTION(SELECT);
    }
    if (json_text(call.arguments, "base")) {
        options.base = json_text(call.arguments, "base");
        options.given |= OPTION(BASE);
    }
    cJSON *result = result_new(call.arena, name);
    const cJSON *project =
        json_put_copy(json_list(result, "projects"), NULL,
                      command_find(call.err, call.arena, name)
                          ->run_project(call.arena, &options, options.dirs.items[0]));
    const cJSON *failure = json_get(project, "error");
    if (!failure)
        return result;
    error_format(call.err, "%s", json_text_or(failure, "message", ""));
    error_format_hint(call.err, "%s", json_text_or(failure, "hint", ""));
    return NULL;
}

static const char *call_review(struct call call)
{
    const cJSON *result = run_command(call, "review");
    return result ? report_render(call.arena, result, (struct report_style){.format = "text"})
                  : NULL;
}

static const char *call_verify(struct call call)
{
    cJSON *result = run_command(call, "verify"),
          *project = json_first(json_get(result, "projects"));
    if (!result)
        return NULL;
    cJSON *job =
        session_load(call.err, call.session) < 0 || session_connect(call.err, call.session) < 0
            ? NULL
            : session_job(call.err, call.arena, call.session);
    if (!job)
        return NULL;
    json_put_copy(json_put_object(job, "shown"), "results", json_get(project, "results"));
    const cJSON *shown = dispatch_one(call.err, call.arena, call.session, "censor", job);
    if (!shown)
        return NULL;
    json_put_copy(project, "results", json_get(shown, "results"));
    return report_render(call.arena, result, (struct report_style){.format = "text"});
}

const char *mcp_call(struct error *err, struct arena *arena, const cJSON *request)
{
    struct options options;
    if (options_from_json(&options, err, arena, json_get(request, "options")) < 0)
        return NULL;
    struct call call = {.err = err, .arena = arena, .arguments = json_get(request, "arguments")};
    const char *name = json_text(request, "tool");
    const char *target = json_text_or(call.arguments, "connection_name", "");
    if (*target)
        options.target = target;
    call.session = session_open(err, arena, &options, options.dirs.items[0]);
    if (!call.session)
        return NULL;
    const char *text = text_equal(name, "verify")   ? call_verify(call)
                       : text_equal(name, "review") ? call_review(call)
                       : text_equal(name, "trace")  ? call_trace(call)
                                                    : call_tool(call, name);
    return text ? answer_from_text(arena, text_trim(arena, text)) : NULL;
}
