/* The leading columns, with a time among them, have a row for nearly each of their combinations,
 * and so are the grain. A few combinations have several. */
#include "agents/facts/key_counts.h"
#include "agents/facts/naming.h"
#include "agents/facts/table.h"
#include "agents/findings/check.h"
#include "agents/findings/repeat_hint.h"
#include "agents/value_verifier/traps/near_key.h"

enum { MOST_COLUMNS = 3, FEWEST_KEYS = 12 };

extern const struct check check_rows, check_near_lookup, check_inflated_sum;

static const struct kind panel = {
    "near-key", STATUS_WARN,
    .message = "there is one row for nearly each {}, but several for {} of {}, from {}"};

static bool is_told(struct subject *subject, const struct repeat_cause *cause)
{
    if (!cause->side)
        return false;
    json_each (finding, check_aside(subject, &check_rows))
        if (status_of(finding) >= STATUS_WARN && !json_is(finding, "kind", "lost-rows"))
            return true;
    return findings_status(check_aside(subject, &check_near_lookup)) >= STATUS_WARN ||
           findings_status(check_aside(subject, &check_inflated_sum)) >= STATUS_WARN;
}

/* Events fall on the same day by chance, but then they also leave many days out. */
static bool is_dense(struct subject *subject, const strings *values, const char *time, int64_t keys)
{
    const struct speller *speller = subject->speller;
    struct point rows = point_tentative(point_table(subject->from));
    double cells = 1;
    vec_each (value, values)
        cells *= (double)reading_int(
            PROBE(subject->prober, rows, {NULL, SPELL(speller, DISTINCT_VALUES, value)}), 0);
    struct reading span =
        PROBE(subject->prober, rows, {NULL, SPELL(speller, EPOCH, SPELL(speller, LEAST, time))},
              {NULL, SPELL(speller, EPOCH, SPELL(speller, GREATEST, time))});
    if (values->count == 1)
        cells = (reading_number(span, 1) - reading_number(span, 0)) / (24 * 60 * 60) * 5 / 7;
    return span.rows && cells > 0 && (double)keys >= cells * 0.85;
}

/* Rows that differ in a further label are a finer grain, unless that is when they were loaded. */
static enum answer differ_in_labels(struct subject *subject, const strings *values, int64_t keys)
{
    const struct speller *speller = subject->speller;
    const columns *list = table_of_model(subject).columns;
    strings all = {0};
    vec_each (column, list)
        if (column_index < values->count ||
            (column.type && type_family_of(column.type) == TYPE_TEXT) ||
            name_is_id(subject->workspace->words, column.name))
            vec_push(subject->arena, &all, spell_name(speller, column.name));
    struct key_counts finer = count_keys(subject, point_table(subject->from), &all, NULL);
    return finer.reading.rows ? answer_of(finer.keys > keys && !finer.repeated) : UNKNOWN;
}

static void check_grain_of(struct subject *subject, const strings *names, const char *time)
{
    const struct speller *speller = subject->speller;
    struct table table = table_of_model(subject);
    strings values = {0};
    vec_each (name, names)
        vec_push(subject->arena, &values, spell_name(speller, name));
    struct key_counts counts = count_keys(subject, point_table(table.from), &values, NULL);
    if (!counts.repeated || counts.keys < FEWEST_KEYS || counts.repeated * 3 > counts.keys ||
        !is_dense(subject, &values, spell_name(speller, time), counts.keys) ||
        differ_in_labels(subject, &values, counts.keys) != NO)
        return;
    struct repeat_cause cause = repeat_cause_in_query(subject, subject->sql->root, names);
    if (!cause.step || is_told(subject, &cause))
        return;
    const char *text = strings_join(subject->arena, names, ", ");
    cJSON *finding = finding_of(subject, &panel, text, cause.place,
                                (const char *[]){text, spell_number(speller, counts.repeated),
                                                 spell_number(speller, counts.keys),
                                                 repeat_step_name(subject, &cause)});
    finding_show(subject, finding, counts.reading);
    finding_show_rows(subject, finding,
                      table_key_repeats(subject, table, (struct table_key){.names = *names}));
    finding_weight(finding, counts.repeated, counts.keys);
    finding_blame(subject, finding, &cause, (struct suspect){subject->sql->root, .names = *names});
}

void check_panel(struct subject *subject)
{
    struct table table = table_of_model(subject);
    const struct glance *glance = glance_model(subject);
    int64_t rows = subject->node->keys.count ? 0 : table_rows(subject, table);
    strings names = {0};
    const char *time = NULL;
    vec_each (column, table.columns) {
        if (rows < FEWEST_KEYS || rows >= LARGE_TABLE_ROWS || column_index == MOST_COLUMNS ||
            (!may_be_id(column) && !type_is_moment(column.type)) ||
            glance_column(glance, column.name).is_unique ||
            findings_have(subject->findings, STATUS_WARN))
            return;
        vec_push(subject->arena, &names, column.name);
        time = !time && type_is_moment(column.type) ? column.name : time;
        if (time)
            check_grain_of(subject, &names, time);
    }
}
