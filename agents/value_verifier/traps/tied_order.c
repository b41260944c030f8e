/* Keeping row 1 of an order with ties keeps whichever row the engine met first. */
#include "agents/facts/compare.h"
#include "agents/findings/check.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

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

/* False if one of them cannot be written out. */
static bool key_texts(strings *texts, struct arena *arena, const exprs *keys)
{
    vec_each (key, keys) {
        const char *text = expr_sql(arena, key);
        if (!text)
            return false;
        vec_push(arena, texts,
                 key->direction ? arena_printf(arena, "%s %s", text, key->direction) : text);
    }
    return true;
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
            vec_push(arena, &values,
                     arena_printf(arena, "cast((%s) as varchar)", output_sql(arena, output)));
    }
    return values;
}

/* Its GROUP BY and HAVING, without ordinals and aliases; NULL if they cannot be written so. */
static const char *grouping_clauses(struct arena *arena, struct query *query)
{
    strings keys = {0};
    if (query->aggregates && !query_group_keys(&keys, arena, query))
        return NULL;
    return keys.count
               ? arena_printf(arena, "group by %s having %s", strings_join(arena, &keys, ", "),
                              query->having ? expr_sql(arena, query->having) : "true")
               : "";
}

/* Counts the partitions in which rows that differ share the first rank. */
static const char *ties_query(struct arena *arena, struct query *query, const exprs *partitions,
                              const exprs *orders)
{
    strings parts = {0}, order = {0}, items = {0}, names = {0}, values = shown_values(arena, query);
    const char *grouping = grouping_clauses(arena, query);
    if (query->is_correlated || !query->from || !grouping ||
        !key_texts(&parts, arena, partitions) || !key_texts(&order, arena, orders))
        return NULL;
    vec_each (part, &parts) {
        vec_push(arena, &names, arena_printf(arena, "_part_%zu", part_index));
        vec_push(arena, &items, arena_printf(arena, "%s as _part_%zu", part, part_index));
    }
    vec_push(arena, &names, "_rank");
    vec_push(arena, &values, "0");
    vec_push(arena, &items,
             arena_printf(arena, "rank() over (%s%s%s%s) as _rank, (%s) as _row",
                          parts.count ? "partition by " : "", strings_join(arena, &parts, ", "),
                          order.count ? " order by " : "", strings_join(arena, &order, ", "),
                          strings_join(arena, &values, ", ")));
    return arena_printf(
        arena,
        "select count(*) from (select 1 from (%s) as _ranked where _rank = 1 group by %s "
        "having count(*) > 1 and count(distinct cast(_row as varchar)) > 1) as _ties",
        cut_input(arena, query, strings_join(arena, &items, ", "), grouping),
        strings_join(arena, &names, ", "));
}

static int check_order(struct error *err, struct subject *subject, struct query *query,
                       const exprs *partitions, const exprs *orders, struct span span)
{
    if (query->in_ephemeral)
        return 0;
    const char *sql = ties_query(subject->arena, query, partitions, orders);
    if (!sql) {
        finding_unmeasured(subject, "whether this order has ties", span);
        return 0;
    }
    int64_t ties;
    if (subject_number(&ties, err, subject, sql) < 0)
        return -1;
    if (!ties)
        return 0;
    cJSON *finding = finding_add(
        subject, STATUS_WARN, "tied-order", NULL,
        "rows that differ tie for first place, so which one is kept can change between runs");
    finding_number(finding, "groups with a tie", ties);
    finding_evidence(finding, sql, NULL);
    finding_hint(finding, "Add a unique column to the order.");
    finding_locate(subject, finding, span);
    return 0;
}

static int run(struct error *err, struct subject *subject)
{
    struct map checked = {0};
    vec_each (query, &subject->sql->queries) {
        if (!query_is_own(query))
            continue;
        if (query->distinct_on.count &&
            check_order(err, subject, query, &query->distinct_on, &query->orders,
                        query->clauses[CLAUSE_SELECT]) < 0)
            return -1;
        vec_each (expr, &query->exprs) {
            struct expr *window = window_kept_first(expr);
            const char *key = window ? map_key_of(subject->arena, window) : NULL;
            if (!window || window_is_unordered(window) || map_get(&checked, key))
                continue;
            map_put(subject->arena, &checked, key, window);
            if (check_order(err, subject, window->query, &window->partitions, &window->orders,
                            window->span) < 0)
                return -1;
        }
    }
    return 0;
}

const struct check check_tied_order = {
    .id = "trap.tied-order",
    .title = "tied order",
    .purpose = "Where only the first row of an order is kept, no differing rows tie for it.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
