/* expected: the model gives the rows that a person wrote in verified/<model>.csv. */
#include <string.h>

#include "agents/check.h"
#include "agents/proof/cell.h"
#include "agents/proof/expected_file.h"
#include "agents/proof/row_diff.h"
#include "agents/proof/verified.h"
#include "lib/base/suggest.h"
#include "lib/base/text.h"

/* How many more rows than expected are fetched. Past that, only those with an expected key are. */
enum { SURPLUS_ROWS = 1000 };

static const char *key_literal(struct arena *arena, const struct column *column, const char *value)
{
    enum type_family family = type_family_of(column->type);
    if (family >= TYPE_INTEGER && family <= TYPE_FLOAT && !strchr(value, 'n'))
        return number_shortest(arena, value);
    if (family == TYPE_TIMESTAMP && !strchr(value, 'n'))
        value = arena_printf(arena, "%s%s+00", value, strchr(value, ' ') ? "" : " 00:00:00");
    return sql_quote_text(arena, value);
}

/* True for every row whose key column holds one of the expected values. */
static const char *key_condition(struct arena *arena, const struct rows *expected, size_t index)
{
    const struct column *column = &expected->columns.items[index];
    enum type_family family = type_family_of(column->type);
    bool as_text = family <= TYPE_TEXT || family >= TYPE_NESTED, has_blank = false;
    const char *value = sql_quote_name(arena, column->name);
    strings literals = {0};
    struct map seen = {0};
    for (size_t row = 0; row < expected->count; row++) {
        const char *text = rows_text(expected, row, index);
        has_blank |= !text || TEXT_IS_ANY(text, "", "null");
        if (text && !map_get(&seen, text)) {
            map_put(arena, &seen, text, text);
            vec_push(arena, &literals, key_literal(arena, column, text));
        }
    }
    if (as_text && has_blank)
        vec_push(arena, &literals, "''");
    const char *listed =
        literals.count ? arena_printf(arena, as_text ? "cast(%s as varchar) in (%s)" : "%s in (%s)",
                                      value, strings_join(arena, &literals, ", "))
                       : "false";
    return has_blank ? arena_printf(arena, "(%s or %s is null)", listed, value) : listed;
}

static const char *keyed_query(struct arena *arena, const char *all, const struct rows *expected,
                               const strings *keys)
{
    strings conditions = {0};
    vec_each (key, keys)
        vec_push(arena, &conditions,
                 key_condition(arena, expected, (size_t)columns_find(&expected->columns, key)));
    return arena_printf(arena, "%s where %s", all, strings_join(arena, &conditions, " and "));
}

static int compare(struct row_diff *diff, const char **sql, struct error *err,
                   struct subject *subject, const struct expected *expected)
{
    struct arena *arena = subject->arena;
    const struct rows *want = &expected->rows;
    struct row_diff_rules rules = {expected->keys, expected->partial, .handwritten = true};
    if (!rules.keys.count)
        rules.keys = identifying_columns(arena, subject->node, &want->columns);
    const char *all = arena_printf(arena, "select %s from %s", quoted_names(arena, &want->columns),
                                   subject->from);
    size_t limit = want->count + SURPLUS_ROWS;
    int64_t total = 0;
    if (!expected->partial &&
        subject_number(&total, err, subject,
                       arena_printf(arena, "select count(*) from %s", subject->from)) < 0)
        return -1;
    bool by_key = expected->partial || (size_t)total > limit;
    *sql = by_key ? keyed_query(arena, all, want, &rules.keys) : all;
    const struct rows *got = subject_query(err, subject, *sql, by_key ? 10 * limit : limit);
    if (!got)
        return -1;
    *diff = rows_diff(arena, want, got, &rules);
    if (!expected->partial)
        diff->extra += (size_t)total > got->count ? (size_t)total - got->count : 0;
    if (!got->truncated || !expected->partial)
        return 0;
    error_format(err, "more than %zu rows of the model have the expected keys", got->count);
    return error_hint(err, "Add \"(key)\" to the heading of each column that identifies a row.");
}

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

static int run(struct error *err, struct subject *subject)
{
    struct arena *arena = subject->arena;
    const char *file = verified_file(arena, subject->node, EXPECTED_SUFFIX), *text, *sql;
    size_t length;
    if (verified_read(&text, &length, err, arena, subject->workspace->dir, file,
                      EXPECTED_LIMIT_BYTES) < 0)
        return -1;
    if (!text) {
        finding_add(subject, STATUS_NA, "no-expected-rows", NULL, "there is no %s", file);
        return 0;
    }
    const columns *list =
        subject_require_table(err, subject) < 0 ? NULL : subject_columns(err, subject);
    struct expected expected;
    struct row_diff diff;
    if (!list)
        return -1;
    if (expected_parse(&expected, err, arena, text, length, list) < 0 ||
        compare(&diff, &sql, err, subject, &expected) < 0)
        return error_context(err, "cannot use %s", file);
    vec_each (heading, &expected.unknown)
        report_unknown(subject, file, heading, list);
    if (row_diff_is_empty(&diff)) {
        finding_add(subject, STATUS_PASS, "expected-rows", NULL, "it has the %zu row%s of %s",
                    expected.rows.count, expected.rows.count == 1 ? "" : "s", file);
        return 0;
    }
    cJSON *finding =
        finding_add(subject, STATUS_FAIL, "expected-rows", NULL, "its rows differ from %s: %s",
                    file, row_diff_describe(arena, &diff));
    row_diff_put_json(finding, &diff);
    finding_evidence(finding, sql, NULL);
    finding_is_symptom(finding);
    if (!expected.partial && !diff.missing && !diff.changed)
        finding_hint(finding,
                     "If the file is meant to list only some keys, end it with a row \"...\".");
    return 0;
}

const struct check check_expected = {
    .id = "expected",
    .title = "expected rows",
    .purpose = "The model gives the rows written in verified/<model>.csv.",
    .run = run,
};
