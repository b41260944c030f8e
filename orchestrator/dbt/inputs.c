#include "orchestrator/dbt/inputs.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>

#include "lib/base/buf.h"
#include "lib/base/digest.h"
#include "lib/base/file.h"
#include "lib/base/folder.h"
#include "lib/base/text.h"
#include "lib/dbt/secrets.h"
#include "lib/dbt/yaml.h"
#include "orchestrator/dbt/environment.h"

#define INPUT_LIMIT ((size_t)256 << 20)

struct scan {
    struct arena *arena;
    struct inputs *inputs;
    const struct dbt_project *project;
    struct buf setting, sources, seeds;
    strings variables;
    bool any_variable; /* env_var() with a computed name */
    struct map visited;
};

/* Not the mtime, which `mv`, `cp -p` and `tar` bring along from the past. */
static void note_change(struct scan *scan, const struct stat *info)
{
    int64_t at = info->st_ctim.tv_sec * SECOND_NS + info->st_ctim.tv_nsec;
    if (!info->st_ctim.tv_nsec)
        at += 2 * SECOND_NS; /* a file system that keeps whole seconds */
    if (at > scan->inputs->changed_at)
        scan->inputs->changed_at = at;
}

static void note_variables(struct scan *scan, const char *text)
{
    for (const char *at = text; (at = strstr(at, "env_var"));) {
        at += strlen("env_var");
        if (at[strspn(at, " \t\r\n")] != '(')
            continue;
        const char *name = env_var_named_at(scan->arena, at);
        scan->inputs->reads_environment = true;
        if (name)
            strings_add_once(scan->arena, &scan->variables, name);
        else
            scan->any_variable = true;
    }
}

static void add_file(struct scan *scan, struct buf *list, const char *path, const char *label)
{
    struct stat info;
    if (stat(path, &info) < 0)
        return;
    note_change(scan, &info);
    struct arena *arena = arena_new();
    size_t length = 0;
    const char *text = file_read(&length, &(struct error){0}, arena, path, INPUT_LIMIT);
    if (text)
        note_variables(scan, text);
    buf_printf(list, "%s %s\n", label, text ? digest_hex(arena, text, length) : "unreadable");
    arena_free(arena);
}

/* Its rows are in no manifest. */
static void add_seed(struct scan *scan, const char *path, const char *label)
{
    buf_printf(&scan->sources, "%s\n", label);
    if (file_placed_at(path))
        buf_printf(&scan->seeds, "%s %" PRId64 "\n", label, file_placed_at(path));
}

static bool enter_folder(struct scan *scan, const char *path)
{
    struct stat info;
    if (stat(path, &info) < 0 || text_equal(path, scan->project->target_path) ||
        TEXT_IS_ANY(path_name(path), DBT_STATE_FOLDER, ".git"))
        return false;
    const char *identity =
        arena_printf(scan->arena, "%ju:%ju", (uintmax_t)info.st_dev, (uintmax_t)info.st_ino);
    if (!map_add_once(scan->arena, &scan->visited, identity))
        return false;
    note_change(scan, &info); /* a file was added, removed or renamed */
    return true;
}

static void add_folder(struct scan *scan, const char *folder, const char *label)
{
    if (!enter_folder(scan, folder))
        return;
    strings names = folder_list(scan->arena, folder);
    vec_each (name, &names) {
        const char *path = path_join(scan->arena, folder, name);
        const char *own_label = path_join(scan->arena, label, name);
        bool is_csv = text_equal_nocase(strrchr(name, '.'), ".csv");
        if (folder_exists(path))
            add_folder(scan, path, own_label);
        else if (name[0] == '.')
            continue;
        else if (dbt_file_is_source(name) || (is_csv && strstr(own_label, "/fixtures/")))
            add_file(scan, &scan->sources, path, own_label);
        else if (is_csv)
            add_seed(scan, path, own_label);
    }
}

static bool has_hook(const struct dbt_project *package, const char *key)
{
    const cJSON *hooks = json_get(package->yaml, key);
    return cJSON_IsString(hooks) || json_first(hooks);
}

static void add_package(struct scan *scan, const struct dbt_project *package)
{
    static const char *const files[] = {"dbt_project.yml",  "packages.yml",  "dependencies.yml",
                                        "package-lock.yml", "selectors.yml", "vars.yml",
                                        "catalogs.yml",     ".dbtignore",    ".env"};
    struct arena *arena = scan->arena;
    map_put(arena, &scan->inputs->folders, package->name, package->dir);
    scan->inputs->has_hooks |= has_hook(package, "on-run-start") || has_hook(package, "on-run-end");
    vec_push(arena, &scan->inputs->vars, json_get(package->yaml, "vars"));
    vec_push(arena, &scan->inputs->vars, package->vars);
    vec_push(arena, &scan->inputs->vars,
             yaml_read(&(struct error){0}, arena, path_join(arena, package->dir, "vars.yml")));
    for (size_t i = 0; i < COUNT_OF(files); i++)
        add_file(scan, &scan->setting, path_join(arena, package->dir, files[i]),
                 path_join(arena, package->name, files[i]));
    vec_each (folder, &package->source_paths)
        add_folder(scan, path_join(arena, package->dir, folder),
                   path_join(arena, package->name, folder));
}

static int add_packages(struct error *err, struct scan *scan)
{
    const char *folder = scan->project->packages_path;
    strings names = enter_folder(scan, folder) ? folder_list(scan->arena, folder) : (strings){0};
    vec_each (name, &names) {
        const char *dir = path_join(scan->arena, folder, name);
        if (!dbt_project_is_at(scan->arena, dir))
            continue;
        const struct dbt_project *package =
            dbt_project_read(err, scan->arena, dir, &scan->project->flags);
        if (!package)
            return error_context(err, "package \"%s\"", name);
        add_package(scan, package);
    }
    return 0;
}

/* Such a key says how to reach the warehouse, which no SQL depends on. */
static bool is_credential(const char *key)
{
    return TEXT_IS_ANY(key, "password", "pass", "host", "port", "threads", "sslmode", "sslcert",
                       "sslkey", "sslrootcert", "token", "secret", "key_id");
}

static void add_profile(struct scan *scan, const struct dbt_profile *profile)
{
    struct arena *arena = scan->arena;
    buf_printf(&scan->setting, "%s %s\n", profile->name, profile->target);
    json_each (item, profile->output)
        if (!is_credential(item->string))
            buf_printf(&scan->setting, "%s %s\n", item->string, json_print(arena, item));

    struct stat info;
    if (stat(profile->file, &info) == 0)
        note_change(scan, &info);
    const char *text = file_read(NULL, &(struct error){0}, arena, profile->file, FILE_LIMIT_SOURCE);
    strings lines = text_split(arena, text ? text : "env_var", "\r\n");
    vec_each (line, &lines) {
        const char *key = text_trim(arena, arena_strndup(arena, line, strcspn(line, ":")));
        if (strstr(line, "env_var") && key[0] != '#' && !is_credential(key))
            scan->inputs->reads_environment = true;
    }
}

static void add_variables(struct scan *scan)
{
    strings values = {0};
    for (const char *const *variable = environment_for_dbt(scan->arena, NULL); *variable;
         variable++) {
        const char *name = arena_strndup(scan->arena, *variable, strcspn(*variable, "="));
        if (strings_has(&scan->variables, name) ||
            (scan->any_variable && !TEXT_IS_ANY(name, "PWD", "OLDPWD", "SHLVL", "_")))
            vec_push(scan->arena, &values, *variable);
    }
    strings_sort(&values);
    vec_each (value, &values)
        buf_printf(&scan->setting, "%zu %s\n", strlen(value), value);
}

int inputs_scan(struct inputs *inputs, struct error *err, struct arena *arena, struct dbt *dbt,
                const struct dbt_project *project)
{
    *inputs = (struct inputs){0};
    struct scan scan = {.arena = arena,
                        .inputs = inputs,
                        .project = project,
                        .setting = buf_new(arena),
                        .sources = buf_new(arena),
                        .seeds = buf_new(arena)};
    if (add_packages(err, &scan) < 0)
        return -1;
    add_package(&scan, project);
    add_profile(&scan, dbt->settings.profile);
    add_variables(&scan);
    buf_printf(&scan.setting, "%s\n", json_print(arena, project->vars));
    const struct dbt_program *program = dbt_program(&(struct error){0}, dbt);
    if (program) /* an upgrade writes the launcher again */
        buf_printf(&scan.setting, "%s %" PRId64 "\n", strings_join(arena, &program->argv, " "),
                   file_written_at(program->argv.items[0]));

    inputs->setting = digest_hex(arena, scan.setting.text, scan.setting.length);
    buf_printf(&scan.sources, "%s %d", inputs->setting, dbt->settings.for_review);
    inputs->fingerprint = digest_hex(arena, scan.sources.text, scan.sources.length);
    inputs->seeds = digest_hex(arena, scan.seeds.text, scan.seeds.length);
    const char *theirs = path_join(arena, dbt->settings.project->target_path, "manifest.json");
    inputs->stamp = arena_printf(arena, "%" PRId64 " %" PRId64, file_written_at(theirs),
                                 file_written_at(dbt->database_file));
    return 0;
}
