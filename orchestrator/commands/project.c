/* The process that supervises one project of a batch. orchestrator/batch/job.h has the protocol. */
#include <stdio.h>
#include <unistd.h>

#include "lib/base/channel.h"
#include "orchestrator/batch/claims.h"
#include "orchestrator/batch/resume.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/report/progress.h"

/* NULL for a project that cannot be read, which the command itself then reports. */
static struct session *survey(struct arena *arena, const struct options *options, const char *dir)
{
    struct options without_llm = *options; /* opening its service takes the keys */
    without_llm.llm = NULL;
    struct session *session = session_open(&(struct error){0}, arena, &without_llm, dir);
    if (session)
        session->options.llm = options->llm;
    return session;
}

static bool is_admitted(struct arena *arena, struct channel *channel, const struct options *options,
                        const struct session *session)
{
    cJSON *message = json_object(arena);
    json_put_copy(message, "claims", session ? claims_of(arena, session) : json_object(arena));
    json_put_int(message, "deadline_ms",
                 (session ? &session->options : options)->project_timeout_ms);
    return channel_call(&(struct error){0}, arena, channel, message);
}

/* The morning's report must still list what the first attempt repaired. */
static void keep_earlier_fixes(cJSON *result, const cJSON *earlier)
{
    int at = 0;
    if (json_true(earlier, "dry_run"))
        return;
    json_each (fix, json_get(earlier, "fixes"))
        cJSON_InsertItemInArray(json_list(result, "fixes"), at++, cJSON_Duplicate(fix, true));
}

static cJSON *run_or_resume(struct arena *arena, const struct command *command,
                            const struct options *options, struct session *session, const char *dir)
{
    bool current;
    cJSON *earlier = resume_find(&current, arena, session);
    if (current) {
        json_put_text(earlier, "dir", dir);
        json_put_text(json_list(earlier, "notes"), NULL,
                      "unchanged since an interrupted batch finished it, so not checked again");
        return earlier;
    }
    cJSON *result = command->run_project(arena, options, dir);
    keep_earlier_fixes(result, earlier);
    resume_keep(session, result);
    return result;
}

static int serve(struct error *err, struct arena *arena, struct channel *channel)
{
    struct options options;
    const cJSON *job = channel_receive(err, arena, channel);
    if (!job || options_from_json(&options, err, arena, json_get(job, "options")) < 0)
        return -1;
    const char *dir = json_text(job, "dir");
    const struct command *command =
        options.command ? command_find(err, arena, options.command) : NULL;
    if (!dir || !command || !command->run_project)
        return error_set(err, "the message names no project, or no command for one");
    progress_mute(options.quiet);
    progress_relay();

    struct session *session = survey(arena, &options, dir);
    if (!is_admitted(arena, channel, &options, session))
        return 0;
    cJSON *result = session && json_true(job, "resumable")
                        ? run_or_resume(arena, command, &options, session, dir)
                        : command->run_project(arena, &options, dir);
    cJSON *reply = json_object(arena);
    cJSON_AddItemReferenceToObject(reply, "result", result);
    fputc('\n', stderr); /* ends any line that a library left open */
    return channel_send(err, channel, reply);
}

static int run(struct error *err, struct arena *arena, const struct options *options)
{
    (void)options;
    struct channel channel = {.input = STDIN_FILENO, .output = STDOUT_FILENO};
    dup2(STDOUT_FILENO, STDERR_FILENO); /* the parent passes progress on as it comes */
    int rc = serve(err, arena, &channel);
    lines_release(&channel.lines);
    return rc;
}

const struct command command_project = {.name = "__project", .run = run};
