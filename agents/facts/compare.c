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
        return sql_rounded_float(arena, name);
    if ((family == TYPE_TEXT || family == TYPE_NESTED) && output &&
        lists_in_any_order(arena, output))
        return subject->db->dialect->sorted_characters(arena, name);
    return name;
}

static const char *digest_query(struct subject *subject, const strings *values, const char *query)
{
    struct arena *arena = subject->arena;
    const char *digest = values->count ? subject->db->dialect->rows_digest(arena, values) : "0";
    return arena_printf(arena, "select count(*), %s from (%s\n) as _rows", digest, query);
}

int compare_rows(bool *same, struct error *err, struct subject *subject, const char *left,
                 const char *right)
{
    struct arena *arena = subject->arena;
    const columns *list = subject_columns(err, subject);
    if (!list)
        return -1;
    strings values = {0};
    vec_each (column, list) {
        struct output *output = query_output(subject->sql->root, column.name);
        if (!output || !output_is_volatile(arena, output))
            vec_push(arena, &values, steady_value(subject, column, output));
    }
    const struct rows *before =
        subject_query(err, subject, digest_query(subject, &values, left), 1);
    const struct rows *after =
        before ? subject_query(err, subject, digest_query(subject, &values, right), 1) : NULL;
    *same = after && rows_int(before, 0, 0) == rows_int(after, 0, 0) &&
            text_equal(rows_text(before, 0, 1), rows_text(after, 0, 1));
    return after ? 0 : -1;
}

int compare_changed(bool *same, struct error *err, struct subject *subject, const patches *changes)
{
    return compare_rows(same, err, subject, cut_changed(subject->arena, subject->sql, NULL),
                        cut_changed(subject->arena, subject->sql, changes));
}

const char *group_spread_items(struct arena *arena, const strings *values)
{
    /* As text, since not every type can be compared. */
    return arena_printf(arena,
                        "count(*) as _rows, count(distinct cast((0, %s) as varchar)) as _values",
                        strings_join(arena, values, ", "));
}

int group_spread_of(struct group_spread *spread, struct error *err, struct subject *subject,
                    const char *groups)
{
    const struct rows *most =
        subject_query(err, subject,
                      arena_printf(subject->arena,
                                   "select max(_rows), max(_values) from (%s) as _groups", groups),
                      1);
    if (most)
        *spread = (struct group_spread){rows_int(most, 0, 0), rows_int(most, 0, 1)};
    return most ? 0 : -1;
}
