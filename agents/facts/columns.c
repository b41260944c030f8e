#include "agents/facts/columns.h"

#include "lib/base/text.h"

/* A table named without ref() can close a circle. */
enum { CHAIN_LIMIT = 200 };

struct sql *node_sql(struct workspace *workspace, const struct dbt_node *node)
{
    struct sql **kept = map_get(&workspace->trees, node->id);
    if (kept)
        return *kept;
    kept = NEW(workspace->arena, struct sql *);
    map_put(workspace->arena, &workspace->trees, node->id, kept);
    struct error ignored; /* the node's own checks report it */
    if (!node->is_python && dbt_node_query(node))
        *kept = workspace_read_sql(&ignored, workspace->arena, workspace, dbt_node_query(node));
    return *kept;
}

struct node_column field_node_column(const struct workspace *workspace, const struct field *field)
{
    return (struct node_column){workspace_node_of(workspace, field->source),
                                field_column_name(field)};
}

struct output *node_column_output(struct workspace *workspace, struct node_column column)
{
    struct sql *sql = column.node ? node_sql(workspace, column.node) : NULL;
    return sql ? query_output(sql->root, column.name) : NULL;
}

node_columns lineage_origins(struct arena *arena, const struct workspace *workspace,
                             const struct lineage *lineage)
{
    node_columns origins = {0};
    vec_each (field, &lineage->fields) {
        struct node_column column = field_node_column(workspace, field);
        if (column.node)
            vec_push(arena, &origins, column);
    }
    return origins;
}

static bool reads_any(struct arena *arena, struct workspace *workspace, struct output *output,
                      const strings *by_node)
{
    struct lineage lineage = lineage_of_output(arena, output);
    node_columns origins = lineage_origins(arena, workspace, &lineage);
    vec_each (origin, &origins)
        vec_each (name, &by_node[origin.node->index])
            if (!name || text_equal_nocase(name, origin.name))
                return true;
    return false;
}

node_columns columns_made_from(struct arena *arena, struct workspace *workspace,
                               const struct dbt_node *node, const char *column)
{
    strings *by_node = NEW_ARRAY(arena, strings, workspace->manifest->nodes.count);
    vec_push(arena, &by_node[node->index], column);
    struct dbt_node *start = (struct dbt_node *)node;
    dbt_nodes below = manifest_descendants(arena, workspace->manifest, &(dbt_nodes){&start, 1, 1});
    node_columns made = {0};
    vec_each (child, &below) {
        bool is_reached = false;
        dbt_nodes inlined = dbt_node_inlined(arena, child);
        vec_each (reader, &inlined)
            vec_each (parent, &reader->parents)
                is_reached |= by_node[parent->index].count > 0;
        if (!is_reached || child->kind > DBT_SNAPSHOT)
            continue;
        const struct sql *sql = node_sql(workspace, child);
        strings *names = &by_node[child->index];
        if (!sql || sql->root->is_open)
            vec_push(arena, names, NULL);
        else
            vec_each (output, &sql->root->outputs)
                if (reads_any(arena, workspace, output, by_node))
                    vec_push(arena, names, output->name);
        vec_each (name, names)
            vec_push(arena, &made, (struct node_column){child, name});
    }
    return made;
}

exprs exprs_behind(struct arena *arena, struct workspace *workspace, struct output *output,
                   bool (*looks_into)(void *context, const struct dbt_node *node), void *context)
{
    struct map seen = {0};
    exprs found = {0};
    outputs waiting = {0};
    vec_push(arena, &waiting, output);
    vec_each (next, &waiting) {
        struct lineage lineage = next ? lineage_of_output(arena, next) : (struct lineage){0};
        vec_push_all(arena, &found, &lineage.exprs);
        node_columns origins = lineage_origins(arena, workspace, &lineage);
        vec_each (origin, &origins) {
            struct output *above =
                looks_into(context, origin.node) ? node_column_output(workspace, origin) : NULL;
            if (map_add_once(arena, &seen, map_key_of(arena, above)))
                vec_push(arena, &waiting, above);
        }
    }
    return found;
}

static bool is_view(void *context, const struct dbt_node *node)
{
    (void)context;
    return dbt_node_is(node, "view");
}

unsigned output_volatility(struct workspace *workspace, struct output *output)
{
    struct arena *arena = arena_new();
    exprs behind = exprs_behind(arena, workspace, output, is_view, NULL);
    unsigned volatility = 0;
    vec_each (expr, &behind)
        volatility |= expr_volatility(expr);
    arena_free(arena);
    return volatility;
}

struct expr *field_definition(struct workspace *workspace, struct field *field)
{
    for (int depth = 0; depth < CHAIN_LIMIT; depth++) {
        field = field_origin(field);
        struct output *output =
            field->output ? field->output
                          : node_column_output(workspace, field_node_column(workspace, field));
        if (field->twin || !output || (!output->field && !output->expr))
            return NULL;
        struct expr *expr = output->expr;
        while (expr && expr->kind == EXPR_CAST)
            expr = expr->args.items[0];
        if (!(field = expr ? expr->field : output->field))
            return expr;
    }
    return NULL;
}

static enum additivity additivity_at(struct workspace *workspace, struct expr *expr, int depth)
{
    if (!expr || depth == CHAIN_LIMIT)
        return ADDS_UNKNOWN;
    if (expr->output || expr->field)
        return additivity_at(
            workspace, expr->output ? expr->output->expr : field_definition(workspace, expr->field),
            depth + 1);
    bool is_call = expr->kind == EXPR_CALL || expr->kind == EXPR_WINDOW;
    if (is_call && TEXT_IS_ANY(expr->name, "avg", "median", "quantile", "quantile_cont",
                               "quantile_disc", "percentile_cont", "percentile_disc"))
        return ADDS_NOT_AVERAGE;
    if (is_call && (expr->distinct || text_equal(expr->name, "approx_count_distinct")))
        return ADDS_NOT_DISTINCT;
    if (is_call && TEXT_IS_ANY(expr->name, "sum", "count", "count_if"))
        return expr->kind == EXPR_WINDOW ? ADDS_NOT_CUMULATIVE : ADDS_UP;
    if (expr_is(expr, "/") && expr->args.items[1]->kind != EXPR_CONSTANT)
        return additivity_at(workspace, expr->args.items[1], depth + 1) == ADDS_UNKNOWN
                   ? ADDS_UNKNOWN
                   : ADDS_NOT_AVERAGE;
    bool keeps_its_kind = expr->kind == EXPR_CAST || expr_is(expr, "/") ||
                          (is_call && TEXT_IS_ANY(expr->name, "coalesce", "nullif", "round"));
    return keeps_its_kind && expr->args.count
               ? additivity_at(workspace, expr->args.items[0], depth + 1)
               : ADDS_UNKNOWN;
}

enum additivity definition_additivity(struct workspace *workspace, struct expr *definition)
{
    return additivity_at(workspace, definition, 0);
}
