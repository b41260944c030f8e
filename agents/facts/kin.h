/* Which models stand beside each other. dbt takes any ref() for a dependency, also one in a
 * comment; these go by what the SQL reads. The catalog must have been loaded. */
#pragma once

#include "agents/facts/workspace.h"

/* `input` is a parent, or lies behind an ephemeral one. SQL that cannot be followed may read it. */
bool node_reads(struct workspace *workspace, const struct dbt_node *node,
                const struct dbt_node *input);
/* Whether models read it, and each only joins it to rows of its own, by this column. */
bool node_is_only_looked_up(struct arena *arena, struct workspace *workspace,
                            const struct dbt_node *node, const char *column);
/* Whether these are two models that both read `parent`. */
bool nodes_are_siblings(struct workspace *workspace, const struct dbt_node *one,
                        const struct dbt_node *other, const struct dbt_node *parent);
