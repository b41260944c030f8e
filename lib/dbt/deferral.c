#include "lib/dbt/deferral.h"

#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/last_build.h"

/* dbt is given a state of our making, so its own record of our build does not tell the user's. */
#define OWN_RECORD DBT_OWN_TARGET "/deferral.json"

static const char *const YES[] = {"true", "t", "yes", "y", "on", "1", NULL};

/* dbt still honours each variable's former name. */
static const char *variable(const struct dbt_project *project, const char *name, const char *former)
{
    const char *value = dbt_project_variable(project, name);
    return value || !former ? value : dbt_project_variable(project, former);
}

static const bool *switch_variable(struct arena *arena, const struct dbt_project *project,
                                   const char *name, const char *former)
{
    const char *value = variable(project, name, former);
    bool *on = value ? NEW(arena, bool) : NULL;
    if (on)
        *on = text_among(text_lower(arena, value), YES);
    return on;
}

static void apply_variables(struct dbt_state_flags *flags, struct arena *arena,
                            const struct dbt_project *project)
{
    if (!flags->state)
        flags->state = variable(project, "STATE", "ARTIFACT_STATE_PATH");
    if (!flags->defer_state)
        flags->defer_state = variable(project, "DEFER_STATE", NULL);
    if (!flags->defer)
        flags->defer = switch_variable(arena, project, "DEFER", "DEFER_TO_STATE");
    if (!flags->favor_state)
        flags->favor_state = switch_variable(arena, project, "FAVOR_STATE", "FAVOR_STATE_MODE");
}

static const char *option_value(struct arena *arena, const strings *words, const char *option)
{
    const char *joined = arena_printf(arena, "%s=", option);
    vec_each (word, words) {
        if (text_starts_with(word, joined))
            return word + strlen(joined);
        if (text_equal(word, option) && word_index + 1 < words->count)
            return words->items[word_index + 1];
    }
    return NULL;
}

static struct dbt_deferral of_command(struct arena *arena, const char *command)
{
    strings words = text_split(arena, command ? command : "", " ");
    struct dbt_deferral deferral = {.state = option_value(arena, &words, "--state"),
                                    .favors_state = strings_has(&words, "--favor-state")};
    const char *other = option_value(arena, &words, "--defer-state");
    if (strings_has(&words, "--defer"))
        deferral.defer_to = other ? other : deferral.state;
    return deferral;
}

static bool is_on_target(const struct dbt_run_results *run, const struct dbt_profile *profile)
{
    return run && text_equal(run->target ? run->target : profile->default_target, profile->target);
}

/* A later `dbt test` or `dbt docs generate` replaces the build's results, but not its log. */
static struct dbt_deferral of_their_build(struct arena *arena, const struct dbt_project *project,
                                          const struct dbt_profile *profile)
{
    const struct dbt_run_results *run =
        dbt_run_arguments_read(arena, path_join(arena, project->target_path, "run_results.json"));
    if (is_on_target(run, profile) && run->defer)
        return (struct dbt_deferral){run->state, run->defer_state ? run->defer_state : run->state,
                                     run->favor_state, NULL};
    if (!run || dbt_run_is_build(run))
        return (struct dbt_deferral){.state = run ? run->state : NULL};
    const struct dbt_logged_call *call = dbt_log_last_build(dbt_user_log(arena, project->dir, run));
    return of_command(arena,
                      call && text_equal(call->target, profile->target) ? call->command : NULL);
}

static struct dbt_deferral of_last_build(struct arena *arena, const struct dbt_project *project,
                                         const struct dbt_profile *profile)
{
    struct dbt_deferral last = of_their_build(arena, project, profile);
    struct error ignored;
    size_t length;
    const char *path = path_join(arena, project->dir, OWN_RECORD);
    const char *text = file_read(&length, &ignored, arena, path, FILE_LIMIT_SOURCE);
    if (!text)
        return last;
    const cJSON *record = json_parse(&ignored, arena, text, length);
    struct dbt_last_build build = dbt_last_build(arena, project, profile);
    if (build.is_ours && text_equal(build.target, profile->target)) {
        last.defer_to = json_text(record, "defer_to");
        last.favors_state = json_true(record, "favors_state");
    }
    return last;
}

static bool has_manifest(struct arena *arena, const struct dbt_project *project, const char *folder)
{
    return file_exists(path_join(arena, path_join(arena, project->dir, folder), "manifest.json"));
}

static int require_state(struct error *err, struct arena *arena, const struct dbt_project *project,
                         const char *folder)
{
    if (folder && has_manifest(arena, project, folder))
        return 0;
    if (folder)
        error_format(err, "there is no manifest.json to defer to in \"%s\"",
                     path_join(arena, project->dir, folder));
    else
        error_format(err, "--defer needs a state to defer to");
    return error_hint(err, "Give --state the folder that holds production's manifest.json. A "
                           "relative one starts at the project.");
}

int dbt_deferral_find(struct dbt_deferral *deferral, struct error *err, struct arena *arena,
                      const struct dbt_project *project, const struct dbt_profile *profile,
                      struct dbt_state_flags flags)
{
    apply_variables(&flags, arena, project);
    struct dbt_deferral last = of_last_build(arena, project, profile);
    const char *given = flags.defer_state ? flags.defer_state : flags.state;
    *deferral = (struct dbt_deferral){.state = flags.state ? flags.state : last.state};
    if (flags.defer ? !*flags.defer : !last.defer_to)
        return 0;
    /* A --state without --defer is only to compare with. */
    const char *folder = given && (flags.defer || flags.defer_state) ? given : last.defer_to;
    if (!flags.defer && given && !has_manifest(arena, project, folder))
        folder = given;
    if (!flags.defer && !given && !has_manifest(arena, project, folder)) {
        deferral->note = arena_printf(
            arena, "dbt last deferred to \"%s\", which has no manifest.json now; --state names one",
            folder);
        return 0;
    }
    deferral->defer_to = folder;
    deferral->favors_state =
        flags.favor_state ? *flags.favor_state : last.defer_to && last.favors_state;
    return require_state(err, arena, project, folder);
}

int dbt_deferral_record(struct error *err, const struct dbt_project *project,
                        const struct dbt_deferral *deferral)
{
    struct arena *arena = arena_new();
    const char *path = path_join(arena, project->dir, OWN_RECORD);
    cJSON *record = json_object(arena);
    json_put_text(record, "defer_to", deferral->defer_to);
    json_put_bool(record, "favors_state", deferral->favors_state);
    const char *text = json_print(arena, record);
    int rc = deferral->defer_to ? file_replace_unsynced(err, path, text, strlen(text))
                                : path_remove(err, path);
    arena_free(arena);
    return rc;
}
