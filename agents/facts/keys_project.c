/* Keys carried from model to model. */
#include "agents/facts/keys.h"
#include "agents/facts/workspace.h"

/* Each model of a chain takes some of the stack. Past this many, only YML counts. */
enum { CHAIN_LIMIT = 50 };

struct inheritance {
    struct workspace *workspace;
    int depth;
};

static key_list node_keys(struct inheritance heir, const struct dbt_node *node);

static key_list relation_keys(void *context, const struct source *table)
{
    const struct inheritance *heir = context;
    const struct dbt_node *node = workspace_node_of(heir->workspace, table);
    if (!node)
        return (key_list){0};
    /* An ephemeral model's SQL is in the statement itself. */
    return table->query ? keys_declared(heir->workspace->arena, node) : node_keys(*heir, node);
}

static void add_inferred(key_list *keys, struct inheritance heir, const struct dbt_node *node)
{
    struct workspace *workspace = heir.workspace;
    struct error ignored; /* SQL that cannot be read gives no key */
    struct key_finder finder = {arena_new(), relation_keys, .context = &heir};
    struct sql_resolver resolver = sql_catalog_resolver(workspace->catalog);
    resolver.can_describe = false;
    struct sql *sql =
        db_read_sql(&ignored, finder.arena, workspace->db, dbt_node_query(node), &resolver);
    if (sql)
        *keys = keys_of_table_from(workspace->arena, &finder, sql->root, CERTAINTY_GUESSED);
    arena_free(finder.arena);
}

static key_list node_keys(struct inheritance heir, const struct dbt_node *node)
{
    struct workspace *workspace = heir.workspace;
    key_list *keys = map_get(&workspace->keys, node->id);
    if (keys)
        return *keys;
    keys = NEW(workspace->arena, key_list);
    *keys = keys_declared(workspace->arena, node);
    if (heir.depth++ == CHAIN_LIMIT)
        return *keys;
    map_put(workspace->arena, &workspace->keys, node->id, keys);
    /* What an incremental model's query gives is not what its table holds. */
    bool is_its_query =
        dbt_node_is(node, "table") || dbt_node_is(node, "view") || dbt_node_is(node, "ephemeral");
    if (!keys->count && is_its_query && !node->is_python && dbt_node_query(node))
        add_inferred(keys, heir, node);
    return *keys;
}

key_list keys_of_node(struct workspace *workspace, const struct dbt_node *node)
{
    return node_keys((struct inheritance){workspace, 0}, node);
}

struct key_finder key_finder_in(struct arena *arena, struct workspace *workspace)
{
    struct inheritance *heir = NEW(arena, struct inheritance);
    heir->workspace = workspace;
    return (struct key_finder){arena, relation_keys, .context = heir};
}
