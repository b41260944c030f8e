#include "agents/reviewer/severity.h"
#include "orchestrator/report/data.h"
#include "orchestrator/report/evidence.h"
#include "orchestrator/report/review.h"

enum { SEVERITY_WIDTH = 8 };

static void put_severity(struct pen pen, const cJSON *object, int width)
{
    static const char *const labels[] = {"NONE", "LOW", "MEDIUM", "HIGH", "?"};
    static const enum ink inks[] = {INK_GREEN, INK_BLUE, INK_YELLOW, INK_RED, INK_RED};
    enum severity severity = severity_named(json_text(object, "severity"));
    pen_put(pen, inks[severity], "%-*s", width, labels[severity]);
}

static void write_finding(struct pen pen, const cJSON *finding, bool verbose)
{
    struct arena *arena = pen.out->arena;
    struct pen inner = pen_indented(pen, SEVERITY_WIDTH);
    pen_gap(pen);
    put_severity(pen, finding, SEVERITY_WIDTH);
    pen_put(pen, INK_BOLD, "%s", json_text_or(finding, "model", ""));
    pen_line(pen, INK_FAINT, "  %s  %s", json_text_or(finding, "rule", ""),
             json_text_or(finding, "file", ""));
    pen_line(inner, INK_PLAIN, "%s", json_text_or(finding, "message", ""));
    evidence_write_facts(inner, facts_of_review_finding(arena, finding, verbose));
}

static void write_title(struct pen pen, const cJSON *list, const char *title)
{
    if (!json_first(list))
        return;
    pen_gap(pen);
    pen_line(pen, INK_BOLD, "%s", title);
}

void review_write_text(struct pen pen, const struct view *view, bool verbose)
{
    const cJSON *project = view->project;
    json_each (finding, json_get(project, "findings"))
        write_finding(pen, finding, verbose);
    data_write_text(pen, json_get(project, "data"));
    write_title(pen, json_get(project, "policies"), "Policies");
    json_each (policy, json_get(project, "policies")) {
        pen_put(pen_indented(pen, 2), INK_PLAIN, "%s", json_text_or(policy, "title", ""));
        pen_line(pen, INK_FAINT, "  %s", json_text_or(policy, "id", ""));
        if (json_text(policy, "guidance"))
            pen_block(pen_indented(pen, 4), INK_FAINT, json_text(policy, "guidance"));
    }
    write_title(pen, json_get(project, "unmapped_files"), "Changed files that are no node");
    json_each (file, json_get(project, "unmapped_files"))
        if (cJSON_IsString(file))
            pen_line(pen_indented(pen, 2), INK_PLAIN, "%s", file->valuestring);
    pen_gap(pen);
    evidence_write_facts(pen, facts_of_work(view));
    pen_put(pen, INK_BOLD, "Severity: ");
    put_severity(pen, project, 0);
    pen_line(pen, INK_PLAIN, " (%s)", review_words_tally(pen.out->arena, project));
}
