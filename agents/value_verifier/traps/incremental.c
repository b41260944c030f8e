#include "agents/value_verifier/traps/incremental.h"

#include "agents/facts/table.h"
#include "agents/findings/kind.h"
#include "lib/template/config_call.h"

bool require_incremental(struct subject *subject)
{
    if (!dbt_node_is(subject->node, "incremental"))
        finding_add(subject, STATUS_NA, "not-incremental", NULL, "the model is not incremental");
    return dbt_node_is(subject->node, "incremental");
}

/* Its first gate or, with none, the first place where it reads its own table. */
static struct span step_filter(const struct increment *increment)
{
    if (increment->gates.count)
        return increment->gates.items[0].comparison->span;
    vec_each (query, &increment->step->sql->queries)
        vec_each (table, &query->tables)
            if (source_is_this(increment, table))
                return table->span;
    return NOWHERE;
}

static void locate(cJSON *finding, const struct increment *increment, const char *setting)
{
    struct error ignored; /* the finding stands without its place */
    struct subject *model = increment->model;
    const char *source = subject_source(&ignored, model);
    if (!source)
        return;
    struct span span = config_argument(model->arena, source, setting ? setting : "").whole;
    struct span filter = step_filter(increment);
    if (!span_known(span) && span_known(filter))
        finding_locate(increment->step, finding, filter);
    else if (!span_known(span))
        span = config_argument(model->arena, source, "materialized").whole;
    finding_locate_in_source(model, finding, span);
}

void finding_show_difference(cJSON *finding, const struct replay *replay,
                             const struct difference *difference, const char *setting)
{
    struct subject *model = replay->increment->model;
    int64_t rows = table_rows(model, table_of_model(model));
    if (replay->arrivals.rows > SLICE_ROWS && rows > SLICE_ROWS)
        rows = SLICE_ROWS;
    finding_number(finding, "rows lacking", difference->rows[TALLY_MISSING]);
    finding_number(finding, "extra rows", difference->rows[TALLY_EXTRA]);
    finding_number(finding, "changed rows", difference->rows[TALLY_CHANGED]);
    finding_weight(finding, difference_size(difference), rows + difference->rows[TALLY_MISSING]);
    finding_show_rows(model, finding, replay_differing_rows(replay, difference->split));
    locate(finding, replay->increment, setting);
    finding_suspect(model, finding, (struct suspect){.names = difference->columns});
}
