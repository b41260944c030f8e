#include <fnmatch.h>
#include <string.h>

#include "agents/reviewer/policy.h"
#include "lib/base/embedded.h"
#include "lib/base/file.h"
#include "lib/base/folder.h"
#include "lib/base/suggest.h"
#include "lib/dbt/yaml.h"

#define BUILT_IN "prompts/policies/"

static int check_keys(struct error *err, struct arena *arena, const cJSON *mapping,
                      const char *known)
{
    strings keys = text_split(arena, known, ", ");
    if (!cJSON_IsObject(mapping))
        return error_set(err, "expected a mapping with the keys %s", known);
    json_each (member, mapping)
        if (!strings_has(&keys, member->string))
            return error_set(err, "unknown key \"%s\"; the keys are %s", member->string, known);
    return 0;
}

static int read_severity(enum severity *severity, struct error *err, const cJSON *mapping,
                         const char *key)
{
    if (json_get(mapping, key))
        *severity = severity_named(json_text(mapping, key));
    if (*severity == SEVERITY_COUNT)
        return error_set(err, "%s must be none, low, medium or high", key);
    return 0;
}

/* An empty list would hold for everything, so a value that gives no text is refused. */
static int read_list(strings *list, struct error *err, struct arena *arena, const cJSON *mapping,
                     const char *key)
{
    const cJSON *value = cJSON_GetObjectItemCaseSensitive(mapping, key);
    *list = json_strings(arena, value);
    if (value && (cJSON_IsObject(value) || !list->count || list->count < json_count(value)))
        return error_set(err, "%s must be a text or a list of texts; put a number in quotes", key);
    return 0;
}

static int check_rule(struct error *err, struct arena *arena, const char *glob)
{
    strings known = {0};
    for (enum rule_id rule = 0; rule < RULE_COUNT; rule++) {
        if (fnmatch(glob, rule_names[rule], 0) == 0)
            return 0;
        vec_push(arena, &known, rule_names[rule]);
    }
    const char *nearest = suggest_nearest(arena_strndup(arena, glob, strcspn(glob, "*")), &known);
    return error_set(err, "no rule matches \"%s\"%s", glob,
                     nearest ? arena_printf(arena, "; did you mean %s?", nearest) : "");
}

static int read_condition(struct policy *policy, struct error *err, struct arena *arena,
                          const cJSON *yaml)
{
    static const char traits[] =
        "contract, exposure, incremental, macro, positional, public, snapshot";
    struct policy_condition condition = {.at_least = SEVERITY_LOW};
    if (check_keys(err, arena, yaml, "rules, models, paths, tags, when, at_least") < 0 ||
        read_list(&condition.rules, err, arena, yaml, "rules") < 0 ||
        read_list(&condition.models, err, arena, yaml, "models") < 0 ||
        read_list(&condition.paths, err, arena, yaml, "paths") < 0 ||
        read_list(&condition.tags, err, arena, yaml, "tags") < 0 ||
        read_list(&condition.traits, err, arena, yaml, "when") < 0 ||
        read_severity(&condition.at_least, err, yaml, "at_least") < 0)
        return -1;
    vec_each (glob, &condition.rules)
        if (check_rule(err, arena, glob) < 0)
            return -1;
    strings known = text_split(arena, traits, ", ");
    vec_each (trait, &condition.traits)
        if (!strings_has_nocase(&known, trait))
            return error_set(err, "`when` has \"%s\"; it takes %s", trait, traits);
    vec_each (path, &condition.paths) {
        strings parts = text_split(arena, path + (text_starts_with(path, "./") ? 2 : 0), "/\\");
        condition.paths.items[path_index] = strings_join(arena, &parts, "/");
    }
    vec_push(arena, &policy->conditions, condition);
    return 0;
}

static int read_policy(struct policy *policy, struct error *err, struct arena *arena,
                       const cJSON *yaml)
{
    if (check_keys(err, arena, yaml, "title, guidance, applies_to, severity, enabled") < 0 ||
        read_severity(&policy->severity, err, yaml, "severity") < 0)
        return -1;
    const cJSON *enabled = json_get(yaml, "enabled");
    if (enabled && !cJSON_IsBool(enabled))
        return error_set(err, "enabled must be true or false");
    if (cJSON_IsFalse(enabled))
        return 0;
    const cJSON *conditions = json_get(yaml, "applies_to");
    policy->title = json_text(yaml, "title");
    policy->guidance = json_text(yaml, "guidance");
    if (!policy->title || !json_first(conditions))
        return error_set(err, "a policy needs a title and applies_to");
    if (cJSON_IsObject(conditions))
        return read_condition(policy, err, arena, conditions);
    json_each (condition, conditions)
        if (read_condition(policy, err, arena, condition) < 0)
            return -1;
    return 0;
}

static int add_policy(policies *list, struct error *err, struct arena *arena, const char *path,
                      const cJSON *yaml)
{
    const char *name = path_name(path);
    struct policy *policy = NEW(arena, struct policy);
    policy->id = text_lower(arena, arena_strndup(arena, name, (size_t)(strrchr(name, '.') - name)));
    policy->is_own = !text_starts_with(path, BUILT_IN);
    if (!yaml)
        return -1;
    if (read_policy(policy, err, arena, yaml) < 0) {
        error_context(err, "%s", path);
        return error_hint(err, "docs/pull-requests.md shows a policy's fields and the rules.");
    }
    vec_each (known, list) {
        if (!text_equal(known->id, policy->id))
            continue;
        if (known->is_own)
            return error_set(err, POLICY_FOLDER " has two files for the policy %s", policy->id);
        list->items[known_index] = policy;
        return 0;
    }
    vec_push(arena, list, policy);
    return 0;
}

static strings own_files(struct arena *arena, const char *project_dir)
{
    strings files = {0}, names = folder_list(arena, path_join(arena, project_dir, POLICY_FOLDER));
    vec_each (name, &names)
        if (name[0] != '.' && TEXT_IS_ANY(strrchr(name, '.'), ".yml", ".yaml"))
            vec_push(arena, &files, path_join(arena, POLICY_FOLDER, name));
    return files;
}

int policies_load(policies *list, struct error *err, struct arena *arena, const char *project_dir)
{
    *list = (policies){0};
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        if (text_starts_with(file->path, BUILT_IN) &&
            add_policy(list, err, arena, file->path,
                       yaml_parse(err, arena, file->path, file->text, strlen(file->text))) < 0)
            return -1;
    strings files = own_files(arena, project_dir);
    vec_each (file, &files)
        if (add_policy(list, err, arena, file,
                       yaml_read(err, arena, path_join(arena, project_dir, file))) < 0)
            return -1;
    return 0;
}
