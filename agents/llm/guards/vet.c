/* Takes the LLM's edit through the guards, and makes it a repair, a suggestion or a refusal. */
#include <string.h>

#include "agents/facts/base_version.h"
#include "agents/findings/remedy.h"
#include "agents/llm/guards/draft.h"
#include "agents/llm/guards/guards.h"
#include "agents/llm/judge/agent.h"
#include "agents/llm/judge/written.h"
#include "agents/llm/repairer/edits.h"
#include "lib/base/diff.h"
#include "lib/base/text.h"
#include "spec/spec.h"

/* One that a quote could have carried may come again with one. */
static int guard_repeat(struct error *err, struct draft *draft)
{
    json_each (earlier, json_get(draft->subject->workspace->job, "attempts")) {
        bool lacked_quote = !json_get(earlier, "backed_by") &&
                            TEXT_IS_ANY(json_text_or(earlier, "guard", ""), "authors-edit",
                                        "unbacked", "arbitrary-row");
        if (json_is(earlier, "diff", draft->diff) && !lacked_quote)
            return error_set(err, "the same edit has failed before");
    }
    return 0;
}

/* dbt takes a second, so it is spared where it would do no more than put in relations' names. */
static int compile(struct error *err, struct draft *draft)
{
    const struct workspace *workspace = draft->subject->workspace;
    const struct manifest *manifest = workspace->manifest;
    const char *source = draft->source;
    if (json_text(workspace->job, "compile_error"))
        return error_set(err, "%s", json_text(workspace->job, "compile_error"));
    bool is_plain = !manifest_macro(manifest, "ref") && !manifest_macro(manifest, "source") &&
                    !strstr(source, "{{-") && !strstr(source, "-}}") && !strstr(source, "{#-") &&
                    !strstr(source, "-#}");
    const char *code =
        is_plain ? render_plain(draft->arena, manifest, draft->subject->node, source) : NULL;
    draft->code = code && !strstr(code, "\"gone: ") ? code : json_text(workspace->job, "code");
    return 0;
}

/* The order matters up to "runs": dbt executes Jinja, and the rest put the SQL into trusted
 * queries. */
static const struct {
    const char *name;
    guard *check;
    enum doubt doubt;
} guards[] = {
    {"repeat", guard_repeat, DOUBT_FATAL},
    {"jinja", guard_jinja, DOUBT_FATAL},
    {"runs", compile, DOUBT_FATAL},
    {"one-select", guard_one_select, DOUBT_FATAL},
    {"runs", guard_runs, DOUBT_FATAL},
    {"runs", guard_step, DOUBT_FATAL},
    {"jinja", guard_untaken_branches, DOUBT_FATAL},
    {"references", guard_references, DOUBT_FATAL},
    {"personal", guard_personal, DOUBT_FATAL},
    {"empty", guard_not_empty, DOUBT_DESTROYS},
    {"columns", guard_columns, DOUBT_DESTROYS},
    {"literals", guard_literals, DOUBT_GUESSES},
    {"arbitrary-row", guard_arbitrary_row, DOUBT_GUESSES},
    {"keys", guard_keys, DOUBT_GUESSES},
    {"filter", guard_filters, DOUBT_GUESSES},
    {"values", guard_values, DOUBT_DESTROYS},
    {"unrelated", guard_unrelated, DOUBT_GUESSES},
    {"replay", guard_replay, DOUBT_GUESSES},
    {"findings", guard_findings, DOUBT_GUESSES},
    {"authors-edit", guard_what_was_asked, DOUBT_DESTROYS},
    {"authors-edit", guard_authors_edit, DOUBT_UNBACKED},
    {"unbacked", guard_unbacked, DOUBT_UNBACKED},
};

static void put_refusal(cJSON *fix, const struct draft *draft, const char *name, const char *reason)
{
    struct arena *arena = draft->arena;
    const struct subject *subject = draft->subject;
    patches_put_change(fix, arena, subject->node->file, subject->source, &draft->edits);
    json_put_text(fix, "diff", draft->diff);
    json_put_text(fix, "guard", name);
    json_put_text(fix, "backed_by", draft->backed_by);
    json_put_text(fix, "reason",
                  arena_printf(arena, "refused before any change: %s",
                               text_shorten(arena, text_one_line(arena, reason), 600)));
}

static void put_repair(cJSON *repair, const struct draft *draft, const cJSON *submission)
{
    json_put_bool(repair, "alone", true);
    repair_put_edits(repair, draft->subject, &draft->edits);
    if (draft->old_columns) {
        patches change = draft_as_change(draft);
        json_put_copy(repair, "effect",
                      effect_measure(draft->subject, &change, &draft->first_row->columns));
    }
    cJSON *changes = json_put_array(repair, "spec");
    struct subject repaired = *draft->subject; /* a missing section is written from the new SQL */
    repaired.source = draft->source;
    repaired.sql = draft->sql;
    repaired.sql_error = NULL;
    repaired.map = NULL;
    spec_describe_model(changes, &repaired);
    /* It only adds: what people wrote there decides verdicts, so the LLM may not unsay it. */
    json_each (bullet, json_get(submission, "spec"))
        spec_change_append(changes, repaired.node->name, json_text(bullet, "label"),
                           json_text(bullet, "text"));
}

static void vet(cJSON *verdict, struct draft *draft, const cJSON *submission)
{
    const struct prober *prober = draft->subject->prober;
    enum doubt doubt = DOUBT_NONE;
    const char *first = NULL;
    strings reasons = {0};
    for (size_t i = 0; i < COUNT_OF(guards) && doubt < DOUBT_DESTROYS; i++) {
        struct error why = {0};
        int rc = guards[i].check(&why, draft);
        if (prober->failure) {
            prober_fail(&why, prober);
            error_context(&why, "it could not be measured");
            put_refusal(json_put_object(verdict, "refused"), draft, "runs", why.message);
            json_put_bool(verdict, "is_unmeasured", prober->was_cut_off);
            return;
        }
        if (rc < 0) {
            first = first ? first : guards[i].name;
            doubt = guards[i].doubt > doubt ? guards[i].doubt : doubt;
            vec_push(draft->arena, &reasons, text_one_line(draft->arena, why.message));
        } else if (guards[i].check == compile && !draft->code) {
            json_put_text(verdict, "compile", draft->source);
            return;
        }
    }
    const char *reason = strings_join(draft->arena, &reasons, "; ");
    if (first)
        put_refusal(json_put_object(verdict, "refused"), draft, first, reason);
    if (doubt == DOUBT_FATAL)
        return;
    cJSON *repair = json_put_object(verdict, first ? "suggestion" : "repair");
    put_repair(repair, draft, submission);
    json_put_text(repair, first ? "doubt" : "backed_by", first ? reason : draft->backed_by);
    json_put_int(repair, "gravity", doubt);
    json_put_bool(verdict, "is_final",
                  doubt == DOUBT_UNBACKED && !text_trim(draft->arena, draft->intent)[0]);
}

int guard_run(struct error *err, struct workspace *workspace)
{
    struct arena *arena = workspace->arena;
    const cJSON *submission = json_get(workspace->job, "submission");
    struct draft draft = {.arena = arena,
                          .subject = agent_subject(err, workspace),
                          .fails = json_get(workspace->job, "fails")};
    const char *old = draft.subject ? draft.subject->source : NULL;
    if (!old || edits_locate(&draft.edits, err, arena, old, json_get(submission, "edits")) < 0)
        return -1;
    json_each (fail, draft.fails)
        if (!draft.backed_by)
            draft.backed_by = quote_in_writing(draft.subject, json_text(submission, "quote"), fail);
    draft.intent = written_anywhere(draft.subject);
    draft.source = patches_apply(arena, old, (struct span){0, strlen(old)}, &draft.edits);
    draft.diff = diff_unified(arena, draft.subject->node->file, old, draft.source);
    cJSON *verdict = json_object(arena);
    if (draft.edits.count)
        vet(verdict, &draft, submission);
    return workspace_emit(err, workspace, verdict);
}
