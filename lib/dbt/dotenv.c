/* The format is that of python-dotenv, which dbt uses. */
#include "lib/dbt/dotenv.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/buf.h"
#include "lib/base/file.h"
#include "lib/base/text.h"

#define BLANKS " \t"

/* Leaves `at` after the closing quote, which may be on a later line. NULL if there is none. */
static const char *read_quoted(struct arena *arena, const char **at)
{
    static const char written[] = "\\'\"abfnrtv", meant[] = "\\'\"\a\b\f\n\r\t\v";
    struct buf value = buf_new(arena);
    const char quote = **at, *next = *at + 1;
    for (; *next && *next != quote; next++) {
        const char *escape = *next == '\\' && next[1] ? strchr(written, next[1]) : NULL;
        if (escape && (quote == '"' || escape - written < 2)) {
            buf_add_char(&value, meant[escape - written]);
            next++;
        } else {
            buf_add_char(&value, *next);
        }
    }
    if (!*next)
        return NULL;
    *at = next + 1;
    return value.text;
}

static const char *read_value(struct arena *arena, const char **at)
{
    const char *start = *at;
    *at += strspn(*at, BLANKS);
    if (**at == '"' || **at == '\'')
        return read_quoted(arena, at);
    size_t length = 0;
    while (start[length] && start[length] != '\n' &&
           !(strchr(BLANKS, start[length]) && start[length + 1] == '#'))
        length++;
    return text_trim(arena, arena_strndup(arena, start, length));
}

/* `${NAME}` and `${NAME:-default}`, from the environment or else the lines above. */
static const char *expand(struct arena *arena, const struct map *variables, const char *value)
{
    struct buf out = buf_new(arena);
    for (const char *open, *close; out.length <= DOTENV_VALUE_LIMIT &&
                                   (open = strstr(value, "${")) && (close = strchr(open, '}'));
         value = close + 1) {
        char *name = arena_strndup(arena, open + 2, (size_t)(close - open) - 2);
        char *fallback = strstr(name, ":-");
        if (fallback)
            *fallback = '\0';
        const char *found = getenv(name);
        found = found ? found : map_get(variables, name);
        buf_add_bytes(&out, value, (size_t)(open - value));
        buf_add(&out, found ? found : fallback ? fallback + 2 : "");
    }
    buf_add(&out, value);
    return out.text;
}

struct map dotenv_parse(struct arena *arena, const char *text)
{
    struct map variables = {0};
    const char *lines = text_with_unix_lines(arena, text_without_bom(text));
    for (const char *at = lines; *(at += strspn(at, BLANKS "\n")); at += strcspn(at, "\n")) {
        if (text_starts_with(at, "export") && strspn(at + strlen("export"), BLANKS))
            at += strlen("export");
        size_t length = strcspn(at, "=#\n");
        if (at[length] != '=')
            continue;
        const char *name = text_trim(arena, arena_strndup(arena, at, length));
        at += length + 1;
        const char *value = read_value(arena, &at);
        value = value ? expand(arena, &variables, value) : NULL;
        if (value && strlen(value) <= DOTENV_VALUE_LIMIT)
            map_put(arena, &variables, name, value);
    }
    return variables;
}

static bool written_by_dotenv_reader(const char *manifest)
{
    char head[1024] = "", *rest;
    FILE *file = file_exists(manifest) ? fopen(manifest, "re") : NULL;
    if (!file)
        return false;
    head[fread(head, 1, sizeof head - 1, file)] = '\0';
    fclose(file);
    const char *version = strstr(head, "\"dbt_version\"");
    if (!version)
        return false;
    long major = strtol(version + strcspn(version, "0123456789"), &rest, 10);
    return major > 1 || (*rest == '.' && strtol(rest + 1, NULL, 10) >= 12);
}

static const char *nearest_file(struct arena *arena, const char *folder)
{
    const char *file = path_join(arena, folder, ".env");
    if (file_exists(file) || text_equal(folder, "/"))
        return file;
    return nearest_file(arena, path_folder(arena, folder));
}

struct map dotenv_read(struct arena *arena, const char *project_dir, const char *target_path)
{
    struct error ignored;
    const char *text = NULL;
    if (!target_path || written_by_dotenv_reader(path_join(arena, target_path, "manifest.json")))
        text =
            file_read(NULL, &ignored, arena, nearest_file(arena, project_dir), FILE_LIMIT_SOURCE);
    return text ? dotenv_parse(arena, text) : (struct map){0};
}
