#include "agents/runtime/worker.h"

#include <unistd.h>

#include "agents/privacy/outgoing.h"
#include "lib/os/sandbox.h"

static int confine(struct error *err, struct arena *arena, const cJSON *job)
{
    if (json_true(job, "no_sandbox"))
        return 0;
    struct sandbox sandbox = {.readable = json_strings(arena, json_get(job, "readable")),
                              .closed = json_strings(arena, json_get(job, "closed"))};
    return sandbox_enter(err, &sandbox);
}

static int work(struct error *err, struct arena *arena, struct channel *channel)
{
    const cJSON *job = channel_receive(err, arena, channel);
    if (!job || confine(err, arena, job) < 0)
        return -1;
    const struct role *role = role_find(json_text_or(job, "role", ""));
    if (!role)
        return error_set(err, "the job names no role that a worker can play");
    struct db *db = NEW(arena, struct db);
    /* A job that has no connection names no adapter, and takes its manifest's. */
    *db = db_over_channel(channel, dialect_find(json_text_or(job, "adapter", "")));
    struct workspace *workspace = workspace_open(err, arena, job, db, NULL);
    if (!workspace)
        return -1;
    if (!db->dialect && !(db->dialect = dialect_find(workspace->manifest->adapter))) {
        error_set(err, "cannot read the SQL of the adapter \"%s\"",
                  workspace->manifest->adapter ? workspace->manifest->adapter : "");
        return error_hint(err, "It reads duckdb, postgres, redshift, snowflake, bigquery, spark, "
                               "databricks, trino and athena.");
    }
    workspace->channel = channel;
    workspace->outgoing = outgoing_open(workspace);
    workspace->mask = outgoing_masked;
    if (role->run(err, workspace) == 0)
        return 0;
    outgoing_mask_failure(err, workspace->outgoing);
    return -1;
}

int worker_main(void)
{
    struct error err;
    struct arena *arena = arena_new();
    struct channel channel = {.input = STDIN_FILENO, .output = STDOUT_FILENO};
    cJSON *done = json_object(arena);
    json_put_text(done, "op", "done");
    if (work(&err, arena, &channel) < 0)
        reply_put_error(done, &err);
    /* No exit handler may run: the sandbox refuses what a leak checker does there. */
    _exit(channel_send(&err, &channel, done) < 0);
}
