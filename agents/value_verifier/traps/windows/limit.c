/* A LIMIT keeps whichever rows the engine met first: of a tie or, with no order, of all. */
#include <string.h>

#include "agents/value_verifier/traps/windows/parts.h"
#include "lib/base/text.h"

static const struct kind
    through_tie = {"limit-through-tie", STATUS_WARN,
                   "{} cuts through rows that tie, so which are kept can change",
                   .hint = "Add a unique column to the order, or keep ties with RANK."},
    unordered = {"limit-unordered", STATUS_WARN, "{} has no order, and drops rows by chance",
                 .hint = "Remove the LIMIT, or order the rows."};

static void check_limit(struct subject *subject, struct query *query, const char *limit)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings order = {0}, shown = {0};
    vec_each (key, &query->orders)
        vec_push(arena, &order, order_key_sql(arena, key));
    vec_each (output, &query->outputs)
        vec_push(arena, &shown, output_sql(arena, output));
    vec_each (expr, &query->exprs)
        if (expr_is_volatile(expr))
            return;
    strings keys = exprs_sql(arena, &query->orders);
    struct reading cut;
    if (order.count) {
        const char *items =
            ITEMS(speller, {"_row", spell_tuple(speller, &shown)},
                  {"_first",
                   SPELL(speller, RANK, "", SPELL(speller, ORDER_BY, spell_list(speller, &order)))},
                  {"_peers", SPELL(speller, PEERS, spell_list(speller, &keys))});
        const char *last = SPELL(speller, MINUS, SPELL(speller, PLUS, "_first", "_peers"), "1");
        cut = PROBE(subject->prober,
                    point_where(speller, point_tentative(point_windowed(speller, query, items)),
                                SPELL(speller, BOTH, SPELL(speller, AT_MOST, "_first", limit),
                                      SPELL(speller, GREATER, last, limit))),
                    {"different rows in the tie", SPELL(speller, DISTINCT_VALUES, "_row")},
                    {NULL, SPELL(speller, ROWS)});
    } else {
        const char *rows = SPELL(speller, ROWS);
        cut = PROBE(subject->prober,
                    point_tentative(point_windowed(speller, query, spell_list(speller, &shown))),
                    {"rows dropped", SPELL(speller, MINUS, rows, limit)}, {"rows", rows});
    }
    struct span span = query->clauses[CLAUSE_LIMIT];
    if (reading_int(cut, 0) > (order.count > 0))
        finding_measured(subject,
                         FINDING(subject, order.count ? &through_tie : &unordered,
                                 subject_fingerprint(subject, query->body_span), span,
                                 subject_excerpt(subject, span)),
                         cut, (struct suspect){.query = query});
}

void find_arbitrary_limits(struct subject *subject)
{
    vec_each (query, &subject->sql->queries) {
        if (!subject->in_scope || !query->limited || !query_is_measurable(query) || !query->from ||
            query->distinct || query->qualify)
            continue;
        const char *limit =
            sql_text(subject->arena, subject->sql, query->clause_bodies[CLAUSE_LIMIT]);
        /* With no order, 0 rows are a table's shape and 1 row is a value that all rows have. */
        bool is_count = *limit && !limit[strspn(limit, "0123456789")];
        if (is_count && !text_equal(limit, "0") &&
            (query->orders.count
                 ? exprs_are_unique(&subject->keys, query, &query->orders) < CERTAINTY_DECLARED
                 : !text_equal(limit, "1")))
            check_limit(subject, query, limit);
    }
}
