#include "agents/reviewer/sensitivity.h"

#include <ctype.h>

#include "lib/base/buf.h"
#include "lib/base/text.h"

/* homePhone2 becomes _home_phone */
static const char *words_of(struct arena *arena, const char *name)
{
    struct buf words = buf_new(arena);
    for (size_t i = 0; name[i]; i++) {
        unsigned char c = name[i], before = i ? name[i - 1] : ' ';
        if (!isalpha(c))
            continue;
        if (!isalpha(before) || (isupper(c) && islower(before)))
            buf_add_char(&words, '_');
        buf_add_char(&words, (char)tolower(c));
    }
    return words.text;
}

static bool ends_with_any(struct arena *arena, const char *words, const strings *endings)
{
    vec_each (ending, endings)
        if (text_ends_with(words, arena_printf(arena, "_%s", ending)))
            return true;
    return false;
}

enum sensitivity name_sensitivity(const struct review *review, const char *name)
{
    struct arena *arena = review->arena;
    const char *words = words_of(arena, name);
    strings parts = text_split(arena, words, "_");
    if (!parts.count || strings_has(&review->words->not_personal, parts.items[0]))
        return PLAIN;
    return ends_with_any(arena, words, &review->words->personal)         ? LOOKS_PERSONAL
           : ends_with_any(arena, words, &review->words->personal_names) ? PERSONS_NAME
                                                                         : PLAIN;
}
