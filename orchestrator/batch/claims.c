#include "orchestrator/batch/claims.h"

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/yaml.h"

/* One name for a file, whether or not it exists and however it was reached. */
static const char *file_name(struct arena *arena, const char *path)
{
    const char *real = path_confine(&(struct error){0}, arena, "/", path);
    return real ? real : path;
}

static const char *setting(const cJSON *output, const char *key, const char *fallback)
{
    const char *value = yaml_scalar(json_get(output, key));
    return value ? value : fallback;
}

/* Each adapter has other names for it. */
static const char *database_of(const cJSON *output)
{
    static const char *const keys[] = {"dbname", "database", "catalog", "project"};
    const char *name = NULL;
    for (size_t i = 0; !name && i < COUNT_OF(keys); i++)
        name = setting(output, keys[i], NULL);
    return name ? name : "";
}

bool command_builds(const struct options *options)
{
    return text_equal(options->command, "step8") && !options->dry_run;
}

cJSON *claims_of(struct arena *arena, const struct session *session)
{
    const struct dbt_project *project = session->project;
    const struct dbt_profile *profile = session->profile;
    bool builds = command_builds(&session->options);
    cJSON *claims = json_object(arena);
    const cJSON *output = profile->output;
    const char *file = dbt_database_file(arena, project, profile);
    /* Even to compile, a dbt that is called as a command locks the file. */
    if (file)
        json_put_text(json_list(claims, "writes"), NULL, file_name(arena, file));
    json_each (attached, json_get(output, "attach")) {
        bool read_only = json_true(attached, "read_only") ||
                         json_true(json_get(attached, "options"), "read_only");
        const char *path = setting(attached, "path", ":memory:");
        if (!text_starts_with(path, ":memory:"))
            json_put_text(json_list(claims, read_only ? "reads" : "writes"), NULL,
                          file_name(arena, path_join(arena, project->dir, path)));
    }
    if (builds)
        json_put_text(json_list(claims, "writes"), NULL, file_name(arena, session->spec_path));
    /* The whole database, since one project's schema is often another's source. The host is left
     * out, since one server has many names. */
    if (builds && !text_equal(profile->adapter, "duckdb"))
        json_put_text(json_list(claims, "writes"), NULL,
                      arena_printf(arena, "%s:%s/%s", profile->adapter, setting(output, "port", ""),
                                   database_of(output)));
    return claims;
}

static bool overlap(const cJSON *left, const cJSON *right)
{
    json_each (one, left)
        json_each (other, right)
            if (cJSON_Compare(one, other, true))
                return true;
    return false;
}

bool claims_collide(const cJSON *left, const cJSON *right)
{
    return overlap(json_get(left, "writes"), json_get(right, "writes")) ||
           overlap(json_get(left, "writes"), json_get(right, "reads")) ||
           overlap(json_get(left, "reads"), json_get(right, "writes"));
}
