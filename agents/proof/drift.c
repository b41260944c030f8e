/* pin: the model still gives the result that was pinned. Drift is never repaired, since only a
 * person can say whether the old result or the new one is right. */
#include <inttypes.h>

#include "agents/findings/check.h"
#include "agents/proof/pin.h"
#include "agents/proof/table_diff.h"
#include "agents/proof/verified.h"
#include "lib/base/text.h"

struct drift {
    struct subject *subject;
    const cJSON *pin;
    struct point point;
    columns shared;     /* in the pin and in the model, in the pin's order */
    VEC(size_t) places; /* of each in the pin */
    bool same_columns;
    strings differences, moved;
    int64_t rows;
    struct row_diff diff;
};

static void note_columns(struct drift *drift, const char *what, const strings *names)
{
    struct arena *arena = drift->subject->arena;
    if (names->count)
        vec_push(arena, &drift->differences,
                 arena_printf(arena, "%s: %s", what,
                              text_shorten(arena, strings_join(arena, names, ", "), 200)));
    vec_push_all(arena, &drift->moved, names);
}

static int match_columns(struct error *err, struct drift *drift)
{
    struct subject *subject = drift->subject;
    struct arena *arena = subject->arena;
    const cJSON *types = json_get(drift->pin, "columns");
    columns pinnable;
    if (pin_columns(&pinnable, err, subject) < 0)
        return -1;
    /* A pinned column that has turned volatile is still compared: that is drift too. */
    const columns *all = subject_columns(err, subject);
    strings gone = {0}, added = {0}, retyped = {0};
    size_t place = 0;
    json_each (type, types) {
        int index = columns_find(all, type->string);
        if (index < 0) {
            vec_push(arena, &gone, type->string);
        } else if (type_family_of(all->items[index].type) != type_family_of(type->valuestring)) {
            vec_push(arena, &retyped, type->string);
        } else {
            vec_push(arena, &drift->shared, all->items[index]);
            vec_push(arena, &drift->places, place);
        }
        place++;
    }
    vec_each (column, &pinnable)
        if (!cJSON_GetObjectItem(types, column.name))
            vec_push(arena, &added, column.name);
    drift->same_columns = drift->shared.count == place;
    note_columns(drift, "columns gone", &gone);
    note_columns(drift, "columns added", &added);
    note_columns(drift, "columns of another type", &retyped);
    return 0;
}

static struct rows pinned_rows(const struct drift *drift)
{
    struct arena *arena = drift->subject->arena;
    struct rows rows = {.columns = drift->shared};
    strings values = {0};
    json_each (row, json_get(drift->pin, "rows")) {
        strings cells = {0};
        json_each (cell, row)
            vec_push(arena, &cells, cJSON_GetStringValue(cell));
        vec_each (place, &drift->places)
            vec_push(arena, &values, place < cells.count ? cells.items[place] : NULL);
        rows.count++;
    }
    rows.values = values.items;
    return rows;
}

static int compare_rows_with_pin(struct error *err, struct drift *drift)
{
    struct subject *subject = drift->subject;
    struct arena *arena = subject->arena;
    struct rows want = pinned_rows(drift);
    struct table_diff diff;
    if (table_diff(&diff, err, subject, drift->point, &want, (struct row_diff_rules){0}) < 0)
        return -1;
    drift->rows = diff.total;
    drift->diff = diff.rows;
    if (row_diff_count(&drift->diff))
        vec_push(arena, &drift->differences,
                 arena_printf(arena, "rows: %s", row_diff_describe(arena, &drift->diff)));
    vec_push_all(arena, &drift->moved, &drift->diff.columns);
    return 0;
}

static int compare_digests(struct error *err, struct drift *drift)
{
    struct arena *arena = drift->subject->arena;
    const cJSON *now = pin_digests(err, drift->subject, &drift->shared, drift->point);
    if (!now)
        return -1;
    drift->rows = json_int(now, "row_count", 0);
    if (drift->rows != json_int(drift->pin, "row_count", 0))
        return 0; /* every digest moves with the count */
    bool same_rows = json_is(drift->pin, "all_columns", json_text(now, "all_columns"));
    strings moved = {0};
    json_each (digest, json_get(now, "digests")) {
        const cJSON *pinned = cJSON_GetObjectItem(json_get(drift->pin, "digests"), digest->string);
        if (!pin_digests_agree(cJSON_GetStringValue(pinned), digest->valuestring, same_rows))
            vec_push(arena, &moved, digest->string);
    }
    note_columns(drift, "columns that moved", &moved);
    if (!moved.count && !same_rows && drift->same_columns)
        vec_push(arena, &drift->differences, "the same values are now in other rows");
    return 0;
}

static void report(const struct drift *drift)
{
    struct subject *subject = drift->subject;
    struct arena *arena = subject->arena;
    const char *target = json_text_or(drift->pin, "target", "");
    bool same_target = json_is(subject->workspace->job, "target", target);
    const char *cause = pin_origin_change(arena, json_get(drift->pin, "made_from"),
                                          pin_origin(arena, subject->node), same_target);
    const char *why = cause ? arena_printf(arena, "%s changed", cause) : "only the data changed";
    if (!cause && !same_target)
        why = arena_printf(arena, "the pin is of target %s, whose data may differ", target);
    cJSON *finding = finding_add(subject, cause || same_target ? STATUS_FAIL : STATUS_WARN, "drift",
                                 NULL, "it has drifted from its pin (%s), and %s",
                                 strings_join(arena, &drift->differences, "; "), why);
    if (row_diff_count(&drift->diff))
        row_diff_put_json(finding, &drift->diff);
    finding_number(finding, "rows pinned", json_int(drift->pin, "row_count", 0));
    finding_number(finding, "rows now", drift->rows);
    finding_evidence(finding, point_sql(subject->speller, pin_slice(subject, drift->pin), "*", ""),
                     NULL);
    json_put_strings(finding, "moved", &drift->moved);
    json_put_bool(finding, "no_repair", true);
    finding_is_symptom(finding);
    finding_hint(finding, arena_printf(arena,
                                       "If the new result is right, accept it: "
                                       "dbt-workflow pin DIR %s --update",
                                       subject->node->name));
}

/* As in a pin that is older than the mark, or than digests. */
static void note_plain_values(const struct drift *drift)
{
    struct subject *subject = drift->subject;
    struct arena *arena = subject->arena;
    strings personal = pin_personal_columns(subject, &drift->shared), plain = {0};
    strings digested = json_strings(arena, json_get(drift->pin, "digested"));
    vec_each (name, &personal)
        if (json_first(json_get(drift->pin, "rows")) && !strings_has_nocase(&digested, name))
            vec_push(arena, &plain, name);
    if (plain.count)
        finding_hint(finding_add(subject, STATUS_INFO, "plain-values", NULL,
                                 "its pin holds the personal values of %s",
                                 strings_join(arena, &plain, ", ")),
                     arena_printf(arena, "For digests in their place: dbt-workflow pin DIR %s",
                                  subject->node->name));
}

static int run(struct error *err, struct subject *subject)
{
    struct drift drift = {.subject = subject};
    if (pin_read(&drift.pin, err, subject->arena, subject->workspace->dir, subject->node) < 0)
        return -1;
    if (!drift.pin) {
        finding_add(subject, STATUS_NA, "no-pin", NULL, "it has no pin");
        return 0;
    }
    int64_t pinned = drift.rows = json_int(drift.pin, "row_count", 0);
    if (subject_require_table(err, subject) < 0 || match_columns(err, &drift) < 0)
        return -1;
    note_plain_values(&drift);
    drift.point = pin_source(subject, drift.pin, &drift.shared);
    if (drift.shared.count && (json_get(drift.pin, "rows") ? compare_rows_with_pin(err, &drift)
                                                           : compare_digests(err, &drift)) < 0)
        return -1;
    if (drift.rows != pinned && !row_diff_count(&drift.diff))
        vec_push(
            subject->arena, &drift.differences,
            arena_printf(subject->arena, "%" PRId64 " rows, not %" PRId64, drift.rows, pinned));
    if (drift.differences.count)
        report(&drift);
    else
        finding_add(subject, STATUS_PASS, "pinned", NULL, "it matches its pin of %" PRId64 " row%s",
                    pinned, pinned == 1 ? "" : "s");
    return 0;
}

const struct check check_pin = {
    .id = "pin",
    .title = "pinned result",
    .purpose = "The model still gives the result that `pin` recorded.",
    .run = run,
};
