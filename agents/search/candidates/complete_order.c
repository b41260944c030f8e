/* The order of a running total, or of a LIMIT, ends with a key of its rows. */
#include "agents/facts/windows.h"
#include "agents/search/proposal.h"
#include "lib/sql/edit.h"

/* What tells the query's rows apart, and the order lacks. */
static const char *missing_keys(struct subject *subject, struct query *query, const exprs *orders,
                                const exprs *partitions)
{
    struct arena *arena = subject->arena;
    strings names = {0};
    vec_each (key, &query->keys)
        if (!exprs_have_alike(arena, orders, key) && !exprs_have_alike(arena, partitions, key))
            vec_push(arena, &names, expr_sql(arena, key));
    key_list keys = query->aggregates ? (key_list){0} : keys_of_source(&subject->keys, query->from);
    if (keys.count)
        vec_each (field, &keys.items[0].fields)
            vec_push(arena, &names, edit_field_name(arena, field));
    /* With no key known, the first column is the likeliest. The search measures it. */
    if (!names.count && !query->aggregates && query->from->fields.count)
        vec_push(arena, &names, edit_field_name(arena, query->from->fields.items[0]));
    return names.count ? spell_list(subject->speller, &names) : NULL;
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct arena *arena = subject->arena;
    struct query *query = suspect->query;
    struct expr *window = suspect->expr;
    const char *keys = missing_keys(subject, query, window ? &window->orders : &query->orders,
                                    window ? &window->partitions : &(exprs){0});
    if (!keys)
        return;
    const char *more = arena_printf(arena, ", %s", keys);
    exprs windows = window ? windows_written_like(arena, window) : (exprs){0};
    patches list = {0};
    vec_each (other, &windows)
        if (!expr_is_rank(other))
            patch_after(arena, &list, other->orders.items[other->orders.count - 1]->item_span,
                        more);
    if (!window)
        patch_after(arena, &list, query->orders.items[query->orders.count - 1]->item_span, more);
    remedies_add(found, subject, query, arena_printf(arena, "break ties by %s", keys), list);
}

const struct candidate candidate_complete_order = {"running-total-ties limit-through-tie", propose};
