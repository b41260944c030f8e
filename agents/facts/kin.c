#include "agents/facts/kin.h"

#include "agents/facts/columns.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"

bool node_reads(struct workspace *workspace, const struct dbt_node *node,
                const struct dbt_node *input)
{
    const struct sql *sql = node_sql(workspace, node);
    if (!sql)
        return true;
    vec_each (query, &sql->queries)
        vec_each (table, &query->tables)
            if (workspace_node_of(workspace, table) == input ||
                (table->cte && text_equal(table->cte->ephemeral, input->bare_name)))
                return true;
    return false;
}

bool nodes_are_siblings(struct workspace *workspace, const struct dbt_node *one,
                        const struct dbt_node *other, const struct dbt_node *parent)
{
    return one != other && other->kind == DBT_MODEL && node_reads(workspace, one, parent) &&
           node_reads(workspace, other, parent);
}

static bool looks_up(struct arena *arena, struct workspace *workspace, struct sql *reader,
                     struct node_column key)
{
    bool is_joined = false;
    vec_each (query, &reader->queries) {
        sources driving = query_driving_sources(arena, query, false);
        vec_each (table, &driving)
            if ((query == reader->root || query->aggregates) &&
                workspace_node_of(workspace, table) == key.node)
                return false;
        vec_each (join, &query->joins) {
            fields keys = join_keys_of(arena, join).right_fields;
            vec_each (field, &keys) {
                struct node_column joined = field_node_column(workspace, field_origin(field));
                is_joined |= joined.node == key.node && text_equal_nocase(joined.name, key.name);
            }
        }
    }
    return is_joined;
}

bool node_is_only_looked_up(struct arena *arena, struct workspace *workspace,
                            const struct dbt_node *node, const char *column)
{
    size_t readers = 0;
    vec_each (child, &node->children) {
        if (child->kind != DBT_MODEL)
            continue;
        struct sql *sql = node_sql(workspace, child);
        if (!sql || !looks_up(arena, workspace, sql, (struct node_column){node, column}))
            return false;
        readers++;
    }
    return readers > 0;
}
