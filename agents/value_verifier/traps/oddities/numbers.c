/* A few numbers break the pattern of the rest: by their size, by their sign, or as a code. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "agents/facts/table.h"
#include "agents/value_verifier/traps/oddities/parts.h"
#include "lib/base/text.h"

enum { SMALLEST_GAP = 20, FEWEST_DIFFERENT = 5, NEGATIVE_ONE_IN = 6, MOST_LABELS = 12 };

static const struct kind
    apart = {"mixed-scale", STATUS_WARN, "some values of {} are over {} times the size of the rest",
             .hint = "Bring them to one unit, or leave out those that cannot be true."},
    coded = {"placeholder", STATUS_WARN, "{} holds '{}', far from its other values",
             .hint = "If that stands for a missing value, make it NULL."},
    negative = {"odd-sign", STATUS_WARN, "{} is negative in a few rows",
                .hint = "Mend those rows, leave them out, or set a floor of 0."},
    beyond = {"share-out-of-range", STATUS_WARN, "{} is a share, and has values above {}",
              .hint = "Check its scale, and that the whole has all that the part has."};

/* In rising order. */
struct numbers {
    double *items;
    size_t count;
};

static int compare_numbers(const void *left, const void *right)
{
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static struct numbers numbers_of(struct arena *arena, const strings *values)
{
    struct numbers all = {NEW_ARRAY(arena, double, values->count + 1), 0};
    vec_each (value, values)
        if (isfinite(all.items[all.count] = strtod(value, NULL)))
            all.count++;
    qsort(all.items, all.count, sizeof *all.items, compare_numbers);
    return all;
}

static size_t count_up_to(struct numbers all, double bound)
{
    size_t count = 0;
    while (count < all.count && all.items[count] <= bound)
        count++;
    return count;
}

static struct numbers slice(struct numbers all, size_t first, size_t end)
{
    return (struct numbers){all.items + first, end - first};
}

static bool is_varied(struct numbers all)
{
    size_t different = 1;
    for (size_t i = 1; i < all.count; i++)
        different += all.items[i] > all.items[i - 1];
    return different >= FEWEST_DIFFERENT;
}

static bool check_code(struct subject *subject, const struct series *series, struct numbers all,
                       bool is_lowest)
{
    const struct speller *speller = subject->speller;
    double code = all.items[is_lowest ? 0 : all.count - 1];
    const char *text = arena_printf(subject->arena, "%.15g", code), *digits = text + (code < 0);
    struct numbers rest = is_lowest ? slice(all, count_up_to(all, code), all.count)
                                    : slice(all, 0, count_up_to(all, code - 0.5));
    if ((digits[strspn(digits, "9")] && !text_equal(text, "-1")) || !is_varied(rest))
        return false;
    double nearest = rest.items[is_lowest ? 0 : rest.count - 1];
    bool is_far = is_lowest ? code < 0 && (nearest >= 0 || code < 5 * nearest)
                            : code >= 99 && code > 3 * nearest;
    /* A difference may come to -1 by itself. */
    if (!is_far || (text_equal(text, "-1") && series->expr && !expr_core(series->expr)->field) ||
        series_is_given(subject, series, text))
        return is_far && !text_equal(text, "-1");
    series_report(subject, series,
                  (struct oddity){&coded, SPELL(speller, EQUAL, series->sql, text), text,
                                  "take that value as NULL",
                                  SPELL(speller, NULL_IF, PATCH_HOLE, text)});
    return true;
}

/* A stored value beside its unit, currency or kind has as many scales as those. */
static bool is_told_by_a_label(struct subject *subject, const struct series *series,
                               const char *is_large)
{
    const struct speller *speller = subject->speller;
    struct table table = table_of_model(subject);
    bool is_told = false;
    vec_each (column, table.columns) {
        if (type_family_of(column.type) != TYPE_TEXT)
            continue;
        const char *label = spell_quoted(speller, column.name);
        const char *is_small = SPELL(speller, BOTH, SPELL(speller, NOT_TRUE, is_large),
                                     SPELL(speller, GREATER, series->sql, "0"));
        struct reading labels = PROBE(
            subject->prober, series->rows, {NULL, SPELL(speller, DISTINCT_VALUES, label)},
            {NULL, SPELL(speller, DISTINCT_VALUES, SPELL(speller, ONLY_WHEN, is_large, label))},
            {NULL, SPELL(speller, DISTINCT_VALUES, SPELL(speller, ONLY_WHEN, is_small, label))});
        int64_t all = reading_int(labels, 0);
        is_told |= !labels.rows || (all > 1 && all <= MOST_LABELS &&
                                    reading_int(labels, 1) + reading_int(labels, 2) <= all);
    }
    return is_told;
}

/* The gap has to be wider than the whole range of the majority, as no long tail's is. */
static bool check_gap(struct subject *subject, const struct series *series, struct numbers all)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct numbers sizes = slice(all, count_up_to(all, 0), all.count);
    size_t cut = 1;
    if (sizes.count < FEWEST_VALUES)
        return false;
    for (size_t i = 2; i < sizes.count; i++)
        if (sizes.items[i] / sizes.items[i - 1] > sizes.items[cut] / sizes.items[cut - 1])
            cut = i;
    struct numbers small = slice(sizes, 0, cut), large = slice(sizes, cut, sizes.count);
    struct numbers most = small.count >= large.count ? small : large;
    double below = sizes.items[cut - 1], gap = sizes.items[cut] / below;
    double range = most.items[most.count - 1] / most.items[most.count / 10];
    /* Any number may come near zero. */
    bool is_remainder = small.count < large.count && (small.count < 3 || all.items[0] < 0);
    if (gap < SMALLEST_GAP || gap < range || !is_varied(most) || is_remainder)
        return false;
    double bound = 1;
    while (bound < below)
        bound *= 10;
    while (bound / 10 >= below)
        bound /= 10;
    const char *limit = arena_printf(arena, "%.15g", bound);
    const char *is_large = SPELL(speller, GREATER, series->sql, limit);
    if (series->output && is_told_by_a_label(subject, series, is_large))
        return true;
    struct oddity oddity = {&apart, is_large, spell_number(speller, SMALLEST_GAP), NULL, NULL};
    const char *factor = scale_factor(large.items[large.count / 2] / small.items[small.count / 2]);
    if (factor && series->expr && series->expr->field) {
        const char *name = expr_sql(arena, series->expr);
        oddity.summary = arena_printf(arena, "divide the large values by %s", factor);
        oddity.repaired = SPELL(speller, CHOICE, SPELL(speller, GREATER, name, limit),
                                SPELL(speller, DIVIDED, name, factor), PATCH_HOLE);
    }
    series_report(subject, series, oddity);
    return true;
}

static void check_sign(struct subject *subject, const struct series *series, struct numbers all)
{
    size_t below = count_up_to(all, -1e-9);
    if (below && below * NEGATIVE_ONE_IN <= all.count &&
        NAME_ENDS_IN(subject, series->name, magnitudes) &&
        !NAME_SAYS(subject, series->name, signed_values))
        series_report(
            subject, series,
            (struct oddity){.kind = &negative, SPELL(subject->speller, GREATER, "0", series->sql)});
}

static bool adds_to(struct arena *arena, struct expr *sum, struct expr *base, bool has_gain)
{
    sum = expr_core(sum);
    if (!(expr_is(sum, "+") || expr_is(sum, "-")) || sum->args.count != 2)
        return has_gain && exprs_alike(arena, sum, base);
    return adds_to(arena, sum->args.items[0], base, has_gain || expr_is(sum, "+")) ||
           (expr_is(sum, "+") && adds_to(arena, sum->args.items[1], base, true));
}

/* A figure over what it was in another row, or over the base that it adds to, is no part of that.
 */
static bool is_index(struct subject *subject, const struct expr *division)
{
    struct expr *above = expr_computation(subject->workspace, division->args.items[0]),
                *below = expr_computation(subject->workspace, division->args.items[1]);
    if (below->kind == EXPR_WINDOW && below->args.count &&
        TEXT_IS_ANY(below->name, "lag", "lead", "first_value"))
        below = expr_computation(subject->workspace, below->args.items[0]);
    return above == below || (above->field && above->field == below->field) ||
           adds_to(subject->arena, division->args.items[0], expr_core(division->args.items[1]),
                   false);
}

/* A count over a count is trap.impossible-value's. */
static void check_share(struct subject *subject, const struct series *series, struct numbers all)
{
    struct expr *made = series->expr ? expr_computation(subject->workspace, series->expr) : NULL;
    if (!series->output || !made || made->field || !NAME_SAYS(subject, series->name, shares) ||
        NAME_SAYS(subject, series->name, not_shares) ||
        NAME_SAYS(subject, series->name, signed_values) || all.items[0] < 0)
        return;
    struct lineage lineage = lineage_of_output(subject->arena, series->output);
    bool divides = false, is_percent = false;
    vec_each (step, &lineage.exprs) {
        is_percent |=
            step->kind == EXPR_CONSTANT && !step->is_string && (int)strtod(step->name, NULL) == 100;
        if (!expr_is(step, "/") || step->args.count != 2)
            continue;
        divides |= !operand_is_fixed(subject->arena, step->args.items[1]) ||
                   expr_reads_many_rows(step->args.items[1]);
        if (is_index(subject, step) ||
            (expr_is_count(expr_computation(subject->workspace, step->args.items[0])) &&
             expr_is_count(expr_computation(subject->workspace, step->args.items[1]))))
            return;
    }
    bool is_fraction = !is_percent && count_up_to(all, 1) * 2 >= all.count;
    double whole = is_fraction ? 1.0001 : 100.01;
    if (divides && (is_fraction || is_percent) && all.items[all.count - 1] > whole)
        series_report(subject, series,
                      (struct oddity){&beyond,
                                      SPELL(subject->speller, GREATER, series->sql,
                                            arena_printf(subject->arena, "%g", whole)),
                                      is_fraction ? "1" : "100", NULL, NULL});
}

/* Nothing weighs or costs 0, and an average takes it for a value. */
static void check_zeros(struct subject *subject, const struct series *series, struct numbers all)
{
    size_t zeros = count_up_to(all, 0);
    if (series->output || !TEXT_IS_ANY(series->expr->parent->name, "avg", "min") || !zeros ||
        all.items[0] < 0 || zeros * 3 > all.count ||
        !NAME_ENDS_IN(subject, series->name, magnitudes) ||
        NAME_SAYS(subject, series->name, counts) ||
        all.items[zeros] * 4 < all.items[(zeros + all.count) / 2] ||
        series_is_given(subject, series, "0"))
        return;
    series_report(subject, series,
                  (struct oddity){&coded, SPELL(subject->speller, EQUAL, series->sql, "0"), "0",
                                  "take that value as NULL",
                                  SPELL(subject->speller, UNLESS_ZERO, PATCH_HOLE)});
}

void find_odd_numbers(struct subject *subject, const struct series *series)
{
    struct numbers all = numbers_of(subject->arena, &series->values);
    if (!all.count || name_is_id(subject->workspace->words, series->name) ||
        NAME_ENDS_IN(subject, series->name, references))
        return;
    if (all.count < FEWEST_VALUES) {
        check_share(subject, series, all);
    } else if (!check_code(subject, series, all, true) &&
               !check_code(subject, series, all, false) && !check_gap(subject, series, all)) {
        check_sign(subject, series, all);
        check_zeros(subject, series, all);
        check_share(subject, series, all);
    }
}
