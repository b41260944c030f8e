/* Keeping row 1 of an order with ties keeps whichever row the engine met first. */
#include "agents/facts/compare.h"
#include "agents/facts/keys.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

static const struct kind tied = {
    "tied-order", STATUS_WARN,
    "rows that differ tie for first place, so which one is kept can change between runs",
    .hint = "Add a unique column to the order."};

static bool is_number(const struct expr *expr, const char *digits)
{
    return expr->kind == EXPR_CONSTANT && text_equal(expr->name, digits);
}

static struct expr *window_behind(struct expr *expr)
{
    struct output *output = expr->field ? field_origin(expr->field)->output : expr->output;
    if (output && output->expr)
        expr = output->expr;
    return expr->kind == EXPR_WINDOW && text_equal(expr->name, "row_number") ? expr : NULL;
}

static struct expr *window_kept_first(const struct expr *comparison)
{
    if (comparison->args.count != 2)
        return NULL;
    struct expr *left = comparison->args.items[0], *right = comparison->args.items[1];
    if (((expr_is(comparison, "=") || expr_is(comparison, "<=")) && is_number(right, "1")) ||
        (expr_is(comparison, "<") && is_number(right, "2")))
        return window_behind(left);
    return expr_is(comparison, "=") && is_number(left, "1") ? window_behind(right) : NULL;
}

static strings shown_values(struct arena *arena, const struct query *query)
{
    strings values = {0};
    vec_each (output, &query->outputs) {
        exprs nodes = expr_nodes(arena, output->expr);
        bool is_plain = output_sql(arena, output) != NULL;
        vec_each (node, &nodes)
            is_plain &= node->kind != EXPR_WINDOW && !expr_is_volatile(node);
        if (is_plain)
            vec_push(arena, &values, output_sql(arena, output));
    }
    return values;
}

/* The rows that share the first rank of their partition, as _part and _row. */
static struct point first_ranked(struct subject *subject, struct query *query,
                                 const exprs *partitions, const exprs *orders)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings parts = exprs_sql(arena, partitions), order = {0}, values = shown_values(arena, query);
    vec_each (key, orders)
        vec_push(arena, &order, order_key_sql(arena, key));
    const char *part = parts.count ? spell_list(speller, &parts) : "0";
    const char *items[] = {
        SPELL(speller, NAMED, SPELL(speller, ROW_TEXT, part), "_part"),
        SPELL(speller, NAMED,
              SPELL(speller, ROW_TEXT, values.count ? spell_list(speller, &values) : "0"), "_row"),
        SPELL(speller, NAMED,
              SPELL(speller, RANK, parts.count ? SPELL(speller, PARTITION_BY, part) : "",
                    order.count ? SPELL(speller, ORDER_BY, spell_list(speller, &order)) : ""),
              "_rank")};
    struct point ranked =
        point_windowed(speller, query, spell_list(speller, &(strings){items, 3, 3}));
    return point_where(speller, ranked, SPELL(speller, EQUAL, "_rank", "1"));
}

static void check_order(struct subject *subject, struct query *query, const exprs *partitions,
                        const exprs *orders, struct span span)
{
    const struct speller *speller = subject->speller;
    exprs keys = {0};
    vec_each (key, partitions)
        vec_push(subject->arena, &keys, key);
    vec_each (key, orders)
        vec_push(subject->arena, &keys, key);
    if (query->in_ephemeral || exprs_are_unique(&subject->keys, query, &keys) == CERTAINTY_PROVEN)
        return;
    struct point first = first_ranked(subject, query, partitions, orders);
    if (!first.from || query->is_correlated) {
        finding_unmeasured(subject, "whether this order has ties", span);
        return;
    }
    struct point ties = point_groups_of_several(
        speller, point_select(speller, first, SPELL(speller, DISTINCT, "_part, _row"), ""),
        "_part");
    struct reading count = probe_rows(subject->prober, ties, "groups with a tie");
    if (reading_exceeds(count) == YES)
        finding_show(subject, FINDING(subject, &tied, subject_fingerprint(subject, span), span, ),
                     count);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    vec_each (query, &subject->sql->queries)
        if (query_is_own(query) && query->distinct_on.count)
            check_order(subject, query, &query->distinct_on, &query->orders,
                        query->clauses[CLAUSE_SELECT]);
    exprs checked = {0};
    vec_each (expr, subject_exprs(subject)) {
        struct expr *window = window_kept_first(expr);
        if (!window || (expr_volatility(window) & VOLATILE_ORDER) || exprs_has(&checked, window))
            continue;
        vec_push(subject->arena, &checked, window);
        check_order(subject, window->query, &window->partitions, &window->orders, window->span);
    }
    return 0;
}

const struct check check_tied_order = {
    .id = "trap.tied-order",
    .title = "tied order",
    .purpose = "Where only the first row of an order is kept, no differing rows tie for it.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
