/* After a join, a SUM or AVG of one side's values can take the same row twice. */
#include "agents/check.h"
#include "agents/naming.h"
#include "agents/value_verifier/repeats.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"
#include "lib/sql/probe.h"
#include "lib/sql/trail.h"

/* A looked-up price is rightly added once for each item sold, and a looked-up age rightly weighted.
 */
static bool may_be_per_row(struct arena *arena, struct expr *call, const sources *trail)
{
    bool is_looked_up = false;
    vec_each (table, trail)
        is_looked_up |= source_leading(table->owner->from) != table;
    strings unit_words = text_split(
        arena, "price cost rate unit weight fee points duration minutes seconds calories", " ");
    struct lineage lineage = lineage_of_expr(arena, call->args.items[0]);
    bool is_unit_value = false;
    vec_each (field, &lineage.fields)
        is_unit_value |= field->source == trail->items[trail->count - 1] &&
                         name_has_any(arena, field->name, &unit_words) &&
                         !text_starts_with(text_lower(arena, field->name), "total");
    return is_looked_up && (is_unit_value || expr_is(call, "avg"));
}

static const char *counted_condition(struct arena *arena, const struct expr *call)
{
    const char *value = expr_sql(arena, call->args.items[0]);
    const char *filter = call->filter ? expr_sql(arena, call->filter) : "true";
    if (!value || !filter)
        return NULL;
    if (expr_is(call, "avg"))
        return arena_printf(arena, "(%s) is not null and (%s)", value, filter);
    /* Adding zero twice does no harm. This spelling of it holds for intervals too. */
    return arena_printf(arena,
                        "cast((%s) as varchar) not in ('0', '0.0', '0.00', 'false') and (%s)",
                        value, filter);
}

static int check_call(struct error *err, struct subject *subject, struct expr *call)
{
    struct arena *arena = subject->arena;
    sources trail = trail_of_value(arena, call->args.items[0]);
    const char *condition = counted_condition(arena, call);
    struct repeats repeats;
    if (!trail.count)
        return 0;
    if (!condition) {
        finding_unmeasured(subject, "whether this takes a row twice", call->span);
        return 0;
    }
    if (count_repeats(&repeats, err, subject, &trail, condition) < 0)
        return -1;
    if (repeats.taken <= repeats.rows)
        return 0;
    const char *text = text_one_line(arena, sql_text(arena, subject->sql, call->span));
    cJSON *finding = finding_add(
        subject, may_be_per_row(arena, call, &trail) ? STATUS_WARN : fail_in_scope(subject),
        "inflated-sum", call->alias ? call->alias : text,
        "%s takes rows of %s more than once, because a join repeats them",
        text_shorten(arena, text, 80), source_label(trail.items[trail.count - 1]));
    finding_number(finding, "rows", repeats.rows);
    finding_number(finding, "times taken", repeats.taken);
    finding_evidence(finding, repeats.sql, NULL);
    finding_hint(finding, "Aggregate the many side to one row for each key before the join.");
    finding_locate(subject, finding, call->span);
    return 0;
}

static int run(struct error *err, struct subject *subject)
{
    vec_each (query, &subject->sql->queries)
        vec_each (expr, &query->exprs)
            if (query_is_measurable(query) && (expr_is(expr, "sum") || expr_is(expr, "avg")) &&
                expr->args.count == 1 && !expr->distinct && check_call(err, subject, expr) < 0)
                return -1;
    return 0;
}

const struct check check_inflated_sum = {
    .id = "trap.inflated-sum",
    .title = "inflated sum",
    .purpose = "No SUM or AVG takes the same row into one group twice through a join.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
