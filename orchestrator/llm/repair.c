#include "orchestrator/llm/repair.h"

#include <string.h>

#include "agents/findings/remedy.h"
#include "agents/llm/judge/written.h"
#include "agents/llm/repairer/edits.h"
#include "agents/runtime/base_version.h"
#include "lib/base/diff.h"
#include "lib/base/text.h"
#include "lib/llm/conversation.h"
#include "lib/llm/schema.h"
#include "orchestrator/dbt/artifacts.h"
#include "orchestrator/llm/guards/draft.h"
#include "orchestrator/llm/service.h"
#include "orchestrator/report/progress.h"
#include "orchestrator/session/dispatch.h"
#include "spec/spec.h"

struct attempt {
    struct arena *arena;
    const struct repair_request *request;
    struct subject *subject;
    const cJSON *submission;
    patches edits;
    const char *diff;
    struct draft draft;
};

static cJSON *earlier_attempts(struct arena *arena, const struct repair_request *request)
{
    cJSON *attempts = json_array(arena);
    json_each (fix, request->taken_back)
        if (json_is(fix, "by", "llm") && json_is(fix, "model", request->node->name))
            json_put_copy(attempts, NULL, fix);
    return attempts;
}

static const char *note_start(struct arena *arena, const struct repair_request *request)
{
    return arena_printf(arena, "the LLM did not edit %s: ", request->node->name);
}

static bool has_declined(struct arena *arena, const struct repair_request *request)
{
    json_each (note, request->notes)
        if (cJSON_IsString(note) && text_starts_with(note->valuestring, note_start(arena, request)))
            return true;
    return false;
}

static void decline(struct arena *arena, const struct repair_request *request, const char *why)
{
    json_put_text(
        request->notes, NULL,
        arena_printf(arena, "%s%s", note_start(arena, request), text_one_line(arena, why)));
}

static const char *submitted(const struct attempt *attempt, const char *key)
{
    return text_one_line(attempt->arena, json_text(attempt->submission, key));
}

static int ask_repairer(struct error *err, struct attempt *attempt, const cJSON *attempts)
{
    const struct repair_request *request = attempt->request;
    struct arena *arena = attempt->arena;
    cJSON *job = json_put_copy(json_array(arena), NULL, request->workspace->job);
    json_put_text(job, "repair", request->node->id);
    json_put_copy(job, "fails", request->fails);
    json_put_copy(job, "attempts", attempts);
    attempt->submission = dispatch_one(err, arena, request->session, "repairer", job);
    const cJSON *schema = conversation_embedded_tool(arena, "submit_repair").schema;
    if (!attempt->submission || schema_check(err, schema, attempt->submission) < 0)
        return -1;
    if (!request->node->is_root)
        return 0;
    return edits_locate(&attempt->edits, err, arena, attempt->subject->source,
                        json_get(attempt->submission, "edits"));
}

static void record_refusal(const struct attempt *attempt, const char *guard, const char *reason)
{
    const struct repair_request *request = attempt->request;
    struct arena *arena = attempt->arena;
    cJSON *fix = json_put_object(request->taken_back, NULL);
    json_put_text(fix, "model", request->node->name);
    json_put_text(fix, "check", json_text(json_first(request->fails), "check"));
    json_put_text(fix, "by", "llm");
    patches_put_change(fix, arena, request->node->file, attempt->subject->source, &attempt->edits);
    json_put_text(fix, "summary", submitted(attempt, "summary"));
    json_put_int(fix, "round", request->round);
    json_put_text(fix, "diff", attempt->diff);
    json_put_text(fix, "guard", guard);
    reason = text_shorten(arena, text_one_line(arena, reason), 600);
    json_put_text(fix, "reason", arena_printf(arena, "refused before any change: %s", reason));
    progress_say("refused the LLM's edit of %s: %s", request->node->name, reason);
}

/* dbt takes a second, so it is spared where it would do no more than put in relations' names. */
static const char *compile_draft(bool *rejected, struct error *err, const struct attempt *attempt)
{
    const struct session *session = attempt->request->session;
    const struct dbt_node *node = attempt->request->node;
    const char *source = attempt->draft.source;
    const struct dbt_macro *ref = manifest_macro(session->manifest, "ref");
    const struct dbt_macro *of_source = manifest_macro(session->manifest, "source");
    bool trims = strstr(source, "{{-") || strstr(source, "-}}") || strstr(source, "{#-") ||
                 strstr(source, "-#}");
    const char *code = ref || of_source || trims
                           ? NULL
                           : render_plain(attempt->arena, session->manifest, node, source);
    if (code && !strstr(code, "\"gone: "))
        return code;
    return artifacts_compile_draft(rejected, err, attempt->arena, session->dbt, node, source);
}

/* Sets `*guard` to the one that refuses the draft, if any. -1 when dbt itself fails. */
static int vet(const char **guard, struct error *err, struct attempt *attempt,
               const cJSON *attempts)
{
    const struct repair_request *request = attempt->request;
    struct arena *arena = attempt->arena;
    const char *old = attempt->subject->source;
    struct draft *draft = &attempt->draft;
    *draft = (struct draft){
        .arena = arena,
        .subject = attempt->subject,
        .fails = request->fails,
        .quote = json_text(attempt->submission, "quote"),
        .edits = attempt->edits,
        .source = patches_apply(arena, old, (struct span){0, strlen(old)}, &attempt->edits)};
    attempt->diff = diff_unified(arena, request->node->file, old, draft->source);
    *guard = "repeat";
    json_each (earlier, attempts) {
        /* One that lacked only its quote may come again with one. */
        if (json_is(earlier, "diff", attempt->diff) && !json_is(earlier, "guard", "authors-edit")) {
            error_set(err, "the same edit has failed before");
            return 0;
        }
    }
    *guard = "jinja";
    if (guard_jinja(err, draft) < 0)
        return 0;
    bool rejected = false;
    draft->code = compile_draft(&rejected, err, attempt);
    *guard = draft->code ? draft_refusal(err, draft) : "runs";
    return draft->code || rejected ? 0 : -1;
}

static cJSON *as_repair(const struct attempt *attempt)
{
    struct arena *arena = attempt->arena;
    struct subject *subject = attempt->subject;
    cJSON *repair = json_object(arena);
    json_put_text(repair, "by", "llm");
    json_put_text(repair, "summary", submitted(attempt, "summary"));
    json_put_bool(repair, "alone", true);
    json_put_text(repair, "backed_by", attempt->draft.backed_by);
    repair_put_edits(repair, subject, &attempt->edits);
    cJSON *changes = json_put_array(repair, "spec");
    struct subject repaired = *subject; /* a missing section is written from the new SQL */
    repaired.source = attempt->draft.source;
    repaired.sql = attempt->draft.sql;
    repaired.sql_error = NULL;
    repaired.map = NULL;
    spec_describe_model(changes, &repaired);
    /* It only adds: what people wrote there decides verdicts, so the LLM may not unsay it. */
    json_each (bullet, json_get(attempt->submission, "spec"))
        spec_change_append(changes, subject->node->name, json_text(bullet, "label"),
                           json_text(bullet, "text"));
    return repair;
}

static cJSON *give_up(const struct repair_request *request, struct error *err)
{
    error_context(err, "the LLM's repair of %s could not be made", request->node->name);
    llm_service_degrade(request->session->llm, err->message);
    return NULL;
}

static cJSON *try_until_limit(struct arena *arena, const struct repair_request *request,
                              struct subject *subject)
{
    for (;;) {
        struct error err = {0};
        const cJSON *attempts = earlier_attempts(arena, request);
        if ((int64_t)json_count(attempts) >= request->session->options.llm_attempts)
            return NULL;
        struct attempt attempt = {.arena = arena, .request = request, .subject = subject};
        if (ask_repairer(&err, &attempt, attempts) < 0) {
            decline(arena, request, "it gave no usable answer");
            return give_up(request, &err);
        }
        if (!attempt.edits.count) {
            decline(arena, request, submitted(&attempt, "cause"));
            return NULL;
        }
        const char *guard;
        if (vet(&guard, &err, &attempt, attempts) < 0)
            return give_up(request, &err);
        if (!guard)
            return as_repair(&attempt);
        record_refusal(&attempt, guard, err.message);
        if (attempt.draft.is_unmeasured) {
            decline(arena, request, "its edit could not be measured");
            return give_up(request, &err);
        }
    }
}

/* Rows that the LLM calls wrong may be just what the author meant. */
static bool rests_on_opinion_alone(const struct subject *subject, const cJSON *fails)
{
    json_each (fail, fails)
        if (!json_is(fail, "by", "llm"))
            return false;
    return !text_trim(subject->arena, written_anywhere(subject))[0];
}

cJSON *llm_repair_propose(struct arena *arena, const struct repair_request *request)
{
    const struct dbt_node *node = request->node;
    if (!llm_service_usable(request->session->llm) || has_declined(arena, request))
        return NULL;
    if (node->is_python || node->kind != DBT_MODEL)
        return NULL;
    struct error err;
    struct subject *subject = subject_open(&err, arena, request->workspace, node);
    if (!subject || (node->is_root && !subject_source(&err, subject)))
        return give_up(request, &err);
    if (rests_on_opinion_alone(subject, request->fails)) {
        decline(arena, request, "no task, spec or description says what the model should give");
        return NULL;
    }
    return try_until_limit(arena, request, subject);
}
