#include "orchestrator/dbt/abort.h"

#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "orchestrator/dbt/environment.h"

static bool is_model_file(struct arena *arena, const struct dbt_project *project, const char *file)
{
    const char *real = path_real(arena, path_join(arena, project->dir, file));
    vec_each (folder, &project->model_paths) {
        const char *models = path_real(arena, path_join(arena, project->dir, folder));
        if (real && models && path_below(models, real))
            return true;
    }
    return false;
}

const char *dbt_blamed_file(struct arena *arena, const struct dbt_project *project,
                            const char *message)
{
    for (const char *end = message; (end = strstr(end, ".sql)")); end++) {
        for (const char *start = end; start > message && *start != '\n'; start--) {
            if (*start != '(')
                continue;
            const char *file = arena_strndup(arena, start + 1, (size_t)(end - start) + 3);
            if (is_model_file(arena, project, file))
                return file;
        }
    }
    return NULL;
}

static bool misses_withheld_variable(struct arena *arena, const char *message)
{
    static const char marker[] = "Env var required but not provided: '";
    const char *name = strstr(message, marker);
    if (!name)
        return false;
    name += strlen(marker);
    return environment_is_secret(arena_strndup(arena, name, strcspn(name, "'")));
}

int dbt_gave_up(struct error *err, const char *message)
{
    struct arena *arena = arena_new();
    error_set(err, "dbt gave up: %s", text_shorten(arena, text_one_line(arena, message), 1500));
    bool is_withheld = misses_withheld_variable(arena, message);
    arena_free(arena);
    if (is_withheld)
        return error_hint(err, "dbt-workflow keeps that variable from dbt. Have the project read "
                               "it under another name, such as DBT_ENV_SECRET_TOKEN.");
    if (strstr(message, "Could not set lock on file"))
        return error_hint(err, "Close the program that has the database open, then run again.");
    if (strstr(message, "dbt deps"))
        return error_hint(err, "Run `dbt deps` in the project, then run again.");
    return error_hint(err, "Mend that, until `dbt compile` works. " SEE_LOG);
}
