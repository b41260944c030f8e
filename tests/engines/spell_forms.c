/* spell_forms ADAPTER {"FORM": [argument, …]}: prints every form's name with its
 * spelling: null if the dialect has none, and false if it was given no arguments. */
#include <stdio.h>

#include "lib/warehouse/spell.h"

static const char *const names[FORM_COUNT] = {
#define FORM(name, text) [FORM_##name] = #name,
#define LIKE(name, other) [FORM_##name] = #name,
#include "lib/warehouse/forms.def"
#undef LIKE
#undef FORM
};

int main(int count, char **words)
{
    if (count != 3)
        return 2;
    struct arena *arena = arena_new();
    struct speller speller = {arena, dialect_find(words[1]), false};
    const cJSON *given = json_own(arena, cJSON_Parse(words[2]));
    cJSON *spelled = json_object(arena);
    for (enum form form = 0; form < FORM_COUNT; form++) {
        if (!json_get(given, names[form])) {
            json_put_bool(spelled, names[form], false);
            continue;
        }
        strings arguments = json_strings(arena, json_get(given, names[form]));
        while (arguments.count < 4)
            vec_push(arena, &arguments, NULL);
        const char *sql = spell(&speller, form, arguments.items);
        json_put(spelled, names[form], sql ? cJSON_CreateString(sql) : cJSON_CreateNull());
    }
    puts(json_print(arena, spelled));
    arena_free(arena);
    return 0;
}
