/* The model's grain, as its rows and its SQL show it, and the few rows that come twice in it. */
#include <math.h>
#include <string.h>

#include "agents/facts/joins.h"
#include "agents/facts/key_counts.h"
#include "agents/findings/repeat_hint.h"
#include "agents/value_verifier/traps/near_key.h"
#include "agents/value_verifier/traps/unexplained/parts.h"
#include "lib/base/text.h"

enum { MOST_COLUMNS = 4, REPEATED_ONE_IN = 3, NEARLY_ONE_IN = 5, FEWEST_IN_A_COPY = 3 };

static const struct kind
    leading = {"near-key", STATUS_WARN,
               .message = "there is one row for nearly each {}, but several for {} of {}, from {}",
               .is_symptom = true},
    copies = {"near-key", STATUS_WARN,
              .message = "{} are alike in every column: {} of {} come more than once, from {}",
              .is_symptom = true},
    reissued = {"near-key", STATUS_WARN,
                "{} of {} events come more than once, at the same instant and alike but for {}",
                .hint = "They were sent or copied again under a new id. Keep one of each."},
    unmerged = {"near-key", STATUS_WARN,
                .message = "DISTINCT over windows should leave one row for each {}, but {} of {} "
                           "have several, from {}"};

static strings names_of(struct arena *arena, struct run run)
{
    strings names = {0};
    for (size_t i = 0; i < run.count; i++)
        vec_push(arena, &names, run.columns[i].name);
    return names;
}

static strings spelled(struct subject *subject, const strings *names)
{
    strings values = {0};
    vec_each (name, names)
        vec_push(subject->arena, &values, spell_name(subject->speller, name));
    return values;
}

static bool are_few(struct key_counts counts)
{
    return counts.repeated && counts.keys >= FEWEST_ROWS &&
           counts.repeated * REPEATED_ONE_IN <= counts.keys;
}

/* A number that the model itself counts up within each key, as for a visitor's sessions. */
static bool groups_by_a_count(const struct repeat_cause *cause)
{
    vec_each (key, &cause->extras) {
        const struct expr *made = expr_definition(key);
        if (cause->step == REPEAT_GROUP && made->kind == EXPR_WINDOW && made->partitions.count &&
            made->orders.count && TEXT_IS_ANY(made->name, "sum", "count", "dense_rank"))
            return true;
    }
    return false;
}

static bool report(struct subject *subject, const struct kind *kind, const strings *names,
                   struct key_counts counts)
{
    const struct speller *speller = subject->speller;
    struct repeat_cause cause = repeat_cause_in_query(subject, subject->sql->root, names);
    /* An UNPIVOT or a table function is there to make several rows of one. */
    if (cause.step ? cause.step == REPEAT_SOURCE && !cause.side && !table_behind(cause.table)
                   : kind != &copies)
        return false;
    if (groups_by_a_count(&cause))
        return false;
    const char *text = kind == &copies ? "rows" : strings_join(subject->arena, names, ", ");
    /* With no place of its own, it can be put down to a model above that has it too. */
    bool is_handed_down = cause.step == REPEAT_SOURCE && !cause.side;
    cJSON *finding =
        finding_of(subject, kind, text, is_handed_down ? NOWHERE : cause.place,
                   (const char *[]){text, spell_number(speller, counts.repeated),
                                    spell_number(speller, counts.keys),
                                    cause.step ? repeat_step_name(subject, &cause) : "its SQL"});
    finding_show(subject, finding, counts.reading);
    finding_show_rows(subject, finding,
                      table_key_repeats(subject, table_of_model(subject),
                                        (struct table_key){*names, NULL, kind == &copies}));
    finding_weight(finding, counts.repeated, counts.keys);
    finding_blame(subject, finding, &cause, (struct suspect){subject->sql->root, .names = *names});
    return true;
}

/* How many pairs of rows agree in these values. */
static double pairs_alike(struct subject *subject, const struct result_rows *rows,
                          const strings *values)
{
    const struct speller *speller = subject->speller;
    const char *pairs = SPELL(speller, TIMES, "copies", SPELL(speller, MINUS, "copies", "1"));
    return reading_number(PROBE(subject->prober, point_repeats(speller, rows->all, values),
                                {NULL, SPELL(speller, SUM_OR_ZERO, pairs)}),
                          0) /
           2;
}

/* Were the columns no key, rows would agree in all of them about as often as their agreement in
 * each one predicts. */
static bool repeat_less_than_chance(struct subject *subject, const struct result_rows *rows,
                                    const strings *values, double size)
{
    double all = size * (size - 1) / 2, expected = all, found = pairs_alike(subject, rows, values);
    vec_each (value, values)
        expected *= pairs_alike(subject, rows, &(strings){&value, 1, 1}) / all;
    return found < expected / 2 && expected - found > 2 * sqrt(expected);
}

/* Events fall on the same day by chance, but then they also leave many days out. */
static bool covers_its_days(struct subject *subject, const struct result_rows *rows,
                            const char *time, int64_t keys)
{
    const struct speller *speller = subject->speller;
    struct reading span = PROBE(subject->prober, rows->all,
                                {NULL, SPELL(speller, SECONDS_BETWEEN, SPELL(speller, LEAST, time),
                                             SPELL(speller, GREATEST, time))});
    double weekdays = reading_number(span, 0) / (24 * 60 * 60) * 5 / 7;
    return weekdays > 0 && (double)keys >= weekdays * 0.85;
}

static bool may_be_in_key(const struct result_rows *rows, struct shown column)
{
    return (column.family == TYPE_TEXT || column.family == TYPE_INTEGER ||
            shown_is_moment(column)) &&
           !shown_nulls(rows, column);
}

/* The next column completes the key, and is a time, an id or, after one column, a label. */
static bool has_finer_grain(struct subject *subject, const struct result_rows *rows, struct run run)
{
    const struct shown *next = run.columns + run.count;
    if (next == rows->columns.items + rows->columns.count || !may_be_in_key(rows, *next) ||
        NAME_ENDS_IN(subject, next->name, proper_names) ||
        repeats_in(rows, (struct run){run.columns, run.count + 1}).repeated)
        return false;
    return run.count == 1
               ? next->family != TYPE_INTEGER || !shown_is_moment(*run.columns)
               : shown_is_moment(*next) || name_is_id(subject->workspace->words, next->name);
}

static bool is_grain(struct subject *subject, const struct result_rows *rows, struct run run,
                     const strings *values, int64_t keys)
{
    struct table table = table_of_model(subject);
    if (run.count > 1)
        return repeat_less_than_chance(subject, rows, values, (double)table_rows(subject, table));
    if (run.columns != rows->columns.items)
        return false;
    return shown_is_moment(*run.columns)
               ? covers_its_days(subject, rows, run.columns->sql, keys)
               : (name_is_id(subject->workspace->words, run.columns->name) ||
                  NAME_ENDS_IN(subject, run.columns->name, references)) &&
                     has_other_grain(subject, table) == NO;
}

/* A grain is written first, or straight after the row's own id. */
static bool check_leading(struct subject *subject, const struct result_rows *rows, size_t first)
{
    for (struct run run = {rows->columns.items + first, 1};
         run.count <= MOST_COLUMNS && first + run.count <= rows->columns.count &&
         may_be_in_key(rows, run.columns[run.count - 1]);
         run.count++) {
        struct repeats_seen seen = repeats_in(rows, run);
        if (seen.repeated * REPEATED_ONE_IN > seen.keys ||
            (seen.repeated && has_finer_grain(subject, rows, run)))
            continue;
        strings names = names_of(subject->arena, run), values = spelled(subject, &names);
        bool is_own_id = !first && run.count == 1,
             is_key =
                 !seen.repeated && (rows->is_whole || (is_own_id && subject->node->keys.count));
        struct key_counts counts =
            is_key ? (struct key_counts){0} : count_keys(subject, rows->all, &values, NULL);
        if (!counts.repeated)
            return is_own_id && !seen.repeated && check_leading(subject, rows, 1);
        if (are_few(counts) && is_grain(subject, rows, run, &values, counts.keys))
            return report(subject, &leading, &names, counts);
    }
    return false;
}

/* The rows are its lines, its versions or its days. */
static bool is_split_on_purpose(struct subject *subject, const struct result_rows *rows)
{
    vec_each (column, &rows->columns)
        if (column_index && (NAME_SAYS(subject, column.name, lines) ||
                             (NAME_SAYS(subject, column.name, versions) &&
                              !NAME_SAYS(subject, column.name, change_times))))
            return true;
    vec_each (key, &subject->node->keys)
        vec_each (column, &rows->columns)
            if (shown_is_moment(column) && strings_has_nocase(&key.columns, column.name))
                return true;
    return false;
}

/* A second id that repeats too, and never with the same first one, is the other end of a link. */
static bool links_two_things(struct subject *subject, const struct result_rows *rows)
{
    vec_each (column, &rows->columns) {
        struct shown pair[] = {rows->columns.items[0], column};
        struct repeats_seen alone = repeats_in(rows, (struct run){&column, 1});
        if (column_index && name_is_id(subject->workspace->words, column.name) &&
            alone.keys * 2 <= rows->count && !repeats_in(rows, (struct run){pair, 2}).repeated)
            return true;
    }
    return false;
}

/* Where nothing else tells the rows apart, a text or an id that nearly does is meant to. */
static bool check_first_column(struct subject *subject, const struct result_rows *rows)
{
    struct shown first = rows->columns.items[0];
    struct repeats_seen seen = repeats_in(rows, (struct run){&first, 1});
    bool is_id = name_is_id(subject->workspace->words, first.name);
    if ((first.family != TYPE_TEXT && !is_id) || !may_be_in_key(rows, first) || !seen.repeated ||
        seen.repeated * NEARLY_ONE_IN > seen.keys || is_split_on_purpose(subject, rows) ||
        (!subject->sql->root->joins.count && subject->sql->queries.count == 1 &&
         links_two_things(subject, rows)))
        return false;
    strings names = names_of(subject->arena, (struct run){&first, 1});
    /* A GROUP BY of just the leading columns says what the grain is. */
    if (has_finer_grain(subject, rows, (struct run){rows->columns.items, 1}) &&
        repeat_cause_in_query(subject, subject->sql->root, &names).step == REPEAT_GROUP)
        return false;
    struct key_counts counts = count_keys(subject, rows->all, &(strings){&first.sql, 1, 1}, NULL);
    return are_few(counts) && counts.repeated * NEARLY_ONE_IN <= counts.keys &&
           report(subject, &leading, &names, counts);
}

/* A thing and a day, with other columns between them. */
static bool check_thing_and_day(struct subject *subject, const struct result_rows *rows)
{
    struct shown pair[2] = {rows->columns.items[0]};
    vec_each (column, &rows->columns)
        if (!pair[1].name && column_index > 1 && column_index < MOST_COLUMNS &&
            column.family == TYPE_DATE)
            pair[1] = column;
    struct run run = {pair, 2};
    if (!pair[1].name || !name_is_id(subject->workspace->words, pair[0].name))
        return false;
    struct repeats_seen seen = repeats_in(rows, run);
    if (!seen.repeated || seen.repeated * NEARLY_ONE_IN > seen.keys)
        return false;
    strings names = names_of(subject->arena, run), values = spelled(subject, &names);
    struct key_counts counts = count_keys(subject, rows->all, &values, NULL);
    return are_few(counts) && is_grain(subject, rows, run, &values, counts.keys) &&
           report(subject, &leading, &names, counts);
}

/* Rows of nothing but labels and figures are often alike by chance, so only a few of those count.
 */
static bool check_copies(struct subject *subject, const struct result_rows *rows)
{
    struct run run = {rows->columns.items, rows->columns.count};
    struct repeats_seen seen = repeats_in(rows, run);
    bool names_things = false;
    vec_each (column, &rows->columns)
        names_things |=
            shown_is_moment(column) || name_is_id(subject->workspace->words, column.name);
    if (run.count < FEWEST_IN_A_COPY || run.count < table_of_model(subject).columns->count ||
        !seen.repeated || (!names_things && seen.repeated * REPEATED_ONE_IN > seen.keys))
        return false;
    strings names = names_of(subject->arena, run), values = spelled(subject, &names);
    const char *row = SPELL(subject->speller, ROW_TEXT, spell_list(subject->speller, &values));
    struct key_counts counts = count_keys(subject, rows->all, &(strings){&row, 1, 1}, NULL);
    return counts.repeated && counts.keys >= FEWEST_ROWS &&
           report(subject, &copies, &names, counts);
}

/* Two events hardly ever agree in their instant and in all else. */
static bool check_copies_but_for_id(struct subject *subject, const struct result_rows *rows)
{
    struct run rest = {rows->columns.items + 1, rows->columns.count - 1};
    bool has_instant = false;
    for (size_t i = 0; i < rest.count; i++)
        for (size_t row = 0;
             rest.columns[i].family == TYPE_TIMESTAMP &&
             !NAME_SAYS(subject, rest.columns[i].name, load_times) && row < rows->count;
             row++)
            has_instant |=
                rest.columns[i].values[row] && !strstr(rest.columns[i].values[row], ":00:00");
    if (!has_instant || rest.count < FEWEST_IN_A_COPY ||
        repeats_in(rows, (struct run){rows->columns.items, 1}).repeated ||
        !repeats_in(rows, rest).repeated)
        return false;
    strings names = names_of(subject->arena, rest), values = spelled(subject, &names);
    const char *row = SPELL(subject->speller, ROW_TEXT, spell_list(subject->speller, &values));
    struct key_counts counts = count_keys(subject, rows->all, &(strings){&row, 1, 1}, NULL);
    if (!are_few(counts))
        return false;
    const char *id = rows->columns.items[0].name;
    cJSON *finding = FINDING(subject, &reissued, id, shown_place(rows->columns.items[0]),
                             spell_number(subject->speller, counts.repeated),
                             spell_number(subject->speller, counts.keys), id);
    finding_show(subject, finding, counts.reading);
    finding_show_rows(
        subject, finding,
        table_key_repeats(subject, table_of_model(subject), (struct table_key){names, NULL, true}));
    finding_weight(finding, counts.repeated, counts.keys);
    return true;
}

/* SELECT DISTINCT k, f(…) OVER (PARTITION BY k) is a way to write GROUP BY k. */
static bool check_distinct(struct subject *subject, const struct result_rows *rows)
{
    struct query *query = sql_last_step(subject->sql);
    struct expr *window = NULL;
    strings names = {0};
    vec_each (expr, &query->exprs)
        window = !window && expr->kind == EXPR_WINDOW ? expr : window;
    if (!query->distinct || query->distinct_on.count || !window)
        return false;
    vec_each (output, &query->outputs)
        if (!output->expr || (!output->reads_many_rows &&
                              !exprs_have_alike(subject->arena, &window->partitions, output->expr)))
            return false;
        else if (!output->reads_many_rows)
            vec_push(subject->arena, &names, output->name);
    if (!names.count || names.count != window->partitions.count || expr_is_rank(window))
        return false;
    strings values = spelled(subject, &names);
    struct key_counts counts = count_keys(subject, rows->all, &values, NULL);
    if (!counts.repeated)
        return false;
    const char *text = strings_join(subject->arena, &names, ", ");
    cJSON *finding = finding_of(
        subject, &unmerged, text, window->span,
        (const char *[]){text, spell_number(subject->speller, counts.repeated),
                         spell_number(subject->speller, counts.keys), "a window that varies"});
    finding_hint(finding, "Give each window the whole partition as its frame.");
    finding_show(subject, finding, counts.reading);
    finding_weight(finding, counts.repeated, counts.keys);
    return true;
}

/* A row's own id is unique however often the thing itself comes. */
static bool has_natural_key(const struct subject *subject, const struct result_rows *rows)
{
    vec_each (key, &subject->node->keys)
        if (key.columns.count != 1 ||
            !strings_has_nocase(&key.columns, rows->columns.items[0].name))
            return true;
    return false;
}

bool find_broken_grain(struct subject *subject, const struct result_rows *rows)
{
    int64_t size = rows->count < FEWEST_ROWS ? -1 : table_rows(subject, table_of_model(subject));
    if (size < 0 || size >= LARGE_TABLE_ROWS)
        return false;
    return (!has_natural_key(subject, rows) &&
            (check_distinct(subject, rows) || check_leading(subject, rows, 0) ||
             check_thing_and_day(subject, rows) || check_copies(subject, rows) ||
             check_copies_but_for_id(subject, rows))) ||
           check_first_column(subject, rows);
}
