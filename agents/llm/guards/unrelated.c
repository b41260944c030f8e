/* The draft leaves alone the calculation of each column that no FAIL is about. A repair of the rows
 * may still aggregate such a column, and give it a default. */
#include "agents/llm/guards/draft.h"
#include "lib/base/text.h"

static bool fail_names(const struct draft *draft, const char *name)
{
    json_each (fail, draft->fails)
        if (text_mentions(json_text(fail, "about"), name) ||
            text_equal_nocase(json_text(fail, "column"), name) ||
            text_mentions(json_text(json_get(fail, "location"), "text"), name))
            return true;
    return false;
}

/* The fault may lie in a CTE's column that this one is made from. */
static bool is_at_fault(const struct draft *draft, const char *name, const struct lineage *lineage)
{
    vec_each (expr, &lineage->exprs)
        if (expr->alias && fail_names(draft, expr->alias))
            return true;
    return fail_names(draft, name);
}

/* NULL for an expression that computes nothing from a value. */
static const char *step_name(const struct expr *expr)
{
    if (expr->clause != CLAUSE_SELECT || expr_is_aggregate(expr) || expr_is(expr, "coalesce"))
        return NULL;
    if (expr->kind == EXPR_CONSTANT)
        return expr->parent && step_name(expr->parent) ? expr->name : NULL;
    if (expr->kind == EXPR_CASE)
        return "case";
    return expr->kind == EXPR_CALL || expr->kind == EXPR_OPERATOR || expr->kind == EXPR_CAST
               ? expr->name
               : NULL;
}

static strings steps_of(struct arena *arena, const struct lineage *lineage)
{
    strings steps = {0};
    vec_each (expr, &lineage->exprs)
        if (step_name(expr))
            strings_add_once(arena, &steps, step_name(expr));
    strings_sort(&steps);
    return steps;
}

int guard_unrelated(struct error *err, struct draft *draft)
{
    struct arena *arena = draft->arena;
    if (!draft->old_columns || draft_mends_meaning(draft))
        return 0;
    vec_each (output, &draft->sql->root->outputs) {
        struct output *old = output_counterpart(draft->old_sql, output);
        if (!old)
            continue;
        struct lineage before = lineage_of_output(arena, old);
        struct lineage after = lineage_of_output(arena, output);
        strings was = steps_of(arena, &before), is = steps_of(arena, &after);
        if (!is_at_fault(draft, output->name, &before) &&
            !text_equal(strings_join(arena, &was, "\n"), strings_join(arena, &is, "\n")))
            return error_set(err, "it changes how %s is computed, and no FAIL is about that column",
                             output->name);
    }
    return 0;
}
