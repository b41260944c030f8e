/* JUnit XML: a suite for each project, and a case for each model and check that applies. */
#include <inttypes.h>

#include "agents/findings/finding.h"
#include "lib/base/escape.h"
#include "orchestrator/report/data.h"
#include "orchestrator/report/evidence.h"
#include "orchestrator/report/formats.h"
#include "orchestrator/report/words.h"

struct totals {
    int64_t tests, failures, errors, skipped;
};

struct suite {
    struct buf cases;
    struct totals totals;
    const struct view *view;
};

/* `element` is "failure", "error", "skipped", "system-out" or NULL. */
static void add_case(struct suite *suite, const char *group, const char *name, const char *element,
                     const char *message, const char *body)
{
    struct buf *out = &suite->cases;
    struct arena *arena = out->arena;
    suite->totals.tests++;
    buf_printf(out, "    <testcase classname=\"%s\" name=\"%s\"", escape_markup(arena, group),
               escape_markup(arena, name));
    if (!element) {
        buf_add(out, "/>\n");
        return;
    }
    buf_printf(out, ">\n      <%s", element);
    if (message)
        buf_printf(out, " message=\"%s\"", escape_markup(arena, message));
    buf_printf(out, ">%s</%s>\n    </testcase>\n", escape_markup(arena, body), element);
}

static const char *findings_text(struct arena *arena, const cJSON *entry)
{
    struct buf out = buf_new(arena);
    json_each (finding, json_get(entry, "findings")) {
        if (status_of(finding) < STATUS_WARN)
            continue;
        buf_printf(&out, "%s: %s\n%s", status_name(status_of(finding)),
                   words_finding(arena, finding), evidence_text(arena, finding));
        evidence_write_facts((struct pen){.out = &out}, facts_of_suggestions(arena, finding));
    }
    return out.text;
}

static void add_entry(struct suite *suite, const char *group, const cJSON *entry)
{
    static const char *const elements[STATUS_COUNT] = {
        [STATUS_WARN] = "system-out", [STATUS_SKIP] = "skipped", [STATUS_FAIL] = "failure"};
    enum status status = status_of(entry);
    if (status == STATUS_NA)
        return;
    suite->totals.failures += status == STATUS_FAIL;
    suite->totals.skipped += status == STATUS_SKIP;
    add_case(suite, group, json_text(entry, "check"), elements[status],
             status >= STATUS_SKIP ? view_entry_message(suite->view, entry) : NULL,
             findings_text(suite->cases.arena, entry));
}

/* What went wrong with the run as a whole, so that no bad outcome looks green. */
static void add_run(struct suite *suite)
{
    const struct view *view = suite->view;
    const char *hint = json_text(json_get(view->project, "error"), "hint");
    if (view->outcome == OUTCOME_ERROR) {
        suite->totals.errors++;
        add_case(suite, view->dir, "run", "error", view_attention(view), hint);
    } else if (view->outcome == OUTCOME_FAIL && !suite->totals.failures) {
        suite->totals.failures++;
        add_case(suite, view->dir, "run", "failure", view_attention(view), NULL);
    } else if (view_warning(view)) {
        suite->totals.skipped++;
        add_case(suite, view->dir, "judgement", "skipped", view_warning(view), NULL);
    } else if (view->outcome == OUTCOME_INCOMPLETE && !suite->totals.skipped) {
        suite->totals.skipped++;
        add_case(suite, view->dir, "run", "skipped", view_attention(view), NULL);
    }
}

static const char *remarks(const struct view *view)
{
    struct buf out = buf_new(view->arena);
    evidence_write_facts((struct pen){.out = &out}, facts_of_notices(view));
    evidence_write_facts((struct pen){.out = &out}, facts_of_work(view));
    for (const struct fix_list *list = fix_lists; list->key; list++)
        json_each (fix, json_get(view->project, list->key))
            buf_printf(&out, "%s: %s\n%s", view_fix_title(view, list),
                       words_about(view->arena, fix,
                                   json_text_or(fix, "reason", json_text_or(fix, "summary", ""))),
                       json_text_or(fix, "diff", ""));
    data_write_text((struct pen){.out = &out}, json_get(view->project, "data"));
    return out.text;
}

static void add_totals(struct buf *out, const struct totals *totals)
{
    buf_printf(out, " tests=\"%" PRId64 "\" failures=\"%" PRId64 "\" errors=\"%" PRId64 "\"",
               totals->tests, totals->failures, totals->errors);
}

static void add_suite(struct buf *out, struct totals *all, const struct view *view)
{
    struct suite suite = {.cases = buf_new(out->arena), .view = view};
    vec_each (model, &view->models) {
        const char *group = arena_printf(out->arena, "%s.%s", view->dir, model->name);
        vec_each (entry, &model->entries)
            add_entry(&suite, group, entry);
    }
    add_run(&suite);

    buf_printf(out, "  <testsuite name=\"%s\"", escape_markup(out->arena, view->dir));
    add_totals(out, &suite.totals);
    buf_printf(out, " skipped=\"%" PRId64 "\"", suite.totals.skipped);
    if (*words_duration(out->arena, view->project))
        buf_printf(out, " time=\"%.3f\"", cJSON_GetNumberValue(json_get(view->project, "seconds")));
    buf_printf(out, ">\n%s", suite.cases.text);
    const char *text = remarks(view);
    if (*text)
        buf_printf(out, "    <system-out>%s</system-out>\n", escape_markup(out->arena, text));
    buf_add(out, "  </testsuite>\n");
    all->tests += suite.totals.tests;
    all->failures += suite.totals.failures;
    all->errors += suite.totals.errors;
}

void render_junit(const struct rendering *job)
{
    struct buf suites = buf_new(job->out->arena);
    struct totals totals = {0};
    vec_each (view, &job->projects)
        add_suite(&suites, &totals, view);
    buf_add(job->out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    buf_add(job->out, "<testsuites name=\"dbt-workflow\"");
    add_totals(job->out, &totals);
    buf_printf(job->out, ">\n%s</testsuites>\n", suites.text);
}
