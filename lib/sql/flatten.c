#include "lib/sql/flatten.h"

#include "lib/base/buf.h"
#include "lib/base/map.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"
#include "lib/sql/inspect.h"

struct flattening {
    struct arena *arena;
    const struct sql *sql;
    bool shares;
    struct buf ctes;
    struct map by_text, by_cte; /* their new names */
    size_t count;
};

/* `definition` is what follows a CTE's name. */
static const char *add_cte(struct flattening *flattening, const char *definition, bool may_share)
{
    const char *name = may_share ? map_get(&flattening->by_text, definition) : NULL;
    if (name)
        return name;
    name = arena_printf(flattening->arena, "_flat_%zu", ++flattening->count);
    map_put(flattening->arena, &flattening->by_text, definition, name);
    buf_separate(&flattening->ctes, ",\n");
    buf_add(&flattening->ctes, name);
    buf_add(&flattening->ctes, definition);
    return name;
}

static const char *new_name(struct flattening *flattening, const struct source *table)
{
    struct arena *arena = flattening->arena;
    if (table->cte)
        return map_get(&flattening->by_cte, map_key_of(arena, table->cte));
    if (!flattening->shares || !table->relation || !table->relation->is_view ||
        table->owner->is_correlated)
        return NULL;
    return add_cte(flattening, arena_printf(arena, " as (select * from %s)", table->relation->sql),
                   true);
}

/* Takes each WITH out of a query, and points its tables at their new names. False if it draws
 * random values, which no two readers may share. */
static bool redirect(patches *changes, struct flattening *flattening, const struct query *query)
{
    struct arena *arena = flattening->arena;
    const struct tokens *tokens = flattening->sql->tokens;
    bool is_steady = true;
    if (query->ctes.count) {
        struct span with =
            tokens->list.items[tokens_at(tokens, query->ctes.items[0]->span.start) - 1].span;
        with.end = tokens->list
                       .items[tokens_at(tokens, query->ctes.items[query->ctes.count - 1]->span.end)]
                       .span.start;
        patch_replace(arena, changes, with, "");
    }
    vec_each (branch, &query->branches)
        is_steady &= redirect(changes, flattening, branch);
    vec_each (expr, &query->exprs) {
        is_steady &= !(expr_volatility(expr) & VOLATILE_CHANCE);
        if (expr->subquery)
            is_steady &= redirect(changes, flattening, expr->subquery);
    }
    vec_each (table, &query->tables) {
        const char *name = new_name(flattening, table);
        is_steady &= !table->is_sampled;
        if (name)
            patch_redirect_source(arena, changes, table, name);
        else if (table->query)
            is_steady &= redirect(changes, flattening, table->query);
    }
    return is_steady;
}

/* The table of `name as (select * from table)`; else NULL. */
static const struct source *only_table(const struct cte *cte)
{
    const struct query *query = cte->query;
    const struct source *table = query->from;
    struct range all = span_range(query->sql->tokens, cte->span);
    if (!table || (!table->cte && !table->relation) || query->items.count != 1 ||
        !query->items.items[0]->star)
        return NULL;
    return all.end - all.first == 7 + 2 * (int)table->path.count - 1 ? table : NULL;
}

static const char *move_cte(struct flattening *flattening, const struct cte *cte)
{
    struct arena *arena = flattening->arena;
    const struct sql *sql = flattening->sql;
    const struct source *table = only_table(cte);
    const char *name = table ? new_name(flattening, table) : NULL;
    if (name || (table && !table->relation->is_view))
        return name ? name : table->relation->sql;
    patches changes = {0};
    bool is_steady = redirect(&changes, flattening, cte->query);
    struct span definition = {
        sql->tokens->list.items[tokens_at(sql->tokens, cte->span.start)].span.end, cte->span.end};
    return add_cte(flattening, patches_apply(arena, sql->text, definition, &changes),
                   flattening->shares && is_steady);
}

static bool can_move_ctes(const struct sql *sql)
{
    bool has_cte = false;
    vec_each (query, &sql->queries) {
        has_cte |= query->cte != NULL;
        if (query->has_recursive_ctes || (query->cte && query->is_correlated))
            return false;
    }
    return has_cte && !sql->opaque_count;
}

const char *sql_flattened(struct arena *arena, const struct sql *sql, bool shares)
{
    if (!can_move_ctes(sql))
        return NULL;
    struct flattening flattening = {arena, sql, shares, .ctes = buf_new(arena)};
    vec_each (query, &sql->queries)
        if (query->cte && query->is_live)
            map_put(arena, &flattening.by_cte, map_key_of(arena, query->cte),
                    move_cte(&flattening, query->cte));
    patches changes = {0};
    redirect(&changes, &flattening, sql->root);
    const char *body = patches_apply(arena, sql->text, sql->root->span, &changes);
    return flattening.count ? arena_printf(arena, "with %s\n%s", flattening.ctes.text, body) : body;
}
