/* Each figure that moved, as two bars on one scale. */
#include <math.h>
#include <string.h>

#include "orchestrator/report/data.h"
#include "orchestrator/report/html.h"

static void add_figure(struct buf *out, struct figure figure)
{
    static const char *const sides[] = {"before", "after"};
    double longest = fmax(fabs(figure.values[0]), fabs(figure.values[1]));
    html_add(out, "<tr><td>%s</td><td class='bars'>", figure.name);
    for (size_t i = 0; i < COUNT_OF(sides); i++)
        buf_printf(out, "<i class='%s%s' style='width:%.1f%%'></i>", sides[i],
                   figure.values[i] < 0 ? " negative" : "",
                   longest > 0 ? 100 * (fabs(figure.values[i]) / longest) : 0);
    html_add(out,
             "</td><td class='count'>%s</td><td class='count'>%s</td>"
             "<td class='count'><b>%s</b></td><td>%s</td></tr>\n",
             figure.before, figure.after, figure.change, figure.moved_by);
}

/* The remarks quote SQL in backticks. */
static void add_remark(struct buf *out, const char *text)
{
    const char *open = strchr(text, '`'), *close = strrchr(text, '`');
    if (open == close)
        html_add(out, "<li>%s</li>\n", text);
    else
        html_add(out, "<li>%s<code>%s</code>%s</li>\n",
                 arena_strndup(out->arena, text, (size_t)(open - text)),
                 arena_strndup(out->arena, open + 1, (size_t)(close - open - 1)), close + 1);
}

void html_data(struct buf *out, const cJSON *data)
{
    if (json_first(data))
        buf_add(out, "<h3>" DATA_TITLE "</h3>\n");
    json_each (entry, data) {
        figures moved = data_figures(out->arena, entry);
        html_add(out, "<div class='item %s'><b>%s</b>: %s\n",
                 json_get(entry, "error")    ? "plain"
                 : !json_true(entry, "same") ? "repaired"
                                             : "pass",
                 json_text(entry, "model"), data_headline(out->arena, entry));
        if (moved.count)
            buf_add(out, "<div class='scroll'><table class='moves'><tr><th></th><th></th>"
                         "<th class='count'><i class='before'></i> Before</th>"
                         "<th class='count'><i class='after'></i> After</th>"
                         "<th class='count'>Change</th><th>Moved by</th></tr>\n");
        vec_each (figure, &moved)
            add_figure(out, figure);
        buf_add(out, moved.count ? "</table></div><ul>\n" : "<ul>\n");
        strings remarks = data_remarks(out->arena, entry, true);
        vec_each (remark, &remarks)
            add_remark(out, remark);
        buf_add(out, "</ul>");
        html_sample(out, json_get(entry, "sample"));
        buf_add(out, "</div>\n");
    }
}
