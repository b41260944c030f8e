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

bool name_has(struct arena *arena, const char *name, const char *phrase)
{
    return strstr(delimited(arena, name), delimited(arena, phrase)) != NULL;
}

bool name_has_any(struct arena *arena, const char *name, const strings *phrases)
{
    const char *words = delimited(arena, name);
    vec_each (phrase, phrases)
        if (strstr(words, delimited(arena, phrase)))
            return true;
    return false;
}

bool prose_has_any(const char *prose, const strings *words)
{
    vec_each (word, words)
        if (text_mentions(prose, word))
            return true;
    return false;
}

const char *name_last_word(const char *name)
{
    const char *gap = strrchr(name, '_');
    return gap ? gap + 1 : name;
}

bool name_is_id(const struct vocabulary *words, const char *name)
{
    return strings_has_nocase(&words->ids, name_last_word(name));
}

const char *name_identified(struct arena *arena, const struct vocabulary *words, const char *name)
{
    const char *end = strrchr(name, '_');
    return end && name_is_id(words, name)
               ? text_lower(arena, arena_strndup(arena, name, (size_t)(end - name)))
               : NULL;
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
