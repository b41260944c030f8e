/* Keys that are columns for one thing, and that no spelling would match, point to data that does
 * not overlap: a sample, a list of holidays, a block list. No edit to the SQL could mend that. */
#include "agents/facts/naming.h"
#include "agents/verifier/rows.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

static bool is_moment(const struct field *column)
{
    enum type_family family = column->type ? type_family_of(column->type) : TYPE_UNKNOWN;
    return family == TYPE_DATE || family == TYPE_TIMESTAMP;
}

/* A column of a list that the model spells out, in VALUES or in SELECTs without a table. */
static bool is_written_out(const struct field *column)
{
    const struct output *output = column->output;
    while (output && output->branches.count)
        output = output->branches.items[0];
    return output ? !output->query->from : column->source->kind == SOURCE_OTHER;
}

static const struct field *column_behind(struct arena *arena, struct expr *key);

static const struct field *column_behind_field(struct arena *arena, struct field *field)
{
    const struct field *origin = field_origin(field);
    return origin->output && origin->output->expr && !is_written_out(origin)
               ? column_behind(arena, origin->output->expr)
               : origin;
}

/* The column that a key only respells, or the date that it is made from, as last year's month is.
 * NULL if it computes something else. */
static const struct field *column_behind(struct arena *arena, struct expr *key)
{
    if (key->field)
        return column_behind_field(arena, key->field);
    bool respells =
        key->kind == EXPR_CAST || ((key->kind == EXPR_CALL || key->kind == EXPR_OPERATOR) &&
                                   TEXT_IS_ANY(key->name, "lower", "upper", "trim", "coalesce"));
    if (respells && key->args.count)
        return column_behind(arena, key->args.items[0]);
    fields read = expr_fields(arena, key);
    const struct field *column = read.count == 1 ? column_behind_field(arena, read.items[0]) : NULL;
    return column && is_moment(column) && !expr_is(key, "||") ? column : NULL;
}

/* The `id` of `stg_orders` is `stg_orders_id`. */
static const char *full_name(struct arena *arena, const struct field *column)
{
    return text_equal_nocase(column->name, "id")
               ? arena_printf(arena, "%s_id", source_label(column->source))
               : column->name;
}

static bool are_named_alike(struct arena *arena, const struct field *left,
                            const struct field *right)
{
    const char *first = full_name(arena, left), *second = full_name(arena, right);
    return name_ends_in(arena, first, second) || name_ends_in(arena, second, first);
}

static bool are_for_one_thing(struct arena *arena, const struct field *left,
                              const struct field *right)
{
    return left && right &&
           (text_equal_nocase(left->name, right->name) || are_named_alike(arena, left, right) ||
            (is_moment(left) && (is_moment(right) || is_written_out(right))) ||
            (is_moment(right) && is_written_out(left)));
}

/* `orders.id = customers.id`, where orders has a `customer_id`. */
static bool passes_over_foreign_key(struct arena *arena, const struct field *own,
                                    const struct field *other)
{
    if (!own || !other || own->source->relation == other->source->relation ||
        are_named_alike(arena, own, other) ||
        !name_ends_in(arena, arena_printf(arena, "%s_id", source_label(own->source)),
                      full_name(arena, own)))
        return false;
    vec_each (field, &own->source->fields)
        if (field != own && name_is_id(field->name) && are_named_alike(arena, field, other))
            return true;
    return false;
}

static bool takes_wrong_column(struct arena *arena, const struct join_keys *keys)
{
    if (keys->left.count != 1 || keys->left_fields.count != 1 || keys->right_fields.count != 1)
        return false;
    const struct field *left = column_behind_field(arena, keys->left_fields.items[0]),
                       *right = column_behind_field(arena, keys->right_fields.items[0]);
    return passes_over_foreign_key(arena, left, right) ||
           passes_over_foreign_key(arena, right, left);
}

/* Without its case, its padding and its leading zeros or, for a time, as its day. */
static const char *loosely(struct arena *arena, const char *key, const struct field *column)
{
    if (is_moment(column))
        return arena_printf(arena, "substr(cast(%s as varchar), 1, 10)", key);
    return arena_printf(arena, "ltrim(lower(trim(cast(%s as varchar))), '0')", key);
}

/* Adds both sides of each equality, spelled loosely. False if one compares different things. */
static bool loosen_keys(strings *left, strings *right, struct arena *arena, struct source *join)
{
    struct join_keys keys = join_keys_of(arena, join);
    exprs terms = expr_conjuncts(arena, join->condition);
    for (size_t i = 0; !join->condition && i < keys.left_fields.count; i++) {
        const struct field *column = column_behind_field(arena, keys.left_fields.items[i]);
        if (!are_for_one_thing(arena, column,
                               column_behind_field(arena, keys.right_fields.items[i])))
            return false;
        vec_push(arena, left, loosely(arena, keys.left.items[i], column));
        vec_push(arena, right, loosely(arena, keys.right.items[i], column));
    }
    vec_each (term, &terms) {
        for (size_t i = 0; i < 2 && (expr_is(term, "=") || expr_is(term, "is not distinct from"));
             i++) {
            struct expr *one = term->args.items[i], *other = term->args.items[1 - i];
            if (!expr_reads_only(arena, one, join->left) ||
                !expr_reads_only(arena, other, join->right))
                continue;
            if (!are_for_one_thing(arena, column_behind(arena, one), column_behind(arena, other)))
                return false;
            vec_push(arena, left, loosely(arena, expr_sql(arena, one), column_behind(arena, one)));
            vec_push(arena, right,
                     loosely(arena, expr_sql(arena, other), column_behind(arena, one)));
        }
    }
    return true;
}

static int keys_meet(bool *meet, struct error *err, struct subject *subject,
                     const struct source *join, const strings *left, const strings *right)
{
    struct arena *arena = subject->arena;
    const char *sql = arena_printf(
        arena, "select count(*) from %s where (%s) in (select %s from %s)",
        sql_text(arena, subject->sql, join->left->span), strings_join(arena, left, ", "),
        strings_join(arena, right, ", "), sql_text(arena, subject->sql, join->right->span));
    int64_t matches;
    int rc = subject_number(&matches, err, subject, cut_at(arena, join->owner, NULL, sql));
    *meet = matches > 0;
    return rc;
}

int join_looks_right(bool *right, struct error *err, struct subject *subject, struct source *join,
                     bool is_filtered)
{
    struct join_keys keys = join_keys_of(subject->arena, join);
    *right = false;
    /* Where the keys meet, it is the join's other conditions that no row passes. */
    if (!keys.complete && keys_meet(right, err, subject, join, &keys.left, &keys.right) < 0)
        return -1;
    if (*right || takes_wrong_column(subject->arena, &keys))
        return 0;
    strings left_values = {0}, right_values = {0};
    if (!loosen_keys(&left_values, &right_values, subject->arena, join)) {
        *right = is_filtered;
        return 0;
    }
    bool meet_loosely;
    int rc = keys_meet(&meet_loosely, err, subject, join, &left_values, &right_values);
    *right = !meet_loosely;
    return rc;
}
