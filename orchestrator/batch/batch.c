#include "orchestrator/batch/batch.h"

#include <signal.h>
#include <unistd.h>
#include <uv.h>

#include "lib/base/clock.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/llm/ledger.h"
#include "orchestrator/batch/claims.h"
#include "orchestrator/batch/discover.h"
#include "orchestrator/batch/job.h"
#include "orchestrator/batch/resume.h"
#include "orchestrator/dbt/server.h"
#include "orchestrator/report/progress.h"
#include "orchestrator/report/report.h"

enum { REDRAW_MS = 1000 };
static const int stop_signals[] = {SIGINT, SIGTERM, SIGHUP};

/* What wakes the batch, besides a project that ends. */
struct alarms {
    uv_signal_t signals[COUNT_OF(stop_signals)];
    uv_timer_t tick;
};

static void on_signal(uv_signal_t *handle, int number)
{
    struct batch *batch = handle->data;
    (void)number;
    batch->interrupted = batch->woken = true;
    vec_each (job, &batch->running)
        if (job->child)
            child_kill(job->child, SIGKILL); /* safe at any point, by the journal */
}

static void on_tick(uv_timer_t *timer)
{
    ((struct batch *)timer->data)->woken = true;
}

static void alarms_start(struct alarms *alarms, struct batch *batch)
{
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++) {
        struct sigaction old;
        uv_signal_init(uv_default_loop(), &alarms->signals[i]);
        alarms->signals[i].data = batch;
        sigaction(stop_signals[i], NULL, &old);
        if (old.sa_handler != SIG_IGN) /* as under nohup */
            uv_signal_start(&alarms->signals[i], on_signal, stop_signals[i]);
    }
    uv_timer_init(uv_default_loop(), &alarms->tick);
    alarms->tick.data = batch;
    if (batch->meter.live)
        uv_timer_start(&alarms->tick, on_tick, REDRAW_MS, REDRAW_MS);
}

static void alarms_stop(struct alarms *alarms)
{
    for (size_t i = 0; i < COUNT_OF(stop_signals); i++)
        uv_close((uv_handle_t *)&alarms->signals[i], NULL);
    uv_close((uv_handle_t *)&alarms->tick, NULL);
    events_sleep(0); /* until they are closed */
}

static void start_jobs(struct batch *batch)
{
    size_t limit = batch->options->jobs ? (size_t)batch->options->jobs : uv_available_parallelism();
    for (size_t i = 0; i < batch->count && batch->running.count < limit && !batch->interrupted;
         i++) {
        struct job *job = &batch->jobs[i];
        if (job->done || job->child || job_must_wait(job))
            continue;
        job_start(job);
        if (job->child)
            vec_push(batch->arena, &batch->running, job);
        else
            meter_project_ended(&batch->meter, job->result);
    }
}

static void finish_jobs(struct batch *batch)
{
    for (size_t i = batch->running.count; i-- > 0;) {
        struct job *job = batch->running.items[i];
        if (!child_ended(job->child))
            continue;
        batch->running.items[i] = batch->running.items[--batch->running.count];
        job_finish(job);
        if (job->done)
            meter_project_ended(&batch->meter, job->result);
    }
}

static void draw(struct batch *batch)
{
    struct arena *arena = arena_new();
    strings dirs = {0};
    vec_each (job, &batch->running)
        vec_push(arena, &dirs, job->dir);
    meter_draw(&batch->meter, strings_join(arena, &dirs, ", "));
    arena_free(arena);
}

static void work(struct batch *batch)
{
    struct alarms alarms;
    alarms_start(&alarms, batch);
    for (start_jobs(batch); batch->running.count; start_jobs(batch)) {
        draw(batch);
        events_wait(&batch->woken);
        batch->woken = false;
        finish_jobs(batch);
    }
    progress_rest();
    alarms_stop(&alarms);
}

/* A project with another dbt, or left without this one, starts its own. */
static void share_warm_dbt(strings *variables, struct arena *arena, const struct options *options,
                           const strings *dirs, const char *scratch)
{
    struct error ignored;
    struct dbt_program program;
    const char *first = NULL;
    for (size_t i = 0; !first && i < dirs->count; i++)
        first = dbt_project_find(&ignored, arena, dirs->items[i]);
    if (!first || dbt_locate(&program, &ignored, arena, first, options->dbt_command) < 0 ||
        !program.forkable || server_inherited(arena, program.python))
        return;
    struct dbt_server *server =
        server_start(&ignored, arena, program.python, scratch,
                     command_builds(options) ? SERVER_FOR_BATCH : SERVER_ON_DEMAND);
    if (server)
        server_share(variables, arena, server);
}

/* What the projects share lasts until `arena` is freed. */
static const char *const *share(struct error *err, struct arena *arena,
                                const struct options *options, const strings *dirs)
{
    strings variables = {0};
    /* So that the temporary files of a process that we kill go too. */
    const char *scratch = folder_make_temporary(err, arena);
    if (!scratch)
        return NULL;

    vec_push(arena, &variables, arena_printf(arena, "TMPDIR=%s", scratch));
    if (dirs->count > 1) {
        const char *ledger = path_join(arena, scratch, "ledger");
        if (file_replace_unsynced(err, ledger, "", 0) < 0)
            return NULL;
        vec_push(arena, &variables, arena_printf(arena, LEDGER_VARIABLE "=%s", ledger));
        share_warm_dbt(&variables, arena, options, dirs, scratch);
    }
    for (char **variable = environ; *variable; variable++)
        if (!text_starts_with(*variable, "TMPDIR="))
            vec_push(arena, &variables, *variable);
    vec_push(arena, &variables, NULL);
    return variables.items;
}

static cJSON *gather(struct arena *arena, struct batch *batch)
{
    const struct options *options = batch->options;
    cJSON *result = result_new(arena, options->command);
    for (size_t i = 0; i < batch->count; i++) {
        struct job *job = &batch->jobs[i];
        if (!job->done)
            job_abandon(job);
        /* Moved, not copied: a large batch's results are most of this process's memory. */
        cJSON *project = json_put_object(json_list(result, "projects"), NULL);
        project->child = job->result->child;
        job->result->child = NULL;
        if (batch->count > 1 && !batch->interrupted)
            resume_forget(job->dir);
    }
    if (options->shard.count) {
        cJSON *shard = json_put_object(result, "shard");
        json_put_int(shard, "index", options->shard.index);
        json_put_int(shard, "count", options->shard.count);
    }
    return result;
}

cJSON *batch_run(struct error *err, struct arena *arena, const struct options *options)
{
    uint64_t started = clock_ms();
    struct batch batch = {.arena = arena_new(), .options = options};
    strings dirs;
    cJSON *result = NULL;
    if (discover_projects(&dirs, err, batch.arena, options) == 0 &&
        (batch.env = share(err, batch.arena, options, &dirs))) {
        batch.count = dirs.count;
        batch.meter = meter_new(dirs.count, options->quiet);
        batch.jobs = NEW_ARRAY(batch.arena, struct job, dirs.count);
        for (size_t i = 0; i < dirs.count; i++)
            batch.jobs[i] = (struct job){.batch = &batch, .dir = dirs.items[i]};
        work(&batch);
        result = gather(arena, &batch);
        json_put(result, "seconds", cJSON_CreateNumber((double)(clock_ms() - started) / 1000));
    }
    arena_free(batch.arena);
    return result;
}

int batch_command(struct error *err, struct arena *arena, const struct options *options)
{
    const cJSON *result = batch_run(err, arena, options);
    if (!result || report_print(err, result, options->format, options->verbose) < 0)
        return -1;
    return result_exit_code(result);
}
