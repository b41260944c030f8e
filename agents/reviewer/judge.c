#include "agents/reviewer/judge.h"

#include "agents/reviewer/summary.h"
#include "lib/base/diff.h"
#include "lib/base/embedded.h"
#include "lib/llm/conversation.h"

enum { FINDINGS_SHOWN = 30, NAMES_SHOWN = 20, DIFF_LIMIT = 6000, WORDS_LIMIT = 400 };

struct hearing {
    struct review *review;
    struct channel *channel;
    verdicts shown;
};

static cJSON *ask_supervisor(struct error *err, struct arena *arena, void *context,
                             const cJSON *request)
{
    return channel_call(err, arena, ((struct hearing *)context)->channel, request);
}

static struct pair *shown_pair(const struct hearing *hearing, const char *name)
{
    vec_each (verdict, &hearing->shown)
        if (text_equal(pair_node(verdict->pair)->name, name))
            return verdict->pair;
    return NULL;
}

static int check_submission(struct error *err, struct arena *arena, void *context,
                            const cJSON *submission)
{
    const struct hearing *hearing = context;
    bool *is_judged = NEW_ARRAY(arena, bool, hearing->shown.count);
    json_each (judgement, json_get(submission, "judgements")) {
        int64_t id = json_int(judgement, "finding", -1);
        if (id < 0 || (size_t)id >= hearing->shown.count || is_judged[id])
            return error_set(err, "a judgement names no finding, or names one twice");
        is_judged[id] = true;
    }
    json_each (concern, json_get(submission, "concerns"))
        if (!shown_pair(hearing, json_text(concern, "model")))
            return error_set(err, "a concern names a model that is not among the findings");
    return 0;
}

static void put_finding(cJSON *finding, const struct verdict *verdict, size_t id)
{
    json_put_int(finding, "id", (int64_t)id);
    summary_put_finding(finding, verdict);
    json_each (list, finding)
        while (cJSON_IsArray(list) && cJSON_GetArrayItem(list, NAMES_SHOWN))
            cJSON_DeleteItemFromArray(list, NAMES_SHOWN);
}

static void put_model(struct arena *arena, cJSON *models, const struct pair *pair)
{
    const struct dbt_node *node = pair_node(pair), *base = pair->node[BASE],
                          *head = pair->node[HEAD];
    if (json_get(models, node->name))
        return;
    cJSON *model = json_put_object(models, node->name);
    json_put_text(model, "description", node->description);
    if (pair_has_query(pair))
        json_put_text(model, "diff",
                      text_shorten(arena,
                                   diff_unified(arena, node->file, base ? base->raw_code : NULL,
                                                head ? head->raw_code : NULL),
                                   DIFF_LIMIT));
}

/* Only counts and names: totals, categories, samples and an engine's errors hold values. */
static void put_counts(cJSON *opening, const cJSON *data)
{
    json_each (entry, data) {
        cJSON *counts = json_put_object(json_list(opening, "data"), NULL);
        json_each (member, entry)
            if (cJSON_IsNumber(member) || text_equal(member->string, "model") ||
                text_starts_with(member->string, "columns_"))
                json_put_copy(counts, member->string, member);
    }
}

static const char *opening_of(const struct hearing *hearing, const char *task,
                              const policies *cited, const cJSON *data)
{
    struct arena *arena = hearing->review->arena;
    cJSON *opening = json_object(arena);
    json_put_text(opening, "task", task);
    cJSON *findings = json_put_array(opening, "findings"),
          *models = json_put_object(opening, "models");
    vec_each (verdict, &hearing->shown) {
        put_finding(json_put_object(findings, NULL), verdict, verdict_index);
        put_model(arena, models, verdict->pair);
    }
    vec_each (policy, cited)
        json_put_text(
            json_list(opening, "policies"), NULL,
            arena_printf(arena, "%s. %s", policy->title, policy->guidance ? policy->guidance : ""));
    put_counts(opening, data);
    return json_print(arena, opening);
}

static const char *words_of(struct arena *arena, const cJSON *object, const char *key)
{
    return text_shorten(arena, text_one_line(arena, json_text_or(object, key, "")), WORDS_LIMIT);
}

static void record(const struct hearing *hearing, const cJSON *submission)
{
    struct review *review = hearing->review;
    json_each (judgement, json_get(submission, "judgements")) {
        struct verdict *verdict = hearing->shown.items[json_int(judgement, "finding", 0)];
        verdict->matters = json_true(judgement, "matters");
        verdict->judgement = words_of(review->arena, judgement, "reason");
    }
    json_each (concern, json_get(submission, "concerns"))
        verdict_give(review, shown_pair(hearing, json_text(concern, "model")),
                     (struct verdict){RULE_LLM_CONCERN,
                                      severity_named(json_text(concern, "severity")),
                                      words_of(review->arena, concern, "message"), .by_llm = true});
}

int review_judge(struct error *err, struct review *review, struct workspace *workspace,
                 const policies *cited, const cJSON *data)
{
    struct arena *arena = review->arena;
    struct hearing hearing = {review, workspace->channel, verdicts_worst_first(review)};
    if (!hearing.shown.count)
        return 0;
    if (hearing.shown.count > FINDINGS_SHOWN) {
        vec_push(arena, &review->notes,
                 arena_printf(arena, "the LLM saw the worst %d of %zu findings", FINDINGS_SHOWN,
                              hearing.shown.count));
        hearing.shown.count = FINDINGS_SHOWN;
    }
    struct conversation conversation = {
        .purpose = "reviewer",
        .system = embedded_text("prompts/roles/reviewer.md"),
        .opening = opening_of(&hearing, workspace->task, cited, data),
        .submit = conversation_embedded_tool(arena, "submit_review"),
        .context = &hearing,
        .ask = ask_supervisor,
        .check_submission = check_submission};
    const cJSON *submission = conversation_run(err, arena, &conversation);
    if (!submission)
        return -1;
    record(&hearing, submission);
    return 0;
}
