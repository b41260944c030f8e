#include "orchestrator/dbt/call.h"

#include <string.h>
#include <unistd.h>

#include "lib/base/buf.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/os/child.h"
#include "lib/os/self.h"
#include "orchestrator/dbt/abort.h"
#include "orchestrator/dbt/environment.h"
#include "orchestrator/dbt/server.h"
#include "orchestrator/report/progress.h"
#include "state/state.h"

enum { SHIM_CANNOT_GUARD = 3 };

struct invocation {
    strings args;
    const char *const *env;
    const char *scratch;
    /* How it ended. */
    int exit_code;
    const char *output, *crash;
    bool timed_out;
};

static bool runs_nodes(const struct dbt_call *call)
{
    return !TEXT_IS_ANY(call->verb, "parse", "ls");
}

static void add_option(strings *args, struct arena *arena, const char *name, const char *value)
{
    if (!value)
        return;
    vec_push(arena, args, name);
    vec_push(arena, args, value);
}

/* dbt 2 does not find a generic test by its YML file. */
static const char *selector_of(struct arena *arena, const struct dbt_node *node)
{
    const char *selector = dbt_node_selector(arena, node);
    if (!node->test || !node->test->generic)
        return selector;
    return arena_printf(arena, "%.*s,test_type:generic", (int)strcspn(selector, ","), selector);
}

/* dbt matches every selector against every node, so most of a project is better named by the rest.
 */
static bool add_complement(strings *args, struct arena *arena, const dbt_nodes *nodes)
{
    static const char *const selectors[DBT_OTHER + 1] = {[DBT_MODEL] = "resource_type:model",
                                                         [DBT_SNAPSHOT] = "resource_type:snapshot",
                                                         [DBT_TEST] = "resource_type:test"};
    struct map wanted = {0};
    strings kinds = {0}, rest = {0};
    vec_each (node, nodes) {
        map_put(arena, &wanted, node->id, node);
        strings_add_once(arena, &kinds, selectors[node->kind]);
    }
    vec_each (node, &nodes->items[0]->manifest->nodes)
        if (selectors[node->kind] && strings_has(&kinds, selectors[node->kind]) &&
            !map_get(&wanted, node->id))
            vec_push(arena, &rest, selector_of(arena, node));
    if (rest.count >= nodes->count)
        return false;
    vec_push_all(arena, args, &kinds);
    vec_each (selector, &rest)
        add_option(args, arena, "--exclude", selector);
    return true;
}

/* Always explicit, or the project's default selector would choose. */
static void add_selection(strings *args, struct arena *arena, const struct dbt_call *call)
{
    add_option(args, arena, "--indirect-selection", "empty");
    vec_push(arena, args, "--select");
    if (call->nodes) {
        if (call->access != DBT_BUILDS && call->nodes->count > SELECTORS_LIMIT &&
            add_complement(args, arena, call->nodes))
            return;
        vec_each (node, call->nodes)
            vec_push(arena, args, selector_of(arena, node));
        return;
    }
    vec_push(arena, args, "fqn:*");
    if (call->has_hooks) /* a selector that matches nothing is an error under warn_error */
        add_option(args, arena, "--exclude", "resource_type:operation");
}

static void add_listing(strings *args, struct arena *arena, const struct dbt *dbt,
                        const char *selector)
{
    const char *state = dbt->settings.deferral.state;
    if (state)
        add_option(args, arena, "--state", path_join(arena, dbt->settings.project->dir, state));
    if (text_starts_with(selector, "selector:"))
        add_option(args, arena, "--selector", selector + strlen("selector:"));
    else if (*selector)
        add_option(args, arena, "--select", selector);
}

static void add_deferral(strings *args, struct arena *arena, const struct dbt *dbt,
                         const struct dbt_call *call)
{
    const struct dbt_project *project = dbt->settings.project;
    if (!dbt->settings.deferral.defer_to)
        return;
    vec_push(arena, args, "--defer");
    vec_push(arena, args, "--favor-state");
    add_option(args, arena, "--state",
               arena_printf(arena, "%s/" DBT_STATE_FOLDER "/%s", project->dir,
                            call->project == project ? DEFERRED_NOW : DEFERRED_AT_BASE));
}

static strings arguments(struct arena *arena, const struct dbt *dbt, const struct dbt_call *call,
                         const char *target_path, const char *log_path)
{
    const struct dbt_flags *flags = &dbt->settings.project->flags;
    strings args = {0};
    const char *fixed[] = {call->verb, "--quiet", "--no-use-colors", "--no-fail-fast",
                           "--write-json"};
    for (size_t i = 0; i < COUNT_OF(fixed); i++)
        vec_push(arena, &args, fixed[i]);
    add_option(&args, arena, "--project-dir", call->project->dir);
    add_option(&args, arena, "--profiles-dir", dbt->settings.profile->dir);
    add_option(&args, arena, "--target-path", target_path);
    add_option(&args, arena, "--log-path", log_path);
    add_option(&args, arena, "--log-format", "text");
    add_option(&args, arena, "--log-level-file", "info");
    add_option(&args, arena, "--profile", flags->profile);
    add_option(&args, arena, "--target", flags->target);
    add_option(&args, arena, "--vars", flags->vars);
    if (call->full_refresh)
        vec_push(arena, &args, "--full-refresh");
    if (text_equal(call->verb, "parse"))
        return args;
    if (call->selector) {
        add_option(&args, arena, "--output", "json");
        add_option(&args, arena, "--output-keys", "unique_id");
        add_option(&args, arena, "--indirect-selection", "empty");
        add_listing(&args, arena, dbt, call->selector);
        return args;
    }
    add_deferral(&args, arena, dbt, call);
    if (call->access == DBT_OFFLINE)
        vec_push(arena, &args, "--no-introspect");
    if (call->access == DBT_OFFLINE || call->access == DBT_READS_ONLY)
        vec_push(arena, &args, "--no-populate-cache");
    add_selection(&args, arena, call);
    return args;
}

/* dbt checks a saved parse against the files, so the newest of anyone's is the best start. */
static strings saved_parse(struct arena *arena, const struct dbt *dbt, const char *target_path)
{
    const struct dbt_project *project = dbt->settings.project;
    const char *folders[] = {target_path, project->target_path, DBT_OWN_TARGET,
                             DBT_STATE_FOLDER "/compile"};
    const char *newest = NULL;
    int64_t newest_time = 0;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        const char *path =
            path_join(arena, path_join(arena, project->dir, folders[i]), "partial_parse.msgpack");
        int64_t time = file_written_at(path);
        if (time > newest_time) {
            newest = path;
            newest_time = time;
        }
    }
    strings variables = {0};
    if (newest)
        vec_push(arena, &variables, arena_printf(arena, "DBT_PARTIAL_PARSE_FILE_PATH=%s", newest));
    return variables;
}

static cJSON *request_for(struct arena *arena, const struct dbt *dbt, const struct dbt_call *call,
                          const struct invocation *invocation, const char *log)
{
    cJSON *request = json_object(arena), *env = json_put_object(request, "env");
    for (const char *const *variable = invocation->env; *variable; variable++) {
        size_t length = strcspn(*variable, "=");
        json_put_text(env, arena_strndup(arena, *variable, length), *variable + length + 1);
    }
    json_put_text(request, "cwd", dbt->settings.project->dir);
    json_put_text(request, "log", log);
    json_put_strings(request, "args", &invocation->args);
    json_put_bool(request, "write_less", runs_nodes(call));
    if (call->access == DBT_BUILDS)
        return request;
    if (call->access == DBT_GUARDED) {
        cJSON *guard = json_put_object(request, "read_only");
        json_put_text(guard, "adapter", dbt->settings.profile->adapter);
        json_put_text(guard, "scratch", invocation->scratch);
        json_put_text(guard, "program", path_real(arena, OWN_PROGRAM));
    }
    json_put_bool(request, "past_errors", true);
    json_put_bool(request, "incremental", !call->full_refresh);
    json_put_bool(request, "drop_dangling", dbt->settings.for_review);
    json_put_copy(request, "stand_ins", call->stand_ins);
    return request;
}

/* False when there is no warm dbt to be had. */
static bool run_warm(struct invocation *invocation, struct arena *arena, struct dbt *dbt,
                     const struct dbt_call *call)
{
    dbt_warm(dbt);
    if (!dbt->server)
        return false;
    const char *log = path_join(arena, invocation->scratch, "output");
    enum server_result result =
        server_call(&invocation->exit_code, dbt->server,
                    request_for(arena, dbt, call, invocation, log), dbt->settings.deadline_ms);
    const char *output = file_read(NULL, &(struct error){0}, arena, log, FILE_LIMIT_SOURCE);
    invocation->output = output ? output : "";
    invocation->timed_out = result == SERVER_TIMED_OUT;
    if (result == SERVER_CRASHED)
        invocation->crash = with_last_words(arena, "crashed or was killed", invocation->output);
    return result != SERVER_UNREACHABLE && invocation->exit_code != SHIM_CANNOT_GUARD;
}

static void keep_line(void *output, char *line, size_t length)
{
    buf_add_bytes(output, line, length);
    buf_add_char(output, '\n');
}

static int run_cold(struct invocation *invocation, struct error *err, struct arena *arena,
                    const struct dbt *dbt)
{
    strings argv = {0};
    vec_push_all(arena, &argv, &dbt->program->argv);
    vec_push_all(arena, &argv, &invocation->args);
    vec_push(arena, &argv, NULL);
    int tether;
    struct buf printed = buf_new(arena); /* a log keeps only its end, and a list may be long */
    struct child *child = child_start_tethered(
        &tether, err,
        &(struct child_spec){
            .argv = argv.items,
            .env = invocation->env,
            .cwd = dbt->settings.project->dir,
            .on_line = text_equal(invocation->args.items[0], "ls") ? keep_line : NULL,
            .context = &printed,
            .deadline_ms = dbt->settings.deadline_ms,
        });
    if (!child)
        return error_hint(err, "Check that this dbt runs, or pass --dbt-command.");
    child_close_input(child); /* a prompt must fail, not wait */
    const struct child_end *end = child_wait(child);
    invocation->exit_code = end->exit_code;
    invocation->output = arena_printf(arena, "%s%s", printed.text, end->log);
    invocation->timed_out = end->timed_out;
    invocation->crash = end->signal ? child_describe_end(arena, end) : NULL;
    child_free(child);
    close(tether);
    return 0;
}

static const char *abort_message(struct arena *arena, const struct invocation *invocation)
{
    static const char marker[] = "Encountered an error:";
    const char *message = NULL;
    for (const char *at = invocation->output; (at = strstr(at, marker)); at++)
        message = at + strlen(marker);
    if (message)
        return text_trim(arena, message);
    const char *first = strstr(invocation->output, "[error] "); /* dbt 2, before its backtrace */
    if (first)
        return arena_strndup(arena, first, strcspn(first, "\n"));
    return with_last_words(arena, arena_printf(arena, "it exited with %d", invocation->exit_code),
                           invocation->output);
}

static int judge(struct dbt_reply *reply, struct error *err, struct arena *arena,
                 const struct dbt *dbt, const struct invocation *invocation, const char *artifact)
{
    const char *verb = invocation->args.items[0];
    if (invocation->timed_out) {
        error_set(err, "dbt %s did not end within %g s, and was stopped", verb,
                  (double)dbt->settings.deadline_ms / 1000);
        return error_hint(err, "Raise --dbt-timeout if it needs longer. " SEE_LOG);
    }
    if (invocation->crash) {
        error_set(err, "dbt %s %s", verb, invocation->crash);
        return error_hint(err, SEE_LOG);
    }
    reply->output = invocation->output;
    /* Exit code 1 means that a node failed, except from dbt 2's `parse`. */
    if (invocation->exit_code > (TEXT_IS_ANY(verb, "parse", "ls") ? 0 : 1) ||
        !file_exists(artifact))
        reply->abort = abort_message(arena, invocation);
    return 0;
}

static int lose_guard(struct error *err, struct dbt *dbt)
{
    dbt->guard_failed = true;
    error_set(err, "%s", dbt_why_unguarded(dbt));
    return error_hint(err, "Put a supported dbt-core on PATH, and leave out --dbt-command.");
}

int dbt_call(struct dbt_reply *reply, struct error *err, struct arena *arena, struct dbt *dbt,
             const struct dbt_call *call)
{
    const char *home = dbt->settings.project->dir, *log_path;
    struct invocation invocation = {0};
    *reply = (struct dbt_reply){0};
    if (!dbt_program(err, dbt) || !(log_path = state_folder(err, arena, home, "logs")) ||
        !(reply->target_path = state_folder(err, arena, home, call->folder)) ||
        !(invocation.scratch =
              state_folder(err, arena, home, path_join(arena, call->folder, "call"))))
        return -1;
    const char *manifest = path_join(arena, reply->target_path, "manifest.json");
    const char *results = path_join(arena, reply->target_path, "run_results.json");
    if (path_remove(err, manifest) < 0 || path_remove(err, results) < 0)
        return -1;

    strings additions = saved_parse(arena, dbt, reply->target_path);
    environment_mask_dotenv(&additions, arena, home);
    invocation.env = environment_for_dbt(arena, &additions);
    invocation.args = arguments(arena, dbt, call, reply->target_path, log_path);
    progress_status("running dbt %s", call->verb);
    reply->was_warm = run_warm(&invocation, arena, dbt, call);
    int rc = 0;
    if (!reply->was_warm)
        rc = call->access == DBT_GUARDED ? lose_guard(err, dbt)
                                         : run_cold(&invocation, err, arena, dbt);
    progress_rest();
    path_remove(&(struct error){0}, invocation.scratch);
    if (rc < 0)
        return -1;
    return judge(reply, err, arena, dbt, &invocation, runs_nodes(call) ? results : manifest);
}
