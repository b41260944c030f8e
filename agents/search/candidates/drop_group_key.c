/* A key that splits every group leaves the GROUP BY and the select list, or is cut to its day. */
#include "agents/facts/row_values.h"
#include "agents/search/candidate.h"
#include "agents/search/candidates/removal.h"

/* With the comma that parts it from a neighbour. */
static void remove_item(patches *list, struct arena *arena, const exprs *items, size_t index)
{
    struct span own = items->items[index]->item_span;
    if (index)
        own.start = items->items[index - 1]->item_span.end;
    else
        own.end = items->items[1]->item_span.start;
    const struct sql *sql = items->items[index]->query->sql;
    /* An ordinal after it is written anew, so it cannot serve as the edge. */
    if (!index && items->items[1]->kind == EXPR_CONSTANT)
        own.end = sql->tokens->list.items[tokens_at(sql->tokens, own.end) - 1].span.end;
    patch_remove(arena, list, sql, own);
}

static bool is_key(const struct expr *expr, const struct expr *key)
{
    return expr->field == key->field || (expr->output && expr->output->field == key->field);
}

static void renumber(patches *list, struct subject *subject, const exprs *keys,
                     const struct output *removed)
{
    vec_each (key, keys) {
        bool is_later = false;
        vec_each (output, &key->query->outputs) {
            if (is_later && key->output == output && key->kind == EXPR_CONSTANT)
                patch_replace(subject->arena, list, key->span,
                              spell_number(subject->speller, (int64_t)output_index));
            is_later |= output == removed;
        }
    }
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    struct query *query = suspect->query;
    const struct speller *speller = speller_for(subject, query);
    const struct expr *key = suspect->operand;
    const char *name = key->field->name, *day = SPELL(speller, AS_DAY, PATCH_HOLE);
    struct remedy dropped = {arena_printf(arena, "take %s out of the groups", name),
                             .query = query},
                  by_day = {arena_printf(arena, "group by the day of %s", name), .query = query};
    vec_each (group, &query->groups) {
        if (is_key(group, key))
            remove_item(&dropped.patches, arena, &query->groups, group_index);
        if (group->field == key->field)
            patch_around(arena, &by_day.patches, group->span, day);
    }
    vec_each (item, &query->items) {
        if (!is_key(item, key) || query->items.count < 2)
            continue;
        remove_item(&dropped.patches, arena, &query->items, item_index);
        patch_around(arena, &by_day.patches, item->span,
                     item->alias ? day : SPELL(speller, NAMED, day, spell_name(speller, name)));
        vec_each (output, &query->outputs) {
            if (output->item != item)
                continue;
            renumber(&dropped.patches, subject, &query->groups, output);
            renumber(&dropped.patches, subject, &query->orders, output);
        }
    }
    vec_push(arena, found, dropped);
    if (operand_family(suspect->operand) == TYPE_TIMESTAMP)
        vec_push(arena, found, by_day);
}

const struct candidate candidate_drop_group_key = {"idle-group", propose};
