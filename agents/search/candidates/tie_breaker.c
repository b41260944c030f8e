/* An order that leaves rows tied, or a list in no order, ends in a column that tells them apart. */
#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "agents/replay/orders.h"
#include "agents/search/candidate.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

enum merit { A_TIME, A_KEY, AN_ID, ANY_COLUMN, MERIT_COUNT };

static enum merit merit_of(struct subject *subject, struct field *field)
{
    if (type_is_moment(field_origin(field)->type))
        return A_TIME;
    key_list keys = keys_of_source(&subject->keys, field->source);
    vec_each (key, &keys)
        if (key.fields.count == 1 && key.fields.items[0] == field)
            return A_KEY;
    return name_is_id(subject->workspace->words, field->name) ? AN_ID : ANY_COLUMN;
}

static bool names_field(const exprs *keys, const struct field *field)
{
    vec_each (key, keys)
        if (key->field == field || (key->output && key->output->field == field))
            return true;
    return false;
}

static void add_remedy(remedies *found, struct subject *subject, const struct suspect *suspect,
                       const exprs *orders, const char *name)
{
    struct arena *arena = subject->arena;
    const struct speller *speller = speller_for(subject, suspect->query);
    const char *direction = orders->count ? orders->items[orders->count - 1]->direction : NULL;
    /* The latest of several rows is also the one that was added last. */
    const char *key =
        direction && text_starts_with(direction, "desc") ? SPELL(speller, DESCENDING, name) : name;
    struct remedy remedy = {
        .summary =
            arena_printf(arena, orders->count ? "break the ties by %s" : "order it by %s", key),
        .query = suspect->query,
        .is_ranked = true};
    exprs calls = suspect->expr ? calls_ordered_like(arena, suspect->expr) : (exprs){0};
    vec_each (call, &calls)
        patch_order(speller, &remedy.patches, call,
                    call->distinct ? expr_sql(arena, call->args.items[0]) : key);
    if (!suspect->expr && orders->count)
        patch_query_order(arena, &remedy.patches, suspect->query, key);
    vec_push(arena, found, remedy);
}

static void propose(remedies *found, struct subject *subject, const struct suspect *suspect)
{
    struct query *query = suspect->query;
    const struct expr *call = suspect->expr;
    const exprs *orders = call ? &call->orders : &query->orders;
    const exprs *groups = !call                       ? &query->distinct_on
                          : call->kind == EXPR_WINDOW ? &call->partitions
                                                      : &query->keys;
    bool sees_groups = query->aggregates && (!call || call->kind == EXPR_WINDOW);
    for (enum merit merit = 0; merit < MERIT_COUNT; merit++)
        vec_each (table, &query->tables)
            vec_each (field, &table->fields)
                if (!names_field(orders, field) && !names_field(groups, field) &&
                    (!sees_groups || names_field(&query->keys, field)) &&
                    merit_of(subject, field) == merit)
                    add_remedy(found, subject, suspect, orders,
                               edit_field_name(subject->arena, field));
}

const struct candidate candidate_tie_breaker = {"tied-order order-dependent", propose};
