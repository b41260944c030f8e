/* expected: the model gives the rows that a person wrote in verified/<model>.csv. */
#include "agents/findings/check.h"
#include "agents/proof/expected_compare.h"
#include "agents/proof/verified.h"
#include "lib/base/suggest.h"
#include "lib/base/text.h"

static void report_unknown(struct subject *subject, const char *file, const char *heading,
                           const columns *list)
{
    struct arena *arena = subject->arena;
    strings names = {0};
    vec_each (column, list)
        vec_push(arena, &names, column.name);
    const char *meant = suggest_nearest(text_lower(arena, heading), &names);
    cJSON *finding = finding_add(subject, STATUS_FAIL, "expected-column", heading,
                                 "%s expects a column %s, which the model lacks", file, heading);
    finding_is_symptom(finding);
    finding_hint(finding,
                 meant ? arena_printf(arena, "Did you mean %s?", meant)
                       : "Add it to the model, or start its heading with # if it holds notes.");
    /* The file is as likely to be at fault as the model. */
    json_put_bool(finding, "no_repair", true);
}

static void report_rows(struct subject *subject, const char *file,
                        const struct expected_result *result)
{
    const struct row_diff *diff = &result->diff.rows;
    size_t count = result->expected.rows.count;
    if (!row_diff_count(diff)) {
        finding_add(subject, STATUS_PASS, "expected-rows", NULL, "it has the %zu row%s of %s",
                    count, count == 1 ? "" : "s", file);
        return;
    }
    cJSON *finding =
        finding_add(subject, STATUS_FAIL, "expected-rows", NULL, "its rows differ from %s: %s",
                    file, row_diff_describe(subject->arena, diff));
    row_diff_put_json(finding, diff);
    finding_evidence(finding, result->diff.sql, NULL);
    finding_is_symptom(finding);
    if (!result->expected.partial && !diff->missing && !diff->changed)
        finding_hint(finding,
                     "If the file is meant to list only some keys, end it with a row \"...\".");
}

static int run(struct error *err, struct subject *subject)
{
    const char *dir = subject->workspace->dir, *text;
    const char *file = verified_expected_file(subject->arena, dir, subject->node);
    size_t length;
    if (verified_read(&text, &length, err, subject->arena, dir, file, EXPECTED_LIMIT_BYTES) < 0)
        return -1;
    if (!text) {
        finding_add(subject, STATUS_NA, "no-expected-rows", NULL, "there is no %s", file);
        return 0;
    }
    struct expected_result result;
    if (subject_require_table(err, subject) < 0)
        return -1;
    if (expected_compare(&result, err, subject, text, length) < 0)
        return error_context(err, "cannot use %s", file);
    vec_each (heading, &result.expected.unknown)
        report_unknown(subject, file, heading, subject_columns(err, subject));
    report_rows(subject, file, &result);
    return 0;
}

const struct check check_expected = {
    .id = "expected",
    .title = "expected rows",
    .purpose = "The model gives the rows written in verified/<model>.csv.",
    .run = run,
};
