#include "orchestrator/report/report.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lib/base/escape.h"
#include "lib/base/text.h"
#include "orchestrator/report/formats.h"

void render_json_value(struct buf *out, const cJSON *value)
{
    char *printed = cJSON_Print(value);
    buf_add(out, escape_printed_json(out->arena, printed));
    buf_add_char(out, '\n');
    cJSON_free(printed);
}

static void render_json(const struct rendering *job)
{
    render_json_value(job->out, job->result);
}

static const struct {
    const char *format;
    void (*render)(const struct rendering *job);
} renderers[] = {{"text", render_text},   {"json", render_json},   {"markdown", render_markdown},
                 {"junit", render_junit}, {"sarif", render_sarif}, {"html", render_html}};

const char *report_render(struct arena *arena, const cJSON *result, struct report_style style)
{
    struct buf out = buf_new(arena);
    for (size_t i = 0; i < COUNT_OF(renderers); i++)
        if (text_equal(style.format, renderers[i].format))
            renderers[i].render(&(struct rendering){&out, result, views_of(arena, result), style});
    return out.text;
}

int report_write(struct error *err, const char *text)
{
    if (fputs(text, stdout) != EOF && fflush(stdout) == 0)
        return 0;
    if (errno != EPIPE) /* `| head` is no failure */
        return error_set(err, "cannot write the report: %s", strerror(errno));
    clearerr(stdout);
    return 0;
}

int report_print(struct error *err, const cJSON *result, const char *format, bool verbose)
{
    struct arena *arena = arena_new();
    struct report_style style = {format, verbose, report_wants_colour(STDOUT_FILENO)};
    int rc = report_write(err, report_render(arena, result, style));
    arena_free(arena);
    return rc;
}

bool report_wants_colour(int descriptor)
{
    const char *refusal = getenv("NO_COLOR");
    return isatty(descriptor) && !(refusal && *refusal) && !text_equal(getenv("TERM"), "dumb");
}
