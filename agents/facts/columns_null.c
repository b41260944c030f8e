/* Whether a value can be NULL. */
#include "agents/facts/columns.h"
#include "lib/base/text.h"

enum { CHAIN_LIMIT = 200 }; /* outputs followed, since each takes some of the stack */

struct null_search {
    struct arena *arena;
    struct workspace *workspace;
    struct map outputs;
    int depth;
};

static enum certainty output_not_null(struct null_search *search, struct output *output);

static enum certainty stronger(enum certainty left, enum certainty right)
{
    return left < right ? right : left;
}

static bool is_filtered_to_values(struct arena *arena, const struct field *field)
{
    exprs conjuncts = expr_conjuncts(arena, field->source->owner->where);
    vec_each (test, &conjuncts)
        if (test->kind == EXPR_OPERATOR &&
            TEXT_IS_ANY(test->name, "is not null", "=", "<>", "<", "<=", ">", ">=", "between",
                        "in") &&
            test->args.items[0]->field == field)
            return true;
    return false;
}

static enum certainty field_not_null(struct null_search *search, struct field *field)
{
    if (is_filtered_to_values(search->arena, field))
        return CERTAINTY_PROVEN;
    if (field->twin || source_padded_by(field->source))
        return CERTAINTY_NONE;
    struct node_column column = field_node_column(search->workspace, field);
    const struct dbt_column *declared =
        column.node ? dbt_node_column(column.node, column.name) : NULL;
    enum certainty own = field->output ? output_not_null(search, field->output) : CERTAINTY_NONE;
    if (declared && declared->not_null)
        return stronger(own, CERTAINTY_DECLARED);
    if (field->output)
        return own;
    return certainty_weaker(CERTAINTY_DECLARED,
                            output_not_null(search, node_column_output(search->workspace, column)));
}

static enum certainty expr_not_null(struct null_search *search, struct expr *expr)
{
    if (expr->output)
        return output_not_null(search, expr->output);
    if (expr->field)
        return text_equal_nocase(expr->field->name, expr->name)
                   ? field_not_null(search, expr->field)
                   : CERTAINTY_NONE;
    if (expr->kind == EXPR_CONSTANT || expr_is_rank(expr) || expr_is(expr, "count") ||
        expr_is(expr, "is null") || expr_is(expr, "is not null") || expr_is(expr, "exists"))
        return CERTAINTY_PROVEN;
    bool needs_one = expr_is(expr, "coalesce");
    bool needs_all =
        expr->kind == EXPR_CASE || (expr->kind == EXPR_CAST && !expr->is_try) ||
        (expr->kind == EXPR_OPERATOR && TEXT_IS_ANY(expr->name, "+", "-", "*", "||")) ||
        (expr->kind == EXPR_CALL && expr->query->groups.count && !expr->filter &&
         TEXT_IS_ANY(expr->name, "sum", "min", "max", "avg"));
    if (!needs_one && !needs_all)
        return CERTAINTY_NONE;
    enum certainty certainty = needs_all ? CERTAINTY_PROVEN : CERTAINTY_NONE;
    vec_each (operand, &expr->args)
        if (expr->kind != EXPR_CASE || operand_index % 2 || operand_index + 1 == expr->args.count)
            certainty = (needs_all ? certainty_weaker : stronger)(certainty,
                                                                  expr_not_null(search, operand));
    return certainty;
}

static enum certainty output_not_null(struct null_search *search, struct output *output)
{
    if (!output || output->query->has_grouping_sets || search->depth == CHAIN_LIMIT)
        return CERTAINTY_NONE;
    const char *key = map_key_of(search->arena, output);
    enum certainty *known = map_get(&search->outputs, key);
    if (known)
        return *known;
    map_put(search->arena, &search->outputs, key, known = NEW(search->arena, enum certainty));
    search->depth++;
    enum certainty certainty = output->expr    ? expr_not_null(search, output->expr)
                               : output->field ? field_not_null(search, output->field)
                                               : CERTAINTY_NONE;
    if (output->branches.count && output->branches.count == output->query->branches.count)
        certainty = CERTAINTY_PROVEN;
    vec_each (branch, &output->branches)
        certainty = certainty_weaker(certainty, output_not_null(search, branch));
    search->depth--;
    return *known = certainty;
}

enum certainty output_is_not_null(struct workspace *workspace, struct output *output)
{
    struct null_search search = {.arena = arena_new(), .workspace = workspace};
    enum certainty certainty = output_not_null(&search, output);
    arena_free(search.arena);
    return certainty;
}
