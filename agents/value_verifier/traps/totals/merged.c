/* With no filter between, a total falls short of its source's: DISTINCT or UNION took two equal
 * amounts for one. */
#include "agents/value_verifier/traps/totals/parts.h"
#include "lib/base/text.h"

static const struct kind
    sum_distinct = {"amounts-merged", STATUS_WARN,
                    "{} takes equal amounts of different rows once, so the total is short",
                    .hint = "Sum every row. If a join repeats them, sum before the join."},
    merged = {"amounts-merged", STATUS_WARN,
              "{} is short of its source's total: {} makes one row of different rows that have "
              "the same amount",
              .hint = "Keep the rows' key among the columns, or use UNION ALL or no DISTINCT."};

/* A row for each row of the table, with its _amount and the _rest of what the query shows of it. */
static struct point amounts_shown(struct subject *subject, const struct output *amount)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings rest = {0}, whole = {0};
    vec_each (output, &amount->query->outputs)
        if (output != amount)
            vec_push(arena, &rest, output_sql(arena, output));
    vec_each (field, &amount->query->from->fields)
        vec_push(arena, &whole, field_sql(arena, field));
    return point_select(speller, point_tentative(point_input(speller, amount->query, NULL)),
                        ITEMS(speller, {"_amount", output_sql(arena, amount)},
                              {"_rest", spell_tuple(speller, &rest)},
                              {"_row", spell_tuple(speller, &whole)}),
                        "");
}

/* Where the rest of the row decides the amount, as an order's id does its total, DISTINCT is how
 * one gets each once. */
static bool check_select(struct subject *subject, struct expr *sum, const struct output *amount,
                         struct query *merger)
{
    const struct speller *speller = subject->speller;
    const struct query *query = amount->query;
    if (!query->from || query->joins.count || query->aggregates || amount->reads_many_rows ||
        !query_is_measurable(query))
        return false;
    const char *rows = SPELL(speller, DISTINCT_VALUES, "_row"),
               *kept = SPELL(speller, DISTINCT_TUPLES, "_rest, _amount");
    struct reading lost =
        PROBE(subject->prober,
              point_where(speller, amounts_shown(subject, amount),
                          SPELL(speller, UNEQUAL, "_amount", "0")),
              {"amounts lost", SPELL(speller, MINUS, rows, kept)}, {"amounts", rows}, {NULL, kept},
              {NULL, SPELL(speller, DISTINCT_TUPLES, "_rest, 0")});
    if (reading_int(lost, 0) <= 0 || reading_int(lost, 2) == reading_int(lost, 3))
        return false;
    finding_at_suspect(subject, &merged, lost, (struct suspect){merger, .expr = sum},
                       merger->set_operator ? "UNION" : "DISTINCT");
    return true;
}

static void check_below(struct subject *subject, struct expr *sum, struct field *field)
{
    for (; field && field->output; field = field->output->field) {
        struct query *query = field->output->query;
        if (query->distinct && !query->distinct_on.count) {
            check_select(subject, sum, field->output, query);
            return;
        }
        vec_each (branch, &field->output->branches)
            if (text_equal(query->set_operator, "union") && !query->set_all && branch &&
                check_select(subject, sum, branch, query))
                return;
    }
}

/* After a join it may be how repeats are undone. Then the value's own table tells. */
static void check_sum_distinct(struct subject *subject, struct expr *sum, struct field *field)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    strings whole = {0};
    vec_each (column, &field->source->fields)
        vec_push(arena, &whole, field_sql(arena, column));
    struct point rows = point_evaluating(
        speller, sum->args.items[0],
        ITEMS(speller, {"_group", spell_group(speller, sum->query)},
              {"_amount", field_sql(arena, field)}, {"_row", spell_tuple(speller, &whole)}));
    const char *all = SPELL(speller, DISTINCT_TUPLES, "_group, _row");
    struct reading lost =
        PROBE(subject->prober, point_where(speller, rows, SPELL(speller, UNEQUAL, "_amount", "0")),
              {"amounts lost",
               SPELL(speller, MINUS, all, SPELL(speller, DISTINCT_TUPLES, "_group, _amount"))},
              {"amounts", all});
    if (reading_int(lost, 0) > 0)
        finding_at_suspect(subject, &sum_distinct, lost, (struct suspect){.expr = sum}, NULL);
}

void find_merged_amounts(struct subject *subject)
{
    exprs all = exprs_in_scope(subject);
    vec_each (sum, &all) {
        struct field *field = expr_is(sum, "sum") && sum->args.count == 1
                                  ? expr_core(sum->args.items[0])->field
                                  : NULL;
        if (field && sum->distinct)
            check_sum_distinct(subject, sum, field);
        else
            check_below(subject, sum, field);
    }
}
