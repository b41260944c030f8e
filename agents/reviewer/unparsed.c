/* A working tree that dbt cannot parse has no manifest. What it breaks is read from the base. */
#include <string.h>

#include "agents/reviewer/rules.h"

static bool is_suspect(const struct review *review, const struct dbt_node *node,
                       const char *message)
{
    const struct changed_file *file = map_get(&review->files_by_name, node->file);
    return node->kind <= DBT_SOURCE && node->is_root &&
           ((file && text_equal(file->change, "deleted")) ||
            strstr(message, arena_printf(review->arena, "named '%s'", node->name)));
}

static struct pair *blamed_pair(const struct review *review, const char *message)
{
    vec_each (pair, &review->pairs)
        if (pair_has_query(pair) && strstr(message, pair->node[BASE]->file))
            return pair;
    return NULL;
}

/* A verdict needs a node, and the project as a whole is none. */
static struct pair *project_pair(struct review *review)
{
    struct dbt_node *node = NEW(review->arena, struct dbt_node);
    *node = (struct dbt_node){.kind = DBT_OTHER, .id = "project", .materialized = "project"};
    node->name = review->manifest[BASE]->project_name;
    struct pair *pair = NEW(review->arena, struct pair);
    pair->node[BASE] = node;
    return pair;
}

void review_unparsed(struct review *review, const char *message)
{
    vec_push(review->arena, &review->notes,
             "dbt cannot parse the working tree, so the rest of the change is not reviewed");
    vec_each (pair, &review->pairs)
        if (is_suspect(review, pair->node[BASE], message))
            rule_existence(review, pair);
    vec_each (verdict, &review->verdicts)
        if (verdict->severity == SEVERITY_HIGH)
            return;
    struct pair *blamed = blamed_pair(review, message);
    verdict_give(review, blamed ? blamed : project_pair(review),
                 (struct verdict){.rule = RULE_DOES_NOT_COMPILE,
                                  .severity = SEVERITY_HIGH,
                                  .message = text_one_line(review->arena, message),
                                  .hint = "Make `dbt parse` succeed, then review again.",
                                  .damage.rows = blamed != NULL});
}
