/* A count that counts every row, and a filter that can remove none. */
#include "agents/value_verifier/traps/idle_step.h"

#include <math.h>
#include <stdlib.h>

#include "agents/findings/check.h"
#include "lib/base/text.h"

/* Shorter numbers are amounts, for which a generous bound is ordinary. */
enum { FEWEST_DIGITS = 6 };

static const struct kind
    counts_all = {"counts-all", STATUS_WARN,
                  "this COUNT also counts the rows that fail its condition",
                  .hint = "COUNT leaves out only NULL. Give NULL for those rows, or use SUM."},
    takes_zeros = {"counts-all", STATUS_WARN,
                   "this takes in a 0 for each row that fails its condition",
                   .hint = "Give NULL for those rows, which an aggregate leaves out."},
    out_of_scale = {"idle-filter", STATUS_WARN,
                    "every value of {} has more digits than {}, so this comparison decides nothing",
                    .hint = "The two are in different units or formats."},
    always_true = {"idle-filter", STATUS_WARN,
                   "every value of {} passes one of these tests, so this OR removes none of them",
                   .hint = "Join the tests with AND, or use NOT IN."},
    implied = {"idle-filter", STATUS_WARN,
               "{} is held to one value already, so this exclusion decides nothing",
               .hint = "If only that is to be left out, take the other condition away."},
    never_true = {"idle-filter", STATUS_WARN, "a comparison of {} with NULL is never true",
                  .hint = "Use IS NULL or IS NOT NULL."};

static bool is_nothing(const struct expr *expr)
{
    return expr->kind == EXPR_CONSTANT && TEXT_IS_ANY(expr->name, "0", "0.0", "false", "");
}

static bool is_condition(const struct expr *expr)
{
    struct ordering order;
    return ordering_of(&order, expr) ||
           (expr->kind == EXPR_OPERATOR &&
            TEXT_IS_ANY(expr->name, "=", "<>", "in", "not", "and", "between", "~~", "~~*",
                        "is null", "is not null"));
}

static void check_count(struct subject *subject, struct expr *count)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct expr *counted = count->args.items[0], *value = expr_definition(counted);
    bool chooses = value->kind == EXPR_CASE;
    struct expr *rest = chooses ? value->args.items[value->args.count - 1] : NULL;
    if (!(rest ? is_nothing(rest) : is_condition(value) && !count->distinct) ||
        !operand_is_of_row(arena, counted))
        return;
    /* The average of a flag is a rate. */
    bool is_count = text_equal(count->name, "count");
    if (!is_count && (!rest || value != counted || operand_is_fixed(arena, value->args.items[1]) ||
                      value->args.count != 3 || !expr_is(value->args.items[0], "=")))
        return;
    const char *fails =
        SPELL(speller, EQUAL, expr_sql(arena, counted), rest ? expr_sql(arena, rest) : "false");
    struct reading counts = LOOK_FOR(
        subject, look_at_input(subject, count->query),
        {"rows that fail it", SPELL(speller, ROWS_WHERE, where_reached(speller, counted, fails))},
        {"rows", SPELL(speller, ROWS)});
    if (!reading_int(counts, 0))
        return;
    /* The counts of one query share their cause. */
    json_each (earlier, subject->findings) {
        struct suspect *known = (struct suspect *)finding_suspect_of(subject, earlier);
        if (json_is(earlier, "kind", counts_all.id) && known->query == count->query) {
            vec_push(arena, &known->parts, counted);
            return;
        }
    }
    cJSON *finding = FINDING(subject, is_count ? &counts_all : &takes_zeros,
                             subject_fingerprint(subject, count->span), count->span, );
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(counts, 1));
    struct suspect suspect = {.query = count->query};
    vec_push(arena, &suspect.parts, counted);
    finding_suspect(subject, finding, suspect);
}

static void report_filter(struct subject *subject, const struct kind *kind, struct suspect suspect,
                          struct reading counts, const char *bound)
{
    const char *text = subject_excerpt(subject, suspect.operand->span);
    cJSON *finding = FINDING(subject, kind, text, suspect.expr->span, text, bound);
    finding_show(subject, finding, counts);
    finding_weight(finding, reading_int(counts, 0), reading_int(counts, 1));
    finding_suspect(subject, finding, suspect);
}

static int digits_of(double number)
{
    int digits = 0;
    while (number >= 1 && isfinite(number)) {
        number /= 10;
        digits++;
    }
    return digits;
}

/* A day written as a number against one with more glued on; seconds against milliseconds. */
static void check_scale(struct subject *subject, struct expr *test, struct ordering order)
{
    const struct speller *speller = subject->speller;
    bool is_floor = order.low->kind == EXPR_CONSTANT;
    struct expr *bound = is_floor ? order.low : order.high,
                *value = is_floor ? order.high : order.low;
    int digits = bound->kind == EXPR_CONSTANT && !bound->is_string
                     ? digits_of(strtod(bound->name, NULL))
                     : 0;
    if (digits < FEWEST_DIGITS || operand_is_fixed(subject->arena, value))
        return;
    const char *sql = expr_sql(subject->arena, value);
    const char *is_far = SPELL(speller, GREATER, SPELL(speller, LEAST, sql),
                               arena_printf(subject->arena, "1e%d", digits + 1));
    struct reading counts =
        LOOK_FOR(subject, look_at_source(subject, test->query->from),
                 {"values", SPELL(speller, ONLY_WHEN, is_far, SPELL(speller, VALUES, sql))},
                 {"rows", SPELL(speller, ROWS)}, {NULL, SPELL(speller, LEAST, sql)},
                 {NULL, SPELL(speller, GREATEST, sql)});
    int found = digits_of(reading_number(counts, 2));
    if (!reading_int(counts, 0) || found != digits_of(reading_number(counts, 3)))
        return;
    struct suspect suspect = {test->query, .expr = test, .operand = value};
    vec_push(subject->arena, &suspect.names,
             arena_printf(subject->arena, "1%0*d", found - digits, 0));
    report_filter(subject, &out_of_scale, suspect, counts, bound->name);
}

/* The value that a test rules something out of, by a constant; or NULL. */
static struct expr *restricted_by(struct arena *arena, struct expr *test)
{
    bool is_negated = expr_is(test, "not");
    struct expr *inner = is_negated ? test->args.items[0] : test;
    if (inner->kind != EXPR_OPERATOR ||
        !(is_negated
              ? TEXT_IS_ANY(inner->name, "in", "=", "~~", "~~*")
              : TEXT_IS_ANY(inner->name, "<>", "!~~", "!~~*", "is not null", "<", "<=", ">", ">=")))
        return NULL;
    vec_each (arg, &inner->args)
        if (arg_index && !operand_is_fixed(arena, arg))
            return NULL;
    return inner->args.items[0];
}

/* `x <> 'a' or x <> 'b'`, `x <> 0 or x is not null`, `x > 1 or x < 9` */
static void check_exclusions(struct subject *subject, struct expr *either)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct expr *operand = NULL;
    vec_each (test, &either->args) {
        struct expr *value = restricted_by(arena, test);
        if (!value || (operand && !exprs_alike(arena, operand, value)))
            return;
        operand = value;
    }
    strings tests = exprs_sql(arena, &either->args);
    const char *named = SPELL(speller, IS_FALSE, spell_all(speller, &tests));
    struct reading counts = LOOK_FOR(
        subject, look_at_source(subject, either->query->from),
        {"rows that it names and keeps", SPELL(speller, ROWS_WHERE, named)},
        {"rows", SPELL(speller, ROWS)},
        {NULL, SPELL(speller, ROWS_WHERE, SPELL(speller, IS_FALSE, expr_sql(arena, either)))},
        {NULL, SPELL(speller, ROWS_WHERE, spell_all(speller, &tests))});
    /* With no row that passes them all, they may be the two sides of a gap. */
    if (operand && reading_int(counts, 0) && !reading_int(counts, 2) &&
        (reading_int(counts, 3) || expr_is(either->args.items[0], "<>")))
        report_filter(subject, &always_true,
                      (struct suspect){either->query, .expr = either, .operand = operand}, counts,
                      NULL);
}

/* `x = 'a' and x <> 'b'`, where the data has a third value that only the first leaves out. */
static void check_implied(struct subject *subject, struct expr *all)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    vec_each (only, &all->args)
        vec_each (test, &all->args) {
            struct expr *value = restricted_by(arena, test);
            if (!value || !(expr_is(test, "<>") || expr_is(test, "not")) || !expr_is(only, "=") ||
                !only->args.items[1]->is_string || !exprs_alike(arena, only->args.items[0], value))
                continue;
            const char *others = SPELL(speller, BOTH, expr_sql(arena, test),
                                       SPELL(speller, IS_FALSE, expr_sql(arena, only)));
            struct reading counts =
                LOOK_FOR(subject, look_at_source(subject, all->query->from),
                         {"other rows left out", SPELL(speller, ROWS_WHERE, others)},
                         {"rows", SPELL(speller, ROWS)});
            struct suspect suspect = {all->query, .expr = test, .operand = value};
            vec_push(arena, &suspect.parts, only);
            if (reading_int(counts, 0))
                report_filter(subject, &implied, suspect, counts, NULL);
            return;
        }
}

static void check_null_literal(struct subject *subject, struct expr *test)
{
    const struct speller *speller = subject->speller;
    struct expr *operand = test->args.items[0];
    const char *sql = expr_sql(subject->arena, operand);
    struct reading counts = LOOK_FOR(
        subject, look_at_source(subject, test->query->from),
        {"rows that it was meant for",
         SPELL(speller, ROWS_WHERE,
               expr_is(test, "=") ? SPELL(speller, IS_NULL, sql) : SPELL(speller, NOT_NULL, sql))},
        {"rows", SPELL(speller, ROWS)});
    if (reading_int(counts, 0))
        report_filter(subject, &never_true,
                      (struct suspect){test->query, .expr = test, .operand = operand}, counts,
                      NULL);
}

static void check_expression(struct subject *subject, struct expr *expr)
{
    struct ordering order;
    if (TEXT_IS_ANY(expr->name, "count", "avg", "min", "median") && expr->args.count == 1 &&
        expr->kind != EXPR_COLUMN)
        check_count(subject, expr);
    if (expr->kind == EXPR_CASE && expr->clause == CLAUSE_SELECT)
        check_case_arms(subject, expr);
    if (expr->kind != EXPR_OPERATOR || !operand_is_of_row(subject->arena, expr))
        return;
    if (expr_is(expr, "or"))
        check_exclusions(subject, expr);
    else if (expr_is(expr, "and") && expr == expr->query->where)
        check_implied(subject, expr);
    else if (expr->clause == CLAUSE_WHERE && ordering_of(&order, expr))
        check_scale(subject, expr, order);
    else if ((expr_is(expr, "=") || expr_is(expr, "<>")) &&
             expr->args.items[1]->kind == EXPR_NULL && !operand_is_fixed(subject->arena, expr))
        check_null_literal(subject, expr);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    if (!subject->in_scope)
        return 0;
    check_literals(subject);
    check_lone_rows(subject);
    check_stray_spellings(subject);
    check_late_null_tests(subject);
    vec_each (expr, subject_exprs(subject))
        check_expression(subject, expr);
    vec_each (query, &subject->sql->queries) {
        if (query_is_measurable(query) && query->set_operator)
            check_union_arms(subject, query);
        if (query_is_measurable(query) && query->from && query->aggregates)
            check_idle_groups(subject, query);
    }
    if (!findings_have(subject->findings, STATUS_WARN))
        check_dead_steps(subject);
    check_bypassed_steps(subject);
    check_constant_results(subject);
    return 0;
}

const struct check check_idle_step = {
    .id = "trap.idle-step",
    .title = "step does nothing",
    .purpose = "Each literal, filter, arm, count and GROUP BY does what it is there for.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
