/* A warehouse reads rows in any order, so a result that depends on it changes between runs. */
#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "agents/replay/orders.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

/* Ties are sought among so many rows, and only a query that has some is run again. */
enum { ROWS_SEARCHED = 50 * 1000, ORDERS_REPLAYED = 6 };

#define MESSAGE "the result changes with the order in which rows come: {}() "
static const struct kind tied = {"order-dependent", STATUS_WARN,
                                 MESSAGE "meets rows that differ and tie in its order",
                                 .hint =
                                     "End the order with a column that tells the tied rows apart."},
                         unordered = {
                             "order-dependent", STATUS_WARN,
                             MESSAGE "meets different values in no order",
                             .hint = "Give it an ORDER BY, or choose by value with MIN or MAX."};

static bool is_list(const struct expr *call)
{
    return text_equal(call->name, "collect_set") || text_ends_with(call->name, "agg") ||
           text_starts_with(call->name, "json_group_");
}

/* A list that is only shown holds the same things in any order. */
static bool is_only_shown(struct subject *subject, const struct expr *list)
{
    if (expr_is(list->parent, "array_join") || expr_is(list->parent, "concat_ws"))
        list = list->parent;
    vec_each (expr, subject_exprs(subject)) {
        if (expr != list && (expr->kind != EXPR_COLUMN || expr_definition(expr) != list))
            continue;
        if (expr->clause != CLAUSE_SELECT || (expr->parent && !expr_is(expr->parent, "coalesce")))
            return false;
    }
    return true;
}

/* What the rows agree in when their order is open: the group or partition, and the sort keys. */
static bool tie_keys(strings *keys, struct subject *subject, const struct expr *call)
{
    struct arena *arena = subject->arena;
    if (call->kind == EXPR_WINDOW)
        *keys = exprs_sql(arena, &call->partitions);
    else if (!query_group_keys(keys, arena, call->query))
        return false;
    vec_each (key, &call->orders)
        vec_push(arena, keys, expr_sql(arena, key));
    bool takes_extreme = text_starts_with(call->name, "arg") || text_ends_with(call->name, "_by");
    if (takes_extreme && call->args.count > 1)
        vec_push(arena, keys, expr_sql(arena, call->args.items[1]));
    return true;
}

/* The first rows that the call meets, as _tie and _value. */
static struct point met_rows(struct subject *subject, const struct expr *call)
{
    const struct speller *speller = subject->speller;
    strings keys, values = exprs_sql(subject->arena, &call->args);
    if (!tie_keys(&keys, subject, call))
        return point_table(NULL);
    if (call->kind == EXPR_WINDOW) {
        strings shown = query_shown_values(subject->arena, call->query);
        vec_each (value, &shown)
            vec_push(subject->arena, &values, value);
    }
    const char *items[] = {
        SPELL(speller, NAMED,
              SPELL(speller, ROW_TEXT, keys.count ? spell_list(speller, &keys) : "0"), "_tie"),
        SPELL(speller, NAMED,
              SPELL(speller, ROW_TEXT, values.count ? spell_list(speller, &values) : "0"),
              "_value")};
    const char *list = spell_list(speller, &(strings){items, 2, 2});
    struct point rows =
        call->kind == EXPR_WINDOW
            ? point_windowed(speller, call->query, list)
            : point_select(speller, point_input(speller, call->query, NULL), list, "");
    return point_tentative(point_first(speller, rows, "*", ROWS_SEARCHED));
}

static bool is_ruled_out(struct subject *subject, const struct expr *call)
{
    exprs keys = {0};
    if (call->kind != EXPR_WINDOW)
        return !call->orders.count && is_list(call) && is_only_shown(subject, call);
    /* A serial id claims only to differ from row to row. */
    if (!call->partitions.count && call->alias && text_equal(call->name, "row_number") &&
        name_is_id(subject->workspace->words, call->alias))
        return true;
    vec_each (key, &call->partitions)
        vec_push(subject->arena, &keys, key);
    vec_each (key, &call->orders)
        vec_push(subject->arena, &keys, key);
    return exprs_are_unique(&subject->keys, call->query, &keys) >= CERTAINTY_DECLARED;
}

/* trap.tied-order reports a tie for the first place, where that row is picked. */
static bool is_left_to_tied_order(struct subject *subject, const struct expr *call)
{
    vec_each (expr, subject_exprs(subject))
        if (window_kept_first(expr) == call)
            return expr->clause != CLAUSE_SELECT ||
                   reading_exceeds(probe_rows(
                       subject->prober,
                       point_first_ties(subject, call->query, &call->partitions, &call->orders),
                       NULL)) != NO;
    return false;
}

static void check_calls(struct subject *subject, const exprs *alike)
{
    const struct speller *speller = subject->speller;
    exprs open = {0};
    struct reading count = {0};
    vec_each (call, alike) {
        if (is_ruled_out(subject, call))
            continue;
        if (is_left_to_tied_order(subject, call))
            return;
        struct point ties =
            point_groups_of_several(speller,
                                    point_select(speller, met_rows(subject, call),
                                                 SPELL(speller, DISTINCT, "_tie, _value"), ""),
                                    "_tie");
        struct reading groups = probe_rows(subject->prober, ties, "groups with a tie");
        if (reading_exceeds(groups) != YES)
            continue;
        count = open.count ? count : groups;
        vec_push(subject->arena, &open, call);
    }
    if (subject->prober->is_waiting || !open.count ||
        results_differ_by_order(subject, &open) != YES)
        return;
    struct expr *call = open.items[0];
    bool has_order = call->orders.count || (call->args.count > 1 && !is_list(call));
    cJSON *finding = FINDING(subject, has_order ? &tied : &unordered,
                             subject_fingerprint(subject, call->span), call->span, call->spelling);
    finding_show(subject, finding, count);
    finding_weight(finding, reading_int(count, 0), table_rows(subject, table_of_model(subject)));
    finding_suspect(subject, finding, (struct suspect){call->query, .expr = call});
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    size_t replayed = 0;
    vec_each (expr, subject_exprs(subject)) {
        if (!subject->in_scope || !(expr->classes & FUNCTION_ORDER_DEPENDENT) ||
            !query_is_measurable(expr->query))
            continue;
        exprs alike = calls_ordered_like(subject->arena, expr);
        if (alike.count && alike.items[0] == expr && replayed++ < ORDERS_REPLAYED)
            check_calls(subject, &alike);
    }
    return 0;
}

const struct check check_order_dependent = {
    .id = "trap.order-dependent",
    .title = "order dependent",
    .purpose = "The result is the same in whatever order the rows are read.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
