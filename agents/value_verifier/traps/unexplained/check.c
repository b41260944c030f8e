/* Results that break a rule which the rest of the rows keep. These are symptoms of many faults, so
 * they are told only where no other check has found a cause. */
#include "agents/findings/check.h"
#include "agents/facts/table.h"
#include "agents/value_verifier/traps/unexplained/parts.h"

enum { MOST_COLUMNS = 60 };

extern const struct check check_rows, check_unexplained;

struct repeats_seen repeats_in(const struct result_rows *rows, struct run run)
{
    struct arena *scratch = arena_new();
    struct map copies_of = {0};
    struct repeats_seen seen = {0};
    for (size_t row = 0; row < rows->count; row++) {
        strings values = {0};
        for (size_t i = 0; i < run.count; i++)
            vec_push(scratch, &values,
                     run.columns[i].values[row] ? run.columns[i].values[row] : "\x1e");
        size_t copy =
            ++*MAP_ENTRY(scratch, &copies_of, strings_join(scratch, &values, "\x1f"), size_t);
        seen.keys += copy == 1;
        seen.repeated += copy == 2;
    }
    arena_free(scratch);
    return seen;
}

size_t shown_nulls(const struct result_rows *rows, struct shown column)
{
    size_t nulls = 0;
    for (size_t row = 0; row < rows->count; row++)
        nulls += !column.values[row];
    return nulls;
}

bool shown_is_moment(struct shown column)
{
    return type_family_is_moment(column.family);
}

struct span shown_place(struct shown column)
{
    struct expr *written = output_written(column.output);
    return written ? written->span : column.output->item ? column.output->item->span : NOWHERE;
}

static struct result_rows first_rows(struct subject *subject)
{
    const struct rows *first = glance_rows(subject, subject->from);
    struct result_rows rows = {.all = point_tentative(point_table(subject->from))};
    if (!first || first->count < 2 ||
        first->columns.count != table_of_model(subject).columns->count)
        return rows;
    vec_each (column, table_of_model(subject).columns) {
        struct shown shown = {column.name, spell_name(subject->speller, column.name),
                              column.type ? type_family_of(column.type) : TYPE_UNKNOWN,
                              query_output(subject->sql->root, column.name),
                              NEW_ARRAY(subject->arena, const char *, first->count + 1)};
        if (!shown.output || column_index == MOST_COLUMNS)
            break;
        for (size_t row = 0; row < first->count; row++)
            shown.values[row] = rows_text(first, row, column_index);
        vec_push(subject->arena, &rows.columns, shown);
        rows.count = first->count;
        rows.is_whole = !first->truncated;
    }
    return rows;
}

/* Rows that are lost explain none that repeat. */
static bool finds_fault(struct subject *subject, const struct check *check)
{
    bool is_repeat = json_is(json_first(subject->findings), "kind", "near-key");
    json_each (finding, check_aside(subject, check))
        if (status_of(finding) >= STATUS_WARN &&
            !(is_repeat && json_is(finding, "kind", "lost-rows")))
            return true;
    return false;
}

/* Their probes have been asked already, so this sends none. */
static bool is_explained(struct subject *subject)
{
    bool is = finds_fault(subject, &check_rows);
    for (const struct check *const *check = value_verifier_checks; *check && !is; check++)
        is = *check != &check_unexplained && finds_fault(subject, *check);
    return is;
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    bool (*const parts[])(struct subject *, const struct result_rows *) = {
        find_broken_grain,      find_missing_id,
        find_repeated_amount,   find_repeated_input,
        find_value_passed_over, find_filtered_lookup,
        find_stranded_rows,     find_negative_difference,
        find_hidden_values,     find_unlisted_value,
        find_stand_in,          find_two_spellings,
        find_few_blanks};
    struct result_rows rows = subject->in_scope ? first_rows(subject) : (struct result_rows){0};
    for (size_t i = 0; i < COUNT_OF(parts) && subject->in_scope; i++) {
        if (!parts[i](subject, &rows))
            continue;
        if (!subject->is_trial && is_explained(subject))
            subject->findings = json_array(subject->arena);
        break;
    }
    return 0;
}

const struct check check_unexplained = {
    .id = "trap.unexplained",
    .title = "unexplained rows",
    .purpose = "No few rows break a rule that the model's other rows keep.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .run = run,
};
