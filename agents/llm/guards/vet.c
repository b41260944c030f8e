/* Takes the LLM's edit through the guards, and makes it a repair or a refusal. */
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

/* One that lacked only its quote may come again with one. */
static int guard_repeat(struct error *err, struct draft *draft)
{
    json_each (earlier, json_get(draft->subject->workspace->job, "attempts"))
        if (json_is(earlier, "diff", draft->diff) && !json_is(earlier, "guard", "authors-edit"))
            return error_set(err, "the same edit has failed before");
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
} guards[] = {
    {"repeat", guard_repeat},
    {"jinja", guard_jinja},
    {"runs", compile},
    {"one-select", guard_one_select},
    {"runs", guard_runs},
    {"jinja", guard_untaken_branches},
    {"references", guard_references},
    {"personal", guard_personal},
    {"unbacked", guard_unbacked},
    {"empty", guard_not_empty},
    {"columns", guard_columns},
    {"literals", guard_literals},
    {"arbitrary-row", guard_arbitrary_row},
    {"keys", guard_keys},
    {"filter", guard_filters},
    {"values", guard_values},
    {"unrelated", guard_unrelated},
    {"authors-edit", guard_authors_edit},
};

static void put_refusal(cJSON *fix, const struct draft *draft, const char *name, const char *reason)
{
    struct arena *arena = draft->arena;
    const struct subject *subject = draft->subject;
    patches_put_change(fix, arena, subject->node->file, subject->source, &draft->edits);
    json_put_text(fix, "diff", draft->diff);
    json_put_text(fix, "guard", name);
    json_put_text(fix, "reason",
                  arena_printf(arena, "refused before any change: %s",
                               text_shorten(arena, text_one_line(arena, reason), 600)));
}

static void put_repair(cJSON *repair, const struct draft *draft, const cJSON *submission)
{
    json_put_bool(repair, "alone", true);
    json_put_text(repair, "backed_by", draft->backed_by);
    repair_put_edits(repair, draft->subject, &draft->edits);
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
    struct error why = {0};
    const struct prober *prober = draft->subject->prober;
    for (size_t i = 0; i < COUNT_OF(guards); i++) {
        int rc = guards[i].check(&why, draft);
        if (prober->failure) {
            prober_fail(&why, prober);
            rc = error_context(&why, "it could not be measured");
        }
        if (rc < 0) {
            put_refusal(json_put_object(verdict, "refused"), draft,
                        prober->failure ? "runs" : guards[i].name, why.message);
            json_put_bool(verdict, "is_unmeasured", prober->was_cut_off);
            return;
        }
        if (guards[i].check == compile && !draft->code) {
            json_put_text(verdict, "compile", draft->source);
            return;
        }
    }
    put_repair(json_put_object(verdict, "repair"), draft, submission);
}

int guard_run(struct error *err, struct workspace *workspace)
{
    struct arena *arena = workspace->arena;
    const cJSON *submission = json_get(workspace->job, "submission");
    struct draft draft = {.arena = arena,
                          .subject = agent_subject(err, workspace),
                          .fails = json_get(workspace->job, "fails"),
                          .quote = json_text(submission, "quote")};
    const char *old = draft.subject ? draft.subject->source : NULL;
    if (!old || edits_locate(&draft.edits, err, arena, old, json_get(submission, "edits")) < 0)
        return -1;
    draft.intent = written_anywhere(draft.subject);
    draft.source = patches_apply(arena, old, (struct span){0, strlen(old)}, &draft.edits);
    draft.diff = diff_unified(arena, draft.subject->node->file, old, draft.source);
    cJSON *verdict = json_object(arena);
    if (draft.edits.count)
        vet(verdict, &draft, submission);
    return workspace_emit(err, workspace, verdict);
}
