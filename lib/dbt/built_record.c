/* Finds, in dbt's files, its last try at each node. */
#include <sys/stat.h>

#include "lib/base/file.h"
#include "lib/base/folder.h"
#include "lib/base/text.h"
#include "lib/dbt/built_parts.h"
#include "lib/dbt/last_build.h"

/* Copying a project shuffles the times of its files by about this much. */
#define COPY_SLACK (2 * SECOND_NS)

bool is_well_before(int64_t time, int64_t other)
{
    return time + COPY_SLACK < other;
}

static struct target_folder open_folder(struct arena *arena, const char *path)
{
    struct error ignored;
    const char *file = path_join(arena, path, "run_results.json");
    return (struct target_folder){path, dbt_run_results_read(&ignored, arena, file),
                                  file_written_at(file)};
}

struct dbt_log *dbt_user_log(struct arena *arena, const char *project_dir,
                             const struct dbt_run_results *run)
{
    const char *log = path_join(arena, project_dir, "logs/dbt.log");
    /* A copied project's results still name the original's log. */
    if (!file_exists(log) && run && run->log_path && path_below(project_dir, run->log_path))
        log = path_join(arena, run->log_path, "dbt.log");
    return dbt_log_open(arena, log);
}

struct dbt_builds *dbt_builds_open(struct arena *arena, const struct dbt_build_setting *setting)
{
    struct dbt_builds *builds = NEW(arena, struct dbt_builds);
    builds->arena = arena;
    builds->setting = *setting;
    builds->theirs = open_folder(arena, setting->target_path);
    builds->ours = open_folder(arena, path_join(arena, setting->project_dir, DBT_OWN_TARGET));
    builds->log = dbt_user_log(arena, setting->project_dir, builds->theirs.run);
    return builds;
}

static const char *target_of(const struct dbt_builds *builds, const struct dbt_run_results *run)
{
    return !run ? NULL : run->target ? run->target : builds->setting.default_target;
}

static struct attempt attempt_in(struct arena *arena, const struct target_folder *folder,
                                 const struct dbt_node *node)
{
    struct attempt attempt = {.statement_file = arena_printf(arena, "%s/run/%s/%s", folder->path,
                                                             node->package, node->file)};
    attempt.at = file_written_at(attempt.statement_file);
    const struct dbt_result *result =
        dbt_run_is_build(folder->run) ? map_get(&folder->run->by_id, node->id) : NULL;
    if (!result || !TEXT_IS_ANY(result->status, "success", "error", "partial success") ||
        is_well_before(folder->run_at, attempt.at))
        return attempt;
    attempt.run = folder->run;
    attempt.result = result;
    /* A failure can come before dbt writes the statement. */
    if (!attempt.at || !text_equal(result->status, "success"))
        attempt.at = folder->run_at;
    return attempt;
}

static bool was_skipped(const struct dbt_builds *builds, const struct dbt_node *node, int64_t since)
{
    const struct target_folder *folder = &builds->theirs;
    const struct dbt_result *result =
        dbt_run_is_build(folder->run) ? map_get(&folder->run->by_id, node->id) : NULL;
    return result && text_equal(result->status, "skipped") && folder->run_at > since &&
           text_equal(target_of(builds, folder->run), builds->setting.target);
}

const struct attempt *last_attempt(struct dbt_builds *builds, const struct dbt_node *node)
{
    struct attempt *attempt = map_get(&builds->attempts, node->id);
    if (attempt)
        return attempt;
    struct attempt theirs = attempt_in(builds->arena, &builds->theirs, node);
    struct attempt ours = attempt_in(builds->arena, &builds->ours, node);
    bool is_ours = ours.at > theirs.at;
    attempt = NEW(builds->arena, struct attempt);
    *attempt = is_ours ? ours : theirs;
    const struct dbt_logged_try *logged =
        attempt->at && !is_ours ? dbt_log_try(builds->log, node->id, 0) : NULL;
    if (logged &&
        (!attempt->run || text_equal(attempt->run->invocation_id, logged->call->invocation_id)))
        attempt->logged = logged;
    /* With no record of the try itself, the last command is the best sign of its target. */
    attempt->target = attempt->logged && logged->call->target
                          ? logged->call->target
                          : target_of(builds, (is_ours ? builds->ours : builds->theirs).run);
    attempt->skipped_since = was_skipped(builds, node, attempt->at);
    map_put(builds->arena, &builds->attempts, node->id, attempt);
    return attempt;
}

static bool their_build_took(struct dbt_builds *builds, const struct dbt_node *node)
{
    const struct dbt_run_results *run = builds->theirs.run;
    if (!dbt_run_is_build(run)) {
        const struct dbt_logged_call *call = run ? dbt_log_last_build(builds->log) : NULL;
        if (!call || !text_equal(call->target, builds->setting.target))
            return false;
        const struct dbt_logged_try *try = dbt_log_try(builds->log, node->id, 0);
        return try && try->call == call;
    }
    const struct dbt_result *result = map_get(&run->by_id, node->id);
    return result && text_equal(target_of(builds, run), builds->setting.target) &&
           (!result->relation_name || text_equal(result->relation_name, node->relation_name));
}

bool dbt_builds_last_took(struct dbt_builds *builds, const struct dbt_node *node)
{
    return their_build_took(builds, node) ||
           (text_equal(target_of(builds, builds->ours.run), builds->setting.target) &&
            attempt_in(builds->arena, &builds->ours, node).at > builds->theirs.run_at);
}

static void note_file(int64_t *latest, struct arena *arena, const struct dbt_builds *builds,
                      const char *file)
{
    int64_t at = file_written_at(path_join(arena, builds->setting.project_dir, file));
    *latest = at > *latest ? at : *latest;
}

int64_t edited_at(struct dbt_builds *builds, const struct dbt_node *node)
{
    int64_t *latest = map_get(&builds->edits, node->id);
    if (latest)
        return *latest;
    latest = NEW(builds->arena, int64_t);
    struct arena *scratch = arena_new();
    if (node->kind != DBT_SEED)
        note_file(latest, scratch, builds, "dbt_project.yml");
    dbt_nodes inlined = dbt_node_inlined(scratch, node);
    vec_each (part, &inlined) {
        if (part->is_root)
            note_file(latest, scratch, builds, part->file);
        strings ids = manifest_macros_of(scratch, node->manifest, part);
        vec_each (id, &ids) {
            const struct dbt_macro *macro = map_get(&node->manifest->macros_by_id, id);
            if (macro->is_root)
                note_file(latest, scratch, builds, macro->file);
        }
    }
    arena_free(scratch);
    map_put(builds->arena, &builds->edits, node->id, latest);
    return *latest;
}

static int64_t last_statement_at(struct arena *arena, const char *entry, int depth_left)
{
    if (!folder_exists(entry))
        return file_written_at(entry);
    int64_t latest = 0;
    strings names = depth_left ? folder_list(arena, entry) : (strings){0};
    vec_each (name, &names) {
        /* Generic tests are kept under the name of their YML. */
        int64_t at = text_ends_with(name, ".yml") || text_ends_with(name, ".yaml")
                         ? 0
                         : last_statement_at(arena, path_join(arena, entry, name), depth_left - 1);
        latest = at > latest ? at : latest;
    }
    return latest;
}

struct dbt_last_build dbt_last_build(struct arena *arena, const struct dbt_project *project,
                                     const struct dbt_profile *profile)
{
    enum { DEPTH_LIMIT = 16 };
    struct dbt_builds *builds = dbt_builds_open(
        arena, &(struct dbt_build_setting){.project_dir = project->dir,
                                           .target_path = project->target_path,
                                           .default_target = profile->default_target});
    bool is_ours =
        dbt_run_is_build(builds->ours.run) &&
        builds->ours.run_at >
            last_statement_at(arena, path_join(arena, project->target_path, "run"), DEPTH_LIMIT);
    const struct dbt_run_results *run = is_ours ? builds->ours.run : builds->theirs.run;
    const struct dbt_logged_call *call = is_ours ? NULL : dbt_log_last_build(builds->log);
    if (!dbt_run_is_build(run))
        return call ? (struct dbt_last_build){.target = call->target, .had_vars = call->has_vars}
                    : (struct dbt_last_build){0};
    bool is_logged = call && text_equal(run->invocation_id, call->invocation_id);
    return (struct dbt_last_build){is_logged ? call->target : target_of(builds, run),
                                   json_count(run->vars) > 0, run,
                                   is_ours ? builds->ours.run_at : builds->theirs.run_at, is_ours};
}
