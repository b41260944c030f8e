/* A condition that is NULL is not true, so its rows go: `x != 'a'`, `day < valid_to`. */
#include "agents/value_verifier/traps/null_dropped.h"

#include "agents/facts/joins.h"
#include "agents/facts/null_tests.h"
#include "agents/findings/check.h"
#include "lib/base/text.h"

/* An exclusion that takes fewer than one row in so many is a note: out of scope, and within. */
enum { NOTABLE_ONE_IN = 20, NEW_NOTABLE_ONE_IN = 100 };

#define DROPS "this condition also drops the rows where {} is NULL"
#define KEEP "Use IS DISTINCT FROM, or add OR … IS NULL, to keep them."
static const struct kind dropped = {"null-dropped", STATUS_WARN, DROPS, .hint = KEEP},
                         few_dropped = {"null-dropped", STATUS_INFO, DROPS, .hint = KEEP},
                         open_range = {"null-dropped", STATUS_WARN,
                                       "this range holds nothing where its end, {}, is NULL",
                                       .hint = "Add OR … IS NULL, if NULL means that it is open."};

/* A condition, and the rows that come to it. */
struct gate {
    struct expr *condition;
    null_tests tests;
    struct point rows;
};

static const char *is_lost(const struct speller *speller, struct expr *expr,
                           const null_tests *tests)
{
    return SPELL(speller, BOTH, SPELL(speller, IS_NULL, expr_sql(speller->arena, expr)),
                 null_tests_relaxed(speller, expr, tests));
}

static void report(struct subject *subject, const struct gate *gate, struct point rows,
                   struct reading each)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    const char *written = expr_sql(arena, gate->condition);
    struct reading counts =
        PROBE(subject->prober, rows,
              {"rows dropped", SPELL(speller, ROWS_WHERE, SPELL(speller, IS_NULL, written))},
              {"rows kept", SPELL(speller, ROWS_WHERE, written)});
    int64_t lost = reading_int(counts, 0), all = lost + reading_int(counts, 1);
    struct suspect suspect = {gate->condition->query, .expr = gate->condition};
    strings names = {0};
    bool is_range = true;
    vec_each (test, &gate->tests) {
        if (!reading_int(each, test_index))
            continue;
        vec_push(arena, &suspect.parts, test.expr);
        strings_add_once(arena, &names, subject_excerpt(subject, test.operand->span));
        is_range &= test.kind == TEST_RANGE_END;
    }
    if (!lost || !names.count)
        return;
    const char *text = strings_join(arena, &names, " or ");
    int64_t one_in = subject->in_scope && lost > 1 ? NEW_NOTABLE_ONE_IN : NOTABLE_ONE_IN;
    const struct kind *kind = is_range               ? &open_range
                              : lost * one_in >= all ? &dropped
                                                     : &few_dropped;
    cJSON *finding = FINDING(subject, kind, text, suspect.parts.items[0]->span, text);
    finding_show(subject, finding, counts);
    finding_weight(finding, lost, all);
    finding_suspect(subject, finding, suspect);
}

static void check_gate(struct subject *subject, const struct gate *gate)
{
    if (!gate->tests.count)
        return;
    const struct speller *speller = subject->speller;
    struct point rows = point_tentative(point_where(
        speller, gate->rows, null_tests_relaxed(speller, gate->condition, &gate->tests)));
    strings nulls = {0};
    measures list = {0};
    vec_each (test, &gate->tests) {
        vec_push(subject->arena, &nulls,
                 SPELL(speller, IS_NULL, expr_sql(subject->arena, test.operand)));
        vec_push(subject->arena, &list,
                 (struct measure){
                     NULL, SPELL(speller, ROWS_WHERE,
                                 SPELL(speller, BOTH, is_lost(speller, test.expr, &gate->tests),
                                       SPELL(speller, IS_NULL,
                                             expr_sql(subject->arena, gate->condition))))});
    }
    struct reading each =
        probe(subject->prober, point_where(speller, rows, spell_any(speller, &nulls)), &list);
    int64_t lost = 0;
    for (size_t i = 0; i < list.count; i++)
        lost += reading_int(each, i);
    if (lost)
        report(subject, gate, rows, each);
}

static void check_where(struct subject *subject, struct query *query)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct gate gate = {query->where, null_tests_of(subject, query->where),
                        point_source(speller, query->from, NULL)};
    vec_each (test, &gate.tests) {
        /* The rows that an outer join has padded are trap.left-join-cancelled's. */
        fields named = expr_fields(arena, test.operand);
        vec_each (field, &named) {
            struct source *join = field->twin ? NULL : source_padded_by(field->source);
            strings keys =
                join && !expr_is(test.expr->parent, "or")
                    ? side_keys(arena,
                                source_within(field->source, join->left) ? join->left : join->right)
                    : (strings){0};
            if (keys.count)
                gate.rows =
                    point_where(speller, gate.rows, SPELL(speller, NOT_NULL, keys.items[0]));
        }
    }
    check_gate(subject, &gate);
}

static void check_on(struct subject *subject, struct source *join)
{
    struct gate gate = {.condition = join->condition};
    null_tests all = null_tests_of(subject, join->condition);
    patches relaxing = {0};
    bool is_known = true;
    vec_each (test, &all) {
        enum answer may =
            test.kind == TEST_DIFFERENCE ? NO : operand_may_be_null(subject, test.operand);
        is_known &= may != UNKNOWN;
        if (may == YES) {
            vec_push(subject->arena, &gate.tests, test);
            null_test_relax(&relaxing, subject->speller, test);
        }
    }
    gate.rows = point_source(subject->speller, join, &relaxing);
    if (is_known)
        check_gate(subject, &gate);
}

/* In an aggregate a condition is a filter, and so is an exception to what the rest of an AND
 * grants. Elsewhere an ELSE is the usual home of NULL, and only a range, or a comparison of two
 * versions of a value, is in doubt. */
static void check_choice(struct subject *subject, struct expr *condition, const char *undecided)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct gate gate = {.condition = condition};
    null_tests all = null_tests_of(subject, condition);
    if (!all.count || !operand_is_of_row(arena, condition))
        return;
    bool is_known = true;
    vec_each (test, &all) {
        bool is_exception = test.kind == TEST_EXCLUSION && expr_is(test.expr->parent, "and");
        bool is_filter = is_exception || (operand_aggregate(condition) &&
                                          test.kind == TEST_EXCLUSION && !expr_is(test.expr, "="));
        if ((!is_filter && test.kind != TEST_RANGE_END && test.kind != TEST_DIFFERENCE) ||
            operand_is_from_window(arena, test.operand) ||
            (test.kind != TEST_RANGE_END && (!is_exception || operand_aggregate(condition)) &&
             operand_is_padded(arena, test.operand)))
            continue;
        enum answer may = operand_may_be_null(subject, test.operand);
        is_known &= may != UNKNOWN;
        if (may == YES)
            vec_push(arena, &gate.tests, test);
    }
    if (!is_known || !gate.tests.count)
        return;
    const char *matters = SPELL(speller, EITHER, expr_sql(arena, condition), undecided);
    gate.rows = point_where(speller, point_input(speller, condition->query, NULL),
                            where_reached(speller, condition, matters));
    check_gate(subject, &gate);
}

/* A condition that is a column, by which a later WHERE filters. */
static bool is_filtered_by(struct subject *subject, struct expr *flag)
{
    if (flag->parent || flag->kind != EXPR_OPERATOR)
        return false;
    vec_each (query, &subject->sql->queries) {
        exprs terms = expr_conjuncts(subject->arena, query->where);
        vec_each (term, &terms) {
            bool is_spelt_out =
                expr_is(term, "=") && TEXT_IS_ANY(term->args.items[1]->name, "true");
            if (query->is_live &&
                expr_definition(is_spelt_out ? term->args.items[0] : term) == flag)
                return true;
        }
    }
    return false;
}

static void check_expression(struct subject *subject, struct expr *expr)
{
    if (is_filtered_by(subject, expr) && operand_is_of_row(subject->arena, expr)) {
        check_gate(subject, &(struct gate){expr, null_tests_of(subject, expr),
                                           point_input(subject->speller, expr->query, NULL)});
        return;
    }
    if (expr->filter)
        check_choice(subject, expr->filter, "true");
    bool is_flag =
        (expr_is(expr, "and") || expr_is(expr, "or") || expr_is(expr, "<>")) &&
        (!expr->parent || (expr->parent->args.count && expr == expr->parent->args.items[0] &&
                           !expr->parent->filter &&
                           TEXT_IS_ANY(expr->parent->name, "coalesce", "count_if", "bool_or")));
    if (is_flag)
        check_choice(subject, expr, "true");
    if (expr->kind != EXPR_CASE)
        return;
    for (size_t i = 0; i + 1 < expr->args.count; i += 2)
        if (null_tests_of(subject, expr->args.items[i]).count)
            check_choice(subject, expr->args.items[i],
                         case_passes(subject->speller, expr, expr->args.count));
    check_null_band(subject, expr);
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    vec_each (query, &subject->sql->queries) {
        if (!query_is_measurable(query) || !query->from)
            continue;
        if (query->where)
            check_where(subject, query);
        if (!subject->in_scope)
            continue;
        vec_each (join, &query->joins) {
            if (!join_is_measurable(subject->arena, join))
                continue;
            check_on(subject, join);
            check_null_keys(subject, join);
        }
        vec_each (expr, &query->exprs)
            if (expr->clause == CLAUSE_SELECT)
                check_expression(subject, expr);
        if (query->has_grouping_sets)
            check_null_totals(subject, query);
    }
    return 0;
}

const struct check check_null_dropped = {
    .id = "trap.null-dropped",
    .title = "NULL dropped",
    .purpose = "No filter, range, join key or total mistakes the rows that hold a NULL.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
