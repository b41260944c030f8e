#include "agents/llm/judge/agent.h"

#include "agents/tools/tools.h"
#include "lib/base/buf.h"
#include "lib/base/embedded.h"

struct agent *agent_open(struct error *err, struct arena *arena, struct workspace *workspace)
{
    if (!workspace_catalog(err, workspace))
        return NULL;
    struct agent *agent = NEW(arena, struct agent);
    *agent = (struct agent){.workspace = workspace, .privacy = privacy_open(arena, workspace)};
    return agent;
}

static cJSON *ask(struct error *err, struct arena *arena, void *agent, const cJSON *request)
{
    return channel_call(err, arena, ((struct agent *)agent)->workspace->channel, request);
}

const char *agent_run_tool(struct error *err, struct arena *arena, void *context, const char *name,
                           const cJSON *arguments)
{
    struct agent *agent = context;
    struct workspace *workspace = agent->workspace;
    const char *model = json_text(arguments, "model_name"), *sql = json_text(arguments, "sql");
    const struct dbt_node *node =
        model ? manifest_require_model(err, arena, workspace->manifest, model) : NULL;
    struct subject *subject = node ? subject_open(err, arena, workspace, node) : NULL;
    if (model && !subject)
        return NULL;
    cJSON *result = tool_call(err, arena, workspace, name, arguments);
    if (!result) {
        const char *message = arena_strdup(arena, err->message);
        error_set(err, "%s", privacy_mask_error(agent->privacy, arena, node, message));
        return NULL;
    }
    if (subject)
        privacy_mask_about(agent->privacy, subject, result);
    else if (sql)
        privacy_mask_query(agent->privacy, arena, sql, result);
    return json_print(arena, result);
}

static const char *system_prompt(struct arena *arena, const struct workspace *workspace,
                                 const char *const *prompts)
{
    struct buf text = buf_new(arena);
    for (; *prompts; prompts++)
        buf_printf(&text, "%s\n",
                   embedded_text(arena_printf(arena, "prompts/roles/%s.md", *prompts)));
    buf_printf(&text, "The warehouse is %s.\n", workspace->db->dialect->name);
    const struct domain *domain = workspace->domain;
    if (domain && domain->guidance)
        buf_printf(&text, "\nThe domain is %s. %s\n", domain->name, domain->guidance);
    return text.text;
}

struct conversation agent_conversation(struct arena *arena, struct agent *agent,
                                       const char *const *prompts, const char *submit)
{
    struct conversation conversation = {.system = system_prompt(arena, agent->workspace, prompts),
                                        .submit = conversation_embedded_tool(arena, submit),
                                        .context = agent,
                                        .ask = ask,
                                        .run_tool = agent_run_tool};
    for (const struct tool *const *tool = tools; *tool; tool++)
        vec_push(arena, &conversation.tools,
                 (struct conversation_tool){(*tool)->name, (*tool)->description,
                                            json_own(arena, cJSON_Parse((*tool)->schema))});
    return conversation;
}

struct subject *agent_subject(struct error *err, struct workspace *workspace)
{
    if (workspace->models.count != 1) {
        error_set(err, "the job does not name one model");
        return NULL;
    }
    const struct dbt_node *node = workspace->models.items[0];
    struct subject *subject = subject_open(err, workspace->arena, workspace, node);
    if (subject && !node->is_root) /* its `file` is relative to its package */
        subject->source = node->raw_code;
    return subject && subject_source(err, subject) ? subject : NULL;
}

static const cJSON *call_cache(struct arena *arena, struct agent *agent, const char *verb,
                               struct agent_memo memo, const cJSON *answer)
{
    struct error ignored; /* without the cache the LLM is merely asked again */
    cJSON *request = json_object(arena);
    json_put_text(request, "op", "llm");
    json_put_text(request, verb, memo.slot);
    json_put_text(request, "inputs", memo.inputs);
    json_put_copy(request, "judgement", answer);
    return memo.inputs ? json_get(ask(&ignored, arena, agent, request), "judgement") : NULL;
}

const cJSON *agent_recall(struct arena *arena, struct agent *agent, struct agent_memo memo)
{
    return json_true(agent->workspace->job, "no_cache")
               ? NULL
               : call_cache(arena, agent, "recall", memo, NULL);
}

void agent_remember(struct arena *arena, struct agent *agent, struct agent_memo memo,
                    const cJSON *answer)
{
    call_cache(arena, agent, "remember", memo, answer);
}

int agent_degrade(struct error *err, struct agent *agent, const struct error *reason)
{
    struct arena *arena = arena_new();
    cJSON *request = json_object(arena);
    json_put_text(request, "op", "llm");
    json_put_text(request, "degrade", reason->message);
    json_put_text(request, "hint", reason->hint);
    int rc = ask(err, arena, agent, request) ? 0 : -1;
    arena_free(arena);
    return rc;
}
