#include <string.h>

#include "lib/base/escape.h"
#include "lib/base/text.h"
#include "orchestrator/report/html.h"
#include "orchestrator/report/words.h"

#define LONGEST_CELL 200

void html_add(struct buf *out, const char *markup, ...)
{
    va_list arguments;
    va_start(arguments, markup);
    for (const char *slot; (slot = strstr(markup, "%s")); markup = slot + 2) {
        buf_add_bytes(out, markup, (size_t)(slot - markup));
        buf_add(out, escape_markup(out->arena, va_arg(arguments, const char *)));
    }
    buf_add(out, markup);
    va_end(arguments);
}

const char *html_status_class(enum status status)
{
    static const char *const classes[] = {"plain", "pass", "plain", "warn", "skip", "fail"};
    return classes[status];
}

void html_diff(struct buf *out, const char *diff)
{
    static const char *const classes[] = {NULL, "file", "hunk", "removed", "added"};
    strings lines = words_lines(out->arena, diff);
    if (!lines.count)
        return;
    buf_add(out, "<pre>");
    vec_each (line, &lines) {
        if (words_diff_part(line) == DIFF_CONTEXT)
            html_add(out, "%s\n", line);
        else
            html_add(out, "<span class='%s'>%s</span>", classes[words_diff_part(line)], line);
    }
    buf_add(out, "</pre>\n");
}

static void add_location(struct buf *out, const cJSON *location)
{
    if (!json_text(location, "file"))
        return;
    struct excerpt excerpt = words_excerpt(out->arena, location);
    html_add(out, "<pre><span class='file'>%s</span>%s<mark>%s</mark>%s</pre>\n",
             words_place(out->arena, location), excerpt.before, excerpt.marked, excerpt.after);
}

static void add_numbers(struct buf *out, const cJSON *numbers)
{
    if (!json_first(numbers))
        return;
    buf_add(out, "<div class='figures'>");
    json_each (number, numbers)
        html_add(out, "<div><b>%s</b><small>%s</small></div>", words_figure(out->arena, number),
                 number->string);
    buf_add(out, "</div>\n");
}

void html_sample(struct buf *out, const cJSON *sample)
{
    if (!json_first(json_get(sample, "rows")))
        return;
    buf_add(out, "<div class='scroll'><table class='rows'><tr>");
    const cJSON *mark = json_first(json_get(sample, "marks"));
    if (mark)
        buf_add(out, "<th></th>");
    json_each (name, json_get(sample, "columns"))
        html_add(out, "<th>%s</th>", words_cell(out->arena, name));
    json_each (row, json_get(sample, "rows")) {
        const char *note = cJSON_GetStringValue(mark);
        const char *tone = words_marks_dropped(note) ? "fail" : "warn";
        html_add(out, "</tr>\n<tr class='%s'>", note ? tone : "plain");
        if (mark)
            html_add(out, "<td>%s</td>", note);
        json_each (cell, row)
            html_add(out, cJSON_IsNull(cell) ? "<td><small>%s</small></td>" : "<td>%s</td>",
                     text_shorten(out->arena, words_cell(out->arena, cell), LONGEST_CELL));
        mark = mark ? mark->next : NULL;
    }
    buf_add(out, "</tr></table></div>\n");
}

static void add_trace(struct buf *out, const cJSON *steps)
{
    if (!json_first(steps))
        return;
    buf_add(out, "<table class='steps'><tr><th>Step</th><th>Clause</th><th>Gives</th></tr>\n");
    json_each (step, steps) {
        bool is_culprit = json_true(step, "culprit");
        const char *sql = text_one_line(out->arena, json_text_or(step, "sql", ""));
        html_add(out, "<tr class='%s'><td>%s</td><td><code>%s</code></td><td>%s",
                 is_culprit ? "fail" : "plain", words_number(out->arena, json_int(step, "step", 0)),
                 text_shorten(out->arena, sql, LONGEST_CELL), words_step(out->arena, step));
        buf_add(out, is_culprit ? "<br><b>It goes wrong here.</b></td></tr>\n" : "</td></tr>\n");
    }
    buf_add(out, "</table>\n");
    json_each (step, steps) {
        if (!json_true(step, "culprit") || !json_get(step, "sample"))
            continue;
        buf_add(out, "<details><summary><small>The rows at that step</small></summary>");
        html_sample(out, json_get(step, "sample"));
        buf_add(out, "</details>\n");
    }
}

void html_evidence(struct buf *out, const cJSON *finding)
{
    add_location(out, json_get(finding, "location"));
    add_numbers(out, json_get(finding, "numbers"));
    if (*words_detail(out->arena, finding))
        html_add(out, "<pre>%s</pre>\n", words_detail(out->arena, finding));
    html_sample(out, json_get(finding, "sample"));
    add_trace(out, json_get(finding, "trace"));
    if (json_text(finding, "sql"))
        html_add(out,
                 "<details><summary><small>The query behind these numbers</small></summary>"
                 "<pre>%s</pre></details>\n",
                 json_text(finding, "sql"));
}
