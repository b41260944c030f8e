/* structure.1: the model has its table or view. The loop repairs this by building it. */
#include "agents/facts/freshness.h"
#include "agents/findings/check.h"

static int run(struct error *err, struct subject *subject)
{
    const struct dbt_node *node = subject->node;
    if (subject->relation || dbt_node_is(node, "ephemeral"))
        return 0;
    const struct freshness *freshness = subject_freshness(subject);
    if (freshness->state == TABLE_NONE || freshness->leaves_no_relation) {
        finding_add(subject, STATUS_NA, "no-table", NULL, "it is not meant to have a table");
        return 0;
    }
    const char *unreachable = catalog_unreachable(subject->workspace->catalog, node->database);
    if (unreachable)
        return error_set(err, "%s", unreachable);
    cJSON *finding = finding_add(subject, STATUS_FAIL, "missing-table", NULL, "%s does not exist",
                                 node->relation_name ? node->relation_name : node->name);
    finding_hint(finding, freshness->state == TABLE_BROKEN || freshness->failed_above
                              ? ""
                              : arena_printf(subject->arena,
                                             "Run step8, or `dbt run --select +%s`.", node->name));
    if (freshness->failed_above)
        json_put_text(finding, "blamed_on", freshness->failed_above->name);
    finding_is_symptom(finding);
    return 0;
}

const struct check check_existence = {
    .id = "structure.1",
    .title = "existence",
    .purpose = "Every enabled model has its table or view.",
    .run = run,
};
