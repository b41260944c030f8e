#include "agents/facts/freshness.h"

#include "agents/facts/compare.h"
#include "agents/facts/seed_rows.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/warehouse/catalog.h"

enum { CLOCK_SLACK_S = 60 }; /* between ours and the warehouse's */

struct known_freshness {
    struct dbt_builds *builds;
    /* By node: its freshness, and the nodes that whatever reads it is behind. */
    struct map tables, lags;
};

const char *table_state_name(enum table_state state)
{
    static const char *const names[] = {"current", "missing", "stale", "broken", "none", "unknown"};
    return names[state];
}

enum table_state table_state_named(const char *name)
{
    enum table_state state = TABLE_CURRENT;
    while (state < TABLE_UNKNOWN && !text_equal(name, table_state_name(state)))
        state++;
    return state;
}

static struct known_freshness *known_of(struct workspace *workspace)
{
    if (workspace->freshness)
        return workspace->freshness;
    const cJSON *job = workspace->job;
    struct dbt_build_setting setting = {.project_dir = workspace->dir,
                                        .target_path = json_text_or(job, "target_path", ""),
                                        .target = json_text(job, "target"),
                                        .default_target = json_text(job, "default_target"),
                                        .vars = json_get(job, "vars"),
                                        .database_file = json_text(job, "database_file")};
    workspace->freshness = NEW(workspace->arena, struct known_freshness);
    workspace->freshness->builds = dbt_builds_open(workspace->arena, &setting);
    return workspace->freshness;
}

const struct dbt_built *node_last_build(struct workspace *workspace, const struct dbt_node *node)
{
    return dbt_builds_state(known_of(workspace)->builds, node);
}

/* A statement that dbt tried and that failed leaves the old table, usually with other columns. */
static enum answer has_query_columns(struct error *err, struct subject *subject)
{
    columns described;
    if (db_describe(&described, err, subject->arena, subject->db, subject->code) < 0)
        return err->is_refusal ? NO : UNKNOWN;
    vec_each (column, &described)
        if (columns_find(&subject->relation->columns, column.name) < 0)
            return NO;
    return YES;
}

static enum answer has_right_rows(struct error *err, const struct subject *subject)
{
    /* With a prober of its own, which answers at once even while a check runs. */
    struct subject own = *subject;
    own.prober = prober_new(own.arena, own.db);
    own.prober->model = own.node->id;
    const char *query = own.code;
    columns described = own.relation->columns;
    if (own.node->kind == DBT_SEED) {
        own.code = point_sql(own.speller, point_table(own.from), "*", "");
        if (seed_file_query(&query, err, &own) < 0)
            return UNKNOWN;
    } else if (!subject_sql(err, &own) ||
               db_describe(&described, err, own.arena, own.db, query) < 0) {
        return UNKNOWN;
    }
    if (!query || described.count != own.relation->columns.count)
        return NO;
    if (!subject_sql(err, &own))
        return UNKNOWN;
    enum answer same = same_rows(&own, point_table(own.from), point_of(own.speller, query));
    if (same == UNKNOWN)
        prober_fail(err, own.prober);
    return same;
}

static const char *build_command(struct workspace *workspace, struct arena *arena,
                                 const struct dbt_node *node, bool with_descendants)
{
    const char *target = json_text(workspace->job, "target");
    bool is_default = !target || json_is(workspace->job, "default_target", target);
    bool is_seed = node->kind == DBT_SEED;
    /* Else dbt would keep the old rows or the old SQL. Below the node, that is for the user to say.
     */
    bool is_full =
        !with_descendants && TEXT_IS_ANY(node->materialized, "incremental", "materialized_view");
    return arena_printf(arena, "dbt %s --select %s%s%s%s%s",
                        is_seed || node->kind == DBT_SNAPSHOT ? "build" : "run", node->name,
                        with_descendants ? "+" : "", is_full ? " --full-refresh" : "",
                        is_default ? "" : " --target ", is_default ? "" : target);
}

static enum table_state stale(struct freshness *freshness, struct subject *subject,
                              const char *doubt, const struct error *failure)
{
    freshness->doubt = doubt;
    error_set(&freshness->why, "%s%s%s", doubt,
              failure ? ", and its rows could not be compared: " : "",
              failure ? failure->message : "");
    error_hint(&freshness->why, "Run `%s`.",
               build_command(subject->workspace, subject->arena, subject->node, false));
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
        if (input->kind != DBT_SOURCE && !workspace_relation(subject->workspace, input) &&
            !node_last_build(subject->workspace, input)->leaves_no_relation)
            return missing(why, input->name);
    return TABLE_CURRENT;
}

/* dbt's files leave doubt, and only the rows can clear it. */
static enum table_state state_by_rows(struct freshness *freshness, struct subject *subject,
                                      const struct dbt_built *built)
{
    struct error failure;
    bool has_rows_to_compare = subject->code || subject->node->kind == DBT_SEED;
    enum answer same = has_rows_to_compare ? has_right_rows(&failure, subject) : UNKNOWN;
    if (same == YES)
        return TABLE_CURRENT;
    const char *cause = built->message ? built->message : "its table is older than its SQL";
    if (same == NO && subject->node->kind == DBT_SEED)
        cause = "its table does not hold its file's rows";
    freshness->causes = built->causes;
    freshness->rows_differ = same == NO;
    return stale(freshness, subject, cause,
                 same == UNKNOWN && has_rows_to_compare ? &failure : NULL);
}

/* As when another checkout or a scheduled job has built it since. */
static bool was_changed_since(const struct subject *subject, const struct dbt_built *built)
{
    return dbt_node_is(subject->node, "table") &&
           catalog_changed_at(subject->workspace->catalog, subject->relation) >
               built->known_until / SECOND_NS + CLOCK_SLACK_S;
}

static enum table_state find_state(struct freshness *freshness, struct subject *subject)
{
    const struct dbt_node *node = subject->node;
    const struct dbt_built *built = node_last_build(subject->workspace, node);
    struct error *why = &freshness->why;
    freshness->leaves_no_relation = built->leaves_no_relation && !subject->relation;
    freshness->dbt_message = json_text_or(subject->brief, "build_error",
                                          node->compile_withheld ? NULL : node->compile_error);
    if (!freshness->dbt_message && built->state == DBT_BUILT_FAILED)
        freshness->dbt_message = built->message;
    if (freshness->dbt_message)
        return broken(why);
    if (!subject->relation && !freshness->leaves_no_relation && !dbt_node_is(node, "ephemeral"))
        return missing(why, "it");
    if (node->compile_withheld) {
        error_set(why, "%s", node->compile_error);
        error_hint(why,
                   "Run `dbt compile --select %s` yourself; its SQL is then read from your "
                   "target folder.",
                   node->name);
        return TABLE_STALE;
    }
    if (dbt_node_is(node, "ephemeral"))
        return ephemeral_state(why, subject);
    if (freshness->leaves_no_relation) {
        if (built->state != DBT_BUILT_CURRENT)
            return stale(freshness, subject, built->message, NULL);
        error_set(why, "its materialization, %s, leaves no table or view", node->materialized);
        return TABLE_NONE;
    }
    /* The run that left it behind reports that itself. */
    if (built->causes.count && json_get(subject->brief, "left_stale"))
        return TABLE_CURRENT;
    if (built->state == DBT_BUILT_CURRENT && was_changed_since(subject, built))
        return state_by_rows(
            freshness, subject,
            &(struct dbt_built){.message = "its table has changed since dbt built it here"});
    struct error failure;
    enum answer is_current = answer_of(built->state == DBT_BUILT_CURRENT);
    if (is_current == YES && !built->confirmed && subject->code &&
        !dbt_node_is(node, "incremental"))
        is_current = has_query_columns(&failure, subject);
    if (is_current == UNKNOWN)
        return stale(freshness, subject, "nothing shows that dbt's last try at it succeeded",
                     &failure);
    return is_current == YES ? TABLE_CURRENT : state_by_rows(freshness, subject, built);
}

/* Whether there is a sign that the node is not as the project says. For a model that is not being
 * checked, a lack of records is none: that would have every table above a selection queried. */
static bool holds_readers_back(struct workspace *workspace, const struct dbt_node *node)
{
    if ((node->kind != DBT_MODEL && node->kind != DBT_SEED) || node->compile_withheld ||
        node->is_deferred)
        return false;
    enum dbt_built_state state = node_last_build(workspace, node)->state;
    if (state == DBT_BUILT_CURRENT || (state == DBT_BUILT_UNKNOWN && node->kind != DBT_SEED))
        return false;
    const struct freshness *freshness = node_freshness(workspace, node);
    if (state == DBT_BUILT_UNKNOWN)
        return freshness->rows_differ;
    return freshness->state == TABLE_STALE || freshness->state == TABLE_BROKEN;
}

/* The lags of the node's parents must be known. */
static dbt_nodes inherited_lag(struct workspace *workspace, const struct dbt_node *node)
{
    struct arena *scratch = arena_new();
    struct map seen = {0};
    dbt_nodes behind = {0};
    vec_each (parent, &node->parents) {
        const dbt_nodes *lag = map_get(&workspace->freshness->lags, parent->id);
        vec_each (cause, lag)
            if (map_add_once(scratch, &seen, cause->id))
                vec_push(workspace->arena, &behind, cause);
    }
    arena_free(scratch);
    return behind;
}

static dbt_nodes find_behind(struct subject *subject)
{
    struct workspace *workspace = subject->workspace;
    struct map *lags = &known_of(workspace)->lags;
    dbt_nodes unknown = {0};
    vec_each (parent, &subject->node->parents)
        if (!map_get(lags, parent->id))
            vec_push(subject->arena, &unknown, parent);
    /* Parents first, and without recursion, since a chain of models may be of any length. */
    while (unknown.count) {
        struct dbt_node *node = unknown.items[unknown.count - 1];
        size_t count = unknown.count;
        vec_each (parent, &node->parents)
            if (!map_get(lags, parent->id))
                vec_push(subject->arena, &unknown, parent);
        if (unknown.count > count)
            continue;
        unknown.count--;
        if (map_get(lags, node->id))
            continue;
        dbt_nodes *lag = NEW(workspace->arena, dbt_nodes);
        if (!node->is_deferred)
            *lag = inherited_lag(workspace, node);
        if (!lag->count && holds_readers_back(workspace, node))
            vec_push(workspace->arena, lag, node);
        map_put(workspace->arena, lags, node->id, lag);
    }
    return inherited_lag(workspace, subject->node);
}

/* The node above that dbt failed on or, for a table that is otherwise current, a stale one. */
static const struct dbt_node *cause_above(const struct freshness *freshness,
                                          struct workspace *workspace)
{
    vec_each (node, &freshness->behind)
        if (node_freshness(workspace, node)->state == TABLE_BROKEN)
            return node;
    return freshness->behind.count && freshness->state == TABLE_CURRENT ? freshness->behind.items[0]
                                                                        : NULL;
}

static void explain_behind(struct freshness *freshness, struct subject *subject)
{
    const struct dbt_node *cause = cause_above(freshness, subject->workspace);
    if (!cause || freshness->state == TABLE_BROKEN || freshness->state == TABLE_NONE)
        return;
    const struct freshness *above = node_freshness(subject->workspace, cause);
    bool has_failed = above->state == TABLE_BROKEN;
    freshness->failed_above = has_failed ? cause : NULL;
    error_set(&freshness->why, "%s %s, which %s: %s",
              freshness->state == TABLE_CURRENT ? "it is built from" : "it waits for", cause->name,
              has_failed ? "dbt failed on" : "is stale",
              has_failed ? above->dbt_message : above->doubt);
    error_hint(&freshness->why, "%s `%s`.", has_failed ? "Mend that, and run" : "Run",
               build_command(subject->workspace, subject->arena, cause, true));
}

const struct freshness *subject_freshness(struct subject *subject)
{
    struct workspace *workspace = subject->workspace;
    struct map *tables = &known_of(workspace)->tables;
    struct freshness *freshness = map_get(tables, subject->node->id);
    if (freshness)
        return freshness;
    freshness = NEW(workspace->arena, struct freshness);
    if (!subject->node->is_deferred) {
        freshness->behind = find_behind(subject);
        freshness->state = find_state(freshness, subject);
    } else if (!subject->relation) {
        freshness->state = missing(&freshness->why, "the table that it is deferred to");
    }
    if (freshness->state == TABLE_MISSING && json_true(subject->brief, "kept_out")) {
        freshness->state = TABLE_NONE;
        error_set(&freshness->why, "a plain `dbt run` does not build it");
    }
    explain_behind(freshness, subject);
    map_put(workspace->arena, tables, subject->node->id, freshness);
    return freshness;
}

const struct freshness *node_freshness(struct workspace *workspace, const struct dbt_node *node)
{
    const struct freshness *freshness = map_get(&known_of(workspace)->tables, node->id);
    if (freshness)
        return freshness;
    struct error ignored; /* only loading the catalog can fail */
    struct arena *arena = arena_new();
    freshness = subject_freshness(subject_open(&ignored, arena, workspace, node));
    arena_free(arena);
    return freshness;
}
