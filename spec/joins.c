/* Reads the Joins bullet. A LEFT here can make a FAIL, so any doubt is read as "not LEFT". */
#include <ctype.h>
#include <string.h>

#include "lib/base/text.h"
#include "spec/document.h"

enum kind { KIND_UNSTATED, KIND_LEFT, KIND_OTHER };

static bool is_name_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_' || c == '.' || (c & 0x80);
}

/* The words of one join, with "," between two joins on a line. */
static strings split_words(struct arena *arena, const char *text)
{
    strings words = {0};
    int depth = 0;
    while (*text) {
        size_t length = 0;
        while (is_name_byte(text[length]))
            length++;
        char *word = arena_strndup(arena, text, length);
        while (text_ends_with(word, "."))
            *strrchr(word, '.') = '\0';
        bool is_left_function = text_equal(word, "left") && text[length] == '(';
        if (*word && !is_left_function && !TEXT_IS_ANY(word, "–", "—", "→"))
            vec_push(arena, &words, word);
        if (!length && *text == ',' && depth <= 0)
            vec_push(arena, &words, ",");
        depth += length ? 0 : (*text == '(') - (*text == ')');
        text += length ? length : 1;
    }
    return words;
}

static const char *word_at(const strings *words, size_t index)
{
    return index < words->count ? words->items[index] : ",";
}

static bool is_negation(const char *word)
{
    return TEXT_IS_ANY(word, "not", "no", "never", "was", "of", "than", "formerly", "previously");
}

static enum kind kind_at(const strings *words, size_t index)
{
    const char *word = word_at(words, index);
    const char *before = word_at(words, index - 1);
    if (text_equal(word, "left")) {
        before = text_equal(before, "a") ? word_at(words, index - 2) : before;
        return is_negation(before) ? KIND_OTHER : KIND_LEFT;
    }
    bool is_bare_join = text_equal(word, "join") && !TEXT_IS_ANY(before, "left", "outer");
    return is_bare_join || TEXT_IS_ANY(word, "inner", "right", "full", "cross", "semi", "anti")
               ? KIND_OTHER
               : KIND_UNSTATED;
}

static bool is_filler(const char *word)
{
    return TEXT_IS_ANY(word, "outer", "join", "joins", "joined", "to", "with", "the", "ref");
}

/* "LEFT JOIN to ref('table')", "LEFT JOIN source('shop', 'table')", "LEFT JOIN a and table" */
static enum kind kind_before(const strings *words, size_t table)
{
    size_t at = table - 1; /* past either end, word_at gives "," */
    while (kind_at(words, at) == KIND_UNSTATED) {
        if (is_filler(word_at(words, at)))
            at -= 1;
        else if (text_equal(word_at(words, at), "and") ||
                 text_equal(word_at(words, at - 1), "source"))
            at -= 2;
        else
            break;
    }
    return kind_at(words, at);
}

/* "table (LEFT, on id)", "table: left join on id"; but not "table LEFT JOIN another" */
static enum kind kind_after(const strings *words, size_t table)
{
    for (size_t at = table + 1; !text_equal(word_at(words, at), ","); at++) {
        enum kind kind = kind_at(words, at);
        if (kind == KIND_UNSTATED)
            continue;
        while (is_filler(word_at(words, at + 1)))
            at++;
        return TEXT_IS_ANY(word_at(words, at + 1), ",", "on", "using", "by") ? kind : KIND_UNSTATED;
    }
    return KIND_UNSTATED;
}

static bool names_table(const char *word, const char *table)
{
    const char *dot = strrchr(word, '.');
    return text_equal_nocase(word, table) || (dot && text_equal_nocase(dot + 1, table));
}

bool spec_joins_left(const struct spec *spec, const char *model, const char *table)
{
    const char *text = spec_bullet(spec, model, SPEC_JOINS);
    strings joins = text_split(spec->arena, text ? text : "", "\n;");
    bool is_left = false;
    vec_each (join, &joins) {
        strings words = split_words(spec->arena, document_plain(spec->arena, join));
        for (size_t at = 0; at < words.count; at++) {
            if (!names_table(words.items[at], table))
                continue;
            enum kind kind = kind_before(&words, at);
            const char *before = word_at(&words, at - 1);
            if (kind == KIND_UNSTATED && TEXT_IS_ANY(before, ",", "ref"))
                kind = kind_after(&words, at);
            if (kind == KIND_OTHER)
                return false;
            is_left = is_left || kind == KIND_LEFT;
        }
    }
    return is_left;
}
