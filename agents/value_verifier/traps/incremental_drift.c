/* A row that arrives late falls behind an incremental model's filter, and is never loaded. */
#include "agents/facts/columns.h"
#include "agents/facts/compare.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"

static const struct kind drift = {
    "incremental-drift", STATUS_WARN, "the table lacks rows that its whole query gives",
    .hint = "If dbt has run since they arrived, widen the incremental filter and refresh in full."};

/* The declared key or, without one, every column that two runs agree on. */
static strings identifying_columns(struct subject *subject)
{
    struct arena *arena = subject->arena;
    const struct dbt_key *grain = dbt_node_grain(subject->node);
    strings keys = {0}, all = {0};
    vec_each (column, &subject->relation->columns) {
        struct output *output = query_output(subject->sql->root, column.name);
        if (!output || output_volatility(subject->workspace, output))
            continue;
        const char *name = sql_plain_name(arena, column.name);
        vec_push(arena, &all, sql_comparable(arena, subject->db->dialect, name, column.type));
        if (grain && strings_has_nocase(&grain->columns, column.name))
            vec_push(arena, &keys, name);
    }
    return grain && keys.count == grain->columns.count ? keys : all;
}

static int run(struct error *err, struct subject *subject)
{
    const struct speller *speller = subject->speller;
    if (!dbt_node_is(subject->node, "incremental")) {
        finding_add(subject, STATUS_NA, "not-incremental", NULL, "the model is not incremental");
        return 0;
    }
    strings names = identifying_columns(subject);
    if (!names.count)
        return error_set(err, "no column is the same from run to run, so rows cannot be compared");
    const char *list = spell_list(speller, &names);
    struct point lacking =
        point_of(speller, SPELL(speller, EXCEPT,
                                point_sql(speller, point_of(speller, subject->code), list, ""),
                                SPELL(speller, SELECT, list, subject->from)));
    struct reading count = probe_rows(subject->prober, lacking, "rows lacking");
    if (reading_exceeds(count) == YES) {
        cJSON *finding = FINDING(subject, &drift, NULL, NOWHERE, );
        finding_number(finding, "rows lacking", reading_int(count, 0));
        finding_show_rows(subject, finding, lacking);
    }
    return 0;
}

const struct check check_incremental_drift = {
    .id = "trap.incremental-drift",
    .title = "incremental drift",
    .purpose = "An incremental table has every row that its whole query gives.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
