/* A repair as the report shows it. */
#include <string.h>

#include "agents/findings/remedy.h"
#include "agents/reviewer/reviewer.h"
#include "lib/base/diff.h"
#include "orchestrator/loop/repair.h"

/* Lineage narrows it only when the repaired SQL is the one that is compiled. */
static strings blast_radius(struct run *run, const struct revision *revision, bool is_built)
{
    const struct session *session = run->session;
    const struct dbt_node *node = run_node(run, revision->record);
    if (!node)
        return (strings){0};
    bool narrows = is_built && session->ready;
    return review_impact(run->arena, narrows ? gateway_db(session->gateway) : NULL,
                         session->project->dir, session->manifest, node, revision->compiled_before,
                         narrows ? node->compiled_code : NULL);
}

void revision_report(struct run *run, const struct revision *revision, const char *list,
                     const char *reason)
{
    struct arena *arena = run->arena;
    strings impacted = blast_radius(run, revision, !reason && run->journal);
    vec_each (repair, &revision->repairs) {
        cJSON *fix = json_put_object(json_list(run->project, list), NULL);
        json_put_text(fix, "model", revision->name);
        json_put_text(fix, "check", repair.check);
        json_put_text(fix, "by", json_is(repair.plan, "by", "llm") ? "llm" : "rule");
        patches_put_change(fix, arena, revision->file, revision->before, &repair.edits);
        json_put_text(fix, "summary", json_text(repair.plan, "summary"));
        json_put_text(fix, "reason", reason);
        json_put_int(fix, "round", run->round);
        json_put_strings(fix, "impacted", &impacted);
        const char *after = patches_apply(
            arena, revision->before, (struct span){0, strlen(revision->before)}, &repair.edits);
        json_put_text(fix, "diff", diff_unified(arena, revision->file, revision->before, after));
        cJSON_DeleteItemFromObject(json_put_copy(fix, "finding", repair.finding), "repair");
        if (revision->rows_before >= 0)
            json_put_int(fix, "rows_before", revision->rows_before);
        if (!reason && run->journal && revision->record->rows >= 0)
            json_put_int(fix, "rows_after", revision->record->rows);
    }
}
