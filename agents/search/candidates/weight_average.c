/* An average of averages, or of ratios, is weighted by the size of each. */
#include "agents/search/proposal.h"
#include "lib/sql/edit.h"

/* The column beside `field` that holds this value of the definition's query, or a count of its
 * rows. */
static const char *column_holding(struct subject *subject, const struct field *field,
                                  struct expr *value, bool or_its_count)
{
    struct arena *arena = subject->arena;
    const char *found = NULL;
    struct expr *wanted = or_its_count ? value : expr_computation(subject->workspace, value);
    vec_each (other, &field->source->fields) {
        struct expr *held =
            expr_computation(subject->workspace, &(struct expr){.name = "", .field = other});
        if (held->query != wanted->query)
            continue;
        if (!or_its_count
                ? exprs_alike(arena, held, wanted)
                : expr_is(held, "count") && !held->distinct && !held->filter &&
                      (held->args.count ? exprs_alike(arena, held->args.items[0], wanted) ||
                                              (!found && held->args.items[0]->kind != EXPR_CASE)
                                        : !found))
            found = edit_field_name(arena, other);
    }
    return found;
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    struct expr *call = suspect->expr, *definition = suspect->operand, *value = call->args.items[0];
    if (!value->field || call->filter)
        return;
    bool is_ratio = expr_is(definition, "/");
    struct expr *size = definition->args.items[is_ratio];
    const char *weight = column_holding(subject, value->field, size, !is_ratio);
    patches list = {0};
    if (!weight && value->field->output && value->field->output->query == definition->query) {
        const char *sql = expr_sql(arena, expr_core(size));
        weight = spell_name(speller, arena_printf(arena, "%s_weight", value->field->name));
        edit_add_item(arena, &list, definition->query, NULL,
                      SPELL(speller, NAMED, is_ratio ? sql : SPELL(speller, VALUES, sql), weight),
                      NULL);
    }
    if (!weight)
        return;
    const char *total = SPELL(speller, SUM, weight);
    const char *mean =
        SPELL(speller, DIVIDED,
              SPELL(speller, SUM, SPELL(speller, TIMES, expr_sql(arena, value), weight)),
              is_ratio ? SPELL(speller, UNLESS_ZERO, total) : total);
    bool is_operand = call->parent && call->parent->kind == EXPR_OPERATOR;
    bool is_cast = call->parent && call->parent->kind == EXPR_CAST &&
                   call->parent->span.start == call->span.start;
    patch_replace(arena, &list, call->span,
                  is_operand || is_cast ? SPELL(speller, BRACKETED, mean) : mean);
    remedies_add(found, subject, NULL,
                 arena_printf(arena, "weight %s by %s", value->field->name, weight), list);
}

const struct candidate candidate_weight_average = {"average-of-averages", propose};
