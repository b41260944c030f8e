#include "orchestrator/loop/pending.h"

#include "lib/base/text.h"
#include "orchestrator/dbt/artifacts.h"

static dbt_nodes choose(struct pending_report *report, struct arena *arena,
                        const struct manifest *manifest, const strings *ids, bool full_refresh)
{
    dbt_nodes nodes = {0};
    vec_each (id, ids) {
        struct dbt_node *node = manifest_by_id(manifest, id);
        if (!node || !dbt_node_has_relation(node))
            continue;
        if (full_refresh || (node->kind != DBT_SNAPSHOT && !dbt_node_is(node, "incremental")))
            vec_push(arena, &nodes, node);
        else
            vec_push(arena, &report->stale,
                     arena_printf(arena,
                                  "%s was not rebuilt, since it keeps history: a full "
                                  "refresh would bring it in line with its SQL",
                                  node->name));
    }
    return nodes;
}

int rebuild_pending(struct pending_report *report, struct error *err, struct arena *arena,
                    struct journal *journal, struct dbt *dbt, bool full_refresh)
{
    *report = (struct pending_report){0};
    strings ids = journal_pending(arena, journal);
    if (!ids.count)
        return 0;
    const char *path = artifacts_manifest(err, arena, dbt);
    const struct manifest *manifest = path ? manifest_read(err, arena, path) : NULL;
    if (!manifest)
        return -1;
    dbt_nodes nodes = choose(report, arena, manifest, &ids, full_refresh);
    dbt_outcomes outcomes;
    if (dbt_build(&outcomes, err, arena, dbt, &nodes, full_refresh) < 0)
        return -1;
    vec_each (outcome, &outcomes) {
        if (outcome.status == DBT_SUCCESS)
            vec_push(arena, &report->rebuilt, outcome.node->name);
        else
            vec_push(arena, &report->stale,
                     arena_printf(arena, "%s does not build from the restored SQL: %s",
                                  outcome.node->name,
                                  text_shorten(arena, text_one_line(arena, outcome.message), 400)));
    }
    return journal_rebuilt(err, journal);
}
