/* A GROUP BY whose groups are single rows, because one of its keys is an event's own time or the
 * very value that it adds up. */
#include "agents/value_verifier/traps/idle_step.h"
#include "lib/base/text.h"

enum { FEWEST_ROWS = 5 };

static const struct kind
    single_rows =
        {"idle-group", STATUS_WARN,
         "with {} among its keys, this GROUP BY leaves nearly every row a group of its own",
         .hint = "Take it out of the GROUP BY, or cut it down to a day."},
    by_measure = {"idle-group", STATUS_WARN,
                  "this GROUP BY has {} among its keys, and adds up the same column",
                  .hint = "Take it out of the GROUP BY."};

static bool adds_up(const struct query *query, const struct field *field)
{
    vec_each (call, &query->exprs)
        if (field ? expr_is(call, "sum") && call->args.count && call->args.items[0]->field == field
                  : expr_is(call, "sum") || expr_is(call, "count") || expr_is(call, "avg"))
            return true;
    return false;
}

static bool is_selected(const struct query *query, const struct field *field)
{
    vec_each (output, &query->outputs)
        if (output->field == field)
            return true;
    return false;
}

static void check_key(struct subject *subject, const exprs *keys, struct expr *key)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct query *query = key->query;
    enum type_family family = operand_family(key);
    bool is_measure = adds_up(query, key->field) && !is_selected(query, key->field);
    /* Where a select item of its name is made from it, trap.slip has the cause. */
    const struct output *namesake = query_output(query, key->field->name);
    if (!is_measure &&
        (family != TYPE_TIMESTAMP || (namesake && !namesake->field && !namesake->reads_many_rows)))
        return;
    strings all = exprs_sql(arena, keys), rest = {0};
    vec_each (other, keys)
        if (other != key)
            vec_push(arena, &rest, all.items[other_index]);
    const char *groups = SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &all)),
               *fewer = SPELL(speller, DISTINCT_TUPLES, spell_list(speller, &rest));
    struct reading counts =
        PROBE(subject->prober, point_tentative(look_at_input(subject, query).first),
              {"rows", SPELL(speller, ROWS)}, {"groups", groups}, {"groups without it", fewer},
              {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, IS_INSTANT, expr_sql(arena, key)))});
    int64_t rows = reading_int(counts, 0), with = reading_int(counts, 1),
            without = reading_int(counts, 2);
    bool is_idle = rows >= FEWEST_ROWS && with * 10 >= rows * 9 && without * 5 <= with * 4 &&
                   reading_int(counts, 3) * 2 > rows;
    if (is_measure ? without == with : !is_idle)
        return;
    const char *text = subject_excerpt(subject, key->span);
    cJSON *finding = FINDING(subject, is_measure ? &by_measure : &single_rows, text,
                             query->clauses[CLAUSE_GROUP], text);
    finding_show(subject, finding, counts);
    finding_weight(finding, with - without, with);
    finding_suspect(subject, finding, (struct suspect){query, .operand = key});
}

void check_idle_groups(struct subject *subject, struct query *query)
{
    exprs keys = query->keys;
    /* With HAVING, it is a search for the few rows that repeat. */
    if (keys.count < 2 || query->has_grouping_sets || query->having || !adds_up(query, NULL))
        return;
    vec_each (key, &keys)
        if (key->field)
            check_key(subject, &keys, key);
}
