/* In place of a sum of distinct counts: the query below keeps the counted column as one more key,
 * and the query above counts it. */
#include "agents/facts/carry.h"
#include "agents/search/proposal.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"

/* Whether the call gives the same over finer groups of `below`. */
static bool survives_finer_groups(const struct expr *call, const struct query *below)
{
    struct field *field = call->args.count == 1 ? expr_core(call->args.items[0])->field : NULL;
    if (!field || !field->output || field->output->query != below)
        return false;
    if (!field->output->reads_many_rows)
        return call->distinct || TEXT_IS_ANY(call->name, "min", "max");
    const struct expr *inner = field->output->expr;
    return !call->distinct && !inner->distinct && TEXT_IS_ANY(call->name, "sum", "min", "max") &&
           (expr_is(inner, call->name) || (expr_is(call, "sum") && expr_is(inner, "count")));
}

static bool sums(const struct expr *call, const struct field *field)
{
    return expr_is(call, "sum") && call->args.count == 1 && call->args.items[0]->field == field;
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    const struct expr *count = suspect->operand, *thing = count->args.items[0];
    const struct query *below = count->query;
    struct field *field = suspect->expr->args.items[0]->field;
    if (!field || !field->output || field->output->expr != count || !thing->field ||
        count->filter || below->having || below->qualify || below->limited ||
        !sums(suspect->expr, field) || (field->source->cte && field->source->cte->uses > 1))
        return;
    /* A later ordinal would keep its place, as the item is replaced and not removed. */
    const char *key = expr_sql(arena, thing);
    const char *recount = SPELL(speller, DISTINCT_VALUES,
                                edit_field_name(arena, &(struct field){.name = thing->field->name,
                                                                       .source = field->source}));
    patches list = {0};
    vec_each (expr, &suspect->query->exprs) {
        bool filters_by_total = expr->field && expr->field->output &&
                                expr->field->output->reads_many_rows &&
                                expr->clause != CLAUSE_SELECT && expr->clause != CLAUSE_HAVING;
        if (sums(expr, field))
            patch_replace(arena, &list, expr->span, recount);
        else if (filters_by_total ||
                 (expr_is_aggregate(expr) && !survives_finer_groups(expr, below)))
            return;
    }
    patch_replace(arena, &list, count->item_span, key);
    if (edit_group_also_by(speller, &list, below, key))
        remedies_add(found, subject, NULL,
                     arena_printf(arena, "count %s again, from the rows below", thing->field->name),
                     list);
}

const struct candidate candidate_count_again = {"sum-of-distincts", propose};
