/* A flag, a CASE or a figure comes out the same in every row, though what it reads varies. */
#include <stdlib.h>

#include "agents/facts/evaluation.h"
#include "agents/facts/extraction.h"
#include "agents/facts/glance.h"
#include "agents/facts/table.h"
#include "agents/value_verifier/traps/idle_step.h"
#include "lib/base/text.h"

enum { FEWEST_ROWS = 16, MOST_READS = 8 };

static const struct kind constant = {
    "constant-result", STATUS_WARN, "{} is {} in every row, though what it is made from varies",
    .hint = "Check its literals, its units, and the step at which it is worked out."};

static bool compares_values(const struct expr *expr)
{
    return expr->kind == EXPR_OPERATOR &&
           TEXT_IS_ANY(expr->name, "=", "<>", "<", "<=", ">", ">=", "in", "between", "~~", "~~*",
                       "and", "or", "not");
}

static bool is_number(const char *text, double number)
{
    char *end;
    double value = strtod(text, &end);
    return !*end && end != text && value >= number && value <= number;
}

/* A year or a count may well be the same throughout. Nothing, or the whole, seldom is. */
static const char *degenerate(struct expr *made, const char *value)
{
    if (!value)
        return "NULL";
    if (!*value)
        return "blank";
    if (is_number(value, 0))
        return "0";
    if (expr_is(made, "/") && (is_number(value, 1) || is_number(value, 100)))
        return "the whole";
    bool picks = TEXT_IS_ANY(made->name, "max", "min", "bool_or", "bool_and") &&
                 made->args.count == 1 &&
                 (made->args.items[0]->kind == EXPR_CASE || compares_values(made->args.items[0]));
    /* A test that every row passes is mostly one of validity, or of what the model has kept. */
    if (TEXT_IS_ANY(value, "true", "t"))
        return NULL;
    return made->kind == EXPR_CASE || compares_values(made) || picks ? "the same" : NULL;
}

/* A snapshot has one version of each row until something changes. */
static bool compares_versions(struct subject *subject, const struct expr *step)
{
    vec_each (key, &step->orders) {
        const struct dbt_node *node =
            key->field ? field_node_column(subject->workspace, field_origin(key->field)).node
                       : NULL;
        if (TEXT_IS_ANY(step->name, "lag", "lead") && node && node->kind == DBT_SNAPSHOT)
            return true;
    }
    return false;
}

/* The clock, a guard against NULL, what the rows are chosen by and a total of the whole table give
 * one value with good reason. A failed cast or path, and `x / x`, have findings of their own. */
static bool may_be_steady(struct subject *subject, struct expr *made)
{
    struct lineage lineage = lineage_of_expr(subject->arena, made);
    struct json_read read;
    vec_each (step, &lineage.exprs)
        if (expr_is_volatile(step) || step->is_try || json_read_of(&read, subject->arena, step) ||
            expr_is(step, "regexp_extract") || compares_versions(subject, step))
            return true;
    exprs nodes = expr_nodes(subject->arena, made);
    vec_each (node, &nodes)
        if (expr_is(node, "is null") || expr_is(node, "is not null"))
            return true;
    struct lineage rows = lineage_of_rows(subject->arena, subject->sql);
    vec_each (step, &rows.exprs)
        if (step == made && !made->query->aggregates)
            return true;
    if (expr_is(made, "/") && made->args.count == 2 &&
        exprs_alike(subject->arena, expr_core(made->args.items[0]), expr_core(made->args.items[1])))
        return true;
    return made->kind == EXPR_WINDOW && !made->partitions.count && !made->orders.count;
}

/* The text with which `test` compares a column for equality; or NULL. */
static struct expr *category_of(const struct expr *test, const struct field *field)
{
    return expr_is(test, "=") && test->args.count == 2 && test->args.items[0]->field == field &&
                   test->args.items[1]->is_string
               ? test->args.items[1]
               : NULL;
}

static bool looks_anywhere(void *context, const struct dbt_node *node)
{
    (void)context;
    (void)node;
    return true;
}

/* Whether a CASE on the way to the model's column has it as a result. */
static bool is_given_as_label(struct subject *subject, struct column column,
                              const struct expr *category)
{
    exprs behind =
        exprs_behind(subject->arena, subject->workspace,
                     query_output(subject->sql->root, column.name), looks_anywhere, NULL);
    vec_each (step, &behind)
        if (step->is_string && step->parent && step->parent->kind == EXPR_CASE &&
            text_equal(step->name, category->name))
            return true;
    return false;
}

/* Whether the query's other tests of the column take each of its values, so that none can be the
 * one that was meant. */
static enum answer others_take_all(struct subject *subject, struct query *query,
                                   struct field *field)
{
    const struct speller *speller = subject->speller;
    strings categories = {0};
    vec_each (test, &query->exprs)
        if (category_of(test, field))
            strings_add_once(subject->arena, &categories,
                             spell_text(speller, category_of(test, field)->name));
    if (categories.count < 2)
        return NO;
    const char *value = field_sql(subject->arena, field),
               *is_taken = SPELL(speller, AMONG, value, spell_list(speller, &categories));
    struct reading rows =
        PROBE(subject->prober, point_tentative(look_at_input(subject, query).first),
              {NULL, SPELL(speller, VALUES, value)}, {NULL, SPELL(speller, ROWS_WHERE, is_taken)});
    return answer_not(reading_exceeds(rows));
}

/* It picks out one category, which is spelt right and has no rows today. */
static enum answer is_for_empty_category(struct subject *subject, struct column column,
                                         struct expr *made)
{
    exprs nodes = expr_nodes(subject->arena, made);
    struct expr *test = NULL;
    vec_each (node, &nodes) {
        if (compares_values(node) && test)
            return NO;
        test = compares_values(node) ? node : test;
    }
    struct field *field = test ? test->args.items[0]->field : NULL;
    if (!field || !category_of(test, field))
        return NO;
    return is_given_as_label(subject, column, category_of(test, field))
               ? YES
               : others_take_all(subject, made->query, field);
}

static void check_column(struct subject *subject, struct column column, struct expr *written,
                         const char *value)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    struct expr *made = expr_definition(expr_core(written));
    made = expr_core(made);
    const char *what = degenerate(made, value);
    if (!what || made->kind == EXPR_COLUMN || !expr_can_be_evaluated(arena, made) ||
        may_be_steady(subject, made))
        return;
    measures list = {0};
    vec_push(arena, &list, (struct measure){"rows that it is made from", SPELL(speller, ROWS)});
    fields reads = expr_fields(arena, made);
    vec_each (field, &reads)
        if (field_index < MOST_READS)
            vec_push(arena, &list,
                     (struct measure){NULL, SPELL(speller, DISTINCT_VALUES,
                                                  spell_as_text(speller, field_sql(arena, field),
                                                                field_origin(field)->type))});
    struct reading inputs =
        probe(subject->prober, point_tentative(look_at_input(subject, made->query).first), &list);
    bool vary = reads.count > 0;
    for (size_t i = 1; i < list.count; i++)
        vary &= reading_int(inputs, i) > 1;
    if (!vary || reading_int(inputs, 0) < FEWEST_ROWS)
        return;
    const enum variety *variety =
        table_varieties(subject, table_of_model(subject), &(columns){&column, 1, 1});
    if (!variety || *variety == SEVERAL_VALUES ||
        is_for_empty_category(subject, column, made) != NO)
        return;
    cJSON *finding = FINDING(subject, &constant, column.name, made->span, column.name, what);
    finding_show(subject, finding, inputs);
    finding_weight(finding, reading_int(inputs, 0), reading_int(inputs, 0));
}

void check_constant_results(struct subject *subject)
{
    const struct glance *glance = glance_model(subject);
    if (!glance || glance->rows < 2)
        return;
    vec_each (column, &glance->sample->columns) {
        struct column_glance seen = glance->columns[column_index];
        struct expr *written = output_written(query_output(subject->sql->root, column.name));
        const char *value = NULL;
        for (size_t row = 0; !value && row < glance->sample->count; row++)
            value = rows_text(glance->sample, row, column_index);
        /* One value among NULLs is a marker, which does vary. */
        bool is_marker =
            seen.variety == ONE_VALUE && (!value || (glance->is_whole && !seen.has_no_null));
        if (written && seen.variety != SEVERAL_VALUES && !is_marker &&
            !findings_have(subject->findings, STATUS_WARN))
            check_column(subject, column, written, value);
    }
}
