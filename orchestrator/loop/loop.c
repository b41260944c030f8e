#include <inttypes.h>

#include "lib/base/diff.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "orchestrator/loop/rebuild.h"
#include "orchestrator/report/progress.h"
#include "spec/spec.h"

struct work {
    size_t failing;   /* checks */
    size_t confirmed; /* WARNs whose suggestion may be made */
    size_t suggested; /* FAILs with a suggestion that has not been tried */
};

static struct work work_left(struct run *run)
{
    struct work work = {0};
    vec_each (record, &run->records)
        vec_each (result, &record->results) {
            work.failing += result->status == STATUS_FAIL;
            vec_each (finding, &result->findings) {
                work.confirmed +=
                    finding->status == STATUS_WARN && repair_allowed(run, record, finding);
                work.suggested +=
                    finding->status == STATUS_FAIL && finding_awaits_consent(run, finding);
            }
        }
    return work;
}

static bool was_repaired(const struct run *run, const struct dbt_node *node)
{
    json_each (fix, json_get(run->project, "fixes"))
        if (json_is(fix, "model", node->name))
            return true;
    return false;
}

/* Where the rows are proven right, or a repair has moved them, it is the spec's count that is
 * wrong. */
static int correct_expected_rows(const char **text, struct error *err, struct run *run)
{
    const struct spec *spec = spec_parse(err, run->arena, *text);
    cJSON *changes = json_array(run->arena);
    if (!spec)
        return -1;
    vec_each (record, &run->records) {
        const struct dbt_node *node = run_node(run, record);
        enum status grain = result_status(&record->results, "structure.3");
        if (node && (grain == STATUS_PASS || (grain == STATUS_WARN && was_repaired(run, node))) &&
            record->rows >= 0 && spec_rows_differ(spec, node->name, record->rows))
            spec_change_rows(changes, node->name, record->rows);
    }
    if (json_first(changes) && !(*text = spec_apply(err, run->arena, *text, changes)))
        return -1;
    return 0;
}

static void put_spec_diff(struct run *run, const char *before, const char *after)
{
    const struct session *session = run->session;
    const char *relative = path_below(session->project->dir, session->spec_path);
    if (!text_equal(before, after))
        json_put_text(
            run->project, "spec_diff",
            diff_unified(run->arena, relative ? relative : session->spec_path, before, after));
}

static int propose_only(struct error *err, struct run *run, const char *spec)
{
    strings built;
    const char *proposed = spec;
    if (run_build_gate(err, run) < 0 || correct_expected_rows(&proposed, err, run) < 0)
        return -1;
    revisions chosen = repairs_choose(run);
    if (chosen.count && (run_plan_repairs(&built, err, run, &chosen) < 0 ||
                         !(proposed = revisions_spec(err, run, proposed, &chosen))))
        return -1;
    vec_each (revision, &chosen) {
        revision_report(run, revision, "fixes", NULL);
        vec_each (repair, &revision->repairs)
            repair_rule_out(run, repair);
    }
    consent_note_unused(run);
    put_spec_diff(run, spec, proposed);
    return 0;
}

static const char *why_stuck(struct run *run)
{
    bool has_suggestions = work_left(run).suggested, withheld = false;
    vec_each (record, &run->records) {
        const result_list *results = &record->results;
        if (results_have_unanswered(results) &&
            findings_with(run->arena, results, STATUS_FAIL).count)
            return "a model that fails is not edited while a query about it goes unanswered";
        if (record->behind && findings_with(run->arena, results, STATUS_FAIL).count)
            return "a model that fails is not edited while a table that it is built from is stale";
        withheld |= record->withheld;
    }
    if (withheld)
        return has_suggestions ? "the repairs that are left were withheld, or are suggestions that "
                                 "need --accept"
                               : "the repairs that are left were withheld";
    if (has_suggestions)
        return "only suggestions are left, and they need --accept";
    if (json_first(json_get(run->project, "taken_back")))
        return "the repairs that were tried have been taken back, and there is no other";
    return run->session->llm ? "no repair is available for what still fails"
                             : "no rule repairs what still fails; --llm lets an LLM try";
}

static int repair_in_rounds(struct error *err, struct run *run)
{
    for (;; run->round++) {
        if (run_build_gate(err, run) < 0)
            return -1;
        struct work work = work_left(run);
        if (!work.failing && !work.confirmed)
            return 0;
        if (run->round > run->session->options.max_rounds) {
            json_put_text(run->project, "stopped",
                          arena_printf(run->arena, "it reached --max-rounds %" PRId64,
                                       run->session->options.max_rounds));
            return 0;
        }
        if (work.failing)
            progress_say("round %" PRId64 ": %zu check%s", run->round, work.failing,
                         work.failing == 1 ? " fails" : "s fail");
        revisions chosen = repairs_choose(run);
        if (!chosen.count) {
            json_put_text(run->project, "stopped", work.failing ? why_stuck(run) : NULL);
            return 0;
        }
        if (revisions_apply(err, run, &chosen) < 0)
            return -1;
    }
}

int run_loop(struct error *err, struct run *run)
{
    const char *original, *repaired;
    if (session_read_spec(&original, err, run->arena, run->session) < 0)
        return -1;
    if (!run->journal)
        return propose_only(err, run, original);
    if (repair_in_rounds(err, run) < 0 ||
        session_read_spec(&repaired, err, run->arena, run->session) < 0)
        return -1;
    consent_note_unused(run);
    const char *corrected = repaired;
    if (correct_expected_rows(&corrected, err, run) < 0 ||
        spec_write(err, run, repaired, corrected) < 0)
        return -1;
    put_spec_diff(run, original, corrected);
    return corrected == repaired ? 0 : journal_commit(err, run->journal);
}
