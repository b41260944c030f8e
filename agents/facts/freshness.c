#include "agents/facts/freshness.h"

#include "agents/facts/compare.h"
#include "lib/base/text.h"
#include "lib/dbt/built.h"

const char *table_state_name(enum table_state state)
{
    static const char *const names[] = {"current", "missing", "stale", "broken"};
    return names[state];
}

static struct dbt_built built_state(struct subject *subject)
{
    struct workspace *workspace = subject->workspace;
    if (!workspace->builds)
        workspace->builds = dbt_builds_open(workspace->arena, workspace->dir,
                                            json_text_or(workspace->job, "target_path", ""));
    return dbt_builds_state(subject->arena, workspace->builds, subject->node);
}

/* A statement that dbt tried and that failed leaves the old table, usually with other columns. */
static bool has_query_columns(struct subject *subject)
{
    struct error ignored;
    columns described;
    if (db_describe(&described, &ignored, subject->arena, subject->db, subject->code) < 0)
        return false;
    vec_each (column, &described)
        if (columns_find(&subject->relation->columns, column.name) < 0)
            return false;
    return true;
}

static bool has_query_rows(struct subject *subject)
{
    struct error ignored;
    columns described;
    bool same = false;
    const char *table = arena_printf(subject->arena, "select * from %s", subject->from);
    return db_describe(&described, &ignored, subject->arena, subject->db, subject->code) == 0 &&
           described.count == subject->relation->columns.count && subject_sql(&ignored, subject) &&
           compare_rows(&same, &ignored, subject, table, subject->code) == 0 && same;
}

static enum table_state stale(struct error *why, const struct subject *subject,
                              struct dbt_built built)
{
    if (built.state == DBT_BUILT_UNKNOWN)
        error_set(why, "nothing shows that its table was built from its current SQL");
    else
        error_set(why, "its table is older than its SQL");
    error_hint(why, "Run `dbt run --select %s%s`.", subject->node->name,
               dbt_node_is(subject->node, "incremental") ? " --full-refresh" : "");
    return TABLE_STALE;
}

static enum table_state broken(struct error *why)
{
    error_set(why, "dbt cannot build it");
    return TABLE_BROKEN;
}

static enum table_state missing(struct error *why, const char *name)
{
    error_set(why, "%s has not been built", name);
    return TABLE_MISSING;
}

/* An ephemeral model has rows only when all that it reads has. */
static enum table_state ephemeral_state(struct error *why, const struct subject *subject)
{
    dbt_nodes inputs = upstream_relations(subject->arena, subject->node);
    vec_each (input, &inputs)
        if (input->kind != DBT_SOURCE && !workspace_relation(subject->workspace, input))
            return missing(why, input->name);
    return TABLE_CURRENT;
}

static enum table_state find_state(struct freshness *freshness, struct subject *subject)
{
    const struct dbt_node *node = subject->node;
    struct error *why = &freshness->why;
    freshness->dbt_message = json_text_or(subject->brief, "build_error", node->compile_error);
    if (freshness->dbt_message)
        return broken(why);
    if (dbt_node_is(node, "ephemeral"))
        return ephemeral_state(why, subject);
    struct dbt_built built = built_state(subject);
    if (built.state == DBT_BUILT_FAILED) {
        freshness->dbt_message = built.message;
        return broken(why);
    }
    if (!subject->relation)
        return missing(why, "it");
    if (built.state == DBT_BUILT_CURRENT &&
        (built.confirmed || !subject->code || dbt_node_is(node, "incremental") ||
         has_query_columns(subject)))
        return TABLE_CURRENT;
    return subject->code && has_query_rows(subject) ? TABLE_CURRENT : stale(why, subject, built);
}

const struct freshness *subject_freshness(struct subject *subject)
{
    if (!subject->freshness) {
        subject->freshness = NEW(subject->arena, struct freshness);
        subject->freshness->state = find_state(subject->freshness, subject);
    }
    return subject->freshness;
}
