#include "agents/reviewer/data.h"
#include "agents/reviewer/shape.h"
#include "lib/sql/cut.h"
#include "lib/sql/lineage.h"

enum { CHAIN_LIMIT = 100 };

static bool is_built(const struct versions *versions, const struct dbt_node *node)
{
    return !node || !dbt_node_has_relation(node) ||
           catalog_find(versions->catalog, node->database, node->schema, node->alias);
}

/* The SQL model that this table is, or NULL. */
static struct pair *model_of(const struct review *review, const struct source *table,
                             enum side side)
{
    if (table->kind != SOURCE_RELATION || table->path.count < 2)
        return NULL;
    const struct dbt_node *node = manifest_by_path(review->manifest[side], &table->path);
    return node && node->kind == DBT_MODEL && !node->is_python ? pair_of(review, side, node) : NULL;
}

/* Whether its rows must be computed and not read. */
static bool needs_inlining(const struct versions *versions, const struct pair *pair, enum side side)
{
    return map_get(versions->disturbed, pair->node[side]->id) ||
           !is_built(versions, pair->node[BASE]) || !is_built(versions, pair->node[HEAD]);
}

static const char *cte_name(struct arena *arena, const struct pair *pair, enum side side)
{
    return arena_printf(arena, "__%s_%zu", side == BASE ? "base" : "head", pair->node[side]->index);
}

static int redirect_tables(patches *changes, struct error *err, struct versions *versions,
                           const struct query *query, struct pair *owner, enum side side, int depth)
{
    vec_each (table, &query->tables) {
        struct pair *parent = model_of(versions->review, table, side);
        if (!parent || parent == owner || !needs_inlining(versions, parent, side))
            continue;
        const char *name = versions_add(err, versions, parent, side, depth + 1);
        if (!name)
            return -1;
        patch_redirect_source(versions->arena, changes, table, name);
    }
    return 0;
}

static struct sql *read_model(struct error *err, struct versions *versions, const struct pair *pair,
                              enum side side)
{
    const struct dbt_node *node = pair->node[side];
    const char *name = cte_name(versions->arena, pair, side);
    struct sql *sql = map_get(&versions->parsed, name);
    if (sql)
        return sql;
    if (node->is_python || !dbt_node_query(node))
        error_set(err, "%s has no compiled SQL", node->name);
    else if (!(sql = db_read_sql(err, versions->arena, versions->review->db, dbt_node_query(node),
                                 NULL)))
        error_context(err, "%s", node->name);
    else
        map_put(versions->arena, &versions->parsed, name, sql);
    return sql;
}

const char *versions_add(struct error *err, struct versions *versions, struct pair *pair,
                         enum side side, int depth)
{
    struct arena *arena = versions->arena;
    const char *name = cte_name(arena, pair, side);
    if (map_get(&versions->defined, name))
        return name;
    if (depth > CHAIN_LIMIT) {
        error_set(err, "more than %d changed or unbuilt models lie in one chain", CHAIN_LIMIT);
        return NULL;
    }
    struct sql *sql = read_model(err, versions, pair, side);
    patches changes = {0};
    if (!sql)
        return NULL;
    vec_each (query, &sql->queries)
        if (redirect_tables(&changes, err, versions, query, pair, side, depth) < 0)
            return NULL;
    buf_separate(&versions->ctes, ",\n");
    buf_printf(&versions->ctes, "%s as (\n%s\n)", name, cut_changed(arena, sql, &changes));
    map_put(arena, &versions->defined, name, pair);
    return name;
}

bool versions_column_is_volatile(struct versions *versions, struct pair *pair, enum side side,
                                 const char *column)
{
    struct arena *arena = versions->arena;
    struct error ignored;
    column_reads reads = {0};
    vec_push(arena, &reads, (struct column_read){.from = pair, .column = column});
    vec_each (read, &reads) {
        const struct sql *sql = read_model(&ignored, versions, read.from, side);
        struct output *output = sql ? query_output(sql->root, read.column) : NULL;
        if (!output)
            continue;
        struct lineage lineage = lineage_of_output(arena, output);
        vec_each (expr, &lineage.exprs)
            if (expr_volatility(expr) ||
                (expr->is_string &&
                 text_is_of_this_run(arena, versions->review, read.from->node[side], expr->name)))
                return true;
        vec_each (field, &lineage.fields) {
            struct pair *parent = model_of(versions->review, field->source, side);
            /* A view is computed anew for each side that reads it. */
            if (parent && !reads_column(&reads, parent, field->name) &&
                (needs_inlining(versions, parent, side) || dbt_node_is(parent->node[side], "view")))
                vec_push(arena, &reads,
                         (struct column_read){.from = parent, .column = field->name});
        }
    }
    return false;
}
