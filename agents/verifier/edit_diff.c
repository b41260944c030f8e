/* What a modified model's edit did to its numbers. That is a fault only if the task promised that
 * it would do nothing. */
#include <string.h>

#include "agents/diff/refactor.h"
#include "agents/diff/subject_diff.h"
#include "agents/facts/base_version.h"
#include "agents/findings/check.h"
#include "agents/findings/kind.h"

static const struct kind measured = {"measured", STATUS_INFO,
                                     .message = "compared with the base: {}"},
                         not_compared = {"not-compared", STATUS_INFO,
                                         .message = "{} compared with the base: {}"},
                         not_a_refactor = {"refactor-changes-data", STATUS_FAIL,
                                           REFACTOR_BROKEN "{}", REFACTOR_HINT, .is_symptom = true};

/* The line of the first part that moved anything. */
static void locate(struct subject *subject, cJSON *finding, const cJSON *entry)
{
    json_each (part, json_get(entry, "parts")) {
        if (json_true(part, "same") || !json_get(part, "line"))
            continue;
        const char *at = subject->source;
        for (int64_t line = json_int(part, "line", 1); line > 1; line--)
            at += strcspn(at, "\n") + 1;
        size_t start = (size_t)(at - subject->source) + strspn(at, " \t");
        finding_locate_in_source(subject, finding,
                                 (struct span){start, start + strlen(subject->source + start)});
        return;
    }
}

static void report(struct subject *subject, const cJSON *entry, bool is_promised)
{
    const char *difference = diff_difference(entry);
    cJSON *finding;
    if (json_get(entry, "error"))
        finding = FINDING(subject, &not_compared, NULL, NOWHERE, "not", json_text(entry, "error"));
    else if (difference && is_promised)
        locate(subject, finding = FINDING(subject, &not_a_refactor, NULL, NOWHERE, difference),
               entry);
    else
        finding = FINDING(subject, &measured, NULL, NOWHERE, difference ? difference : "same rows");
    json_put_copy(finding, "data", entry);
}

static int run(struct error *err, struct subject *subject)
{
    if (subject->change != DBT_MODIFIED || subject->node->is_python) {
        finding_add(subject, STATUS_NA, "not-modified", NULL, "it has no edited SQL");
        return 0;
    }
    bool is_promised = task_promises_same_rows(subject->arena, subject->workspace, subject->node);
    if (!subject_sql(err, subject) || !subject_base_sql(err, subject)) {
        finding_add(subject, STATUS_NA, "no-base", NULL, "%s", err->message);
        return 0;
    }
    const cJSON *entry = diff_of_edit(subject);
    if (entry)
        report(subject, entry, is_promised);
    /* Old SQL may well be too slow. With nothing promised, no verdict waits for it. */
    const struct error *failure = subject->prober->failure;
    if (failure && !is_promised) {
        cJSON *finding = FINDING(subject, &not_compared, NULL, NOWHERE, entry ? "partly" : "not",
                                 failure->message);
        if (!entry)
            json_put_text(json_put_object(finding, "data"), "error", failure->message);
        subject->prober->failure = NULL;
    }
    return 0;
}

const struct check check_diff = {
    .id = "diff",
    .title = "what the edit changed",
    .purpose =
        "Measures what an edit did to a model's rows and totals, which a refactor must keep.",
    .run = run,
};
