/* A WHERE or a join that rows come to and none passes, because of a literal or an empty column.
 */
#include "agents/facts/joins.h"
#include "agents/facts/operands.h"
#include "agents/facts/tally.h"
#include "agents/value_verifier/traps/idle_step.h"
#include "lib/base/text.h"
#include "lib/sql/lineage.h"

/* In a smaller sample, a rare value may well be absent. */
enum { FEWEST_INPUT_ROWS = 20, FEWEST_ROWS = 6 };

static const struct kind dead = {
    "dead-step", STATUS_WARN,
    "none of the {} rows that come to {} passes it, so this step is empty",
    .hint = "Compare the condition with the values that those rows have."};

static bool is_literal_test(struct arena *arena, struct expr *term)
{
    if (term->kind != EXPR_OPERATOR ||
        !TEXT_IS_ANY(term->name, "=", "in", "~~", "~~*", "is not null") ||
        operand_is_fixed(arena, term->args.items[0]) || !span_known(term->span) ||
        operand_is_from_window(arena, term->args.items[0]))
        return false;
    vec_each (arg, &term->args)
        if (arg_index && (arg->kind != EXPR_CONSTANT || TEXT_IS_ANY(arg->name, "true", "false")))
            return false;
    return true;
}

static exprs literal_tests(struct arena *arena, struct expr *condition)
{
    exprs terms = expr_conjuncts(arena, condition), tests = {0};
    vec_each (term, &terms)
        if (is_literal_test(arena, term))
            vec_push(arena, &tests, term);
    return tests;
}

static const char *all_but(const struct speller *speller, struct expr *condition,
                           const struct expr *spared)
{
    exprs terms = expr_conjuncts(speller->arena, condition);
    strings rest = {0};
    vec_each (term, &terms)
        if (term != spared)
            vec_push(speller->arena, &rest, expr_sql(speller->arena, term));
    return spell_all(speller, &rest);
}

/* The rows of `source` that pass all of its condition but one test. */
static struct point rows_before(struct subject *subject, const struct source *source,
                                struct expr *condition, const struct expr *test)
{
    const struct speller *speller = subject->speller;
    patches spared = {0};
    patch_replace(subject->arena, &spared, test->span, "true");
    return point_where(speller, point_tentative(point_source(speller, source, &spared)),
                       all_but(speller, condition, test));
}

/* The literal that the rows would pass with: the one value that they have, or the one that differs
 * only in its padding. */
static void add_living(struct suspect *suspect, struct subject *subject, struct point rows,
                       struct expr *test)
{
    const struct speller *speller = subject->speller;
    const char *value = expr_sql(subject->arena, test->args.items[0]);
    if (!expr_is(test, "=") || !test->args.items[1]->is_string)
        return;
    const char *near =
        SPELL(speller, ONLY_WHEN,
              SPELL(speller, EQUAL, SPELL(speller, LOOSE_KEY, value),
                    SPELL(speller, LOOSE_KEY, expr_sql(subject->arena, test->args.items[1]))),
              value);
    struct reading values =
        PROBE(subject->prober, rows, {NULL, SPELL(speller, DISTINCT_VALUES, value)},
              {NULL, SPELL(speller, LEAST, value)}, {NULL, SPELL(speller, DISTINCT_VALUES, near)},
              {NULL, SPELL(speller, LEAST, near)});
    size_t count = reading_int(values, 0) == 1 ? 0 : 2;
    if (reading_int(values, count) != 1)
        return;
    vec_push(subject->arena, &suspect->parts, test->args.items[1]);
    vec_push(subject->arena, &suspect->names, rows_text(values.rows, 0, count + 1));
}

static bool check_gate(struct subject *subject, const struct source *source, struct expr *condition)
{
    const struct speller *speller = subject->speller;
    exprs tests = literal_tests(subject->arena, condition);
    if (!tests.count)
        return false;
    struct look look =
        look_where(subject, look_at_source(subject, source), expr_sql(subject->arena, condition));
    enum answer has_evidence = answer_not(inputs_are_below(subject, FEWEST_INPUT_ROWS));
    if (probe_has_rows(subject->prober, point_tentative(look.first)) != NO || has_evidence != YES ||
        probe_has_rows(subject->prober, point_tentative(look.whole)) != NO)
        return false;
    struct suspect suspect = {.query = source->owner};
    struct reading shown = {0};
    vec_each (test, &tests) {
        struct point rows = rows_before(subject, source, condition, test);
        struct reading counts =
            PROBE(subject->prober, rows, {"rows that come to it", SPELL(speller, ROWS)},
                  {"that pass", SPELL(speller, ROWS_WHERE, expr_sql(subject->arena, test))});
        if (reading_int(counts, 0) < FEWEST_ROWS)
            continue;
        add_living(&suspect, subject, rows, test);
        shown = suspect.expr ? shown : counts;
        suspect.expr = suspect.expr ? suspect.expr : test;
    }
    if (!suspect.expr)
        return false;
    struct span place = suspect.expr->span;
    int64_t rows = reading_int(shown, 0);
    cJSON *finding = FINDING(subject, &dead, subject_fingerprint(subject, place), place,
                             spell_number(speller, rows), subject_excerpt(subject, place));
    finding_show(subject, finding, shown);
    finding_weight(finding, rows, rows);
    finding_suspect(subject, finding, suspect);
    return true;
}

void check_dead_steps(struct subject *subject)
{
    vec_each (query, &subject->sql->queries) {
        if (!query_is_measurable(query) || !query->from)
            continue;
        vec_each (join, &query->joins)
            if (join_is_measurable(subject->arena, join) && join->condition &&
                !expr_reads_only(subject->arena, join->condition, join->left) &&
                check_gate(subject, join, join->condition))
                return;
        if (check_gate(subject, query->from, query->where))
            return;
        /* A filter may name a flag, whose tests stand in an earlier step. */
        exprs terms = expr_conjuncts(subject->arena, query->where);
        vec_each (term, &terms) {
            struct expr *flag = expr_definition(term);
            if (flag != term && !flag->field && operand_is_of_row(subject->arena, flag) &&
                check_gate(subject, flag->query->from, flag))
                return;
        }
    }
}
