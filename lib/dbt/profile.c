#include "lib/dbt/profile.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/jinja.h"
#include "lib/dbt/yaml.h"

#define PROFILES_FILE "profiles.yml"

static strings candidate_folders(struct arena *arena, const struct dbt_project *project)
{
    strings folders = {0};
    const char *here = path_real(arena, "."), *home = getenv("HOME");
    if (project->flags.profiles_dir) {
        vec_push(arena, &folders, project->flags.profiles_dir);
        return folders;
    }
    vec_push(arena, &folders, project->dir);
    if (here)
        strings_add_once(arena, &folders, here);
    if (home && *home == '/')
        strings_add_once(arena, &folders, path_join(arena, home, ".dbt"));
    return folders;
}

static int find_file(struct error *err, struct arena *arena, struct dbt_profile *profile,
                     const struct dbt_project *project)
{
    strings folders = candidate_folders(arena, project);
    vec_each (folder, &folders) {
        profile->dir = folder;
        profile->file = path_join(arena, folder, PROFILES_FILE);
        if (file_exists(profile->file))
            return 0;
    }
    error_format(err, "no " PROFILES_FILE " in %s", strings_join(arena, &folders, " or "));
    vec_each (folder, &folders)
        if (file_exists(path_join(arena, folder, "profiles.yaml")))
            return error_hint(err, "Rename profiles.yaml: dbt reads only " PROFILES_FILE ".");
    return error_hint(err, "Pass --profiles-dir with the folder that holds it.");
}

static const char *list_keys(struct arena *arena, const cJSON *object)
{
    strings keys = {0};
    json_each (member, object)
        if (member->string && !text_equal(member->string, "config"))
            vec_push(arena, &keys, member->string);
    return keys.count ? strings_join(arena, &keys, ", ") : "none";
}

/* Adds a rendered copy of `value` to `container`. */
static int render_into(cJSON *container, struct error *err, struct arena *arena,
                       const struct jinja_scope *scope, const cJSON *value, bool in_password)
{
    const char *key = cJSON_IsObject(container) ? value->string : NULL;
    in_password |= text_equal(key, "password");
    int rc = 0;
    if (cJSON_IsString(value)) {
        const cJSON *rendered = jinja_render(err, arena, scope, value->valuestring);
        /* A password may merely look like Jinja, so dbt takes it as written. */
        rc = rendered || in_password ? 0 : -1;
        json_put_copy(container, key, rendered ? rendered : value);
    } else if (json_first(value)) {
        cJSON *copy = json_put(container, key, cJSON_Duplicate(value, false));
        for (const cJSON *item = value->child; item && rc == 0; item = item->next)
            rc = render_into(copy, err, arena, scope, item, in_password);
    } else {
        json_put_copy(container, key, value);
    }
    return rc < 0 && key ? error_context(err, "`%s`", key) : rc;
}

/* Numbers that Jinja made have no spelling yet, and yaml_scalar needs one. */
static void spell_scalars(struct arena *arena, cJSON *value)
{
    if (!value->valuestring && (cJSON_IsNumber(value) || cJSON_IsBool(value)))
        value->valuestring = strdup(json_print(arena, value));
    json_each (item, value)
        spell_scalars(arena, item);
}

static int read_default_target(struct error *err, struct arena *arena, struct dbt_profile *profile,
                               const struct jinja_scope *scope, const cJSON *entry)
{
    const cJSON *target = json_get(entry, "target");
    if (cJSON_IsString(target)) {
        target = jinja_render(err, arena, scope, target->valuestring);
        if (!target)
            return error_context(err, "`target`");
    }
    profile->default_target = yaml_scalar(target) ? yaml_scalar(target) : "default";
    return 0;
}

static int read_output(struct error *err, struct arena *arena, struct dbt_profile *profile,
                       const struct dbt_project *project, const cJSON *entry)
{
    struct jinja_scope scope = {project->vars, &project->dotenv, project->flags.renderer};
    if (read_default_target(err, arena, profile, &scope, entry) < 0 && !project->flags.target)
        return -1;
    profile->target = project->flags.target ? project->flags.target : profile->default_target;
    const cJSON *outputs = json_get(entry, "outputs"), *output = json_get(outputs, profile->target);
    if (!cJSON_IsObject(output)) {
        error_format(err, "there is no target \"%s\"", profile->target);
        return error_hint(err, "Pass --target with one of its `outputs`: %s.",
                          list_keys(arena, outputs));
    }
    profile->output = json_object(arena);
    json_each (member, output)
        if (render_into(profile->output, err, arena, &scope, member, false) < 0)
            return error_context(err, "target \"%s\"", profile->target);
    spell_scalars(arena, profile->output);
    const char *type = json_text(profile->output, "type");
    if (!type) {
        error_format(err, "target \"%s\" has no `type`", profile->target);
        return error_hint(err, "Add one, such as `type: duckdb`.");
    }
    profile->adapter = text_lower(arena, type);
    return 0;
}

static int read_profile(struct error *err, struct arena *arena, struct dbt_profile *profile,
                        const struct dbt_project *project)
{
    profile->name = project->profile;
    if (!profile->name) {
        error_format(err, "dbt_project.yml of \"%s\" names no profile", project->name);
        return error_hint(err, "Add `profile:` to it, or pass --profile.");
    }
    if (find_file(err, arena, profile, project) < 0)
        return -1;
    const cJSON *profiles = yaml_read(err, arena, profile->file);
    if (!profiles)
        return -1;
    const cJSON *entry = json_get(profiles, profile->name);
    if (!cJSON_IsObject(entry)) {
        error_format(err, "\"%s\" has no profile \"%s\"", profile->file, profile->name);
        return error_hint(err, "Add it, or pass --profiles-dir or --profile. The file has: %s.",
                          list_keys(arena, profiles));
    }
    if (read_output(err, arena, profile, project, entry) < 0)
        return error_context(err, "profile \"%s\" in \"%s\"", profile->name, profile->file);
    return 0;
}

struct dbt_profile *dbt_profile_read(struct error *err, struct arena *arena,
                                     const struct dbt_project *project)
{
    struct dbt_profile *profile = NEW(arena, struct dbt_profile);
    return read_profile(err, arena, profile, project) < 0 ? NULL : profile;
}
