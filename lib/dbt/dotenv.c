#include "lib/dbt/dotenv.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "lib/base/file.h"
#include "lib/base/text.h"

static const char *unquote_value(struct arena *arena, const char *value)
{
    const char *end = *value == '"' || *value == '\'' ? strchr(value + 1, *value) : NULL;
    if (end)
        return arena_strndup(arena, value + 1, (size_t)(end - value) - 1);
    end = strstr(value, " #");
    return end ? text_trim(arena, arena_strndup(arena, value, (size_t)(end - value))) : value;
}

struct map dotenv_parse(struct arena *arena, const char *text)
{
    struct map variables = {0};
    strings lines =
        text_split(arena, text + (text_starts_with(text, "\xEF\xBB\xBF") ? 3 : 0), "\r\n");
    vec_each (written, &lines) {
        char *line = text_trim(arena, written), *equals = strchr(line, '=');
        if (!equals || *line == '#')
            continue;
        *equals = '\0';
        line += text_starts_with(line, "export ") ? strlen("export ") : 0;
        map_put(arena, &variables, text_trim(arena, line),
                unquote_value(arena, text_trim(arena, equals + 1)));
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

struct map dotenv_read(struct arena *arena, const char *project_dir, const char *target_path)
{
    struct error ignored;
    const char *text =
        file_read(NULL, &ignored, arena, path_join(arena, project_dir, ".env"), FILE_LIMIT_SOURCE);
    if (!text || !written_by_dotenv_reader(path_join(arena, target_path, "manifest.json")))
        return (struct map){0};
    return dotenv_parse(arena, text);
}
