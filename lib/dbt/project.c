#include "lib/dbt/project.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"
#include "lib/dbt/dotenv.h"
#include "lib/dbt/jinja.h"
#include "lib/dbt/yaml.h"

#define PROJECT_FILE "dbt_project.yml"

static const char *variable(const struct map *dotenv, const char *name)
{
    static const char *const prefixes[] = {"DBT_ENGINE_", "DBT_"};
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        char full[128];
        snprintf(full, sizeof full, "%s%s", prefixes[i], name);
        const char *value = getenv(full);
        value = value ? value : map_get(dotenv, full);
        if (value && *value)
            return value;
    }
    return NULL;
}

const char *dbt_environment(const char *name)
{
    return variable(&(struct map){0}, name);
}

const char *dbt_project_variable(const struct dbt_project *project, const char *name)
{
    return variable(&project->dotenv, name);
}

bool dbt_file_is_source(const char *name)
{
    return TEXT_IS_ANY(strrchr(name, '.'), ".sql", ".yml", ".yaml", ".py", ".md", ".j2", ".jinja",
                       ".jinja2");
}

bool dbt_project_is_at(struct arena *arena, const char *dir)
{
    return file_exists(path_join(arena, dir, PROJECT_FILE));
}

static void explain_no_project(struct error *err, struct arena *arena, const char *dir)
{
    error_format(err, "no " PROJECT_FILE " in \"%s\"", dir);
    if (file_exists(path_join(arena, dir, "dbt_project.yaml")))
        error_format_hint(err, "Rename dbt_project.yaml: dbt reads only " PROJECT_FILE ".");
    else
        error_format_hint(err, "Name the folder of a dbt project, or run this inside one.");
}

const char *dbt_project_find(struct error *err, struct arena *arena, const char *dir)
{
    dir = dir ? dir : dbt_environment("PROJECT_DIR");
    const char *start = path_real(arena, dir ? dir : ".");
    if (!start) {
        error_format(err, "folder \"%s\" does not exist", dir ? dir : ".");
        error_format_hint(err, "Name the folder of a dbt project.");
        return NULL;
    }
    for (const char *folder = start;; folder = path_folder(arena, folder)) {
        if (dbt_project_is_at(arena, folder))
            return folder;
        if (text_equal(folder, "/"))
            break;
    }
    explain_no_project(err, arena, start);
    return NULL;
}

/* Leaves `text` alone when `value` is absent. */
static int render(const char **text, struct error *err, struct arena *arena,
                  const struct dbt_project *project, const char *key, const cJSON *value)
{
    if (cJSON_IsString(value)) {
        struct jinja_scope scope = {project->vars, &project->dotenv, project->flags.renderer};
        value = jinja_render(err, arena, &scope, value->valuestring);
        if (!value)
            return error_context(err, "`%s` in " PROJECT_FILE, key);
    }
    if (value && !yaml_scalar(value)) {
        error_format(err, "`%s` in " PROJECT_FILE " is not text", key);
        return error_hint(err, "Correct it; `dbt debug` checks the file.");
    }
    *text = value ? yaml_scalar(value) : *text;
    return 0;
}

static int read_text(const char **text, struct error *err, struct arena *arena,
                     const struct dbt_project *project, const char *key)
{
    return render(text, err, arena, project, key, json_get(project->yaml, key));
}

/* "./models/" and ".\models" are both "models". */
static const char *tidy_folder(struct arena *arena, const char *folder)
{
    strings written = text_split(arena, folder, "/\\"), kept = {0};
    vec_each (part, &written)
        if (!text_equal(part, "."))
            vec_push(arena, &kept, part);
    const char *joined = kept.count ? strings_join(arena, &kept, "/") : ".";
    return *folder == '/' ? path_join(arena, "/", joined) : joined;
}

static int read_folders(strings *folders, struct error *err, struct arena *arena,
                        struct dbt_project *project, const char *key, const char *usual)
{
    const cJSON *list = json_get(project->yaml, key);
    if (list && !cJSON_IsArray(list)) {
        error_format(err, "`%s` in " PROJECT_FILE " is not a list", key);
        return error_hint(err, "Write it as %s: [\"folder\"].", key);
    }
    if (!list && usual)
        vec_push(arena, folders, usual);
    json_each (item, list) {
        const char *folder = "";
        if (render(&folder, err, arena, project, key, item) < 0)
            return -1;
        strings_add_once(arena, folders, tidy_folder(arena, folder));
    }
    vec_each (folder, folders)
        strings_add_once(arena, &project->source_paths, folder);
    return 0;
}

static int read_paths(struct error *err, struct arena *arena, struct dbt_project *project)
{
    static const char *const others[][2] = {
        {"seed-paths", "seeds"}, {"macro-paths", "macros"},      {"snapshot-paths", "snapshots"},
        {"test-paths", "tests"}, {"analysis-paths", "analyses"}, {"function-paths", "functions"},
        {"docs-paths", NULL},
    };
    if (read_folders(&project->model_paths, err, arena, project, "model-paths", "models") < 0)
        return -1;
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (read_folders(&(strings){0}, err, arena, project, others[i][0], others[i][1]) < 0)
            return -1;
    const char *packages = "dbt_packages";
    if (read_text(&packages, err, arena, project, "packages-install-path") < 0)
        return -1;
    project->packages_path = path_join(arena, project->dir, tidy_folder(arena, packages));
    return 0;
}

/* Artifacts there only save work, so a path that needs dbt's own Jinja context is no failure. */
static const char *find_target_path(struct arena *arena, const struct dbt_project *project)
{
    struct error ignored;
    const char *path = project->flags.target_path;
    if (!path)
        path = variable(&project->dotenv, "TARGET_PATH");
    if (!path && !text_mentions(json_text(project->yaml, "target-path"), "target.name"))
        read_text(&path, &ignored, arena, project, "target-path");
    path = path_join(arena, project->dir, path ? tidy_folder(arena, path) : "target");
    const char *real = path_real(arena, path); /* `..` or a link may lead out of the project */
    return real ? real : path;
}

static int read_vars(struct error *err, struct arena *arena, struct dbt_project *project)
{
    const char *text = project->flags.vars ? project->flags.vars : "";
    const cJSON *vars = yaml_parse(err, arena, "--vars", text, strlen(text));
    project->vars = cJSON_IsNull(vars) ? json_object(arena) : vars;
    if (cJSON_IsObject(project->vars))
        return 0;
    if (vars)
        error_format(err, "--vars is not a YAML mapping");
    return error_hint(err, "Write it as --vars '{name: value}', with a space after the colon.");
}

static void apply_environment(struct arena *arena, struct dbt_project *project)
{
    struct dbt_flags *flags = &project->flags;
    if (!flags->target)
        flags->target = variable(&project->dotenv, "TARGET");
    if (!flags->profile)
        flags->profile = variable(&project->dotenv, "PROFILE");
    const char *named = variable(&project->dotenv, "PROFILES_DIR");
    /* A relative folder starts at the working directory if the shell names it, else at the project.
     */
    if (!flags->profiles_dir && named)
        flags->profiles_dir = *named == '~' || text_equal(named, dbt_environment("PROFILES_DIR"))
                                  ? named
                                  : path_join(arena, project->dir, named);
    const char *dir = flags->profiles_dir, *home = getenv("HOME");
    if (!dir)
        return;
    if (home && text_starts_with(dir, "~/"))
        dir = path_join(arena, home, dir + 2);
    const char *real = path_real(arena, dir), *here = path_real(arena, ".");
    flags->profiles_dir = real ? real : path_join(arena, here ? here : "/", dir);
}

static int read_project(struct error *err, struct arena *arena, struct dbt_project *project)
{
    const char *file = path_join(arena, project->dir, PROJECT_FILE);
    project->yaml = yaml_read(err, arena, file);
    if (!project->yaml || read_vars(err, arena, project) < 0)
        return -1;
    project->dotenv = dotenv_read(arena, project->dir, find_target_path(arena, project));
    project->target_path = find_target_path(arena, project);
    apply_environment(arena, project);
    if (read_text(&project->name, err, arena, project, "name") < 0)
        return -1;
    if (!project->name) {
        error_format(err, "\"%s\" gives the project no `name`", file);
        return error_hint(err, "Add a line such as `name: my_project`.");
    }
    project->profile = project->flags.profile;
    if (!project->profile && read_text(&project->profile, err, arena, project, "profile") < 0)
        return -1;
    return read_paths(err, arena, project);
}

struct dbt_project *dbt_project_read(struct error *err, struct arena *arena, const char *dir,
                                     const struct dbt_flags *flags)
{
    struct dbt_project *project = NEW(arena, struct dbt_project);
    project->dir = path_real(arena, dir);
    if (!project->dir || !dbt_project_is_at(arena, dir)) {
        explain_no_project(err, arena, dir);
        return NULL;
    }
    if (flags)
        project->flags = *flags;
    return read_project(err, arena, project) < 0 ? NULL : project;
}
