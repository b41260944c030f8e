#include "agents/llm/repairer/repairer.h"

#include "agents/facts/freshness.h"
#include "agents/llm/judge/dossier.h"
#include "agents/llm/judge/evidence.h"
#include "agents/llm/repairer/edits.h"
#include "lib/base/text.h"

enum { ATTEMPT_LIMIT = 4000, ANSWER_LIMIT = 1500 };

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
    /* What was taken back after a rebuild has no guard, and may quote an error of dbt. */
    if (json_is(attempt, "guard", "runs") || !json_get(attempt, "guard"))
        reason = privacy_mask_error(agent->privacy, out->arena, NULL, reason);
    else
        reason = privacy_mask_message(agent->privacy, out->arena, reason);
    dossier_add_part(out, "failed_attempt",
                     arena_printf(out->arena, "This was refused and is not in the source: %s\n%s",
                                  reason, json_text_or(attempt, "diff", "")),
                     ATTEMPT_LIMIT);
}

/* What the two judges' queries gave, as it was sent to them. */
static void add_answers(struct buf *out, const struct subject *subject)
{
    json_each (answer, json_get(subject->workspace->job, "answers")) {
        const char *sql = json_text_or(answer, "sql", "");
        bool is_related = text_mentions(sql, subject->node->name);
        vec_each (parent, &subject->node->parents)
            is_related |= text_mentions(sql, parent->name);
        if (is_related)
            dossier_add_part(
                out, "earlier_query",
                arena_printf(out->arena, "%s\n%s", sql, json_text_or(answer, "text", "")),
                ANSWER_LIMIT);
    }
}

static const char *write_opening(struct agent *agent, struct subject *subject)
{
    const cJSON *job = agent->workspace->job;
    struct buf text = buf_new(subject->arena);
    dossier_add_task(&text, agent->workspace);
    dossier_add_model(&text, subject);
    if (subject_freshness(subject)->state == TABLE_CURRENT)
        evidence_add_rows(&text, agent, subject);
    evidence_add_upstream(&text, agent, subject);
    add_answers(&text, subject);
    json_each (warning, json_get(job, "warnings"))
        dossier_add_finding(&text, agent, subject, warning, true);
    json_each (finding, json_get(job, "fails")) {
        dossier_add_finding(&text, agent, subject, finding, true);
        json_each (declined, json_get(finding, "repair"))
            dossier_add_part(&text, "repair_that_does_not_fit",
                             privacy_mask_message(agent->privacy, text.arena,
                                                  json_text_or(declined, "summary", "")),
                             ATTEMPT_LIMIT);
    }
    json_each (attempt, json_get(job, "attempts"))
        add_attempt(&text, agent, attempt);
    return text.text;
}

int repairer_run(struct error *err, struct workspace *workspace)
{
    struct arena *arena = workspace->arena;
    struct agent *agent = agent_open(err, arena, workspace);
    struct subject *subject = agent ? agent_subject(err, workspace) : NULL;
    if (!subject)
        return -1;
    agent->owner = subject;
    struct conversation conversation =
        agent_conversation(arena, agent, (const char *const[]){"repairer", NULL}, "submit_repair");
    conversation.purpose = arena_printf(arena, "repair of %s", subject->node->name);
    conversation.opening = write_opening(agent, subject);
    conversation.check_submission = check_submission;
    struct error reason = {0};
    const cJSON *submission = conversation_run(&reason, arena, &conversation);
    return submission ? workspace_emit(err, workspace, submission)
                      : agent_degrade(err, agent, &reason);
}
