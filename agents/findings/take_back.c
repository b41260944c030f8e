/* The author's edit is taken as meant, so a repair that reverses a part of it is never proven. */
#include "agents/facts/base_version.h"
#include "agents/findings/remedy.h"
#include "lib/base/text.h"
#include "lib/sql/cut.h"

static size_t count_word(struct arena *arena, const struct tokens *tokens, const char *word)
{
    size_t count = 0;
    vec_each (token, &tokens->list)
        count += token.kind <= TOKEN_NUMBER &&
                 text_equal_nocase(token_name(arena, tokens, (int)token_index), word);
    return count;
}

bool remedy_takes_back_edit(struct subject *subject, const struct remedy *remedy)
{
    const struct sql *base = subject_base_or_none(subject);
    if (!base)
        return false;
    struct arena *arena = arena_new();
    const struct tokens *now = subject->sql->tokens,
                        *after =
                            tokens_read(arena, cut_changed(arena, subject->sql, &remedy->patches));
    strings words = {0};
    vec_each (patch, &remedy->patches) {
        const struct tokens *put = tokens_read(arena, patch.text);
        vec_each (token, &put->list)
            if (token.kind <= TOKEN_NUMBER &&
                !TOKEN_IS_ANY(put, (int)token_index, "select", "from", "where", "and", "as"))
                strings_add_once(arena, &words,
                                 text_lower(arena, token_name(arena, put, (int)token_index)));
    }
    size_t added = 0, returned = 0;
    vec_each (word, &words) {
        size_t count = count_word(arena, now, word);
        bool is_added = count_word(arena, after, word) > count;
        added += is_added;
        returned += is_added && count_word(arena, base->tokens, word) > count;
    }
    arena_free(arena);
    return returned && returned * 2 >= added;
}
