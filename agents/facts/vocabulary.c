#include "agents/facts/vocabulary.h"

#include <string.h>

#include "lib/base/embedded.h"
#include "lib/base/suggest.h"
#include "lib/base/text.h"
#include "lib/dbt/yaml.h"

void word_file_add(struct arena *arena, strings *list, const cJSON *value)
{
    strings words = text_split(arena, yaml_scalar(value) ? yaml_scalar(value) : "", ",");
    vec_each (word, &words)
        if (*text_trim(arena, word))
            strings_add_once(arena, list, text_lower(arena, text_trim(arena, word)));
    json_each (item, value)
        word_file_add(arena, list, item);
}

int word_file_check(struct error *err, struct arena *arena, const char *label, const cJSON *yaml,
                    const strings *known)
{
    if (!cJSON_IsObject(yaml))
        return error_set(err, "%s is not a YAML mapping", label);
    if (json_get(yaml, "version") && !text_equal(yaml_scalar(json_get(yaml, "version")), "1") &&
        json_int(yaml, "version", 0) != 1)
        return error_set(err, "%s has a version that this release cannot read", label);
    json_each (entry, yaml) {
        if (cJSON_IsObject(entry) || cJSON_IsObject(json_first(entry)))
            return error_set(err, "%s has a mapping under \"%s\", where it needs words", label,
                             entry->string);
        if (strings_has(known, entry->string))
            continue;
        const char *nearest = suggest_nearest(entry->string, known);
        error_set(err, "%s has the unknown key \"%s\"", label, entry->string);
        return nearest ? error_hint(err, "Did you mean \"%s\"?", nearest)
                       : error_hint(err, "The keys are: %s.", strings_join(arena, known, ", "));
    }
    return 0;
}

static int add_file(struct vocabulary *words, struct error *err, struct arena *arena,
                    const char *label, const char *text)
{
#define NAME_OF(name) " " #name
    strings known = text_split(arena, "version" WORD_LISTS(NAME_OF), " ");
    const cJSON *yaml = yaml_parse(err, arena, label, text, strlen(text));
    if (!yaml || word_file_check(err, arena, label, yaml, &known) < 0)
        return -1;
#define ADD_LIST(name) word_file_add(arena, &words->name, json_get(yaml, #name));
    WORD_LISTS(ADD_LIST)
    return 0;
}

const struct vocabulary *vocabulary_parse(struct error *err, struct arena *arena, const char *label,
                                          const char *additions)
{
    struct vocabulary *words = NEW(arena, struct vocabulary);
    if (add_file(words, err, arena, "the vocabulary", embedded_text("prompts/vocabulary.yml")) <
            0 ||
        (additions && add_file(words, err, arena, label, additions) < 0))
        return NULL;
    return words;
}

const char *vocabulary_load(struct error *err, struct arena *arena, const char *path)
{
    const cJSON *yaml = yaml_read(err, arena, path);
    const char *text = yaml ? json_print(arena, yaml) : NULL;
    return text && vocabulary_parse(err, arena, path, text) ? text : NULL;
}
