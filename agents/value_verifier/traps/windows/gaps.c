/* LAG and ROWS count rows. Where a row stands for a period and some periods have none, they reach
 * further than they seem to. */
#include "agents/facts/table.h"
#include "agents/facts/windows.h"
#include "agents/value_verifier/traps/windows/parts.h"

static const struct kind
    shift = {"shift-over-gaps", STATUS_WARN, "{} reaches across each {} that has no row",
             .hint =
                 "Fill the missing periods from a date spine, or look the period up by its date."},
    frame = {"rows-over-gaps", STATUS_WARN,
             "{} counts rows, and so reaches further back wherever a {} has none",
             .hint = "Use a RANGE frame with an interval, or fill the missing periods."};

static const struct period {
    const char *name, *least_days, *most_days;
} periods[] = {{"day", "1", "1"},
               {"week", "7", "7"},
               {"month", "28", "31"},
               {"quarter", "89", "92"},
               {"year", "365", "366"}};

/* An author who shifts the date too can see how far it went. */
static bool shifts_its_order(struct subject *subject, const struct expr *window)
{
    vec_each (other, &window->query->exprs)
        if (window_is_shift(other) &&
            exprs_alike(subject->arena, other->args.items[0], window->orders.items[0]))
            return true;
    return false;
}

static bool is_one_row_each(struct subject *subject, const struct expr *window,
                            enum certainty least)
{
    exprs keys = {0};
    vec_each (key, &window->partitions)
        vec_push(subject->arena, &keys, key);
    vec_push(subject->arena, &keys, window->orders.items[0]);
    return exprs_are_unique(&subject->keys, window->query, &keys) >= least;
}

static struct point steps_of(struct subject *subject, const struct expr *window)
{
    const struct speller *speller = subject->speller;
    const char *day = expr_sql(subject->arena, window->orders.items[0]);
    const char *before = window_respelled(speller, window, SPELL(speller, PREVIOUS, day), NULL);
    struct point steps = point_evaluating(
        speller, window,
        ITEMS(speller, {"_day", day}, {"_days", SPELL(speller, DAYS_APART, day, before)}));
    return point_where(speller, steps, SPELL(speller, NOT_NULL, "_days"));
}

bool window_crosses_gaps(struct subject *subject, struct expr *window)
{
    const struct speller *speller = subject->speller;
    struct expr *order = window->orders.items[0];
    bool is_shift = window_is_shift(window);
    bool is_truncated = expr_is(expr_computation(subject->workspace, order), "date_trunc");
    if (window->orders.count != 1 || !(is_truncated || expr_family(order) == TYPE_DATE) ||
        !(is_shift || window_rows_back(window)) || shifts_its_order(subject, window))
        return false;
    /* The status before this one is the last that was seen, however long ago. */
    enum type_family shifted = is_shift ? expr_family(window->args.items[0]) : TYPE_UNKNOWN;
    if (shifted != TYPE_UNKNOWN && !type_family_is_number(shifted))
        return false;
    bool is_series = is_one_row_each(subject, window, CERTAINTY_DECLARED);
    if (!is_series) {
        int64_t rows = table_rows(subject, table_of_model(subject));
        if (rows < 0 || rows >= LARGE_TABLE_ROWS)
            return false;
    }
    struct point steps = steps_of(subject, window);
    for (const struct period *period = periods; period < periods + COUNT_OF(periods); period++) {
        const char *is_gap =
            SPELL(speller, BOTH, SPELL(speller, GREATER, "_days", period->most_days),
                  SPELL(speller, NOT_TRUE, SPELL(speller, SPANS_WEEKEND, "_day", "_days")));
        struct reading seen =
            PROBE(subject->prober, steps, {"gaps", SPELL(speller, ROWS_WHERE, is_gap)},
                  {"steps", SPELL(speller, ROWS)},
                  {NULL, SPELL(speller, ROWS_WHERE,
                               SPELL(speller, GREATER, period->least_days, "_days"))});
        int64_t gaps = reading_int(seen, 0), all = reading_int(seen, 1);
        /* Where the SQL does not make the rows a series, only a steady step shows that they are. */
        bool is_steady = is_truncated ? gaps < all
                         : is_series  ? gaps * 3 <= all * 2
                                      : gaps * 4 <= all;
        if (!gaps || reading_int(seen, 2) || !is_steady)
            continue;
        struct suspect suspect = {.expr = window};
        vec_push(subject->arena, &suspect.names, period->name);
        finding_at_suspect(subject, is_shift ? &shift : &frame, seen, suspect, period->name);
        return true;
    }
    return false;
}
