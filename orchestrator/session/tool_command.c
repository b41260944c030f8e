#include "orchestrator/session/tool_command.h"

#include "lib/base/escape.h"
#include "lib/base/text.h"
#include "orchestrator/report/pen.h"
#include "orchestrator/report/report.h"
#include "orchestrator/session/dispatch.h"

static void write_table(struct pen pen, const cJSON *list, const char *headings)
{
    struct arena *arena = pen.out->arena;
    strings keys = text_split(arena, headings, " ");
    cJSON *table = json_object(arena);
    json_put_strings(table, "columns", &keys);
    json_each (entry, list) {
        cJSON *row = json_put_array(json_list(table, "rows"), NULL);
        vec_each (key, &keys) {
            const cJSON *value = json_get(entry, key);
            strings texts = json_strings(arena, value);
            json_put_text(row, NULL,
                          cJSON_IsNumber(value) ? json_print(arena, value)
                                                : strings_join(arena, &texts, ", "));
        }
    }
    pen_table(pen, table);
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
    struct buf out = buf_new(arena);
    struct pen pen = {.out = &out, .wide = true};
    if (text_equal(options->format, "json"))
        buf_printf(&out, "%s\n", escape_printed_json(arena, json_print(arena, result)));
    else if (json_first(json_get(result, list_key)))
        write_table(pen, json_get(result, list_key), headings);
    else
        pen_line(pen, INK_PLAIN, "%s has no %s to show", json_text(result, "model"), list_key);
    return report_write(err, out.text);
}
