/* Turns the nodes of a manifest into an ordered, indexed graph. */
#include <stdlib.h>
#include <string.h>

#include "lib/base/text.h"
#include "lib/dbt/manifest_parts.h"

static int compare_ids(const void *left, const void *right)
{
    const struct unlinked_node *a = left, *b = right;
    return strcmp(a->node->id, b->node->id);
}

static bool is_test(const struct dbt_node *node)
{
    return node->kind == DBT_TEST || node->kind == DBT_UNIT_TEST;
}

static void link_parents(struct arena *arena, const struct manifest *manifest,
                         const struct unlinked_node *unlinked)
{
    struct dbt_node *node = unlinked->node;
    vec_each (id, &unlinked->parent_ids) {
        struct dbt_node *parent = manifest_by_id(manifest, id);
        if (!parent || parent == node)
            continue;
        dbt_nodes *readers = is_test(node) ? &parent->tests : &parent->children;
        if (readers->count && readers->items[readers->count - 1] == node)
            continue;
        vec_push(arena, readers, node);
        vec_push(arena, &node->parents, parent);
    }
}

/* dbt leaves attached_node empty for a source's test, but its `model` argument names the source. */
static struct dbt_node *tested_source(struct arena *arena, const struct dbt_node *node)
{
    const char *model = json_text_or(node->test->arguments, "model", "");
    vec_each (parent, &node->parents)
        if (parent->kind == DBT_SOURCE && parent->fqn.count >= 2 &&
            strstr(model,
                   arena_printf(arena, "source('%s', '%s')",
                                parent->fqn.items[parent->fqn.count - 2], parent->bare_name)))
            return parent;
    return NULL;
}

static void attach_test(struct arena *arena, const struct manifest *manifest,
                        const struct unlinked_node *unlinked)
{
    struct dbt_test *test = unlinked->node->test;
    if (test && unlinked->attached_id)
        test->attached = manifest_by_id(manifest, unlinked->attached_id);
    else if (test)
        test->attached = tested_source(arena, unlinked->node);
}

/* Until a node is placed, its `index` counts the parents that are not. */
static void release(struct arena *arena, dbt_nodes *order, const dbt_nodes *readers)
{
    vec_each (reader, readers)
        if (--reader->index == 0)
            vec_push(arena, order, reader);
}

static int report_cycle(struct error *err, const unlinked_nodes *unlinked)
{
    const struct dbt_node *stuck = unlinked->items[0].node;
    vec_each (entry, unlinked)
        if (entry.node->index)
            stuck = entry.node;
    /* Following unplaced parents for long enough ends inside the cycle. */
    for (size_t step = 0; step < unlinked->count; step++) {
        const dbt_nodes *parents = &stuck->parents;
        vec_each (parent, parents)
            if (parent->index)
                stuck = parent;
    }
    error_format(err, "\"%s\" depends on itself, through other models", stuck->name);
    return error_hint(err, "Remove one ref() of that cycle.");
}

static int order_nodes(struct error *err, struct arena *arena, dbt_nodes *order,
                       const unlinked_nodes *unlinked)
{
    vec_each (entry, unlinked) {
        entry.node->index = entry.node->parents.count;
        if (!entry.node->index)
            vec_push(arena, order, entry.node);
    }
    for (size_t i = 0; i < order->count; i++) {
        const struct dbt_node *placed = order->items[i];
        release(arena, order, &placed->children);
        release(arena, order, &placed->tests);
    }
    if (order->count < unlinked->count)
        return report_cycle(err, unlinked);
    for (size_t i = 0; i < order->count; i++)
        order->items[i]->index = i;
    return 0;
}

static void offer_name(struct arena *arena, struct manifest *manifest, const char *name,
                       const struct dbt_node *node)
{
    if (!map_get(&manifest->by_name, name))
        map_put(arena, &manifest->by_name, name, node);
}

/* The root project keeps its names. A package's node keeps one that no other package has. */
static void index_names(struct arena *arena, struct manifest *manifest)
{
    struct map owners = {0}; /* bare name to package, or to "" when several have it */
    vec_each (node, &manifest->nodes) {
        const char *owner = map_get(&owners, node->bare_name);
        if (node->kind <= DBT_SNAPSHOT)
            map_put(arena, &owners, node->bare_name,
                    !owner || text_equal(owner, node->package) ? node->package : "");
    }
    vec_each (node, &manifest->nodes) {
        if (node->kind > DBT_SNAPSHOT)
            continue;
        const char *qualified = arena_printf(arena, "%s.%s", node->package, node->name);
        bool keeps = node->is_root || text_equal(map_get(&owners, node->bare_name), node->package);
        node->name = keeps ? node->name : qualified;
        map_put(arena, &manifest->by_name, node->name, node);
        offer_name(arena, manifest, qualified, node);
        if (!node->version || !node->is_latest_version)
            continue;
        offer_name(arena, manifest, arena_printf(arena, "%s.%s", node->package, node->bare_name),
                   node);
        if (keeps)
            offer_name(arena, manifest, node->bare_name, node);
    }
    vec_each (node, &manifest->nodes)
        if (node->kind == DBT_SOURCE)
            offer_name(arena, manifest, node->name, node);
}

static void index_relation(struct arena *arena, struct manifest *manifest, struct dbt_node *node)
{
    const char *key = text_lower(arena, node->alias);
    dbt_nodes *namesakes = MAP_ENTRY(arena, &manifest->by_relation, key, dbt_nodes);
    vec_push(arena, namesakes, node);
}

static void adopt(struct manifest *manifest, struct dbt_node *node)
{
    node->manifest = manifest;
    node->is_root = text_equal(node->package, manifest->project_name);
}

/* PostgreSQL silently cuts every name, so its catalog knows only the short one. */
static void clip_names(struct arena *arena, struct dbt_node *node)
{
    enum { NAME_BYTES = 63 };
    node->database = text_clip(arena, node->database, NAME_BYTES);
    node->schema = text_clip(arena, node->schema, NAME_BYTES);
    node->alias = text_clip(arena, node->alias, NAME_BYTES);
    vec_each (column, &node->columns)
        node->columns.items[column_index].name = text_clip(arena, column.name, NAME_BYTES);
    vec_each (key, &node->keys)
        for (size_t i = 0; !key.is_expression && i < key.columns.count; i++)
            key.columns.items[i] = text_clip(arena, key.columns.items[i], NAME_BYTES);
    if (node->test && node->test->column && !strpbrk(node->test->column, "(| "))
        node->test->column = text_clip(arena, node->test->column, NAME_BYTES);
}

/* dbt-spark writes no database, so projects put a catalog in the schema: `lake.sales`. */
static void split_catalog(struct arena *arena, struct dbt_node *node)
{
    const char *dot = node->schema ? strchr(node->schema, '.') : NULL;
    node->database = dot ? arena_strndup(arena, node->schema, (size_t)(dot - node->schema)) : NULL;
    node->schema = dot ? dot + 1 : node->schema;
}

int manifest_link(struct error *err, struct arena *arena, struct manifest *manifest,
                  unlinked_nodes *unlinked)
{
    /* dbt's own order depends on which files it had to parse again. */
    if (unlinked->count)
        qsort(unlinked->items, unlinked->count, sizeof *unlinked->items, compare_ids);
    vec_each (entry, unlinked) {
        adopt(manifest, entry.node);
        map_put(arena, &manifest->by_id, entry.node->id, entry.node);
    }
    vec_each (node, &manifest->disabled)
        adopt(manifest, node);
    vec_each (entry, unlinked) {
        link_parents(arena, manifest, &entry);
        attach_test(arena, manifest, &entry);
    }
    if (order_nodes(err, arena, &manifest->nodes, unlinked) < 0)
        return -1;
    index_names(arena, manifest);
    vec_each (node, &manifest->nodes) {
        keys_finish(arena, node);
        if (text_equal(manifest->adapter, "postgres"))
            clip_names(arena, node);
        if (text_equal(manifest->adapter, "spark"))
            split_catalog(arena, node);
        if (dbt_node_has_relation(node))
            index_relation(arena, manifest, node);
        if (node->kind == DBT_MODEL && node->is_root)
            vec_push(arena, &manifest->models, node);
    }
    return 0;
}
