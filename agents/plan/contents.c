/* Whether a table holds rows that a build would lose for good, whatever its materialization says.
 */
#include <string.h>

#include "agents/facts/columns.h"
#include "agents/facts/freshness.h"
#include "agents/plan/steps.h"
#include "lib/base/text.h"

static bool reads_relation(const struct sql *sql, const struct relation *relation)
{
    vec_each (query, &sql->queries)
        vec_each (table, &query->tables)
            if (table->relation == relation)
                return true;
    return false;
}

static const struct dbt_node *source_in_its_place(struct planner *planner, const struct step *step)
{
    for (const struct step *other = planner->steps; other < step; other++)
        if (other->relation == step->relation && other->node->kind == DBT_SOURCE &&
            node_is_built_from(planner->workspace, planner->arena, step->node, other->node))
            return other->node;
    return NULL;
}

static bool has_other_columns(struct planner *planner, const struct step *step)
{
    const struct sql *sql = node_sql(planner->workspace, step->node);
    if (!sql || sql->root->is_open)
        return false;
    size_t others = 0;
    vec_each (column, &step->relation->columns)
        others += !query_output(sql->root, column.name);
    return others * 2 > step->relation->columns.count;
}

const char *step_ownership_objection(struct planner *planner, const struct step *step)
{
    const struct dbt_built *built = node_last_build(planner->workspace, step->node);
    if (!built->is_unrecorded)
        return NULL;
    const struct dbt_node *source = source_in_its_place(planner, step);
    if (source)
        return arena_printf(planner->arena, "it would replace the source %s, which it is made from",
                            source->name);
    if (!(step->is_created && built->was_never_tried) && !has_other_columns(planner, step))
        return NULL;
    if (node_freshness(planner->workspace, step->node)->state == TABLE_CURRENT)
        return NULL; /* it holds just what its SQL gives */
    return arena_printf(planner->arena,
                        "%s exists, and nothing shows that dbt made it; rename the model, or "
                        "build it yourself",
                        step->relation->name);
}

/* The words from a DELETE, TRUNCATE or DROP to the end of what it names. */
static const char *emptied_by(struct arena *arena, const char *at)
{
    const char *statement = arena_strndup(arena, at, strcspn(at, ";"));
    strings words = text_split(arena, statement, " \t\r\n"), named = {0};
    vec_each (word, &words) {
        if (TEXT_IS_ANY(word, "where", "using"))
            break;
        vec_push(arena, &named, word);
    }
    return strings_join(arena, &named, " ");
}

static const char *input_emptied_by(struct planner *planner, const struct step *step,
                                    const char *hook)
{
    static const char *const verbs[] = {"delete from", "truncate ", "drop table"};
    struct arena *arena = planner->arena;
    const char *text = text_lower(arena, text_one_line(arena, hook));
    for (size_t i = 0; i < COUNT_OF(verbs); i++) {
        for (const char *at = text; (at = strstr(at, verbs[i])); at++) {
            const struct sql *sql = node_sql(planner->workspace, step->node);
            const char *named = emptied_by(arena, at);
            for (size_t q = 0; sql && q < sql->queries.count; q++)
                vec_each (table, &sql->queries.items[q]->tables)
                    if (table->path.count && !table->cte && table->relation != step->relation &&
                        text_mentions(named, table->path.items[table->path.count - 1]))
                        return table->path.items[table->path.count - 1];
        }
    }
    return NULL;
}

static bool was_incremental(struct planner *planner, const struct step *step)
{
    const struct dbt_built *built = node_last_build(planner->workspace, step->node);
    const char *base = json_text(map_get(&planner->workspace->briefs, step->node->id), "base_text");
    return built->was_added_to ||
           (built->state != DBT_BUILT_CURRENT && text_mentions(base, "is_incremental") &&
            !text_mentions(step->node->raw_code, "is_incremental"));
}

const char *step_hidden_history(struct planner *planner, const struct step *step)
{
    if (!dbt_node_is(step->node, "table") && !dbt_node_is(step->node, "view"))
        return NULL;
    if (was_incremental(planner, step))
        return "its table was loaded incrementally";
    const struct sql *sql = node_sql(planner->workspace, step->node);
    if ((sql && reads_relation(sql, step->relation)) || source_in_its_place(planner, step))
        return "it reads its own table";
    json_each (hook, json_get(dbt_node_config(planner->arena, step->node), "post-hook")) {
        const char *input = input_emptied_by(
            planner, step, hook_text(planner, step->node, json_text_or(hook, "sql", "")));
        if (input)
            return arena_printf(planner->arena, "its post-hook deletes what it reads from %s",
                                input);
    }
    return NULL;
}
