#include "agents/facts/compare.h"

#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

static bool is_constant(const struct expr *expr)
{
    if (expr_is(expr, "scalar") && !expr->subquery->from && expr->subquery->items.count == 1)
        return is_constant(expr->subquery->items.items[0]);
    if (expr->kind == EXPR_CAST)
        return is_constant(expr->args.items[0]);
    return expr->kind == EXPR_NULL || expr->kind == EXPR_CONSTANT;
}

bool window_is_unordered(const struct expr *expr)
{
    if (expr->kind != EXPR_WINDOW ||
        !TEXT_IS_ANY(expr->name, "row_number", "rank", "dense_rank", "rank_dense", "ntile"))
        return false;
    vec_each (key, &expr->orders)
        if (!is_constant(key))
            return false;
    return true;
}

static bool draws_by_chance(const struct expr *expr)
{
    return window_is_unordered(expr) ||
           (expr_is_volatile(expr) && TEXT_IS_ANY(expr->name, "random", "nextval", "uuid", "uuidv4",
                                                  "uuidv7", "gen_random_uuid", "uuid_generate_v4"));
}

bool output_is_volatile(struct arena *arena, struct output *output)
{
    struct lineage lineage = lineage_of_output(arena, output);
    vec_each (expr, &lineage.exprs)
        if (expr_is_volatile(expr) || window_is_unordered(expr))
            return true;
    return false;
}

bool sql_has_volatile_keys(struct arena *arena, struct sql *sql)
{
    vec_each (output, &sql->root->outputs) {
        struct lineage lineage = lineage_of_output(arena, output);
        vec_each (expr, &lineage.exprs)
            if (draws_by_chance(expr))
                return true;
    }
    return false;
}

static bool lists_in_any_order(struct arena *arena, struct output *output)
{
    struct lineage lineage = lineage_of_output(arena, output);
    vec_each (expr, &lineage.exprs)
        if (expr->kind == EXPR_CALL && !expr->orders.count &&
            TEXT_IS_ANY(expr->name, "string_agg", "listagg", "group_concat", "array_agg", "list"))
            return true;
    return false;
}

/* What of a column is the same in every run of one query. */
static const char *steady_value(struct subject *subject, struct column column,
                                struct output *output)
{
    struct arena *arena = subject->arena;
    const char *name = sql_quote_name(arena, column.name);
    enum type_family family = type_family_of(column.type);
    if (family == TYPE_FLOAT) /* the order in which threads add floats changes their last digits */
        return SPELL(subject->speller, ROUNDED_FLOAT, name);
    if ((family == TYPE_TEXT || family == TYPE_NESTED) && output &&
        lists_in_any_order(arena, output))
        return SPELL(subject->speller, SORTED_CHARACTERS, name);
    return name;
}

enum answer same_rows(struct subject *subject, struct point left, struct point right)
{
    const struct speller *speller = subject->speller;
    struct error ignored; /* whoever compares a model has seen that it is built */
    const columns *list = subject_columns(&ignored, subject);
    strings values = {0};
    if (!list)
        return UNKNOWN;
    vec_each (column, list) {
        struct output *output = query_output(subject->sql->root, column.name);
        if (!output || !output_is_volatile(subject->arena, output))
            vec_push(subject->arena, &values, steady_value(subject, column, output));
    }
    const char *digest = values.count ? SPELL(speller, ROWS_DIGEST, spell_list(speller, &values))
                                      : SPELL(speller, ROWS);
    struct reading one = PROBE(subject->prober, left, {NULL, digest}),
                   other = PROBE(subject->prober, right, {NULL, digest});
    if (one.refusal || other.refusal)
        return NO;
    return one.rows && other.rows
               ? answer_of(text_equal(rows_text(one.rows, 0, 0), rows_text(other.rows, 0, 0)))
               : UNKNOWN;
}

struct point point_changed(struct subject *subject, const patches *changes)
{
    return point_of(subject->speller, cut_changed(subject->arena, subject->sql, changes));
}

enum answer same_rows_with(struct subject *subject, const patches *changes)
{
    return same_rows(subject, point_changed(subject, NULL), point_changed(subject, changes));
}

int compare_rows(bool *same, struct error *err, struct subject *subject, const char *left,
                 const char *right)
{
    struct agenda *agenda = subject->prober->agenda;
    subject->prober->agenda = NULL;
    enum answer answer =
        same_rows(subject, point_of(subject->speller, left), point_of(subject->speller, right));
    subject->prober->agenda = agenda;
    *same = answer == YES;
    int rc = answer == UNKNOWN ? prober_fail(err, subject->prober) : 0;
    subject->prober->failure = NULL;
    return rc;
}

struct spread spread_of(struct subject *subject, struct point point, const strings *keys,
                        const strings *values)
{
    const struct speller *speller = subject->speller;
    const char *items[] = {SPELL(speller, NAMED, SPELL(speller, ROWS), "_rows"),
                           SPELL(speller, NAMED,
                                 SPELL(speller, DISTINCT_VALUES,
                                       SPELL(speller, ROW_TEXT, spell_list(speller, values))),
                                 "_values")};
    struct point groups = point_select(speller, point, spell_list(speller, &(strings){items, 2, 2}),
                                       SPELL(speller, GROUP_BY, spell_list(speller, keys)));
    struct reading most = PROBE(subject->prober, groups, {NULL, SPELL(speller, GREATEST, "_rows")},
                                {NULL, SPELL(speller, GREATEST, "_values")});
    if (!most.rows)
        return (struct spread){UNKNOWN, UNKNOWN};
    return (struct spread){answer_of(reading_int(most, 1) > 1),
                           answer_of(reading_int(most, 0) > 1 && reading_int(most, 1) == 1)};
}
