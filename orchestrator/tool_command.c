#include "orchestrator/tool_command.h"

#include <stdio.h>

#include "lib/base/escape.h"
#include "lib/base/text.h"
#include "orchestrator/dispatch.h"

static const char *cell_text(struct arena *arena, const cJSON *value)
{
    strings texts = json_strings(arena, value);
    const char *text =
        cJSON_IsNumber(value) ? json_print(arena, value) : strings_join(arena, &texts, ", ");
    return escape_terminal(arena, text);
}

static void print_table(struct arena *arena, const cJSON *list, const strings *headings)
{
    strings cells = {0};
    size_t *widths = NEW_ARRAY(arena, size_t, headings->count);
    vec_each (field, headings)
        vec_push(arena, &cells, field);
    json_each (entry, list)
        vec_each (field, headings)
            vec_push(arena, &cells, cell_text(arena, json_get(entry, field)));
    vec_each (cell, &cells)
        if (escape_width(cell) > widths[cell_index % headings->count])
            widths[cell_index % headings->count] = escape_width(cell);
    vec_each (cell, &cells) {
        size_t column = cell_index % headings->count;
        if (column + 1 == headings->count)
            puts(cell);
        else
            printf("%s%*s", cell, (int)(widths[column] - escape_width(cell) + 2), "");
    }
}

int tool_command(struct error *err, struct arena *arena, const struct options *options,
                 const char *tool, const char *list_key, const char *headings)
{
    struct session *session = session_open(err, arena, options, options->dirs.items[0]);
    cJSON *job =
        session && session_refresh(err, session) == 0 ? session_job(err, arena, session) : NULL;
    if (!job)
        return -1;
    json_put_text(job, "tool", tool);
    cJSON *arguments = json_put_object(job, "arguments");
    json_put_text(arguments, "model_name", options->arguments.items[0]);
    if (options->upstream.count)
        json_put_strings(arguments, "upstream", &options->upstream);
    const cJSON *result = dispatch_one(err, arena, session, "tool", job);
    if (!result)
        return -1;
    strings names = text_split(arena, headings, " ");
    if (text_equal(options->format, "json"))
        puts(json_print(arena, result));
    else if (json_first(json_get(result, list_key)))
        print_table(arena, json_get(result, list_key), &names);
    else
        printf("%s has no %s to show\n", escape_terminal(arena, json_text(result, "model")),
               list_key);
    return 0;
}
