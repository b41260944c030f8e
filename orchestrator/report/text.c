/* The report for a terminal. The worst comes first, and the last lines name it again. */
#include <string.h>

#include "agents/findings/finding.h"
#include "lib/base/escape.h"
#include "lib/base/text.h"
#include "orchestrator/report/data.h"
#include "orchestrator/report/evidence.h"
#include "orchestrator/report/formats.h"
#include "orchestrator/report/library_text.h"
#include "orchestrator/report/review.h"
#include "orchestrator/report/words.h"

#define EVIDENCE_INDENT 6
#define MOST_FINDINGS 5 /* below FAIL, for one check, without -v */

static enum ink status_ink(enum status status)
{
    static const enum ink inks[] = {INK_FAINT,  INK_GREEN,   INK_BLUE,
                                    INK_YELLOW, INK_MAGENTA, INK_RED};
    return inks[status];
}

static enum ink outcome_ink(enum outcome outcome)
{
    static const enum ink inks[] = {INK_GREEN, INK_MAGENTA, INK_RED, INK_RED};
    return inks[outcome];
}

static void put_status(struct pen pen, enum status status)
{
    pen_put(pen, status_ink(status), "%s", status_name(status));
    pen_put(pen, INK_PLAIN, "%*s", EVIDENCE_INDENT - (int)strlen(status_name(status)), "");
}

static void write_labelled(struct pen pen, const char *label, const char *text)
{
    if (text && *text)
        evidence_write_facts(pen, (facts){&(struct fact){FACT_PROSE, label, text}, 1, 1});
}

static void write_finding(struct pen pen, const cJSON *entry, const cJSON *finding, bool verbose)
{
    enum status status = status_of(finding);
    if (status != status_of(entry))
        pen_put(pen, status_ink(status), "%s: ", status_name(status));
    pen_block(pen, status == STATUS_FAIL ? INK_BOLD : INK_PLAIN,
              words_finding(pen.out->arena, finding));

    struct pen inner = pen_indented(pen, 2);
    if (verbose || status >= STATUS_SKIP) {
        evidence_write(inner, finding);
    } else if (status == STATUS_WARN) {
        evidence_write_short(inner, finding);
        write_labelled(inner, "Hint", json_text(finding, "hint"));
    }
    evidence_write_facts(inner, facts_of_own_suggestions(pen.out->arena, finding));
}

static void write_entry(struct pen pen, const struct view *view, const cJSON *entry, bool verbose)
{
    const char *check = json_text_or(entry, "check", "");
    put_status(pen, status_of(entry));
    pen_put(pen, INK_PLAIN, "%-11s  ", check);
    pen_line(pen, INK_FAINT, "%s", view_check_title(view, check));

    struct pen inner = pen_indented(pen, EVIDENCE_INDENT);
    int64_t lesser = 0;
    entry_list findings = view_entry_findings(view, entry);
    vec_each (finding, &findings)
        if (verbose || status_of(finding) == STATUS_FAIL ||
            (status_of(finding) >= STATUS_WARN &&
             (json_get(finding, "suggestions") || ++lesser <= MOST_FINDINGS)))
            write_finding(inner, entry, finding, verbose);
    if (lesser > MOST_FINDINGS)
        pen_line(inner, INK_FAINT, "and %s more; -v shows them",
                 words_number(view->arena, lesser - MOST_FINDINGS));
}

static bool is_folded(const struct model_view *model, const cJSON *entry)
{
    const char *check = json_text_or(entry, "check", "");
    bool is_core = text_starts_with(check, "structure.") || text_starts_with(check, "value.");
    return status_of(entry) < STATUS_WARN && (!is_core || model->worst < STATUS_FAIL);
}

static void write_model(struct pen pen, const struct view *view, const struct model_view *model,
                        bool verbose)
{
    pen_gap(pen);
    pen_put(pen, INK_BOLD, "%s", model->name);
    if (json_text(model->info, "file"))
        pen_put(pen, INK_FAINT, "  %s", json_text(model->info, "file"));
    if (json_text(model->info, "change"))
        pen_put(pen, INK_FAINT, ", %s", json_text(model->info, "change"));
    pen_end(pen);

    struct pen inner = pen_indented(pen, 2);
    int64_t folded_passes = 0;
    vec_each (entry, verbose ? &model->entries : &model->told) {
        if (!verbose && is_folded(model, entry))
            folded_passes += status_of(entry) != STATUS_NA;
        else
            write_entry(inner, view, entry, verbose);
    }
    if (folded_passes) {
        put_status(inner, STATUS_PASS);
        pen_line(inner, INK_FAINT, "%s", words_count(view->arena, folded_passes, "other check"));
    }
}

static void write_folded_models(struct pen pen, const struct view *view, enum status status)
{
    cJSON *names = json_array(view->arena);
    vec_each (model, &view->models)
        if (model->worst == status)
            json_put_text(names, NULL, model->name);
    if (!json_first(names))
        return;
    pen_gap(pen);
    put_status(pen, status);
    pen_put(pen, INK_PLAIN, "%s: ", words_count(view->arena, (int64_t)json_count(names), "model"));
    pen_line(pen, INK_FAINT, "%s", words_names(view->arena, names));
}

static void write_models(struct pen pen, const struct view *view, enum status status, bool verbose)
{
    if (!verbose && status < STATUS_WARN) {
        write_folded_models(pen, view, status);
        return;
    }
    vec_each (model, &view->models)
        if (model->worst == status)
            write_model(pen, view, model, verbose);
}

static void write_fix(struct pen pen, const struct view *view, const struct fix_list *list,
                      const cJSON *fix, bool verbose)
{
    struct arena *arena = view->arena;
    const cJSON *finding = json_get(fix, "finding");
    pen_gap(pen);
    pen_put(pen, list == fix_lists ? INK_GREEN : INK_YELLOW, "%s ", view_fix_title(view, list));
    pen_put(pen, INK_BOLD, "%s", json_text_or(fix, "model", ""));
    pen_line(pen, INK_FAINT, "  %s, %s", json_text_or(fix, "check", ""),
             words_fix_origin(arena, fix));

    struct pen inner = pen_indented(pen, 2);
    write_labelled(inner, "Fault", words_finding(arena, finding));
    (verbose ? evidence_write : evidence_write_short)(pen_indented(inner, 2), finding);
    evidence_write_facts(inner, facts_of_fix(arena, fix));
}

static void write_repairs(struct pen pen, const struct view *view, bool verbose)
{
    for (const struct fix_list *list = fix_lists; list->key; list++)
        json_each (fix, json_get(view->project, list->key))
            write_fix(pen, view, list, fix, verbose);

    /* A person must hear of every file that was edited, but after a repair the spec's diff only
     * repeats it. */
    const char *diff = json_text_or(view->project, "spec_diff", "");
    if (!*diff)
        return;
    pen_gap(pen);
    bool is_dry = json_true(view->project, "dry_run");
    if (!verbose && view_repair_count(view)) {
        pen_line(pen, INK_FAINT, "The spec records the repairs; -v shows its diff.");
        return;
    }
    pen_line(pen, INK_GREEN, "%s the spec", is_dry ? "Would update" : "Updated");
    pen_diff(pen_indented(pen, 4), diff);
}

static void write_heading(struct pen pen, const struct view *view)
{
    pen_gap(pen);
    pen_put(pen, INK_BOLD, "%s", view->dir);
    pen_line(pen, INK_FAINT, "%s%s", *view_facts(view) ? "  " : "", view_facts(view));
    evidence_write_facts(pen, facts_of_notices(view));
}

static void write_summary(struct pen pen, const struct view *view)
{
    struct arena *arena = view->arena;
    const cJSON *project = view->project;
    if (view->models.count)
        pen_gap(pen);
    evidence_write_facts(pen, facts_of_work(view));
    if (view->models.count || view->outcome == OUTCOME_PASS)
        pen_line(pen, INK_BOLD, "%s", view_tally(arena, view->counts));
    evidence_write_facts(pen, facts_of_ending(view));
    pen_put(pen, INK_PLAIN, "Outcome: ");
    pen_put(pen, outcome_ink(view->outcome), "%s", outcome_name(view->outcome));
    if (view_repair_count(view))
        pen_put(pen, INK_PLAIN, ", after %s",
                words_count(arena, view_repair_count(view), "repair"));
    int64_t planned = (int64_t)json_count(json_get(project, "fixes"));
    if (planned && json_true(project, "dry_run"))
        pen_put(pen, INK_PLAIN, "; without --dry-run, step8 would try the %s above",
                words_count(arena, planned, "repair"));
    pen_end(pen);
}

static void write_project(struct pen pen, const struct view *view, struct report_style style)
{
    write_heading(pen, view);
    if (view->is_review) {
        review_write_text(pen, view, style.verbose);
        return;
    }
    write_models(pen, view, STATUS_FAIL, style.verbose);
    write_models(pen, view, STATUS_SKIP, style.verbose);
    write_repairs(pen, view, style.verbose);
    for (int status = STATUS_WARN; status >= STATUS_NA; status--)
        write_models(pen, view, status, style.verbose);
    data_write_text(pen, json_get(view->project, "data"));
    library_write_text(pen, view->project);
    write_summary(pen, view);
}

static int dir_width(const struct view *view)
{
    return (int)escape_width(escape_terminal(view->arena, view->dir));
}

static void write_batch(struct pen pen, const views *all)
{
    struct arena *arena = pen.out->arena;
    views sorted = views_worst_first(arena, all);
    int widest = 0;
    vec_each (view, all)
        widest = dir_width(view) > widest ? dir_width(view) : widest;
    pen_gap(pen);
    for (size_t i = sorted.count; i-- > 0;) {
        const struct view *view = sorted.items[i];
        pen_put(pen, outcome_ink(view->outcome), "%-12s", outcome_name(view->outcome));
        pen_put(pen, INK_PLAIN, "%s%*s", view->dir, widest + 2 - dir_width(view), "");
        if (view_repair_count(view))
            pen_put(pen, INK_PLAIN, "%s%s", words_count(arena, view_repair_count(view), "repair"),
                    *view_attention(view) ? "; " : "");
        pen_line(pen, INK_PLAIN, "%s", view_attention(view));
    }
    pen_line(pen, INK_BOLD, "%s", views_summary(arena, all));
}

void render_text(const struct rendering *job)
{
    struct pen pen = {.out = job->out, .colour = job->style.colour, .wide = job->style.verbose};
    int64_t degraded = 0;
    vec_each (view, &job->projects)
        degraded += view_warning(view) != NULL;
    if (degraded && job->projects.count > 1)
        pen_line(pen, INK_YELLOW, "Warning: the LLM's judgement is degraded in %s",
                 words_count(job->out->arena, degraded, "project"));
    vec_each (view, &job->projects)
        write_project(pen, view, job->style);
    if (job->projects.count != 1)
        write_batch(pen, &job->projects);
}
