/* dbt-workflow.yml. It comes with the project, perhaps in a stranger's pull request, so it sets
 * only the options marked FROM_SETTINGS, and names no file outside the project. */
#include <string.h>

#include "lib/base/file.h"
#include "lib/base/folder.h"
#include "lib/base/suggest.h"
#include "lib/base/text.h"
#include "lib/dbt/yaml.h"
#include "orchestrator/cli/option_table.h"

#define SETTINGS_VERSION "1"

struct settings {
    struct options *options;
    struct error *err;
    struct arena *arena;
    const char *project_dir;
    option_set seen;
};

/* Keys and file names may be written in any case, and with _ for -. */
static const char *plain_spelling(struct arena *arena, const char *name)
{
    char *plain = text_lower(arena, name);
    for (char *c = strchr(plain, '_'); c; c = strchr(c, '_'))
        *c = '-';
    return plain;
}

static int find_file(const char **name, struct error *err, struct arena *arena, const char *dir)
{
    strings entries = folder_list(arena, dir), found = {0};
    vec_each (entry, &entries)
        if (TEXT_IS_ANY(plain_spelling(arena, entry), "dbt-workflow.yml", "dbt-workflow.yaml"))
            vec_push(arena, &found, entry);
    *name = found.count > 0 ? found.items[0] : NULL;
    if (found.count <= 1)
        return 0;
    error_format(err, "there is more than one settings file: %s",
                 strings_join(arena, &found, ", "));
    return error_hint(err, "Keep only dbt-workflow.yml.");
}

static option_set settable_options(void)
{
    option_set set = 0;
    option_each (option, OPTIONS_ALL)
        if (option->sources & FROM_SETTINGS)
            set |= option_bit(option);
    return set;
}

static int refuse_key(struct settings *settings, const char *key, const struct option *option)
{
    struct error *err = settings->err;
    if (option) {
        error_format(err, "a project's files cannot set \"%s\"", key);
        return error_hint(err, "Remove the key, and pass --%s on the command line.", option->name);
    }
    strings known = option_names(settings->arena, settable_options());
    const char *nearest = suggest_nearest(plain_spelling(settings->arena, key), &known);
    error_format(err, "unknown key \"%s\"", key);
    if (nearest)
        return error_hint(err, "Did you mean %s?", nearest);
    return error_hint(err, "The keys are %s.", strings_join(settings->arena, &known, ", "));
}

static int store_scalar(struct options *options, struct settings *settings,
                        const struct option *option, const cJSON *value)
{
    const char *text = yaml_scalar(value);
    if (!text)
        return error_set(settings->err, "expected %s",
                         option->kind == VALUE_LIST ? "text, or a list of texts" : "one value");
    bool built_in_domain = option_bit(option) == OPTION(DOMAIN) && !strpbrk(text, "./");
    if (option->kind == VALUE_FILE && *text && !built_in_domain)
        text = path_confine(settings->err, settings->arena, settings->project_dir, text);
    return text ? option_store(options, settings->err, settings->arena, option, text) : -1;
}

static int store_value(struct options *options, struct settings *settings,
                       const struct option *option, const cJSON *value)
{
    if (option->kind != VALUE_LIST || !cJSON_IsArray(value))
        return store_scalar(options, settings, option, value);
    json_each (item, value)
        if (store_scalar(options, settings, option, item) < 0)
            return -1;
    return 0;
}

static int check_version(struct error *err, const cJSON *value)
{
    if (text_equal(yaml_scalar(value), SETTINGS_VERSION))
        return 0;
    error_format(err, "this release reads only version " SETTINGS_VERSION);
    return error_hint(err, "Write \"version: " SETTINGS_VERSION "\", or upgrade dbt-workflow.");
}

static int apply_entry(struct settings *settings, const cJSON *entry)
{
    const char *key = plain_spelling(settings->arena, entry->string);
    if (text_equal(key, "version"))
        return check_version(settings->err, entry);
    const struct option *option = option_named(key);
    if (!option || !(option->sources & FROM_SETTINGS))
        return refuse_key(settings, entry->string, option);
    if (settings->seen & option_bit(option))
        return error_set(settings->err, "%s is set twice", option->name);
    settings->seen |= option_bit(option);
    if (cJSON_IsNull(entry))
        return 0;
    /* A value that a flag overrides is still checked, so a mistake shows on every run alike. */
    struct options discarded = {0};
    bool overridden = settings->options->given & option_bit(option);
    settings->options->given |= option_bit(option);
    if (store_value(overridden ? &discarded : settings->options, settings, option, entry) < 0)
        return error_context(settings->err, "%s", entry->string);
    return 0;
}

static int apply_file(struct settings *settings, const cJSON *file)
{
    if (!cJSON_IsObject(file) && !cJSON_IsNull(file))
        return error_set(settings->err, "expected lines of the form \"key: value\"");
    json_each (entry, file)
        if (apply_entry(settings, entry) < 0)
            return -1;
    return 0;
}

int options_apply_settings(struct options *options, struct error *err, struct arena *arena,
                           const char *project_dir)
{
    const char *real_dir = path_real(arena, project_dir), *name = NULL;
    if (!real_dir)
        return error_set(err, "there is no folder \"%s\"", project_dir);
    if (find_file(&name, err, arena, real_dir) < 0)
        return -1;
    if (!name)
        return 0;
    const char *path = path_confine(err, arena, real_dir, name);
    const cJSON *file = path ? yaml_read(err, arena, path) : NULL;
    if (!file)
        return -1;
    struct settings settings = {
        .options = options, .err = err, .arena = arena, .project_dir = real_dir};
    if (apply_file(&settings, file) == 0)
        return 0;
    if (!err->hint[0])
        error_format_hint(err, "Correct the file, or remove that line.");
    return error_context(err, "%s", path);
}
