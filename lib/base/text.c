#include "lib/base/text.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

#include "lib/base/buf.h"

#define WHITE_SPACE " \t\r\n\f\v"

bool text_equal(const char *left, const char *right)
{
    return left && right ? strcmp(left, right) == 0 : left == right;
}

bool text_equal_nocase(const char *left, const char *right)
{
    return left && right ? strcasecmp(left, right) == 0 : left == right;
}

bool text_starts_with(const char *text, const char *prefix)
{
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

bool text_ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && strcmp(text + length - suffix_length, suffix) == 0;
}

bool text_among(const char *text, const char *const *list)
{
    for (; *list; list++)
        if (text_equal_nocase(text, *list))
            return true;
    return false;
}

bool text_is_word_byte(char c)
{
    return isalnum((unsigned char)c) || c == '_';
}

bool text_mentions(const char *prose, const char *name)
{
    size_t length = strlen(name);
    if (!prose || !length)
        return false;
    for (const char *at = prose; (at = strcasestr(at, name)); at++)
        if ((at == prose || !text_is_word_byte(at[-1])) && !text_is_word_byte(at[length]))
            return true;
    return false;
}

const char *text_without_bom(const char *text)
{
    return text_starts_with(text, "\xEF\xBB\xBF") ? text + 3 : text;
}

char *text_upper(struct arena *arena, const char *text)
{
    char *upper = arena_strndup(arena, text, strlen(text));
    for (char *c = upper; *c; c++)
        *c = (char)toupper((unsigned char)*c);
    return upper;
}

char *text_lower(struct arena *arena, const char *text)
{
    char *lower = arena_strndup(arena, text, strlen(text));
    for (char *c = lower; *c; c++)
        *c = (char)tolower((unsigned char)*c);
    return lower;
}

char *text_trim(struct arena *arena, const char *text)
{
    text += strspn(text, WHITE_SPACE);
    size_t length = strlen(text);
    while (length && isspace((unsigned char)text[length - 1]))
        length--;
    return arena_strndup(arena, text, length);
}

char *text_one_line(struct arena *arena, const char *text)
{
    strings words = text_split(arena, text, WHITE_SPACE);
    return strings_join(arena, &words, " ");
}

const char *text_clip(struct arena *arena, const char *text, size_t limit)
{
    if (!text || strnlen(text, limit + 1) <= limit)
        return text;
    while (limit && ((unsigned char)text[limit] & 0xC0) == 0x80)
        limit--;
    return arena_strndup(arena, text, limit);
}

const char *text_shorten(struct arena *arena, const char *text, size_t limit)
{
    const char *clipped = text_clip(arena, text, limit);
    return clipped == text ? text : arena_printf(arena, "%s…", clipped);
}

strings text_split(struct arena *arena, const char *text, const char *separators)
{
    strings pieces = {0};
    while (*(text += strspn(text, separators))) {
        size_t length = strcspn(text, separators);
        vec_push(arena, &pieces, arena_strndup(arena, text, length));
        text += length;
    }
    return pieces;
}

int text_line_of(const char *text, size_t offset)
{
    int line = 1;
    for (size_t i = 0; i < offset; i++)
        line += text[i] == '\n';
    return line;
}

size_t text_line_start(const char *text, size_t offset)
{
    while (offset && text[offset - 1] != '\n')
        offset--;
    return offset;
}

const char *text_line_end(const char *text)
{
    const char *newline = strchr(text, '\n');
    return newline && newline > text && newline[-1] == '\r' ? "\r\n" : "\n";
}

char *text_with_line_ends(struct arena *arena, const char *text, const char *line_end)
{
    struct buf out = buf_new(arena);
    for (; *text; text++) {
        if (*text == '\n')
            buf_add(&out, line_end);
        else if (!text_starts_with(text, "\r\n"))
            buf_add_char(&out, *text);
    }
    return out.text;
}

char *text_with_unix_lines(struct arena *arena, const char *text)
{
    char *lines = text_with_line_ends(arena, text, "\n");
    for (char *lone = lines; (lone = strchr(lone, '\r'));)
        *lone = '\n';
    return lines;
}
