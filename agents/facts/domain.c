#include "agents/facts/domain.h"

#include <string.h>

#include "agents/facts/vocabulary.h"
#include "lib/base/embedded.h"
#include "lib/base/file.h"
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

struct domain *domain_parse(struct error *err, struct arena *arena, const char *label,
                            const char *text)
{
    const cJSON *yaml = yaml_parse(err, arena, label, text, strlen(text));
    strings known = text_split(arena,
                               "version name status_columns exclude near_misses metrics "
                               "inclusive_words entities may_be_negative guidance",
                               " ");
    if (!yaml || word_file_check(err, arena, label, yaml, &known) < 0)
        return NULL;
    struct domain *domain = NEW(arena, struct domain);
    domain->name = json_text_or(yaml, "name", "custom");
    domain->guidance = json_text(yaml, "guidance");
    word_file_add(arena, &domain->status_columns, json_get(yaml, "status_columns"));
    word_file_add(arena, &domain->near_misses, json_get(yaml, "near_misses"));
    word_file_add(arena, &domain->metrics, json_get(yaml, "metrics"));
    word_file_add(arena, &domain->inclusive_words, json_get(yaml, "inclusive_words"));
    word_file_add(arena, &domain->entities, json_get(yaml, "entities"));
    word_file_add(arena, &domain->may_be_negative, json_get(yaml, "may_be_negative"));
    json_each (status, json_get(yaml, "exclude")) {
        strings spellings = {0};
        word_file_add(arena, &spellings, status);
        if (spellings.count)
            vec_push(arena, &domain->excluded, spellings.items[0]);
    }
    word_file_add(arena, &domain->spellings, json_get(yaml, "exclude"));
    if (domain->spellings.count && (!domain->metrics.count || !domain->status_columns.count)) {
        error_set(err, "%s has \"exclude\" without both \"status_columns\" and \"metrics\"", label);
        return NULL;
    }
    return domain;
}
