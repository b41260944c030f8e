/* After a join, a SUM or AVG of one side's values can take the same row twice. */
#include "agents/facts/naming.h"
#include "agents/findings/check.h"
#include "agents/value_verifier/repeats.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"
#include "lib/sql/trail.h"

static bool is_avg(const struct expr *call)
{
    return text_equal(call->name, "avg");
}

/* An order's shipping cost is that order's, whichever table is written first. */
static bool is_amount_of_an_event(struct arena *arena, const struct expr *call,
                                  const struct field *field)
{
    return name_says(arena, name_last_word(source_label(field->source)),
                     "order invoice payment transaction booking shipment trip visit encounter "
                     "claim session") &&
           !name_says(arena, field->name, "unit rate per") &&
           (!is_avg(call) || name_says(arena, field->name, "amount total value revenue"));
}

/* A looked-up price is rightly added once for each item sold, and a looked-up age rightly weighted.
 */
static bool is_unit_value(struct arena *arena, struct expr *call, const sources *trail)
{
    const struct source *last = trail->items[trail->count - 1];
    bool is_looked_up = false, is_price = false, is_amount = false;
    vec_each (table, trail)
        is_looked_up |= source_leading(table->owner->from) != table;
    struct lineage lineage = lineage_of_expr(arena, call->args.items[0]);
    vec_each (field, &lineage.fields) {
        if (field->source == last && is_amount_of_an_event(arena, call, field))
            return false;
        if (field->source != last || name_says(arena, field->name, "total lifetime"))
            continue;
        is_price |= name_says(arena, field->name,
                              "price cost rate unit weight fee points duration minutes seconds "
                              "calories");
        is_amount |= name_says(arena, field->name, "amount msrp mrr margin");
    }
    bool is_catalog = false;
    strings kinds = text_split(arena, "product sku variant plan tier price rate catalog", " ");
    vec_each (kind, &kinds)
        is_catalog |= name_ends_in(arena, source_label(last), kind);
    return (is_looked_up && (is_price || is_avg(call))) || (is_catalog && (is_price || is_amount));
}

static bool is_a_count(struct arena *arena, struct expr *expr)
{
    struct lineage lineage = lineage_of_expr(arena, expr);
    vec_each (part, &lineage.exprs)
        if (part->kind != EXPR_COLUMN && text_equal(part->name, "count"))
            return true;
    vec_each (field, &lineage.fields)
        if (name_says(arena, field->name, "count num number n days months installments"))
            return true;
    return false;
}

/* An amount that is divided by the number of its parts is meant to be taken once for each. */
static bool is_shared_out(struct arena *arena, struct expr *call)
{
    struct lineage lineage = lineage_of_expr(arena, call->args.items[0]);
    vec_each (expr, &lineage.exprs)
        if (expr_is(expr, "/") && expr->args.count == 2 && is_a_count(arena, expr->args.items[1]))
            return true;
    return false;
}

/* A sum of ones and zeros counts the joined rows, as `web_payments` is meant to. */
static bool is_flag(struct arena *arena, const struct expr *value)
{
    if (value->field) {
        const struct output *origin = field_origin(value->field)->output;
        return name_says(arena, value->name, "is has flag") ||
               (origin && origin->expr && is_flag(arena, origin->expr));
    }
    if (value->kind == EXPR_CAST)
        return is_flag(arena, value->args.items[0]);
    bool picks_constants = value->kind == EXPR_CASE;
    vec_each (arg, &value->args)
        if (arg_index % 2 || arg_index + 1 == value->args.count)
            picks_constants &= arg->kind == EXPR_CONSTANT || arg->kind == EXPR_NULL;
    return picks_constants || (value->kind == EXPR_OPERATOR &&
                               TEXT_IS_ANY(value->name, "=", "<>", "<", ">", "<=", ">=", "in",
                                           "not", "and", "or", "is null", "is not null"));
}

/* `web_orders` is meant to count the rows of `orders` itself. */
static bool counts_its_own_rows(struct arena *arena, const struct expr *call, const sources *trail)
{
    return call->alias && name_ends_in(arena, source_label(trail->items[trail->count - 1]),
                                       name_last_word(call->alias));
}

static bool may_be_calendar(struct arena *arena, const struct source *table)
{
    const struct query *query = table->query;
    if (query && !query->set_operator && query->aggregates && !query->groups.count &&
        !query->group_by_all)
        return false; /* one row, such as the latest date */
    bool unnests_a_column = table->args.count && expr_is(table->args.items[0], "unnest") &&
                            table->args.items[0]->args.count &&
                            table->args.items[0]->args.items[0]->field;
    const char *name =
        unnests_a_column ? table->args.items[0]->args.items[0]->name : source_label(table);
    return (table->kind == SOURCE_OTHER && !unnests_a_column) ||
           name_says(arena, name, "spine calendar date day week month");
}

/* A calendar that is joined by a range gives a row once for each of its days, on purpose. */
static bool is_spread_over_days(struct arena *arena, const sources *trail)
{
    vec_each (table, trail) {
        for (struct source *side = table; side->parent; side = side->parent) {
            struct source *join = side->parent;
            if (join->kind == SOURCE_JOIN && !join_keys_of(arena, join).left.count &&
                may_be_calendar(arena, side == join->left ? join->right : join->left))
                return true;
        }
    }
    return false;
}

static const char *counted_condition(struct arena *arena, const struct expr *call)
{
    const char *value = expr_sql(arena, call->args.items[0]);
    const char *filter = call->filter ? expr_sql(arena, call->filter) : "true";
    if (!value || !filter)
        return NULL;
    if (is_avg(call))
        return arena_printf(arena, "(%s) is not null and (%s)", value, filter);
    /* Adding zero twice does no harm. This spelling holds for any scale, and for intervals. */
    return arena_printf(arena, "ltrim(cast((%s) as varchar), '-0.:') not in ('', 'false') and (%s)",
                        value, filter);
}

static void report(struct subject *subject, struct expr *call, const sources *trail,
                   const struct repeats *repeats)
{
    struct arena *arena = subject->arena;
    bool may_be_meant =
        is_unit_value(arena, call, trail) || is_shared_out(arena, call) ||
        (is_flag(arena, call->args.items[0]) && !counts_its_own_rows(arena, call, trail)) ||
        is_spread_over_days(arena, trail);
    const char *text = text_one_line(arena, sql_text(arena, subject->sql, call->span));
    cJSON *finding =
        finding_add(subject, may_be_meant ? STATUS_WARN : fail_in_scope(subject), "inflated-sum",
                    call->alias ? call->alias : text,
                    "%s takes rows of %s more than once, because a join repeats them",
                    text_shorten(arena, text, 80), source_label(trail->items[trail->count - 1]));
    finding_number(finding, "rows", repeats->rows);
    finding_number(finding, "times taken", repeats->taken);
    finding_evidence(finding, repeats->sql, NULL);
    finding_hint(finding, "Aggregate the many side to one row for each key before the join.");
    finding_locate(subject, finding, call->span);
}

static int check_call(struct error *err, struct subject *subject, struct expr *call)
{
    struct arena *arena = subject->arena;
    trails found = trails_of_value(arena, call->args.items[0]);
    const char *condition = counted_condition(arena, call);
    /* The average of one row is its value, however often it is taken. */
    const struct expr *divisor = expr_is(call->parent, "/") ? call->parent->args.items[1] : NULL;
    bool is_average = is_avg(call) || (divisor && expr_is(divisor, "count") && !divisor->distinct);
    vec_each (trail, &found) {
        struct repeats repeats;
        int rc = condition ? count_repeats(&repeats, err, subject, call, &trail, condition) : 0;
        if (rc < 0 && !trail_index)
            return -1;
        /* A branch's row number may not fit where a star elsewhere takes it in too. */
        if (rc < 0 || !condition) {
            finding_unmeasured(subject, "whether this takes a row twice", call->span);
            break;
        }
        if (repeats.taken > repeats.rows && (!is_average || repeats.among_others)) {
            report(subject, call, &trail, &repeats);
            break;
        }
    }
    return 0;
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
    vec_each (query, &subject->sql->queries)
        vec_each (expr, &query->exprs)
            if (query_is_measurable(query) && is_sum_or_avg(subject->arena, expr) &&
                check_call(err, subject, expr) < 0)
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
