/* After a join, a SUM or AVG of one side's values can take the same row twice. */
#include "agents/facts/joins.h"
#include "agents/facts/naming.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"

#define MESSAGE "{} takes rows of {} more than once, because a join repeats them"
static const struct kind
    inflated = {"inflated-sum", STATUS_FAIL, MESSAGE,
                .hint = "Aggregate the many side to one row for each key before the join."},
    may_be_meant = {"inflated-sum", STATUS_WARN, MESSAGE,
                    .hint = "That is right for a price that counts once for each item, or a "
                            "weight. Else aggregate the many side first."};

static const struct source *trail_end(const sources *trail)
{
    return trail->items[trail->count - 1];
}

/* An order's shipping cost is that order's, whichever table is written first. */
static bool is_amount_of_an_event(struct subject *subject, const struct expr *call,
                                  const sources *trail)
{
    struct lineage lineage = lineage_of_expr(subject->arena, call->args.items[0]);
    vec_each (field, &lineage.fields)
        if (field->source == trail_end(trail) &&
            (NAME_SAYS(subject, field->name, running_totals) ||
             (NAME_SAYS(subject, name_last_word(source_label(field->source)), events) &&
              !NAME_SAYS(subject, field->name, unit_values) &&
              (!text_equal(call->name, "avg") || NAME_SAYS(subject, field->name, amounts)))))
            return true;
    return false;
}

static bool is_looked_up(const sources *trail)
{
    vec_each (table, trail)
        if (source_leading(table->owner->from) != table)
            return true;
    return false;
}

/* An amount that is divided by the number of its parts is meant to be taken once for each. */
static bool is_shared_out(struct arena *arena, struct expr *call)
{
    struct lineage lineage = lineage_of_expr(arena, call->args.items[0]);
    vec_each (expr, &lineage.exprs)
        if (expr_is(expr, "/") && expr->args.count == 2 &&
            lineage_of_expr(arena, expr->args.items[1]).fields.count)
            return true;
    return false;
}

static bool is_one_row(const struct query *query)
{
    return query && !query->set_operator && query->aggregates && !query->groups.count &&
           !query->group_by_all;
}

/* A join by a range, or to a list, gives a row once for each day or item, on purpose. */
static bool is_spread_out(struct arena *arena, const sources *trail)
{
    vec_each (table, trail)
        for (struct source *side = table; side->parent; side = side->parent)
            if (side->parent->kind == SOURCE_JOIN && !side_keys(arena, side).count &&
                !is_one_row(side_opposite(side)->query) && !source_is_lateral(arena, side->parent))
                return true;
    return false;
}

/* A sum of ones and zeros counts the joined rows, as `web_payments` is meant to. `web_orders` is
 * meant to count the rows of `orders` itself. */
static enum answer counts_joined_rows(struct subject *subject, const struct expr *call,
                                      const sources *trail)
{
    const struct speller *speller = subject->speller;
    if (call->alias &&
        name_ends_in(subject->arena, source_label(trail_end(trail)), name_last_word(call->alias)))
        return NO;
    const char *value = expr_sql(subject->arena, call->args.items[0]);
    return answer_not(probe_has_rows(
        subject->prober,
        point_where(speller, point_input(speller, call->query, NULL),
                    SPELL(speller, BOTH, SPELL(speller, NOT_ZERO, value),
                          SPELL(speller, NOT_TRUE, SPELL(speller, IS_ONE, value))))));
}

static void report(struct subject *subject, struct expr *call, const sources *trail,
                   struct reading counts)
{
    struct arena *arena = subject->arena;
    bool is_unit_value =
        !is_amount_of_an_event(subject, call, trail) &&
        (is_looked_up(trail) || NAME_ENDS_IN(subject, source_label(trail_end(trail)), catalogs));
    enum answer is_doubtful =
        is_unit_value || is_shared_out(arena, call) || is_spread_out(arena, trail)
            ? YES
            : counts_joined_rows(subject, call, trail);
    const char *text = subject_excerpt(subject, call->span);
    if (is_doubtful != UNKNOWN)
        finding_show(subject,
                     FINDING(subject, is_doubtful == YES ? &may_be_meant : &inflated,
                             call->alias ? call->alias : text, call->span, text,
                             source_label(trail_end(trail))),
                     counts);
}

static void check_call(struct subject *subject, struct expr *call)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const char *value = expr_sql(arena, call->args.items[0]);
    /* Adding zero twice does no harm. */
    const char *counted = text_equal(call->name, "avg") ? SPELL(speller, NOT_NULL, value)
                                                        : SPELL(speller, NOT_ZERO, value);
    if (call->filter)
        counted = SPELL(speller, BOTH, counted, expr_sql(arena, call->filter));
    /* The average of one row is its value, however often it is taken. */
    const struct expr *divisor = expr_is(call->parent, "/") ? call->parent->args.items[1] : NULL;
    bool is_average = text_equal(call->name, "avg") ||
                      (divisor && expr_is(divisor, "count") && !divisor->distinct);
    trails found = trails_of_value(arena, call->args.items[0]);
    vec_each (trail, &found) {
        /* A branch's row number may not fit where a star elsewhere takes it in too. */
        struct repeats repeats =
            trail_repeats(subject, call, &trail, counted, trail_index || !counted);
        if (repeats.counts.refusal)
            finding_unmeasured(subject, "whether this takes a row twice", call->span);
        else if (repeats.any == YES && (!is_average || repeats.among_others))
            report(subject, call, &trail, repeats.counts);
        else
            continue;
        break;
    }
}

/* As an aggregate, or as a window over rows that are not grouped. */
static bool is_sum_or_avg(struct arena *arena, const struct expr *expr)
{
    bool is_row_window = expr->kind == EXPR_WINDOW && !expr->query->aggregates && expr->query->from;
    vec_each (partition, &expr->partitions)
        is_row_window &= partition->kind != EXPR_CONSTANT && expr_sql(arena, partition);
    return (expr->kind == EXPR_CALL || is_row_window) && TEXT_IS_ANY(expr->name, "sum", "avg") &&
           expr->args.count == 1 && !expr->distinct;
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    vec_each (expr, subject_exprs(subject))
        if (query_is_measurable(expr->query) && is_sum_or_avg(subject->arena, expr))
            check_call(subject, expr);
    return 0;
}

const struct check check_inflated_sum = {
    .id = "trap.inflated-sum",
    .title = "inflated sum",
    .purpose = "No SUM or AVG takes the same row into one group twice through a join.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
