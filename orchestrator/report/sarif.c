/* SARIF 2.1.0, within what GitHub's code scanning accepts. */
#include <string.h>

#include "agents/findings/finding.h"
#include "lib/base/digest.h"
#include "lib/base/escape.h"
#include "lib/base/file.h"
#include "lib/base/text.h"
#include "orchestrator/cli/command.h"
#include "orchestrator/report/data.h"
#include "orchestrator/report/facts.h"
#include "orchestrator/report/formats.h"
#include "orchestrator/report/words.h"

#define SCHEMA                                                                                     \
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
#define MOST_RESULTS 25000

struct run {
    struct arena *arena;
    cJSON *rules, *results, *notifications;
    struct map known_rules;
    int64_t result_count;
};

/* In a SARIF message, braces are placeholders and brackets start links. */
static void put_message(struct arena *arena, cJSON *object, const char *key, const char *text)
{
    struct buf out = buf_new(arena);
    for (const char *at = escape_terminal_block(arena, text); *at; at++) {
        if (strchr("{}", *at))
            buf_add_char(&out, *at);
        else if (strchr("[]\\", *at))
            buf_add_char(&out, '\\');
        buf_add_char(&out, *at);
    }
    json_put_text(json_put_object(object, key), "text", out.length ? out.text : "no message");
}

static void add_rule(struct run *run, const struct view *view, const char *id)
{
    if (!map_add_once(run->arena, &run->known_rules, id))
        return;
    const char *title = *view_check_title(view, id) ? view_check_title(view, id) : id;
    const cJSON *check = json_get(json_get(view->project, "checks"), id);
    cJSON *rule = json_put_object(run->rules, NULL);
    json_put_text(rule, "id", id);
    put_message(run->arena, rule, "shortDescription", title);
    put_message(run->arena, rule, "fullDescription", json_text_or(check, "purpose", title));
    const char *help = json_text_or(check, "purpose", title);
    if (!view->is_review)
        help = arena_printf(run->arena, "%s For examples, run: dbt-workflow explain %s", help, id);
    put_message(run->arena, rule, "help", help);
}

/* From the repository's root, where the result says how to get there. */
static const char *file_uri(const struct view *view, const char *file)
{
    const char *root = json_text_or(view->project, "root", json_text_or(view->project, "dir", "."));
    const char *path = TEXT_IS_ANY(root, "", ".") ? file : path_join(view->arena, root, file);
    while (text_starts_with(path, "./"))
        path += 2;
    return arena_printf(view->arena, "%s%s", *path == '/' ? "file://" : "",
                        escape_uri_path(view->arena, path));
}

/* SARIF counts columns in UTF-16 code units, from 1. */
static int64_t column_after(const char *line, int64_t bytes)
{
    int64_t column = 1;
    for (int64_t i = 0; i < bytes && line[i]; i++)
        column += (((unsigned char)line[i] & 0xc0) != 0x80) + ((unsigned char)line[i] >= 0xf0);
    return column;
}

static void put_location(cJSON *result, const struct view *view, const struct model_view *model,
                         const cJSON *location)
{
    const char *file = json_text_or(model->info, "file", "dbt_project.yml");
    cJSON *place = json_put_object(json_put_array(result, "locations"), NULL);
    cJSON *physical = json_put_object(place, "physicalLocation");
    json_put_text(json_put_object(physical, "artifactLocation"), "uri",
                  file_uri(view, json_text_or(location, "file", file)));

    const char *text = json_text_or(location, "text", "");
    int64_t line = json_int(location, "line", 1);
    int64_t start = json_int(location, "column", 1) - 1;
    int64_t length = json_int(location, "length", INT32_MAX);
    int64_t end = start > INT32_MAX || length > INT32_MAX || length < 0 ? start : start + length;
    cJSON *region = json_put_object(physical, "region");
    json_put_int(region, "startLine", line > 0 ? line : 1);
    json_put_int(region, "startColumn", column_after(text, start));
    json_put_int(region, "endLine", line > 0 ? line : 1);
    json_put_int(region, "endColumn", column_after(text, end));
}

static void add_facts(struct buf *out, facts list)
{
    vec_each (fact, &list)
        if (fact.form != FACT_DIFF)
            buf_printf(out, "\n%s: %s", fact.label, fact.text);
}

static const char *result_text(struct arena *arena, const char *model, const cJSON *finding)
{
    struct buf out = buf_new(arena);
    buf_printf(&out, "%s: %s", model, json_text_or(finding, "message", ""));
    json_each (number, json_get(finding, "numbers"))
        if (number->string)
            buf_printf(&out, "\n%s: %s", number->string, words_figure(arena, number));
    add_facts(&out, facts_of_advice(arena, finding));
    add_facts(&out, facts_of_suggestions(arena, finding));
    return out.text;
}

static void add_result(struct run *run, const struct view *view, const struct model_view *model,
                       const char *check, const cJSON *finding)
{
    if (++run->result_count > MOST_RESULTS)
        return;
    const cJSON *location = json_get(finding, "location");
    add_rule(run, view, check);
    cJSON *result = json_put_object(run->results, NULL);
    json_put_text(result, "ruleId", check);
    json_put_text(result, "level", status_of(finding) == STATUS_FAIL ? "error" : "warning");
    put_message(run->arena, result, "message", result_text(run->arena, model->name, finding));
    put_location(result, view, model, location);
    cJSON *properties = json_put_object(result, "properties");
    json_put_text(properties, "id", json_text(finding, "id"));
    json_put_copy(properties, "suggestions", json_get(finding, "suggestions"));

    /* Free of line numbers and counts, so that an alert outlives an edit above it, and new data. */
    const char *identity =
        arena_printf(run->arena, "%s\n%s\n%s\n%s\n%s", file_uri(view, ""), model->name, check,
                     json_text_or(finding, "kind", ""), words_excerpt(run->arena, location).marked);
    const char *digest = digest_hex(run->arena, identity, strlen(identity));
    cJSON *fingerprints = json_put_object(result, "partialFingerprints");
    json_put_text(fingerprints, "dbtWorkflow/v1", digest);
    /* The only one that GitHub reads. */
    json_put_text(fingerprints, "primaryLocationLineHash",
                  arena_printf(run->arena, "%.16s:1", digest));
}

static void add_results(struct run *run, const struct view *view, enum status status)
{
    finding_views all = view_findings(view, status);
    vec_each (found, &all)
        add_result(run, view, found.model, json_text_or(found.entry, "check", "unknown"),
                   found.finding);
}

static void notify(struct run *run, const char *level, const char *subject, const char *text)
{
    if (!text)
        return;
    cJSON *notification = json_put_object(run->notifications, NULL);
    json_put_text(notification, "level", level);
    put_message(run->arena, notification, "message",
                arena_printf(run->arena, "%s: %s", subject, text));
}

static void add_notifications(struct run *run, const struct view *view)
{
    notify(run, "error", view->dir, view->outcome == OUTCOME_ERROR ? view_attention(view) : NULL);
    notify(run, "warning", view->dir, view_warning(view));
    notify(run, "warning", view->dir, json_text(view->project, "stopped"));
    json_each (note, json_get(view->project, "notes"))
        notify(run, "note", view->dir, cJSON_GetStringValue(note));
    json_each (entry, json_get(view->project, "data")) {
        strings lines = data_lines(run->arena, entry);
        notify(run, "note", json_text_or(entry, "model", ""),
               arena_printf(run->arena, "%s%s%s", data_headline(run->arena, entry),
                            lines.count ? "\n" : "", strings_join(run->arena, &lines, "\n")));
    }
    vec_each (model, &view->models)
        vec_each (entry, &model->told)
            if (status_of(entry) == STATUS_SKIP)
                notify(run, "warning", view->dir,
                       arena_printf(run->arena, "%s %s %s skipped: %s", model->name,
                                    json_text_or(entry, "check", ""),
                                    json_true(entry, "folded") ? "were" : "was",
                                    view_entry_message(view, entry)));
}

void render_sarif(const struct rendering *job)
{
    struct arena *arena = job->out->arena;
    cJSON *log = json_object(arena);
    json_put_text(log, "$schema", SCHEMA);
    json_put_text(log, "version", "2.1.0");
    cJSON *entry = json_put_object(json_put_array(log, "runs"), NULL);
    cJSON *driver = json_put_object(json_put_object(entry, "tool"), "driver");
    json_put_text(driver, "name", "dbt-workflow");
    json_put_text(driver, "version", program_version);
    json_put_text(entry, "columnKind", "utf16CodeUnits");
    cJSON *invocation = json_put_object(json_put_array(entry, "invocations"), NULL);
    json_put_bool(invocation, "executionSuccessful", result_outcome(job->result) != OUTCOME_ERROR);

    struct run run = {.arena = arena, .rules = json_put_array(driver, "rules")};
    run.results = json_put_array(entry, "results");
    run.notifications = json_put_array(invocation, "toolExecutionNotifications");
    vec_each (view, &job->projects) {
        add_notifications(&run, view);
        add_results(&run, view, STATUS_FAIL);
    }
    vec_each (view, &job->projects)
        add_results(&run, view, STATUS_WARN);
    if (run.result_count > MOST_RESULTS)
        notify(&run, "warning", "left out for size",
               words_count(arena, run.result_count - MOST_RESULTS, "result"));
    render_json_value(job->out, log);
}
