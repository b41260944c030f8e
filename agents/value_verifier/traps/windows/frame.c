/* Takes each window in turn. The default frame ends at the row's last peer, which is seldom meant.
 */
#include "agents/facts/compare.h"
#include "agents/facts/windows.h"
#include "agents/value_verifier/traps/windows/parts.h"
#include "lib/base/text.h"

static const struct kind
    short_frame = {"short-frame", STATUS_WARN,
                   "{} gives the current row's value, as the default frame ends there",
                   .hint = "Let the frame end at UNBOUNDED FOLLOWING."},
    peers = {"running-total-ties", STATUS_WARN,
             "{} gives all rows that tie in its order the total after the last of them",
             .hint = "Add a unique column to the order."};

static bool ends_too_soon(struct subject *subject, struct expr *window)
{
    const struct speller *speller = subject->speller;
    patches full = {0};
    patch_replace(subject->arena, &full, window_frame_span(window),
                  arena_printf(subject->arena, " %s", SPELL(speller, WHOLE_FRAME)));
    const char *call =
        SPELL(speller, LAST_OF_FRAME, expr_sql(subject->arena, window->args.items[0]));
    const char *items =
        ITEMS(speller, {"_given", window_respelled(speller, window, call, NULL)},
              {"_last", window_respelled(speller, window, call, SPELL(speller, WHOLE_FRAME))});
    struct reading early =
        PROBE(subject->prober, point_evaluating(speller, window, items),
              {"rows without the last value",
               SPELL(speller, ROWS_WHERE, SPELL(speller, DIFFERENT, "_given", "_last"))},
              {"rows", SPELL(speller, ROWS)});
    /* A later step may keep only the last row. */
    if (!reading_int(early, 0) || same_rows_with(subject, &full) != NO)
        return false;
    finding_at_suspect(subject, &short_frame, early, (struct suspect){.expr = window}, NULL);
    return true;
}

/* Beside each row's own amount, or less that amount, a running total is read as moving by that
 * amount. */
static bool totals_peers(struct subject *subject, struct expr *window)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct query *query = window->query;
    exprs keys = {0};
    vec_each (key, &window->partitions)
        vec_push(arena, &keys, key);
    vec_each (key, &window->orders)
        vec_push(arena, &keys, key);
    struct field *amount = window->args.items[0]->field;
    bool is_shown = false;
    vec_each (output, &subject->sql->root->outputs)
        is_shown |= amount && field_within(output->field, query) == amount;
    vec_each (read, subject_exprs(subject))
        is_shown |= amount && read->field && field_within(read->field, query) == amount &&
                    expr_is(read->parent, "-");
    if (!is_shown || query->distinct || query->qualify ||
        exprs_are_unique(&subject->keys, query, &keys) >= CERTAINTY_DECLARED)
        return false;
    strings values = exprs_sql(arena, &keys);
    /* A hash table of the first rows costs little, and ties that matter show there. */
    enum { FIRST_ROWS = 100 * 1000 };
    struct point rows = point_evaluating(speller, window,
                                         ITEMS(speller, {"_place", spell_tuple(speller, &values)}));
    const char *all = SPELL(speller, VALUES, "_place");
    struct reading tied =
        PROBE(subject->prober, point_first(speller, rows, "*", FIRST_ROWS),
              {"rows that tie with another",
               SPELL(speller, MINUS, all, SPELL(speller, DISTINCT_VALUES, "_place"))},
              {"rows read", all});
    if (reading_int(tied, 0))
        finding_at_suspect(subject, &peers, tied, (struct suspect){.expr = window}, NULL);
    return reading_int(tied, 0) > 0;
}

static bool has_fault(struct subject *subject, struct expr *window)
{
    if (window_crosses_entities(subject, window) || window_crosses_gaps(subject, window))
        return true;
    if (!window_has_default_frame(window) || window->args.count != 1)
        return false;
    return text_equal(window->name, "last_value")
               ? ends_too_soon(subject, window)
               : text_equal(window->name, "sum") && totals_peers(subject, window);
}

void find_window_faults(struct subject *subject)
{
    exprs all = exprs_in_scope(subject), reported = {0};
    vec_each (window, &all) {
        if (window->kind != EXPR_WINDOW || !window->orders.count ||
            !span_known(window->orders.items[window->orders.count - 1]->item_span))
            continue;
        bool is_reported = false;
        vec_each (other, &reported)
            is_reported |= windows_alike(subject->arena, window, other);
        if (!is_reported && has_fault(subject, window))
            vec_push(subject->arena, &reported, window);
    }
}
