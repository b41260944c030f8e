/* Whether what a table reads was changed after the table was built. A parent that dbt merely built
 * again from the same SQL is no change. */
#include "lib/base/text.h"
#include "lib/dbt/built_parts.h"

/* Reading it runs its SQL, so a change above it shows at once. */
static bool passes_through(const struct dbt_node *node)
{
    return TEXT_IS_ANY(node->materialized, "view", "ephemeral", "table_function");
}

static int64_t built_at(struct dbt_builds *builds, const struct dbt_node *node)
{
    if (node->kind == DBT_SOURCE || node->is_deferred || !dbt_node_has_relation(node))
        return 0;
    const struct attempt *attempt = last_attempt(builds, node);
    return attempt->result && text_equal(attempt->result->status, "error") ? 0 : attempt->at;
}

/* The last build that can have changed what reading the node gives. */
static int64_t arrived_at(struct dbt_builds *builds, const struct dbt_node *node)
{
    int64_t *latest = map_get(&builds->arrivals, node->id);
    if (latest)
        return *latest;
    latest = NEW(builds->arena, int64_t);
    *latest = built_at(builds, node);
    vec_each (parent, &node->parents) {
        int64_t at = passes_through(node) && !node->is_deferred ? arrived_at(builds, parent) : 0;
        *latest = at > *latest ? at : *latest;
    }
    map_put(builds->arena, &builds->arrivals, node->id, latest);
    return *latest;
}

/* The build of `node` that stood when `reader` ran, if the log goes back so far. */
static const struct dbt_logged_try *build_seen_by(struct dbt_builds *builds,
                                                  const struct dbt_node *node,
                                                  const struct dbt_logged_try *reader)
{
    const struct dbt_logged_try *try = NULL;
    for (size_t back = 0; reader && (try = dbt_log_try(builds->log, node->id, back)); back++)
        if (try->call->age >= reader->call->age && !try->failed &&
            text_equal(try->call->target, reader->call->target))
            break;
    return try;
}

static bool compiles_alike(const struct dbt_node *node)
{
    struct arena *arena = arena_new();
    bool alike = node->compiled_code && !node->is_python &&
                 TEXT_IS_ANY(node->materialized, "table", "view") &&
                 !dbt_node_jinja_inputs(arena, node);
    arena_free(arena);
    return alike;
}

/* A node, and the build of a table below it that took in its rows. */
struct reading {
    struct dbt_node *node;
    int64_t at; /* no earlier than that build */
    const struct dbt_logged_try *logged;
};

/* The latest time at which a try before the reader's can have been. */
static int64_t time_before(const struct attempt *reader, const struct dbt_logged_try *try)
{
    const int64_t day = INT64_C(86400000000000);
    return reader->at - (reader->logged->time_of_day - try->time_of_day + day) % day;
}

/* `seen` is the node's build that `reader` took in, if that is known. */
static bool was_changed(struct dbt_builds *builds, const struct dbt_node *node,
                        const struct attempt *reader, const struct dbt_logged_try *seen)
{
    if (seen && seen == last_attempt(builds, node)->logged)
        return false;
    if (seen && compiles_alike(node))
        return !logged_current_query(seen, node);
    int64_t seen_at = seen ? time_before(reader, seen) : reader->at;
    int64_t edit = edited_at(builds, node), build = built_at(builds, node);
    return (seen && seen->call->empty) || (edit > seen_at && build > seen_at);
}

/* The log's order holds further back than the files' times, which are only of the last builds. */
static bool is_newer(struct dbt_builds *builds, struct reading reading, bool is_direct)
{
    const struct attempt *attempt = last_attempt(builds, reading.node);
    return arrived_at(builds, reading.node) > reading.at ||
           (!is_direct && reading.logged &&
            (passes_through(reading.node) ||
             (attempt->logged && attempt->logged->call->age < reading.logged->call->age)));
}

dbt_nodes changed_inputs(struct dbt_builds *builds, const struct dbt_node *node)
{
    if (passes_through(node))
        return (dbt_nodes){0};
    const struct attempt *own = last_attempt(builds, node);
    struct arena *scratch = arena_new();
    VEC(struct reading) pending = {0};
    struct map visited = {0};
    dbt_nodes changed = {0};
    vec_each (parent, &node->parents)
        vec_push(scratch, &pending, (struct reading){parent, own->at, own->logged});
    vec_each (reading, &pending) {
        struct dbt_node *input = reading.node;
        if (input->kind == DBT_SOURCE || input->is_deferred || map_get(&visited, input->id) ||
            !is_newer(builds, reading, reading.logged == own->logged))
            continue;
        map_put(scratch, &visited, input->id, input);
        const struct attempt *attempt = last_attempt(builds, input);
        /* One call builds parents first, whatever copying did to the times. */
        bool is_same_call = own->run && attempt->run == own->run;
        const struct dbt_logged_try *seen =
            attempt->at ? build_seen_by(builds, input, reading.logged) : NULL;
        if (attempt->at && !is_same_call && was_changed(builds, input, own, seen)) {
            vec_push(builds->arena, &changed, input);
            continue;
        }
        if (is_same_call && !passes_through(input))
            continue;
        const struct dbt_logged_try *logged =
            passes_through(input) || !seen ? reading.logged : seen;
        vec_each (parent, &input->parents)
            vec_push(scratch, &pending, (struct reading){parent, reading.at, logged});
    }
    arena_free(scratch);
    return changed;
}
