#include "agents/facts/domain.h"

#include <string.h>

#include "lib/base/embedded.h"
#include "lib/base/file.h"
#include "lib/base/suggest.h"
#include "lib/base/text.h"
#include "lib/dbt/yaml.h"

#define DOMAIN_FOLDER "prompts/domains/"

static const char *built_in_domain(struct error *err, struct arena *arena, const char *given)
{
    const char *name = text_lower(arena, strrchr(given, ':') ? strrchr(given, ':') + 1 : given);
    if (text_starts_with(name, "domain-"))
        name += strlen("domain-");
    const char *text = embedded_text(arena_printf(arena, DOMAIN_FOLDER "%s.yml", name));
    if (text)
        return text;
    strings known = {0};
    for (const struct embedded_file *file = embedded_files; file->path; file++)
        if (text_starts_with(file->path, DOMAIN_FOLDER))
            vec_push(arena, &known, text_split(arena, path_name(file->path), ".").items[0]);
    error_set(err, "\"%s\" is neither a domain nor a file", given);
    error_hint(err, "Give --domain a YAML file, or one of: %s.", strings_join(arena, &known, ", "));
    return NULL;
}

const char *domain_load(struct error *err, struct arena *arena, const char *name_or_file)
{
    if (!file_exists(name_or_file))
        return built_in_domain(err, arena, name_or_file);
    /* As JSON, which is YAML too, whatever encoding the file had. */
    const cJSON *yaml = yaml_read(err, arena, name_or_file);
    const char *text = yaml ? json_print(arena, yaml) : NULL;
    return text && domain_parse(err, arena, name_or_file, text) ? text : NULL;
}

static void add_words(struct arena *arena, strings *list, const cJSON *value)
{
    strings words = text_split(arena, yaml_scalar(value) ? yaml_scalar(value) : "", ",");
    vec_each (word, &words)
        if (*text_trim(arena, word))
            strings_add_once(arena, list, text_lower(arena, text_trim(arena, word)));
    json_each (item, value)
        add_words(arena, list, item);
}

static int check_keys(struct error *err, struct arena *arena, const char *label, const cJSON *yaml)
{
    strings known = text_split(arena,
                               "version name status_columns exclude near_misses metrics "
                               "inclusive_words entities may_be_negative guidance",
                               " ");
    if (!cJSON_IsObject(yaml))
        return error_set(err, "%s is not a YAML mapping", label);
    if (json_get(yaml, "version") && !text_equal(yaml_scalar(json_get(yaml, "version")), "1") &&
        json_int(yaml, "version", 0) != 1)
        return error_set(err, "%s has a version that this release cannot read", label);
    json_each (entry, yaml) {
        if (cJSON_IsObject(entry) || cJSON_IsObject(json_first(entry)))
            return error_set(err, "%s has a mapping under \"%s\", where it needs words", label,
                             entry->string);
        if (strings_has(&known, entry->string))
            continue;
        const char *nearest = suggest_nearest(entry->string, &known);
        error_set(err, "%s has the unknown key \"%s\"", label, entry->string);
        return nearest ? error_hint(err, "Did you mean \"%s\"?", nearest)
                       : error_hint(err, "The keys are: %s.", strings_join(arena, &known, ", "));
    }
    return 0;
}

struct domain *domain_parse(struct error *err, struct arena *arena, const char *label,
                            const char *text)
{
    const cJSON *yaml = yaml_parse(err, arena, label, text, strlen(text));
    if (!yaml || check_keys(err, arena, label, yaml) < 0)
        return NULL;
    struct domain *domain = NEW(arena, struct domain);
    domain->name = json_text_or(yaml, "name", "custom");
    domain->guidance = json_text(yaml, "guidance");
    add_words(arena, &domain->status_columns, json_get(yaml, "status_columns"));
    add_words(arena, &domain->near_misses, json_get(yaml, "near_misses"));
    add_words(arena, &domain->metrics, json_get(yaml, "metrics"));
    add_words(arena, &domain->inclusive_words, json_get(yaml, "inclusive_words"));
    add_words(arena, &domain->entities, json_get(yaml, "entities"));
    add_words(arena, &domain->may_be_negative, json_get(yaml, "may_be_negative"));
    json_each (status, json_get(yaml, "exclude")) {
        strings spellings = {0};
        add_words(arena, &spellings, status);
        if (spellings.count)
            vec_push(arena, &domain->excluded, spellings.items[0]);
    }
    add_words(arena, &domain->spellings, json_get(yaml, "exclude"));
    if (domain->spellings.count && (!domain->metrics.count || !domain->status_columns.count)) {
        error_set(err, "%s has \"exclude\" without both \"status_columns\" and \"metrics\"", label);
        return NULL;
    }
    return domain;
}
