/* A child can still build, and give other data, when a column of the model is added or cast. */
#include "agents/facts/columns.h"
#include "agents/verifier/columns.h"
#include "lib/base/text.h"
#include "lib/sql/edit.h"
#include "lib/sql/lineage.h"

struct spread {
    struct subject *subject;
    const char *name;
    struct map getters; /* the models and queries that would get the column, by map_key_of */
};

static bool gets_it(const struct spread *spread, const void *holder)
{
    return holder && map_get(&spread->getters, map_key_of(spread->subject->arena, holder));
}

/* Whether a NATURAL join would compare the column, or it would hide an alias of its name. */
static bool takes_its_name(const struct spread *spread, const struct query *query)
{
    vec_each (join, &query->joins)
        vec_each (field, &join->fields)
            if (join->is_natural && text_equal_nocase(field->name, spread->name))
                return true;
    vec_each (expr, &query->exprs)
        if (expr->kind == EXPR_COLUMN && expr->output && expr->clause != CLAUSE_ORDER &&
            text_equal_nocase(expr->name, spread->name))
            return true;
    return false;
}

/* Whether one more column from a star would rename another, or keep rows apart. */
static bool star_changes_rows(const struct spread *spread, const struct query *query)
{
    vec_each (output, &query->outputs)
        if (text_equal_nocase(output->name, spread->name))
            return true;
    return query->distinct || query->group_by_all;
}

static bool changes_meaning(struct spread *spread, const struct sql *sql)
{
    struct subject *subject = spread->subject;
    vec_each (query, &sql->queries) {
        bool gets = false;
        vec_each (branch, &query->branches)
            gets |= gets_it(spread, branch);
        vec_each (table, &query->tables) {
            if (!query->is_live || (!gets_it(spread, table->query) &&
                                    !gets_it(spread, workspace_node_of(subject->workspace, table))))
                continue;
            gets |= edit_star_covers(query, table);
            if (takes_its_name(spread, query) || (gets && star_changes_rows(spread, query)))
                return true;
        }
        if (gets)
            map_put(subject->arena, &spread->getters, map_key_of(subject->arena, query), query);
    }
    return false;
}

static const char *search_below(struct spread *spread, const struct dbt_node *node)
{
    struct subject *subject = spread->subject;
    map_put(subject->arena, &spread->getters, map_key_of(subject->arena, node), spread);
    vec_each (child, &node->children) {
        const struct sql *sql = gets_it(spread, child) ? NULL : node_sql(subject->workspace, child);
        if (sql && changes_meaning(spread, sql))
            return child->name;
        const char *below = sql && gets_it(spread, sql->root) ? search_below(spread, child) : NULL;
        if (below)
            return below;
    }
    return NULL;
}

const char *child_changed_by_column(struct subject *subject, const char *name)
{
    return search_below(&(struct spread){.subject = subject, .name = name}, subject->node);
}

static bool is_put_in_order(const struct expr *value)
{
    const struct expr *user = value->parent;
    if (!user)
        return value->clause == CLAUSE_ORDER && value->query->limited;
    return exprs_has(&user->orders, value) ||
           TEXT_IS_ANY(user->name, "min", "max", "least", "greatest", "<", ">",
                       "<=", ">=", "between");
}

static bool is_that_column(struct subject *subject, struct field *field, struct node_column column)
{
    field = field ? field_origin(field) : NULL;
    return field && text_equal_nocase(field->name, column.name) &&
           workspace_node_of(subject->workspace, field->source) == column.node;
}

static bool orders_by(struct subject *subject, const struct sql *sql, struct node_column column)
{
    vec_each (query, &sql->queries)
        vec_each (expr, &query->exprs)
            if (query->is_live && is_put_in_order(expr) &&
                is_that_column(subject, expr->output ? expr->output->field : expr->field, column))
                return true;
    return false;
}

const char *child_ordering_by(struct subject *subject, const char *name)
{
    struct arena *arena = subject->arena;
    node_columns found = {0}; /* a child may pass it on under another name */
    struct map seen = {0};
    vec_push(arena, &found, (struct node_column){subject->node, name});
    vec_each (column, &found) {
        vec_each (child, &column.node->children) {
            const struct sql *sql = node_sql(subject->workspace, child);
            if (!sql)
                continue;
            if (orders_by(subject, sql, column))
                return child->name;
            vec_each (output, &sql->root->outputs) {
                const char *key = arena_printf(arena, "%s %s", child->id, output->name);
                if (is_that_column(subject, output->field, column) &&
                    map_add_once(arena, &seen, key))
                    vec_push(arena, &found, (struct node_column){child, output->name});
            }
        }
    }
    return NULL;
}
