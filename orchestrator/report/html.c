/* One page that needs nothing else: no script, font or image. */
#include "orchestrator/report/html.h"

#include "lib/base/escape.h"
#include "orchestrator/report/facts.h"
#include "orchestrator/report/formats.h"
#include "orchestrator/report/words.h"

static void add_facts(struct buf *out, facts list)
{
    static const char *const classes[] = {"", "notice plain", "notice warn", "notice fail"};
    vec_each (fact, &list) {
        if (fact.form == FACT_DIFF)
            html_diff(out, fact.text);
        else if (fact.form == FACT_COMMAND)
            html_add(out, "<p><b>%s:</b> <code class='command'>%s</code></p>\n", fact.label,
                     fact.text);
        else
            html_add(out, "<p class='%s'><b>%s:</b> %s</p>\n", classes[fact.form], fact.label,
                     fact.text);
    }
}

static void add_item_title(struct buf *out, const struct view *view, const char *tone,
                           const char *badge, const cJSON *object)
{
    const char *check = json_text_or(object, "check", "");
    html_add(out,
             "<div class='item %s'><span class='badge'>%s</span> <b>%s</b> <small>%s %s</small>",
             tone, badge, json_text(object, "model"), check, view_check_title(view, check));
}

static void add_finding(struct buf *out, const struct view *view, const cJSON *entry,
                        const cJSON *finding)
{
    enum status status = status_of(finding);
    add_item_title(out, view, html_status_class(status), status_name(status), entry);
    html_add(out, "<p>%s</p>\n", words_finding(out->arena, finding));
    html_evidence(out, finding);
    add_facts(out, facts_of_advice(out->arena, finding));
    add_facts(out, facts_of_suggestions(out->arena, finding));
    buf_add(out, "</div>\n");
}

static void add_findings(struct buf *out, const struct view *view, enum status status)
{
    finding_views all = view_findings(view, status);
    vec_each (found, &all)
        add_finding(out, view, found.entry, found.finding);
}

static void add_fix(struct buf *out, const struct view *view, const struct fix_list *list,
                    const cJSON *fix)
{
    const cJSON *finding = json_get(fix, "finding");
    add_item_title(out, view, list == fix_lists ? "repaired" : "warn", view_fix_title(view, list),
                   fix);
    html_add(out, "<small>, %s</small><p>%s</p>\n", words_fix_origin(out->arena, fix),
             words_finding(out->arena, finding));
    html_evidence(out, finding);
    add_facts(out, facts_of_fix(out->arena, fix));
    buf_add(out, "</div>\n");
}

static void add_repairs(struct buf *out, const struct view *view)
{
    for (const struct fix_list *list = fix_lists; list->key; list++) {
        if (json_first(json_get(view->project, list->key)))
            html_add(out, "<h3>%s</h3>\n", view_fix_title(view, list));
        json_each (fix, json_get(view->project, list->key))
            add_fix(out, view, list, fix);
    }
    if (*json_text_or(view->project, "spec_diff", "")) {
        buf_add(out, "<details><summary>Changes to the spec</summary>");
        html_diff(out, json_text(view->project, "spec_diff"));
        buf_add(out, "</details>\n");
    }
}

static void add_model_row(struct buf *out, const struct model_view *model, const char *anchor)
{
    int64_t rows = json_int(model->info, "rows", -1);
    html_add(out, "<tr id='%s-%s'><td><b>%s</b><br><small>%s</small></td><td>%s</td>", anchor,
             escape_uri_path(out->arena, model->name), model->name,
             json_text(model->info, "description"), json_text(model->info, "change"));
    html_add(out, "<td class='count'>%s</td><td>", rows < 0 ? "" : words_number(out->arena, rows));
    for (int status = STATUS_FAIL; status >= STATUS_NA; status--) {
        strings checks = {0};
        vec_each (entry, &model->entries)
            if ((int)status_of(entry) == status)
                vec_push(out->arena, &checks, json_text_or(entry, "check", ""));
        const char *names = strings_join(out->arena, &checks, ", ");
        if (checks.count)
            html_add(out, "<span class='badge %s' title='%s'>%s %s</span> ",
                     html_status_class(status), names, status_name(status),
                     status >= STATUS_WARN && checks.count <= 2
                         ? names
                         : words_number(out->arena, (int64_t)checks.count));
    }
    buf_add(out, "</td></tr>\n");
}

static void add_models(struct buf *out, const struct view *view, const char *anchor)
{
    if (view->counts[STATUS_WARN]) {
        html_add(out, "<details %s><summary>%s with a warning</summary>\n",
                 view->suggested ? "open" : "",
                 words_count(out->arena, view->counts[STATUS_WARN], "check"));
        add_findings(out, view, STATUS_WARN);
        buf_add(out, "</details>\n");
    }
    if (!view->models.count)
        return;
    buf_add(out, "<details><summary>Every model and its checks</summary><table class='wide'><tr>"
                 "<th>Model</th><th>Change</th><th class='count'>Rows</th><th>Checks</th></tr>\n");
    vec_each (model, &view->models)
        add_model_row(out, model, anchor);
    buf_add(out, "</table></details>\n");
}

static void add_project(struct buf *out, const struct view *view, const char *anchor, bool alone)
{
    const cJSON *project = view->project;
    const char *outcome = outcome_name(view->outcome);
    bool is_open = alone || view->outcome != OUTCOME_PASS || view->suggested ||
                   json_first(json_get(project, "fixes"));
    html_add(out, "<details class='card' %s><summary id='%s'><h2>%s</h2> ", is_open ? "open" : "",
             anchor, view->dir);
    html_add(out, "<span class='badge %s'>%s</span> <small>", outcome, outcome);
    if (view->models.count)
        html_add(out, "%s · ", view_tally(out->arena, view->counts));
    html_add(out, "%s</small></summary>\n", view_facts(view));

    add_facts(out, facts_of_notices(view));
    add_facts(out, facts_of_ending(view));
    html_graph(out, view, anchor);
    if (view->primary)
        buf_add(out, "<h3>Needs a person</h3>\n");
    add_findings(out, view, STATUS_FAIL);
    add_findings(out, view, STATUS_SKIP);
    html_data(out, json_get(project, "data"));
    add_repairs(out, view);
    add_models(out, view, anchor);
    add_facts(out, facts_of_work(view));
    buf_add(out, "</details>\n");
}

static const char *anchor_of(struct arena *arena, size_t index)
{
    return arena_printf(arena, "p%zu", index + 1);
}

static void add_batch(struct buf *out, const views *sorted)
{
    struct arena *arena = out->arena;
    buf_add(out, "<div class='card'><table class='wide' id='projects'><tr><th>Project</th>"
                 "<th>Outcome</th><th class='count'>Models</th><th class='count'>Repairs</th>"
                 "<th>Needs a person</th></tr>\n");
    for (size_t i = 0; i < sorted->count; i++) {
        const struct view *view = sorted->items[i];
        const char *outcome = outcome_name(view->outcome);
        html_add(out, "<tr><td><a href='#%s'>%s</a></td><td><span class='badge %s'>%s</span></td>",
                 anchor_of(arena, i), view->dir, outcome, outcome);
        html_add(out, "<td class='count'>%s</td><td class='count'>%s</td><td>%s</td></tr>\n",
                 words_number(arena, (int64_t)view->models.count),
                 words_number(arena, view_repair_count(view)), view_attention(view));
    }
    buf_add(out, "</table></div>\n");
}

void render_html(const struct rendering *job)
{
    struct buf *out = job->out;
    views sorted = views_worst_first(out->arena, &job->projects);
    const char *command = json_text_or(job->result, "command", "report");
    const char *duration = words_duration(out->arena, job->result);
    html_add(out,
             "<!doctype html>\n<html lang='en'><head><meta charset='utf-8'>\n"
             "<meta name='viewport' content='width=device-width,initial-scale=1'>\n"
             "<meta http-equiv='Content-Security-Policy'"
             " content=\"default-src 'none'; style-src 'unsafe-inline'\">\n"
             "<title>dbt-workflow %s: %s</title>\n",
             command, outcome_name(result_outcome(job->result)));
    buf_printf(out, "<style>\n%s</style></head><body>\n", html_style);
    html_add(out, "<h1>dbt-workflow %s</h1><small>%s%s%s</small>\n", command,
             views_summary(out->arena, &sorted), *duration ? "; " : "", duration);
    if (sorted.count > 1)
        add_batch(out, &sorted);
    for (size_t i = 0; i < sorted.count; i++)
        add_project(out, sorted.items[i], anchor_of(out->arena, i), sorted.count == 1);
    buf_add(out, "</body></html>\n");
}
