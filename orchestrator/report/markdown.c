/* GitHub-flavoured Markdown, for a job summary. */
#include "agents/findings/finding.h"
#include "lib/base/escape.h"
#include "orchestrator/report/data.h"
#include "orchestrator/report/evidence.h"
#include "orchestrator/report/formats.h"
#include "orchestrator/report/page.h"
#include "orchestrator/report/review.h"
#include "orchestrator/report/words.h"

/* GitHub refuses a step's summary that is over 1 MiB. */
#define SIZE_LIMIT ((size_t)1000 * 1000)

static const char *prose(struct buf *out, const char *text)
{
    return escape_markdown(out->arena, text);
}

static void add_fact(struct buf *out, const char *label, const char *text)
{
    if (text && *text)
        buf_printf(out, "- **%s:** %s\n", label, prose(out, text));
}

static void add_block(struct buf *out, const char *language, const char *text)
{
    if (text && *text)
        buf_printf(out, "\n%s", escape_markdown_block(out->arena, language, text));
}

static void add_facts(struct buf *out, facts list)
{
    vec_each (fact, &list) {
        if (fact.form == FACT_DIFF)
            add_block(out, "diff", fact.text);
        else if (fact.form == FACT_COMMAND)
            buf_printf(out, "- **%s:**\n\n%s", fact.label,
                       escape_markdown_block(out->arena, "sh", fact.text));
        else
            add_fact(out, fact.label, fact.text);
    }
}

static void add_title(struct buf *out, const char *title, const cJSON *object)
{
    buf_printf(out, "\n### %s: %s, %s\n\n", title, prose(out, json_text(object, "model")),
               prose(out, json_text(object, "check")));
}

static void add_findings(struct page *page, const struct view *view, enum status status)
{
    finding_views all = view_findings(view, status);
    vec_each (found, &all) {
        add_title(page->out, status_name(status), found.entry);
        buf_printf(page->out, "%s\n", prose(page->out, words_finding(view->arena, found.finding)));
        add_block(page->out, "text", evidence_text(view->arena, found.finding));
        add_facts(page->out, facts_of_suggestions(view->arena, found.finding));
        page_end_part(page);
    }
}

static void add_fix(struct buf *out, const char *title, const cJSON *fix)
{
    struct buf evidence = buf_new(out->arena);
    evidence_write_short((struct pen){.out = &evidence}, json_get(fix, "finding"));
    add_title(out, title, fix);
    add_fact(out, "Fault", words_finding(out->arena, json_get(fix, "finding")));
    add_fact(out, "Origin", words_fix_origin(out->arena, fix));
    add_block(out, "text", evidence.text);
    add_facts(out, facts_of_fix(out->arena, fix));
}

static void add_summary(struct buf *out, const struct view *view)
{
    buf_printf(out, "\n## %s: %s\n\n", prose(out, view->dir), outcome_name(view->outcome));
    add_facts(out, facts_of_notices(view));
    if (view->models.count)
        buf_printf(out, "- **%s** (%s)\n", view_tally(out->arena, view->counts), view_facts(view));
    add_facts(out, facts_of_ending(view));
    add_facts(out, facts_of_work(view));
}

static void add_project(struct page *page, const struct view *view)
{
    if (view->is_review) {
        review_write_markdown(page->out, view, SIZE_LIMIT - page->kept);
        page_end_part(page);
        return;
    }
    add_summary(page->out, view);
    page_end_part(page);
    add_findings(page, view, STATUS_FAIL);
    add_findings(page, view, STATUS_SKIP);
    data_write_markdown(page, json_get(view->project, "data"));
    for (const struct fix_list *list = fix_lists; list->key; list++)
        json_each (fix, json_get(view->project, list->key)) {
            add_fix(page->out, view_fix_title(view, list), fix);
            page_end_part(page);
        }
    if (*json_text_or(view->project, "spec_diff", "")) {
        buf_add(page->out, "\n<details><summary>Changes to the spec</summary>\n");
        add_block(page->out, "diff", json_text(view->project, "spec_diff"));
        buf_add(page->out, "\n</details>\n");
        page_end_part(page);
    }
    add_findings(page, view, STATUS_WARN);
}

static void add_batch(struct page *page, const views *sorted)
{
    struct buf *out = page->out;
    buf_printf(out, "\n%s\n\n", views_summary(out->arena, sorted));
    buf_add(out, "| Project | Outcome | Repairs | Needs a person |\n|---|---|--:|---|\n");
    page_end_part(page);
    vec_each (view, sorted) {
        buf_printf(out, "| %s | %s | %s | %s |\n", prose(out, view->dir),
                   outcome_name(view->outcome), words_number(out->arena, view_repair_count(view)),
                   prose(out, view_attention(view)));
        page_end_part(page);
    }
}

void render_markdown(const struct rendering *job)
{
    struct page page = {.out = job->out, .end = SIZE_LIMIT};
    views sorted = views_worst_first(job->out->arena, &job->projects);
    buf_printf(job->out, "# dbt-workflow %s\n",
               prose(job->out, json_text_or(job->result, "command", "report")));
    page_end_part(&page);
    if (sorted.count != 1)
        add_batch(&page, &sorted);
    vec_each (view, &sorted)
        add_project(&page, view);
    if (page.left_out)
        buf_printf(job->out, "\n**Left out for size: %s.** The HTML and JSON reports have all.\n",
                   words_count(job->out->arena, page.left_out, "part"));
}
