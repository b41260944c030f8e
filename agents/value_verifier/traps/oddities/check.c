#include <stdlib.h>

#include "agents/facts/glance.h"
#include "agents/findings/check.h"
#include "agents/findings/remedy.h"
#include "agents/value_verifier/traps/oddities/parts.h"
#include "lib/base/text.h"

enum { FIRST_ROWS = 500, LONGEST_VALUE = 60, MOST_SERIES = 60 };

typedef VEC(struct series) series_list;

static bool looks_anywhere(void *context, const struct dbt_node *node)
{
    (void)context;
    (void)node;
    return true;
}

/* However it is written: -1, or -1.0::double. */
static bool is_number(const struct expr *constant, const char *text)
{
    const struct expr *sign = constant->parent;
    char *end;
    double wanted = strtod(text, &end), value = strtod(constant->name, NULL);
    while (sign && sign->kind == EXPR_CAST)
        sign = sign->parent;
    value = sign && expr_is(sign, "-") && sign->args.count == 1 ? -value : value;
    return end != text && !*end && value >= wanted && value <= wanted;
}

bool series_is_given(struct subject *subject, const struct series *series, const char *start)
{
    exprs behind = series->output ? exprs_behind(subject->arena, subject->workspace, series->output,
                                                 looks_anywhere, NULL)
                                  : lineage_of_expr(subject->arena, series->expr).exprs;
    vec_each (expr, &behind)
        if (expr->kind == EXPR_CONSTANT &&
            (expr->is_string ? text_starts_with(expr->name, start) : is_number(expr, start)))
            return true;
    return false;
}

void series_report(struct subject *subject, const struct series *series, struct oddity oddity)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    json_each (earlier, subject->findings)
        if (json_is(earlier, "kind", oddity.kind->id))
            return;
    struct reading counts = PROBE(subject->prober, series->rows,
                                  {"such values", SPELL(speller, ROWS_WHERE, oddity.condition)},
                                  {"values", SPELL(speller, VALUES, series->sql)});
    if (!reading_int(counts, 0))
        return;
    struct expr *expr = series->expr;
    struct suspect suspect = {0};
    if (expr && oddity.repaired) {
        patches changes = {0};
        patch_around(arena, &changes, expr->span, oddity.repaired);
        if (!expr->parent && !expr->alias)
            patch_after(arena, &changes, expr->item_span,
                        SPELL(speller_for(subject, expr->query), NAMED, "",
                              spell_name(speller, expr->field ? expr->field->name : series->name)));
        suspect = suspect_rewritten(arena, expr, oddity.summary, changes);
    }
    cJSON *finding = FINDING(subject, oddity.kind, series->name, expr ? expr->span : NOWHERE,
                             series->name, oddity.detail);
    if (series->output) {
        finding_is_symptom(finding);
        finding_columns(finding, &(strings){(const char *[]){series->name}, 1, 1});
    }
    finding_measured(subject, finding, counts, suspect);
    if (series->output)
        finding_show_rows(subject, finding,
                          point_select(speller,
                                       point_where(speller, series->rows, oddity.condition),
                                       SPELL(speller, DISTINCT, series->sql), ""));
}

static strings first_values(struct subject *subject, struct point first, const char *sql)
{
    const struct speller *speller = subject->speller;
    const char *text = SPELL(speller, TEXT_START, sql, spell_number(speller, LONGEST_VALUE));
    struct reading listed =
        PROBE(subject->prober, point_tentative(first), {NULL, SPELL(speller, VALUES_LISTED, text)});
    const char *all = listed.rows ? rows_text(listed.rows, 0, 0) : NULL;
    return text_split(subject->arena, all ? all : "", "\x1f");
}

static strings first_of_column(struct subject *subject, struct point table, const char *sql,
                               size_t column)
{
    if (!subject->speller->dialect->bills_whole_columns && !glance_model(subject)->is_whole)
        return first_values(subject, point_first(subject->speller, table, "*", FIRST_ROWS), sql);
    const struct rows *rows = glance_rows(subject, table.from);
    strings values = {0};
    for (size_t row = 0; rows && row < rows->count; row++)
        if (rows_text(rows, row, column))
            vec_push(subject->arena, &values, rows_text(rows, row, column));
    return values;
}

/* An odd value that is summed or averaged does not show in the result. */
static void add_arguments(series_list *list, struct subject *subject, struct query *query)
{
    const struct speller *speller = subject->speller;
    struct arena *arena = subject->arena;
    exprs arguments = {0};
    strings items = {0};
    vec_each (call, &query->exprs) {
        if (!expr_is_aggregate(call) || call->args.count != 1 ||
            !TEXT_IS_ANY(call->name, "sum", "avg", "min", "max"))
            continue;
        struct expr *value = call->args.items[0];
        enum type_family family = operand_family(value);
        if ((!type_family_is_number(family) && !type_family_is_moment(family)) || call->filter ||
            value->kind == EXPR_CASE || exprs_have_alike(arena, &arguments, value) ||
            !operand_is_of_row(arena, value) || !expr_can_be_evaluated(arena, value) ||
            arguments.count >= MOST_SERIES)
            continue;
        vec_push(arena, &items,
                 SPELL(speller, NAMED, expr_sql(arena, value),
                       arena_printf(arena, "_value_%zu", arguments.count)));
        vec_push(arena, &arguments, value);
    }
    if (!arguments.count)
        return;
    struct look look = look_at_input(subject, query);
    struct point first =
        point_first(speller, query->from->relation && !query->where ? look.whole : look.first,
                    spell_list(speller, &items), FIRST_ROWS);
    vec_each (value, &arguments)
        vec_push(arena, list,
                 (struct series){
                     value->field ? value->field->name : subject_excerpt(subject, value->span),
                     NULL, value, operand_family(value), point_tentative(look.whole),
                     expr_sql(arena, value),
                     first_values(subject, first, arena_printf(arena, "_value_%zu", value_index))});
}

static void add_columns(series_list *list, struct subject *subject)
{
    const struct speller *speller = subject->speller;
    const struct glance *glance = glance_model(subject);
    struct point table = point_tentative(point_table(subject->from));
    if (!glance || glance->rows < 2)
        return;
    vec_each (column, &glance->sample->columns) {
        struct output *output = query_output(subject->sql->root, column.name);
        enum type_family family = type_family_of(column.type);
        if (!output || glance->columns[column_index].variety == ALL_NULL ||
            column_index >= MOST_SERIES || family == TYPE_UNKNOWN || family == TYPE_BOOLEAN ||
            family == TYPE_TIME || family > TYPE_TIMESTAMP)
            continue;
        const char *sql = spell_quoted(speller, column.name);
        vec_push(subject->arena, list,
                 (struct series){column.name, output, output_written(output), family, table, sql,
                                 first_of_column(subject, table, sql, column_index)});
    }
}

static int run(struct error *err, struct subject *subject)
{
    (void)err;
    if (!subject->in_scope)
        return 0;
    find_merged_scales(subject);
    find_scaled_twice(subject);
    series_list list = {0};
    vec_each (query, &subject->sql->queries)
        if (query_is_measurable(query) && query->from && query->aggregates)
            add_arguments(&list, subject, query);
    add_columns(&list, subject);
    vec_each (series, &list)
        if (type_family_is_number(series.family))
            find_odd_numbers(subject, &series);
        else if (series.family == TYPE_TEXT)
            find_odd_texts(subject, &series);
        else
            find_odd_dates(subject, &series);

    return 0;
}

const struct check check_odd_value = {
    .id = "trap.odd-value",
    .title = "odd values",
    .purpose = "A column's values have one scale and one form, and none stands in for NULL.",
    .needs = NEEDS_TABLE | NEEDS_SQL,
    .judges_drafts = true,
    .run = run,
};
