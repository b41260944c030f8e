#include "agents/compare.h"
#include "agents/reviewer/data.h"
#include "lib/sql/patch.h"

enum { CHAIN_LIMIT = 100 };

static bool is_built(const struct versions *versions, const struct dbt_node *node)
{
    return !node || !dbt_node_has_relation(node) ||
           catalog_find(versions->catalog, node->database, node->schema, node->alias);
}

/* The model that this table is, if its rows must be computed and not read. */
static struct pair *model_to_inline(const struct versions *versions, const struct source *table,
                                    enum side side)
{
    const struct review *review = versions->review;
    size_t count = table->path.count;
    if (table->kind != SOURCE_RELATION || count < 2)
        return NULL;
    const char *const *end = table->path.items + count;
    const struct dbt_node *node =
        manifest_by_relation(review->manifest[side], count > 2 ? end[-3] : NULL, end[-2], end[-1]);
    if (!node || node->kind != DBT_MODEL || node->is_python)
        return NULL;
    struct pair *pair = pair_of(review, side, node);
    bool is_readable = !map_get(versions->disturbed, node->id) &&
                       is_built(versions, pair->node[BASE]) && is_built(versions, pair->node[HEAD]);
    return is_readable ? NULL : pair;
}

static const char *add_model(struct error *err, struct versions *versions, struct pair *pair,
                             enum side side, int depth);

static int redirect_tables(patches *changes, struct error *err, struct versions *versions,
                           const struct query *query, struct pair *owner, enum side side, int depth)
{
    struct arena *arena = versions->arena;
    vec_each (table, &query->tables) {
        struct pair *parent = model_to_inline(versions, table, side);
        if (!parent || parent == owner)
            continue;
        const char *name = add_model(err, versions, parent, side, depth + 1);
        if (!name)
            return -1;
        patch_replace(arena, changes, table->name_span,
                      table->has_alias ? name
                                       : arena_printf(arena, "%s as %s", name,
                                                      sql_quote_name(arena, table->name)));
    }
    return 0;
}

static struct sql *read_model(struct error *err, const struct versions *versions,
                              const struct dbt_node *node, int depth)
{
    struct sql *sql = NULL;
    if (depth > CHAIN_LIMIT)
        error_set(err, "more than %d changed or unbuilt models lie in one chain", CHAIN_LIMIT);
    else if (node->is_python || !dbt_node_query(node))
        error_set(err, "%s has no compiled SQL", node->name);
    else if (!(sql = sql_read(err, versions->arena, versions->review->db, dbt_node_query(node),
                              NULL)))
        error_context(err, "%s", node->name);
    return sql;
}

static const char *add_model(struct error *err, struct versions *versions, struct pair *pair,
                             enum side side, int depth)
{
    struct arena *arena = versions->arena;
    const struct dbt_node *node = pair->node[side];
    const char *name = arena_printf(arena, "__%s_%zu", side == BASE ? "base" : "head", node->index);
    if (map_get(&versions->defined, name))
        return name;
    struct sql *sql = read_model(err, versions, node, depth);
    patches changes = {0};
    if (!sql)
        return NULL;
    vec_each (query, &sql->queries)
        if (redirect_tables(&changes, err, versions, query, pair, side, depth) < 0)
            return NULL;
    vec_each (output, &sql->root->outputs)
        if (!depth && output_is_volatile(arena, output))
            strings_add_once(arena, &versions->volatile_columns, output->name);
    buf_separate(&versions->ctes, ",\n");
    buf_printf(&versions->ctes, "%s as (\n%s\n)", name,
               patches_apply(arena, sql->text, sql->root->span, &changes));
    map_put(arena, &versions->defined, name, pair);
    return name;
}

const char *versions_add(struct error *err, struct versions *versions, struct pair *pair,
                         enum side side)
{
    return add_model(err, versions, pair, side, 0);
}
