#include "agents/facts/naming.h"

#include <string.h>

#include "lib/base/text.h"

/* Only has to give a word and its plural the same form. */
static const char *singular(struct arena *arena, const char *word)
{
    static const char *const endings[][2] = {
        {"ies", "y"},   {"sses", "ss"}, {"uses", "us"}, {"xes", "x"}, {"ches", "ch"},
        {"shes", "sh"}, {"ss", "ss"},   {"us", "us"},   {"s", ""},
    };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        size_t stem = strlen(word) - strlen(endings[i][0]);
        if (text_ends_with(word, endings[i][0]) && stem > 1)
            return arena_printf(arena, "%.*s%s", (int)stem, word, endings[i][1]);
    }
    return word;
}

const char *name_singular(struct arena *arena, const char *name)
{
    strings words = text_split(arena, text_lower(arena, name), "_ -.");
    vec_each (word, &words)
        words.items[word_index] = singular(arena, word);
    return strings_join(arena, &words, "_");
}

static const char *delimited(struct arena *arena, const char *name)
{
    return arena_printf(arena, "_%s_", name_singular(arena, name));
}

bool name_ends_in(struct arena *arena, const char *name, const char *ending)
{
    return text_ends_with(delimited(arena, name), delimited(arena, ending));
}

bool name_has_any(struct arena *arena, const char *name, const strings *phrases)
{
    const char *words = delimited(arena, name);
    vec_each (phrase, phrases)
        if (strstr(words, delimited(arena, phrase)))
            return true;
    return false;
}

bool name_says(struct arena *arena, const char *name, const char *phrases)
{
    strings list = text_split(arena, phrases, " ");
    return name_has_any(arena, name, &list);
}

const char *name_last_word(const char *name)
{
    const char *gap = strrchr(name, '_');
    return gap ? gap + 1 : name;
}

bool name_is_id(const char *name)
{
    return TEXT_IS_ANY(name_last_word(name), "id", "key", "sk", "pk", "uuid");
}

bool name_is_of_people(struct arena *arena, const char *name)
{
    return name_says(arena, name,
                     "user customer client account member visitor subscriber employee patient "
                     "student player buyer shopper purchaser payer guest person people");
}

bool output_has_name(const struct output *output)
{
    return !output->expr || output->expr->alias || output->expr->kind == EXPR_COLUMN;
}

bool name_ends_in_any(struct arena *arena, const char *name, const strings *endings)
{
    vec_each (ending, endings)
        if (name_ends_in(arena, name, ending))
            return true;
    return false;
}
