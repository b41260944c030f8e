/* The handle: which dbt a project has, and its warm server. */
#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/yaml.h"
#include "lib/sql/syntax.h"
#include "orchestrator/dbt/call.h"
#include "orchestrator/dbt/server.h"
#include "state/state.h"

const char *dbt_database_file(struct arena *arena, const struct dbt_project *project,
                              const struct dbt_profile *profile)
{
    const char *path = yaml_scalar(json_get(profile->output, "path"));
    if (!text_equal(profile->adapter, "duckdb") || !path || text_starts_with(path, ":memory:"))
        return NULL;
    return path_join(arena, project->dir, path);
}

struct dbt *dbt_new(struct arena *arena, const struct dbt_settings *settings)
{
    struct dbt *dbt = NEW(arena, struct dbt);
    dbt->arena = arena;
    dbt->settings = *settings;
    dbt->database_file = dbt_database_file(arena, settings->project, settings->profile);
    return dbt;
}

const struct dbt_program *dbt_program(struct error *err, struct dbt *dbt)
{
    if (dbt->program)
        return dbt->program;
    struct dbt_program *program = NEW(dbt->arena, struct dbt_program);
    if (dbt_locate(program, err, dbt->arena, dbt->settings.project->dir, dbt->settings.command) ==
        0)
        dbt->program = program;
    return dbt->program;
}

void dbt_warm(struct dbt *dbt)
{
    struct error ignored; /* the call that needs dbt reports it */
    const struct dbt_program *program = dbt_program(&ignored, dbt);
    if (dbt->server || !program || !program->forkable)
        return;
    if ((dbt->server = server_inherited(dbt->arena, program->python)))
        return;
    const char *scratch = state_folder(&ignored, dbt->arena, dbt->settings.project->dir, "scratch");
    if (scratch)
        dbt->server =
            server_start(&ignored, dbt->arena, program->python, scratch, SERVER_FOR_PROJECT);
}

const char *dbt_why_unguarded(struct dbt *dbt)
{
    const struct dbt_program *program = dbt_program(&(struct error){0}, dbt);
    const struct dbt_profile *profile = dbt->settings.profile;
    if (program && !program->forkable)
        return "a dbt that is called as a command cannot be held read-only";
    if (!syntax_of_adapter(profile->adapter) || json_get(profile->output, "remote"))
        return "dbt cannot be held read-only on this warehouse";
    return dbt->guard_failed ? "this version of dbt cannot be held read-only" : NULL;
}

bool dbt_connects_harmlessly(const struct dbt *dbt)
{
    const cJSON *output = dbt->settings.profile->output;
    if (!text_equal(dbt->settings.profile->adapter, "duckdb"))
        return true;
    if (dbt->guard_failed)
        return false; /* it would lock the file, which the gateway may have open by now */
    bool harmless = (!dbt->database_file || file_exists(dbt->database_file)) &&
                    !json_first(json_get(output, "plugins"));
    json_each (database, json_get(output, "attach"))
        harmless &= json_true(database, "read_only");
    json_each (secret, json_get(output, "secrets"))
        harmless &= !json_true(secret, "persistent");
    json_each (group, output)
        json_each (setting, group) /* one that names a log or a profile to write */
            harmless &= !setting->string ||
                        !(strstr(setting->string, "log") || strstr(setting->string, "profil"));
    return harmless;
}
