/* The term of an expression: equal for the spellings that mean the same. */
#include <stdlib.h>
#include <string.h>

#include "agents/reviewer/term.h"
#include "agents/reviewer/types.h"
#include "lib/base/digest.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

/* `a > b` is `b < a`, and now() is the keyword. */
static uint64_t digest_operation(const struct expr *expr)
{
    /* Of a date, BigQuery's DATETIME_TRUNC and the like give another type than DATE_TRUNC. */
    if (expr->spelling && (text_starts_with(expr->spelling, "datetime_") ||
                           text_starts_with(expr->spelling, "timestamp_")))
        return digest_name(expr->spelling);
    const char *turned = expr->name && *expr->name == '>' ? comparison_turned(expr->name) : NULL;
    return digest_name(turned ? turned : expr_is(expr, "now") ? "current_timestamp" : expr->name);
}

/* Whether a person could still read the argument in the result. */
static bool reveals_argument(const struct expr *expr, size_t index)
{
    if (expr->kind == EXPR_CASE)
        return index % 2 == 1 || index + 1 == expr->args.count;
    return TEXT_IS_ANY(expr->name, "lower", "upper", "trim", "ltrim", "rtrim", "||", "concat",
                       "concat_ws", "coalesce", "nullif", "replace", "regexp_replace", "initcap",
                       "min", "max", "any_value", "first", "last", "array_agg", "string_agg", "lag",
                       "lead", "first_value", "last_value", "struct_pack") ||
           (index == 0 && TEXT_IS_ANY(expr->name, "max_by", "min_by"));
}

bool text_is_of_this_run(struct arena *arena, const struct review *review,
                         const struct dbt_node *node, const char *text)
{
    enum { DAY_LENGTH = sizeof "2024-01-31" - 1 };
    for (enum side side = BASE; side <= HEAD; side++) {
        const struct manifest *manifest = review->manifest[side];
        const char *started = manifest->run_started_at;
        if (text_equal(text, manifest->invocation_id) ||
            (started && strncmp(text, started, DAY_LENGTH) == 0))
            return (dbt_node_jinja_inputs(arena, node) & JINJA_READS_CLOCK) &&
                   !text_mentions(node->raw_code, text);
    }
    return false;
}

static struct term constant_term(const struct shape_reader *reader, const struct expr *expr)
{
    const char *text = expr->name;
    if (!expr->is_string && strchr(text, '.')) /* 1.50 is 1.5 */
        text = arena_printf(reader->scratch, "%#.21Lg", strtold(text, NULL));
    if (expr->is_string && text_is_of_this_run(reader->scratch, reader->review,
                                               reader->pair->node[reader->side], text))
        text = "this run";
    const struct expr *parent = expr->parent;
    /* `'1'::int` is `1::int`. */
    bool is_text = expr->is_string && !(parent && parent->kind == EXPR_CAST);
    uint64_t kind = (uint64_t)expr->kind * 2 + is_text;
    return (struct term){.value = digest_mix(kind, digest_64(text, strlen(text))),
                         .is_constant = true};
}

static struct term column_term(struct shape_reader *reader, struct expr *expr)
{
    struct term term = {.value = digest_name(expr->name), .is_copy = true};
    if (expr->is_parameter)
        return term;
    if (!expr->field) {
        vec_push(reader->arena, &term.reads,
                 (struct column_read){NULL, arena_strdup(reader->arena, expr->name), true});
        return term;
    }
    term = term_of_field(reader, expr->field);
    /* Of a struct: `address.city`. */
    for (size_t i = expr->path.count - expr->members; i < expr->path.count; i++) {
        term.value = digest_mix(term.value, digest_name(expr->path.items[i]));
        term.type = NULL;
    }
    return term;
}

/* Where 7 / 2 is 3, `7::numeric / 2` is another value and not merely a wider type. */
static bool ends_integer_division(const struct shape_reader *reader, const struct expr *cast,
                                  const char *operand_type)
{
    return reader->review->db->dialect->divides_integers && expr_is(cast->parent, "/") &&
           operand_type && type_family_of(operand_type) == TYPE_INTEGER &&
           type_family_of(cast->name) != TYPE_INTEGER;
}

static struct term cast_term(struct shape_reader *reader, struct expr *expr)
{
    struct term inner = term_of_expr(reader, expr->args.items[0]);
    struct term term = {.value = expr->is_try ? digest_mix(inner.value, 1) : inner.value,
                        .type = arena_strdup(reader->arena, expr->name),
                        .is_copy = inner.is_copy,
                        .is_constant = inner.is_constant};
    if (ends_integer_division(reader, expr, inner.type))
        term.value = digest_mix(term.value, digest_name("fraction"));
    term_absorb(reader->arena, &term, &inner, true);
    vec_push(reader->arena, &term.casts,
             (struct cast){inner.value, inner.type, term.type, inner.is_constant});
    return term;
}

static void add_subquery(struct shape_reader *reader, struct term *term, const struct expr *expr)
{
    const struct row_set *rows = rows_of_query(reader, expr->subquery);
    term->value = digest_mix(term->value, facts_digest(&rows->facts));
    vec_each (fact, &rows->facts)
        term_absorb(reader->arena, term, &(struct term){.reads = fact->reads, .casts = fact->casts},
                    false);
    if (expr_is(expr, "exists"))
        return;
    vec_each (output, &expr->subquery->outputs) {
        struct term part = term_of_output(reader, output);
        term->value = digest_mix(term->value, part.value);
        term_absorb(reader->arena, term, &part, expr_is(expr, "scalar"));
    }
}

static void add_arguments(struct shape_reader *reader, struct term *term, const struct expr *expr)
{
    const char *name = expr->kind == EXPR_OPERATOR ? expr->name : "";
    bool is_unordered = TEXT_IS_ANY(name, "and", "or", "=", "<>", "+", "*", "is distinct from",
                                    "is not distinct from");
    bool is_mirrored = TEXT_IS_ANY(name, ">", ">=");
    uint64_t sum = 0;
    vec_each (argument, &expr->args) {
        struct term part = term_of_expr(reader, argument);
        uint64_t position = is_unordered             ? 0
                            : text_equal(name, "in") ? argument_index > 0
                            : is_mirrored            ? 1 - argument_index
                                                     : argument_index;
        /* An argument's alias is a struct's field or a parameter's name. */
        sum += digest_mix(position + digest_name(argument->alias), part.value);
        term_absorb(reader->arena, term, &part, reveals_argument(expr, argument_index));
        if (!argument_index)
            term->type = type_of_call(expr->name, part.type);
    }
    term->value = digest_mix(term->value, sum);
}

static void add_window(struct shape_reader *reader, struct term *term, const struct expr *expr)
{
    vec_each (key, &expr->partitions) {
        struct term part = term_of_expr(reader, key);
        term->value += digest_mix(digest_name("partition"), part.value);
        term_absorb(reader->arena, term, &part, false);
    }
    term->is_rank = expr_is_rank(expr);
}

/* What a window or an aggregate gives depends on the rows that reach it. */
static uint64_t rows_seen(struct shape_reader *reader, const struct expr *expr)
{
    const struct row_set *rows = rows_of_query(reader, expr->query);
    if (expr->kind == EXPR_WINDOW)
        return rows->seen_by_windows;
    /* A filter that can stand on either side of a grouping means the same on both. */
    uint64_t sum = 0;
    vec_each (fact, &rows->facts)
        sum += fact->kind == FACT_INPUT ? fact->value : 0;
    return sum;
}

/* `desc nulls last` is `desc` on DuckDB, and another order on PostgreSQL. */
static uint64_t direction_number(const struct shape_reader *reader, const struct expr *key)
{
    const struct dialect *dialect = reader->review->db->dialect;
    bool descends = text_mentions(key->direction, "desc");
    bool nulls_first = text_mentions(key->direction, "nulls")
                           ? text_mentions(key->direction, "first")
                       : descends ? dialect->nulls_are_greatest
                                  : dialect->nulls_are_least;
    return 2U * descends + nulls_first;
}

void term_add_order(struct shape_reader *reader, struct term *term, const exprs *keys)
{
    vec_each (key, keys) {
        struct term part = term_of_expr(reader, key);
        term->value = digest_mix(term->value, part.value + direction_number(reader, key));
        term_absorb(reader->arena, term, &part, false);
    }
}

/* count(1) is count(*). */
static bool counts_rows(const struct expr *expr)
{
    const struct expr *counted = expr->args.count ? expr->args.items[0] : NULL;
    return counted && text_equal(expr->name, "count") && !expr->distinct &&
           (counted->kind == EXPR_CONSTANT || (counted->kind == EXPR_STAR && !counted->path.count));
}

static struct term call_term(struct shape_reader *reader, struct expr *expr)
{
    struct term term = {.value = digest_operation(expr) + expr->distinct,
                        .type = type_of_call(expr->name, NULL)};
    if (expr->kind == EXPR_STAR)
        term.value = digest_name(span_excerpt(reader, expr->query->sql, expr->span));
    if (expr->args.count && !counts_rows(expr))
        add_arguments(reader, &term, expr);
    if (expr->detail)
        term.value = digest_mix(term.value, digest_name(expr->detail));
    if (expr->subquery)
        add_subquery(reader, &term, expr);
    term_add_order(reader, &term, &expr->orders);
    if (expr->filter) {
        struct term part = term_of_expr(reader, expr->filter);
        term.value = digest_mix(part.value, term.value);
        term_absorb(reader->arena, &term, &part, false);
    }
    if (expr->kind == EXPR_WINDOW)
        add_window(reader, &term, expr);
    if (expr->kind == EXPR_WINDOW || expr_is_aggregate(expr))
        term.context += rows_seen(reader, expr);
    return term;
}

/* `not x = y` as `x <> y`; false for any other expression. */
static bool without_not(struct expr *plain, const struct expr *expr)
{
    static const char *const opposites[][2] = {{"=", "<>"},
                                               {"is distinct from", "is not distinct from"}};
    if (!expr_is(expr, "not") || expr->args.count != 1)
        return false;
    *plain = *expr->args.items[0];
    for (size_t i = 0; i < COUNT_OF(opposites) * 2; i++) {
        if (expr_is(plain, opposites[i / 2][i % 2])) {
            plain->name = opposites[i / 2][1 - i % 2];
            return true;
        }
    }
    return false;
}

struct term term_of_expr(struct shape_reader *reader, struct expr *expr)
{
    struct expr plain;
    if (without_not(&plain, expr))
        return call_term(reader, &plain);
    if (expr->output)
        return term_of_output(reader, expr->output);
    switch (expr->kind) {
    case EXPR_COLUMN:
        return column_term(reader, expr);
    case EXPR_CONSTANT:
    case EXPR_NULL:
        return constant_term(reader, expr);
    case EXPR_CAST:
        return cast_term(reader, expr);
    default:
        return call_term(reader, expr);
    }
}
