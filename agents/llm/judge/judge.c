#include "agents/llm/judge/judge.h"

#include "agents/findings/finding.h"
#include "agents/llm/judge/dossier.h"
#include "agents/llm/judge/evidence.h"
#include "lib/base/digest.h"
#include "lib/base/text.h"

/* A batch closes at its most models, or once it is both big and has its fewest. */
enum { MOST_MODELS = 10, FEWEST_MODELS = 5, BIG_BATCH_BYTES = 30000, MOST_FINDINGS_TOLD = 20 };

struct waiting {
    const struct dbt_node *node;
    struct agent_memo memo;
};

struct judge {
    struct workspace *workspace;
    const char *role;
    struct agent *agent;
    struct conversation conversation;
    struct buf opening;
    VEC(struct waiting) batch;
};

struct judge *judge_new(struct workspace *workspace)
{
    if (!json_true(workspace->job, "llm"))
        return NULL;
    struct judge *judge = NEW(workspace->arena, struct judge);
    *judge = (struct judge){.workspace = workspace,
                            .role = json_text(workspace->job, "role"),
                            .opening = buf_new(workspace->arena)};
    return judge;
}

static int check_submission(struct error *err, struct arena *arena, void *agent,
                            const cJSON *submission)
{
    const struct judge *judge = ((struct agent *)agent)->owner;
    strings names = {0};
    vec_each (waiting, &judge->batch)
        vec_push(arena, &names, waiting.node->name);
    json_each (finding, json_get(submission, "findings"))
        if (!strings_has(&names, json_text(finding, "model")))
            return error_set(err, "a finding's model must be one of %s",
                             strings_join(arena, &names, ", "));
    return 0;
}

static int start_once(struct error *err, struct judge *judge)
{
    struct arena *arena = judge->workspace->arena;
    if (judge->agent)
        return 0;
    if (!(judge->agent = agent_open(err, arena, judge->workspace)))
        return -1;
    judge->agent->owner = judge;
    judge->conversation = agent_conversation(
        arena, judge->agent, (const char *const[]){"judge", judge->role, NULL}, "submit_findings");
    judge->conversation.purpose = judge->role;
    judge->conversation.check_submission = check_submission;
    return 0;
}

static int emit_judgement(struct error *err, struct arena *arena, struct judge *judge,
                          const struct dbt_node *node, const cJSON *claims)
{
    cJSON *value = json_object(arena);
    json_put_text(value, "id", node->id);
    json_put_copy(value, "judgement", claims);
    return workspace_emit(err, judge->workspace, value);
}

static int judge_batch(struct error *err, struct arena *arena, struct judge *judge)
{
    struct error reason = {0};
    judge->conversation.opening = judge->opening.text;
    const cJSON *submission = conversation_run(&reason, arena, &judge->conversation);
    if (!submission)
        return agent_degrade(err, judge->agent, &reason);
    vec_each (model, &judge->batch) {
        cJSON *claims = json_array(arena);
        json_each (claim, json_get(submission, "findings"))
            if (json_is(claim, "model", model.node->name))
                json_put_copy(claims, NULL, claim);
        agent_remember(arena, judge->agent, model.memo, claims);
        if (emit_judgement(err, arena, judge, model.node, claims) < 0)
            return -1;
    }
    return 0;
}

int judge_finish(struct error *err, struct judge *judge)
{
    if (!judge || !judge->batch.count)
        return 0;
    struct arena *arena = arena_new();
    int rc = judge_batch(err, arena, judge);
    arena_free(arena);
    judge->batch.count = 0;
    buf_truncate(&judge->opening, 0);
    return rc;
}

static void add_measurements(struct buf *out, struct judge *judge, struct subject *subject,
                             const cJSON *report, bool with_samples)
{
    int told = 0;
    for (int status = STATUS_FAIL; status >= STATUS_PASS; status--) {
        json_each (result, json_get(report, "results")) {
            json_each (finding, json_get(result, "findings")) {
                if ((int)status_of(finding) != status || told++ >= MOST_FINDINGS_TOLD)
                    continue;
                cJSON *named = json_put_copy(json_array(subject->arena), NULL, finding);
                json_put_text(named, "check", json_text(result, "check"));
                dossier_add_finding(out, judge->agent, subject, named,
                                    with_samples && status >= STATUS_WARN);
                if (json_first(json_get(finding, "repair")))
                    buf_add(out, "It has a repair already.\n");
            }
        }
    }
}

/* The count of its rows, and a digest of them that their order does not change. */
static const struct rows *summarise_rows(struct subject *subject)
{
    struct error ignored; /* the judgement is then not cached */
    const struct speller *speller = subject->speller;
    const columns *list = subject_columns(&ignored, subject);
    strings names = {0};
    vec_each (column, list ? list : &(columns){0})
        vec_push(subject->arena, &names, spell_name(speller, column.name));
    return PROBE(subject->prober, point_table(subject->from), {NULL, SPELL(speller, ROWS)},
                 {NULL, SPELL(speller, ROWS_DIGEST, spell_list(speller, &names))})
        .rows;
}

/* Samples differ from run to run, so the digest of all the rows stands in for them. */
static const char *digest_inputs(struct judge *judge, struct subject *subject, const cJSON *report,
                                 const char *description, const struct rows *summary)
{
    struct buf inputs = buf_new(subject->arena);
    const char *rows_digest = rows_text(summary, 0, 1);
    buf_printf(&inputs, "%s%s%s%s%d", judge->conversation.system, description,
               subject->code ? subject->code : "", rows_digest ? rows_digest : "",
               json_true(judge->workspace->job, "llm_no_rows"));
    dossier_add_task(&inputs, judge->workspace);
    add_measurements(&inputs, judge, subject, report, false);
    return digest_hex(judge->workspace->arena, inputs.text, inputs.length);
}

static int consider(struct error *err, struct judge *judge, struct subject *subject,
                    const cJSON *report)
{
    struct buf dossier = buf_new(subject->arena);
    struct waiting model = {.node = subject->node};
    const struct rows *summary = summarise_rows(subject);
    dossier_add_model(&dossier, subject);
    if (summary) {
        buf_printf(&dossier, "It has %lld rows.\n", (long long)rows_int(summary, 0, 0));
        model.memo.slot =
            arena_printf(judge->workspace->arena, "%s %s", judge->role, subject->node->id);
        model.memo.inputs = digest_inputs(judge, subject, report, dossier.text, summary);
    }
    const cJSON *cached = agent_recall(subject->arena, judge->agent, model.memo);
    if (cached)
        return emit_judgement(err, subject->arena, judge, model.node, cached);
    add_measurements(&dossier, judge, subject, report, true);
    if (json_first(json_get(subject->brief, "judged")))
        buf_add(&dossier, "Before its last edit, the LLM's findings came to this:\n");
    json_each (earlier, json_get(subject->brief, "judged"))
        dossier_add_finding(&dossier, judge->agent, subject, earlier, false);
    evidence_add_rows(&dossier, judge->agent, subject);
    evidence_add_upstream(&dossier, judge->agent, subject);
    if (!judge->batch.count)
        dossier_add_task(&judge->opening, judge->workspace);
    buf_add(&judge->opening, dossier.text);
    vec_push(judge->workspace->arena, &judge->batch, model);
    bool is_big = judge->opening.length > BIG_BATCH_BYTES && judge->batch.count >= FEWEST_MODELS;
    return is_big || judge->batch.count == MOST_MODELS ? judge_finish(err, judge) : 0;
}

int judge_consider(struct error *err, struct judge *judge, const struct dbt_node *node,
                   const cJSON *report)
{
    if (!judge || !json_true(map_get(&judge->workspace->briefs, node->id), "in_scope") ||
        !json_is(report, "state", "current") || dbt_node_waiver(node, CHECK_JUDGEMENT))
        return 0;
    if (start_once(err, judge) < 0)
        return -1;
    struct arena *arena = arena_new();
    struct subject *subject = subject_open(err, arena, judge->workspace, node);
    int rc = subject ? consider(err, judge, subject, report) : -1;
    arena_free(arena);
    return rc;
}
