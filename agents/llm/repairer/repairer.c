#include "agents/llm/repairer/repairer.h"

#include <string.h>

#include "agents/facts/freshness.h"
#include "agents/llm/judge/dossier.h"
#include "agents/llm/repairer/edits.h"

enum { ATTEMPT_LIMIT = 4000 };

static int check_submission(struct error *err, struct arena *arena, void *agent,
                            const cJSON *submission)
{
    const struct subject *subject = ((struct agent *)agent)->owner;
    patches located;
    return edits_locate(&located, err, arena, subject->source, json_get(submission, "edits"));
}

static void add_attempt(struct buf *out, struct agent *agent, const cJSON *attempt)
{
    const char *reason = json_text_or(attempt, "reason", "");
    if (json_is(attempt, "guard", "runs") || strstr(reason, "dbt cannot build"))
        reason = privacy_mask_error(agent->privacy, out->arena, NULL, reason);
    else
        reason = privacy_mask_message(agent->privacy, out->arena, reason);
    dossier_add_part(out, "failed_attempt",
                     arena_printf(out->arena, "This was refused and is not in the source: %s\n%s",
                                  reason, json_text_or(attempt, "diff", "")),
                     ATTEMPT_LIMIT);
}

static const char *write_opening(struct agent *agent, struct subject *subject)
{
    const cJSON *job = agent->workspace->job;
    struct buf text = buf_new(subject->arena);
    dossier_add_task(&text, agent->workspace);
    dossier_add_model(&text, subject);
    if (subject_freshness(subject)->state == TABLE_CURRENT)
        dossier_add_rows(&text, agent, subject);
    json_each (finding, json_get(job, "fails"))
        dossier_add_finding(&text, agent, subject, finding, true);
    json_each (attempt, json_get(job, "attempts"))
        add_attempt(&text, agent, attempt);
    return text.text;
}

int repairer_run(struct error *err, struct workspace *workspace)
{
    struct arena *arena = workspace->arena;
    const char *id = json_text_or(workspace->job, "repair", "");
    const struct dbt_node *node = manifest_by_id(workspace->manifest, id);
    if (!node)
        return error_set(err, "the manifest has no node \"%s\"", id);
    struct agent *agent = agent_open(err, arena, workspace);
    struct subject *subject = agent ? subject_open(err, arena, workspace, node) : NULL;
    if (subject && !node->is_root) /* its `file` is relative to its package */
        subject->source = node->raw_code;
    if (!subject || !subject_source(err, subject))
        return -1;
    agent->owner = subject;
    struct conversation conversation =
        agent_conversation(arena, agent, (const char *const[]){"repairer", NULL}, "submit_repair");
    conversation.purpose = arena_printf(arena, "repair of %s", node->name);
    conversation.opening = write_opening(agent, subject);
    conversation.check_submission = check_submission;
    struct error reason = {0};
    const cJSON *submission = conversation_run(&reason, arena, &conversation);
    return submission ? workspace_emit(err, workspace, submission)
                      : agent_degrade(err, agent, &reason);
}
