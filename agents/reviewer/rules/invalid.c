/* A node that dbt cannot compile, or whose SQL the warehouse will refuse. */
#include <string.h>

#include "agents/reviewer/rules.h"

/* rule_existence reports a dangling ref, at the node that went away. */
static bool lost_a_parent(const struct review *review, const struct pair *pair)
{
    if (!pair->node[BASE])
        return false;
    vec_each (parent, &pair->node[BASE]->parents) {
        const struct dbt_node *now = pair_of(review, BASE, parent)->node[HEAD];
        if ((!now || !text_equal(now->id, parent->id)) &&
            text_mentions(pair->node[HEAD]->compile_error, parent->bare_name))
            return true;
    }
    return false;
}

/* Every warehouse has syntax that our parser lacks, and only DuckDB can be asked with no server. */
static bool engine_refuses_syntax(struct review *review, const struct dbt_node *node)
{
    if (!text_equal(node->manifest->adapter, "duckdb"))
        return false;
    struct error err;
    columns described;
    review->needs_engine = true;
    return db_describe(&described, &err, review->arena, review->db, dbt_node_query(node)) < 0 &&
           strstr(err.message, "Parser Error");
}

static const char *fault_of(struct review *review, struct pair *pair, enum side side)
{
    const struct dbt_node *node = pair->node[side];
    if (!node || node->compile_error)
        return NULL;
    const struct shape *shape = shape_of(review, pair, side);
    bool is_refused = shape->unreadable && strstr(shape->unreadable, "syntax error") &&
                      engine_refuses_syntax(review, node);
    return is_refused ? shape->unreadable : shape->defect;
}

void rule_invalid(struct review *review, struct pair *pair)
{
    const struct dbt_node *base = pair->node[BASE], *head = pair->node[HEAD];
    struct verdict verdict = {.severity = SEVERITY_HIGH, .damage.rows = true};
    if (!head)
        return;
    if (node_is_broken(head)) {
        if ((base && node_is_broken(base)) || lost_a_parent(review, pair))
            return;
        verdict.rule = RULE_DOES_NOT_COMPILE;
        verdict.message = text_one_line(review->arena, head->compile_error);
    } else if (pair_has_query(pair) && pair_code_changed(review, pair) &&
               (pair_was_edited(pair) || pair_changed_macros(review, pair).count)) {
        verdict.rule = RULE_SQL_INVALID;
        verdict.message = fault_of(review, pair, HEAD);
        if (!verdict.message || fault_of(review, pair, BASE))
            return;
    }
    if (verdict.message)
        verdict_give(review, pair, verdict);
}
