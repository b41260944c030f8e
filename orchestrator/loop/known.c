/* Findings that are put aside, by the baseline or by a waiver that names them. Each stays in the
 * report as a note, and is never repaired. */
#include <fnmatch.h>

#include "lib/base/text.h"
#include "orchestrator/loop/run.h"

static const char *waived_for(const struct dbt_node *node, const struct finding *finding)
{
    vec_each (waiver, &node->waivers)
        if ((waiver.finding || waiver.kind) && fnmatch(waiver.check, finding->check, 0) == 0 &&
            (!waiver.finding || text_equal(waiver.finding, finding->id)) &&
            (!waiver.kind || text_equal(waiver.kind, finding->kind)))
            return waiver.reason;
    return NULL;
}

void result_put_aside_known(struct run *run, const struct dbt_node *node, struct result *result)
{
    enum status worst = STATUS_PASS;
    bool has_known = false;
    vec_each (finding, &result->findings) {
        const struct known_finding *known = map_get(&run->baseline.by_id, finding->id);
        bool is_alarm = finding->status == STATUS_WARN || finding->status == STATUS_FAIL;
        const char *why = is_alarm && node ? waived_for(node, finding) : NULL;
        if (is_alarm && known && !why && !finding_got_worse(known, finding->json))
            why = known->reason ? known->reason : "it is in the baseline";
        map_put(run->arena, &run->put_aside, finding->id, arena_strdup(run->arena, why));
        if (why) {
            has_known = true;
            finding->status = STATUS_INFO;
            finding->repairs.count = 0;
        }
        worst = finding->status > worst && finding->status != STATUS_INFO ? finding->status : worst;
    }
    if (has_known)
        result->status = worst;
}

void run_count_known(struct run *run)
{
    struct map judged = {0}, found = {0};
    int64_t known = 0;
    size_t gone = 0;
    vec_each (record, &run->records) {
        const struct dbt_node *node = run_node(run, record);
        vec_each (result, &record->results) {
            /* Out of scope, a check does not look for all that it can find. */
            if (node && record->in_scope && result->status != STATUS_SKIP)
                map_put(run->arena, &judged,
                        arena_printf(run->arena, "%s %s", node->name, result->check), result);
            vec_each (finding, &result->findings) {
                map_put(run->arena, &found, finding->id, finding);
                known += map_get(&run->put_aside, finding->id) != NULL;
            }
        }
    }
    vec_each (entry, &run->baseline.list)
        gone += !map_get(&found, entry->id) &&
                map_get(&judged, arena_printf(run->arena, "%s %s", entry->model, entry->check));
    if (known)
        json_put_int(run->project, "known", known);
    if (gone && !text_equal(run->session->options.command, "baseline"))
        run_note(run,
                 "%zu of the baseline's findings %s gone; `dbt-workflow baseline` prunes what is",
                 gone, gone == 1 ? "is" : "are");
}
