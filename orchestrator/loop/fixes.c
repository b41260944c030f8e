/* A repair as the report shows it. */
#include <string.h>

#include "agents/findings/remedy.h"
#include "agents/reviewer/reviewer.h"
#include "lib/base/diff.h"
#include "lib/base/text.h"
#include "orchestrator/loop/rebuild.h"
#include "orchestrator/session/dispatch.h"

/* Lineage narrows it only when the repaired SQL is the one that is compiled. */
static strings blast_radius(struct run *run, const struct revision *revision, bool is_built)
{
    struct session *session = run->session;
    const struct dbt_node *node = run_node(run, revision->record);
    if (!node)
        return (strings){0};
    struct error ignored; /* then it is all that stands on the model */
    struct record *record = revision->record;
    cJSON *job = is_built && session->ready
                     ? run_job(&ignored, run->arena, run, &(records){&record, 1, 1})
                     : NULL;
    if (job)
        json_put_text(job, "compiled_before", revision->compiled_before);
    const cJSON *impact = job ? dispatch_one(&ignored, run->arena, session, "impact", job) : NULL;
    return impact ? json_strings(run->arena, json_get(impact, "impacted"))
                  : review_impact(run->arena, NULL, session->project->dir, session->manifest, node,
                                  NULL, NULL);
}

static void put_edit(cJSON *entry, struct arena *arena, const struct revision *revision,
                     const struct repair *repair)
{
    const char *before = revision->before;
    const char *after =
        patches_apply(arena, before, (struct span){0, strlen(before)}, &repair->edits);
    json_put_text(entry, "summary", repair->summary);
    patches_put_change(entry, arena, revision->file, before, &repair->edits);
    json_put_text(entry, "diff", diff_unified(arena, revision->file, before, after));
    json_put_copy(entry, "effect", repair->effect);
    json_put_text(entry, "by", repair->by_llm ? "llm" : "rule");
    json_put_text(entry, "doubt", json_text(repair->json, "doubt"));
}

void revision_report(struct run *run, const struct revision *revision, const char *list,
                     const char *reason)
{
    strings impacted = blast_radius(run, revision, !reason && run->journal);
    vec_each (repair, &revision->repairs) {
        cJSON *fix = json_put_object(json_list(run->project, list), NULL);
        json_put_text(fix, "model", revision->name);
        json_put_text(fix, "check", repair->finding->check);
        json_put_text(fix, "grade", repair->grade == GRADE_PROVEN ? "proven" : "suggested");
        json_put_text(fix, "backed_by", repair->backed_by);
        put_edit(fix, run->arena, revision, repair);
        json_put_text(fix, "reason", reason);
        json_put_int(fix, "round", run->round);
        json_put_strings(fix, "impacted", &impacted);
        finding_write(fix, "finding", repair->finding);
        if (revision->rows_before >= 0)
            json_put_int(fix, "rows_before", revision->rows_before);
        if (!reason && run->journal && revision->record->rows >= 0)
            json_put_int(fix, "rows_after", revision->record->rows);
    }
}

static const char *objection_to(struct run *run, struct revision revision,
                                const struct repair *repair)
{
    revision.after = patches_apply(run->arena, revision.before,
                                   (struct span){0, strlen(revision.before)}, &repair->edits);
    return run_repair_objection(run, &revision);
}

void suggestions_report(cJSON *written, struct run *run, struct record *record,
                        const struct finding *finding)
{
    const struct revision *revision =
        finding_awaits_consent(run, finding) ? revision_open(run, record) : NULL;
    vec_each (repair, &finding->repairs) {
        if (!revision || !repair_awaits_consent(run, repair) ||
            !repair_fits(run->arena, repair, revision->before))
            continue;
        cJSON *list = json_list(written, "suggestions"), *entry = json_put_object(list, NULL);
        put_edit(entry, run->arena, revision, repair);
        const char *id = repair_index
                             ? arena_printf(run->arena, "%s:%zu", finding->id, repair_index + 1)
                             : finding->id;
        json_put_text(entry, "command", arena_printf(run->arena, "%s %s", run->accept_command, id));
        if (!text_equal(run->public_command, run->accept_command))
            json_put_text(entry, "public_command",
                          arena_printf(run->arena, "%s %s", run->public_command, id));
        if (json_count(list) == 1 && run->may_build && run->session->ready)
            json_put_text(entry, "withheld", objection_to(run, *revision, repair));
    }
}
