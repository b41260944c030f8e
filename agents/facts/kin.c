#include "agents/facts/kin.h"

#include "agents/facts/columns.h"
#include "lib/base/text.h"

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
