#include "orchestrator/batch/job.h"

#include <stdio.h>

#include "orchestrator/batch/claims.h"
#include "orchestrator/report/progress.h"
#include "orchestrator/report/result.h"
#include "state/journal.h"

bool job_must_wait(const struct job *job)
{
    vec_each (other, &job->batch->running)
        if (other != job && other->admitted && claims_collide(job->claims, other->claims))
            return true;
    return false;
}

static void consider_claims(struct job *job, struct arena *arena, cJSON *message)
{
    job->claims =
        json_own(job->batch->arena, cJSON_DetachItemFromObjectCaseSensitive(message, "claims"));
    job->deadline_ms = (uint64_t)json_int(message, "deadline_ms", 0);
    job->deferred = job_must_wait(job);
    job->admitted = !job->deferred;
    if (job->admitted) {
        child_set_deadline(job->child, job->deadline_ms);
        child_send(job->child, json_object(arena));
    }
    child_close_input(job->child);
}

static void pass_on(struct job *job, const char *line, bool is_announced)
{
    struct batch *batch = job->batch;
    snprintf(job->last_words, sizeof job->last_words, "%s", line);
    if (batch->count == 1)
        progress_say("%s", line);
    else if (is_announced || batch->options->verbose || job->result)
        progress_say("%s: %s", job->dir, line);
}

static void on_line(void *context, char *line, size_t length)
{
    struct job *job = context;
    struct arena *arena = arena_new();
    cJSON *message = line[0] == '{' ? json_parse(&(struct error){0}, arena, line, length) : NULL;
    if (json_get(message, "claims"))
        consider_claims(job, arena, message);
    else if (json_get(message, "result"))
        job->result =
            json_own(job->batch->arena, cJSON_DetachItemFromObjectCaseSensitive(message, "result"));
    else if (json_text(message, "announce"))
        pass_on(job, json_text(message, "announce"), true);
    else if (json_text(message, "status") && job->batch->count == 1)
        progress_status("%s", json_text(message, "status"));
    else if (length && !json_text(message, "status"))
        pass_on(job, line, false);
    arena_free(arena);
}

static void on_end(void *job)
{
    ((struct job *)job)->batch->woken = true;
}

static void fail(struct job *job, const struct error *err)
{
    job->result = result_add_project(result_new(job->batch->arena, ""), job->dir);
    result_set_error(job->result, err);
    job->done = true;
}

void job_start(struct job *job)
{
    struct batch *batch = job->batch;
    struct error err;
    job->deadline_ms = (uint64_t)batch->options->project_timeout_ms;
    job->deferred = false;
    job->admitted = job->claims; /* claims that are known hold from now on */
    job->child = child_start_role(&err, "__project",
                                  &(struct child_spec){.env = batch->env,
                                                       .deadline_ms = job->deadline_ms,
                                                       .on_line = on_line,
                                                       .on_end = on_end,
                                                       .context = job});
    if (!job->child) {
        fail(job, &err);
        return;
    }
    struct arena *arena = arena_new();
    cJSON *message = json_object(arena);
    json_put_copy(message, "options", options_to_json(arena, batch->options));
    json_put_text(message, "dir", job->dir);
    json_put_bool(message, "resumable", batch->count > 1);
    child_send(job->child, message);
    arena_free(arena);
}

/* So that nobody finds an unverified edit in the morning. Its tables wait for the next run. */
static void take_back_open_round(struct job *job, struct arena *arena)
{
    struct error err;
    const char *dir = dbt_project_find(&err, arena, job->dir);
    if (!dir || !command_builds(job->batch->options) || !journal_is_unfinished(dir))
        return;
    cJSON *notes = json_list(job->result, "notes");
    const struct journal *journal = journal_open(&err, arena, dir, "");
    if (journal) {
        vec_each (note, journal_notes(journal))
            json_put_text(notes, NULL, note);
    } else {
        json_put_text(notes, NULL, err.message);
    }
    json_put_text(notes, NULL, "the next step8 rebuilds the tables of the unfinished repair");
}

static void explain_end(struct error *err, struct arena *arena, const struct job *job)
{
    struct child_end end = *child_ended(job->child);
    if (end.timed_out) {
        error_set(err, "the project did not end within %g s, and was stopped",
                  (double)job->deadline_ms / 1000);
        error_hint(err, "Raise --project-timeout if it needs longer.");
    } else if (job->batch->interrupted) {
        error_set(err, "interrupted");
        error_hint(err, "Run the same command again to go on.");
    } else {
        end.log = *end.log ? end.log : job->last_words;
        error_set(err, "the project's process %s", child_describe_end(arena, &end));
        error_hint(err, "Run this project alone to see how far it gets.");
    }
}

void job_finish(struct job *job)
{
    job->done = job->result;
    if (!job->result && !job->deferred) {
        struct error err;
        struct arena *arena = arena_new();
        explain_end(&err, arena, job);
        fail(job, &err);
        take_back_open_round(job, arena);
        arena_free(arena);
    }
    child_free(job->child);
    job->child = NULL;
    job->admitted = false;
}

void job_abandon(struct job *job)
{
    struct error err;
    error_set(&err, "interrupted before it began");
    error_hint(&err, "Run the same command again to go on.");
    fail(job, &err);
}
