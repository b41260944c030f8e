/* Distinct counts and running totals do not add up, and averages do not average. */
#include "agents/facts/carry.h"
#include "agents/facts/columns.h"
#include "agents/value_verifier/traps/totals/parts.h"
#include "lib/base/text.h"

static const struct kind
    of_distincts = {"sum-of-distincts", STATUS_WARN,
                    "{} adds up distinct counts, and so counts the same {} more than once",
                    .hint = "Count the distinct values again, from the rows below."},
    of_running = {"sum-of-running-totals", STATUS_WARN,
                  "{} adds up a window's totals, which hold the same rows more than once",
                  .hint = "Sum the values that the window sums, or take one row of each window."},
    of_averages = {"average-of-averages", STATUS_WARN,
                   "{} averages averages, so a small group weighs as much as a large one",
                   .hint = "Weight each by its size, or divide one total by the other."};

/* The rows that the call takes, with their _group, their _value and what was carried, as _with. */
static struct point rows_taken(struct subject *subject, struct expr *call, struct carried carried)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct query *query = call->query;
    struct expr *value = expr_core(call->args.items[0]);
    bool is_window = call->kind == EXPR_WINDOW;
    strings keys = exprs_sql(arena, &call->partitions);
    const char *group = is_window ? spell_tuple(speller, &keys) : spell_group(speller, query);
    if (is_window && value == carried.definition && carried.is_group_key &&
        query_group_keys(&keys, arena, query)) {
        const char *items = ITEMS(speller, {"_group", group}, {"_with", carried.item},
                                  {"_value", spell_tuple(speller, &keys)});
        return point_select(speller, point_tentative(point_input(speller, query, NULL)),
                            SPELL(speller, DISTINCT, items), "");
    }
    patches changes = {0};
    const char *with = value->field ? carry_beside(subject, &changes, value->field, carried) : NULL;
    struct point rows = point_tentative(point_input(speller, query, &changes));
    if (call->filter)
        rows = point_where(speller, rows, expr_sql(arena, call->filter));
    return point_select(
        speller, rows,
        ITEMS(speller, {"_group", group}, {"_with", with}, {"_value", expr_sql(arena, value)}), "");
}

static void check_overlap(struct subject *subject, const struct kind *kind, struct expr *call,
                          struct expr *definition, struct carried carried)
{
    const struct speller *speller = subject->speller;
    struct point rows =
        point_where(speller, rows_taken(subject, call, carried), SPELL(speller, NOT_NULL, "_with"));
    if (!rows.from)
        return;
    const char *all = SPELL(speller, ROWS);
    struct reading twice =
        PROBE(subject->prober, rows,
              {"taken again",
               SPELL(speller, MINUS, all, SPELL(speller, DISTINCT_TUPLES, "_group, _with"))},
              {"taken in all", all});
    if (reading_int(twice, 0))
        finding_at_suspect(subject, kind, twice,
                           (struct suspect){.expr = call, .operand = definition},
                           text_shorten(subject->arena, carried.item, 60));
}

static void check_sum(struct subject *subject, struct expr *call, struct expr *definition)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    /* In a ratio, such as a mean per day, the overlap is meant. */
    for (const struct expr *above = call->parent; above; above = above->parent)
        if (expr_is(above, "/") && above->args.items[1]->kind != EXPR_CONSTANT)
            return;
    enum additivity additivity = definition_additivity(subject->workspace, definition);
    if (additivity == ADDS_NOT_DISTINCT && definition->kind == EXPR_CALL &&
        definition->args.count == 1 && !expr_is(definition, "sum")) {
        const char *thing = expr_sql(arena, definition->args.items[0]);
        if (definition->filter)
            thing = SPELL(speller, ONLY_WHEN, expr_sql(arena, definition->filter), thing);
        check_overlap(subject, &of_distincts, call, definition,
                      (struct carried){definition, thing, true});
    } else if (additivity == ADDS_NOT_CUMULATIVE && definition->kind == EXPR_WINDOW) {
        strings keys = exprs_sql(arena, &definition->partitions);
        check_overlap(subject, &of_running, call, definition,
                      (struct carried){definition, spell_tuple(speller, &keys), false});
    }
}

static void check_average(struct subject *subject, struct expr *call, struct expr *definition)
{
    const struct speller *speller = subject->speller;
    const char *size = NULL;
    if (expr_is(definition, "avg") && definition->args.count == 1 && !definition->filter)
        size = SPELL(speller, VALUES, expr_sql(subject->arena, definition->args.items[0]));
    else if (expr_is(definition, "/") &&
             definition_additivity(
                 subject->workspace,
                 expr_computation(subject->workspace, definition->args.items[1])) == ADDS_UP)
        size = expr_sql(subject->arena, definition->args.items[1]);
    struct point rows =
        point_where(speller, rows_taken(subject, call, (struct carried){definition, size, false}),
                    SPELL(speller, NOT_NULL, "_value"));
    if (!rows.from)
        return;
    const char *weighted =
        SPELL(speller, DIVIDED,
              SPELL(speller, SUM, SPELL(speller, TIMES, SPELL(speller, DOUBLE, "_value"), "_with")),
              SPELL(speller, UNLESS_ZERO, SPELL(speller, SUM, "_with")));
    struct point groups = point_select(
        speller, rows,
        ITEMS(speller, {"_plain", SPELL(speller, MEAN, "_value")}, {"_weighted", weighted}),
        SPELL(speller, GROUP_BY, "_group"));
    struct reading off =
        PROBE(subject->prober, groups,
              {"averages that are over 1% off",
               SPELL(speller, ROWS_WHERE, SPELL(speller, FAR_APART, "_plain", "_weighted"))},
              {"averages", SPELL(speller, ROWS)});
    if (reading_int(off, 0))
        finding_at_suspect(subject, &of_averages, off,
                           (struct suspect){.expr = call, .operand = definition}, NULL);
}

void find_bad_rollups(struct subject *subject)
{
    exprs all = exprs_in_scope(subject);
    vec_each (call, &all) {
        if (call->args.count != 1 || call->distinct)
            continue;
        if (expr_is(call, "sum") || (call->kind == EXPR_WINDOW && text_equal(call->name, "sum")))
            check_sum(subject, call, expr_computation(subject->workspace, call->args.items[0]));
        else if (expr_is(call, "avg"))
            check_average(subject, call, expr_computation(subject->workspace, call->args.items[0]));
    }
}
